/* Moving a stage to new rules, at the start of a frame. Types and attacks are matched by name. */
#include <stdlib.h>

#include "engine/difficulty/pressure.h"
#include "engine/stage/giving_up.h"
#include "engine/stage/lively.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/roster.h"
#include "engine/stage/rows.h"
#include "engine/stage/threat.h"

/* An attack that the type has lost counts as the type's normal attack until it is over. */
static int16_t counterpart(const struct enemy_type *was, int attack, const struct enemy_type *now)
{
    int found = type_attack_index(now, was->attacks[attack]->name);
    return (int16_t)(found >= 0 ? found : now->attack_count - 1);
}

static void retype(struct stage *stage, struct enemy *enemy, const struct enemy_type *type,
                   const game_ms *ready_at)
{
    const struct enemy_type *was = enemy->type;
    resolve_type(stage, enemy, type);
    attack_set disabled = 0;
    for (int i = 0; i < type->attack_count; i++) {
        int before = type_attack_index(was, type->attacks[i]->name);
        cooldowns_of(stage, enemy)[i] = before >= 0 ? ready_at[before] : 0;
        if (before >= 0 && set_has(enemy->reported.disabled, before))
            set_add(&disabled, i);
    }
    enemy->reported.disabled = disabled;
    enemy->stance.usable = 0;
    enemy->variety = (struct variety){0};
    const struct attack *offered = was->attacks[enemy->ticket.attack];
    int kept = type_attack_index(type, offered->name);
    bool keeps_ticket = kept >= 0 && type->attacks[kept]->aims_at == offered->aims_at;
    enemy->ticket.rivals = 0;
    enemy->ticket.attack = counterpart(was, enemy->ticket.attack, type);
    enemy->swing.attack = counterpart(was, enemy->swing.attack, type);
    enemy->sent.must_resend = true;

    if (!keeps_ticket)
        recall_ticket(stage, enemy);
    if (type->attack_class != was->attack_class)
        recall_right(stage, enemy);
    if (type->radius_m != was->radius_m || type->shortest_reach_m != was->shortest_reach_m)
        leave_slot(stage, enemy);
}

/* A clock is marked while a ticket for its skill is out, but a ticket's skill may have changed. */
static void rebind_clocks(struct stage *stage, struct target *target, const struct rulebook *rules)
{
    for (size_t i = 0; i < target->budget.clock_count; i++) {
        struct skill_clock *clock = &target->budget.clocks[i];
        bool held = false;
        clock->skill = rulebook_attack_ever(rules, clock->skill->name);
        if (!clock->ticket_out)
            continue;
        FOR_EACH_ENEMY (enemy, stage)
            held |= enemy->ticket.claim != CLAIM_NONE && enemy->ticket.global_cooldown_ms > 0 &&
                    owner_of(stage, enemy->ticket.target) == target &&
                    original_of(enemy->type->attacks[enemy->ticket.attack]) == clock->skill;
        clock->ticket_out = held;
    }
}

/* DDA keeps what it has added or taken. */
static void restart_capacities(struct target *target, struct capacities starting)
{
    struct capacities *capacity = &target->budget.capacity;
    const struct capacities was = target->player->starting;
    capacity->grid = max_int(1, capacity->grid + starting.grid - was.grid);
    capacity->attack = max_int(0, capacity->attack + starting.attack - was.attack);
    target->player->starting = starting;
    target->budget.holders_changed = true;
}

bool stage_reload(struct stage *stage, const struct rulebook *rules, enum policy policy, bool fixed)
{
    int per_row = 0;
    FOR_EACH_ENEMY (enemy, stage)
        per_row = max_int(per_row, rulebook_type_ever(rules, enemy->type->name)->attack_count);
    const struct stage before = *stage;
    const struct stage_profile *profile = rulebook_stage_ever(rules, stage->profile->name);
    const struct policy_settings *settings = policy_settings_for(profile, policy);
    if (!replace_rows(stage, (size_t)per_row, settings->threat_table ? stage->target_count : 0))
        return false;

    const struct ring_radii was = stage->profile->radii;
    bool same_rings = was.melee_m == profile->radii.melee_m &&
                      was.ranged_m == profile->radii.ranged_m &&
                      was.buffer_m == profile->radii.buffer_m;
    stage->profile = profile;
    stage->settings = settings;
    forget_bearings(stage);
    FOR_EACH_ENEMY (enemy, stage) {
        if (!same_rings)
            leave_slot(stage, enemy);
        retype(stage, enemy, rulebook_type_ever(rules, enemy->type->name),
               cooldowns_of(&before, enemy));
        carry_threats_over(stage, &before, enemy);
        reload_giving_up(stage, enemy);
    }
    free(before.cooldowns);
    FOR_EACH_TARGET (target, stage)
        if (!same_rings)
            target->slots.blocked = (struct slot_set){0};
    FOR_EACH_PLAYER (target, stage) {
        const struct standing standing = {target->player->pinned, target->player->skill};
        rebind_clocks(stage, target, rules);
        restart_capacities(target, fixed ? profile->capacity
                                         : starting_capacities(rules, profile, standing));
    }
    return true;
}
