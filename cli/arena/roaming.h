/* Where a level's players can go, where they are heading, and which enemies they go for. */
#pragma once

#include "cli/arena/world.h"

/* The floor that the first player can walk to. */
struct floor {
    struct search flood;
    struct cell *cells;
    size_t count, capacity;
};

/* False when out of memory. Free it either way. */
bool floor_explore(struct floor *floor, const struct scenario *scenario);
void floor_free(struct floor *floor);
struct vec2 floor_draw_point(const struct floor *floor, struct world *world);
bool is_on_floor(const struct floor *floor, struct vec2 position);

/* Whether any player, standing or fallen, has a line to a body's centre or to either side of it. */
bool is_in_sight(const struct world *world, struct vec2 position, float radius_m);

/* Once a frame, before the bodies move. */
void roam(struct world *world, const struct floor *floor);
