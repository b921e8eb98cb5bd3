/* The steps that `lively` adds to an allocation, and what the other steps ask of them. Each does
 * nothing, and each answer is `steady`'s, while its setting is off. */
#pragma once

#include "engine/random.h"
#include "engine/stage/places.h"

/* How often motion is measured, and the costlier questions are asked. With lively steps, the frames
 * in between are no surveys unless something happens. */
#define SAMPLE_MS 200
#define RELAXED_SAMPLE_MS 250 /* with lively steps, while orders reach the game promptly */

#define LEAST_FLEEING_MPS 1.0F
#define MOST_SHUFFLING_MPS 1.0F

/* A frame that has done this much has a crowd in which no line or way would be clear. */
#define WORK_FOR_AVOIDING (WORK_PER_PASS / 2)

/* gait.c. A restless target dodges or strafes, and its recent position is smoothed. */
void watch_targets(struct stage *stage);
void watch_target_from(const struct stage *stage, struct enemy *enemy);
struct vec2 recent_position(const struct stage *stage, const struct target *target);

/* chase.c. Whether the attack would miss a target that runs away, though a later one could land. */
bool must_gain_first(const struct stage *stage, const struct enemy *enemy,
                     const struct attack *attack);

/* Sets the offset from a running target to make for. False if the enemy is to make for its slot. */
bool lead_runner(const struct stage *stage, const struct enemy *enemy, struct pass *pass,
                 struct vec2 *aim);

/* calls.c */
void call_successors(struct stage *stage);
void resume_call(const struct stage *stage, struct enemy *enemy);
void begin_turn(struct stage *stage, struct enemy *enemy); /* just before it gets the right */
bool can_take_over(const struct stage *stage, const struct enemy *enemy);
bool is_owed_an_answer(const struct stage *stage, const struct enemy *enemy);
bool goes_out_of_turn(const struct stage *stage, const struct enemy *enemy);

/* staying.c */
void forget_bearings(struct stage *stage); /* at a reload, if no step is left to keep them */
void settle_enemies(struct stage *stage);
void settle_leavers(struct stage *stage);
bool could_stay(struct stage *stage, const struct enemy *enemy);
void stay(struct stage *stage, struct enemy *enemy);

/* prowling.c */
void prowl(struct stage *stage);
void resume_stroll(const struct stage *stage, struct enemy *enemy, struct vec2 post);
void replan_stroll(struct enemy *enemy);
bool can_prowl(const struct stage *stage, const struct enemy *enemy);

/* traffic.c. A walk is the straight line from the enemy's body to the point. */
bool minds_traffic(const struct stage *stage, const struct enemy *enemy);

bool bumps_into(const struct stage *stage, const struct enemy *enemy, struct vec2 to,
                const struct enemy *other);
bool is_about_to_bump(struct stage *stage, const struct enemy *enemy); /* into a holder */
bool has_clear_way(struct stage *stage, const struct enemy *enemy, struct vec2 to);
bool is_in_holders_way(struct stage *stage, const struct enemy *enemy, struct vec2 position);

/* `aim`, which is an offset from its target, or else one that leads round a body in the way. */
struct vec2 steer(struct stage *stage, const struct enemy *enemy, struct vec2 aim);

/* Whether the map lets the enemy walk along `direction` past a body at `centre`. */
bool has_room_to_pass(const struct stage *stage, const struct enemy *enemy, struct vec2 centre,
                      struct vec2 direction, float clearance_m);

/* jams.c */
void clear_jams(struct stage *stage);

/* lanes.c */
void clear_lines_of_fire(struct stage *stage);
bool is_holding_fire(const struct stage *stage, const struct enemy *enemy, int attack);
bool minds_lanes(const struct stage *stage, const struct enemy *enemy);

/* Whether a shot would be spoilt by the enemy's standing at `position`, or walking there from
 * `start`. If it is there `to_attack`, its own line to its target counts too. */
bool spoils_a_shot(struct stage *stage, const struct enemy *enemy, struct vec2 start,
                   struct vec2 position, bool to_attack);

static inline bool has_lively_steps(const struct stage *stage)
{
    const struct policy_settings *settings = stage->settings;
    return settings->prowl_ms > 0 || settings->hold_ground || settings->answer_blows ||
           settings->stay_in_reach || settings->chase_runners || settings->usable_rights ||
           settings->clear_shots;
}

/* How late this frame's orders will be, going by the frames that the game has not acknowledged.
 * Beyond half a second there is no telling where anyone will be. */
static inline float lateness_s(const struct stage *stage)
{
    float frames = (float)(stage->frame - 1 - stage->acknowledged);
    return min_float(frames * (float)stage->frame_ms / 1000, 0.5F);
}

/* A fight that opens, or resumes, takes its first sample as soon as it can. */
static inline bool is_first_sample(const struct stage *stage)
{
    return stage->surveys == 2 && stage->elapsed_ms > 0;
}

static inline bool is_sample_due(const struct stage *stage, game_ms last_at)
{
    if (!has_lively_steps(stage))
        return stage->now - last_at >= SAMPLE_MS;
    return stage->samples && stage->now - last_at >= (is_first_sample(stage) ? 1 : SAMPLE_MS / 2);
}

/* From the time and not from a stream, so that no other enemy's draws change these. */
static inline struct random draws_for(const struct stage *stage, const struct enemy *enemy,
                                      game_ms time)
{
    struct random random = {stage->seed + enemy->id};
    return (struct random){random_bits(&random) + (uint64_t)time};
}

/* One that cannot reach its target is the navigator's to place. */
static inline bool is_waiter(const struct enemy *enemy)
{
    return enemy->given.role == ROLE_WAIT && enemy->given.reason != REASON_UNREACHABLE;
}

static inline bool is_restless(const struct stage *stage, const struct target *target)
{
    return stage->now < target->gait.restless_until;
}

static inline bool is_on_the_move(const struct target *target)
{
    return vec2_length(target->gait.velocity) > MOST_SHUFFLING_MPS;
}

static inline bool is_confronted(const struct stage *stage, const struct enemy *enemy)
{
    return stage->now < enemy->bearing.confronted_until;
}

static inline bool is_being_fled(const struct enemy *enemy)
{
    return enemy->bearing.fleeing_mps >= LEAST_FLEEING_MPS;
}
