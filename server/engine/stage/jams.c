/* Solid bodies wedge: between two who stand, or against each other at a door. An enemy that is
 * getting nowhere steps back or aside for a moment, and then tries again. */
#include "engine/stage/posts.h"

#define STUCK_AFTER_MS 800
#define BACKS_OFF_FOR_MS 700
#define STEP_M 1.5F
#define TOUCH_M 0.25F
#define LEAST_WAY_M 0.75F /* to its place; with less it has all but arrived */

static bool is_stuck(const struct stage *stage, const struct enemy *enemy)
{
    bool is_on_its_way = holds_right(enemy) ? !in_reach(enemy) && !holds_ground(enemy)
                                            : enemy->given.role == ROLE_PURSUE;
    game_ms patience_ms = STUCK_AFTER_MS + (game_ms)(1000 * lateness_s(stage));
    return is_on_its_way && stage->now - enemy->bearing.resting_since >= patience_ms &&
           !enemy->bearing.has_post && !enemy->wants.has_post && !enemy->bearing.is_halted &&
           !(follows_slot(enemy) &&
             vec2_within(enemy->body.position, slot_position(stage, enemy), LEAST_WAY_M));
}

struct jam {
    const struct enemy *ahead; /* the nearest to its target of those whom it touches */
    bool is_mutual;            /* one of those is stuck too */
};

static struct jam find_jam(struct stage *stage, const struct enemy *enemy)
{
    struct jam jam = {0};
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        if (other == enemy || !other->tracked.engaged || !wins_tie(other, enemy) ||
            !vec2_within(enemy->body.position, other->body.position,
                         apart(stage, enemy, other) + TOUCH_M))
            continue;
        if (!jam.ahead || wins_tie(other, jam.ahead))
            jam.ahead = other;
        jam.is_mutual |= is_stuck(stage, other) || stage->now < other->bearing.backs_off_until;
    }
    return jam;
}

/* Straight back helps only if the other is stuck too. Behind one who fights, it would be pacing. */
static void back_off(struct stage *stage, struct enemy *enemy, struct jam jam)
{
    static const double turns[] = {0.2, -0.2, 0.1, -0.1, 0};
    struct random random = draws_for(stage, enemy, stage->now);
    struct vec2 from = enemy->body.position;
    struct vec2 away = vec2_sub(from, jam.ahead->body.position);
    double side = random_below(&random, 2) ? TURN_RADIANS : -TURN_RADIANS;
    away = vec2_scale(away, STEP_M / max_float(vec2_length(away), ROUNDING_M));
    for (size_t i = 0; i < COUNT_OF(turns) - !jam.is_mutual; i++) {
        struct vec2 post = vec2_add(from, vec2_rotate(away, vec2_heading(side * turns[i])));
        if (!has_open_walk(stage, enemy, from, post))
            continue;
        leave_slot(stage, enemy);
        send_to_post(stage, enemy, post);
        enemy->bearing.strolls = false;
        enemy->bearing.backs_off_until = stage->now + BACKS_OFF_FOR_MS;
        return;
    }
}

void clear_jams(struct stage *stage)
{
    if (!stage->settings->usable_rights || !stage->samples)
        return;
    struct pass pass = begin_pass(stage, PASS_JAMS, WORK_FOR_AVOIDING);
    FOR_EACH_ENEMY (enemy, stage) {
        if (!is_stuck(stage, enemy) || !pass_admits_enemy(&pass, enemy))
            continue;
        struct jam jam = find_jam(stage, enemy);
        if (jam.ahead)
            back_off(stage, enemy, jam);
    }
}
