#include "engine/stage/resume.h"

#include "engine/stage/roster.h"
#include "engine/stage/steps.h"

static int16_t attack_index(const struct enemy *enemy, const struct attack *attack)
{
    for (int i = 0; i < enemy->type->attack_count; i++)
        if (enemy->type->attacks[i] == attack)
            return (int16_t)i;
    return -1;
}

void stage_resume_capacity(struct target *target, const struct player_order *order)
{
    target->budget.capacity = (struct capacities){order->capacity.grid - order->draining.grid,
                                                  order->capacity.attack - order->draining.attack};
    target->player->order.capacity = order->capacity;
}

void stage_resume_global_cooldown(struct target *target, const struct attack *skill,
                                  game_ms ready_at)
{
    struct skill_clock *clock = skill_clock(target, skill);
    if (clock)
        clock->ready_at = ready_at;
}

static bool suits(const struct stage *stage, const struct enemy *enemy, int slot)
{
    if (slot == NO_SLOT || slot_set_has(&target_of(stage, enemy)->slots.taken, slot))
        return false;
    int ring = layout_ring_of(&stage->profile->layout, slot);
    return holds_right(enemy) ? ring == attack_ring(enemy) : ring >= RING_BUFFER;
}

void stage_resume_order(struct stage *stage, struct enemy *enemy, const struct enemy_order *order)
{
    const struct target *target = stage_target(stage, order->target);
    int slot = layout_slot(&stage->profile->layout, order->ring, order->slot);
    if (!target)
        return;
    set_target(stage, enemy, index_of(stage, target));
    enemy->tracked.engaged = true;
    enemy->given.waiting_since = enemy->given.targeted_at = order->since;
    enemy->tracked.saw_target_at = order->role == ROLE_ATTACK ? stage->now : LONG_AGO;
    if (order->role == ROLE_ATTACK) {
        give_right(stage, enemy);
        enemy->right.granted_at = order->since;
        enemy->right.closest_m = INFINITY;
        enemy->given.role = ROLE_ATTACK;
        enemy->given.reason = REASON_GRANTED;
    }
    if (suits(stage, enemy, slot))
        take_slot(stage, enemy, slot);
    target_of(stage, enemy)->changed = false;
}

void stage_resume_ticket(struct stage *stage, struct enemy *enemy, const struct attack *attack,
                         const struct attack_order *ticket)
{
    int16_t index = attack_index(enemy, attack);
    if (!holds_right(enemy) || index < 0)
        return;
    struct target *target = target_of(stage, enemy);
    if (ticket->global_cooldown_ms > 0) {
        struct skill_clock *clock = skill_clock(target, attack);
        if (!clock)
            return;
        clock->ticket_out = true;
    }
    target->budget.tickets_out++;
    enemy->ticket = (struct ticket){
        .claim = CLAIM_HELD,
        .target = enemy->given.target,
        .attack = index,
        .id = ticket->ticket,
        .global_cooldown_ms = (int)ticket->global_cooldown_ms,
        .warning_ms = (int)ticket->warning_ms,
        .not_before = ticket->not_before,
    };
}

void stage_resume_cooldown(struct stage *stage, struct enemy *enemy, const struct attack *attack,
                           game_ms ready_at)
{
    int16_t index = attack_index(enemy, attack);
    if (index >= 0)
        cooldowns_of(stage, enemy)[index] = ready_at;
}

void stage_resume_swing(struct stage *stage, struct enemy *enemy, const struct attack *attack,
                        struct target *target, uint32_t ticket, game_ms started_at)
{
    int16_t index = attack_index(enemy, attack);
    if (index < 0)
        return;
    enemy->swing = (struct swing){ticket, NOBODY, index, started_at};
    if (!target)
        return;
    enemy->swing.target = index_of(stage, target);
    target->budget.attacked_at = later_of(target->budget.attacked_at, started_at);

    /* A swing with no right means that the right was recalled. It is counted until the swing ends.
     */
    if (ticket != 0 && !holds_right(enemy) && stage->settings->hands_over_safely)
        enemy->right = (struct right){.claim = CLAIM_RECALLED, .target = enemy->swing.target};
}

void stage_resume_memory(struct enemy *enemy)
{
    if (!enemy->tracked.engaged) {
        enemy->given.reason = enemy->sent.idle_reason;
        enemy->given.role = enemy->given.reason == REASON_LEASHED ? ROLE_RETURN : ROLE_IDLE;
    } else if (enemy->tracked.chase.elapsed_ms > 0) {
        enemy->tracked.area = AREA_PURSUIT;
    }
}
