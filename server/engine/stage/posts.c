/* The search for a post: a point in the world, which does not move with the player as a slot does.
 * It lies a straight walk away, a stride round the target and nearer to the distance wanted. */
#include "engine/stage/posts.h"

#include "engine/stage/nearby.h"

#define LEAST_MOVE_M 0.75F /* it stops short, and must still be seen to move */

/* Those after the first few are for a crowd or a passage. */
#define HASTY_STEPS 5
static const struct step {
    float towards;  /* the share of the way to the distance wanted */
    float round;    /* in strides */
    float nearer_m; /* or further, as the stride goes */
} steps[] = {
    {1, 1, 0},     {1, -1, 0},   {1, 0.5F, 0},  {1, -0.5F, 0}, {1, 0, 0},     {1, 2, 0},
    {1, -2, 0},    {1, 3, 0},    {1, -3, 0},    {0.5F, 1, 0},  {0.5F, -1, 0}, {0, 0.6F, 0},
    {0, -0.6F, 0}, {0, 0, 0.8F}, {0, 0, -0.8F}, {0, 0, 1.8F},  {0, 0, -1.8F},
};

static bool is_neighbour(const struct stage *stage, const struct enemy *enemy,
                         const struct enemy *other)
{
    return vec2_within(place_of(stage, other), enemy->body.position,
                       NEIGHBOURS_WITHIN_M + apart(stage, enemy, other));
}

static bool is_crowded(struct stage *stage, const struct enemy *enemy)
{
    int neighbours = 0;
    if (stage->enemy_count <= MOST_NEIGHBOURS)
        return false;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        neighbours += other != enemy && !is_down(&other->body) && is_neighbour(stage, enemy, other);
        if (neighbours > MOST_NEIGHBOURS)
            return true;
    }
    return false;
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
        .is_crowded = is_crowded(stage, enemy),
    };
}

void set_stride(struct post_search *search, float stride_m)
{
    search->stride_m = stride_m;
    memset(search->failed, 0, sizeof search->failed);
}

void keep_in_reach(struct post_search *search)
{
    const struct enemy *enemy = search->enemy;
    float touching_m = touching_distance(search->stage, enemy);
    search->least_m = max_float(search->least_m, touching_m + enemy->stance.nearest_m);
    search->most_m = max_float(search->distance_m, touching_m + reach_of(enemy) - LEAST_MOVE_M);
}

/* A unit vector at nearly this angle, from a series for the tangent of its half. A stride need not
 * be exact, and sines would be much of a search's cost. */
static struct vec2 turn_by(float radians)
{
    float half = radians / 2;
    float tangent = half * (1 + half * half * (1 / 3.0F + half * half / 5));
    return vec2_scale((struct vec2){1 - tangent * tangent, 2 * tangent},
                      1 / (1 + tangent * tangent));
}

static float distance_for(const struct post_search *search, const struct step *step)
{
    return search->distance_m - step->nearer_m * copysignf(1, search->stride_m) +
           step->towards * (search->wanted_m - search->distance_m);
}

static struct vec2 post_for(const struct post_search *search, const struct step *step)
{
    float distance_m = distance_for(search, step);
    float radians = step->round * search->stride_m / max_float(distance_m, MOST_STRIDE_M);
    return vec2_add(search->centre,
                    vec2_scale(vec2_rotate(search->heading, turn_by(radians)), distance_m));
}

/* Each of these gives the least care with which the post is found wanting, or else NO_FAULT. */
#define NO_FAULT (-1)

static int fault_among_others(const struct post_search *search, struct vec2 post, enum care care)
{
    struct stage *stage = search->stage;
    const struct enemy *enemy = search->enemy;
    if (search->is_crowded)
        return find_overlap(stage, &(struct position_query){.enemy = enemy, .position = post})
                   ? PUSHES
                   : NO_FAULT;
    stage->work += stage->enemy_count / BOXES_AT_ONCE;
    FOR_EACH_NEARBY (other, stage, box_of_walk(stage, enemy, post)) {
        stage->work += 2;
        /* An idle body that is no neighbour may be asleep, and so out of the search. */
        if (other == enemy || is_down(&other->body) ||
            !(other->tracked.engaged || is_neighbour(stage, enemy, other)))
            continue;
        if (vec2_within(post, place_of(stage, other), apart(stage, enemy, other)))
            return PUSHES;
        if (care != PUSHES && bumps_into(stage, enemy, post, other))
            return KEEPS_CLEAR;
    }
    return NO_FAULT;
}

static int fault_of(const struct post_search *search, struct vec2 post, enum care care)
{
    struct stage *stage = search->stage;
    const struct enemy *enemy = search->enemy;
    struct vec2 from = enemy->body.position;
    if (vec2_within(post, from, LEAST_MOVE_M) ||
        comes_upon(target_of(stage, enemy)->body.position, from, post, clearance_of(stage, enemy)))
        return PUSHES;
    int fault = fault_among_others(search, post, care);
    if (fault != NO_FAULT)
        return fault;
    bool attacks_from_it = holds_right(enemy) || enemy->bearing.called;
    if (care == LEAVES_LANES && minds_lanes(stage, enemy) &&
        spoils_a_shot(stage, enemy, from, post, attacks_from_it))
        return LEAVES_LANES;
    bool has_room = !treads_on_ally(stage, enemy, post) &&
                    has_open_walk(stage, enemy, from, post) &&
                    ground_can_see(stage->terrain, post, search->centre);
    return has_room ? NO_FAULT : PUSHES;
}

static bool is_at_a_fit_distance(const struct post_search *search, const struct step *step)
{
    float distance_m = distance_for(search, step);
    return distance_m >= search->least_m - ROUNDING_M && distance_m <= search->most_m + ROUNDING_M;
}

void send_to_post(struct stage *stage, struct enemy *enemy, struct vec2 post)
{
    enemy->bearing.has_post = true;
    enemy->bearing.post = post;
    pin_position(stage, enemy);
}

bool take_post(struct post_search *search, enum care care, bool must_gain)
{
    size_t count = search->is_hasty ? HASTY_STEPS : COUNT_OF(steps);
    for (uint32_t left = ~search->failed[care] & ((1U << count) - 1); left != 0; left &= left - 1) {
        int i = __builtin_ctz(left);
        const struct step *step = &steps[i];
        if (must_gain && step->towards == 0)
            continue;
        struct vec2 post = post_for(search, step);
        int fault = is_at_a_fit_distance(search, step) ? fault_of(search, post, care) : PUSHES;
        for (int stricter = fault; stricter >= LEAVES_LANES; stricter--)
            search->failed[stricter] |= 1U << i;
        if (fault != NO_FAULT)
            continue;
        if (!holds_right(search->enemy))
            leave_slot(search->stage, search->enemy);
        send_to_post(search->stage, search->enemy, post);
        search->enemy->bearing.turned ^= step->round < 0;
        return true;
    }
    return false;
}
