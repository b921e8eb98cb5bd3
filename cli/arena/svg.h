/* Draws a fight's film as an animated SVG that needs no script and no other file. */
#pragma once

#include <stdio.h>

#include "cli/arena/world.h"

/* The film must have a sample. Check the stream for errors afterwards. */
void svg_write(FILE *out, const struct world *world, uint64_t seed);
