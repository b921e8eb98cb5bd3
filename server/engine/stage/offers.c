/* Which attack an enemy should be offered next, and when that could start. */
#include "engine/stage/lively.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/roster.h"

/* Rather than settle for a wait longer than this, an enemy sees whether a skill comes free. */
#define AMPLE_NOTICE_MS 2000

/* How long a walk an attack may be away. One that keeps something from the others must be nearer,
 * and at the speed that the enemy is really gaining. A ticket is kept for twice the walk. */
#define LONGEST_WALK_MS 1500
#define LONGEST_WALK_IF_SCARCE_MS 500

/* Changing a ticket takes a round trip, so the other attack must land this much sooner. */
#define WORTH_CHANGING_MS 300

#define NEVER (2 * GAME_MS_MAX)

int added_weight(const struct stage *stage, const struct enemy *enemy, int attack)
{
    const struct budget *budget = budget_of(stage, enemy->given.target);
    return max_int(0, attack_weight(enemy, attack) - counted_attack_weight(stage, enemy, budget));
}

/* Thresholds share out the capacity, but swings begun under older ones may still be using it. */
static bool fits(const struct stage *stage, const struct enemy *enemy, int attack)
{
    const struct budget *budget = budget_of(stage, enemy->given.target);
    int party_limit = stage->profile->party_capacity.attack;
    int added = added_weight(stage, enemy, attack);
    if (added == 0)
        return true;
    return budget->load.attack + added <= budget->capacity.attack &&
           (party_limit == 0 || stage->party_load.attack + added <= party_limit);
}

/* An enemy that let a ticket expire gets no skill until it has swung again. One that chooses by
 * distance may have nothing else that reaches, so it is also forgiven in time. */
static bool may_use_skills(const struct stage *stage, const struct enemy *enemy)
{
    game_ms expired_at = enemy->right.let_ticket_expire_at;
    return enemy->swing.started_at >= expired_at || !stage->settings->varies_attacks ||
           (enemy->stance.chooses && stage->now - expired_at >= stage->settings->unused_ms);
}

static bool is_allowed(const struct stage *stage, const struct enemy *enemy, int attack)
{
    return is_within_threshold(stage, enemy, attack) && fits(stage, enemy, attack) &&
           !is_holding_fire(stage, enemy, attack) &&
           (!is_skill(enemy->type->attacks[attack]) || may_use_skills(stage, enemy));
}

static game_ms rested_at(const struct stage *stage, const struct enemy *enemy)
{
    if (!is_swinging(enemy) && enemy->type->recovery_ms == 0)
        return stage->now;
    return later_of(stage->now, recovery_ends_at(enemy));
}

game_ms gap_ends_at(const struct stage *stage, const struct budget *budget)
{
    int gap_ms = stage->settings->attack_gap_ms;
    return gap_ms > 0 ? budget->attacked_at + gap_ms + tempo_delay(budget, gap_ms) : LONG_AGO;
}

/* The soonest that the player may be attacked by this enemy, for fairness' sake. */
static game_ms fair_at(const struct stage *stage, const struct enemy *enemy)
{
    game_ms warned_at =
        stage->now + (enemy->tracked.in_view ? 0 : stage->settings->warning_lead_ms);
    return later_of(warned_at, gap_ends_at(stage, budget_of(stage, enemy->given.target)));
}

static bool holds_ticket_for(const struct enemy *enemy, int attack)
{
    return enemy->ticket.claim == CLAIM_HELD && enemy->ticket.attack == attack;
}

/* NEVER while another enemy has the skill's ticket. */
static game_ms ready_at(const struct stage *stage, const struct enemy *enemy, int index)
{
    const struct attack *attack = enemy->type->attacks[index];
    game_ms at = later_of(rested_at(stage, enemy), cooldowns_of(stage, enemy)[index]);
    if (stage->target > 0 && attack->aims_at == AIM_FOE &&
        is_slowed(budget_of(stage, enemy->given.target)))
        at = later_of(at, slowed_until(stage, enemy, index));
    if (!has_global_cooldown(stage, attack))
        return at;
    const struct skill_clock *clock =
        skill_clock(stage, budget_of(stage, enemy->given.target), attack);
    bool taken = !clock || (clock->ticket_out && !holds_ticket_for(enemy, index));
    return taken ? NEVER : later_of(at, clock->ready_at);
}

/* The attack that can start soonest, and of those the heaviest. */
static struct offer offer_by_weight(const struct stage *stage, const struct enemy *enemy)
{
    game_ms free_at = later_of(rested_at(stage, enemy), fair_at(stage, enemy));
    struct offer offer = {.attack = NO_ATTACK, .not_before = NEVER};
    bool skill_taken = false;
    for (int i = 0; i < enemy->type->attack_count; i++) {
        if (!is_allowed(stage, enemy, i))
            continue;
        game_ms ready = ready_at(stage, enemy, i);
        skill_taken |= ready == NEVER;
        if (later_of(free_at, ready) < offer.not_before)
            offer = (struct offer){i, .ready_at = ready, .not_before = later_of(free_at, ready)};
    }
    if (skill_taken && offer.not_before > free_at + AMPLE_NOTICE_MS)
        offer.attack = NO_ATTACK;
    return offer;
}

bool is_scarce(const struct stage *stage, const struct attack *attack)
{
    return attack->aims_at == AIM_FOE && (is_skill(attack) || stage->settings->attack_gap_ms > 0);
}

/* When it will be in reach, going by how it has been gaining. A walk that it is not yet seen to be
 * making counts as long, so that an attack that could land now goes first. NEVER if it is too far,
 * or too near. */
static game_ms in_reach_at(const struct stage *stage, const struct enemy *enemy, int index)
{
    const struct attack *attack = enemy->type->attacks[index];
    float way_m = enemy->tracked.gap_m - attack->reach_m;
    if (set_has(enemy->stance.in_range, index))
        return stage->now;
    if (way_m <= 0 || enemy->stance.stands)
        return NEVER;

    float closing_mps = enemy->stance.motion.closing_mps;
    bool scarce = is_scarce(stage, attack);
    float longest_ms = (float)(scarce ? LONGEST_WALK_IF_SCARCE_MS : LONGEST_WALK_MS) *
                       (holds_ticket_for(enemy, index) ? 2.0F : 1.0F);
    if (way_m * 1000 > longest_ms * (scarce ? closing_mps : speed_of(enemy)))
        return NEVER;
    float walk_ms = closing_mps > 0 ? way_m * 1000 / closing_mps : INFINITY;
    return stage->now + (game_ms)min_float(walk_ms, 2 * LONGEST_WALK_MS);
}

/* NEVER if the attack is not to be offered now. */
static game_ms usable_at(const struct stage *stage, const struct enemy *enemy, int attack)
{
    bool supports = set_has(enemy->stance.support, attack);
    game_ms latest = holds_ticket_for(enemy, attack) ? NEVER : stage->now + LOOK_AHEAD_MS;
    if (cooldowns_of(stage, enemy)[attack] > latest ||
        (!supports && !(set_has(enemy->stance.usable, attack) && holds_right(enemy))))
        return NEVER;
    game_ms near_at = supports ? stage->now : in_reach_at(stage, enemy, attack);
    if (near_at == NEVER || (!supports && !is_allowed(stage, enemy, attack)))
        return NEVER;
    game_ms ready = ready_at(stage, enemy, attack);
    if (ready > latest ||
        (!supports && must_gain_first(stage, enemy, enemy->type->attacks[attack])))
        return NEVER;
    return later_of(ready, near_at);
}

/* The attacks that could be used first, and when. */
static attack_set soonest_attacks(const struct stage *stage, const struct enemy *enemy,
                                  game_ms *soonest)
{
    attack_set rivals = 0;
    *soonest = NEVER;
    FOR_EACH_ATTACK (i, enemy->stance.usable | enemy->stance.support) {
        game_ms at = usable_at(stage, enemy, i);
        if (at < *soonest)
            rivals = 0;
        if (at <= *soonest && at != NEVER) {
            set_add(&rivals, i);
            *soonest = at;
        }
    }
    return rivals;
}

struct offer best_offer(const struct stage *stage, const struct enemy *enemy)
{
    if (!enemy->stance.chooses)
        return offer_by_weight(stage, enemy);
    game_ms soonest;
    struct offer offer = {NO_ATTACK, .rivals = soonest_attacks(stage, enemy, &soonest)};
    if (offer.rivals == 0)
        return offer;
    offer.attack = next_in_turn(enemy, offer.rivals);
    offer.not_before = offer.ready_at = ready_at(stage, enemy, offer.attack);
    if (!set_has(enemy->stance.support, offer.attack))
        offer.not_before = later_of(offer.ready_at, fair_at(stage, enemy));
    return offer;
}

bool is_still_best(const struct stage *stage, const struct enemy *enemy)
{
    if (!enemy->stance.chooses)
        return is_within_threshold(stage, enemy, enemy->ticket.attack);
    game_ms held = usable_at(stage, enemy, enemy->ticket.attack);
    game_ms soonest = stage->now;
    if (held != NEVER && held > soonest + WORTH_CHANGING_MS)
        soonest_attacks(stage, enemy, &soonest);
    return held != NEVER && held <= soonest + WORTH_CHANGING_MS;
}

bool could_attack_by(const struct stage *stage, const struct enemy *enemy, game_ms time)
{
    FOR_EACH_ATTACK (i, enemy->stance.in_range)
        if (is_within_threshold(stage, enemy, i) && cooldowns_of(stage, enemy)[i] <= time)
            return rested_at(stage, enemy) <= time;
    return false;
}

/* An enemy that the pass leaves out keeps what it holds, and is offered nothing for an ally. */
static bool has_use_for(struct stage *stage, const struct enemy *enemy, int index,
                        struct pass *pass)
{
    const struct attack *attack = enemy->type->attacks[index];
    if (attack->aims_at == AIM_SELF)
        return true;
    if (!holds_ticket_for(enemy, index))
        return ready_at(stage, enemy, index) <= stage->now + LOOK_AHEAD_MS &&
               pass_admits_enemy(pass, enemy) && find_beneficiary(stage, enemy, attack);
    const struct enemy *ally = stage_enemy(stage, enemy->ticket.beneficiary);
    return ally && (!pass_admits_enemy(pass, enemy) || could_support(stage, enemy, attack, ally));
}

void drop_needless_support(struct stage *stage)
{
    struct pass pass = begin_pass(stage, PASS_SUPPORT, WORK_PER_PASS);
    FOR_EACH_ENEMY (enemy, stage) {
        attack_set needed = 0;
        FOR_EACH_ATTACK (i, enemy->stance.support)
            if (has_use_for(stage, enemy, i, &pass))
                set_add(&needed, i);
        enemy->stance.support = needed;
    }
}
