#include "cli/arena/meter.h"

#include <stdlib.h>

#include "engine/array.h"
#include "engine/numbers.h"

struct history {
    bool has_swung;
    game_ms swung_at, rested_at;
    game_ms ready_at[MAX_ATTACKS];
    rm_id last_target; /* remembered while the enemy has no target */
};

/* An attack's weight, for the time that it lasts beyond its swing. */
struct aftermath {
    const struct hero *player;
    int weight;
    game_ms from, until;
};

struct meter {
    struct scores scores;      /* rates are kept as counts until meter_scores */
    struct history *histories; /* by monster */
    game_ms *skills_ready_at;  /* by player, then by the rulebook's attacks */
    struct aftermath *aftermaths;
    size_t aftermath_count, aftermath_capacity;
    bool out_of_memory;
    bool states_seen[RM_BRAIN_RESTORATION + 1];
};

struct meter *meter_new(const struct world *world)
{
    struct meter *meter = calloc(1, sizeof *meter);
    if (!meter)
        return NULL;
    meter->histories = calloc(world->monster_count, sizeof *meter->histories);
    meter->skills_ready_at =
        calloc(world->player_count * world->scenario->rules->attack_count, sizeof(game_ms));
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
    free(meter->aftermaths);
    free(meter);
}

static struct history *history_of(const struct world *world, const struct monster *monster)
{
    return &world->meter->histories[monster - world->monsters];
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

/* Returns whether the last one was still running. A pet shares its owner's. */
static bool restart_global_cooldown(struct world *world, const struct monster *monster,
                                    uint32_t length_ms)
{
    const struct rulebook *rules = world->scenario->rules;
    size_t player = (size_t)(monster->victim->owner - world->heroes);
    size_t attack = (size_t)(original_of(monster->swing) - rules->attacks);
    game_ms *ready_at = &world->meter->skills_ready_at[player * rules->attack_count + attack];
    bool was_running = world->now < *ready_at;
    *ready_at = world->now + length_ms;
    return was_running;
}

void meter_swing(struct world *world, const struct monster *monster, uint32_t global_cooldown_ms)
{
    if (!world->meter)
        return;
    const struct attack *attack = monster->swing;
    struct history *history = history_of(world, monster);
    game_ms *ready_at = &history->ready_at[type_attack_index(monster->type, attack->name)];

    bool too_soon = world->now < later_of(*ready_at, history->rested_at);
    if (monster->victim)
        too_soon |= restart_global_cooldown(world, monster, global_cooldown_ms);
    *ready_at = world->now + attack->cooldown_ms;
    if (monster->type->recovery_ms > 0)
        history->rested_at = world->now + attack->duration_ms + monster->type->recovery_ms;

    world->meter->scores.cooldown_violations += too_soon;
    meter_blow(world, monster);
}

void meter_strike(struct world *world, const struct monster *monster)
{
    struct meter *meter = world->meter;
    const struct attack *attack = monster->swing;
    game_ms from = monster->swing_started_at + attack->duration_ms;
    if (!meter || attack->lingers_ms == 0 || monster->type->outside_budget)
        return;
    if (ARRAY_RESERVE(meter->aftermaths, meter->aftermath_capacity, meter->aftermath_count + 1))
        meter->aftermaths[meter->aftermath_count++] = (struct aftermath){
            monster->victim->owner, attack->weight, from, from + attack->lingers_ms};
    else
        meter->out_of_memory = true;
}

void meter_cancelled_swing(struct world *world)
{
    if (world->meter)
        world->meter->scores.cancelled_swings++;
}

void meter_hit(struct world *world)
{
    if (world->meter)
        world->meter->scores.hits_per_s += is_warm(world);
}

void meter_step_into_wall(struct world *world)
{
    if (world->meter)
        world->meter->scores.steps_into_walls++;
}

static void watch_orders(struct world *world, const struct monster *monster)
{
    const rm_order *order = rm_order_for(world->fight, monster->id);
    struct history *history = history_of(world, monster);
    struct scores *scores = &world->meter->scores;
    if (is_warm(world))
        scores->target_switches_per_s +=
            order->target && history->last_target && order->target != history->last_target;
    if (order->brain < COUNT_OF(world->meter->states_seen))
        world->meter->states_seen[order->brain] = true;
    if (order->target)
        history->last_target = order->target;
}

static void drop_ended_aftermaths(struct meter *meter, game_ms now)
{
    size_t kept = 0;
    for (size_t i = 0; i < meter->aftermath_count; i++)
        if (now < meter->aftermaths[i].until)
            meter->aftermaths[kept++] = meter->aftermaths[i];
    meter->aftermath_count = kept;
}

static bool counts_against(const struct hero *target, const struct hero *player)
{
    return target && target->owner == player;
}

static struct capacities load_on(struct world *world, const struct hero *player)
{
    const struct meter *meter = world->meter;
    struct capacities load = {0};
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *monster = &world->monsters[i];
        if (monster->health <= 0 || monster->type->outside_budget)
            continue;
        const rm_order *order = rm_order_for(world->fight, monster->id);
        bool holds = order->role == RM_ROLE_ATTACK &&
                     counts_against(hero_with_id(world, order->target), player);
        bool swings = monster->swing && counts_against(monster->victim, player);
        const struct attack *next =
            holds && order->attack ? attack_named(monster, order->attack->name) : NULL;
        load.grid += holds || swings ? monster->type->grid_weight : 0;
        load.attack += max_int(swings ? monster->swing->weight : 0, next ? next->weight : 0);
    }
    for (size_t i = 0; i < meter->aftermath_count; i++)
        if (meter->aftermaths[i].player == player && world->now >= meter->aftermaths[i].from)
            load.attack += meter->aftermaths[i].weight;
    return load;
}

void meter_frame(struct world *world)
{
    struct scores *scores = &world->meter->scores;
    for (size_t i = 0; i < world->monster_count; i++)
        if (world->monsters[i].health > 0)
            watch_orders(world, &world->monsters[i]);

    drop_ended_aftermaths(world->meter, world->now);
    bool over = false;
    for (size_t i = 0; i < world->player_count; i++) {
        struct capacities load = load_on(world, &world->heroes[i]);
        const rm_capacity *capacity = rm_capacity_of(world->fight, world->heroes[i].id);
        scores->peak_grid_load = fmax(scores->peak_grid_load, load.grid);
        scores->peak_attack_load = fmax(scores->peak_attack_load, load.attack);
        over |= load.grid > capacity->grid || load.attack > capacity->attack;
    }
    scores->frames_over_capacity += over;
}

bool meter_scores(const struct world *world, struct scores *scores)
{
    *scores = world->meter->scores;
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct history *history = &world->meter->histories[i];
        scores->never_attacked += !history->has_swung;
        if (world->monsters[i].health > 0)
            scores->longest_wait_s = fmax(scores->longest_wait_s, wait_s(world, history));
    }
    for (int state = RM_BRAIN_READINESS; state <= RM_BRAIN_RESTORATION; state++)
        scores->brain_states += world->meter->states_seen[state];
    scores->cancelled_percent = 100 * scores->cancelled_swings / fmax(scores->swings, 1);
    scores->hits_per_s /= warm_s(world);
    scores->target_switches_per_s /= warm_s(world);
    return !world->meter->out_of_memory;
}
