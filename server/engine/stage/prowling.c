/* Waiters prowl: every so often each strolls to a new post. */
#include "engine/stage/posts.h"

#define TURNS_ONE_TIME_IN 4

/* Shares of `prowl_ms` between strolls, and of the buffer ring's distance for their posts. */
#define SHORTEST_PAUSE 0.6
#define LONGEST_PAUSE 1.3
#define NEAREST_POST 0.87
#define FURTHEST_POST 1.05

/* A stroll is not cut short sooner than this, so that none looks like dithering. */
#define SOONEST_CHANGE_MS 1000

/* A waiter with a reason to hurry runs if it has more than this much running to do. */
#define LONGEST_STROLL_S 1.25F

#define OUT_OF_PLACE_M 1.5F /* from the distance that it wants */
#define RESTING_WITHIN_M 0.3F
#define SHIFTS_BACK_M 0.85F /* at most, while it is confronted */

/* Its last post was no use, or it has been stopped on the way. */
static bool is_frozen(const struct stage *stage, const struct enemy *enemy)
{
    return stage->now - enemy->bearing.resting_since >= stage->settings->prowl_ms * 5 / 4;
}

/* Positive if more of its fellows are clockwise of it than anticlockwise, the nearer counting more.
 */
static float crowding(const struct post_search *search)
{
    float sum = 0;
    search->stage->work += search->stage->enemy_count;
    FOR_EACH_ENEMY (other, search->stage) {
        if (other == search->enemy || other->given.target != search->enemy->given.target)
            continue;
        struct vec2 away = vec2_sub(place_of(search->stage, other), search->centre);
        float length_m = max_float(vec2_length(away), ROUNDING_M);
        float nearness = max_float(vec2_dot(search->heading, away) / length_m, 0);
        sum -= copysignf(nearness, vec2_cross(search->heading, away));
    }
    return sum;
}

/* Nearer than this it looks about to strike, and is in the way of those who may. */
static float melee_distance(const struct stage *stage, const struct enemy *enemy)
{
    return touching_distance(stage, enemy) +
           min_float(reach_of(enemy), stage->profile->radii.melee_m);
}

/* It keeps to its habit, unless its fellows are crowded on that side. */
static float choose_stride(const struct post_search *search, struct random *random)
{
    struct bearing *bearing = &search->enemy->bearing;
    struct random habit = draws_for(search->stage, search->enemy, LONG_AGO);
    bearing->turned ^= random_below(random, TURNS_ONE_TIME_IN) == 0;
    float stride_m = (float)random_between(random, LEAST_STRIDE_M, MOST_STRIDE_M);
    float push = search->is_hasty ? 0 : crowding(search);
    if (fabsf(push) >= 1)
        return copysignf(stride_m, push);
    return random_below(&habit, 2) == bearing->turned ? stride_m : -stride_m;
}

static void plan_stroll(struct post_search *search, struct stage *stage, struct enemy *enemy,
                        struct random *random)
{
    const struct target *target = target_of(stage, enemy);
    bool keeps_range = enemy->stance.stands && !is_frozen(stage, enemy);
    bool keeps_distance = keeps_range || enemy->bearing.shut_out;
    bool is_faced = is_confronted(stage, enemy);
    begin_post_search(search, stage, enemy,
                      keeps_distance || is_faced ? target->body.position
                                                 : recent_position(stage, target));

    if (keeps_range)
        keep_in_reach(search);
    if (enemy->bearing.shut_out) /* the tail of a queue makes room for the rest */
        search->most_m += stage->settings->ring_hysteresis_m / 2;
    if (!keeps_distance)
        search->wanted_m =
            slot_distance(stage, enemy, RING_BUFFER) *
            (enemy->bearing.called ? 1
                                   : (float)random_between(random, NEAREST_POST, FURTHEST_POST));
    search->least_m = max_float(
        search->least_m, min_float(search->distance_m, melee_distance(stage, enemy)) - ROUNDING_M);
    if (is_faced) {
        search->wanted_m = min_float(search->wanted_m, search->distance_m);
        search->most_m = min_float(search->most_m, search->distance_m + SHIFTS_BACK_M);
    }
    search->wanted_m = clamp_float(search->wanted_m, search->least_m, search->most_m);

    search->is_hasty = is_on_the_move(target) && !is_frozen(stage, enemy);
    set_stride(search, choose_stride(search, random));
}

/* Getting to the right distance comes before keeping out of the way. */
static bool find_stroll(struct post_search *search)
{
    const struct enemy *enemy = search->enemy;
    bool is_out_of_place = fabsf(search->wanted_m - search->distance_m) > OUT_OF_PLACE_M;
    if (search->is_hasty)
        return take_post(search, KEEPS_CLEAR, false);
    if (is_out_of_place &&
        (take_post(search, LEAVES_LANES, true) || take_post(search, KEEPS_CLEAR, true) ||
         (enemy->bearing.called && enemy->given.in_line == 1 && take_post(search, PUSHES, true))))
        return true;
    return take_post(search, LEAVES_LANES, false) || take_post(search, KEEPS_CLEAR, false) ||
           (is_frozen(search->stage, enemy) && take_post(search, PUSHES, false));
}

static bool stroll(struct stage *stage, struct enemy *enemy, struct random *random)
{
    struct bearing *bearing = &enemy->bearing;
    struct post_search search;
    plan_stroll(&search, stage, enemy, random);
    if (!find_stroll(&search))
        return false;
    bool hurries = bearing->called || is_restless(stage, target_of(stage, enemy));
    bearing->stays = false;
    bearing->strolls = !hurries || vec2_within(bearing->post, enemy->body.position,
                                               speed_of(enemy) * LONGEST_STROLL_S);
    return true;
}

/* At the edge of a great crowd there is no post to be had, but there may be a slot next door. */
static bool shuffle(struct stage *stage, struct enemy *enemy)
{
    int slot = enemy->given.slot != NO_SLOT && is_frozen(stage, enemy)
                   ? find_slot(stage, enemy, ring_of(stage, enemy->given.slot), MOST_STRIDE_M)
                   : NO_SLOT;
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
    return slot != NO_SLOT;
}

/* Otherwise a slot brings it round, by a route. */
static bool is_well_placed(const struct stage *stage, const struct enemy *enemy)
{
    const struct mover line = {.flies = enemy->stats.flies};
    return !stage->terrain || enemy->stance.stands || enemy->bearing.shut_out ||
           enemy->given.found_no_slot || is_frozen(stage, enemy) ||
           ground_is_open(stage->terrain, enemy->body.position,
                          target_of(stage, enemy)->body.position, line);
}

static void move_on(struct stage *stage, struct enemy *enemy)
{
    struct bearing *bearing = &enemy->bearing;
    struct random random = draws_for(stage, enemy, stage->now);
    bool can_wait = follows_slot(enemy) && !is_frozen(stage, enemy);
    bearing->moves_at = stage->now + (can_wait ? SOONEST_CHANGE_MS : SAMPLE_MS);
    if (!is_well_placed(stage, enemy)) {
        bearing->has_post = bearing->stays = false;
        move_pin(stage, enemy);
    } else if (stroll(stage, enemy, &random) || shuffle(stage, enemy)) {
        double pause = random_between(&random, SHORTEST_PAUSE, LONGEST_PAUSE);
        bearing->sent_at = stage->now;
        bearing->moves_at = stage->now + (game_ms)(stage->settings->prowl_ms * pause);
    } else if (bearing->shut_out && !bearing->has_post) {
        stay(stage, enemy); /* a slot would lie somewhere else in the queue */
    }
}

/* The player has moved, or a holder needs the room. */
static bool has_lost_post(struct stage *stage, const struct enemy *enemy)
{
    const struct target *target = target_of(stage, enemy);
    struct vec2 post = place_of(stage, enemy);
    bool is_too_near = !is_confronted(stage, enemy) && !enemy->bearing.shut_out &&
                       vec2_within(post, target->body.position, melee_distance(stage, enemy));
    bool is_too_far = enemy->bearing.called &&
                      !vec2_within(post, recent_position(stage, target),
                                   slot_distance(stage, enemy, RING_BUFFER) + OUT_OF_PLACE_M);
    return is_too_near || is_too_far || is_in_holders_way(stage, enemy, post) ||
           (minds_lanes(stage, enemy) && spoils_a_shot(stage, enemy, post, post, false));
}

static void note_rest(const struct stage *stage, struct enemy *enemy)
{
    struct bearing *bearing = &enemy->bearing;
    bool sets_out = !is_waiter(enemy) &&
                    (enemy->sent.order.stands || enemy->sent.order.role != enemy->given.role);
    if (bearing->resting_since == 0 || sets_out || is_swinging(enemy) ||
        !vec2_within(enemy->body.position, bearing->resting_place, RESTING_WITHIN_M)) {
        bearing->resting_place = enemy->body.position;
        bearing->resting_since = stage->now;
    }
    /* A fight that resumes does not know for how long it has been at its post. */
    if (stage->frame == 1 && bearing->has_post &&
        vec2_within(enemy->body.position, bearing->post, RESTING_WITHIN_M))
        bearing->resting_since = bearing->moves_at = LONG_AGO;
}

void resume_stroll(const struct stage *stage, struct enemy *enemy, struct vec2 post)
{
    struct bearing *bearing = &enemy->bearing;
    bearing->has_post = bearing->strolls = stage->settings->prowl_ms > 0;
    bearing->post = post;
    bearing->sent_at = stage->now;
    replan_stroll(enemy);
}

void replan_stroll(struct enemy *enemy)
{
    enemy->bearing.moves_at = enemy->bearing.sent_at + SOONEST_CHANGE_MS;
}

bool can_prowl(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->prowl_ms > 0 && is_waiter(enemy) && !enemy->stats.is_static &&
           !enemy->wants.has_post && !enemy->bearing.gives_chase;
}

/* Round a full ring a stroll often ends too far off to take over, and then the whole line waits. */
static bool holds_up_line(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->given.in_line == 1 && enemy->given.reason == REASON_RING_FULL &&
           !can_take_over(stage, enemy) && !is_on_the_move(target_of(stage, enemy)) &&
           vec2_within(enemy->body.position, place_of(stage, enemy), RESTING_WITHIN_M);
}

/* In its first second, only so as not to walk into someone. */
static bool must_change_post(struct stage *stage, const struct enemy *enemy)
{
    if (stage->now - enemy->bearing.sent_at >= SOONEST_CHANGE_MS)
        return is_frozen(stage, enemy) || holds_up_line(stage, enemy) ||
               has_lost_post(stage, enemy);
    return !is_restless(stage, target_of(stage, enemy)) && !enemy->bearing.has_runner &&
           is_about_to_bump(stage, enemy);
}

static void review_post(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    bool is_due = stage->now >= enemy->bearing.moves_at;
    if ((is_due || (!follows_slot(enemy) && stage->samples)) && !is_swinging_at_foe(enemy) &&
        pass_admits_enemy(pass, enemy) && (is_due || must_change_post(stage, enemy)))
        move_on(stage, enemy);
}

void prowl(struct stage *stage)
{
    struct pass pass = begin_pass(stage, PASS_POSTS, WORK_FOR_AVOIDING);
    FOR_EACH_ENEMY (enemy, stage) {
        struct bearing *bearing = &enemy->bearing;
        if (!enemy->tracked.engaged)
            continue;
        note_rest(stage, enemy);
        if (can_prowl(stage, enemy)) {
            review_post(stage, enemy, &pass);
        } else {
            if (bearing->has_post && !(holds_right(enemy) && holds_ground(enemy)) &&
                stage->now >= bearing->backs_off_until) {
                bearing->has_post = false;
                move_pin(stage, enemy);
            }
            bearing->moves_at = 0;
        }
    }
}
