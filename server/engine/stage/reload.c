#include "engine/stage/reload.h"

#include <stdlib.h>

#include "engine/stage/steps.h"

static bool same_rings(const struct ring_radii *a, const struct ring_radii *b)
{
    return a->melee_m == b->melee_m && a->ranged_m == b->ranged_m && a->buffer_m == b->buffer_m;
}

void stage_reload(struct stage *stage, const struct stage_profile *profile, enum policy policy)
{
    if (!same_rings(&stage->profile->radii, &profile->radii)) {
        FOR_EACH_ENEMY (enemy, stage)
            leave_slot(stage, enemy);
        FOR_EACH_TARGET (target, stage)
            target->slots.blocked = (struct slot_set){0};
    }
    stage->profile = profile;
    stage->settings = policy_settings_for(profile, policy);
    FOR_EACH_TARGET (target, stage)
        target->budget.holders_changed = true;
}

static int attack_named(const struct enemy_type *type, const char *name)
{
    for (int i = 0; i < type->attack_count; i++)
        if (name_compare(type->attacks[i]->name, name) == 0)
            return i;
    return -1;
}

/* An attack that the type has lost counts as the type's normal attack until it is over. */
static int16_t counterpart(const struct enemy_type *was, int attack, const struct enemy_type *now)
{
    int found = attack < was->attack_count ? attack_named(now, was->attacks[attack]->name) : -1;
    return (int16_t)(found >= 0 ? found : now->attack_count - 1);
}

game_ms *stage_renew_cooldowns(struct stage *stage, size_t attacks)
{
    game_ms *old = stage->cooldowns;
    game_ms *fresh = calloc(attacks, sizeof *fresh);
    if (!fresh)
        return NULL;
    stage->cooldowns = fresh;
    stage->cooldown_capacity = attacks;
    stage->cooldown_count = 0;
    return old;
}

static void change_type(struct stage *stage, struct enemy *enemy, const struct enemy_type *type,
                        const game_ms *old_cooldowns)
{
    const game_ms *ready_at = &old_cooldowns[enemy->given.first_cooldown];
    const struct enemy_type *was = enemy->type;
    resolve_type(stage, enemy, type);
    for (int i = 0; i < type->attack_count; i++) {
        int before = attack_named(was, type->attacks[i]->name);
        cooldowns_of(stage, enemy)[i] = before >= 0 ? ready_at[before] : 0;
    }
}

void stage_retype(struct stage *stage, struct enemy *enemy, const struct enemy_type *type,
                  const game_ms *old_cooldowns)
{
    const struct enemy_type *was = enemy->type;
    struct ticket *ticket = &enemy->ticket;
    const char *ticketed = ticket->claim != CLAIM_NONE ? was->attacks[ticket->attack]->name : NULL;
    change_type(stage, enemy, type, old_cooldowns);
    enemy->sent.must_resend = true;
    ticket->attack = counterpart(was, ticket->attack, type);
    enemy->swing.attack = counterpart(was, enemy->swing.attack, type);

    if (ticketed && attack_named(type, ticketed) < 0)
        recall_ticket(stage, enemy);
    if (type->attack_class != was->attack_class)
        recall_right(stage, enemy);
    if (type->radius_m != was->radius_m || type->shortest_reach_m != was->shortest_reach_m)
        leave_slot(stage, enemy);
}

void stage_restart_capacities(struct target *target, struct capacities starting)
{
    target->budget.capacity.grid =
        max_int(1, target->budget.capacity.grid + starting.grid - target->player->starting.grid);
    target->budget.capacity.attack = max_int(0, target->budget.capacity.attack + starting.attack -
                                                    target->player->starting.attack);
    target->player->starting = starting;
}
