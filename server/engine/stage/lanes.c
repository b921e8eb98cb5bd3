/* Lines of fire: a shooter wants one with no ally in it, and the others keep out of it. */
#include "engine/stage/nearby.h"
#include "engine/stage/posts.h"

/* Beside a body, so that a step by either does not close the line. */
#define ROOM_TO_CHOOSE_M 0.25F
#define ROOM_TO_SHOOT_M 0.1F

/* A shooter holds its fire for this long, and then shoots past whoever is there. */
#define PATIENCE_MS 1500
#define MOST_STRIDES_ASIDE 3

static bool has_lane(const struct enemy *enemy)
{
    return holds_right(enemy) && !enemy->stats.melee;
}

static bool is_in_line_of_fire(const struct stage *stage, const struct enemy *shooter,
                               struct vec2 from, const struct enemy *other, struct vec2 at,
                               float room_m)
{
    struct vec2 to = target_of(stage, shooter)->body.position;
    return vec2_dot(vec2_sub(at, from), vec2_sub(to, at)) > 0 &&
           is_beside_line(at, from, to, apart(stage, other, other) / 2 + room_m);
}

/* Against a restless target no line stays as it is for long enough to matter. */
bool minds_lanes(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->clear_shots && stage->work < WORK_FOR_AVOIDING &&
           !is_restless(stage, target_of(stage, enemy));
}

static struct box box_of_shot(const struct stage *stage, const struct enemy *shooter,
                              struct vec2 from)
{
    return box_round(from, target_of(stage, shooter)->body.position, ROOM_TO_CHOOSE_M);
}

static bool would_be_blocked(const struct stage *stage, const struct enemy *shooter,
                             struct vec2 from)
{
    FOR_EACH_NEARBY (other, stage, box_of_shot(stage, shooter, from))
        if (other != shooter && other->tracked.engaged &&
            is_in_line_of_fire(stage, shooter, from, other, place_of(stage, other),
                               ROOM_TO_CHOOSE_M))
            return true;
    return false;
}

bool spoils_a_shot(struct stage *stage, const struct enemy *enemy, struct vec2 start,
                   struct vec2 position, bool to_attack)
{
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        if (!has_lane(other) || other == enemy)
            continue;
        struct vec2 place = place_of(stage, other);
        if (is_in_line_of_fire(stage, other, place, enemy, position, ROOM_TO_CHOOSE_M) ||
            lines_cross(start, position, place, target_of(stage, other)->body.position))
            return true;
    }
    bool shoots = to_attack && (!enemy->stats.melee || is_waiter(enemy));
    return shoots && would_be_blocked(stage, enemy, position);
}

static bool is_line_blocked(struct stage *stage, const struct enemy *shooter)
{
    stage->work += stage->enemy_count;
    FOR_EACH_NEARBY (other, stage, box_of_shot(stage, shooter, shooter->body.position))
        if (other != shooter && !is_down(&other->body) &&
            (is_in_line_of_fire(stage, shooter, shooter->body.position, other, other->body.position,
                                ROOM_TO_SHOOT_M) ||
             (!is_swinging(other) && other->tracked.engaged &&
              lines_cross(shooter->body.position, target_of(stage, shooter)->body.position,
                          other->body.position, place_of(stage, other)))))
            return true;
    return false;
}

static bool step_aside(struct stage *stage, struct enemy *enemy)
{
    struct post_search search;
    begin_post_search(&search, stage, enemy, target_of(stage, enemy)->body.position);
    keep_in_reach(&search);
    enemy->bearing.strolls = false;
    for (int strides = 1; strides <= MOST_STRIDES_ASIDE; strides++) {
        set_stride(&search, (float)strides * LEAST_STRIDE_M);
        if (take_post(&search, LEAVES_LANES, false))
            return true;
    }
    return false;
}

/* False if there is nothing to wait for. */
static bool make_for_clear_line(struct stage *stage, struct enemy *enemy)
{
    if (enemy->stats.is_static || enemy->wants.has_post)
        return false;
    struct vec2 place = place_of(stage, enemy);
    if (!spoils_a_shot(stage, enemy, place, place, true))
        return true; /* it is on its way there, or the other is only passing */
    if (!follows_slot(enemy) && step_aside(stage, enemy))
        return true;
    int slot = enemy->stance.stands ? NO_SLOT : find_slot(stage, enemy, RING_RANGED, INFINITY);
    if (slot == NO_SLOT)
        return false;
    place = position_at(stage, enemy, slot);
    if (spoils_a_shot(stage, enemy, place, place, true))
        return false;
    take_slot(stage, enemy, slot);
    return true;
}

bool is_holding_fire(const struct stage *stage, const struct enemy *enemy, int attack)
{
    if (!enemy->bearing.awaits_clear_line)
        return false;
    game_ms able_at = later_of(enemy->right.granted_at, cooldowns_of(stage, enemy)[attack]);
    return stage->now < later_of(able_at, recovery_ends_at(enemy)) + PATIENCE_MS;
}

void clear_lines_of_fire(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage) {
        bool *awaits = &enemy->bearing.awaits_clear_line;
        if (!has_lane(enemy) || !minds_lanes(stage, enemy))
            *awaits = false;
        else if (stage->samples || enemy->right.granted_at == stage->now)
            *awaits = is_line_blocked(stage, enemy) &&
                      (is_swinging(enemy) || !in_reach(enemy) || make_for_clear_line(stage, enemy));
    }
}
