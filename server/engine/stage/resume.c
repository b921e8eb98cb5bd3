/* Puts back what the game knows of a fight, before the first frame on a new connection. The game is
 * believed: its enemies hold exactly the rights that it has heard of. An attack that today's rules
 * lack is forgotten, with whatever refers to it. */
#include "engine/stage/lively.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/roster.h"

void stage_resume_player(const struct stage *stage, struct target *target,
                         const struct resumed_player *known, const struct rulebook *rules)
{
    struct player *player = target->player;
    const struct player_order *order = known->order;
    player->grid_total = known->grid_total;
    player->attack_total = known->attack_total;
    player->tempo_total = known->tempo_total;
    player->counted_ms = known->counted_ms;
    player->damage_taken = known->damage_taken;
    if (order) {
        player->order.capacity = order->capacity;
        target->budget.capacity.grid = order->capacity.grid - order->draining.grid;
        target->budget.capacity.attack = order->capacity.attack - order->draining.attack;
    }
    for (size_t i = 0; i < known->global_cooldowns.count; i++) {
        const struct cooldown *cooldown = &known->global_cooldowns.items[i];
        const struct attack *skill = rulebook_attack_ever(rules, cooldown->attack);
        struct skill_clock *clock = skill ? skill_clock(stage, &target->budget, skill) : NULL;
        if (clock)
            clock->ready_at = cooldown->ends_ms;
    }
    for (size_t i = 0; i < known->lingering.count; i++)
        add_lingering(&target->budget, known->lingering.items[i]);
}

static bool suits(const struct stage *stage, const struct enemy *enemy, int slot)
{
    if (slot == NO_SLOT || slot_set_has(&target_of(stage, enemy)->slots.taken, slot))
        return false;
    int ring = layout_ring_of(&stage->profile->layout, slot);
    return holds_right(enemy) ? ring == attack_ring(enemy) : ring >= RING_BUFFER;
}

static void resume_ticket(struct stage *stage, struct enemy *enemy,
                          const struct attack_order *given)
{
    int attack = given->name ? type_attack_index(enemy->type, given->name) : -1;
    if (attack < 0)
        return;
    struct ticket ticket = {.claim = CLAIM_HELD,
                            .target = NOBODY,
                            .attack = (int16_t)attack,
                            .rivals = usable_attacks(stage, enemy), /* the game was never told */
                            .id = given->ticket,
                            .not_before = given->not_before};
    if (enemy->type->attacks[attack]->aims_at != AIM_FOE) {
        ticket.beneficiary = given->beneficiary;
        enemy->ticket = ticket;
        return;
    }
    if (!holds_right(enemy))
        return;
    struct budget *budget = budget_of(stage, enemy->given.target);
    if (given->global_cooldown_ms > 0) {
        struct skill_clock *clock = skill_clock(stage, budget, enemy->type->attacks[attack]);
        if (!clock)
            return;
        clock->ticket_out = true;
    }
    budget->tickets_out++;
    ticket.target = enemy->given.target;
    ticket.global_cooldown_ms = (int)given->global_cooldown_ms;
    ticket.warning_ms = (int)given->warning_ms;
    enemy->ticket = ticket;
}

static void resume_order(struct stage *stage, struct enemy *enemy, const struct enemy_order *order)
{
    struct target *target = stage_target(stage, order->target);
    int slot = layout_slot(&stage->profile->layout, order->ring, order->slot);
    if (!target)
        return;
    set_target(stage, enemy, index_of(stage, target));
    enemy->tracked.engaged = true;
    enemy->given.waiting_since = enemy->given.targeted_at = order->since;
    if (order->role == ROLE_ATTACK) {
        give_right(stage, enemy);
        enemy->tracked.saw_target_at = stage->now;
        enemy->right.granted_at = order->since;
        enemy->right.closest_m = INFINITY;
        enemy->given.role = ROLE_ATTACK;
        enemy->given.reason = REASON_GRANTED;
    }
    resume_call(stage, enemy);
    weigh_attacks(stage, enemy); /* where a slot lies follows from them */
    enemy->stance.motion.seen_at = LONG_AGO;
    enemy->stance.stands = enemy->stance.chooses && slot == NO_SLOT &&
                           !order->directions.has_post &&
                           (order->role == ROLE_ATTACK || order->role == ROLE_WAIT);
    if (suits(stage, enemy, slot))
        take_slot(stage, enemy, slot);
    if (holds_right(enemy))
        enemy->bearing.stays =
            stage->settings->stay_in_reach && (order->directions.halt || slot == NO_SLOT);
    else if (order->directions.has_post && slot == NO_SLOT)
        resume_stroll(stage, enemy, order->directions.post);
    target->changed = false;
}

static void resume_swing(struct stage *stage, struct enemy *enemy,
                         const struct resumed_swing *swing)
{
    int attack = type_attack_index(enemy->type, swing->attack);
    struct target *target = stage_target(stage, swing->target);
    if (attack < 0)
        return;
    keep_swing(enemy, (struct swing){swing->ticket, index_of(stage, target), (int16_t)attack,
                                     swing->started_ms, 0});
    const struct attack *used = enemy->type->attacks[attack];
    if (swing->reported) /* the game has none of its numbers */
        record_swing(stage, enemy, enemy->swing,
                     has_global_cooldown(stage, used) ? global_cooldown_ms(used, 1) : 0);
    else if (stage->revision == 0)
        let_swing_linger(stage, enemy);
    if (!target)
        return;
    struct budget *budget = budget_of(stage, enemy->swing.target);
    budget->attacked_at = later_of(budget->attacked_at, swing->started_ms);

    /* A swing with no right means that the right was recalled. It counts until the swing ends. */
    if (is_swinging(enemy) && !holds_right(enemy) && stage->settings->hands_over_safely)
        enemy->right = (struct right){.claim = CLAIM_RECALLED, .target = enemy->swing.target};
}

void stage_resume_enemy(struct stage *stage, struct enemy *enemy, const struct resumed_enemy *known)
{
    enemy->reported.stunned_until = known->stunned_until_ms;
    if (known->order) {
        resume_order(stage, enemy, known->order);
        resume_ticket(stage, enemy, &known->order->attack);
    }
    if (known->last_swing)
        resume_swing(stage, enemy, known->last_swing);
    for (size_t i = 0; i < known->cooldowns.count; i++) {
        int attack = type_attack_index(enemy->type, known->cooldowns.items[i].attack);
        if (attack >= 0)
            cooldowns_of(stage, enemy)[attack] =
                later_of(cooldowns_of(stage, enemy)[attack], known->cooldowns.items[i].ends_ms);
    }
}
