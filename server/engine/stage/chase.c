/* What enemies do about a target that runs: cut the corner, and save their swing until it can land.
 */
#include "engine/stage/lively.h"

#define LONGEST_LEAD_S 1.5F

/* Of the way that is left: a smaller change of aim is not worth an order. */
#define SAME_AIM_SHARE 0.1F
#define SAME_AIM_SHARE_IF_WAITING 0.4F

/* Once in reach, an enemy gains for at most this long and this much of its reach, and then swings.
 */
#define LONGEST_WIND_UP_S 3.6F
#define MOST_SHARE_OF_REACH 0.8F

/* How far inside its reach an attack must start. The rulebook does not say when in a swing the blow
 * falls, so it is taken to be half way. */
static float margin_for(const struct stage *stage, const struct enemy *enemy,
                        const struct attack *attack)
{
    const struct target *target = target_of(stage, enemy);
    if (enemy->bearing.fleeing_mps == 0)
        return 0;
    struct vec2 away = vec2_sub(target->body.position, enemy->body.position);
    struct vec2 run = vec2_scale(target->gait.velocity, (float)attack->duration_ms / 2000);
    float lost_m = vec2_length(vec2_add(away, run)) - vec2_length(away);
    float gained_m =
        max_float(enemy->stance.motion.closing_mps, 0) * (LONGEST_WIND_UP_S - lateness_s(stage));
    return min_float(min_float(lost_m, gained_m),
                     (attack->reach_m - attack->min_reach_m) * MOST_SHARE_OF_REACH);
}

/* The first frame of a resumed fight cannot tell whether anyone runs, so it offers nothing new. */
bool must_gain_first(const struct stage *stage, const struct enemy *enemy,
                     const struct attack *attack)
{
    if (!stage->settings->chase_runners)
        return false;
    if (stage->frame == 1)
        return enemy->right.granted_at < stage->now && enemy->ticket.claim != CLAIM_HELD;
    float margin_m = margin_for(stage, enemy, attack);
    return margin_m > 0 && enemy->tracked.gap_m > attack->reach_m - margin_m;
}

/* A holder also presses in past its slot, to the margin that its swing needs. */
static struct vec2 offset_to_chase(const struct stage *stage, const struct enemy *enemy)
{
    struct vec2 offset = enemy->given.offset;
    if (!holds_right(enemy) || !enemy->stats.melee || !is_being_fled(enemy))
        return offset;
    float nearest_m = enemy->stance.nearest_m;
    float wanted_m = touching_distance(stage, enemy) + nearest_m +
                     (reach_of(enemy) - nearest_m) * (1 - MOST_SHARE_OF_REACH) / 2;
    return vec2_scale(offset, wanted_m / max_float(vec2_length(offset), wanted_m));
}

bool lead_runner(const struct stage *stage, const struct enemy *enemy, struct pass *pass,
                 struct vec2 *aim)
{
    const struct target *target = target_of(stage, enemy);
    if (!enemy->bearing.has_runner || enemy->bearing.is_approached)
        return false;
    const struct order *last = &enemy->sent.order;
    bool has_aim = last->slot == enemy->given.slot && !vec2_equal(last->detour, last->position);
    struct vec2 offset = offset_to_chase(stage, enemy);
    float way_m = vec2_distance(enemy->body.position, vec2_add(target->body.position, offset));
    float lead_s = min_float(way_m / speed_of(enemy), LONGEST_LEAD_S);
    *aim = vec2_add(offset, vec2_scale(target->gait.velocity, lead_s));
    if (has_aim &&
        (target->gait.seen_at != stage->now ||
         vec2_within(*aim, last->detour,
                     way_m * (holds_right(enemy) ? SAME_AIM_SHARE : SAME_AIM_SHARE_IF_WAITING))))
        *aim = last->detour;
    return !stage->terrain ||
           (enemy->tracked.area != AREA_PURSUIT && pass_admits_enemy(pass, enemy) &&
            ground_can_walk(stage->terrain, enemy->body.position,
                            vec2_add(target->body.position, *aim), mover_of(stage, enemy)));
}
