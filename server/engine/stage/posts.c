/* Waiters prowl: every so often each strolls to a new post, a point in the world that does not move
 * with the player as a slot does. A shooter steps aside in the same way. */
#include "engine/random.h"
#include "engine/stage/steps.h"

#define LEAST_STRIDE_M 1.2
#define MOST_STRIDE_M 2.4
#define LEAST_MOVE_M 0.6F
#define MOST_RETREAT_M 3.0F
#define TURNS_ONE_TIME_IN 4
#define RETRY_MS 400

/* A waiter that is called hurries if it has more than this much running to do. */
#define LONGEST_STROLL_S 1.25F

/* A called waiter whose post the player has left this far behind picks another. */
#define LEFT_BEHIND_M 2.0F
#define SOONEST_CHANGE_MS 1000

#define MOST_NEIGHBOURS 32
#define NEIGHBOURS_WITHIN_M 8.0F

/* Shares of the way to the distance that it wants, and of a stride round its target. The later ones
 * are for a crowd or a passage. */
static const struct step {
    float towards, round, nearer_m;
} steps[] = {
    {1, 1, 0},     {1, -1, 0},   {1, 0.5F, 0},  {1, -0.5F, 0}, {1, 0, 0},     {0.5F, 1, 0},
    {0.5F, -1, 0}, {0, 0.6F, 0}, {0, -0.6F, 0}, {0, 0, 0.7F},  {0, 0, -0.7F},
};

/* One enemy's search for a post. */
struct outing {
    struct stage *stage;
    struct enemy *enemy;
    struct vec2 centre, heading; /* its target, and the way from there to it */
    float distance_m, wanted_m, stride_m;
    float least_m, most_m; /* from the centre */
    const struct enemy *neighbours[MOST_NEIGHBOURS];
    size_t neighbour_count;
};

/* From the time and not from a stream, so that no other enemy's draws change these. */
static struct random draws_for(const struct stage *stage, const struct enemy *enemy, game_ms time)
{
    struct random random = {stage->seed + enemy->id};
    return (struct random){random_bits(&random) + (uint64_t)time};
}

static void find_neighbours(struct outing *outing)
{
    const struct enemy *enemy = outing->enemy;
    float within_m = NEIGHBOURS_WITHIN_M;
    outing->stage->work += outing->stage->enemy_count;
    FOR_EACH_ENEMY (other, outing->stage) {
        struct vec2 place = place_of(outing->stage, other);
        if (other == enemy || is_down(&other->body) ||
            !vec2_within(place, enemy->body.position,
                         within_m + apart(outing->stage, enemy, other)))
            continue;
        if (outing->neighbour_count == MOST_NEIGHBOURS) {
            outing->neighbour_count++;
            return;
        }
        outing->neighbours[outing->neighbour_count++] = other;
    }
}

static void begin_outing(struct outing *outing, struct stage *stage, struct enemy *enemy)
{
    struct vec2 centre = target_of(stage, enemy)->body.position;
    struct vec2 away = vec2_sub(enemy->body.position, centre);
    float distance_m = vec2_length(away);
    float touching_m = touching_distance(stage, enemy);
    *outing = (struct outing){
        .stage = stage,
        .enemy = enemy,
        .centre = centre,
        .heading = distance_m > 0 ? vec2_scale(away, 1 / distance_m) : (struct vec2){1, 0},
        .distance_m = distance_m,
        .wanted_m = distance_m,
        .least_m = max_float(touching_m, stage->settings->spacing_m / 2),
        .most_m = touching_m + stage->profile->radii.buffer_m,
    };
    if (enemy->stance.stands || holds_right(enemy)) {
        outing->least_m = max_float(outing->least_m, touching_m + enemy->stance.nearest_m);
        outing->most_m = max_float(distance_m, touching_m + reach_of(enemy) - LEAST_MOVE_M);
    }
    find_neighbours(outing);
}

static struct vec2 post_for(const struct outing *outing, const struct step *step)
{
    float distance_m = outing->distance_m - step->nearer_m +
                       step->towards * (outing->wanted_m - outing->distance_m);
    float round = step->round * outing->stride_m / max_float(distance_m, (float)MOST_STRIDE_M);
    struct vec2 turn = vec2_heading(round);
    struct vec2 from = outing->heading;
    struct vec2 heading = {from.x * turn.x - from.y * turn.y, from.x * turn.y + from.y * turn.x};
    return vec2_add(outing->centre, vec2_scale(heading, distance_m));
}

/* It may walk away from someone whom it already touches. */
static bool is_in_the_way(struct vec2 body, struct vec2 from, struct vec2 to, float apart_m)
{
    return passes_origin(vec2_sub(from, body), vec2_sub(to, body), apart_m * OVERLAP_SHARE);
}

static bool bumps_into_anyone(const struct outing *outing, struct vec2 post)
{
    struct stage *stage = outing->stage;
    const struct enemy *enemy = outing->enemy;
    struct vec2 from = enemy->body.position;
    if (is_in_the_way(outing->centre, from, post, outing->least_m) ||
        treads_on_ally(stage, enemy, post))
        return true;
    if (outing->neighbour_count > MOST_NEIGHBOURS)
        return find_overlap(stage, &(struct position_query){.enemy = enemy, .position = post});
    stage->work += outing->neighbour_count;
    for (size_t i = 0; i < outing->neighbour_count; i++) {
        const struct enemy *other = outing->neighbours[i];
        struct vec2 place = place_of(stage, other);
        float apart_m = apart(stage, enemy, other);
        if (vec2_within(post, place, apart_m) || is_in_the_way(place, from, post, apart_m) ||
            is_in_the_way(other->body.position, from, post, apart_m))
            return true;
    }
    return false;
}

static bool will_do(const struct outing *outing, struct vec2 post, bool minds_lanes)
{
    struct stage *stage = outing->stage;
    const struct enemy *enemy = outing->enemy;
    const struct terrain *terrain = stage->terrain;
    struct vec2 from = enemy->body.position;
    float distance_m = vec2_distance(post, outing->centre);
    return distance_m >= outing->least_m && distance_m <= outing->most_m + ROUNDING_M &&
           !vec2_within(post, from, LEAST_MOVE_M) && !bumps_into_anyone(outing, post) &&
           !(minds_lanes && spoils_a_shot(stage, enemy, from, post, holds_right(enemy))) &&
           (!terrain || (ground_fits(terrain, post, mover_of(stage, enemy)) &&
                         ground_can_walk(terrain, from, post, mover_of(stage, enemy)) &&
                         ground_can_see(terrain, post, outing->centre)));
}

static bool take_post(const struct outing *outing, bool minds_lanes)
{
    struct bearing *bearing = &outing->enemy->bearing;
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++) {
        struct vec2 post = post_for(outing, step);
        if (!will_do(outing, post, minds_lanes))
            continue;
        leave_slot(outing->stage, outing->enemy);
        bearing->has_post = true;
        bearing->post = post;
        bearing->turned ^= step->round < 0;
        pin_position(outing->stage, outing->enemy);
        return true;
    }
    return false;
}

bool step_aside(struct stage *stage, struct enemy *enemy)
{
    struct outing outing;
    begin_outing(&outing, stage, enemy);
    enemy->bearing.strolls = false;
    for (int strides = 1; strides <= 3; strides++) {
        outing.stride_m = (float)strides * (float)LEAST_STRIDE_M;
        if (take_post(&outing, true))
            return true;
    }
    return false;
}

static float wanted_distance(const struct outing *outing, struct random *random)
{
    const struct stage *stage = outing->stage;
    const struct enemy *enemy = outing->enemy;
    float wanted_m = slot_distance(stage, enemy, RING_BUFFER);
    if (enemy->stance.stands || enemy->bearing.shut_out)
        return min_float(outing->distance_m, outing->most_m);
    if (!enemy->bearing.called)
        wanted_m *= (float)random_between(random, 0.87, 1.05);
    return min_float(min_float(wanted_m, outing->most_m),
                     outing->distance_m + (is_confronted(stage, enemy) ? 0 : MOST_RETREAT_M));
}

static bool stroll(struct stage *stage, struct enemy *enemy, struct random *random)
{
    struct bearing *bearing = &enemy->bearing;
    struct random habit = draws_for(stage, enemy, LONG_AGO);
    struct outing outing;
    begin_outing(&outing, stage, enemy);
    if (is_confronted(stage, enemy))
        outing.most_m = min_float(outing.most_m, outing.distance_m + LEAST_MOVE_M + ROUNDING_M);
    bearing->turned ^= random_below(random, TURNS_ONE_TIME_IN) == 0;
    outing.wanted_m = wanted_distance(&outing, random);
    outing.stride_m = (float)random_between(random, LEAST_STRIDE_M, MOST_STRIDE_M) *
                      (random_below(&habit, 2) == bearing->turned ? 1.0F : -1.0F);
    if (!(minds_lanes(stage) && take_post(&outing, true)) && !take_post(&outing, false))
        return false;
    bearing->stays = false;
    bearing->strolls = !bearing->called || vec2_within(bearing->post, enemy->body.position,
                                                       speed_of(enemy) * LONGEST_STROLL_S);
    return true;
}

/* Otherwise a slot brings it round, by a route. */
static bool is_well_placed(const struct stage *stage, const struct enemy *enemy)
{
    const struct mover line = {.flies = enemy->stats.flies};
    return !stage->terrain || enemy->stance.stands || enemy->bearing.shut_out ||
           enemy->given.found_no_slot ||
           ground_is_open(stage->terrain, enemy->body.position,
                          target_of(stage, enemy)->body.position, line);
}

/* At the edge of a great crowd there is no post to be had, but there may be a slot next door. */
static bool shuffle(struct stage *stage, struct enemy *enemy)
{
    if (enemy->given.slot == NO_SLOT ||
        !vec2_within(enemy->body.position, slot_position(stage, enemy), LEAST_MOVE_M))
        return false;
    int slot = find_slot(stage, enemy, ring_of(stage, enemy->given.slot), (float)MOST_STRIDE_M);
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
    return slot != NO_SLOT;
}

static void move_on(struct stage *stage, struct enemy *enemy)
{
    struct bearing *bearing = &enemy->bearing;
    struct random random = draws_for(stage, enemy, stage->now);
    bool may_stroll = is_well_placed(stage, enemy);
    if (!may_stroll)
        bearing->has_post = bearing->stays = false;
    bool moves = may_stroll && (stroll(stage, enemy, &random) || shuffle(stage, enemy));
    game_ms pause_ms = (game_ms)(stage->settings->prowl_ms * random_between(&random, 0.6, 1.3));
    bearing->moves_at = stage->now + (moves ? pause_ms : RETRY_MS);
    bearing->moved_at = stage->now;
}

/* A holder has taken it or shoots across it, or the player has left it behind. */
static bool has_lost_post(struct stage *stage, const struct enemy *enemy)
{
    struct vec2 post = enemy->bearing.post;
    if (stage->now - enemy->bearing.moved_at < SOONEST_CHANGE_MS)
        return false;
    return (enemy->bearing.called &&
            !vec2_within(post, target_of(stage, enemy)->body.position,
                         slot_distance(stage, enemy, RING_BUFFER) + LEFT_BEHIND_M)) ||
           find_overlap(stage, &(struct position_query){.enemy = enemy, .position = post}) ||
           (minds_lanes(stage) && spoils_a_shot(stage, enemy, post, post, false));
}

bool can_prowl(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->prowl_ms > 0 && is_waiter(enemy) && !enemy->stats.is_static &&
           !enemy->wants.has_post && !is_being_fled(stage, enemy);
}

void prowl(struct stage *stage)
{
    struct pass pass = begin_pass(stage, PASS_POSTS, WORK_PER_PASS / 2);
    FOR_EACH_ENEMY (enemy, stage) {
        struct bearing *bearing = &enemy->bearing;
        if (!can_prowl(stage, enemy)) {
            bearing->has_post &= holds_right(enemy) && holds_ground(enemy);
            bearing->moves_at = 0;
            continue;
        }
        bool is_due = stage->now >= bearing->moves_at;
        if (is_swinging_at_foe(enemy) ||
            !(is_due || (bearing->has_post && is_looking(stage, enemy))) ||
            !pass_admits_enemy(&pass, enemy))
            continue;
        if (is_due || has_lost_post(stage, enemy))
            move_on(stage, enemy);
    }
}
