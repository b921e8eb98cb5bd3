/* One block of memory as its differences from another. Sizes are multiples of DELTA_WORD. */
#pragma once

#include "wire/buffer.h"

#define DELTA_WORD sizeof(uint32_t)

/* Appends to `deltas` what turns `before` into `after`, and makes `before` equal to it. Both return
 * false when out of memory. */
bool delta_append(struct buffer *deltas, struct buffer *before, const struct buffer *after);

/* Changes the block by the delta at `*at`, and moves `*at` past that delta. */
bool delta_apply(struct buffer *block, const uint8_t **at);
