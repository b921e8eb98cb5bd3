#include "engine/encounter/cut_off.h"

#include "engine/encounter/firing_spots.h"

/* Showing that a river has no bridge can take long, so a shooter waits only this long for a route.
 */
#define PATIENCE_FOR_ROUTE_MS 500

/* After this long in search of a route or a firing spot, an enemy may be given another target. */
#define PATIENCE_FOR_TARGET_MS 2000

/* A target that had no room around it is tried again once it has moved this far. */
#define CRAMPED_WITHIN_M 0.5F

#define ASKS_EVERY_MS 500

bool may_need_firing_spot(const struct enemy *enemy)
{
    return enemy->given.role == ROLE_WAIT && enemy->stance.usable != 0 &&
           (!enemy->stance.can_strike || enemy->given.reason == REASON_RING_FULL ||
            enemy->agent->path->firing.is_on);
}

void stop_firing(struct enemy *enemy)
{
    struct firing *firing = &enemy->agent->path->firing;
    if (firing->is_on)
        drop_route(enemy, true);
    firing->is_on = firing->has_spot = false;
}

/* False if it is not an enemy that chooses where to fight from, or has only just found no spot. */
static bool start_firing(const struct trip *trip, bool has_no_way)
{
    struct firing *firing = &trip->path->firing;
    game_ms now = trip->stage->now;
    if (trip->target == NOBODY || trip->enemy->stance.usable == 0 ||
        (firing->target == trip->target && now < firing->failed_until))
        return false;
    *firing = (struct firing){
        .is_on = true, .has_no_way = has_no_way, .target = trip->target, .sought_since = now};
    return true;
}

/* An enemy that can strike from where it stands needs no way to its target. But one that lacks a
 * slot may attack only once the stage knows that it cannot come nearer. */
static void report_unless_in_reach(const struct trip *trip)
{
    game_ms now = trip->stage->now;
    bool needs_slot = trip->enemy->stance.chooses && trip->enemy->given.reason == REASON_RING_FULL;
    if (needs_slot || !in_reach(trip->enemy) || trip->enemy->tracked.saw_target_at != now)
        report_unreachable(trip, trip->target, now + UNREACHABLE_MS);
}

void note_no_way(const struct trip *trip)
{
    drop_route(trip->enemy, true);
    note_stuck(trip);
    if (!start_firing(trip, true) || trip->enemy->given.reason == REASON_UNREACHABLE)
        report_unless_in_reach(trip);
}

bool is_cramped(const struct trip *trip)
{
    const struct path *path = trip->path;
    return path->is_cramped && trip->target == path->cramped_target &&
           vec2_within(trip->goal, path->cramped_around, CRAMPED_WITHIN_M);
}

void note_cramped(const struct trip *trip)
{
    trip->path->is_cramped = true;
    trip->path->cramped_target = trip->target;
    trip->path->cramped_around = trip->goal;
    note_no_way(trip);
}

bool waits_in_vain(const struct trip *trip)
{
    const struct enemy *enemy = trip->enemy;
    if (trip->target == NOBODY || enemy->given.reason != REASON_RING_FULL ||
        enemy->stance.usable == 0 || is_cramped(trip) || trip->path->firing.is_on ||
        trip->stage->now < trip->path->looks_at)
        return false;
    trip->path->looks_at = trip->stage->now + ASKS_EVERY_MS;
    return !stage_has_room_to_attack(trip->stage, enemy);
}

enum search_status ask_for_way(struct navigator *navigator, const struct trip *trip,
                               struct search_budget *budget)
{
    if (!is_on_map(trip) || is_cramped(trip))
        return SEARCH_NO_PATH;
    struct shared_search *shared = search_for(navigator, trip);
    return shared ? find_way(navigator, shared, trip, budget) : SEARCH_PAUSED;
}

static bool can_walk_to_another_target(const struct trip *trip)
{
    FOR_EACH_TARGET (target, trip->stage)
        if (index_of(trip->stage, target) != trip->target && !is_down(&target->body) &&
            is_straight_walk(trip, target->body.position, trip->mover))
            return true;
    return false;
}

/* On a large map, the search could keep it standing for a minute beside someone else. */
static void turn_to_easier_target(const struct trip *trip)
{
    game_ms now = trip->stage->now;
    trip->path->awaited_since = now;
    if (can_walk_to_another_target(trip))
        report_unreachable(trip, trip->target, now + UNREACHABLE_MS);
}

void await_route(const struct trip *trip)
{
    struct path *path = trip->path;
    if (!path->awaits_route)
        path->awaited_since = trip->stage->now;
    path->awaits_route = true;
    if (trip->enemy->stance.longest_m > trip->stage->profile->radii.melee_m &&
        trip->stage->now - path->awaited_since >= PATIENCE_FOR_ROUTE_MS)
        start_firing(trip, false);
    if (trip->enemy->stance.chooses && trip->target != NOBODY && !path->firing.is_on &&
        trip->stage->now - path->awaited_since >= PATIENCE_FOR_TARGET_MS)
        turn_to_easier_target(trip);
}

bool is_last_leg_to_spot(const struct path *path)
{
    return path->firing.has_spot && path->route.count == 1 &&
           vec2_equal(path->route.points[0], path->firing.spot);
}

/* Even a straight walk there is a route, since an order without one leads to the slot. */
static void go_to_spot(struct navigator *navigator, const struct trip *trip,
                       struct search_budget *budget)
{
    struct path *path = trip->path;
    struct enemy *enemy = trip->enemy;
    struct trip leg = *trip;
    leg.target = NOBODY;
    leg.goal = leg.destination = path->firing.spot;
    leg.goal_cell = grid_cell_at(trip->grid, leg.goal);

    if (enemy->stance.can_strike && vec2_within(enemy->body.position, leg.goal, ARRIVED_WITHIN_M)) {
        drop_route(enemy, true);
        report_unless_in_reach(trip);
    } else if (is_straight_walk(&leg, leg.goal, leg.mover)) {
        enemy->sent.directions_changed |= !is_last_leg_to_spot(path);
        path->route = (struct route){.points = {leg.goal}, .count = 1};
        path->goal = leg.goal;
        path->halts = path->hunts = false;
    } else if (!is_on_map(&leg) || follow_search(navigator, &leg, budget) == SEARCH_NO_PATH) {
        drop_route(enemy, true);
        path->firing.has_spot = false;
    }
}

static void seek_spot(struct navigator *navigator, const struct trip *trip,
                      struct search_budget *budget)
{
    struct firing *firing = &trip->path->firing;
    game_ms now = trip->stage->now;
    enum search_status status = find_firing_spot(&navigator->spots, trip, budget, &firing->spot);
    firing->has_spot = status == SEARCH_FOUND;
    if (firing->has_spot) {
        withdraw_report(trip);
        return;
    }
    if (status == SEARCH_NO_PATH) {
        stop_firing(trip->enemy);
        firing->failed_until = now + RETRY_MS;
    }
    if (trip->path->route.count == 0)
        drop_route(trip->enemy, true);
    if (firing->has_no_way &&
        (!firing->is_on || now - firing->sought_since >= PATIENCE_FOR_TARGET_MS))
        report_unless_in_reach(trip);
}

void fight_from_afar(struct navigator *navigator, const struct trip *trip,
                     struct search_budget *budget)
{
    struct firing *firing = &trip->path->firing;
    if (firing->has_spot)
        firing->sought_since = trip->stage->now;
    if (!firing->has_spot || !is_firing_spot(trip, firing->spot))
        seek_spot(navigator, trip, budget);
    if (firing->has_spot)
        go_to_spot(navigator, trip, budget);
    if (is_stuck(trip))
        return;

    enum search_status status = ask_for_way(navigator, trip, budget);
    if (status == SEARCH_FOUND) {
        stop_firing(trip->enemy);
        note_way_found(trip);
    } else if (status == SEARCH_NO_PATH) {
        note_stuck(trip);
        firing->has_no_way = true;
        if (!firing->is_on)
            report_unless_in_reach(trip);
    }
}

void wait_unless_cut_off(struct navigator *navigator, const struct trip *trip,
                         struct search_budget *budget)
{
    drop_route(trip->enemy, false);
    if (trip->stage->now < trip->path->asks_at)
        return;
    enum search_status status = ask_for_way(navigator, trip, budget);
    if (status == SEARCH_NO_PATH)
        note_no_way(trip);
    if (status != SEARCH_PAUSED)
        trip->path->asks_at = trip->stage->now + RETRY_MS;
}
