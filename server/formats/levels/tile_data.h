/* Decodes a layer's tiles. */
#pragma once

#include "formats/levels/level.h"

/* Takes a place in the layer's own tiles, and a value that is not empty. False stops the walk. */
typedef bool tile_visitor(void *context, int x, int y, uint32_t value);

/* What a walk will cost, to be spent before it begins. */
size_t layer_work(const struct level *level, const struct layer *layer);

bool layer_walk(struct level *level, const struct layer *layer, tile_visitor *visit, void *context);
