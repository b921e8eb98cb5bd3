#include "engine/stage/resume.h"

#include "engine/stage/steps.h"

static int16_t attack_index(const struct enemy *enemy, const struct attack *attack)
{
    for (int i = 0; i < enemy->type->attack_count; i++)
        if (enemy->type->attacks[i] == attack)
            return (int16_t)i;
    return -1;
}

void stage_resume_capacity(struct player *player, struct capacities capacity,
                           struct capacities draining)
{
    player->capacity =
        (struct capacities){capacity.grid - draining.grid, capacity.attack - draining.attack};
    player->order.capacity = capacity;
}

void stage_resume_global_cooldown(struct player *player, const struct attack *skill,
                                  game_ms ready_at)
{
    struct skill_clock *clock = skill_clock(player, skill);
    if (clock)
        clock->ready_at = ready_at;
}

static bool suits(const struct stage *stage, const struct enemy *enemy, int slot)
{
    if (slot == NO_SLOT || slot_set_has(&target_of(stage, enemy)->taken, slot))
        return false;
    int ring = layout_ring_of(&stage->profile->layout, slot);
    return holds_right(enemy) ? ring == attack_ring(enemy) : ring >= RING_BUFFER;
}

void stage_resume_order(struct stage *stage, struct enemy *enemy,
                        const struct remembered_order *order)
{
    if (!order->target)
        return;
    set_target(stage, enemy, index_of(stage, order->target));
    enemy->engaged = true;
    enemy->waiting_since = enemy->targeted_at = order->since;
    enemy->saw_target_at = order->holds_right ? stage->now : LONG_AGO;
    if (order->holds_right) {
        give_right(stage, enemy);
        enemy->right.granted_at = order->since;
        enemy->right.closest_m = INFINITY;
        enemy->role = ROLE_ATTACK;
        enemy->reason = REASON_GRANTED;
    }
    if (suits(stage, enemy, order->slot))
        take_slot(stage, enemy, order->slot);
    target_of(stage, enemy)->changed = false;
}

void stage_resume_ticket(struct stage *stage, struct enemy *enemy,
                         const struct remembered_ticket *ticket)
{
    int16_t attack = attack_index(enemy, ticket->attack);
    if (!holds_right(enemy) || attack < 0)
        return;
    struct player *player = target_of(stage, enemy);
    if (ticket->global_cooldown_ms > 0) {
        struct skill_clock *clock = skill_clock(player, ticket->attack);
        if (!clock)
            return;
        clock->ticket_out = true;
    }
    player->tickets_out++;
    enemy->ticket = (struct ticket){
        .claim = CLAIM_HELD,
        .player = enemy->target,
        .attack = attack,
        .id = ticket->id,
        .global_cooldown_ms = ticket->global_cooldown_ms,
        .warning_ms = ticket->warning_ms,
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
                        struct player *target, uint32_t ticket, game_ms started_at)
{
    int16_t index = attack_index(enemy, attack);
    if (index < 0)
        return;
    enemy->swing = (struct swing){ticket, NOBODY, index, started_at};
    if (!target)
        return;
    enemy->swing.player = index_of(stage, target);
    target->attacked_at = later_of(target->attacked_at, started_at);

    /* Its right was taken back, and the swing is what still holds it. */
    if (ticket != 0 && !holds_right(enemy) && stage->settings->hands_over_safely)
        enemy->right = (struct right){.claim = CLAIM_RECALLED, .player = enemy->swing.player};
}
