#include "engine/encounter/trip.h"

#include "engine/nav/sight.h"
#include "engine/stage/events.h"
#include "engine/stage/reach.h"

/* Further than this, even an open way goes by waypoints, so no frame traces a long line. */
#define STRAIGHT_CELLS 32

void drop_route(struct enemy *enemy, bool halts)
{
    struct path *path = enemy->agent->path;
    enemy->sent.directions_changed |= path->route.count > 0 || path->halts != halts;
    path->route.count = 0;
    path->halts = halts;
    path->hunts = false;
}

void report_unreachable(const struct trip *trip, target_index target, game_ms until)
{
    if (target == NOBODY)
        return;
    stage_target_unreachable(trip->stage, trip->enemy, &trip->stage->targets[target], until);
    if (until > 0)
        note_no_way_to(trip->stage, trip->enemy, target);
}

void withdraw_report(const struct trip *trip)
{
    const struct timed_target *stuck = &trip->enemy->agent->stuck;
    if (trip->target != NOBODY)
        note_way_to(trip->enemy, trip->target);
    if (stuck->until > 0 && stuck->target == trip->enemy->reported.unreachable.target)
        report_unreachable(trip, stuck->target, 0);
}

void note_way_found(const struct trip *trip)
{
    withdraw_report(trip);
    trip->enemy->agent->stuck.until = 0;
    trip->path->has_glanced = trip->path->awaits_route = false;
    trip->path->pocket_steps = 0;
}

void note_stuck(const struct trip *trip)
{
    trip->path->has_glanced = trip->path->awaits_route = false;
    trip->enemy->agent->stuck = (struct timed_target){trip->target, trip->stage->now + RETRY_MS};
}

bool is_stuck(const struct trip *trip)
{
    const struct timed_target *stuck = &trip->enemy->agent->stuck;
    return stuck->target == trip->target && trip->stage->now < stuck->until;
}

bool is_on_map(const struct trip *trip)
{
    return !cell_equal(trip->start, NO_CELL) && !cell_equal(trip->goal_cell, NO_CELL);
}

bool is_straight_walk(const struct trip *trip, struct vec2 to, struct mover mover)
{
    const struct grid *grid = trip->grid;
    struct vec2 from = trip->enemy->body.position;
    float longest_m = STRAIGHT_CELLS * grid->cell_m;
    if (!mover.real_width)
        return vec2_within(from, to, longest_m) && can_move(grid, from, to, mover);

    /* However fine the grid, a slot must be a short enough walk from where the route ends. */
    longest_m += vec2_distance(trip->goal, trip->destination) + 2 * trip->mover.radius_m;
    return vec2_within(from, to, longest_m) &&
           trace_move(grid, from, to, mover, &trip->stage->work);
}

enum search_status follow_search(struct navigator *navigator, const struct trip *trip,
                                 struct search_budget *budget)
{
    struct path *path = trip->path;
    const struct route *route = &path->route;
    if (route->count > route->continues && !path->hunts && is_near_enough(trip, path->goal)) {
        if (route->continues)
            keep_search_for(navigator, trip); /* the rest will be read off it */
        return SEARCH_PAUSED;
    }

    struct shared_search *shared = search_for(navigator, trip);
    enum search_status status = shared ? find_way(navigator, shared, trip, budget) : SEARCH_PAUSED;
    if (status == SEARCH_NO_PATH)
        return status;
    if (status == SEARCH_PAUSED || budget->routes <= 0) {
        if (route->count == 0)
            drop_route(trip->enemy, true);
        return SEARCH_PAUSED;
    }
    budget->routes -= route_smooth(&path->route, &shared->search, trip->start,
                                   trip->enemy->body.position, trip->mover);
    path->goal = grid_centre(trip->grid, shared->goal_cell);
    path->halts = path->hunts = false;
    trip->enemy->sent.directions_changed = true;
    return SEARCH_FOUND;
}
