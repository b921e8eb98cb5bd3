#include "engine/difficulty/baseline.h"

#include <math.h>
#include <stdlib.h>

#include "engine/numbers.h"

/* Keeps the logarithm finite for an enemy that deals no damage. */
#define LEAST_STRENGTH 1e-6

/* Health and damage may each grow or shrink 1e9 times. The store's SQL has the same bound. */
#define MOST_LOG_WORTH 41.4

static double busy_ms(const struct enemy_type *type, const struct attack *attack)
{
    return attack->duration_ms + type->recovery_ms;
}

static double every_ms(const struct enemy_type *type, const struct attack *attack)
{
    return fmax(attack->cooldown_ms, busy_ms(type, attack));
}

/* Its damage per second if these attacks share its time by frequency. One that its cooldown holds
 * below its share is set aside, and the rest share the time that is left. */
static double damage_in_turn(const struct enemy_type *type, const struct attack **attacks,
                             int count)
{
    double damage = 0;
    for (double time_left = 1; count > 0; count--) {
        double round_ms = 0;
        double round_damage = 0;
        int slowest = 0;
        for (int i = 0; i < count; i++) {
            round_ms += frequency_of(attacks[i]) * busy_ms(type, attacks[i]);
            round_damage += (double)frequency_of(attacks[i]) * attacks[i]->damage;
            if (frequency_of(attacks[i]) * every_ms(type, attacks[i]) >
                frequency_of(attacks[slowest]) * every_ms(type, attacks[slowest]))
                slowest = i;
        }
        const struct attack *held = attacks[slowest];
        if (time_left * frequency_of(held) * every_ms(type, held) <= round_ms)
            return damage + time_left * round_damage * 1000 / round_ms;
        damage += held->damage * 1000.0 / every_ms(type, held);
        time_left -= busy_ms(type, held) / every_ms(type, held);
        attacks[slowest] = attacks[count - 1];
    }
    return damage;
}

/* That of its best attack, unless frequencies keep that attack waiting. */
static double damage_at_health(const struct enemy_type *type, float share)
{
    const struct attack *usable[MAX_ATTACKS];
    int count = 0;
    double best = 0;
    bool has_frequency = false;
    for (int i = 0; i < type->attack_count; i++) {
        const struct attack *attack = type->attacks[i];
        if (attack->aims_at != AIM_FOE || !suits_health(attack, share))
            continue;
        usable[count++] = attack;
        best = fmax(best, attack->damage * 1000.0 / every_ms(type, attack));
        has_frequency |= attack->frequency > 0;
    }
    return has_frequency ? fmin(best, damage_in_turn(type, usable, count)) : best;
}

/* Each phase lasts for as long as its share of the enemy's health does. */
static double damage_per_second(const struct enemy_type *type)
{
    double mean = 0;
    float top = 1;
    while (top > 0) {
        float bottom = type_phase_floor(type, top);
        mean += ((double)top - bottom) * damage_at_health(type, top);
        top = bottom;
    }
    return mean;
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
        strengths[i].level = types[i].level;
        strengths[i].log_growth =
            (float)log((double)types[i].per_level.health * types[i].per_level.damage);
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

double level_worth(const struct type_strength *type, uint32_t level)
{
    if (level == 0)
        return 1;
    double log_worth = ((int)level - type->level) * (double)type->log_growth;
    return exp(clamp_double(log_worth, -MOST_LOG_WORTH, MOST_LOG_WORTH));
}

double member_strength(const struct baseline *baseline, const struct group_member *member)
{
    const struct type_strength *type =
        named_find(baseline->types, baseline->type_count, sizeof *type, member->name);
    return type ? type->strength * member->count * level_worth(type, member->level) : member->count;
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
        matchup.strength += member_strength(baseline, &group->members[i]);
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
