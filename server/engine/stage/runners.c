/* How targets move, and what enemies do about one that runs: cut the corner, and save their swing
 * until it can land. */
#include "engine/stage/steps.h"

#define TREND_MS 1000
#define FIRST_SAMPLE_SHARE 0.4F /* of the trend, since nothing is known of what came before */

/* A dodge or a strafe turns back sooner, or more sharply, than this. */
#define RUNS_AFTER_MS 1000
#define RUN_COSINE 0.75F

/* A target that covers this much ground with no trend is restless: nobody can wait close to it. */
#define RESTLESS_MPS 2.0F
#define RESTLESS_FOR_MS 3000

#define APPROACH_COSINE 0.8F
#define LEAST_APPROACH_MPS 0.5F

#define LONGEST_LEAD_S 1.5F

/* An enemy gains on a runner for at most this long, and this much of its reach, before it swings.
 */
#define LONGEST_WIND_UP_S 4.25F
#define MOST_SHARE_OF_REACH 0.8F

static bool is_along(struct vec2 velocity, struct vec2 direction, float cosine, float least_mps)
{
    float speed_mps = vec2_length(velocity);
    return speed_mps >= least_mps &&
           vec2_dot(velocity, direction) >= cosine * speed_mps * vec2_length(direction);
}

/* A fight that has only just opened, or resumed, cannot wait to see a trend. */
static bool leaves_all_behind(const struct stage *stage, const struct target *target)
{
    bool has_lead = false;
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->given.target != index_of(stage, target))
            continue;
        struct vec2 away = vec2_sub(target->body.position, enemy->body.position);
        if (!is_along(target->gait.velocity, away, 0, LEAST_FLEEING_MPS))
            return false;
        has_lead |= !in_reach(enemy);
    }
    return has_lead;
}

static void watch_target(const struct stage *stage, struct target *target)
{
    struct gait *gait = &target->gait;
    game_ms span_ms = stage->now - gait->seen_at;
    if (gait->known && !is_sample_due(stage, gait->seen_at))
        return;
    if (gait->known) {
        float share =
            stage->frame == 2 ? FIRST_SAMPLE_SHARE : min_float((float)span_ms / TREND_MS, 1);
        gait->velocity =
            vec2_scale(vec2_sub(target->body.position, gait->position), 1000 / (float)span_ms);
        bool keeps_on = is_along(gait->velocity, gait->trend, RUN_COSINE, LEAST_FLEEING_MPS);
        gait->run_ms = keeps_on ? min_int(gait->run_ms + SAMPLE_MS, RUNS_AFTER_MS) : 0;
        if (stage->frame == 2 && leaves_all_behind(stage, target))
            gait->run_ms = RUNS_AFTER_MS;
        gait->trend =
            vec2_add(vec2_scale(gait->trend, 1 - share), vec2_scale(gait->velocity, share));
        if (gait->run_ms == RUNS_AFTER_MS)
            gait->restless_until = 0;
        else if (vec2_length(gait->trend) >= RESTLESS_MPS)
            gait->restless_until = stage->now + RESTLESS_FOR_MS;
    }
    gait->known = true;
    gait->position = target->body.position;
    gait->seen_at = stage->now;
}

void watch_targets(struct stage *stage)
{
    FOR_EACH_TARGET (target, stage)
        watch_target(stage, target);
}

static bool is_chased(const struct stage *stage, const struct target *target)
{
    return stage->settings->chase_runners && target->gait.run_ms == RUNS_AFTER_MS;
}

bool is_restless(const struct stage *stage, const struct target *target)
{
    return stage->now < target->gait.restless_until;
}

struct vec2 haunt_of(const struct stage *stage, const struct target *target)
{
    struct vec2 lead = vec2_scale(target->gait.trend, TREND_MS / 1000.0F);
    return is_restless(stage, target) ? vec2_sub(target->body.position, lead)
                                      : target->body.position;
}

bool is_approached(const struct stage *stage, const struct enemy *enemy)
{
    const struct target *target = target_of(stage, enemy);
    bool outpaces = vec2_length(target->gait.velocity) > speed_of(enemy) * 1.25F;
    return !(outpaces && is_restless(stage, target)) &&
           is_along(target->gait.velocity, vec2_sub(enemy->body.position, target->body.position),
                    APPROACH_COSINE, LEAST_APPROACH_MPS);
}

float fleeing_mps(const struct stage *stage, const struct enemy *enemy)
{
    const struct target *target = target_of(stage, enemy);
    if (!is_chased(stage, target))
        return 0;
    struct vec2 away = vec2_sub(target->body.position, enemy->body.position);
    float length_m = vec2_length(away);
    return length_m > 0 ? max_float(vec2_dot(target->gait.velocity, away) / length_m, 0) : 0;
}

/* The rulebook does not say when in a swing the blow falls, so it is taken to be half way. */
float margin_for_runner(const struct stage *stage, const struct enemy *enemy,
                        const struct attack *attack)
{
    float lost_m = fleeing_mps(stage, enemy) * (float)attack->duration_ms / 2000;
    float gained_m =
        max_float(enemy->stance.motion.closing_mps, 0) * (LONGEST_WIND_UP_S - lateness_s(stage));
    return min_float(min_float(lost_m, gained_m),
                     (attack->reach_m - attack->min_reach_m) * MOST_SHARE_OF_REACH);
}

/* A holder also presses in past its slot, to the margin that its swing needs. */
static struct vec2 offset_to_chase(const struct stage *stage, const struct enemy *enemy)
{
    struct vec2 offset = enemy->given.offset;
    if (!holds_right(enemy) || !enemy->stats.melee || !is_being_fled(stage, enemy))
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
    if (!is_chased(stage, target) || is_approached(stage, enemy))
        return false;
    const struct order *last = &enemy->sent.order;
    bool has_aim = last->slot == enemy->given.slot && !vec2_equal(last->detour, last->position);
    struct vec2 offset = offset_to_chase(stage, enemy);
    float way_m = vec2_distance(enemy->body.position, vec2_add(target->body.position, offset));
    float lead_s = min_float(way_m / speed_of(enemy), LONGEST_LEAD_S);
    *aim = has_aim && target->gait.seen_at != stage->now
               ? last->detour
               : vec2_add(offset, vec2_scale(target->gait.velocity, lead_s));
    return !stage->terrain ||
           (enemy->tracked.area != AREA_PURSUIT && pass_admits_enemy(pass, enemy) &&
            ground_can_walk(stage->terrain, enemy->body.position,
                            vec2_add(target->body.position, *aim), mover_of(stage, enemy)));
}
