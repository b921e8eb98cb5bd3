#include "engine/difficulty/model.h"

#include <string.h>

#include "engine/difficulty/setting.h"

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

static bool types_agree(const struct type_strength *a, const struct type_strength *b)
{
    return a->strength == b->strength && a->level == b->level && a->log_growth == b->log_growth &&
           a->stats == b->stats && a->menace == b->menace && a->grid_weight == b->grid_weight &&
           strcmp(a->name, b->name) == 0;
}

static bool lone_limits_agree(struct lone_limits a, struct lone_limits b)
{
    return a.slope == b.slope && a.grid == b.grid && a.attackers == b.attackers;
}

static bool stages_agree(const struct baseline *a, const struct baseline *b)
{
    bool same = a->stage_count == b->stage_count;
    for (size_t i = 0; same && i < a->stage_count; i++)
        same = usual_stage_shift(a, &a->stages[i]) == usual_stage_shift(b, &b->stages[i]);
    return same;
}

static bool baselines_agree(const struct baseline *a, const struct baseline *b)
{
    bool same = a->intercept == b->intercept && a->strength_slope == b->strength_slope &&
                a->party_slope == b->party_slope && a->count_slope == b->count_slope &&
                a->sharpness == b->sharpness && a->luck == b->luck &&
                a->variety_slope == b->variety_slope && a->type_count == b->type_count &&
                a->players_slope == b->players_slope && stages_agree(a, b) &&
                lone_limits_agree(lone_limits_of(a), lone_limits_of(b));
    for (size_t i = 0; same && i < a->type_count; i++)
        same = types_agree(&a->types[i], &b->types[i]);
    return same;
}

bool difficulty_models_agree(const struct difficulty_model *a, const struct difficulty_model *b)
{
    return a->learner == b->learner && a->learning_rate == b->learning_rate &&
           baselines_agree(&a->baseline, &b->baseline);
}
