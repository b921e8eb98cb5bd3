/* Solid bodies. One that walks into another slides round it, and never pushes it. */
#pragma once

#include "cli/arena/world.h"

/* Flyers pass over everyone, and an enemy with no radius has no body. */
static inline bool is_solid(const struct world *world, const struct monster *monster)
{
    return world->solid && monster->type->radius_m > 0 && monster->type->movement != MOBILITY_FLY;
}

/* Where one frame's step towards `to` ends. The enemy must be solid. */
struct vec2 slide_monster(struct world *world, const struct monster *monster, struct vec2 to);

/* The same for a player or a pet, who is a point and is stopped only by enemies. */
struct vec2 slide_hero(struct world *world, struct vec2 from, struct vec2 to);
