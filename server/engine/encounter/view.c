#include "engine/view.h"

#include <stdlib.h>

#include "engine/encounter/state.h"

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
    };
    FOR_EACH_PLAYER (target, stage) {
        summary.names[summary.player_count++] = target->player->name;
        summary.attackers += target->budget.attackers;
    }
    return summary;
}

/* False when out of memory. */
static bool copy_player(const struct target *target, struct player_view *view)
{
    const struct budget *budget = &target->budget;
    *view = (struct player_view){
        .position = target->body.position,
        .facing = target->body.facing,
        .radius_m = target->radius_m,
        .health = target->body.health,
        .max_health = target->max_health,
        .order = target->player->order,
        .global_cooldowns = {calloc(budget->clock_count + 1, sizeof(struct cooldown)),
                             budget->clock_count},
        .lingering_weight = budget->lingers,
    };
    name_copy(view->name, sizeof view->name, target->player->name);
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
    if (encounter->curve)
        view->curve = *encounter->curve;
    copy_enemies(encounter, view);
    FOR_EACH_TARGET (target, stage) {
        if (!target->player) {
            view->allies[view->ally_count++] = copy_ally(stage, target);
        } else if (!copy_player(target, &view->players[view->player_count++])) {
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
