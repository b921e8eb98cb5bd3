/* The orders that a game gets many times a second, read by hand. The result is always the same as
 * protobuf-c's, which handles those with turns, standings, skipped parts or a plea to resume. */
#pragma once

#include "wire/arena.h"
#include "wire/framing.h"

/* Resets the arena, then decodes into it. NULL unless the bytes are a ServerMessage with usual
 * orders, and there was memory for them. */
const Pb__ServerMessage *read_usual_orders(struct arena *arena, const uint8_t *bytes, size_t size);
