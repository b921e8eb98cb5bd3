/* Keeping the ways that enemies walk clear of each other, and of the walls. */
#include "engine/stage/lively.h"
#include "engine/stage/nearby.h"

#define ELBOW_ROOM_M 0.3F /* that an attacker likes beside its place */
#define LOOKS_AHEAD_M 3.0F
#define BRISK_MPS 8.0F    /* a faster body may get in the way unforeseen */
#define STROLL_SHARE 0.5F /* of its speed, as most games will have it */

/* A holder that has gained nothing for this long goes straight on. */
#define STEERS_FOR_MS 600

/* Shares of the distance between two places: a body nearer to its way makes an enemy swerve, and it
 * then aims to pass this wide. */
#define SWERVES_WITHIN 0.9F
#define PASSES_AT 1.1F

/* Slots alone keep out of each other's way. Posts do not. But a slot moves with its target, and so
 * the way to it is known only while the target is slow. */
bool minds_traffic(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->prowl_ms > 0 && stage->work < WORK_FOR_AVOIDING &&
           !is_on_the_move(target_of(stage, enemy));
}

bool has_room_to_pass(const struct stage *stage, const struct enemy *enemy, struct vec2 centre,
                      struct vec2 direction, float clearance_m)
{
    float length_m = vec2_length(direction);
    if (!stage->terrain || length_m == 0)
        return true;
    struct mover mover = mover_of(stage, enemy);
    for (int side = -1; side <= 1; side += 2) {
        struct vec2 aside = vec2_rotate(direction, (struct vec2){0, (float)side});
        struct vec2 point = vec2_add(centre, vec2_scale(aside, clearance_m / length_m));
        if (ground_fits(stage->terrain, point, mover) &&
            ground_is_open(stage->terrain, centre, point, mover))
            return true;
    }
    return false;
}

bool bumps_into(const struct stage *stage, const struct enemy *enemy, struct vec2 to,
                const struct enemy *other)
{
    float apart_m = apart(stage, enemy, other) * SWERVES_WITHIN;
    struct vec2 from = enemy->body.position;
    struct vec2 start = other->body.position;
    struct vec2 end = place_of(stage, other);
    return comes_upon(start, from, to, apart_m) || comes_upon(end, from, to, apart_m) ||
           comes_upon(to, start, end, apart_m) || lines_cross(from, to, start, end);
}

bool has_clear_way(struct stage *stage, const struct enemy *enemy, struct vec2 to)
{
    if (comes_upon(target_of(stage, enemy)->body.position, enemy->body.position, to,
                   clearance_of(stage, enemy)))
        return false;
    stage->work += stage->enemy_count;
    FOR_EACH_NEARBY (other, stage,
                     box_round(enemy->body.position, to, margin_of(stage, enemy) + ELBOW_ROOM_M))
        if (other != enemy && other->tracked.engaged &&
            (bumps_into(stage, enemy, to, other) ||
             vec2_within(to, place_of(stage, other), apart(stage, enemy, other) + ELBOW_ROOM_M)))
            return false;
    return true;
}

bool is_in_holders_way(struct stage *stage, const struct enemy *enemy, struct vec2 position)
{
    stage->work += stage->enemy_count;
    FOR_EACH_NEARBY (other, stage, box_of_walk(stage, enemy, position))
        if (holds_right(other) &&
            (bumps_into(stage, enemy, position, other) ||
             is_beside_line(position, other->body.position, place_of(stage, other),
                            apart(stage, enemy, other) * OVERLAP_SHARE)))
            return true;
    return false;
}

/* Where its last order will have taken it by the time that the next one comes. */
static struct vec2 expected_position(const struct stage *stage, const struct enemy *enemy)
{
    const struct order *last = &enemy->sent.order;
    struct vec2 from = enemy->body.position;
    if (lateness_s(stage) == 0 || is_swinging(enemy) || last->stands || !enemy->tracked.engaged ||
        (last->slot == NO_SLOT && !last->has_post))
        return from;
    struct vec2 to = last->has_post
                         ? last->post
                         : vec2_add(target_of(stage, enemy)->body.position, last->detour);
    float way_m = speed_of(enemy) * lateness_s(stage) * (last->strolls ? STROLL_SHARE : 1);
    return vec2_add(from, vec2_scale(vec2_sub(to, from), way_m / max_float(vec2_distance(from, to),
                                                                           way_m + ROUNDING_M)));
}

static const struct enemy *first_in_the_way(struct stage *stage, const struct enemy *enemy,
                                            struct vec2 from, struct vec2 to)
{
    const struct enemy *first = NULL;
    float within_m = LOOKS_AHEAD_M + enemy->stats.radius_m;
    stage->work += stage->enemy_count;
    FOR_EACH_NEARBY (other, stage,
                     box_round(from, to, margin_of(stage, enemy) + BRISK_MPS * lateness_s(stage))) {
        if (other == enemy)
            continue;
        struct vec2 body = expected_position(stage, other);
        if (vec2_within(body, from, within_m) && !is_down(&other->body) &&
            passes_origin(vec2_sub(from, body), vec2_sub(to, body),
                          apart(stage, enemy, other) * SWERVES_WITHIN)) {
            first = other;
            within_m = vec2_distance(body, from);
        }
    }
    return first;
}

bool is_about_to_bump(struct stage *stage, const struct enemy *enemy)
{
    const struct enemy *other =
        first_in_the_way(stage, enemy, expected_position(stage, enemy), place_of(stage, enemy));
    return other && (holds_right(other) || is_swinging(other));
}

/* Along a tangent to the body, on the side that its way already leans to if there is room. */
static bool swerve(struct stage *stage, const struct enemy *enemy, struct vec2 to,
                   struct vec2 *aside)
{
    struct vec2 from = expected_position(stage, enemy);
    const struct enemy *other = first_in_the_way(stage, enemy, from, to);
    if (!other)
        return false;
    struct vec2 ahead = vec2_sub(expected_position(stage, other), from);
    float share = apart(stage, enemy, other) / max_float(vec2_length(ahead), ROUNDING_M);
    float sine = min_float(share * PASSES_AT, 1);
    struct vec2 turn = {sqrtf(1 - sine * sine),
                        copysignf(sine, vec2_cross(ahead, vec2_sub(to, from)))};
    for (int side = 0; side < 2; side++, turn.y = -turn.y) {
        *aside = vec2_add(from, vec2_scale(vec2_rotate(ahead, turn), max_float(turn.x, share)));
        if (!is_beside_line(target_of(stage, enemy)->body.position, from, *aside,
                            clearance_of(stage, enemy)) &&
            !first_in_the_way(stage, enemy, from, *aside) &&
            has_open_walk(stage, enemy, enemy->body.position, *aside))
            return true;
    }
    return false;
}

struct vec2 steer(struct stage *stage, const struct enemy *enemy, struct vec2 aim)
{
    const struct target *target = target_of(stage, enemy);
    const struct order *last = &enemy->sent.order;
    if (!minds_traffic(stage, enemy) ||
        (holds_right(enemy) &&
         stage->now -
                 later_of(enemy->right.busy_at, enemy->bearing.backs_off_until + STEERS_FOR_MS) >
             STEERS_FOR_MS))
        return aim;
    if (!stage->samples && last->target == target->id &&
        vec2_equal(last->position, enemy->given.offset))
        return last->detour;
    struct vec2 aside;
    return swerve(stage, enemy, vec2_add(target->body.position, aim), &aside)
               ? vec2_sub(aside, target->body.position)
               : aim;
}
