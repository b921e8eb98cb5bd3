#pragma once

#include "cli/arena/world.h"

/* Draws the fight around its first player: animated in real time on a terminal, and as a still
 * picture every few seconds in a file or pipe. */
void view_show(struct world *world, int64_t frame);
