/* What an enemy needs for a map or a brain. One that has neither has no agent. */
#pragma once

#include "engine/brain/states.h"
#include "engine/nav/route.h"
#include "engine/stage/stage.h"

struct mind {
    enum brain_state state;
    uint32_t victim; /* a fellow enemy, or 0 */
    game_ms saw_player_at, thought_at, dawdling_until;
    struct vec2 post;  /* while the enemy `has_post` */
    struct cell cover; /* that it has reserved, or NO_CELL */
};

struct agent {
    struct mind mind;

    struct route route;
    struct vec2 goal; /* that the route was made for */
    bool halts;
    bool hunts; /* the route is the hunter's */
    struct hunter hunter;
    struct timed_target stuck; /* it found no way to this player, or with NOBODY to its post */

    bool changed; /* since its last order */
};

static inline bool is_down_or_stunned(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->body.health <= 0 || stage->now < enemy->stunned_until;
}

/* Even a point has a little slack, so that rounding cannot strand it on a wall's edge. */
static inline struct cell footing_of(const struct grid *grid, const struct body *body,
                                     float radius_m)
{
    return grid_footing(grid, body->position, radius_m > 0.05F ? radius_m : 0.05F);
}
