/* How difficulty is estimated: a shared baseline, and a learner that corrects it per player. */
#pragma once

#include "engine/difficulty/baseline.h"
#include "engine/difficulty/template.h"

enum learner {
    LEARNER_STATIC,
    LEARNER_PAPER,
    LEARNER_ADAPTIVE,
    LEARNER_COUNT,
};

/* Indexed by enum learner, and ended by NULL. */
extern const char *const learner_names[LEARNER_COUNT + 1];

enum {
    MAX_NO_REPEAT = 16
};

struct named_target {
    char name[NAME_SIZE];
    double difficulty;
};

struct difficulty_model {
    enum learner learner;
    double learning_rate; /* The encounter-generation paper's alpha: above 0 and below 1. */
    double even_strength; /* See baseline_from_stats. */
    double tolerance;     /* That paper's delta: how near its target a generated group must be. */
    int no_repeat;        /* How many of a player's latest groups are not generated again. */
    struct named_target *targets; /* sorted by name_compare */
    size_t target_count;
    struct group_template *templates; /* sorted likewise */
    size_t template_count;
    struct baseline baseline;
};

/* Every default but the targets, the templates and the baseline. */
struct difficulty_model difficulty_model_defaults(void);

/* Whether a store would keep the same copy of each. */
bool difficulty_models_agree(const struct difficulty_model *a, const struct difficulty_model *b);
