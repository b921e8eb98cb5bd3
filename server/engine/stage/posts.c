/* The search for a post: a point in the world, which does not move with the player as a slot does.
 * It lies a straight walk away, a stride round the target and nearer to the distance wanted. */
#include "engine/stage/posts.h"

#define LEAST_MOVE_M 0.75F /* it stops short, and must still be seen to move */

/* The later ones are for a crowd or a passage. */
static const struct step {
    float towards;  /* the share of the way to the distance wanted */
    float round;    /* in strides */
    float nearer_m; /* or further, as the stride goes */
} steps[] = {
    {1, 1, 0},     {1, -1, 0},   {1, 0.5F, 0},  {1, -0.5F, 0}, {1, 0, 0},     {1, 2, 0},
    {1, -2, 0},    {1, 3, 0},    {1, -3, 0},    {0.5F, 1, 0},  {0.5F, -1, 0}, {0, 0.6F, 0},
    {0, -0.6F, 0}, {0, 0, 0.8F}, {0, 0, -0.8F}, {0, 0, 1.8F},  {0, 0, -1.8F},
};

static void find_neighbours(struct post_search *search)
{
    struct stage *stage = search->stage;
    const struct enemy *enemy = search->enemy;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        if (other == enemy || is_down(&other->body) ||
            !vec2_within(place_of(stage, other), enemy->body.position,
                         NEIGHBOURS_WITHIN_M + apart(stage, enemy, other)))
            continue;
        search->is_crowded = search->neighbour_count == MOST_NEIGHBOURS;
        if (search->is_crowded)
            return;
        search->neighbours[search->neighbour_count++] = other;
    }
}

void begin_post_search(struct post_search *search, struct stage *stage, struct enemy *enemy,
                       struct vec2 centre)
{
    struct vec2 away = vec2_sub(enemy->body.position, centre);
    float distance_m = vec2_length(away);
    float touching_m = touching_distance(stage, enemy);
    *search = (struct post_search){
        .stage = stage,
        .enemy = enemy,
        .centre = centre,
        .heading = distance_m > 0 ? vec2_scale(away, 1 / distance_m) : (struct vec2){1, 0},
        .distance_m = distance_m,
        .wanted_m = distance_m,
        .least_m = clearance_of(stage, enemy),
        .most_m = touching_m + stage->profile->radii.buffer_m,
    };
    find_neighbours(search);
}

void keep_in_reach(struct post_search *search)
{
    const struct enemy *enemy = search->enemy;
    float touching_m = touching_distance(search->stage, enemy);
    search->least_m = max_float(search->least_m, touching_m + enemy->stance.nearest_m);
    search->most_m = max_float(search->distance_m, touching_m + reach_of(enemy) - LEAST_MOVE_M);
}

static struct vec2 post_for(const struct post_search *search, const struct step *step)
{
    float distance_m = search->distance_m - step->nearer_m * copysignf(1, search->stride_m) +
                       step->towards * (search->wanted_m - search->distance_m);
    float radians = step->round * search->stride_m / max_float(distance_m, MOST_STRIDE_M);
    return vec2_add(search->centre,
                    vec2_scale(vec2_rotate(search->heading, vec2_heading(radians)), distance_m));
}

static bool has_room_at(const struct post_search *search, struct vec2 post, enum care care)
{
    struct stage *stage = search->stage;
    const struct enemy *enemy = search->enemy;
    struct vec2 target = target_of(stage, enemy)->body.position;
    if (comes_upon(target, enemy->body.position, post, clearance_of(stage, enemy)) ||
        treads_on_ally(stage, enemy, post))
        return false;
    if (search->is_crowded)
        return !find_overlap(stage, &(struct position_query){.enemy = enemy, .position = post});
    stage->work += search->neighbour_count;
    for (size_t i = 0; i < search->neighbour_count; i++) {
        const struct enemy *other = search->neighbours[i];
        if (vec2_within(post, place_of(stage, other), apart(stage, enemy, other)) ||
            (care != PUSHES && bumps_into(stage, enemy, post, other)))
            return false;
    }
    return true;
}

static bool will_do(const struct post_search *search, struct vec2 post, enum care care)
{
    struct stage *stage = search->stage;
    const struct enemy *enemy = search->enemy;

    struct vec2 from = enemy->body.position;
    float distance_m = vec2_distance(post, search->centre);
    bool attacks_from_it = holds_right(enemy) || enemy->bearing.called;
    return distance_m >= search->least_m && distance_m <= search->most_m + ROUNDING_M &&
           !vec2_within(post, from, LEAST_MOVE_M) && has_room_at(search, post, care) &&
           !(care == LEAVES_LANES && minds_lanes(stage) &&
             spoils_a_shot(stage, enemy, from, post, attacks_from_it)) &&
           has_open_walk(stage, enemy, from, post) &&
           ground_can_see(stage->terrain, post, search->centre);
}

void send_to_post(struct stage *stage, struct enemy *enemy, struct vec2 post)
{
    enemy->bearing.has_post = true;
    enemy->bearing.post = post;
    pin_position(stage, enemy);
}

bool take_post(const struct post_search *search, enum care care, bool must_gain)
{
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++) {
        struct vec2 post = post_for(search, step);
        if ((must_gain && step->towards == 0) || !will_do(search, post, care))
            continue;
        if (!holds_right(search->enemy))
            leave_slot(search->stage, search->enemy);
        send_to_post(search->stage, search->enemy, post);
        search->enemy->bearing.turned ^= step->round < 0;
        return true;
    }
    return false;
}
