#include "engine/difficulty/baseline.h"

#include <math.h>
#include <stdlib.h>

#include "engine/numbers.h"

/* Health and damage may each grow or shrink 1e9 times. The store's SQL has the same bound. */
#define MOST_LOG_WORTH 41.4

#define MOST_STRENGTH 1e30

struct baseline baseline_before_any_fight(void)
{
    return (struct baseline){
        .strength_slope = 1,
        .party_slope = -1,
        /* A crowd costs more than its members would one by one, since all attack while one is being
         * killed. With no limit on attackers the slope would be 1. */
        .count_slope = 0.5,
        /* Two players kill twice as fast, which `party` says, and each takes half the blows. */
        .players_slope = -1,
        .limit_slope = 1,
        .sharpness = 1,
        .luck = 1,
        /* They fall when the fight would cost about the health that they have. */
        .wipe = {.even_at = 1, .spread = 0.5},
    };
}

void baseline_free(struct baseline *baseline)
{
    for (size_t i = 0; i < baseline->word_count; i++)
        free(baseline->words[i].words);
    free(baseline->words);
    free(baseline->numbers);
    free(baseline->stages);
    free(baseline->types);
    *baseline = (struct baseline){0};
}

static const struct type_strength *find_type(const struct baseline *baseline, const char *name)
{
    return named_find(baseline->types, baseline->type_count, sizeof *baseline->types, name);
}

static const struct stage_terms *find_stage(const struct baseline *baseline, const char *name)
{
    return named_find(baseline->stages, baseline->stage_count, sizeof *baseline->stages, name);
}

const struct type_strength *baseline_type(const struct baseline *baseline, const char *name)
{
    static const struct type_strength middling = {.strength = 1};
    const struct type_strength *type = find_type(baseline, name);
    return type ? type : &middling;
}

const struct stage_terms *baseline_stage(const struct baseline *baseline, const char *name)
{
    static const struct stage_terms unlimited = {.name = DEFAULT_STAGE};
    const struct stage_terms *stage = find_stage(baseline, name);
    if (!stage)
        stage = find_stage(baseline, DEFAULT_STAGE);
    return stage ? stage : &unlimited;
}

double level_worth(const struct type_strength *type, uint32_t level)
{
    if (level == 0)
        return 1;
    double log_worth = ((int)level - type->level) * (double)type->log_growth;
    return exp(clamp_double(log_worth, -MOST_LOG_WORTH, MOST_LOG_WORTH));
}

double member_strength(const struct baseline *baseline, const struct group_member *member)
{
    const struct type_strength *type = baseline_type(baseline, member->name);
    return type->strength * member->count * level_worth(type, member->level);
}

/* 0 if the fit says nothing of the type as it is now, having been made before it was armed or
 * disarmed. */
static double fitted_strength(const struct type_strength *type, const struct type_strength *fit)
{
    if (!fit || (fit->fitted_stats >= 0 && (fit->fitted_stats == 0) != (type->stats == 0)))
        return 0;
    double change = fit->fitted_stats > 0 ? type->stats / fit->fitted_stats : 1;
    return fabs(change - 1) < STATS_PRECISION
               ? fit->strength
               : clamp_double(fit->strength * change, 1 / MOST_STRENGTH, MOST_STRENGTH);
}

/* The usual ratio of a fitted strength to the rulebook's. 0 if the two share no type. */
static double scale_of(const struct baseline *baseline, const struct baseline *fitted)
{
    double log_ratio_sum = 0;
    size_t shared = 0;
    size_t armed = 0;
    for (const struct type_strength *type = baseline->types;
         type < baseline->types + baseline->type_count; type++) {
        const struct type_strength *fit = find_type(fitted, type->name);
        double strength = fitted_strength(type, fit);
        shared += fit != NULL;
        if (strength > 0 && type->menace == MENACE_DAMAGE) {
            log_ratio_sum += log(strength / type->strength);
            armed++;
        }
    }
    return armed > 0 ? exp(log_ratio_sum / (double)armed) : shared > 0;
}

static void adopt_type(struct type_strength *type, const struct type_strength *fit, double scale)
{
    double strength = fitted_strength(type, fit);
    type->strength = strength > 0 ? strength : type->strength * scale;
    if (!fit)
        return;
    type->fitted_stats = fit->fitted_stats;
    /* Fights have shown what it costs, and a game may work out its damage by itself. */
    if (fit->fitted_stats == STATS_UNKNOWN)
        type->menace = MENACE_DAMAGE;
}

static void adopt_stage(struct stage_terms *stage, const struct baseline *fitted)
{
    const struct stage_terms *fit = find_stage(fitted, stage->name);
    stage->is_fitted = fit && (fit->policy == ANY_POLICY || fit->policy == stage->policy);
    /* The intercept is the default stage's, so a hand-written offset for it is not read. */
    if (stage->is_fitted && name_compare(stage->name, DEFAULT_STAGE) != 0)
        stage->offset = fit->offset;
    if (fitted->limit_slope == 0)
        stage->limits = (struct crowd_limits){0};
}

bool baseline_adopt(struct baseline *baseline, struct baseline *fitted)
{
    double scale = scale_of(baseline, fitted);
    if (scale == 0)
        return false;
    for (size_t i = 0; i < baseline->type_count; i++)
        adopt_type(&baseline->types[i], find_type(fitted, baseline->types[i].name), scale);
    for (size_t i = 0; i < baseline->stage_count; i++)
        adopt_stage(&baseline->stages[i], fitted);

    struct baseline own = *baseline;
    *baseline = *fitted;
    baseline->is_fitted = true;
    baseline->types = own.types;
    baseline->type_count = own.type_count;
    baseline->stages = own.stages;
    baseline->stage_count = own.stage_count;
    *fitted = (struct baseline){.types = fitted->types, .stages = fitted->stages};
    return true;
}

struct matchup baseline_matchup(const struct baseline *baseline, const struct group *group,
                                double party)
{
    struct matchup matchup = {.party = party, .count = group_size(group)};
    for (size_t i = 0; i < group->kinds; i++)
        matchup.strength += member_strength(baseline, &group->members[i]);
    return matchup;
}

double baseline_logit(const struct baseline *baseline, struct matchup matchup)
{
    return baseline->intercept + baseline->strength_slope * log(matchup.strength) +
           baseline->party_slope * log(matchup.party) + baseline->count_slope * log(matchup.count);
}
