#include "engine/navigator.h"

#include "engine/nav/sight.h"
#include "engine/numbers.h"

/* Further than this, even an open way goes by waypoints, so no frame traces a long line. */
#define STRAIGHT_CELLS 32

/* It looks again before the stage forgets, so that a sealed target does not flicker. */
#define RETRY_MS 2500
#define UNREACHABLE_MS 4000

struct trip {
    struct stage *stage;
    struct enemy *enemy;
    struct agent *agent;
    struct vec2 destination;
    player_index player; /* whom it is heading for, or NOBODY */
    struct vec2 goal; /* that player, from whom every slot is a straight walk; or the destination */
    struct cell start, goal_cell;
};

/* One who found no way keeps looking, though a cramped room may leave it no slot to make for. */
static bool heads_for_target(const struct enemy *enemy)
{
    const struct timed_target *stuck = &enemy->agent->stuck;
    if (enemy->role == ROLE_IDLE || enemy->target == NOBODY)
        return false;
    return enemy->role == ROLE_PURSUE || enemy->slot != NO_SLOT ||
           (enemy->reason == REASON_UNREACHABLE && stuck->until > 0 &&
            stuck->player == enemy->target);
}

/* False if it has nowhere to go. */
static bool plan_trip(struct trip *trip)
{
    const struct enemy *enemy = trip->enemy;
    const struct grid *grid = trip->stage->grid;
    float slack_m = grid->cell_m;
    trip->player = NOBODY;
    if (enemy->role == ROLE_RETURN) {
        trip->goal = trip->destination = enemy->home;
    } else if (enemy->role != ROLE_IDLE && enemy->has_post) {
        trip->goal = trip->destination = trip->agent->mind.post;
    } else if (heads_for_target(enemy)) {
        const struct player *player = &trip->stage->players[enemy->target];
        trip->player = enemy->target;
        trip->goal = player->body.position;
        trip->destination = vec2_add(trip->goal, enemy->order.place);
        slack_m = max_float(player->radius_m, grid->cell_m / 2);
    } else {
        return false;
    }
    trip->start = footing_of(grid, &enemy->body, enemy->type->radius_m);
    trip->goal_cell = grid_footing(grid, trip->goal, slack_m);
    return true;
}

static void drop_route(struct agent *agent, bool halts)
{
    agent->changed |= agent->route.count > 0 || agent->halts != halts;
    agent->route.count = 0;
    agent->halts = halts;
    agent->hunts = false;
}

static void note_way_found(const struct trip *trip)
{
    struct agent *agent = trip->agent;
    if (agent->stuck.until > 0 && agent->stuck.player == trip->enemy->unreachable.player)
        trip->enemy->unreachable.until = 0;
    agent->stuck.until = 0;
}

/* One who can strike from where it stands needs no way there. */
static void note_no_way(const struct trip *trip)
{
    struct enemy *enemy = trip->enemy;
    game_ms now = trip->stage->now;
    drop_route(trip->agent, true);
    trip->agent->stuck = (struct timed_target){trip->player, now + RETRY_MS};
    bool can_strike = enemy->gap_m <= enemy->type->shortest_reach_m && enemy->saw_target_at == now;
    if (trip->player != NOBODY && !can_strike)
        enemy->unreachable = (struct timed_target){trip->player, now + UNREACHABLE_MS};
}

static bool is_straight_walk(const struct trip *trip, struct vec2 to)
{
    const struct grid *grid = trip->stage->grid;
    struct vec2 from = trip->enemy->body.position;
    return vec2_within(from, to, STRAIGHT_CELLS * grid->cell_m) && can_walk(grid, from, to, 0);
}

/* From afar it matters little exactly where a player stands, so distant chasers reuse old work. */
static bool is_near_enough(const struct trip *trip, struct vec2 point)
{
    if (trip->player == NOBODY)
        return cell_equal(grid_cell_at(trip->stage->grid, point), trip->goal_cell);
    float slack_m = vec2_distance(trip->enemy->body.position, trip->goal) / 4;
    return vec2_within(point, trip->goal, slack_m) ||
           cell_equal(grid_cell_at(trip->stage->grid, point), trip->goal_cell);
}

static bool is_rooted_well(const struct shared_search *shared, const struct trip *trip)
{
    const struct search *search = &shared->search;
    if (!shared->current)
        return false;
    if (search->frontier_count == 0 && !search_has_settled(search, trip->start))
        return cell_equal(search->root, trip->goal_cell);
    return is_near_enough(trip, grid_centre(search->grid, search->root));
}

static enum search_status ask(struct shared_search *shared, const struct trip *trip, int *budget)
{
    uint32_t frame = trip->stage->frame;
    bool awaited = shared->current && shared->asker != 0 && frame - shared->asked_in <= 1;
    bool own = awaited && shared->asker == trip->enemy->id;
    if (awaited && !own)
        return is_rooted_well(shared, trip) && search_has_settled(&shared->search, trip->start)
                   ? SEARCH_FOUND
                   : SEARCH_PAUSED;

    /* A running player must not restart a long search before it can end. */
    if (!(own && trip->player != NOBODY) && !is_rooted_well(shared, trip))
        search_start(&shared->search, trip->stage->grid, trip->goal_cell);
    shared->current = true;

    /* Half is kept for those who only need an answer read off. */
    int allowance = min_int(*budget, trip->stage->profile->nav.search_steps / 2);
    *budget -= allowance;
    enum search_status status = search_reach(&shared->search, trip->start, &allowance);
    *budget += allowance;
    shared->asker = status == SEARCH_PAUSED ? trip->enemy->id : 0;
    shared->asked_in = frame;
    return status;
}

static void follow_search(struct navigator *navigator, const struct trip *trip, int *budget)
{
    struct agent *agent = trip->agent;
    const struct route *route = &agent->route;
    if (route->count > route->continues && !agent->hunts && is_near_enough(trip, agent->goal))
        return;

    struct shared_search *shared =
        trip->player == NOBODY ? &navigator->to_posts : &navigator->chases[trip->player];
    enum search_status status = ask(shared, trip, budget);
    if (status == SEARCH_NO_PATH) {
        note_no_way(trip);
    } else if (status == SEARCH_FOUND && *budget > 0) {
        *budget -= route_smooth(&agent->route, &shared->search, trip->start,
                                trip->enemy->body.position, trip->enemy->type->radius_m);
        agent->goal = grid_centre(trip->stage->grid, shared->search.root);
        agent->halts = agent->hunts = false;
        agent->changed = true;
        note_way_found(trip);
    } else if (route->count == 0) {
        drop_route(agent, true);
    }
}

static void follow_metric(const struct trip *trip, enum pursuit metric, uint64_t seed)
{
    const struct grid *grid = trip->stage->grid;
    const struct hunting_style style = {metric, trip->stage->profile->nav.river, seed};
    struct agent *agent = trip->agent;
    bool on_course =
        agent->hunts && (agent->route.count > 0 || cell_equal(agent->hunter.at, trip->start));
    if (!on_course) {
        hunter_start(&agent->hunter, trip->start);
        agent->route = (struct route){.points = {grid_centre(grid, trip->start)}, .count = 1};
    }
    int before = agent->route.count;
    if (!route_extend(&agent->route, grid, &agent->hunter, &style, trip->goal_cell)) {
        note_no_way(trip);
        return;
    }
    agent->changed |= !on_course || agent->route.count != before;
    agent->hunts = true;
    agent->halts = false;
}

/* A metric only steers the chase. Once in sight and near, every enemy knows the way to its slot. */
static enum pursuit pursuit_of(const struct trip *trip)
{
    enum pursuit pursuit = trip->enemy->type->pursuit;
    if (trip->player == NOBODY || trip->enemy->role != ROLE_PURSUE)
        return PURSUIT_ASTAR;
    return pursuit == PURSUIT_BY_SKILL ? pursuit_for_skill(trip->stage->players[trip->player].skill)
                                       : pursuit;
}

static void guide(struct navigator *navigator, struct trip *trip, uint64_t seed, int *budget)
{
    struct agent *agent = trip->agent;
    if (!plan_trip(trip)) {
        drop_route(agent, false);
        return;
    }
    agent->changed |= route_advance(&agent->route, trip->stage->grid, trip->enemy->body.position);
    if (agent->route.count > 0 && !is_straight_walk(trip, agent->route.points[0]))
        drop_route(agent, true);

    enum pursuit pursuit = pursuit_of(trip);
    bool on_map = !cell_equal(trip->start, NO_CELL) && !cell_equal(trip->goal_cell, NO_CELL);
    if (on_map && pursuit == PURSUIT_ASTAR && is_straight_walk(trip, trip->destination)) {
        drop_route(agent, false);
        note_way_found(trip);
    } else if (agent->stuck.player == trip->player && trip->stage->now < agent->stuck.until) {
        drop_route(agent, true);
    } else if (!on_map) {
        note_no_way(trip);
    } else if (pursuit == PURSUIT_ASTAR) {
        follow_search(navigator, trip, budget);
    } else {
        follow_metric(trip, pursuit, seed);
    }
}

/* A different enemy goes first each frame, so that the budget reaches everyone. */
int navigate(struct navigator *navigator, struct stage *stage, uint64_t seed)
{
    int budget = stage->profile->nav.search_steps;
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = &stage->enemies[(i + stage->frame) % stage->enemy_count];
        struct trip trip = {.stage = stage, .enemy = enemy, .agent = enemy->agent};
        guide(navigator, &trip, seed, &budget);
    }
    return stage->profile->nav.search_steps - budget;
}

void navigator_forget(struct navigator *navigator, struct stage *stage)
{
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        navigator->chases[i].current = false;
    navigator->to_posts.current = false;
    FOR_EACH_ENEMY (enemy, stage) {
        struct agent *agent = enemy->agent;
        drop_route(agent, agent->halts || agent->route.count > 0);
        if (agent->stuck.until > stage->now)
            agent->stuck.until = later_of(stage->now, 1);
    }
}

void navigator_free(struct navigator *navigator)
{
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        search_free(&navigator->chases[i].search);
    search_free(&navigator->to_posts.search);
}
