/* Tickets: who gets one now, and whose is taken back. */
#include "engine/stage/repertoire.h"
#include "engine/stage/steps.h"

/* A ticket expires only if it keeps something from the others. */
static bool has_expired(const struct stage *stage, const struct enemy *enemy)
{
    int unused_ms = stage->settings->unused_ms;
    return is_scarce(stage, enemy->type->attacks[enemy->ticket.attack]) && unused_ms > 0 &&
           stage->now - enemy->ticket.not_before >= unused_ms;
}

static bool is_overloaded(const struct stage *stage, const struct budget *budget)
{
    int party_limit = stage->profile->party_capacity.attack;
    return budget->load.attack > budget->capacity.attack ||
           (party_limit > 0 && stage->party_load.attack > party_limit);
}

/* By the cooldown, the gap or the weight of an attack that has started since with no ticket. */
static bool is_overtaken(const struct stage *stage, const struct ticket *ticket,
                         const struct attack *attack)
{
    if (stage->reported_in != stage->frame || ticket->target == NOBODY)
        return false;
    struct budget *budget = budget_of(stage, ticket->target);
    const struct skill_clock *clock =
        ticket->global_cooldown_ms > 0 ? skill_clock(stage, budget, attack) : NULL;
    return ticket->not_before < gap_ends_at(stage, budget) ||
           (clock && ticket->not_before < clock->ready_at) ||
           (is_skill(attack) && is_overloaded(stage, budget));
}

static void review_ticket(struct stage *stage, struct enemy *enemy)
{
    bool expired = has_expired(stage, enemy);
    if (expired)
        enemy->right.let_ticket_expire_at = stage->now;
    if (expired || !is_still_best(stage, enemy) ||
        is_overtaken(stage, &enemy->ticket, enemy->type->attacks[enemy->ticket.attack]))
        recall_ticket(stage, enemy);
}

static void issue_support_ticket(struct stage *stage, struct enemy *enemy, struct ticket ticket)
{
    const struct enemy *ally = find_beneficiary(stage, enemy, enemy->type->attacks[ticket.attack]);
    assert(ally); /* or drop_needless_support would have dropped the attack */
    ticket.target = NOBODY;
    ticket.beneficiary = ally->id;
    enemy->ticket = ticket;
}

static void issue_foe_ticket(struct stage *stage, struct enemy *enemy, struct ticket ticket)
{
    assert(holds_right(enemy));
    struct budget *budget = budget_of(stage, enemy->given.target);
    const struct attack *attack = enemy->type->attacks[ticket.attack];
    int added = added_weight(stage, enemy, ticket.attack);
    budget->load.attack += added;
    stage->party_load.attack += added;
    budget->tickets_out++;

    ticket.target = enemy->given.target;
    ticket.warning_ms = enemy->tracked.in_view ? 0 : stage->settings->warning_lead_ms;
    if (has_global_cooldown(stage, attack)) {
        ticket.global_cooldown_ms =
            hastened_cooldown_ms(budget, attack, count_casters(stage, budget, attack));
        skill_clock(stage, budget, attack)->ticket_out = true;
    }
    enemy->ticket = ticket;
}

static bool is_support(const struct enemy *enemy, struct offer offer)
{
    return offer.attack != NO_ATTACK && set_has(enemy->stance.support, offer.attack);
}

static void issue_ticket(struct stage *stage, struct enemy *enemy, struct offer offer)
{
    assert(enemy->ticket.claim == CLAIM_NONE);
    if (offer.attack == NO_ATTACK)
        return;
    const struct ticket ticket = {.claim = CLAIM_HELD,
                                  .attack = (int16_t)offer.attack,
                                  .rivals = offer.rivals,
                                  .id = ++stage->last_ticket,
                                  .not_before = offer.not_before};
    (is_support(enemy, offer) ? issue_support_ticket : issue_foe_ticket)(stage, enemy, ticket);
}

static bool needs_ticket(const struct enemy *enemy)
{
    return enemy->ticket.claim == CLAIM_NONE && (holds_right(enemy) || enemy->stance.support != 0);
}

/* Holders at rest go first, or a caster would get its skill again while still swinging it. */
static void issue_tickets(struct stage *stage, bool to_those_swinging)
{
    FOR_EACH_ATTACKER (enemy, stage)
        if (needs_ticket(enemy) && is_swinging(enemy) == to_those_swinging)
            issue_ticket(stage, enemy, best_offer(stage, enemy));
}

/* The holder in reach that has waited longest. NULL if any holder chooses by distance, or
 * has a recovery that would hold the rest up. */
static struct enemy *longest_in_reach(const struct stage *stage, const struct budget *budget)
{
    struct enemy *next = NULL;
    FOR_EACH_ENEMY (enemy, stage) {
        if (!holds_right_in(stage, enemy, budget))
            continue;
        if (enemy->stance.chooses || enemy->type->recovery_ms > 0)
            return NULL;
        if (needs_ticket(enemy) && in_reach(enemy) &&
            (!next || last_chance(enemy) < last_chance(next)))
            next = enemy;
    }
    return next;
}

/* The holder that can start soonest, so that a long cooldown holds nobody else up; and of equals,
 * the one that has waited longest. */
static struct enemy *first_ready(const struct stage *stage, const struct budget *budget)
{
    struct enemy *next = NULL;
    game_ms soonest = stage->now + LOOK_AHEAD_MS;
    FOR_EACH_ENEMY (enemy, stage) {
        if (!holds_right_in(stage, enemy, budget) || !needs_ticket(enemy) ||
            !(enemy->stance.chooses || in_reach(enemy)))
            continue;
        struct offer offer = best_offer(stage, enemy);
        game_ms at = later_of(offer.ready_at, gap_ends_at(stage, budget));
        if (offer.attack != NO_ATTACK &&
            (at < soonest ||
             (at == soonest && (!next || last_chance(enemy) < last_chance(next))))) {
            next = enemy;
            soonest = at;
        }
    }
    return next;
}

/* A gap between attacks can be kept under latency only with one ticket out on a player at a time.
 */
static void issue_tickets_singly(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->stance.support == 0 || !needs_ticket(enemy))
            continue;
        struct offer offer = best_offer(stage, enemy);
        if (is_support(enemy, offer))
            issue_ticket(stage, enemy, offer);
    }
    FOR_EACH_PLAYER (target, stage) {
        if (target->budget.tickets_out > 0)
            continue;
        struct enemy *next = longest_in_reach(stage, &target->budget);
        if (!next)
            next = first_ready(stage, &target->budget);
        if (next)
            issue_ticket(stage, next, best_offer(stage, next));
    }
}

static void review_thresholds(struct stage *stage)
{
    FOR_EACH_ATTACKER (enemy, stage)
        if (enemy->stance.can_strike && is_starved(stage, enemy))
            budget_of(stage, enemy->given.target)->holders_changed = true;
    FOR_EACH_PLAYER (target, stage)
        if (target->budget.holders_changed)
            set_thresholds(stage, &target->budget);
}

void select_attacks(struct stage *stage)
{
    bool reviews = stage->due >= DUE_RIGHTS;
    if (reviews)
        review_thresholds(stage);
    if (stage->has_supporters && !stage->withholds_tickets)
        drop_needless_support(stage);
    bool any_needs_ticket = false;
    FOR_EACH_ATTACKER (enemy, stage) {
        if (reviews && enemy->ticket.claim == CLAIM_HELD)
            review_ticket(stage, enemy);
        any_needs_ticket |= needs_ticket(enemy);
    }
    count_loads(stage);

    if (stage->withholds_tickets || !any_needs_ticket)
        return;
    if (stage->settings->attack_gap_ms > 0) {
        issue_tickets_singly(stage);
    } else {
        issue_tickets(stage, false);
        issue_tickets(stage, true);
    }
}
