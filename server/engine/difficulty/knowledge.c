#include "engine/difficulty/knowledge.h"

#include <math.h>
#include <stdlib.h>

#include "engine/array.h"
#include "engine/difficulty/curve.h"

struct knowledge knowledge_of_stranger(void)
{
    return (struct knowledge){.ability = ability_of_stranger()};
}

void knowledge_free(struct knowledge *knowledge)
{
    free(knowledge->edges);
    free(knowledge->words);
    free(knowledge->lessons);
    *knowledge = knowledge_of_stranger();
}

static struct edge *find_edge(const struct knowledge *knowledge, const char *type)
{
    return named_find(knowledge->edges, knowledge->edge_count, sizeof *knowledge->edges, type);
}

struct edge knowledge_edge(const struct knowledge *knowledge, const char *type)
{
    const struct edge *edge = find_edge(knowledge, type);
    return edge ? *edge : edge_of_stranger(type);
}

bool knowledge_put_edge(struct knowledge *knowledge, const struct edge *edge)
{
    struct edge *known = find_edge(knowledge, edge->name);
    if (known) {
        *known = *edge;
        return true;
    }
    if (!ARRAY_RESERVE(knowledge->edges, knowledge->edge_capacity, knowledge->edge_count + 1))
        return false;
    size_t at = knowledge->edge_count;
    while (at > 0 && name_compare(knowledge->edges[at - 1].name, edge->name) > 0)
        at--;
    array_open_gap(knowledge->edges, knowledge->edge_count++, at, sizeof *knowledge->edges);
    knowledge->edges[at] = *edge;
    return true;
}

struct word_edge *knowledge_word(const struct knowledge *knowledge, const struct fact *fact)
{
    for (size_t i = 0; i < knowledge->word_count; i++) {
        struct word_edge *word = &knowledge->words[i];
        if (name_compare(word->edge.name, fact->word) == 0 &&
            name_compare(word->fact, fact->name) == 0)
            return word;
    }
    return NULL;
}

static bool is_less_known(const struct word_edge *a, const struct word_edge *b)
{
    if (a->edge.variance != b->edge.variance)
        return a->edge.variance > b->edge.variance;
    int order = name_compare(a->fact, b->fact);
    return (order ? order : name_compare(a->edge.name, b->edge.name)) < 0;
}

bool knowledge_put_word(struct knowledge *knowledge, const struct word_edge *word)
{
    if (knowledge->word_count < MAX_WORD_EDGES) {
        if (!ARRAY_RESERVE(knowledge->words, knowledge->word_capacity, knowledge->word_count + 1))
            return false;
        knowledge->words[knowledge->word_count++] = *word;
        return true;
    }
    struct word_edge *least = knowledge->words;
    for (size_t i = 1; i < knowledge->word_count; i++)
        if (is_less_known(&knowledge->words[i], least))
            least = &knowledge->words[i];
    *least = *word;
    return true;
}

struct group_edge knowledge_edge_with(const struct knowledge *knowledge,
                                      const struct context *context)
{
    struct group_edge total = {0};
    for (size_t i = 0; i < context->count; i++) {
        if (!*context->facts[i].word)
            continue;
        const struct word_edge *known = knowledge_word(knowledge, &context->facts[i]);
        struct edge edge = known ? known->edge : edge_of_stranger("");
        total.mean += edge.mean;
        total.variance += edge.variance;
    }
    return total;
}

bool knowledge_add_lesson(struct knowledge *knowledge, struct lesson lesson)
{
    if (!ARRAY_RESERVE(knowledge->lessons, knowledge->lesson_capacity, knowledge->lesson_count + 1))
        return false;
    knowledge->lessons[knowledge->lesson_count++] = lesson;
    return true;
}

/* A player has one edge against a type, so its share of a group takes in all its levels. */
static double share_of(const struct baseline *baseline, const struct group *enemies, size_t first,
                       struct matchup matchup)
{
    double strength = 0;
    for (size_t i = first, end = group_end_of_type(enemies, first); i < end; i++)
        strength += member_strength(baseline, &enemies->members[i]);
    return strength / matchup.strength;
}

static struct group_edge edge_in(const struct knowledge *knowledge, const struct baseline *baseline,
                                 const struct fight_result *fight, size_t player,
                                 struct matchup matchup)
{
    const struct group *enemies = &fight->enemies;
    struct group_edge total = knowledge_edge_with(knowledge, &fight->players[player].context);
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        struct edge edge = knowledge_edge(knowledge, enemies->members[i].name);
        double share = share_of(baseline, enemies, i, matchup);
        total.mean += share * edge.mean;
        total.variance += share * share * edge.variance;
    }
    return total;
}

struct prospect prospect_of(const struct baseline *baseline, struct matchup matchup,
                            struct allowance allowance, size_t party_size)
{
    return (struct prospect){
        .matchup = matchup,
        .allowance = allowance,
        .baseline_logit = baseline_logit(baseline, matchup) + allowance.logit,
        .curve = {party_sharpness(baseline->sharpness, party_size), allowance.wound},
    };
}

static struct prospect prospect_in(const struct baseline *baseline,
                                   const struct fight_result *fight, size_t player)
{
    return prospect_of(baseline, baseline_matchup(baseline, &fight->enemies, fight->party),
                       fight->players[player].allowance, judged_party_size(fight));
}

static struct cost_curve curve_for(const struct ability *ability, const struct baseline *baseline,
                                   struct cost_curve curve)
{
    curve.sharpness = known_sharpness(curve.sharpness, adaptive_scatter(ability, baseline->luck));
    return curve;
}

struct matchup paper_cell(struct matchup matchup, struct allowance allowance)
{
    matchup.party *= exp(allowance.log_party);
    return matchup;
}

struct matchup paper_cell_in_hindsight(struct matchup matchup, struct allowance allowance)
{
    allowance.log_party -= allowance.hindsight;
    return paper_cell(matchup, allowance);
}

static bool learn_word(struct knowledge *knowledge, const struct fact *fact,
                       struct correction correction)
{
    struct word_edge *known = knowledge_word(knowledge, fact);
    struct word_edge fresh = {.edge = edge_of_stranger(fact->word)};
    name_copy(fresh.fact, sizeof fresh.fact, fact->name);
    edge_learn(known ? &known->edge : &fresh.edge, 1, correction);
    return known || knowledge_put_word(knowledge, &fresh);
}

bool knowledge_learn(struct knowledge *knowledge, const struct baseline *baseline,
                     const struct fight_result *fight, size_t player)
{
    const struct group *enemies = &fight->enemies;
    const struct player_result *result = &fight->players[player];
    struct prospect met = prospect_in(baseline, fight, player);
    knowledge->fights++;
    if (met.allowance.is_harmless)
        return true;
    met.baseline_logit += met.allowance.hindsight;
    met.curve = curve_for(&knowledge->ability, baseline, met.curve);
    met.curve.wound.party_shift -= met.allowance.hindsight;
    struct correction correction = ability_learn(
        &knowledge->ability, edge_in(knowledge, baseline, fight, player, met.matchup),
        (struct evidence){met.baseline_logit, met.curve, result->pressure, result->difficulty});
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        struct edge edge = knowledge_edge(knowledge, enemies->members[i].name);
        edge_learn(&edge, share_of(baseline, enemies, i, met.matchup), correction);
        if (!knowledge_put_edge(knowledge, &edge))
            return false;
    }
    for (size_t i = 0; i < result->context.count; i++)
        if (*result->context.facts[i].word &&
            !learn_word(knowledge, &result->context.facts[i], correction))
            return false;
    struct matchup cell = paper_cell_in_hindsight(met.matchup, met.allowance);
    return knowledge_add_lesson(knowledge,
                                (struct lesson){cell.party, cell.strength, result->difficulty});
}

static double fold_lessons(const struct knowledge *knowledge, double rate, struct matchup cell,
                           double baseline)
{
    struct paper_fold fold = paper_fold_begin(cell, rate);
    size_t left = knowledge->lesson_count;
    while (left > 0 && paper_fold_add(&fold, knowledge->lessons[left - 1]))
        left--;
    return paper_fold_end(&fold, baseline);
}

struct estimate knowledge_expect(const struct knowledge *knowledge,
                                 const struct difficulty_model *model,
                                 const struct prospect *prospect)
{
    struct estimate estimate = {.logit = prospect->baseline_logit, .scatter = 1};
    struct cost_curve curve = prospect->curve;
    if (model->learner == LEARNER_ADAPTIVE) {
        estimate.logit = adaptive_logit(&knowledge->ability, estimate.logit, prospect->edge);
        estimate.scatter = adaptive_scatter(&knowledge->ability, model->baseline.luck);
        curve = curve_for(&knowledge->ability, &model->baseline, curve);
    }
    estimate.difficulty = cost_at(curve, estimate.logit);
    if (model->learner == LEARNER_PAPER && knowledge->lesson_count > 0 &&
        !prospect->allowance.is_harmless) {
        estimate.difficulty =
            fold_lessons(knowledge, model->learning_rate,
                         paper_cell(prospect->matchup, prospect->allowance), estimate.difficulty);
        estimate.logit = logit_moved_to(curve, estimate.logit, estimate.difficulty);
    }
    return estimate;
}

/* Only the `adaptive` learner tracks uncertainty, so the `paper` learner borrows its figure. */
struct estimate knowledge_estimate(const struct knowledge *knowledge,
                                   const struct difficulty_model *model,
                                   const struct fight_result *fight, size_t player)
{
    const struct knowledge stranger = knowledge_of_stranger();
    const struct knowledge *heeded = model->learner == LEARNER_STATIC ? &stranger : knowledge;
    struct prospect met = prospect_in(&model->baseline, fight, player);
    struct group_edge edge = edge_in(heeded, &model->baseline, fight, player, met.matchup);
    met.edge = edge.mean;
    double centre = adaptive_logit(&heeded->ability, met.baseline_logit, edge.mean);
    double spread = sqrt(adaptive_variance(&heeded->ability, edge.variance));

    struct cost_curve curve = curve_for(&heeded->ability, &model->baseline, met.curve);
    struct estimate estimate = knowledge_expect(knowledge, model, &met);
    estimate.uncertainty = (cost_at(curve, centre + spread) - cost_at(curve, centre - spread)) / 2;
    estimate.baseline = cost_at(met.curve, met.baseline_logit);
    estimate.fights = knowledge->fights;
    return estimate;
}

struct estimate estimate_for_party(const struct estimate *own, size_t players)
{
    struct estimate party = {.fights = own->fights};
    double variance = 0;
    for (size_t i = 0; i < players; i++) {
        party.difficulty += own[i].difficulty / (double)players;
        party.baseline += own[i].baseline / (double)players;
        variance += own[i].uncertainty * own[i].uncertainty;
        if (own[i].fights < party.fights)
            party.fights = own[i].fights;
    }
    party.uncertainty = sqrt(variance) / (double)players;
    return party;
}
