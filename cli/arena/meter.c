#include "cli/arena/meter.h"

#include <stdlib.h>

#include "engine/numbers.h"

struct history {
    bool has_swung;
    game_ms swung_at;
    game_ms ready_at[MAX_ATTACKS];
    rm_id last_target; /* remembered while the enemy has no target */
    rm_id target;
    uint32_t ring, slot;
};

struct meter {
    struct scores scores;      /* rates are kept as counts until meter_scores */
    struct history *histories; /* by monster */
    game_ms *skills_ready_at;  /* by hero, then by the rulebook's attacks */
    bool states_seen[RM_BRAIN_RESTORATION + 1];
};

struct meter *meter_new(const struct world *world)
{
    struct meter *meter = calloc(1, sizeof *meter);
    if (!meter)
        return NULL;
    meter->histories = calloc(world->monster_count, sizeof *meter->histories);
    meter->skills_ready_at =
        calloc(world->hero_count * world->scenario->rules->attack_count, sizeof(game_ms));
    if (meter->histories && meter->skills_ready_at)
        return meter;
    meter_free(meter);
    return NULL;
}

void meter_free(struct meter *meter)
{
    if (!meter)
        return;
    free(meter->histories);
    free(meter->skills_ready_at);
    free(meter);
}

static struct history *history_of(const struct world *world, const struct monster *monster)
{
    return &world->meter->histories[monster - world->monsters];
}

static bool is_warm(const struct world *world)
{
    return world->now > world->scenario->warm_up_ms;
}

static double wait_s(const struct world *world, const struct history *history)
{
    return (double)(world->now - history->swung_at) / 1000;
}

void meter_blow(struct world *world, const struct monster *monster)
{
    struct scores *scores = &world->meter->scores;
    struct history *history = history_of(world, monster);
    scores->swings++;
    scores->longest_wait_s = fmax(scores->longest_wait_s, wait_s(world, history));
    history->has_swung = true;
    history->swung_at = world->now;
}

void meter_swing(struct world *world, const struct monster *monster, uint32_t global_cooldown_ms)
{
    const struct rulebook *rules = world->scenario->rules;
    struct history *history = history_of(world, monster);
    size_t hero = (size_t)(monster->victim - world->heroes);
    game_ms *skill_ready_at =
        &world->meter->skills_ready_at[hero * rules->attack_count +
                                       (size_t)(monster->swing - rules->attacks)];

    bool too_soon = world->now < *skill_ready_at;
    *skill_ready_at = world->now + global_cooldown_ms;
    for (int i = 0; i < monster->type->attack_count; i++) {
        if (monster->type->attacks[i] != monster->swing)
            continue;
        too_soon |= world->now < history->ready_at[i];
        history->ready_at[i] = world->now + monster->swing->cooldown_ms;
    }

    world->meter->scores.cooldown_violations += too_soon;
    meter_blow(world, monster);
}

void meter_cancelled_swing(struct world *world)
{
    world->meter->scores.cancelled_swings++;
}

void meter_hit(struct world *world)
{
    world->meter->scores.hits_per_s += is_warm(world);
}

void meter_step_into_wall(struct world *world)
{
    world->meter->scores.steps_into_walls++;
}

static void watch_orders(struct world *world, const struct monster *monster)
{
    const rm_order *order = rm_order_for(world->fight, monster->id);
    struct history *history = history_of(world, monster);
    struct scores *scores = &world->meter->scores;
    if (is_warm(world)) {
        scores->slot_changes_per_s += order->target == history->target &&
                                      order->ring == history->ring && order->slot != history->slot;
        scores->target_switches_per_s +=
            order->target && history->last_target && order->target != history->last_target;
    }
    if (order->brain < COUNT_OF(world->meter->states_seen))
        world->meter->states_seen[order->brain] = true;
    history->target = order->target;
    history->ring = order->ring;
    history->slot = order->slot;
    if (order->target)
        history->last_target = order->target;
}

static struct capacities load_on(struct world *world, const struct hero *hero)
{
    struct capacities load = {0};
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *monster = &world->monsters[i];
        if (monster->health <= 0 || monster->type->outside_budget)
            continue;
        const rm_order *order = rm_order_for(world->fight, monster->id);
        bool holds = order->role == RM_ROLE_ATTACK && order->target == hero->id;
        bool swings = monster->swing && monster->victim == hero;
        const struct attack *next =
            holds && order->attack ? rulebook_attack(world->scenario->rules, order->attack->name)
                                   : NULL;
        load.grid += holds || swings ? monster->type->grid_weight : 0;
        load.attack += max_int(swings ? monster->swing->weight : 0, next ? next->weight : 0);
    }
    return load;
}

void meter_frame(struct world *world)
{
    struct scores *scores = &world->meter->scores;
    for (size_t i = 0; i < world->monster_count; i++)
        if (world->monsters[i].health > 0)
            watch_orders(world, &world->monsters[i]);

    bool over = false;
    for (size_t i = 0; i < world->hero_count; i++) {
        struct capacities load = load_on(world, &world->heroes[i]);
        const rm_capacity *capacity = rm_capacity_of(world->fight, world->heroes[i].id);
        scores->peak_grid_load = fmax(scores->peak_grid_load, load.grid);
        scores->peak_attack_load = fmax(scores->peak_attack_load, load.attack);
        over |= load.grid > capacity->grid || load.attack > capacity->attack;
    }
    scores->frames_over_capacity += over;
}

struct scores meter_scores(const struct world *world)
{
    struct scores scores = world->meter->scores;
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct history *history = &world->meter->histories[i];
        scores.never_attacked += !history->has_swung;
        if (world->monsters[i].health > 0)
            scores.longest_wait_s = fmax(scores.longest_wait_s, wait_s(world, history));
    }
    for (int state = RM_BRAIN_READINESS; state <= RM_BRAIN_RESTORATION; state++)
        scores.brain_states += world->meter->states_seen[state];
    double warm_s = (double)later_of(world->now - world->scenario->warm_up_ms, 1) / 1000;
    scores.cancelled_percent = 100 * scores.cancelled_swings / fmax(scores.swings, 1);
    scores.hits_per_s /= warm_s;
    scores.slot_changes_per_s /= warm_s;
    scores.target_switches_per_s /= warm_s;
    return scores;
}
