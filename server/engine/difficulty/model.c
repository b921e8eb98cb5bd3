#include "engine/difficulty/model.h"

#include <string.h>

const char *const learner_names[LEARNER_COUNT + 1] = {
    [LEARNER_STATIC] = "static",
    [LEARNER_PAPER] = "paper",
    [LEARNER_ADAPTIVE] = "adaptive",
};

struct difficulty_model difficulty_model_defaults(void)
{
    return (struct difficulty_model){
        .learner = LEARNER_ADAPTIVE,
        .learning_rate = 0.75,
        .even_strength = 20,
        .tolerance = 0.02,
        .no_repeat = 3,
    };
}

static bool baselines_agree(const struct baseline *a, const struct baseline *b)
{
    bool same = a->intercept == b->intercept && a->strength_slope == b->strength_slope &&
                a->party_slope == b->party_slope && a->count_slope == b->count_slope &&
                a->type_count == b->type_count;
    for (size_t i = 0; same && i < a->type_count; i++)
        same = a->types[i].strength == b->types[i].strength &&
               a->types[i].level == b->types[i].level &&
               a->types[i].log_growth == b->types[i].log_growth &&
               strcmp(a->types[i].name, b->types[i].name) == 0;
    return same;
}

bool difficulty_models_agree(const struct difficulty_model *a, const struct difficulty_model *b)
{
    return a->learner == b->learner && a->learning_rate == b->learning_rate &&
           baselines_agree(&a->baseline, &b->baseline);
}
