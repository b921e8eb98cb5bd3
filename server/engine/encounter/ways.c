/* Whether an enemy has a way to its goal. Enemies of one kind share a search that grows from the
 * goal, and the one that it is growing towards is its asker. That search is slow to find that there
 * is no way, so a probe grows from the asker's side too. A glance is a short probe that ends within
 * a frame, and a pocket is the room that a probe has found an enemy shut in. */
#include "engine/encounter/ways.h"

#include <stdlib.h>

#include "engine/array.h"
#include "engine/numbers.h"
#include "engine/stage/lively.h"

/* Whatever a stage asks for, a frame must not hold up the loop. */
#define MOST_SEARCH_STEPS 20000

/* A search from the target covers a map this small in a few frames, and needs no probe's help. */
#define SMALL_MAP_CELLS 4096

/* Most long searches do find a way, so a probe gets only a part of what they do. */
#define SEARCHED_CELLS_PER_PROBED 4

#define CELLS_PER_GLANCE 256
#define GLANCED_CELLS_PER_FRAME 4096

/* Each is for one target and one kind of mover. Any further pairs take turns. */
#define MOST_SHARED_SEARCHES 32

/* For all of them. One that covers the largest map takes half of this. */
#define MOST_SHARED_BYTES ((size_t)64 << 20)

/* A smaller search is kept, so that a steady fight allocates nothing. */
#define LARGE_SEARCH_BYTES ((size_t)128 << 10)
#define UNUSED_FOR_MS 10000

/* A survey that stands for several frames gets their steps, so that routes come no later. */
#define USUAL_FRAME_MS 33
#define MOST_FRAMES_SAVED_UP 3

struct search_budget search_budget_for(const struct stage *stage)
{
    int64_t frames = has_lively_steps(stage) ? stage->elapsed_ms / USUAL_FRAME_MS : 1;
    int steps = min_int(stage->profile->nav.search_steps, MOST_SEARCH_STEPS) *
                (int)clamp_double((double)frames, 1, MOST_FRAMES_SAVED_UP);
    steps = min_int(steps, (int)work_allowed(stage, MOST_SEARCH_STEPS));
    /* Half is kept for enemies whose route can be read off a finished search. */
    return (struct search_budget){steps / 2, steps, steps, GLANCED_CELLS_PER_FRAME, steps / 2};
}

/* From afar it matters little exactly where a player stands, so distant chasers reuse old work. */
bool is_near_enough(const struct trip *trip, struct vec2 point)
{
    float slack_m = vec2_distance(trip->enemy->body.position, trip->goal) / 4;
    return (trip->target != NOBODY && vec2_within(point, trip->goal, slack_m)) ||
           cell_equal(grid_cell_at(trip->grid, point), trip->goal_cell);
}

static bool is_awaited(const struct shared_search *shared, uint32_t survey)
{
    return shared->current && shared->asker != 0 && survey - shared->asked_in <= 1;
}

static struct shared_search *existing_search(struct navigator *navigator, const struct trip *trip)
{
    for (size_t i = 0; i < navigator->search_count; i++) {
        struct shared_search *shared = &navigator->searches[i];
        if (shared->target == trip->target && kind_equal(shared->kind, trip->kind))
            return shared;
    }
    return NULL;
}

/* A new one, or else the one that has been unused for longest. None is taken from its asker. */
static struct shared_search *spare_search(struct navigator *navigator, uint32_t survey)
{
    if (navigator->search_count < MOST_SHARED_SEARCHES &&
        ARRAY_RESERVE(navigator->searches, navigator->search_capacity,
                      navigator->search_count + 1)) {
        navigator->searches[navigator->search_count] = (struct shared_search){0};
        return &navigator->searches[navigator->search_count++];
    }
    struct shared_search *stalest = NULL;
    for (size_t i = 0; i < navigator->search_count; i++) {
        struct shared_search *shared = &navigator->searches[i];
        if (!is_awaited(shared, survey) && (!stalest || shared->searched_at < stalest->searched_at))
            stalest = shared;
    }
    return stalest;
}

static void forget(struct shared_search *shared)
{
    shared->current = shared->knows_goals = false;
    probe_forget(&shared->probe);
}

struct shared_search *search_for(struct navigator *navigator, const struct trip *trip)
{
    struct shared_search *shared = existing_search(navigator, trip);
    if (!shared && (shared = spare_search(navigator, trip->stage->surveys))) {
        forget(shared);
        shared->target = trip->target;
        shared->kind = trip->kind;
    }
    return shared;
}

void keep_search_for(struct navigator *navigator, const struct trip *trip)
{
    struct shared_search *shared = existing_search(navigator, trip);
    if (shared)
        shared->searched_at = trip->stage->now;
}

void find_goals(const struct trip *trip, struct approaches *goals)
{
    size_t *work = &trip->stage->work;
    *goals = (struct approaches){{trip->goal_cell}, 1};
    if (is_wide(trip->kind) && trip->target != NOBODY) {
        float radius_m = trip->stage->targets[trip->target].radius_m;
        find_approaches(trip->grid, trip->kind, trip->goal, radius_m, goals, work);
    } else if (is_wide(trip->kind)) {
        goals->cells[0] = footing_of(trip->grid, trip->goal, trip->mover, work);
        goals->count = !cell_equal(goals->cells[0], NO_CELL);
    }
}

static void update_goals(struct shared_search *shared, const struct trip *trip)
{
    if (shared->knows_goals && vec2_equal(shared->goals_around, trip->goal))
        return;
    find_goals(trip, &shared->goals);
    shared->goals_around = trip->goal;
    shared->knows_goals = true;
}

static bool is_rooted_well(const struct shared_search *shared, const struct trip *trip)
{
    const struct search *search = &shared->search;
    if (!shared->current)
        return false;
    if (search->frontier_count == 0 && !search_has_settled(search, trip->start))
        return cell_equal(shared->goal_cell, trip->goal_cell);
    return is_near_enough(trip, grid_centre(search->grid, shared->goal_cell));
}

static bool may_be_shut_in(const struct shared_search *shared, const struct trip *trip)
{
    return grid_cell_count(trip->grid) > SMALL_MAP_CELLS &&
           !(shared->current && search_has_settled(&shared->search, trip->start));
}

static bool is_shut_in(const struct probe *probe, const struct shared_search *shared,
                       const struct trip *trip)
{
    if (!probe_parts(probe, trip->kind, trip->start, &shared->goals))
        return false;
    trip->path->pocket_steps = probe->steps;
    return true;
}

/* Grows the search from the asker's side. Returns how much of its allowance the shared one should
 * use: none while the asker seems to be where it was shut in before, or each retry would add to it.
 */
static int probe_for_asker(struct shared_search *shared, const struct trip *trip, int allowance,
                           struct search_budget *budget)
{
    struct probe *probe = &shared->probe;
    if (!shared->probes_for_asker)
        probe_start(probe, trip->grid, trip->kind, trip->start, shared->goals.cells[0]);
    shared->probes_for_asker = true;
    shared->probed_at = trip->stage->now;
    bool seems_shut_in = probe->growing && probe->steps < 2 * trip->path->pocket_steps;
    int cells = seems_shut_in ? budget->per_search : allowance / SEARCHED_CELLS_PER_PROBED;
    budget->probes -= probe_grow(probe, min_int(cells, budget->probes));
    return seems_shut_in ? 0 : allowance;
}

static enum search_status ask(struct shared_search *shared, const struct trip *trip,
                              struct search_budget *budget)
{
    uint32_t survey = trip->stage->surveys;
    bool awaited = is_awaited(shared, survey);
    bool own = awaited && shared->asker == trip->enemy->id;
    if (awaited && !own)
        return is_rooted_well(shared, trip) && search_has_settled(&shared->search, trip->start)
                   ? SEARCH_FOUND
                   : SEARCH_PAUSED;

    /* A running player must not restart a long search before it can end. */
    if (!(own && trip->target != NOBODY) && !is_rooted_well(shared, trip)) {
        search_start_among(&shared->search, trip->grid, trip->kind, &shared->goals);
        shared->goal_cell = trip->goal_cell;
    }
    shared->current = true;
    shared->probes_for_asker &= own;
    shared->searched_at = trip->stage->now;

    int allowance = min_int(budget->per_search, budget->routes);
    if ((own || trip->path->pocket_steps > 0) && may_be_shut_in(shared, trip))
        allowance = probe_for_asker(shared, trip, allowance, budget);
    budget->routes -= allowance;
    enum search_status status = is_shut_in(&shared->probe, shared, trip)
                                    ? SEARCH_NO_PATH
                                    : search_reach(&shared->search, trip->start, &allowance);
    budget->routes += allowance;
    shared->asker = status == SEARCH_PAUSED ? trip->enemy->id : 0;
    shared->asked_in = survey;
    return status;
}

static bool is_known_shut_in(const struct navigator *navigator, struct shared_search *shared,
                             const struct trip *trip)
{
    if (!is_shut_in(&shared->probe, shared, trip))
        return is_shut_in(&navigator->glance, shared, trip);
    shared->probed_at = trip->stage->now;
    return true;
}

/* A glance comes first, since it need not wait for another enemy's long search. */
enum search_status find_way(struct navigator *navigator, struct shared_search *shared,
                            const struct trip *trip, struct search_budget *budget)
{
    struct path *path = trip->path;
    update_goals(shared, trip);
    bool shut_in = shared->goals.count == 0 || is_known_shut_in(navigator, shared, trip);
    if (!shut_in && !path->has_glanced && may_be_shut_in(shared, trip)) {
        if (budget->glances <= 0)
            return path->pocket_steps > 0 ? SEARCH_PAUSED : ask(shared, trip, budget);
        probe_start(&navigator->glance, trip->grid, trip->kind, trip->start,
                    shared->goals.cells[0]);
        budget->glances -=
            max_int(probe_grow(&navigator->glance, CELLS_PER_GLANCE), LEAST_CELLS_PER_SEARCH);
        shut_in = is_shut_in(&navigator->glance, shared, trip);
        path->has_glanced = true;
    }
    return shut_in ? SEARCH_NO_PATH : ask(shared, trip, budget);
}

void ways_forget(struct navigator *navigator)
{
    probe_forget(&navigator->glance);
    navigator->spots.asker = 0;
    navigator->spots.has_failed = false;
    for (size_t i = 0; i < navigator->search_count; i++)
        forget(&navigator->searches[i]);
}

static bool is_large(const struct search *search)
{
    return search_bytes(search) > LARGE_SEARCH_BYTES;
}

static size_t shared_bytes(const struct shared_search *shared)
{
    return search_bytes(&shared->search) + search_bytes(&shared->probe.search);
}

static bool is_cheaper_to_lose(const struct shared_search *a, const struct shared_search *b,
                               uint32_t survey)
{
    if (is_awaited(a, survey) != is_awaited(b, survey))
        return is_awaited(b, survey);
    return is_awaited(a, survey) ? shared_bytes(a) < shared_bytes(b)
                                 : a->searched_at < b->searched_at;
}

/* The awaited search that has come furthest is never freed, so each ends in its turn. */
void ways_make_room(struct navigator *navigator, uint32_t survey)
{
    for (;;) {
        size_t bytes = 0;
        int holders = 0;
        struct shared_search *loser = NULL;
        for (size_t i = 0; i < navigator->search_count; i++) {
            struct shared_search *shared = &navigator->searches[i];
            bytes += shared_bytes(shared);
            holders += shared_bytes(shared) > 0;
            if (shared_bytes(shared) > 0 && (!loser || is_cheaper_to_lose(shared, loser, survey)))
                loser = shared;
        }
        if (!loser || bytes <= MOST_SHARED_BYTES || holders == 1)
            return;
        search_free(&loser->search);
        probe_free(&loser->probe);
        forget(loser);
    }
}

void ways_tidy(struct navigator *navigator, game_ms now)
{
    if (is_large(&navigator->spots.search) && now - navigator->spots.searched_at >= UNUSED_FOR_MS) {
        search_free(&navigator->spots.search);
        navigator->spots.asker = 0;
        navigator->spots.has_failed = false;
    }
    if (is_large(&navigator->terrain.exploring))
        search_free(&navigator->terrain.exploring);
    for (size_t i = 0; i < navigator->search_count; i++) {
        struct shared_search *shared = &navigator->searches[i];
        if (is_large(&shared->probe.search) && now - shared->probed_at >= UNUSED_FOR_MS)
            probe_free(&shared->probe);
        if (is_large(&shared->search) && now - shared->searched_at >= UNUSED_FOR_MS) {
            search_free(&shared->search);
            shared->current = false;
        }
    }
}

void ways_free(struct navigator *navigator)
{
    search_free(&navigator->terrain.exploring);
    search_free(&navigator->spots.search);
    probe_free(&navigator->glance);
    for (size_t i = 0; i < navigator->search_count; i++) {
        search_free(&navigator->searches[i].search);
        probe_free(&navigator->searches[i].probe);
    }
    free(navigator->searches);
}

size_t ways_bytes(const struct navigator *navigator)
{
    size_t bytes = navigator->search_capacity * sizeof *navigator->searches +
                   search_bytes(&navigator->terrain.exploring) +
                   search_bytes(&navigator->glance.search) + search_bytes(&navigator->spots.search);
    for (size_t i = 0; i < navigator->search_count; i++)
        bytes += shared_bytes(&navigator->searches[i]);
    return bytes;
}
