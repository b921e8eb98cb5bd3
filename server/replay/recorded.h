/* An encounter as it was recorded. Today's engine says who is there; the orders come from the
 * recorded replies, and the swings and cooldowns from the events that followed them. */
#pragma once

#include "engine/view.h"
#include "recording.pb-c.h"

/* Rewrites `view`, the engine's after this exchange. `before` is the last one rewritten, or NULL,
 * and is of no use afterwards. False when out of memory. */
bool show_as_recorded(struct encounter_view *view, struct encounter_view *before,
                      const Pb__Exchange *exchange);
