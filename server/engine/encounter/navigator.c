#include "engine/encounter/navigator.h"

#include <stdlib.h>

#include "engine/encounter/cut_off.h"
#include "engine/numbers.h"
#include "engine/stage/pass.h"

#define WORK_FOR_WIDTHS (2 * WORK_PER_PASS)

/* A stuck enemy keeps looking, though a cramped room may leave it no slot to make for. */
static bool heads_for_target(const struct enemy *enemy)
{
    const struct timed_target *stuck = &enemy->agent->stuck;
    if (enemy->given.role == ROLE_IDLE || enemy->given.target == NOBODY)
        return false;
    return enemy->given.role == ROLE_PURSUE || enemy->given.slot != NO_SLOT ||
           (enemy->given.reason == REASON_UNREACHABLE && stuck->until > 0 &&
            stuck->target == enemy->given.target);
}

/* False if the enemy has nowhere to go. */
static bool plan_trip(struct trip *trip)
{
    const struct enemy *enemy = trip->enemy;
    const struct grid *grid = trip->grid;
    float slack_m = grid->cell_m;
    trip->target = NOBODY;
    if (enemy->stance.stands || enemy->bearing.stays || enemy->stats.is_static ||
        trip->stage->now < enemy->bearing.backs_off_until)
        return false;
    if (enemy->given.role == ROLE_RETURN) {
        trip->goal = trip->destination = enemy->reported.home;
    } else if (enemy->given.role != ROLE_IDLE && enemy->wants.has_post) {
        trip->goal = trip->destination = enemy->agent->mind.post;
    } else if (heads_for_target(enemy) || may_need_firing_spot(enemy)) {
        trip->only_asks = !heads_for_target(enemy);
        const struct target *target = &trip->stage->targets[enemy->given.target];
        trip->target = enemy->given.target;
        trip->goal = target->body.position;
        trip->destination = vec2_add(trip->goal, enemy->sent.order.position);
        slack_m = max_float(target->radius_m, grid->cell_m / 2);
    } else {
        return false;
    }
    trip->mover = mover_of(trip->stage, enemy);
    trip->kind = kind_of(grid, trip->mover);
    trip->start = footing_of(grid, enemy->body.position, trip->mover, &trip->stage->work);
    trip->goal_cell = grid_footing(grid, trip->goal, slack_m, trip->kind.travel);
    return true;
}

/* It is at its route's end, as near as its width lets it come, and still has no way to its place.
 */
static bool leads_nowhere(const struct trip *trip)
{
    const struct route *route = &trip->path->route;
    return is_wide(trip->kind) && trip->target != NOBODY && route->count == 1 &&
           vec2_within(trip->enemy->body.position, route->points[0], ARRIVED_WITHIN_M) &&
           cell_equal(grid_cell_at(trip->grid, trip->path->goal), trip->goal_cell);
}

static void follow_shortest_way(struct navigator *navigator, const struct trip *trip,
                                struct search_budget *budget)
{
    enum search_status status = follow_search(navigator, trip, budget);
    if (status == SEARCH_FOUND && leads_nowhere(trip))
        note_cramped(trip);
    else if (status == SEARCH_FOUND)
        note_way_found(trip);
    else if (status == SEARCH_NO_PATH)
        note_no_way(trip);
    else if (trip->path->halts)
        await_route(trip);
}

static void follow_metric(const struct trip *trip, enum pursuit metric)
{
    const struct grid *grid = trip->grid;
    const struct hunting_style style = {metric, trip->stage->profile->nav.river, trip->stage->seed,
                                        trip->kind};
    struct path *path = trip->path;
    bool on_course =
        path->hunts && (path->route.count > 0 || cell_equal(path->hunter.at, trip->start));
    if (!on_course) {
        hunter_start(&path->hunter, trip->start);
        path->route =
            (struct route){.points = {lattice_point(grid, trip->kind, trip->start)}, .count = 1};
    }
    int before = path->route.count;
    struct approaches goals;
    find_goals(trip, &goals);
    if (goals.count == 0 ||
        !route_extend(&path->route, grid, &path->hunter, &style, goals.cells[0])) {
        note_no_way(trip);
        return;
    }
    trip->enemy->sent.directions_changed |= !on_course || path->route.count != before;
    path->hunts = true;
    path->halts = false;
}

/* A metric only steers the chase. Once in sight and near, every enemy knows the way to its slot. */
static enum pursuit pursuit_of(const struct trip *trip)
{
    enum pursuit pursuit = trip->enemy->type->pursuit;
    if (trip->target == NOBODY || trip->enemy->given.role != ROLE_PURSUE)
        return PURSUIT_ASTAR;

    /* The way round a gap may lead out of sight, and the metric would lead back to the gap. */
    const struct path *path = trip->path;
    if (trip->mover.real_width && path->route.count > 0 && !path->hunts &&
        is_near_enough(trip, path->goal))
        return PURSUIT_ASTAR;
    return pursuit == PURSUIT_BY_SKILL
               ? pursuit_for_skill(owner_of(trip->stage, trip->target)->player->skill)
               : pursuit;
}

/* A wide pursuer keeps to its route: its slot may lie back before a gap that it cannot pass. */
static bool may_go_straight(const struct trip *trip)
{
    const struct enemy *enemy = trip->enemy;
    if (is_wide(trip->kind) && trip->target != NOBODY && enemy->given.role == ROLE_PURSUE &&
        enemy->given.slot != NO_SLOT && trip->path->route.count > 0)
        return false;
    return is_on_map(trip) && (!is_cramped(trip) || holds_right(enemy)) &&
           is_straight_walk(trip, trip->destination, trip->mover);
}

static void guide(struct navigator *navigator, struct trip *trip, struct search_budget *budget)
{
    struct path *path = trip->path;
    struct enemy *enemy = trip->enemy;
    if (!plan_trip(trip)) {
        /* One that stands will need a new spot, and no new proof, when its target moves off. */
        path->firing.is_on &= enemy->stance.stands;
        path->firing.has_spot = path->awaits_route = false;
        path->firing.sought_since = trip->stage->now;
        drop_route(enemy, false);
        return;
    }
    if (trip->target != path->firing.target || enemy->stance.usable == 0)
        stop_firing(enemy);
    enum pursuit pursuit = pursuit_of(trip);
    if (!is_last_leg_to_spot(path))
        enemy->sent.directions_changed |=
            route_advance(&path->route, trip->grid, enemy->body.position);
    if (path->route.count > 0 &&
        !is_straight_walk(trip, path->route.points[0], route_follower(trip->grid, trip->mover)))
        drop_route(enemy, true);

    if (waits_in_vain(trip)) {
        note_cramped(trip);
    } else if (pursuit == PURSUIT_ASTAR && may_go_straight(trip)) {
        path->firing.is_on = path->firing.has_spot = path->is_cramped = false;
        drop_route(enemy, false);
        note_way_found(trip);
    } else if (path->firing.is_on) {
        fight_from_afar(navigator, trip, budget);
    } else if (trip->only_asks) {
        wait_unless_cut_off(navigator, trip, budget);
    } else if (is_stuck(trip)) {
        drop_route(enemy, true);
    } else if (!is_on_map(trip) || is_cramped(trip)) {
        note_no_way(trip);
    } else if (pursuit == PURSUIT_ASTAR) {
        follow_shortest_way(navigator, trip, budget);
    } else {
        follow_metric(trip, pursuit);
    }
}

/* A different enemy goes first in each survey, so that the budget reaches everyone. Bodies of their
 * real width cost work besides, and those for whom none is left keep their directions for now. */
void navigate(struct navigator *navigator, struct stage *stage)
{
    struct search_budget budget = search_budget_for(stage);
    int cells = cells_left(budget);
    size_t work_limit = stage->work + work_allowed(stage, WORK_FOR_WIDTHS);
    size_t first = navigator->resumes_at > 0 ? navigator->resumes_at - 1 : stage->surveys;
    navigator->resumes_at = 0;
    ways_make_room(navigator, stage->surveys);
    for (size_t i = 0; i < stage->enemy_count; i++) {
        size_t index = (first + i) % stage->enemy_count;
        if (stage->work >= work_limit) {
            navigator->resumes_at = index + 1;
            break;
        }
        struct enemy *enemy = &stage->enemies[index];
        struct trip trip = {.stage = stage,
                            .enemy = enemy,
                            .grid = &navigator->terrain.grid,
                            .path = enemy->agent->path};
        guide(navigator, &trip, &budget);
        enemy->bearing.is_halted = trip.path->halts;
    }
    stage->work += (size_t)(cells - cells_left(budget)) * WORK_PER_SETTLED_CELL;
}

bool navigator_is_busy(const struct navigator *navigator, const struct stage *stage)
{
    for (size_t i = 0; i < navigator->search_count; i++)
        if (navigator->searches[i].asker != 0 && navigator->searches[i].asked_in == stage->surveys)
            return true;
    return navigator->resumes_at != 0 ||
           (navigator->spots.asker != 0 && navigator->spots.asked_in == stage->surveys);
}

static void forget_way(const struct stage *stage, struct enemy *enemy)
{
    struct path *path = enemy->agent->path;
    struct timed_target *stuck = &enemy->agent->stuck;
    drop_route(enemy, path->halts || path->route.count > 0);
    path->has_glanced = path->is_cramped = false;
    path->pocket_steps = 0;
    path->asks_at = path->firing.failed_until = 0;
    if (stuck->until > 0)
        enemy->reported.also_unreachable = 0;
    if (stuck->until > stage->now)
        stuck->until = later_of(stage->now, 1);
}

void navigator_notice_changes(struct navigator *navigator, struct stage *stage)
{
    if (!navigator->terrain.changed)
        return;
    navigator->terrain.changed = false;
    navigator->changed_in = stage->frame;
    ways_forget(navigator);
    FOR_EACH_ENEMY (enemy, stage)
        forget_way(stage, enemy);
}

void navigator_tidy_path(const struct enemy *enemy)
{
    if (!enemy->agent->path->hunts)
        hunter_free(&enemy->agent->path->hunter);
}

void navigator_catch_up(const struct navigator *navigator, const struct stage *stage,
                        struct enemy *enemy, uint32_t first_missed)
{
    enemy->agent->path->firing.sought_since = stage->now - stage->elapsed_ms;
    if (navigator->changed_in >= first_missed)
        forget_way(stage, enemy);
}

void navigator_tidy(struct navigator *navigator, const struct stage *stage)
{
    ways_tidy(navigator, stage->now);
    FOR_EACH_ENEMY (enemy, stage)
        navigator_tidy_path(enemy);
}

void navigator_free(struct navigator *navigator)
{
    ways_free(navigator);
    if (navigator->terrain.owns_cells)
        free(navigator->terrain.grid.cells);
    if (navigator->source.users) {
        navigator->source.users->fights--;
        named_map_free_if_unused(&navigator->source);
    }
    free(navigator);
}
