#include "engine/nav/route.h"

#include <string.h>

#include "engine/nav/sight.h"
#include "engine/numbers.h"

/* A body this near a waypoint turns for the next, so legs keep at least this clear of walls. */
#define PASSING_M 0.3F

#define LONGEST_LEG_CELLS 12
#define HUNTER_LOOKAHEAD 4

static bool is_beside_leg(struct vec2 position, struct vec2 from, struct vec2 to, float within_m)
{
    struct vec2 leg = vec2_sub(to, from);
    float length_squared = vec2_dot(leg, leg);
    float along = length_squared > 0
                      ? clamp_float(vec2_dot(vec2_sub(position, from), leg) / length_squared, 0, 1)
                      : 0;
    return vec2_within(position, vec2_add(from, vec2_scale(leg, along)), within_m);
}

bool route_advance(struct route *route, const struct grid *grid, struct vec2 position)
{
    float within_m = grid_half_width(grid, PASSING_M);
    int passed = route->count;
    while (passed > 0 && !is_beside_leg(position, route->points[passed - 1],
                                        route->points[min_int(passed, route->count - 1)], within_m))
        passed--;
    route->count -= passed;
    memmove(route->points, route->points + passed, (size_t)route->count * sizeof *route->points);
    return passed > 0;
}

int route_smooth(struct route *route, const struct search *search, struct cell start,
                 struct vec2 position, float radius_m)
{
    const struct grid *grid = search->grid;
    float width_m = max_float(radius_m, PASSING_M);
    struct cell corner = start;
    int work = 0;

    route->count = 0;
    do {
        /* From a cell's centre the way to the next cell is clear; from elsewhere it may not be. */
        for (int cells = 0; cells < LONGEST_LEG_CELLS && !cell_equal(corner, search->root);
             cells++) {
            struct cell further = search_step_back(search, corner);
            work += 1 + cells / 2;
            if ((cells > 0 || route->count == 0) &&
                !can_walk(grid, position, grid_centre(grid, further), width_m))
                break;
            corner = further;
        }
        position = route->points[route->count++] = grid_centre(grid, corner);
        route->continues = !cell_equal(corner, search->root);
    } while (route->continues && route->count < MAX_WAYPOINTS);
    return work;
}

bool route_extend(struct route *route, const struct grid *grid, struct hunter *hunter,
                  const struct hunting_style *style, struct cell quarry)
{
    while (route->count < HUNTER_LOOKAHEAD && !cell_equal(hunter->at, quarry)) {
        if (!hunter_step(hunter, grid, style, quarry))
            return false;
        route->points[route->count++] = grid_centre(grid, hunter->at);
    }
    return true;
}
