/* Rights, tickets and swings: giving them, taking them back, and counting their weight.
 *
 * An order takes time to reach the game, which may start a swing meanwhile. So what is recalled
 * stays counted until a frame acknowledges the order, and a swing is counted until it ends. */
#include "engine/stage/steps.h"

void drop_ticket(struct stage *stage, struct enemy *enemy)
{
    struct ticket *ticket = &enemy->ticket;
    if (ticket->claim == CLAIM_NONE)
        return;
    struct target *target = &stage->targets[ticket->target];
    assert(target->budget.tickets_out > 0);
    target->budget.tickets_out--;
    for (size_t i = 0; i < target->budget.clock_count; i++)
        if (target->budget.clocks[i].skill == enemy->type->attacks[ticket->attack])
            target->budget.clocks[i].ticket_out = false;
    ticket->claim = CLAIM_NONE;
}

void recall_ticket(struct stage *stage, struct enemy *enemy)
{
    if (!stage->settings->hands_over_safely) {
        drop_ticket(stage, enemy);
    } else if (enemy->ticket.claim == CLAIM_HELD) {
        enemy->ticket.claim = CLAIM_RECALLED;
        enemy->ticket.recalled_in = stage->frame;
    }
}

void stop_swing(struct enemy *enemy)
{
    if (is_swinging(enemy))
        enemy->given.stopped_swing = enemy->swing.ticket;
    enemy->swing.ticket = 0;
}

void give_right(struct stage *stage, struct enemy *enemy)
{
    struct target *target = target_of(stage, enemy);
    assert(enemy->tracked.engaged);
    assert(enemy->right.claim == CLAIM_NONE || enemy->right.claim == CLAIM_UNDER_REVIEW);
    if (enemy->right.claim != CLAIM_UNDER_REVIEW)
        enemy->right = (struct right){
            .target = enemy->given.target,
            .closest_m = enemy->tracked.gap_m,
            .granted_at = stage->now,
            .busy_at = stage->now,
            .let_ticket_expire_at = LONG_AGO,
        };
    enemy->right.claim = CLAIM_HELD;
    target->budget.holders_changed = true;
    target->budget.attackers += !enemy->stats.outside_budget;
    target->budget.load.grid += enemy->stats.grid_weight;
    stage->party_load.grid += enemy->stats.grid_weight;
}

/* A holder that never got to swing keeps its place in line. */
static void end_turn(struct stage *stage, struct enemy *enemy)
{
    assert(enemy->right.target == enemy->given.target);
    if (has_swung_this_turn(enemy))
        enemy->given.waiting_since = stage->now;
    stage->targets[enemy->right.target].budget.holders_changed = true;
    enemy->right.threshold = 0;
    leave_slot(stage, enemy);
}

static bool has_turn(const struct enemy *enemy)
{
    return holds_right(enemy) || enemy->right.claim == CLAIM_UNDER_REVIEW;
}

void drop_right(struct stage *stage, struct enemy *enemy)
{
    if (has_turn(enemy))
        end_turn(stage, enemy);
    drop_ticket(stage, enemy);
    enemy->right.claim = CLAIM_NONE;
}

void recall_right(struct stage *stage, struct enemy *enemy)
{
    if (!has_turn(enemy))
        return;
    if (stage->settings->interrupts != INTERRUPT_NOBODY)
        stop_swing(enemy);
    if (!stage->settings->hands_over_safely) {
        drop_right(stage, enemy);
        return;
    }
    end_turn(stage, enemy);
    recall_ticket(stage, enemy);
    enemy->right.claim = CLAIM_RECALLED;
    enemy->right.recalled_in = stage->frame;
}

static bool has_timed_out(const struct stage *stage, const struct enemy *enemy)
{
    int duration_ms = enemy->type->attacks[enemy->swing.attack]->duration_ms;
    return stage->now - enemy->swing.started_at >= duration_ms + stage->profile->swing_timeout_ms;
}

void settle_hand_overs(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage) {
        if (is_swinging(enemy) && has_timed_out(stage, enemy))
            enemy->swing.ticket = 0;
        if (enemy->ticket.claim == CLAIM_RECALLED &&
            enemy->ticket.recalled_in <= stage->acknowledged)
            drop_ticket(stage, enemy);
        if (enemy->right.claim == CLAIM_RECALLED &&
            enemy->right.recalled_in <= stage->acknowledged && !is_swinging(enemy))
            drop_right(stage, enemy);
    }
}

/* The policies with no safe hand-over count rights alone. */
static bool swing_counts(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->hands_over_safely && is_swinging(enemy) &&
           enemy->swing.target != NOBODY;
}

int counted_attack_weight(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    int weight = 0;
    if (enemy->ticket.claim != CLAIM_NONE && enemy->ticket.target == target)
        weight = attack_weight(enemy, enemy->ticket.attack);
    if (swing_counts(stage, enemy) && enemy->swing.target == target)
        weight = max_int(weight, attack_weight(enemy, enemy->swing.attack));
    return weight;
}

static void count_against(struct stage *stage, const struct enemy *enemy, target_index index)
{
    struct target *target = &stage->targets[index];
    struct capacities weight = {enemy->stats.grid_weight,
                                counted_attack_weight(stage, enemy, index)};
    target->budget.attackers += !enemy->stats.outside_budget;
    target->budget.load.grid += weight.grid;
    target->budget.load.attack += weight.attack;
    stage->party_load.grid += weight.grid;
    stage->party_load.attack += weight.attack;
}

void count_loads(struct stage *stage)
{
    stage->party_load = (struct capacities){0};
    FOR_EACH_TARGET (target, stage) {
        target->budget.load = (struct capacities){0};
        target->budget.attackers = 0;
    }
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->right.claim == CLAIM_NONE && !is_swinging(enemy))
            continue;
        bool has_right = holds_right(enemy) || enemy->right.claim == CLAIM_RECALLED;
        if (has_right)
            count_against(stage, enemy, enemy->right.target);
        if (swing_counts(stage, enemy) &&
            !(has_right && enemy->swing.target == enemy->right.target))
            count_against(stage, enemy, enemy->swing.target);
    }
}
