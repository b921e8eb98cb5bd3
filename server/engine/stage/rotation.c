/* When a right ends: dealt again after a change, squeezed out by DDA, unused, or its turn over. */
#include "engine/stage/lively.h"

/* An approach shorter than this is jitter, not progress. */
#define PROGRESS_M 0.25F

/* Grid weight that waiters need, less what is already on its way back. */
struct demand {
    int on_target[MAX_TARGETS];
    int on_party;
};

enum {
    OF_ALL,
    OF_THE_READY,  /* who could take over at once */
    OF_THE_STRUCK, /* who lack only capacity, and need not wait for a turn to end */
    DEMAND_KINDS,
};

void reopen_rights(struct stage *stage)
{
    if (!stage->settings->deals_again)
        return;
    FOR_EACH_ENEMY (enemy, stage) {
        if (!enemy->tracked.engaged || !target_of(stage, enemy)->changed)
            continue;
        leave_slot(stage, enemy);
        if (holds_right(enemy))
            enemy->right.claim = CLAIM_UNDER_REVIEW;
        if (stage->settings->interrupts == INTERRUPT_EVERYONE)
            stop_swing(enemy);
    }
}

static bool is_over(int amount, int limit)
{
    return limit > 0 && amount > limit;
}

/* The newest holders make way when a limit falls. */
static void shed_excess(struct stage *stage)
{
    int held[MAX_TARGETS] = {0};
    int holders[MAX_TARGETS] = {0};
    int held_on_party = 0;
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = in_line_at(stage, i);
        if (!holds_right(enemy) || enemy->stats.outside_budget)
            continue;
        int weight = enemy->stats.grid_weight;
        int limit =
            budget_of(stage, enemy->given.target)->capacity.grid + stage->settings->overload;
        if (held[payer_of(stage, enemy)] + weight > limit ||
            is_over(holders[payer_of(stage, enemy)] + 1, stage->settings->max_attackers) ||
            is_over(held_on_party + weight, stage->profile->party_capacity.grid)) {
            recall_right(stage, enemy);
            continue;
        }
        held[payer_of(stage, enemy)] += weight;
        holders[payer_of(stage, enemy)]++;
        held_on_party += weight;
    }
}

static void count_waiter(struct demand *demand, const struct stage *stage,
                         const struct enemy *enemy)
{
    int weight = max_int(enemy->stats.grid_weight, 1);
    demand->on_target[payer_of(stage, enemy)] += weight;
    /* Other players' attackers may be the ones in its way. */
    if (enemy->given.reason == REASON_PARTY_FULL || enemy->given.reason == REASON_RING_FULL)
        demand->on_party += weight;
}

static void count_leaver(struct demand *demands, const struct stage *stage,
                         const struct enemy *enemy)
{
    int weight = max_int(enemy->stats.grid_weight, 1);
    for (struct demand *demand = demands; demand < demands + DEMAND_KINDS; demand++) {
        demand->on_target[stage->targets[enemy->right.target].owner] -= weight;
        demand->on_party -= weight;
    }
}

/* A waiter's reason is still the one from the last frame. Rights are granted in the order of the
 * line, so nobody behind a waiter who cannot take over counts as ready. */
static void measure_demand(const struct stage *stage, struct demand *demands)
{
    bool held_up[MAX_TARGETS] = {0};
    for (size_t i = 0; i < stage->enemy_count; i++) {
        const struct enemy *enemy = in_line_at(stage, i);
        if (enemy->right.claim == CLAIM_RECALLED)
            count_leaver(demands, stage, enemy);
        if (enemy->right.claim == CLAIM_RECALLED || !enemy->tracked.wants_right ||
            enemy->given.in_line == 0)
            continue;
        count_waiter(&demands[OF_ALL], stage, enemy);
        if (enemy->bearing.shut_out)
            continue;
        if (is_owed_an_answer(stage, enemy) && enemy->given.reason != REASON_RING_FULL)
            count_waiter(&demands[OF_THE_STRUCK], stage, enemy);
        else
            held_up[payer_of(stage, enemy)] |= !can_take_over(stage, enemy);
        if (!held_up[payer_of(stage, enemy)])
            count_waiter(&demands[OF_THE_READY], stage, enemy);
    }
}

static bool is_wanted(const struct demand *demand, const struct stage *stage,
                      const struct enemy *holder)
{
    return demand->on_target[payer_of(stage, holder)] > 0 || demand->on_party > 0;
}

/* It would attack if the stage let it. One that chooses by distance and has a long rest ahead is
 * better off making way. */
static bool is_kept_waiting(const struct stage *stage, const struct enemy *enemy)
{
    if (enemy->ticket.claim == CLAIM_HELD)
        return stage->now < enemy->ticket.not_before;
    return in_reach(enemy) &&
           (!enemy->stance.chooses ||
            could_attack_by(stage, enemy, stage->now + stage->settings->unused_ms));
}

/* Walking up counts as using a right, or slow enemies would never arrive. */
static void note_use(const struct stage *stage, struct enemy *enemy)
{
    struct right *right = &enemy->right;
    if (is_swinging_at_foe(enemy) || is_kept_waiting(stage, enemy) ||
        way_to_go(enemy) < right->closest_m - PROGRESS_M) {
        right->busy_at = stage->now;
        right->closest_m = way_to_go(enemy);
    }
    right->busy_at = later_of(right->busy_at, enemy->swung_at_foe_at);
}

static bool lies_unused(const struct stage *stage, const struct enemy *enemy)
{
    int unused_ms = stage->settings->unused_ms;
    return unused_ms > 0 && stage->now - enemy->right.busy_at >= unused_ms;
}

static bool has_had_its_turn(const struct stage *stage, const struct enemy *enemy)
{
    const struct policy_settings *settings = stage->settings;
    if (settings->turn_ms == 0 || !has_swung_this_turn(enemy))
        return false;
    /* Without a safe hand-over, the next holder would not wait for this swing to end. */
    if (is_swinging_at_foe(enemy) && !settings->hands_over_safely)
        return false;
    /* A runner leaves one that has swung far behind, and one that has caught up again has earned
     * another swing. */
    if (is_being_fled(enemy))
        return is_swinging(enemy) || !in_reach(enemy);
    /* Over a slow link hand-overs are long already, so a turn ends at the nearest survey. */
    game_ms early_ms = stage->is_late && has_lively_steps(stage) ? SAMPLE_MS / 2 : 0;
    return stage->now - enemy->right.granted_at >= settings->turn_ms - early_ms;
}

/* False if no holder would give way, whoever waits. One who is owed an answer heads the line. */
static bool review_holders(struct stage *stage)
{
    bool any_may_go = stage->enemy_count > 0 && goes_out_of_turn(stage, in_line_at(stage, 0));
    FOR_EACH_ATTACKER (enemy, stage) {
        if (!holds_right(enemy) || enemy->stats.outside_budget)
            continue;
        note_use(stage, enemy);
        any_may_go |= lies_unused(stage, enemy) || has_had_its_turn(stage, enemy);
    }
    return any_may_go;
}

/* Holders come up oldest first, and only as many give way as the waiters need. */
static void rotate(struct stage *stage)
{
    struct demand demands[DEMAND_KINDS] = {0};
    measure_demand(stage, demands);
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = in_line_at(stage, i);
        if (!holds_right(enemy) || enemy->stats.outside_budget)
            continue;
        bool is_spent =
            (is_wanted(&demands[OF_ALL], stage, enemy) && lies_unused(stage, enemy)) ||
            (is_wanted(&demands[OF_THE_READY], stage, enemy) && has_had_its_turn(stage, enemy));
        bool is_displaced = is_wanted(&demands[OF_THE_STRUCK], stage, enemy) &&
                            (!enemy->bearing.answers || has_swung_this_turn(enemy));
        if (!is_spent && !is_displaced)
            continue;
        count_leaver(demands, stage, enemy);
        recall_right(stage, enemy);
        if (is_spent)
            enemy->given.waiting_since = stage->now;
    }
}

void release_lapsed_rights(struct stage *stage)
{
    shed_excess(stage);
    if (review_holders(stage))
        rotate(stage);
    /* These rights are granted again in this frame, so their last holders must go to the back. */
    if (!stage->settings->hands_over_safely)
        rank_requests(stage);
}
