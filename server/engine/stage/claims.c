/* Rights, tickets and swings: giving them, taking them back, and counting their weight.
 *
 * An order takes time to reach the game, which may start a swing meanwhile. So what is recalled
 * stays counted until a frame acknowledges the order, and a swing is counted until it ends. */
#include "engine/stage/lively.h"

void drop_ticket(struct stage *stage, struct enemy *enemy)
{
    struct ticket *ticket = &enemy->ticket;
    if (ticket->claim == CLAIM_NONE)
        return;
    ticket->claim = CLAIM_NONE;
    if (ticket->target == NOBODY)
        return;
    struct budget *budget = budget_of(stage, ticket->target);
    assert(budget->tickets_out > 0);
    budget->tickets_out--;
    for (size_t i = 0; ticket->global_cooldown_ms > 0 && i < budget->clock_count; i++)
        if (budget->clocks[i].skill == original_of(enemy->type->attacks[ticket->attack]))
            budget->clocks[i].ticket_out = false;
}

void recall_ticket(struct stage *stage, struct enemy *enemy)
{
    if (!stage->settings->hands_over_safely) {
        drop_ticket(stage, enemy);
    } else if (enemy->ticket.claim == CLAIM_HELD) {
        enemy->ticket.claim = CLAIM_RECALLED;
        enemy->ticket.recalled_in = stage->frame;
        stage->has_recalls = true;
    }
}

static game_ms lingers_until(const struct enemy *enemy)
{
    const struct attack *attack = enemy->type->attacks[enemy->swing.attack];
    return attack->lingers_ms == 0
               ? LONG_AGO
               : enemy->swing.started_at + attack->duration_ms + attack->lingers_ms;
}

/* The budget counts the weight from the start, since it outlasts even the enemy's death. */
void let_swing_linger(struct stage *stage, const struct enemy *enemy)
{
    int weight = attack_weight(enemy, enemy->swing.attack);
    if (enemy->swing.target != NOBODY && weight > 0 && stage->now < lingers_until(enemy))
        add_lingering(budget_of(stage, enemy->swing.target),
                      (struct lingering){(uint32_t)weight, lingers_until(enemy)});
}

void keep_swing(struct enemy *enemy, struct swing swing)
{
    enemy->swing = swing;
    if (enemy->type->attacks[swing.attack]->aims_at == AIM_FOE)
        enemy->swung_at_foe_at = swing.started_at;
}

void record_swing(struct stage *stage, struct enemy *enemy, struct swing swing,
                  int global_cooldown_ms)
{
    const struct attack *attack = enemy->type->attacks[swing.attack];
    game_ms *ready_at = &cooldowns_of(stage, enemy)[swing.attack];
    keep_swing(enemy, swing);
    *ready_at = later_of(*ready_at, swing.started_at + attack->cooldown_ms);
    if (swing.target == NOBODY)
        return;
    struct budget *budget = budget_of(stage, swing.target);
    budget->attacked_at = later_of(budget->attacked_at, swing.started_at);
    if (!enemy->bearing.answers && !enemy->stats.outside_budget)
        budget->owes_line = false;
    struct skill_clock *clock = global_cooldown_ms > 0 ? skill_clock(stage, budget, attack) : NULL;
    if (clock)
        clock->ready_at = later_of(clock->ready_at, swing.started_at + global_cooldown_ms);
    let_swing_linger(stage, enemy);
}

void stop_swing(struct enemy *enemy)
{
    if (is_swinging(enemy))
        enemy->given.stopped_swing = enemy->swing.ticket;
    enemy->swing.ticket = 0;
}

void give_right(struct stage *stage, struct enemy *enemy)
{
    struct budget *budget = budget_of(stage, enemy->given.target);
    assert(enemy->tracked.engaged);
    assert(enemy->right.claim == CLAIM_NONE || enemy->right.claim == CLAIM_UNDER_REVIEW);
    begin_turn(stage, enemy);
    if (enemy->right.claim != CLAIM_UNDER_REVIEW)
        enemy->right = (struct right){
            .target = enemy->given.target,
            .closest_m = way_to_go(enemy),
            .granted_at = stage->now,
            .busy_at = stage->now,
            .let_ticket_expire_at = LONG_AGO,
        };
    enemy->right.claim = CLAIM_HELD;

    budget->holders_changed = true;
    budget->attackers += !enemy->stats.outside_budget;
    budget->load.grid += enemy->stats.grid_weight;
    stage->party_load.grid += enemy->stats.grid_weight;
}

/* A holder that never got to swing keeps its place in line. */
static void end_turn(struct stage *stage, struct enemy *enemy)
{
    assert(enemy->right.target == enemy->given.target);
    if (has_swung_this_turn(enemy))
        enemy->given.waiting_since = stage->now;
    budget_of(stage, enemy->right.target)->holders_changed = true;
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
    if (enemy->ticket.target != NOBODY)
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
    if (enemy->ticket.target != NOBODY)
        recall_ticket(stage, enemy);
    enemy->right.claim = CLAIM_RECALLED;
    enemy->right.recalled_in = stage->frame;
    stage->has_recalls = true;
}

void list_attackers(struct stage *stage)
{
    size_t count = 0;
    for (size_t i = 0; i < stage->enemy_count; i++) {
        const struct enemy *enemy = in_line_at(stage, i);
        if (enemy->right.claim != CLAIM_NONE || enemy->ticket.claim != CLAIM_NONE ||
            is_swinging(enemy) || enemy->stance.support != 0)
            stage->attackers[count++] = stage->line[i];
    }
    stage->attacker_count = count;
}

static bool has_timed_out(const struct stage *stage, const struct enemy *enemy)
{
    int duration_ms = enemy->type->attacks[enemy->swing.attack]->duration_ms;
    return stage->now - enemy->swing.started_at >= duration_ms + stage->profile->swing_timeout_ms;
}

void settle_hand_overs(struct stage *stage)
{
    FOR_EACH_PLAYER (target, stage)
        end_lingering(stage, &target->budget);
    stage->has_recalls = false;
    FOR_EACH_ATTACKER (enemy, stage) {
        if (is_swinging(enemy) && has_timed_out(stage, enemy)) {
            enemy->swing.ticket = 0;
            make_due(stage, DUE_TICKETS);
        }
        if (enemy->ticket.claim == CLAIM_RECALLED &&
            enemy->ticket.recalled_in <= stage->acknowledged) {
            drop_ticket(stage, enemy);
            make_due(stage, DUE_TICKETS);
        }
        if (enemy->right.claim == CLAIM_RECALLED &&
            enemy->right.recalled_in <= stage->acknowledged && !is_swinging_at_foe(enemy)) {
            drop_right(stage, enemy);
            make_due(stage, DUE_RIGHTS);
        }
        /* The end of a swing is an event, so one that waits only for that need not be watched. */
        stage->has_recalls |= enemy->ticket.claim == CLAIM_RECALLED ||
                              (enemy->right.claim == CLAIM_RECALLED && !is_swinging_at_foe(enemy));
    }
}

/* The policies with no safe hand-over count rights alone. */
static bool swing_counts(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->hands_over_safely && is_swinging(enemy) &&
           enemy->swing.target != NOBODY;
}

int counted_attack_weight(const struct stage *stage, const struct enemy *enemy,
                          const struct budget *budget)
{
    int weight = 0;
    if (enemy->ticket.claim != CLAIM_NONE && enemy->ticket.target != NOBODY &&
        budget_of(stage, enemy->ticket.target) == budget)
        weight = attack_weight(enemy, enemy->ticket.attack);
    if (swing_counts(stage, enemy) && budget_of(stage, enemy->swing.target) == budget &&
        stage->now >= lingers_until(enemy))
        weight = max_int(weight, attack_weight(enemy, enemy->swing.attack));
    return weight;
}

static void count_against(struct stage *stage, const struct enemy *enemy, struct budget *budget)
{
    struct capacities weight = {enemy->stats.grid_weight,
                                counted_attack_weight(stage, enemy, budget)};
    budget->attackers += !enemy->stats.outside_budget;
    budget->load.grid += weight.grid;
    budget->load.attack += weight.attack;
    stage->party_load.grid += weight.grid;
    stage->party_load.attack += weight.attack;
}

void count_loads(struct stage *stage)
{
    stage->party_load = (struct capacities){0};
    FOR_EACH_PLAYER (target, stage) {
        struct budget *budget = &target->budget;
        budget->load = (struct capacities){.attack = budget->lingers};
        budget->attackers = 0;
        stage->party_load.attack += budget->lingers;
    }
    FOR_EACH_ATTACKER (enemy, stage) {
        bool has_right = holds_right(enemy) || enemy->right.claim == CLAIM_RECALLED;
        struct budget *of_right = has_right ? budget_of(stage, enemy->right.target) : NULL;
        if (of_right)
            count_against(stage, enemy, of_right);
        if (swing_counts(stage, enemy) && budget_of(stage, enemy->swing.target) != of_right)
            count_against(stage, enemy, budget_of(stage, enemy->swing.target));
    }
}
