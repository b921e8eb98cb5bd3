/* Finds the enemies near a point without looking at all of them. */
#pragma once

#include "cli/arena/world.h"

/* NULL when out of memory. */
struct crowd *crowd_new(void);
void crowd_free(struct crowd *crowd);

/* Add an enemy once it has its id, type and position. The dead stay until they are removed. */
void crowd_add(struct world *world, struct monster *monster);
void crowd_remove(struct world *world, const struct monster *monster);

/* The only way in which an enemy's position may change from then on. */
void crowd_move(struct world *world, struct monster *monster, struct vec2 to);

struct neighbours {
    const struct monster *const *list; /* valid until the next call */
    size_t count;
};

/* Every living enemy whose body comes within this distance of the point. */
struct neighbours crowd_near(struct world *world, struct vec2 point, float within_m);
