#include "engine/difficulty/setting.h"

#include <limits.h>
#include <math.h>

#include "engine/numbers.h"

#define LEAST_START_HEALTH 0.02

/* The share of a party's damage that is taken to reach them all alike, as from traps and blasts. */
#define UNAIMED 0.1

/* Keep a lone player's equivalent strength finite, whatever the baseline's slopes. */
#define FLATTEST_PARTY_SLOPE (-0.1)
#define MOST_LOG_PARTY 10

static bool exceeds(int weight, int limit)
{
    return limit > 0 && weight > limit;
}

static bool fits_within(const struct type_strength *type, struct crowd_limits limits)
{
    return !(type->is_ranged && limits.melee_only) && !exceeds(type->grid_weight, limits.grid) &&
           !exceeds(type->grid_weight, limits.party_grid);
}

bool can_attack_on(const struct type_strength *type, const struct stage_terms *stage)
{
    return fits_within(type, stage->limits);
}

bool takes_part_on(const struct type_strength *type, const struct stage_terms *stage)
{
    struct crowd_limits loosest = stage->limits;
    loosest.grid = max_int(loosest.grid, loosest.most_grid);
    return type->menace != MENACE_NONE &&
           (type->menace == MENACE_SUPPORT || fits_within(type, loosest) ||
            name_compare(stage->name, DEFAULT_STAGE) == 0);
}

const struct stage_terms *judged_stage(const struct baseline *baseline,
                                       const struct fight_result *fight)
{
    return baseline_stage(baseline, fight->ignores_setting ? DEFAULT_STAGE : fight->stage);
}

struct turnout turnout_of_member(const struct type_strength *type, const struct stage_terms *stage,
                                 uint32_t count, uint32_t level)
{
    const struct crowd all = {
        .strength = type->strength * count * level_worth(type, level),
        .count = count,
        .grid_weight = (double)type->grid_weight * count,
        .armed = type->menace == MENACE_DAMAGE ? count : 0,
        .types = 1,
    };
    /* A harmless enemy's strength is next to nothing, and may stay in the sum. */
    const struct crowd idle = {.strength = type->menace == MENACE_NONE ? all.strength : 0};
    return (struct turnout){takes_part_on(type, stage) ? all : idle,
                            type->menace == MENACE_NONE ? idle : all};
}

static void crowd_add(struct crowd *total, struct crowd more, bool is_new_type)
{
    total->strength += more.strength;
    total->count += more.count;
    total->grid_weight += more.grid_weight;
    total->armed += more.armed;
    total->types += is_new_type ? more.types : 0;
}

void turnout_add(struct turnout *total, const struct turnout *more, bool is_new_type)
{
    crowd_add(&total->here, more->here, is_new_type);
    crowd_add(&total->by_default, more->by_default, is_new_type);
}

struct turnout turnout_of(const struct baseline *baseline, const struct stage_terms *stage,
                          const struct group *group)
{
    struct turnout total = {0};
    for (size_t i = 0; i < group->kinds; i++) {
        const struct group_member *member = &group->members[i];
        struct turnout more = turnout_of_member(baseline_type(baseline, member->name), stage,
                                                member->count, member->level);
        turnout_add(&total, &more, i == 0 || name_compare(member[-1].name, member->name) != 0);
    }
    return total;
}

/* While j enemies live, min(j, at_once) attack. This sums that for each j, over the sum of j. The
 * store's SQL has the same formula, for one player. */
double share_attacking(struct crowd crowd, struct crowd_limits limits, size_t party_size)
{
    double players = (double)party_size;
    double at_once = crowd.count;
    if (limits.attackers > 0)
        at_once = fmin(at_once, limits.attackers * players);
    if (limits.grid > 0 && crowd.grid_weight > 0)
        at_once = fmin(at_once, limits.grid * players * crowd.count / crowd.grid_weight);
    if (limits.party_grid > 0 && crowd.grid_weight > 0)
        at_once = fmin(at_once, limits.party_grid * crowd.count / crowd.grid_weight);
    at_once = fmax(at_once, 1);
    return at_once * (2 * crowd.count - at_once + 1) / (crowd.count * (crowd.count + 1));
}

static int limit_or_none(int limit)
{
    return limit > 0 ? limit : INT_MAX;
}

struct lone_limits lone_limits_of(const struct baseline *baseline)
{
    struct crowd_limits limits = baseline_stage(baseline, DEFAULT_STAGE)->limits;
    if (!baseline->is_fitted || baseline->limit_slope == 0)
        return (struct lone_limits){0, INT_MAX, INT_MAX};
    return (struct lone_limits){
        baseline->limit_slope,
        min_int(limit_or_none(limits.grid), limit_or_none(limits.party_grid)),
        limit_or_none(limits.attackers),
    };
}

static double crowd_shift(const struct baseline *baseline, const struct stage_terms *stage,
                          size_t party_size, struct crowd crowd, struct matchup matchup)
{
    if (crowd.armed == 0)
        return HARMLESS_SHIFT;
    double limited = share_attacking(crowd, stage->limits, party_size);
    /* The rulebook's own count_slope is a lone player's on the default stage, limits and all. */
    if (!baseline->is_fitted)
        limited /= share_attacking(crowd, baseline_stage(baseline, DEFAULT_STAGE)->limits, 1);
    return stage->offset + baseline->limit_slope * log(limited) +
           baseline->variety_slope * log(crowd.types) +
           baseline->players_slope * log((double)party_size) +
           baseline->strength_slope * log(crowd.strength / matchup.strength) +
           baseline->count_slope * log(crowd.count / matchup.count);
}

struct allowance party_allowance(const struct baseline *baseline, const struct stage_terms *stage,
                                 size_t party_size, const struct turnout *turnout,
                                 struct matchup matchup)
{
    double shift = crowd_shift(baseline, stage, party_size, turnout->here, matchup);
    double alone = crowd_shift(baseline, baseline_stage(baseline, DEFAULT_STAGE), 1,
                               turnout->by_default, matchup);
    double log_party = (shift - alone) / fmin(baseline->party_slope, FLATTEST_PARTY_SLOPE);
    return (struct allowance){
        .logit = shift,
        .log_party = clamp_double(log_party, -MOST_LOG_PARTY, MOST_LOG_PARTY),
        .is_harmless = turnout->here.armed == 0,
    };
}

double usual_stage_shift(const struct baseline *baseline, const struct stage_terms *stage)
{
    const struct crowd usual = {.count = 5, .grid_weight = 10};
    double limited = share_attacking(usual, stage->limits, 1) /
                     share_attacking(usual, baseline_stage(baseline, DEFAULT_STAGE)->limits, 1);
    return stage->offset + baseline->limit_slope * log(limited);
}

double standard_score(const struct number_effect *effect, double number)
{
    return clamp_double((number - effect->mean) / effect->spread, -MOST_SPREADS, MOST_SPREADS);
}

double log_start_health(const struct context *context)
{
    return context->start_health > 0 ? log(fmax(context->start_health, LEAST_START_HEALTH)) : 0;
}

static double fact_shift(const struct baseline *baseline, const struct fact *fact)
{
    if (!*fact->word) {
        const struct number_effect *effect =
            named_find(baseline->numbers, baseline->number_count, sizeof *effect, fact->name);
        return effect ? effect->slope * standard_score(effect, fact->number) : 0;
    }
    const struct word_effects *known =
        named_find(baseline->words, baseline->word_count, sizeof *known, fact->name);
    const struct word_effect *effect =
        known ? named_find(known->words, known->count, sizeof *effect, fact->word) : NULL;
    return effect ? effect->offset : 0;
}

/* Strength is health times damage, in equal parts. A player's loss falls with their own health and
 * the whole party's damage, so this is the strength of a party of equals that would lose as much,
 * over the real party's. The others count as equal to each other. */
static double worth_of_share(double share, size_t party_size)
{
    return share + sqrt(share * (1 - share) * (double)(party_size - 1));
}

/* A result does not say what its guests started with, so they count as the others' mean. */
static double mean_start_health(const struct fight_result *fight)
{
    double sum = 0;
    double players = 0;
    for (size_t i = 0; i < party_size_of(fight); i++) {
        const struct context *context = &fight->players[i].context;
        if (i < fight->player_count || context->start_health > 0) {
            sum += exp(log_start_health(context));
            players++;
        }
    }
    return sum / players;
}

/* Unless a log has shown what start health does in this game, the logit is for the share of
 * that health which they lose. */
static void allow_for_health(struct allowance *allowance, const struct baseline *baseline,
                             const struct fight_result *fight, size_t player)
{
    double log_health = log_start_health(&fight->players[player].context);
    if (baseline->health_slope != 0 || log_health == 0) {
        allowance->logit += baseline->health_slope * log_health;
        return;
    }
    allowance->logit -= log_health;
    allowance->wound =
        (struct wound){1 - exp(log_health), log_health - log(mean_start_health(fight))};
}

struct allowance own_allowance(const struct baseline *baseline, const struct fight_result *fight,
                               size_t player)
{
    const struct player_result *own = &fight->players[player];
    struct allowance allowance = {0};
    if (fight->ignores_setting)
        return allowance;
    size_t party_size = party_size_of(fight);
    bool is_co_op = party_size > 1 && baseline->players_slope != 0;
    if (is_co_op && own->strength > 0) {
        allowance.log_party =
            log(worth_of_share(fmin(own->strength / fight->party, 1), party_size));
        allowance.logit = baseline->party_slope * allowance.log_party;
    }
    if (is_co_op && own->attention > 0)
        allowance.hindsight = log(UNAIMED + (1 - UNAIMED) * own->attention * (double)party_size);
    allow_for_health(&allowance, baseline, fight, player);
    for (size_t i = 0; i < own->context.count; i++)
        allowance.logit += fact_shift(baseline, &own->context.facts[i]);
    return allowance;
}

void allow_for_setting(const struct baseline *baseline, struct fight_result *fight)
{
    const struct stage_terms *stage = judged_stage(baseline, fight);
    struct turnout turnout = turnout_of(baseline, stage, &fight->enemies);
    struct allowance shared =
        party_allowance(baseline, stage, judged_party_size(fight), &turnout,
                        baseline_matchup(baseline, &fight->enemies, fight->party));
    for (size_t i = 0; i < party_size_of(fight); i++)
        fight->players[i].allowance = allowance_sum(shared, own_allowance(baseline, fight, i));
}
