/* Which target each enemy goes for. */
#include "engine/stage/steps.h"

/* How much further a target seems to an enemy that can neither reach them nor move. */
#define OUT_OF_REACH_M 1e5F

_Static_assert(MAX_TARGETS <= 64, "each has a bit in also_unreachable");

static bool is_reachable(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    const struct reported *reported = &enemy->reported;
    return is_standing(stage, target) && !is_in_force(stage, reported->unreachable, target) &&
           (stage->now >= reported->also_unreachable_until ||
            !(reported->also_unreachable >> target & 1));
}

/* In metres: how far away the target seems, so lower is better. */
static float seeming_distance(const struct stage *stage, const struct enemy *enemy,
                              const struct target *target)
{
    const struct policy_settings *settings = stage->settings;
    target_index index = index_of(stage, target);
    int rivals = target->followers - (enemy->given.target == index);
    float distance = vec2_distance(enemy->body.position, target->body.position);

    if (is_leashed(stage, enemy, target))
        return INFINITY;
    if (enemy->stats.is_static && !has_attack_for_gap(stage, enemy, gap_between(enemy, target)))
        distance += OUT_OF_REACH_M;
    distance += settings->crowding_m * (float)rivals;
    if (enemy->reported.threat.target == index && feels_threat(stage, enemy))
        distance -= settings->threat_m * clamp_float(enemy->reported.threat.share, 0, 1);
    return distance;
}

static const struct target *best_target(const struct stage *stage, const struct enemy *enemy)
{
    const struct target *best = NULL;
    float best_distance = 0;
    FOR_EACH_TARGET (target, stage) {
        if (!is_reachable(stage, enemy, index_of(stage, target)))
            continue;
        float distance = seeming_distance(stage, enemy, target);
        if (!best || distance < best_distance ||
            (distance == best_distance && target->id < best->id)) {
            best = target;
            best_distance = distance;
        }
    }
    return best;
}

static bool is_committed(const struct stage *stage, const struct enemy *enemy)
{
    int hold_ms = stage->settings->target_hold_ms;
    bool is_helpless = enemy->stats.is_static && !enemy->stance.can_strike;
    if (hold_ms == 0 || enemy->reported.rethinks || is_helpless ||
        is_leashed(stage, enemy, target_of(stage, enemy)))
        return false;
    return enemy->right.claim != CLAIM_NONE || stage->now - enemy->given.targeted_at < hold_ms;
}

target_index choose_target(const struct stage *stage, const struct enemy *enemy)
{
    if (stage->now < enemy->reported.taunt.until &&
        is_standing(stage, enemy->reported.taunt.target))
        return enemy->reported.taunt.target;
    if (is_standing(stage, enemy->reported.requested_target))
        return enemy->reported.requested_target;
    if (enemy->wants.attack && is_reachable(stage, enemy, enemy->wants.quarry))
        return enemy->wants.quarry;

    bool may_stay = is_reachable(stage, enemy, enemy->given.target);
    if (may_stay && (stage->target_count == 1 || is_committed(stage, enemy)))
        return enemy->given.target;

    const struct target *best = best_target(stage, enemy);
    if (!best) {
        /* Nobody can be reached: the enemy keeps watch on the target that it lost. */
        if (is_standing(stage, enemy->reported.unreachable.target))
            return enemy->reported.unreachable.target;
        return NOBODY;
    }
    if (may_stay && seeming_distance(stage, enemy, best) + stage->settings->target_loyalty_m >=
                        seeming_distance(stage, enemy, target_of(stage, enemy)))
        return enemy->given.target;
    return index_of(stage, best);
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
    enemy->given.targeted_at = target == NOBODY ? LONG_AGO : stage->now;
    remember(enemy);
    if (target != NOBODY) {
        assert(target_of(stage, enemy)->id != 0);
        target_of(stage, enemy)->followers++;
        target_of(stage, enemy)->changed = true;
    }
}
