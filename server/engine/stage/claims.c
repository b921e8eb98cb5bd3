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
    struct player *player = &stage->players[ticket->player];
    player->tickets_out--;
    for (size_t i = 0; i < player->clock_count; i++)
        if (player->clocks[i].skill == enemy->type->attacks[ticket->attack])
            player->clocks[i].ticket_out = false;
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
        enemy->stopped_swing = enemy->swing.ticket;
    enemy->swing.ticket = 0;
}

void give_right(struct stage *stage, struct enemy *enemy)
{
    struct player *player = target_of(stage, enemy);
    if (enemy->right.claim != CLAIM_UNDER_REVIEW)
        enemy->right = (struct right){
            .player = enemy->target,
            .closest_m = enemy->gap_m,
            .granted_at = stage->now,
            .busy_at = stage->now,
            .let_ticket_expire_at = LONG_AGO,
        };
    enemy->right.claim = CLAIM_HELD;
    player->holders_changed = true;
    player->attackers += !enemy->type->outside_budget;
    player->load.grid += grid_weight(enemy);
    stage->party_load.grid += grid_weight(enemy);
}

/* A holder that never got to swing keeps its place in line. */
static void end_turn(struct stage *stage, struct enemy *enemy)
{
    if (has_swung_this_turn(enemy))
        enemy->waiting_since = stage->now;
    stage->players[enemy->right.player].holders_changed = true;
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

/* The papers' policies count rights alone. */
static bool swing_counts(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->hands_over_safely && is_swinging(enemy) &&
           enemy->swing.player != NOBODY;
}

int counted_attack_weight(const struct stage *stage, const struct enemy *enemy, player_index player)
{
    int weight = 0;
    if (enemy->ticket.claim != CLAIM_NONE && enemy->ticket.player == player)
        weight = attack_weight(enemy, enemy->ticket.attack);
    if (swing_counts(stage, enemy) && enemy->swing.player == player)
        weight = max_int(weight, attack_weight(enemy, enemy->swing.attack));
    return weight;
}

static void count_against(struct stage *stage, const struct enemy *enemy, player_index index)
{
    struct player *player = &stage->players[index];
    struct capacities weight = {grid_weight(enemy), counted_attack_weight(stage, enemy, index)};
    player->attackers += !enemy->type->outside_budget;
    player->load.grid += weight.grid;
    player->load.attack += weight.attack;
    stage->party_load.grid += weight.grid;
    stage->party_load.attack += weight.attack;
}

void count_loads(struct stage *stage)
{
    stage->party_load = (struct capacities){0};
    FOR_EACH_PLAYER (player, stage) {
        player->load = (struct capacities){0};
        player->attackers = 0;
    }
    FOR_EACH_ENEMY (enemy, stage) {
        bool has_right = holds_right(enemy) || enemy->right.claim == CLAIM_RECALLED;
        if (has_right)
            count_against(stage, enemy, enemy->right.player);
        if (swing_counts(stage, enemy) &&
            !(has_right && enemy->swing.player == enemy->right.player))
            count_against(stage, enemy, enemy->swing.player);
    }
}
