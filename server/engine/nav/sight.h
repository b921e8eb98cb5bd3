/* Straight lines across a grid. A line through a corner touches all the cells that meet there.
 * The cell that it starts in never blocks it, so a body pressed against a wall can still see. */
#pragma once

#include "engine/nav/grid.h"
#include "engine/nav/ground.h"

/* What shields a target from an attacker. With no grid, nothing does. */
enum cover cover_from(const struct grid *grid, struct vec2 attacker, struct vec2 target);

/* The same, and it adds to `work` for the cells that it crosses, as the next three do. */
enum cover trace_cover(const struct grid *grid, struct vec2 attacker, struct vec2 target,
                       size_t *work);

/* How much of the line, from 0 to 1, a point can travel before something is in the way. */
float trace_walk(const struct grid *grid, struct vec2 from, struct vec2 to, enum travel travel,
                 size_t *work);

/* Whether a body can go straight from one point to the other, and whether it can be at a point. */
bool trace_move(const struct grid *grid, struct vec2 from, struct vec2 to, struct mover mover,
                size_t *work);
bool trace_fit(const struct grid *grid, struct vec2 position, struct mover mover, size_t *work);

static inline bool can_move(const struct grid *grid, struct vec2 from, struct vec2 to,
                            struct mover mover)
{
    return trace_move(grid, from, to, mover, &(size_t){0});
}

static inline bool can_stand(const struct grid *grid, struct vec2 position, struct mover mover)
{
    return trace_fit(grid, position, mover, &(size_t){0});
}

/* Whether a whole line can be travelled, and its two sides, at most a cell apart, as well. */
bool is_lane_clear(const struct grid *grid, struct vec2 from, struct vec2 to, float radius_m,
                   enum travel travel);

static inline bool can_walk(const struct grid *grid, struct vec2 from, struct vec2 to,
                            float radius_m)
{
    return is_lane_clear(grid, from, to, radius_m, TRAVEL_ON_FOOT);
}

static inline bool can_see(const struct grid *grid, struct vec2 from, struct vec2 to)
{
    return cover_from(grid, from, to) != COVER_FULL;
}
