/* How targets move: at rest, running, restless, or coming for an enemy. */
#include "engine/stage/lively.h"

#define TELEPORTS_OVER_MPS 20
#define TREND_MS 1000
#define FIRST_SAMPLE_SHARE 0.4F /* of the trend, since nothing is known of what came before */

/* A dodge or a strafe turns back sooner, or more sharply, than this. */
#define RUNS_AFTER_MS 1000
#define RUN_COSINE 0.75F
#define RUNS_FROM_SHARE 0.65F /* of an enemy's speed; a slower target is easily caught */

/* A target that covers this much ground without running is restless: nobody can wait close to it.
 */
#define RESTLESS_MPS 2.0F
#define RESTLESS_FOR_MS 3000

#define APPROACH_COSINE 0.8F
#define LEAST_APPROACH_MPS 0.5F
#define OUTPACES_BY 1.25F

static bool is_along(struct vec2 velocity, struct vec2 direction, float cosine, float least_mps)
{
    float speed_mps = vec2_length(velocity);
    return speed_mps >= least_mps &&
           vec2_dot(velocity, direction) >= cosine * speed_mps * vec2_length(direction);
}

/* The mark of a chase, for a fight that has only just resumed and cannot wait to see a trend. */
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

/* A player's is remembered, to the second. */
static void set_restless_until(struct target *target, game_ms time)
{
    if (target->player)
        target->player->memory.changed |= time / 1000 != target->gait.restless_until / 1000;
    target->gait.restless_until = time;
}

static void take_sample(const struct stage *stage, struct target *target)
{
    struct gait *gait = &target->gait;
    float span_ms = (float)(stage->now - gait->seen_at);
    float share = is_first_sample(stage) ? FIRST_SAMPLE_SHARE : min_float(span_ms / TREND_MS, 1);
    gait->velocity = vec2_scale(vec2_sub(target->body.position, gait->position), 1000 / span_ms);
    if (vec2_length(gait->velocity) > TELEPORTS_OVER_MPS)
        gait->velocity = (struct vec2){0};

    if (is_first_sample(stage) && leaves_all_behind(stage, target))
        gait->run_ms = RUNS_AFTER_MS;
    else if (is_along(gait->velocity, gait->trend, RUN_COSINE, LEAST_FLEEING_MPS))
        gait->run_ms = (int)min_float((float)gait->run_ms + span_ms, RUNS_AFTER_MS);
    else
        gait->run_ms = 0;

    gait->trend = vec2_add(vec2_scale(gait->trend, 1 - share), vec2_scale(gait->velocity, share));
    if (gait->run_ms == RUNS_AFTER_MS)
        set_restless_until(target, LONG_AGO);
    else if (vec2_length(gait->trend) >= RESTLESS_MPS)
        set_restless_until(target, stage->now + RESTLESS_FOR_MS);
}

void watch_targets(struct stage *stage)
{
    FOR_EACH_TARGET (target, stage) {
        struct gait *gait = &target->gait;
        if (gait->known && !is_sample_due(stage, gait->seen_at))
            continue;
        if (gait->known)
            take_sample(stage, target);
        gait->known = true;
        gait->position = target->body.position;
        gait->seen_at = stage->now;
    }
}

struct vec2 recent_position(const struct stage *stage, const struct target *target)
{
    struct vec2 lead = vec2_scale(target->gait.trend, TREND_MS / 1000.0F);
    return is_restless(stage, target) ? vec2_sub(target->body.position, lead)
                                      : target->body.position;
}

void watch_target_from(const struct stage *stage, struct enemy *enemy)
{
    const struct target *target = target_of(stage, enemy);
    const struct gait *gait = &target->gait;
    struct bearing *bearing = &enemy->bearing;
    struct vec2 away = vec2_sub(target->body.position, enemy->body.position);
    float target_mps = vec2_length(gait->velocity);
    float leaving_mps = vec2_dot(gait->velocity, away) / max_float(vec2_length(away), ROUNDING_M);

    bearing->has_runner = gait->run_ms == RUNS_AFTER_MS && stage->settings->chase_runners &&
                          target_mps >= speed_of(enemy) * RUNS_FROM_SHARE;
    bearing->fleeing_mps = bearing->has_runner ? max_float(leaving_mps, 0) : 0;
    /* A roll or a strafe that happens to point at the enemy is no approach. */
    bearing->is_approached =
        -leaving_mps >= APPROACH_COSINE * target_mps && target_mps >= LEAST_APPROACH_MPS &&
        !(is_restless(stage, target) && target_mps > speed_of(enemy) * OUTPACES_BY);
    bearing->gives_chase = is_being_fled(enemy) ||
                           (bearing->gives_chase && bearing->has_runner && !bearing->is_approached);
}
