#include "engine/difficulty/baseline.h"

#include <math.h>
#include <stdlib.h>

/* Keeps the logarithm finite for an enemy that deals no damage. */
#define LEAST_STRENGTH 1e-6

static double damage_per_second(const struct enemy_type *type)
{
    double best = 0;
    for (int i = 0; i < type->attack_count; i++) {
        const struct attack *attack = type->attacks[i];
        double every_ms = fmax(attack->cooldown_ms, attack->duration_ms + type->recovery_ms);
        if (attack->aims_at == AIM_FOE)
            best = fmax(best, attack->damage * 1000.0 / every_ms);
    }
    return best;
}

static double strength_from_stats(const struct enemy_type *type)
{
    if (type->unit_cost > 0)
        return type->unit_cost;
    return fmax(type->health * damage_per_second(type), LEAST_STRENGTH);
}

bool baseline_from_stats(struct baseline *baseline, const struct enemy_type *types,
                         size_t type_count, double even_strength)
{
    struct type_strength *strengths = calloc(type_count, sizeof *strengths);
    if (!strengths)
        return false;
    for (size_t i = 0; i < type_count; i++) {
        name_copy(strengths[i].name, NAME_SIZE, types[i].name);
        strengths[i].strength = strength_from_stats(&types[i]);
    }
    named_sort(strengths, type_count, sizeof *strengths);
    *baseline = (struct baseline){
        .intercept = -log(even_strength),
        .strength_slope = 1,
        .party_slope = -1,
        .count_slope = CROWD_SLOPE,
        .types = strengths,
        .type_count = type_count,
    };
    return true;
}

void baseline_free(struct baseline *baseline)
{
    free(baseline->types);
    *baseline = (struct baseline){0};
}

static bool baseline_has_type(const struct baseline *baseline, const char *name)
{
    return named_find(baseline->types, baseline->type_count, sizeof *baseline->types, name);
}

double baseline_strength(const struct baseline *baseline, const char *name)
{
    const struct type_strength *type =
        named_find(baseline->types, baseline->type_count, sizeof *type, name);
    return type ? type->strength : 1;
}

bool baseline_adopt(struct baseline *baseline, const struct baseline *fitted)
{
    double log_ratio_sum = 0;
    size_t shared = 0;
    for (struct type_strength *type = baseline->types;
         type < baseline->types + baseline->type_count; type++) {
        if (baseline_has_type(fitted, type->name)) {
            log_ratio_sum += log(baseline_strength(fitted, type->name) / type->strength);
            shared++;
        }
    }
    if (shared == 0)
        return false;

    for (struct type_strength *type = baseline->types;
         type < baseline->types + baseline->type_count; type++)
        type->strength = baseline_has_type(fitted, type->name)
                             ? baseline_strength(fitted, type->name)
                             : type->strength * exp(log_ratio_sum / (double)shared);
    baseline->intercept = fitted->intercept;
    baseline->strength_slope = fitted->strength_slope;
    baseline->party_slope = fitted->party_slope;
    baseline->count_slope = fitted->count_slope;
    return true;
}

struct matchup baseline_matchup(const struct baseline *baseline, const struct group *group,
                                double party)
{
    struct matchup matchup = {.party = party, .count = group_size(group)};
    for (size_t i = 0; i < group->kinds; i++)
        matchup.strength +=
            baseline_strength(baseline, group->members[i].name) * group->members[i].count;
    return matchup;
}

double baseline_logit(const struct baseline *baseline, struct matchup matchup)
{
    return baseline->intercept + baseline->strength_slope * log(matchup.strength) +
           baseline->party_slope * log(matchup.party) + baseline->count_slope * log(matchup.count);
}

double baseline_difficulty(const struct baseline *baseline, struct matchup matchup)
{
    return logistic(baseline_logit(baseline, matchup));
}

double logistic(double logit)
{
    return 1 / (1 + exp(-logit));
}
