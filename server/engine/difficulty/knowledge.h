/* What all the learners know of one player, and the estimates that follow from it. */
#pragma once

#include "engine/difficulty/adaptive_learner.h"
#include "engine/difficulty/model.h"
#include "engine/difficulty/paper_learner.h"
#include "engine/difficulty/result.h"

enum {
    MAX_WORD_EDGES = 64 /* for one player, since clients supply the words */
};

struct word_edge {
    char fact[NAME_SIZE];
    struct edge edge; /* named by the word */
};

struct knowledge {
    uint64_t fights;
    bool pinned;
    struct ability ability;
    struct edge *edges; /* sorted by name_compare; types never met are left out */
    size_t edge_count, edge_capacity;
    struct word_edge *words; /* in no order */
    size_t word_count, word_capacity;
    struct lesson *lessons; /* oldest first */
    size_t lesson_count, lesson_capacity;
};

struct knowledge knowledge_of_stranger(void);
void knowledge_free(struct knowledge *knowledge);

/* These four return false when out of memory. */
bool knowledge_put_edge(struct knowledge *knowledge, const struct edge *edge);
bool knowledge_add_lesson(struct knowledge *knowledge, struct lesson lesson);

/* Past the limit, a new word replaces the one of which least is known. */
bool knowledge_put_word(struct knowledge *knowledge, const struct word_edge *word);

/* Here and below, `player` is an index into the fight's players, whose allowance is filled in. */
bool knowledge_learn(struct knowledge *knowledge, const struct baseline *baseline,
                     const struct fight_result *fight, size_t player);

struct edge knowledge_edge(const struct knowledge *knowledge, const char *type);
struct word_edge *knowledge_word(const struct knowledge *knowledge, const struct fact *fact);
struct group_edge knowledge_edge_with(const struct knowledge *knowledge,
                                      const struct context *context);

/* The cell that the `paper` learner reads for a fight, and the one that it files the result in. */
struct matchup paper_cell(struct matchup matchup, struct allowance allowance);
struct matchup paper_cell_in_hindsight(struct matchup matchup, struct allowance allowance);

/* A fight as one player meets it, in the learners' terms. */
struct prospect {
    struct matchup matchup;
    struct allowance allowance;
    double baseline_logit; /* with the allowance */
    struct cost_curve curve;
    double edge; /* the mean of a struct group_edge */
};

/* Leaves its edge at 0. */
struct prospect prospect_of(const struct baseline *baseline, struct matchup matchup,
                            struct allowance allowance, size_t party_size);

/* Fills in only the difficulty, logit and scatter. */
struct estimate knowledge_expect(const struct knowledge *knowledge,
                                 const struct difficulty_model *model,
                                 const struct prospect *prospect);

struct estimate knowledge_estimate(const struct knowledge *knowledge,
                                   const struct difficulty_model *model,
                                   const struct fight_result *fight, size_t player);

/* The mean of the players' own estimates. `players` is at least 1. */
struct estimate estimate_for_party(const struct estimate *own, size_t players);
