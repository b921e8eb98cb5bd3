#include "engine/difficulty/pressure.h"

#include <math.h>

#include "engine/numbers.h"

/* A skill replaces a normal attack, so its weight adds less than another attacker's does. */
#define ATTACK_WEIGHT_WORTH 0.5

static int scaled(int capacity, double factor, int least, int most)
{
    return (int)clamp_double(floor(capacity * factor + 0.5), min_int(least, capacity),
                             max_int(most, capacity));
}

struct capacities starting_capacities(const struct rulebook *rules,
                                      const struct stage_profile *stage, struct standing standing)
{
    const struct dda_settings *dda = &stage->dda;
    if (!dda->enabled || rules->difficulty.learner == LEARNER_STATIC)
        return stage->capacity;
    double factor = 1 + dda->skill_gain * standing.skill;
    return (struct capacities){
        scaled(stage->capacity.grid, factor, dda->least.grid, dda->most.grid),
        scaled(stage->capacity.attack, factor, dda->least.attack, dda->most.attack),
    };
}

double dwindling_load(double weight, int count, double capacity)
{
    double last = weight / max_int(count, 1);
    if (capacity >= weight)
        return (weight + last) / 2;
    if (capacity <= last)
        return capacity;
    return capacity - (capacity - last) * (capacity - last) / (2 * (weight - last));
}

/* What a group would take of each player if capacity were no limit. */
struct demand {
    double grid, attack;
    double unbudgeted; /* the bosses' part, which no capacity holds back */
    double count;
};

static struct demand demand_of(const struct rulebook *rules, const struct group *enemies,
                               size_t party_size)
{
    struct demand demand = {0};
    for (size_t i = 0; i < enemies->kinds; i++) {
        const struct enemy_type *type = rulebook_type_ever(rules, enemies->members[i].name);
        double count = enemies->members[i].count / (double)party_size;
        double grid = type->grid_weight * count;
        double attack = type->attacks[0]->weight * count;
        demand.count += count;
        if (type->outside_budget) {
            demand.unbudgeted += grid + ATTACK_WEIGHT_WORTH * attack;
        } else {
            demand.grid += grid;
            demand.attack += attack;
        }
    }
    return demand;
}

static double threat_within(struct demand demand, double grid, double attack)
{
    return demand.unbudgeted + fmin(demand.grid, fmax(grid, 1)) +
           ATTACK_WEIGHT_WORTH * fmin(demand.attack, attack);
}

/* Steering may hold a capacity at its bound for a whole fight, long after too few enemies are left
 * to fill it. */
static double dwindling_threat_within(struct demand demand, double grid, double attack,
                                      double tempo)
{
    int count = (int)fmin(ceil(demand.count), INT16_MAX);
    double attackers = dwindling_load(demand.unbudgeted, count, demand.unbudgeted) +
                       dwindling_load(demand.grid, count, fmax(grid, 1));
    double skills = ATTACK_WEIGHT_WORTH * dwindling_load(demand.attack, count, attack);
    /* A quick tempo brings only skills sooner, and their own cooldowns soon hold it back. */
    return tempo > 1 ? attackers + skills * sqrt(tempo) : (attackers + skills) * tempo;
}

double fight_pressure(const struct rulebook *rules, const struct stage_profile *stage,
                      const struct fight_result *fight, size_t player)
{
    const struct player_result *result = &fight->players[player];
    if (result->grid_capacity == 0)
        return 0;
    struct demand demand = demand_of(rules, &fight->enemies, party_size_of(fight));
    if (result->tempo == 0)
        return log(threat_within(demand, result->grid_capacity, result->attack_capacity) /
                   threat_within(demand, stage->capacity.grid, stage->capacity.attack));
    double tempo = clamp_double(result->tempo, LEAST_TEMPO, MOST_TEMPO);
    return log(
        dwindling_threat_within(demand, result->grid_capacity, result->attack_capacity, tempo) /
        dwindling_threat_within(demand, stage->capacity.grid, stage->capacity.attack, 1));
}

void allow_for_steering(struct fight_result *fight)
{
    for (size_t i = 0; i < fight->player_count; i++) {
        struct player_result *result = &fight->players[i];
        if (result->tempo == 0)
            continue;
        result->allowance.hindsight += result->pressure;
        result->pressure = 0;
    }
}
