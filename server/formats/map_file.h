/* Reads a grid in the Moving AI `.map` format: `.GS` are floor, `@OT` wall, `W` water, and `L`
 * low cover. */
#pragma once

#include "engine/nav/grid.h"
#include "formats/problem.h"

/* Room for the largest grid in UTF-16. */
#define MAP_LIMIT_MIB 12

/* The grid has cells of 1 m and its origin at zero. Free `cells` afterwards; on failure there is
 * nothing to free. `path` in map_parse only names the bytes in problems. */
bool map_load(struct grid *grid, const char *path, struct problem *problem);
bool map_parse(struct grid *grid, const char *path, const char *bytes, size_t size,
               struct problem *problem);
