#include "engine/difficulty/knowledge.h"

#include <math.h>
#include <stdlib.h>

#include "engine/array.h"

struct knowledge knowledge_of_stranger(void)
{
    return (struct knowledge){.ability = ability_of_stranger()};
}

void knowledge_free(struct knowledge *knowledge)
{
    free(knowledge->edges);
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

static struct group_edge edge_against(const struct knowledge *knowledge,
                                      const struct baseline *baseline, const struct group *enemies,
                                      struct matchup matchup)
{
    struct group_edge total = {0};
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        struct edge edge = knowledge_edge(knowledge, enemies->members[i].name);
        double share = share_of(baseline, enemies, i, matchup);
        total.mean += share * edge.mean;
        total.variance += share * share * edge.variance;
    }
    return total;
}

bool knowledge_learn(struct knowledge *knowledge, const struct baseline *baseline,
                     const struct group *enemies, double party, double pressure, double difficulty)
{
    struct matchup matchup = baseline_matchup(baseline, enemies, party);
    struct correction correction =
        ability_learn(&knowledge->ability, edge_against(knowledge, baseline, enemies, matchup),
                      baseline_logit(baseline, matchup), pressure, difficulty);
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        struct edge edge = knowledge_edge(knowledge, enemies->members[i].name);
        edge_learn(&edge, share_of(baseline, enemies, i, matchup), correction);
        if (!knowledge_put_edge(knowledge, &edge))
            return false;
    }
    knowledge->fights++;
    return knowledge_add_lesson(knowledge, (struct lesson){party, matchup.strength, difficulty});
}

static double fold_lessons(const struct knowledge *knowledge, double rate, struct matchup matchup,
                           double baseline)
{
    struct paper_fold fold = paper_fold_begin(matchup, rate);
    size_t left = knowledge->lesson_count;
    while (left > 0 && paper_fold_add(&fold, knowledge->lessons[left - 1]))
        left--;
    return paper_fold_end(&fold, baseline);
}

double knowledge_difficulty(const struct knowledge *knowledge, const struct difficulty_model *model,
                            struct matchup matchup, double baseline_logit, double edge)
{
    switch (model->learner) {
    case LEARNER_ADAPTIVE:
        return logistic(adaptive_logit(&knowledge->ability, baseline_logit, edge));
    case LEARNER_PAPER:
        return fold_lessons(knowledge, model->learning_rate, matchup, logistic(baseline_logit));
    default:
        return logistic(baseline_logit);
    }
}

/* Only the `adaptive` learner tracks uncertainty, so the `paper` learner borrows its figure. */
struct estimate knowledge_estimate(const struct knowledge *knowledge,
                                   const struct difficulty_model *model,
                                   const struct group *enemies, double party)
{
    const struct knowledge stranger = knowledge_of_stranger();
    const struct knowledge *heeded = model->learner == LEARNER_STATIC ? &stranger : knowledge;
    struct matchup matchup = baseline_matchup(&model->baseline, enemies, party);
    struct group_edge edge = edge_against(heeded, &model->baseline, enemies, matchup);
    double logit = baseline_logit(&model->baseline, matchup);
    double centre = adaptive_logit(&heeded->ability, logit, edge.mean);
    double spread = sqrt(adaptive_variance(&heeded->ability, edge.variance));
    return (struct estimate){
        .difficulty = knowledge_difficulty(knowledge, model, matchup, logit, edge.mean),
        .uncertainty = (logistic(centre + spread) - logistic(centre - spread)) / 2,
        .baseline = logistic(logit),
        .fights = knowledge->fights,
    };
}

struct estimate estimate_for_party(const struct estimate *own, size_t players)
{
    struct estimate party = {.baseline = own->baseline, .fights = own->fights};
    double variance = 0;
    for (size_t i = 0; i < players; i++) {
        party.difficulty += own[i].difficulty / (double)players;
        variance += own[i].uncertainty * own[i].uncertainty;
        if (own[i].fights < party.fights)
            party.fights = own[i].fights;
    }
    party.uncertainty = sqrt(variance) / (double)players;
    return party;
}
