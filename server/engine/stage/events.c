#include "engine/stage/events.h"

#include "engine/stage/giving_up.h"
#include "engine/stage/lively.h"
#include "engine/stage/reach.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/steering.h"
#include "engine/stage/threat.h"

/* The game has already dropped this enemy's right, and ignores older orders for it. */
static void disarm(struct stage *stage, struct enemy *enemy)
{
    drop_right(stage, enemy);
    drop_ticket(stage, enemy);
    enemy->swing.ticket = 0;
    enemy->sent.must_resend = true;
}

void stage_enemy_down(struct stage *stage, struct enemy *enemy)
{
    if (has_steering(stage))
        note_progress_against(stage, enemy, 0);
    if (enemy->given.target != NOBODY)
        target_of(stage, enemy)->changed = true;
    disarm(stage, enemy);
    leave_fight(stage, enemy, REASON_DOWN);
    forget_threats(stage, enemy);
}

void stage_target_down(struct stage *stage, const struct target *target)
{
    target_index fallen = index_of(stage, target);
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->right.claim != CLAIM_NONE && enemy->right.target == fallen)
            drop_right(stage, enemy);
        forget_threat(stage, enemy, fallen);
    }
}

void stage_set_target_health(struct stage *stage, struct target *target, float health)
{
    health = max_float(health, 0);
    struct player *player = target->player;
    if (player && player->health_known && health < target->body.health) {
        player->damage_taken += target->body.health - health;
        set_quiet_since(player, stage->now);
    }
    if ((health == 0) != is_down(&target->body))
        make_due(stage, DUE_SURVEY);
    if (health == 0 && !is_down(&target->body))
        stage_target_down(stage, target);
    target->body.health = health;
    if (player)
        player->health_known = true;
}

void stage_set_enemy_health(struct stage *stage, struct enemy *enemy, float health)
{
    if (health != enemy->body.health && (health <= 0 || !enemy->tracked.engaged))
        make_due(stage, DUE_SURVEY);
    if (health <= 0 && !is_down(&enemy->body))
        stage_enemy_down(stage, enemy);
    else if (has_steering(stage))
        note_progress_against(stage, enemy, health);
    enemy->body.health = health;
}

void stage_request(struct stage *stage, struct enemy *enemy, enum request request,
                   const struct target *target)
{
    bool starts_asking = request == REQUEST_ATTACK && enemy->reported.request == REQUEST_PURSUE;
    if (starts_asking && enemy->given.target != NOBODY) {
        enemy->given.waiting_since = stage->now;
        target_of(stage, enemy)->changed = true;
    }
    if (request != enemy->reported.request ||
        index_of(stage, target) != enemy->reported.requested_target)
        try_again(enemy);
    enemy->reported.request = request;
    enemy->reported.requested_target = index_of(stage, target);
}

/* False if that ticket has gone. */
static bool spend_ticket(struct stage *stage, struct enemy *enemy, uint32_t ticket)
{
    if (enemy->ticket.claim == CLAIM_NONE || enemy->ticket.id != ticket)
        return false;
    if (chooses_by_distance(stage, enemy))
        note_attack_used(enemy, enemy->ticket.attack, enemy->ticket.rivals);
    drop_ticket(stage, enemy);
    return true;
}

/* A survey comes early in a long swing, in time for the enemy's next ticket. With a gap between
 * attacks only one ticket is out at a time, so the other holders would be kept waiting. */
static bool can_await_survey(const struct stage *stage, const struct attack *begun)
{
    return has_lively_steps(stage) && stage->settings->attack_gap_ms == 0 &&
           begun->duration_ms >= 2 * RELAXED_SAMPLE_MS;
}

void stage_attack_started(struct stage *stage, struct enemy *enemy, uint32_t ticket, game_ms at)
{
    const struct ticket used = enemy->ticket;
    if (!spend_ticket(stage, enemy, ticket))
        return;
    if (!can_await_survey(stage, enemy->type->attacks[used.attack]))
        make_due(stage, DUE_TICKETS);
    record_swing(stage, enemy,
                 (struct swing){ticket, used.target, used.attack, at, used.beneficiary},
                 used.global_cooldown_ms);
    if (!holds_right(enemy) && used.target != NOBODY)
        enemy->given.waiting_since = stage->now; /* a swing begun during a recall is a turn too */
}

void stage_attack_ended(struct stage *stage, struct enemy *enemy, uint32_t ticket)
{
    /* Without a safe hand-over, a turn can end only between two swings. */
    make_due(stage, stage->settings->hands_over_safely ? DUE_TICKETS : DUE_RIGHTS);
    if (enemy->swing.ticket == ticket)
        enemy->swing.ticket = 0;
}

void stage_attack_declined(struct stage *stage, struct enemy *enemy, uint32_t ticket, game_ms until)
{
    game_ms *ready_at = &cooldowns_of(stage, enemy)[enemy->ticket.attack];
    enemy->reported.declines_until = later_of(enemy->reported.declines_until, until);
    remember(enemy);
    if (spend_ticket(stage, enemy, ticket))
        *ready_at = later_of(*ready_at, until);
}

void stage_attack_reported(struct stage *stage, struct enemy *enemy, int index,
                           const struct target *target, game_ms at)
{
    const struct attack *attack = enemy->type->attacks[index];
    const struct swing swing = {NO_TICKET_NEEDED,
                                index_of(stage, attack->aims_at == AIM_FOE ? target : NULL),
                                (int16_t)index, at, 0};
    if (is_down(&enemy->body))
        return;
    recall_ticket(stage, enemy);
    record_swing(stage, enemy, swing,
                 has_global_cooldown(stage, attack) ? global_cooldown_ms(attack, 1) : 0);
    stage->reported_in = stage->frame;
}

void stage_enable_attack(struct enemy *enemy, int attack, bool enabled)
{
    if (enabled)
        enemy->reported.disabled &= (attack_set) ~(1U << attack);
    else
        set_add(&enemy->reported.disabled, attack);
}

/* Whether a blow on the enemy bears on who has a right. */
static bool may_change_hands(const struct stage *stage, const struct enemy *enemy)
{
    return holds_right(enemy) ? stage->settings->answer_blows &&
                                    stage->now - enemy->right.granted_at >= stage->settings->turn_ms
                              : is_owed_an_answer(stage, enemy);
}

void stage_enemy_hurt(struct stage *stage, struct enemy *enemy, const struct target *by,
                      float damage)
{
    stage->struck_in = stage->frame;
    if (stage->settings->answer_blows || stage->settings->hold_ground)
        enemy->reported.struck_at = stage->now;
    if (enemy->given.target != NOBODY && may_change_hands(stage, enemy))
        make_due(stage, DUE_RIGHTS);
    add_threat(stage, enemy, index_of(stage, by), damage);
    prepare_alert(stage, enemy, index_of(stage, by));
}

void stage_adjust_threat(struct stage *stage, struct enemy *enemy, const struct target *of,
                         float factor, float amount)
{
    if (factor != 1)
        scale_threat(stage, enemy, index_of(stage, of), factor);
    if (factor == 0 && amount == 0 && stage->settings->threat_table &&
        enemy->wants.quarry == index_of(stage, of)) {
        enemy->wants.quarry = NOBODY; /* its brain must find them afresh */
        remember(enemy);
    }
    if (amount > 0)
        add_threat(stage, enemy, index_of(stage, of), amount);
    enemy->reported.rethinks = true;
}

void stage_stun(struct stage *stage, struct enemy *enemy, game_ms until)
{
    disarm(stage, enemy);
    enemy->reported.stunned_until = until;
}

void stage_taunt(struct stage *stage, struct enemy *enemy, const struct target *by, game_ms until)
{
    enemy->reported.taunt = (struct timed_target){index_of(stage, by), until};
    try_again(enemy);
}

void stage_slot_blocked(struct stage *stage, struct enemy *enemy, int slot)
{
    if (enemy->given.slot == slot)
        block_slot(stage, enemy, slot);
}

void stage_target_unreachable(struct stage *stage, struct enemy *enemy, const struct target *target,
                              game_ms until)
{
    /* Or else two targets that it cannot reach would take turns, and hide a third that it can. */
    struct reported *reported = &enemy->reported;
    const struct timed_target last = reported->unreachable;
    if (stage->now >= reported->also_unreachable_until)
        reported->also_unreachable = 0;
    bool keeps_count = enemy->stance.chooses || minds_reach(stage);
    if (keeps_count && last.target != index_of(stage, target) && last.target != NOBODY &&
        stage->now < last.until) {
        reported->also_unreachable |= UINT64_C(1) << last.target;
        reported->also_unreachable_until = last.until;
    }
    if (target)
        reported->also_unreachable &= ~(UINT64_C(1) << index_of(stage, target));
    reported->unreachable = (struct timed_target){index_of(stage, target), until};
}
