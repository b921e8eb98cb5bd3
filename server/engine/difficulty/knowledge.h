/* What all the learners know of one player, and the estimates that follow from it. */
#pragma once

#include "engine/difficulty/adaptive_learner.h"
#include "engine/difficulty/model.h"
#include "engine/difficulty/paper_learner.h"
#include "engine/difficulty/result.h"

struct knowledge {
    uint64_t fights;
    bool pinned;
    struct ability ability;
    struct edge *edges; /* sorted by name_compare; types never met are left out */
    size_t edge_count, edge_capacity;
    struct lesson *lessons; /* oldest first */
    size_t lesson_count, lesson_capacity;
};

struct knowledge knowledge_of_stranger(void);
void knowledge_free(struct knowledge *knowledge);

/* These three return false when out of memory. */
bool knowledge_put_edge(struct knowledge *knowledge, const struct edge *edge);
bool knowledge_add_lesson(struct knowledge *knowledge, struct lesson lesson);
bool knowledge_learn(struct knowledge *knowledge, const struct baseline *baseline,
                     const struct group *enemies, double party, double pressure, double difficulty);

struct edge knowledge_edge(const struct knowledge *knowledge, const char *type);

/* The estimated difficulty without its uncertainty. `edge` is the mean of a struct group_edge. */
double knowledge_difficulty(const struct knowledge *knowledge, const struct difficulty_model *model,
                            struct matchup matchup, double baseline_logit, double edge);

struct estimate knowledge_estimate(const struct knowledge *knowledge,
                                   const struct difficulty_model *model,
                                   const struct group *enemies, double party);

/* The mean of the players' own estimates. `players` is at least 1. */
struct estimate estimate_for_party(const struct estimate *own, size_t players);
