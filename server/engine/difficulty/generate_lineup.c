/* The group that a search is trying: changing it, estimating it, and keeping the best. */
#include <math.h>
#include <string.h>

#include "engine/difficulty/generator.h"
#include "engine/difficulty/wipe.h"

static void take_level(struct generator *generator, struct candidate *candidate)
{
    uint16_t level = candidate_level(candidate, generator->current.level);
    if (level == candidate->level && candidate->strength > 0)
        return;
    candidate->level = level;
    candidate->strength = candidate_strength(candidate, generator->current.level);
    candidate->turnout = turnout_of_member(candidate->type, generator->stage, 1, level);
}

void lineup_add(struct generator *generator, size_t candidate)
{
    generator->current.picks[generator->current.size++] = (uint16_t)candidate;
    generator->kinds += generator->candidates[candidate].count++ == 0;
    take_level(generator, &generator->candidates[candidate]);
}

void lineup_remove(struct generator *generator, size_t at)
{
    struct lineup *current = &generator->current;
    generator->kinds -= --generator->candidates[current->picks[at]].count == 0;
    current->picks[at] = current->picks[--current->size];
}

void lineup_cut_to(struct generator *generator, size_t size)
{
    while (generator->current.size > size)
        lineup_remove(generator, generator->current.size - 1);
}

void lineup_restart(struct generator *generator, int level)
{
    lineup_cut_to(generator, generator->required);
    generator->current.level = level;
    for (size_t i = 0; i < generator->required; i++)
        take_level(generator, &generator->candidates[generator->current.picks[i]]);
}

bool lineup_may_add(const struct generator *generator, size_t candidate)
{
    const struct candidate *own = &generator->candidates[candidate];
    uint32_t max_kinds = generator->request->max_kinds;
    return own->count < own->cap &&
           (own->count > 0 || max_kinds == 0 || generator->kinds < max_kinds);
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

static double edge_against_current(const struct generator *generator, size_t player,
                                   double strength)
{
    const struct lineup *current = &generator->current;
    double edge = 0;
    for (size_t i = 0; i < current->size; i++)
        edge += generator->candidates[current->picks[i]].strength *
                generator->edges[current->picks[i] * generator->party_size + player];
    return generator->word_edges[player] + edge / strength;
}

/* Fills in each player's estimate. Returns whether the group can hurt them. */
static bool estimate_current(struct generator *generator, struct estimate *own)
{
    const struct baseline *baseline = &generator->model->baseline;
    const struct lineup *current = &generator->current;
    struct turnout turnout = {0};
    struct matchup matchup = {.party = generator->party->fight->party,
                              .count = (uint32_t)current->size};
    generator->estimates++;
    generator->work++;
    for (size_t i = 0; i < current->size; i++) {
        struct candidate *pick = &generator->candidates[current->picks[i]];
        matchup.strength += pick->strength;
        turnout_add(&turnout, &pick->turnout, pick->counted_in != generator->estimates);
        pick->counted_in = generator->estimates;
    }

    size_t judged_size = judged_party_size(generator->party->fight);
    struct allowance shared =
        party_allowance(baseline, generator->stage, judged_size, &turnout, matchup);
    for (size_t player = 0; player < generator->party_size; player++) {
        struct prospect prospect = prospect_of(
            baseline, matchup, allowance_sum(shared, generator->allowances[player]), judged_size);
        prospect.edge = edge_against_current(generator, player, matchup.strength);
        own[player] =
            knowledge_expect(&generator->party->players[player], generator->model, &prospect);
    }
    return turnout.here.armed > 0;
}

struct verdict {
    double excess, wipe;
    bool is_armed, is_too_deadly;
};

static struct verdict judge_current(struct generator *generator)
{
    const struct generate_request *request = generator->request;
    struct estimate own[MAX_PLAYERS];
    struct verdict verdict = {.is_armed = estimate_current(generator, own)};
    verdict.excess = aimed_difficulty(request, own, generator->party_size) - generator->target;
    if (request->max_wipe_chance > 0)
        verdict.wipe = wipe_chance(&generator->model->baseline.wipe, generator->party->fight, own);
    verdict.is_too_deadly = verdict.wipe > request->max_wipe_chance;
    return verdict;
}

double lineup_excess(struct generator *generator)
{
    struct verdict verdict = judge_current(generator);
    return verdict.is_too_deadly ? INFINITY : verdict.excess;
}

/* The same enemies at other levels are no fresh fight. */
static bool current_is(const struct generator *generator, const struct group *group)
{
    const struct baseline *baseline = &generator->model->baseline;
    bool same = group_size(group) == generator->current.size;
    for (size_t i = 0; same && i < group->kinds;) {
        const struct type_strength *type =
            named_find(baseline->types, baseline->type_count, sizeof *type, group->members[i].name);
        uint32_t count = 0;
        for (size_t end = group_end_of_type(group, i); i < end; i++)
            count += group->members[i].count;
        same = type && generator->candidates[type - baseline->types].count == count;
    }
    return same;
}

static bool is_repeat(const struct generator *generator)
{
    for (size_t i = 0; i < generator->party->recent_count; i++)
        if (current_is(generator, &generator->party->recent[i]))
            return true;
    return false;
}

bool lineup_consider(struct generator *generator)
{
    const struct lineup *current = &generator->current;
    if (current->size == 0)
        return false;
    struct verdict verdict = judge_current(generator);
    bool is_too_hard = verdict.is_too_deadly || verdict.excess > 0;
    generator->met_too_hard |= is_too_hard;
    generator->met_too_easy |= !is_too_hard && verdict.is_armed;
    if (verdict.is_too_deadly)
        generator->deadly_miss = fmin(generator->deadly_miss, fabs(verdict.excess));
    double miss = (verdict.is_too_deadly ? WIPE_PENALTY + verdict.wipe : fabs(verdict.excess)) +
                  (verdict.is_armed ? 0 : HARMLESS_PENALTY);
    if (miss < generator->best_miss && is_repeat(generator)) {
        generator->met_repeat_on_target |= miss <= generator->model->tolerance;
        miss += REPEAT_PENALTY;
    }
    if (miss < generator->best_miss) {
        generator->best_miss = miss;
        generator->best_excess = verdict.excess;
        generator->best.size = current->size;
        generator->best.level = current->level;
        memcpy(generator->best.picks, current->picks, current->size * sizeof *current->picks);
    }
    return is_too_hard;
}
