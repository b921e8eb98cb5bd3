#include "engine/nav/route.h"

#include <string.h>

#include "engine/nav/disc.h"
#include "engine/nav/sight.h"
#include "engine/numbers.h"

/* A body this near a waypoint turns for the next, so legs keep at least this clear of walls. */
#define PASSING_M 0.3F

#define LONGEST_LEG_CELLS 12
#define HUNTER_LOOKAHEAD 4

bool route_advance(struct route *route, const struct grid *grid, struct vec2 position)
{
    float within_m = grid_half_width(grid, PASSING_M);
    int passed = route->count;
    while (passed > 0 &&
           !is_beside_line(position, route->points[passed - 1],
                           route->points[min_int(passed, route->count - 1)], within_m))
        passed--;
    route->count -= passed;
    memmove(route->points, route->points + passed, (size_t)route->count * sizeof *route->points);
    return passed > 0;
}

struct mover route_follower(const struct grid *grid, struct mover mover)
{
    mover.radius_m = max_float(mover.radius_m - grid_half_width(grid, PASSING_M), 0);
    return mover;
}

static bool is_leg_clear(const struct grid *grid, struct vec2 from, struct vec2 to,
                         struct mover mover, size_t *work)
{
    mover.radius_m = max_float(mover.radius_m, grid_half_width(grid, PASSING_M));
    return mover.real_width ? trace_move(grid, from, to, mover, work)
                            : is_lane_clear(grid, from, to, mover.radius_m, travel_of(mover));
}

int route_smooth(struct route *route, const struct search *search, struct cell start,
                 struct vec2 position, struct mover mover)
{
    struct cell corner = start;
    int steps = 0;
    size_t work = 0;

    route->count = 0;
    do {
        /* From a cell's own point the way to the next is clear; from elsewhere it may not be. */
        for (int cells = 0; cells < LONGEST_LEG_CELLS && !search_is_root(search, corner); cells++) {
            struct cell further = search_step_back(search, corner);
            steps += 1 + cells / 2;
            if ((cells > 0 || route->count == 0) &&
                !is_leg_clear(search->grid, position, search_point(search, further), mover, &work))
                break;
            corner = further;
        }
        position = route->points[route->count++] = search_point(search, corner);
        route->continues = !search_is_root(search, corner);
    } while (route->continues && route->count < MAX_WAYPOINTS);
    return steps + (int)(work / WORK_PER_SETTLED_CELL);
}

bool route_extend(struct route *route, const struct grid *grid, struct hunter *hunter,
                  const struct hunting_style *style, struct cell quarry)
{
    while (route->count < HUNTER_LOOKAHEAD && !cell_equal(hunter->at, quarry)) {
        if (!hunter_step(hunter, grid, style, quarry))
            return false;
        route->points[route->count++] = lattice_point(grid, style->kind, hunter->at);
    }
    return true;
}
