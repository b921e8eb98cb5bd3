#include "engine/view.h"

#include <stdlib.h>

#include "engine/encounter/state.h"
#include "engine/numbers.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/steering.h"

static size_t count_enemies(const struct encounter *encounter)
{
    return encounter->beds ? encounter->beds->count : encounter->stage.enemy_count;
}

struct encounter_summary encounter_summarize(const struct encounter *encounter)
{
    const struct stage *stage = &encounter->stage;
    struct encounter_summary summary = {
        .stage = stage->profile,
        .policy = encounter->policy,
        .frame = stage->frame,
        .now = stage->now,
        .duration_ms = encounter->duration_ms,
        .map = stage->terrain ? &stage->terrain->grid : NULL,
        .fought = &encounter->fought,
        .enemy_count = count_enemies(encounter),
        .turn_based = encounter->turn_based,
    };
    FOR_EACH_PLAYER (target, stage) {
        summary.names[summary.player_count++] = target->player->name;
        summary.attackers += target->budget.attackers;
    }
    return summary;
}

struct encounter_origin encounter_origin(const struct encounter *encounter)
{
    const struct stage *stage = &encounter->stage;
    game_ms earlier_ms = encounter->resumed_after_ms;

    /* The duration leaves out any time between a resume and its first frame. */
    game_ms began_at =
        earlier_ms > 0 ? encounter->resumed_at - earlier_ms : stage->now - encounter->duration_ms;
    return (struct encounter_origin){stage->seed, began_at, earlier_ms};
}

void note_turn(const struct stage *stage, struct enemy *enemy, const struct turn *turn, size_t rank)
{
    struct turn_view *note = last_turn_of(enemy);
    *note = (struct turn_view){.frame = stage->frame,
                               .rank = (uint8_t)rank,
                               .steps = (uint8_t)turn->step_count,
                               .blows = (uint8_t)turn->blow_count};
    for (const struct blow *blow = turn->blows; blow < turn->blows + turn->blow_count; blow++) {
        for (int i = 0; i < enemy->type->attack_count; i++)
            if (enemy->type->attacks[i] == blow->attack)
                set_add(&note->attacks, i);
        if (blow->attack->aims_at == AIM_FOE)
            note->target = blow->target;
    }
}

static enum adjuster adjuster_of(const struct stage *stage, const struct player *player)
{
    if (is_steered(stage, player))
        return ADJUSTER_STEERING;
    return stage->profile->dda.enabled && !player->pinned ? ADJUSTER_DDA : ADJUSTER_NONE;
}

/* As in adjust_capacities, which keeps no note of it. */
static int least_grid(const struct stage *stage)
{
    int heaviest = 0;
    FOR_EACH_ENEMY (enemy, stage)
        if (stage->continuous ? enemy->tracked.engaged : !is_down(&enemy->body))
            heaviest = max_int(heaviest, enemy->stats.grid_weight);
    return min_int(heaviest, stage->profile->capacity.grid);
}

/* False when out of memory. */
static bool copy_player(const struct stage *stage, const struct target *target,
                        struct player_view *view)
{
    const struct budget *budget = &target->budget;
    const struct player *player = target->player;
    *view = (struct player_view){
        .position = target->body.position,
        .facing = target->body.facing,
        .radius_m = target->radius_m,
        .health = target->body.health,
        .max_health = target->max_health,
        .order = player->order,
        .adjuster = adjuster_of(stage, player),
        .starting = player->starting,
        .steered = is_steered(stage, player) ? steered_capacities(stage, player) : player->starting,
        .global_cooldowns = {calloc(budget->clock_count + 1, sizeof(struct cooldown)),
                             budget->clock_count},
        .lingering_weight = budget->lingers,
    };
    if (stage->frame == 0) /* no order has been written yet */
        view->order = (struct player_order){
            .id = target->id, .capacity = budget->capacity, .free = budget->capacity};
    name_copy(view->name, sizeof view->name, player->name);
    for (int slot = 0; slot < MAX_RING_SLOTS; slot++)
        view->blocked[slot] = slot_set_has(&target->slots.blocked, slot);
    for (size_t i = 0; view->global_cooldowns.items && i < budget->clock_count; i++)
        view->global_cooldowns.items[i] =
            (struct cooldown){budget->clocks[i].skill->name, budget->clocks[i].ready_at};
    return view->global_cooldowns.items;
}

static struct ally_view copy_ally(const struct stage *stage, const struct target *ally)
{
    return (struct ally_view){
        .id = ally->id,
        .owner = stage->targets[ally->owner].id,
        .position = ally->body.position,
        .radius_m = ally->radius_m,
        .health = ally->body.health,
        .max_health = ally->max_health,
    };
}

static void copy_enemy(const struct stage *stage, const struct enemy *enemy,
                       const game_ms *ready_at, struct enemy_view *view)
{
    view->type = enemy->type;
    view->position = enemy->body.position;
    view->radius_m = enemy->stats.radius_m;
    view->health = enemy->body.health;
    view->max_health = enemy->stats.max_health;
    view->level = enemy->reported.level > 0 ? enemy->reported.level : enemy->type->level;
    view->disabled = enemy->reported.disabled;
    describe_order(stage, enemy, &view->order);
    if (enemy->swing.started_at != LONG_AGO)
        view->swing =
            (struct swing_view){enemy->type->attacks[enemy->swing.attack], enemy->swing.started_at,
                                enemy->swing.beneficiary, is_swinging(enemy)};
    for (int i = 0; i < enemy->type->attack_count; i++)
        view->ready_at[i] = ready_at[i];
    if (enemy->agent)
        view->turn = *last_turn_of(enemy);
    view->has_cover = enemy->agent && enemy->agent->mind.has_cover;
    view->cover = view->order.directions.post;
}

/* The beds and the stage are both in the order of the ids. */
static void copy_enemies(const struct encounter *encounter, struct encounter_view *view)
{
    const struct stage *stage = &encounter->stage;
    const struct enemy *awake = stage->enemies;
    view->enemy_count = count_enemies(encounter);
    for (size_t i = 0; i < view->enemy_count; i++) {
        struct enemy_view *copy = &view->enemies[i];
        copy->is_asleep = encounter->beds && encounter->beds->items[i].is_taken;
        if (copy->is_asleep) {
            const struct sleeper *sleeper = encounter->beds->items[i].sleeper;
            copy_enemy(stage, &sleeper->enemy, sleeper->ready_at, copy);
        } else {
            copy_enemy(stage, awake, cooldowns_of(stage, awake), copy);
            awake++;
        }
    }
}

struct encounter_view *encounter_view(const struct encounter *encounter)
{
    const struct stage *stage = &encounter->stage;
    struct encounter_view *view =
        calloc(1, sizeof *view + count_enemies(encounter) * sizeof *view->enemies);
    if (!view)
        return NULL;
    view->rules = rulebook_retain(encounter->rules);
    view->stage = stage->profile;
    view->policy = encounter->policy;
    view->frame = stage->frame;
    view->now = stage->now;
    view->turn_based = encounter->turn_based;
    view->resumed = encounter_origin(encounter).resumed_after_ms > 0;
    view->overload = stage->settings->overload;
    view->max_attackers = stage->settings->max_attackers;
    view->least_grid = least_grid(stage);
    if (encounter->curve)
        view->curve = *encounter->curve;
    copy_enemies(encounter, view);
    FOR_EACH_TARGET (target, stage) {
        if (!target->player) {
            view->allies[view->ally_count++] = copy_ally(stage, target);
        } else if (!copy_player(stage, target, &view->players[view->player_count++])) {
            encounter_view_free(view);
            return NULL;
        }
    }
    return view;
}

void encounter_view_free(struct encounter_view *view)
{
    if (!view)
        return;
    for (size_t i = 0; i < view->player_count; i++)
        free(view->players[i].global_cooldowns.items);
    rulebook_release(view->rules);
    free(view);
}

struct player_view *view_player(const struct encounter_view *view, uint32_t id)
{
    for (size_t i = 0; i < view->player_count; i++)
        if (view->players[i].order.id == id)
            return (struct player_view *)&view->players[i];
    return NULL;
}

const struct ally_view *view_ally(const struct encounter_view *view, uint32_t id)
{
    for (size_t i = 0; i < view->ally_count; i++)
        if (view->allies[i].id == id)
            return &view->allies[i];
    return NULL;
}

struct player_view *view_owner(const struct encounter_view *view, uint32_t id)
{
    const struct ally_view *ally = view_ally(view, id);
    return view_player(view, ally ? ally->owner : id);
}
