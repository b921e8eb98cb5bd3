#include "engine/difficulty/generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/setting.h"
#include "engine/difficulty/wipe.h"
#include "engine/orders.h"
#include "engine/random.h"

#define STEPS_PER_CLIMB 1500
#define GROUPS_IN_ORDER 2000 /* more than a whole party can have fought lately */

/* Each is worse than any miss and all those before it, so such a group is chosen only if nothing
 * else is found. */
#define REPEAT_PENALTY 2
#define WIPE_PENALTY 4
#define HARMLESS_PENALTY 8

struct candidate {
    const struct type_strength *type;
    struct quota quota;
    uint16_t count;
    uint32_t counted_in; /* the latest estimate that counted it as a type */
    double strength;     /* at the quota's level */
    struct turnout turnout;
};

/* A group, as each enemy's index in `candidates`. Required enemies come first, and always stay. */
struct lineup {
    uint16_t picks[MAX_GENERATED];
    size_t size;
};

struct search {
    const struct difficulty_model *model;
    const struct generate_request *request;
    const struct party *party;
    const struct stage_terms *stage;
    size_t party_size;
    struct allowance allowances[MAX_PLAYERS]; /* their own */
    double word_edges[MAX_PLAYERS];
    struct random random;
    struct candidate *candidates; /* the allowed types, in the baseline's order */
    size_t candidate_count;
    double *edges; /* by candidate, then by player */
    size_t required, room;
    uint32_t estimates;
    double target;
    struct lineup current, best;
    double best_miss, best_excess;
    double deadly_miss; /* of the nearest group that was over the cap */
};

static void add(struct search *search, size_t candidate)
{
    search->current.picks[search->current.size++] = (uint16_t)candidate;
    search->candidates[candidate].count++;
}

static void remove_at(struct search *search, size_t at)
{
    struct lineup *current = &search->current;
    search->candidates[current->picks[at]].count--;
    current->picks[at] = current->picks[--current->size];
}

static void remove_optional(struct search *search)
{
    while (search->current.size > search->required)
        remove_at(search, search->current.size - 1);
}

static bool may_add(const struct search *search, size_t candidate)
{
    return search->candidates[candidate].count < search->candidates[candidate].quota.most;
}

static double strength_of(const struct search *search, size_t candidate)
{
    return search->candidates[candidate].strength;
}

double aimed_difficulty(const struct generate_request *request, const struct estimate *own,
                        size_t party_size)
{
    double sum = 0;
    double most = 0;
    for (size_t i = 0; i < party_size; i++) {
        sum += own[i].difficulty;
        most = fmax(most, own[i].difficulty);
    }
    return request->for_weakest ? most : sum / (double)party_size;
}

static double edge_against_current(const struct search *search, size_t player, double strength)
{
    const struct lineup *current = &search->current;
    double edge = 0;
    for (size_t i = 0; i < current->size; i++)
        edge += strength_of(search, current->picks[i]) *
                search->edges[current->picks[i] * search->party_size + player];
    return search->word_edges[player] + edge / strength;
}

/* Fills in each player's estimate. Returns whether the group can hurt them. */
static bool estimate_current(struct search *search, struct estimate *own)
{
    const struct baseline *baseline = &search->model->baseline;
    const struct lineup *current = &search->current;
    struct turnout turnout = {0};
    struct matchup matchup = {.party = search->party->fight->party,
                              .count = (uint32_t)current->size};
    search->estimates++;
    for (size_t i = 0; i < current->size; i++) {
        struct candidate *pick = &search->candidates[current->picks[i]];
        matchup.strength += pick->strength;
        turnout_add(&turnout, &pick->turnout, pick->counted_in != search->estimates);
        pick->counted_in = search->estimates;
    }

    size_t judged_size = judged_party_size(search->party->fight);
    struct allowance shared =
        party_allowance(baseline, search->stage, judged_size, &turnout, matchup);
    for (size_t player = 0; player < search->party_size; player++) {
        struct prospect prospect = prospect_of(
            baseline, matchup, allowance_sum(shared, search->allowances[player]), judged_size);
        prospect.edge = edge_against_current(search, player, matchup.strength);
        own[player] = knowledge_expect(&search->party->players[player], search->model, &prospect);
    }
    return turnout.here.armed > 0;
}

static int compare_to_candidate(const void *name, const void *candidate)
{
    return name_compare(name, ((const struct candidate *)candidate)->type->name);
}

/* The same enemies at other levels are no fresh fight. */
static bool current_is(const struct search *search, const struct group *group)
{
    bool same = group_size(group) == search->current.size;
    for (size_t i = 0; same && i < group->kinds;) {
        const struct candidate *candidate =
            bsearch(group->members[i].name, search->candidates, search->candidate_count,
                    sizeof *candidate, compare_to_candidate);
        uint32_t count = 0;
        for (size_t end = group_end_of_type(group, i); i < end; i++)
            count += group->members[i].count;
        same = candidate && candidate->count == count;
    }
    return same;
}

static bool is_repeat(const struct search *search)
{
    for (size_t i = 0; i < search->party->recent_count; i++)
        if (current_is(search, &search->party->recent[i]))
            return true;
    return false;
}

/* Keeps the current group if it is the best yet. Returns whether it is too hard. */
static bool consider(struct search *search)
{
    const struct generate_request *request = search->request;
    struct estimate own[MAX_PLAYERS];
    if (search->current.size == 0)
        return false;
    bool is_armed = estimate_current(search, own);
    double wipe = request->max_wipe_chance > 0
                      ? wipe_chance(&search->model->baseline.wipe, search->party->fight, own)
                      : 0;
    bool is_too_deadly = wipe > request->max_wipe_chance;
    double excess = aimed_difficulty(request, own, search->party_size) - search->target;
    if (is_too_deadly)
        search->deadly_miss = fmin(search->deadly_miss, fabs(excess));
    double miss =
        (is_too_deadly ? WIPE_PENALTY + wipe : fabs(excess)) + (is_armed ? 0 : HARMLESS_PENALTY);
    if (miss < search->best_miss && is_repeat(search))
        miss += REPEAT_PENALTY;
    if (miss < search->best_miss) {
        search->best_miss = miss;
        search->best_excess = excess;
        search->best.size = search->current.size;
        memcpy(search->best.picks, search->current.picks,
               search->current.size * sizeof *search->best.picks);
    }
    return is_too_deadly || excess > 0;
}

static bool is_done(const struct search *search)
{
    return search->best_miss <= search->model->tolerance;
}

static size_t draw(struct search *search, size_t least, size_t bound)
{
    return least + random_below(&search->random, (uint32_t)(bound - least));
}

/* Adds a random enemy. The encounter-generation paper has no limit on a group's size; at our limit,
 * the new enemy replaces a weaker one. */
static void strengthen(struct search *search)
{
    size_t newcomer = draw(search, 0, search->candidate_count);
    if (!may_add(search, newcomer))
        return;
    if (search->current.size == search->room) {
        size_t at = draw(search, search->required, search->current.size);
        if (strength_of(search, newcomer) < strength_of(search, search->current.picks[at]))
            return;
        remove_at(search, at);
    }
    add(search, newcomer);
}

/* The encounter-generation paper's Figure 3, with its swapped branches put right. */
static void climb(struct search *search)
{
    for (int step = 0; step < STEPS_PER_CLIMB && !is_done(search); step++) {
        if (consider(search) && search->current.size > search->required)
            remove_at(search, draw(search, search->required, search->current.size));
        else
            strengthen(search);
    }
}

/* The strongest candidate that is still under its quota. At least one must be. */
static size_t strongest_candidate(const struct search *search)
{
    size_t found = 0;
    for (size_t i = 1; i < search->candidate_count; i++)
        if (!may_add(search, found) ||
            (may_add(search, i) && strength_of(search, i) > strength_of(search, found)))
            found = i;
    return found;
}

/* Considers the current group plus one enemy, of each allowed type in turn. */
static void try_additions(struct search *search)
{
    for (size_t i = 0; i < search->candidate_count; i++) {
        if (!may_add(search, i))
            continue;
        add(search, i);
        consider(search);
        remove_at(search, search->current.size - 1);
    }
}

/* Tries the weakest and strongest groups: the best for a target out of reach, and rarely found by a
 * climb. The strongest group's last enemy is varied, in case that group is a repeat. */
static void try_extremes(struct search *search)
{
    remove_optional(search);
    try_additions(search);
    while (search->current.size + 1 < search->room)
        add(search, strongest_candidate(search));
    consider(search);
    try_additions(search);
}

/* A climb stays at an end of the range even when every group there is a repeat. Listing groups in
 * order finds a fresh group, and the very nearest to the target if there are few groups. */
static void try_in_order(struct search *search)
{
    const struct lineup *current = &search->current;
    size_t next = 0;
    remove_optional(search);
    for (int tried = 0; tried < GROUPS_IN_ORDER && !is_done(search);) {
        if (next == search->candidate_count || current->size == search->room) {
            if (current->size == search->required)
                return;
            next = current->picks[current->size - 1] + 1U;
            remove_at(search, current->size - 1);
        } else if (may_add(search, next)) {
            add(search, next);
            consider(search);
            tried++;
        } else {
            next++;
        }
    }
}

/* The one hardest group under a cap would come for every seed, and is the likeliest of all to have
 * been underestimated. So any will do that is nearly as hard. */
static void vary_under_cap(struct search *search)
{
    double tolerance = search->model->tolerance;
    search->target += search->best_excess - tolerance;
    search->best_miss = nextafter(tolerance, INFINITY);
    remove_optional(search);
    climb(search);
}

static void run(struct search *search)
{
    consider(search);
    if (search->required == search->room)
        return;
    climb(search);
    if (is_done(search))
        return;
    try_extremes(search);
    climb(search);
    try_in_order(search);
    if (!is_done(search) && search->deadly_miss < search->best_miss &&
        search->best_miss < REPEAT_PENALTY)
        vary_under_cap(search);
}

static void gather_players(struct search *search)
{
    const struct party *party = search->party;
    for (size_t i = 0; i < search->party_size; i++) {
        search->allowances[i] = own_allowance(&search->model->baseline, party->fight, i);
        search->word_edges[i] =
            knowledge_edge_with(&party->players[i], &party->fight->players[i].context).mean;
    }
}

/* An enemy that is harmless, or that the stage keeps from attacking, would only pad a group. */
static bool is_padding(const struct search *search, const struct type_strength *type)
{
    return type->menace == MENACE_NONE ||
           (type->menace == MENACE_DAMAGE && !search->party->fight->ignores_setting &&
            !can_attack_on(type, search->stage));
}

static bool allows_only_padding(const struct search *search)
{
    const struct baseline *baseline = &search->model->baseline;
    for (size_t type = 0; type < baseline->type_count; type++)
        if (search->request->quotas[type].most > 0 && !is_padding(search, &baseline->types[type]))
            return false;
    return true;
}

/* Padding comes only if it is required or there is nothing else. */
static void gather_candidates(struct search *search)
{
    const struct baseline *baseline = &search->model->baseline;
    bool may_pad = allows_only_padding(search);
    for (size_t type = 0; type < baseline->type_count; type++) {
        const struct type_strength *own = &baseline->types[type];
        struct quota quota = search->request->quotas[type];
        if (!may_pad && is_padding(search, own))
            quota.most = quota.least;
        if (quota.most == 0)
            continue;
        size_t index = search->candidate_count++;
        search->candidates[index] = (struct candidate){
            own, quota, .strength = own->strength * level_worth(own, quota.level),
            .turnout = turnout_of_member(own, search->stage, 1, quota.level)};
        for (size_t player = 0; player < search->party_size; player++)
            search->edges[index * search->party_size + player] =
                knowledge_edge(&search->party->players[player], own->name).mean;
        for (int n = 0; n < quota.least; n++)
            add(search, index);
        search->room += quota.most;
    }
    search->required = search->current.size;
    if (search->room > search->request->most)
        search->room = search->request->most;
}

bool generate_group(struct group *group, const struct difficulty_model *model,
                    const struct generate_request *request, const struct party *party)
{
    size_t types = model->baseline.type_count;
    struct search search = {
        .model = model,
        .request = request,
        .party = party,
        .stage = judged_stage(&model->baseline, party->fight),
        .party_size = party_size_of(party->fight),
        .random = {request->seed},
        .target = request->target,
        .candidates = calloc(types, sizeof *search.candidates),
        .edges = calloc(types * party_size_of(party->fight), sizeof *search.edges),
        .best_miss = INFINITY,
        .deadly_miss = INFINITY,
    };
    bool fine = search.candidates && search.edges;
    if (fine) {
        gather_players(&search);
        gather_candidates(&search);
        run(&search);
    }
    for (size_t i = 0; fine && i < search.best.size; i++) {
        const struct candidate *picked = &search.candidates[search.best.picks[i]];
        fine = !group_tally(group, picked->type->name, 1, picked->quota.level);
    }
    free(search.candidates);
    free(search.edges);
    return fine;
}
