#include "engine/encounter/navigator.h"

#include <stdlib.h>

#include "engine/encounter/ways.h"
#include "engine/nav/sight.h"
#include "engine/numbers.h"
#include "engine/stage/events.h"
#include "engine/stage/pass.h"

/* Further than this, even an open way goes by waypoints, so no frame traces a long line. */
#define STRAIGHT_CELLS 32

#define WORK_FOR_WIDTHS (2 * WORK_PER_PASS)

/* A stuck enemy searches again before the stage forgets, so that its order does not flicker. */
#define RETRY_MS 2500
#define UNREACHABLE_MS 4000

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
    if (enemy->stance.stands || enemy->stats.is_static)
        return false;
    if (enemy->given.role == ROLE_RETURN) {
        trip->goal = trip->destination = enemy->reported.home;
    } else if (enemy->given.role != ROLE_IDLE && enemy->wants.has_post) {
        trip->goal = trip->destination = enemy->agent->mind.post;
    } else if (heads_for_target(enemy)) {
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

static void drop_route(struct enemy *enemy, bool halts)
{
    struct path *path = enemy->agent->path;
    enemy->sent.directions_changed |= path->route.count > 0 || path->halts != halts;
    path->route.count = 0;
    path->halts = halts;
    path->hunts = false;
}

/* The navigator tells the stage whom an enemy cannot reach just as a game would. */
static void report_unreachable(const struct trip *trip, target_index target, game_ms until)
{
    if (target != NOBODY)
        stage_target_unreachable(trip->stage, trip->enemy, &trip->stage->targets[target], until);
}

static void note_way_found(const struct trip *trip)
{
    struct timed_target *stuck = &trip->enemy->agent->stuck;
    if (stuck->until > 0 && stuck->target == trip->enemy->reported.unreachable.target)
        report_unreachable(trip, stuck->target, 0);
    stuck->until = 0;
    trip->path->has_glanced = false;
    trip->path->pocket_steps = 0;
}

/* An enemy that can strike from where it stands needs no way to its target. */
static void note_no_way(const struct trip *trip)
{
    struct enemy *enemy = trip->enemy;
    game_ms now = trip->stage->now;
    drop_route(enemy, true);
    trip->path->has_glanced = false;
    enemy->agent->stuck = (struct timed_target){trip->target, now + RETRY_MS};
    if (!in_reach(enemy) || enemy->tracked.saw_target_at != now)
        report_unreachable(trip, trip->target, now + UNREACHABLE_MS);
}

static bool is_straight_walk(const struct trip *trip, struct vec2 to, struct mover mover)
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

static void follow_search(struct navigator *navigator, const struct trip *trip,
                          struct search_budget *budget)
{
    struct path *path = trip->path;
    const struct route *route = &path->route;
    if (route->count > route->continues && !path->hunts && is_near_enough(trip, path->goal)) {
        if (route->continues)
            keep_search_for(navigator, trip); /* the rest will be read off it */
        return;
    }

    struct shared_search *shared = search_for(navigator, trip);
    enum search_status status = shared ? find_way(navigator, shared, trip, budget) : SEARCH_PAUSED;
    if (status == SEARCH_NO_PATH) {
        note_no_way(trip);
    } else if (status == SEARCH_FOUND && budget->routes > 0) {
        budget->routes -= route_smooth(&path->route, &shared->search, trip->start,
                                       trip->enemy->body.position, trip->mover);
        path->goal = grid_centre(trip->grid, shared->goal_cell);
        path->halts = path->hunts = false;
        trip->enemy->sent.directions_changed = true;
        note_way_found(trip);
    } else if (route->count == 0) {
        drop_route(trip->enemy, true);
    }
}

static void follow_metric(const struct trip *trip, enum pursuit metric, uint64_t seed)
{
    const struct grid *grid = trip->grid;
    const struct hunting_style style = {metric, trip->stage->profile->nav.river, seed, trip->kind};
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
    return pursuit == PURSUIT_BY_SKILL
               ? pursuit_for_skill(owner_of(trip->stage, trip->target)->player->skill)
               : pursuit;
}

static void guide(struct navigator *navigator, struct trip *trip, uint64_t seed,
                  struct search_budget *budget)
{
    struct path *path = trip->path;
    if (!plan_trip(trip)) {
        drop_route(trip->enemy, false);
        return;
    }
    trip->enemy->sent.directions_changed |=
        route_advance(&path->route, trip->grid, trip->enemy->body.position);
    if (path->route.count > 0 &&
        !is_straight_walk(trip, path->route.points[0], route_follower(trip->grid, trip->mover)))
        drop_route(trip->enemy, true);

    enum pursuit pursuit = pursuit_of(trip);
    bool on_map = !cell_equal(trip->start, NO_CELL) && !cell_equal(trip->goal_cell, NO_CELL);
    if (on_map && pursuit == PURSUIT_ASTAR &&
        is_straight_walk(trip, trip->destination, trip->mover)) {
        drop_route(trip->enemy, false);
        note_way_found(trip);
    } else if (trip->enemy->agent->stuck.target == trip->target &&
               trip->stage->now < trip->enemy->agent->stuck.until) {
        drop_route(trip->enemy, true);
    } else if (!on_map) {
        note_no_way(trip);
    } else if (pursuit == PURSUIT_ASTAR) {
        follow_search(navigator, trip, budget);
    } else {
        follow_metric(trip, pursuit, seed);
    }
}

static int cells_left(struct search_budget budget)
{
    return budget.routes + budget.probes + budget.glances;
}

/* A different enemy goes first each frame, so that the budget reaches everyone. Bodies of their
 * real width cost work besides, and those for whom none is left keep their directions for now. */
void navigate(struct navigator *navigator, struct stage *stage, uint64_t seed)
{
    struct search_budget budget = search_budget_for(stage);
    int cells = cells_left(budget);
    size_t work_limit = stage->work + work_allowed(stage, WORK_FOR_WIDTHS);
    size_t first = navigator->resumes_at > 0 ? navigator->resumes_at - 1 : stage->frame;
    navigator->resumes_at = 0;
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
        guide(navigator, &trip, seed, &budget);
    }
    stage->work += (size_t)(cells - cells_left(budget)) * WORK_PER_SETTLED_CELL;
}

void navigator_notice_changes(struct navigator *navigator, struct stage *stage)
{
    if (!navigator->terrain.changed)
        return;
    navigator->terrain.changed = false;
    ways_forget(navigator);
    FOR_EACH_ENEMY (enemy, stage) {
        struct timed_target *stuck = &enemy->agent->stuck;
        drop_route(enemy, enemy->agent->path->halts || enemy->agent->path->route.count > 0);
        enemy->agent->path->has_glanced = false;
        enemy->agent->path->pocket_steps = 0;
        if (stuck->until > stage->now)
            stuck->until = later_of(stage->now, 1);
    }
}

void navigator_tidy(struct navigator *navigator, const struct stage *stage)
{
    ways_tidy(navigator, stage->now);
    FOR_EACH_ENEMY (enemy, stage)
        if (!enemy->agent->path->hunts)
            hunter_free(&enemy->agent->path->hunter);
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
