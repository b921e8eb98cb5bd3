/* The setting of the fight with a map and brains: a hall with pillars, walls and low cover. */
#pragma once

#include <ringmaster.h>

#include "engine/geometry.h"

enum {
    HALL_SIDE = 24 /* in cells of 1 m, around the origin */
};

/* The map points into `cells`. */
rm_map hall_map(uint8_t cells[HALL_SIDE * HALL_SIDE]);
bool hall_has_floor_at(struct vec2 position);

/* Writes the rulebook that gives its enemies brains. Prints the cause of a failure. */
bool hall_write_rules(const char *path);
