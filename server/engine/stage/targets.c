/* Which target each enemy goes for. */
#include "engine/stage/reach.h"
#include "engine/stage/steps.h"
#include "engine/stage/threat.h"

/* How much further a target seems to an enemy that can neither get to them nor hit them. */
#define OUT_OF_REACH_M 1e5F

/* Whether the enemy ranks those out of its reach after the others. Otherwise it leaves out those
 * that are said to be unreachable, and minds no height. */
static bool ranks_by_reach(const struct stage *stage, const struct enemy *enemy)
{
    return !enemy->stats.is_static && (stage->settings->unreachable_ms > 0 ||
                                       enemy->reported.no_way != 0 || has_threats(stage, enemy));
}

static bool is_candidate(const struct stage *stage, const struct enemy *enemy, target_index target,
                         bool by_reach)
{
    return is_standing(stage, target) && (by_reach || !is_said_unreachable(stage, enemy, target));
}

/* In metres: how far away the target seems, so lower is better. */
static float seeming_distance(const struct stage *stage, const struct enemy *enemy,
                              const struct target *target, bool by_reach)
{
    const struct policy_settings *settings = stage->settings;
    target_index index = index_of(stage, target);
    int rivals = target->followers - (enemy->given.target == index);
    float distance = vec2_distance(enemy->body.position, target->body.position);

    if (is_leashed(stage, enemy, target))
        return INFINITY;
    if (by_reach ? is_out_of_reach(stage, enemy, index)
                 : enemy->stats.is_static &&
                       !has_attack_for_gap(stage, enemy, gap_between(enemy, target)))
        distance += OUT_OF_REACH_M;
    distance += settings->crowding_m * (float)rivals;
    if (!settings->threat_table && enemy->reported.threat.target == index &&
        feels_threat(stage, enemy))
        distance -= settings->threat_m * clamp_float(enemy->reported.threat.share, 0, 1);
    return distance;
}

static const struct target *best_target(const struct stage *stage, const struct enemy *enemy,
                                        bool by_reach)
{
    const struct target *best = NULL;
    float best_distance = 0;
    FOR_EACH_TARGET (target, stage) {
        if (!is_candidate(stage, enemy, index_of(stage, target), by_reach))
            continue;
        float distance = seeming_distance(stage, enemy, target, by_reach);
        if (!best || distance < best_distance ||
            (distance == best_distance && target->id < best->id)) {
            best = target;
            best_distance = distance;
        }
    }
    return best;
}

static bool is_committed(const struct stage *stage, const struct enemy *enemy, bool by_reach)
{
    int hold_ms = stage->settings->target_hold_ms;
    bool is_helpless = by_reach ? is_out_of_reach(stage, enemy, enemy->given.target)
                                : enemy->stats.is_static && !enemy->stance.can_strike;
    if (hold_ms == 0 || enemy->reported.rethinks || is_helpless ||
        is_leashed(stage, enemy, target_of(stage, enemy)))
        return false;
    return enemy->right.claim != CLAIM_NONE || stage->now - enemy->given.targeted_at < hold_ms;
}

/* A brain that must see its quarry is never handed another, whom it may not have seen. */
static bool follows_brain(const struct stage *stage, const struct enemy *enemy, bool by_reach)
{
    target_index quarry = enemy->wants.quarry;
    if (!enemy->wants.attack || !is_standing(stage, quarry))
        return false;
    if (stage->settings->search_last_seen && !enemy->stats.is_static)
        return true;
    return !(by_reach ? is_out_of_reach : is_said_unreachable)(stage, enemy, quarry);
}

static target_index forced_target(const struct stage *stage, const struct enemy *enemy)
{
    const struct reported *reported = &enemy->reported;
    if (stage->now < reported->taunt.until && is_standing(stage, reported->taunt.target))
        return reported->taunt.target;
    return (target_index)(is_standing(stage, reported->requested_target)
                              ? reported->requested_target
                              : NOBODY);
}

target_index choose_target(const struct stage *stage, const struct enemy *enemy)
{
    if (stage->target_count == 1 && is_candidate(stage, enemy, enemy->given.target, false))
        return enemy->given.target;
    target_index forced = forced_target(stage, enemy);
    if (forced != NOBODY)
        return forced;
    bool by_reach = minds_reach(stage) && ranks_by_reach(stage, enemy);
    if (follows_brain(stage, enemy, by_reach))
        return enemy->wants.quarry;

    bool may_stay = is_candidate(stage, enemy, enemy->given.target, by_reach);
    if (may_stay && stage->target_count == 1)
        return enemy->given.target;
    if (stage->settings->threat_table) {
        target_index leader = threat_leader(stage, enemy, enemy->given.target, EVERY_TARGET);
        if (leader != NOBODY)
            return leader;
    }
    if (may_stay && is_committed(stage, enemy, by_reach))
        return enemy->given.target;

    const struct target *best = best_target(stage, enemy, by_reach);
    if (!best) {
        /* Nobody can be reached: the enemy keeps watch on the target that it lost. */
        if (is_standing(stage, enemy->reported.unreachable.target))
            return enemy->reported.unreachable.target;
        return NOBODY;
    }
    if (may_stay &&
        seeming_distance(stage, enemy, best, by_reach) + stage->settings->target_loyalty_m >=
            seeming_distance(stage, enemy, target_of(stage, enemy), by_reach))
        return enemy->given.target;
    return index_of(stage, best);
}

/* The game may have begun a swing that the stage has not heard of, for as long as a ticket is out.
 */
bool must_finish_swing(const struct stage *stage, const struct enemy *enemy, target_index chosen)
{
    target_index present = enemy->given.target;
    bool may_be_swinging = (is_swinging(enemy) && enemy->swing.target == present) ||
                           (enemy->ticket.claim != CLAIM_NONE && enemy->ticket.target == present);
    return chosen != present && may_be_swinging && threat_of(stage, enemy, chosen) > 0 &&
           forced_target(stage, enemy) == NOBODY && is_standing(stage, present) &&
           !is_leashed(stage, enemy, target_of(stage, enemy));
}

void set_target(struct stage *stage, struct enemy *enemy, target_index target)
{
    if (target == enemy->given.target)
        return;
    if (enemy->given.target != NOBODY) {
        recall_right(stage, enemy);
        leave_slot(stage, enemy);
        assert(target_of(stage, enemy)->followers > 0);
        target_of(stage, enemy)->followers--;
    }
    enemy->given.target = target;
    enemy->bearing.near_until = enemy->bearing.confronted_until = 0;
    enemy->given.targeted_at = target == NOBODY ? LONG_AGO : stage->now;
    remember(enemy);
    if (target != NOBODY) {
        assert(target_of(stage, enemy)->id != 0);
        target_of(stage, enemy)->followers++;
        target_of(stage, enemy)->changed = true;
    }
}
