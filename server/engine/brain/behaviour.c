/* What each state does in real time: ask to attack, or pick a post to walk to. */
#include "engine/brain/brain.h"
#include "engine/brain/escape.h"
#include "engine/brain/trail.h"
#include "engine/stage/pass.h"

#define THINK_EVERY_MS 200
#define SEARCHES_PER_SURVEY 2
#define SPOTS_PER_SEARCH 400
#define SEARCH_AGAIN_MS 1000
#define LOOK_ABOUT_MS 400
#define ARRIVED_M 0.5F
#define PATROL_TRIES 4

/* One who flees looks for its next leg from this far before the end, so that it need not stop. */
#define NEXT_LEG_WITHIN_M 1.5F

static void note_change(struct enemy *enemy)
{
    enemy->sent.directions_changed = true;
    remember(enemy);
}

static void set_post(struct enemy *enemy, struct vec2 post, bool is_cover)
{
    struct mind *mind = &enemy->agent->mind;
    if (!enemy->wants.has_post || !vec2_equal(post, mind->post))
        note_change(enemy);
    enemy->wants.has_post = true;
    mind->post = post;
    mind->has_cover = is_cover;
}

static void leave_post(struct enemy *enemy)
{
    if (enemy->wants.has_post)
        note_change(enemy);
    enemy->wants.has_post = enemy->agent->mind.has_cover = false;
}

struct vec2 brain_point_near(struct brains *brains, const struct stage *stage,
                             const struct enemy *enemy, struct vec2 centre, float within_m)
{
    for (int tries = 0; tries < PATROL_TRIES; tries++) {
        struct vec2 heading = vec2_heading(random_between(&brains->random, 0, TURN_RADIANS));
        float distance_m = (float)random_between(&brains->random, 0, within_m);
        struct vec2 point = vec2_add(centre, vec2_scale(heading, distance_m));
        if (has_open_walk(stage, enemy, centre, point))
            return point;
    }
    return centre;
}

static bool is_on_its_way(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->wants.has_post &&
           !vec2_within(enemy->body.position, enemy->agent->mind.post, ARRIVED_M) &&
           stage->now >= enemy->agent->stuck.until;
}

static void patrol(struct brains *brains, const struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    bool on_its_way = is_on_its_way(stage, enemy);
    if (!on_its_way && stage->now < mind->dawdling_until)
        return;
    if (!on_its_way)
        set_post(enemy, brain_patrol_point(brains, stage, enemy), false);
    mind->dawdling_until = stage->now + (game_ms)random_between(&brains->random, 500, 2500);
}

void brain_pause_patrol(struct enemy *enemy, game_ms until)
{
    leave_post(enemy);
    enemy->agent->mind.dawdling_until = until;
}

static void search(struct brains *brains, const struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    if (mind->trail == TRAIL_LOST)
        set_post(enemy, next_search_point(brains, stage, enemy), false);
    else if (is_on_its_way(stage, enemy))
        mind->dawdling_until = stage->now + LOOK_ABOUT_MS;
    else if (stage->now >= mind->dawdling_until) {
        set_post(enemy, next_search_point(brains, stage, enemy), false);
        mind->dawdling_until = stage->now + LOOK_ABOUT_MS;
    }
}

static bool start_search(struct brains *brains, const struct stage *stage,
                         const struct enemy *enemy)
{
    if (brains->searches_left == 0 ||
        !ground_explore(stage->terrain, enemy->body.position, mover_of(stage, enemy)))
        return false;
    brains->searches_left--;
    return true;
}

/* Keeps the cover that it has while that is good. If it finds none, it looks again in a while. */
static void take_cover(struct brains *brains, const struct scout *scout, struct enemy *enemy,
                       enum spot_kind kind)
{
    const struct stage *stage = scout->stage;
    struct mind *mind = &enemy->agent->mind;
    if (enemy->wants.has_post && is_good_spot(scout, kind, mind->post))
        return;
    if (kind == SPOT_TO_SNIPE)
        leave_post(enemy);
    if (stage->now < mind->dawdling_until || !start_search(brains, stage, enemy))
        return;

    struct vec2 spot;
    if (find_spot(scout, kind, SPOTS_PER_SEARCH, brains->work_per_search, &spot))
        set_post(enemy, spot, true);
    if (!enemy->wants.has_post || !is_good_spot(scout, kind, mind->post))
        mind->dawdling_until = stage->now + SEARCH_AGAIN_MS;
}

/* It goes a straight leg at a time, since the navigator's way to the cover may lead through its
 * target. It turns to fight if it has nowhere to go. */
static void flee(struct brains *brains, const struct scout *scout, struct enemy *enemy)
{
    const struct stage *stage = scout->stage;
    struct mind *mind = &enemy->agent->mind;
    if (enemy->wants.has_post && !is_clear_of_foes(scout, mind->post)) {
        leave_post(enemy);
        mind->dawdling_until = stage->now;
    }
    if (enemy->wants.has_post &&
        (mind->has_cover ? is_good_spot(scout, SPOT_TO_HIDE, mind->post)
                         : !vec2_within(enemy->body.position, mind->post, NEXT_LEG_WITHIN_M)))
        return;
    if (stage->now < mind->dawdling_until || !start_search(brains, stage, enemy))
        return;

    const struct escape escape = find_escape(scout, SPOTS_PER_SEARCH, brains->work_per_search);
    if (mind->state == BRAIN_RETREAT && is_cornered(scout, &escape)) {
        leave_post(enemy);
        turn_to_fight(stage, enemy);
        enemy->wants.attack = true;
        return;
    }
    if (escape.has_leg)
        set_post(enemy, escape.leg, escape.is_last_leg);
    if (!escape.has_leg || (escape.is_last_leg && !escape.hides))
        mind->dawdling_until = stage->now + SEARCH_AGAIN_MS;
}

static void retreat(struct brains *brains, struct scout *scout, struct enemy *enemy)
{
    overlook_unseen(scout);
    if (scout->stage->settings->fight_when_cornered)
        flee(brains, scout, enemy);
    else
        take_cover(brains, scout, enemy, SPOT_TO_HIDE);
}

/* Only cover is worth turning its back for. Mere room, which it makes by advancing, is not. */
static void seek_way_out(struct brains *brains, struct scout *scout, struct enemy *enemy)
{
    const struct stage *stage = scout->stage;
    struct mind *mind = &enemy->agent->mind;
    if (stage->now < mind->seeks_way_out_at || !start_search(brains, stage, enemy))
        return;
    overlook_unseen(scout);
    mind->seeks_way_out_at = stage->now + SEARCH_AGAIN_MS;
    mind->cornered = !find_escape(scout, SPOTS_PER_SEARCH, brains->work_per_search).hides;
    if (!mind->cornered)
        remember(enemy);
}

/* The point that is this far from the target, on the enemy's side. */
static struct vec2 stand_off(const struct scout *scout, float distance_m)
{
    struct vec2 away = vec2_sub(scout->enemy->body.position, scout->target);
    float length_m = vec2_length(away);
    return vec2_add(scout->target, length_m > 0 ? vec2_scale(away, distance_m / length_m)
                                                : (struct vec2){distance_m, 0});
}

static void close_on_victim(const struct scout *scout, struct enemy *enemy)
{
    struct vec2 position = enemy->body.position;
    float striking_m =
        enemy->stats.radius_m + scout->target_radius_m + (scout->nearest_m + scout->furthest_m) / 2;
    bool near = vec2_within(position, scout->target, striking_m) &&
                (scout->nearest_m == 0 || gap_from(scout, position) >= scout->nearest_m);
    set_post(enemy, near ? position : stand_off(scout, striking_m), false);
}

/* The stage would have it wait around the player, perhaps too far from its fellows to help. */
static bool attends_fellows(struct stage *stage, struct enemy *enemy)
{
    struct vec2 position = enemy->body.position;
    struct scout scout;
    if (!scout_fellows(stage, enemy, &scout))
        return false;
    set_post(enemy, is_good_spot(&scout, SPOT_TO_STRIKE, position) ? position : scout.target,
             false);
    return true;
}

static bool is_attacking(const struct mind *mind)
{
    return mind->state != BRAIN_RETREAT && mind->state != BRAIN_RESTORATION;
}

/* It may be out of sight, and so at rest, before it has got to its cover. */
static bool has_legs_to_go(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->fight_when_cornered && stage->terrain && enemy->wants.has_post &&
           !enemy->agent->mind.has_cover;
}

static void act_on_state(struct brains *brains, struct stage *stage, struct enemy *enemy)
{
    const struct enemy_type *type = enemy->type;
    const struct mind *mind = &enemy->agent->mind;
    struct scout scout;
    enemy->wants.attack = false;
    if (enemy->stats.is_static) {
        enemy->wants.attack = mind->state != BRAIN_READINESS && mind->state != BRAIN_RESTORATION;
        leave_post(enemy);
    } else if (mind->state == BRAIN_READINESS) {
        patrol(brains, stage, enemy);
    } else if ((mind->state == BRAIN_RESTORATION && !has_legs_to_go(stage, enemy)) ||
               !brain_scout(stage, enemy, &scout)) {
        return; /* it stays in the cover that it was making for */
    } else if (!is_attacking(mind) && stage->terrain) {
        retreat(brains, &scout, enemy);
    } else if (mind->state == BRAIN_RETREAT) {
        set_post(enemy, stand_off(&scout, 2.5F * type->brain.sight_m), false);
    } else if (mind->victim != 0) {
        close_on_victim(&scout, enemy);
    } else if (scout.attacks == 0 && attends_fellows(stage, enemy)) {
        enemy->wants.attack = true; /* only those in the fight get support attacks */
    } else if (has_lost_quarry(mind)) {
        search(brains, stage, enemy);
    } else if (mind->cornered) {
        enemy->wants.attack = true;
        leave_post(enemy);
        seek_way_out(brains, &scout, enemy);
    } else if (mind->state == BRAIN_APPROACH && stage->terrain && scout.attacks != 0) {
        enemy->wants.attack = true;
        take_cover(brains, &scout, enemy, SPOT_TO_SNIPE);
    } else {
        enemy->wants.attack = true;
        leave_post(enemy);
    }
}

static void think(struct brains *brains, struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    enum brain_state before = mind->state;
    bool had_lost = has_lost_quarry(mind);
    brain_reconsider(brains, stage, enemy, THINK_EVERY_MS / 1000.0F);
    if (has_lost_quarry(mind) != had_lost)
        mind->dawdling_until = stage->now;
    if (mind->state != before) {
        mind->dawdling_until = stage->now;
        if (before != BRAIN_RETREAT || mind->state != BRAIN_RESTORATION)
            leave_post(enemy);
    }
    act_on_state(brains, stage, enemy);
}

/* Between thoughts, or its orders would follow a hidden quarry until the next. */
static void keep_watch(struct brains *brains, struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    bool had_lost = has_lost_quarry(mind);
    follow_trail(stage, enemy, NOBODY);
    if (has_lost_quarry(mind) == had_lost || !is_attacking(mind))
        return;
    mind->dawdling_until = stage->now;
    act_on_state(brains, stage, enemy);
}

/* The stage would otherwise choose for it meanwhile, among targets that it may not know of. */
static bool needs_new_quarry(const struct stage *stage, const struct enemy *enemy)
{
    return (stage->settings->search_last_seen || stage->settings->threat_table) &&
           enemy->wants.attack && !is_standing(stage, enemy->wants.quarry);
}

/* Each brain thinks on a beat of its own, which spreads the work over the frames. */
static game_ms phase_of(const struct enemy *enemy)
{
    return enemy->id * 77U % THINK_EVERY_MS;
}

static bool is_due(const struct stage *stage, const struct enemy *enemy)
{
    game_ms thought_at = enemy->agent->mind.thought_at;
    game_ms phase_ms = phase_of(enemy);
    return thought_at == LONG_AGO ||
           (stage->now + phase_ms) / THINK_EVERY_MS != (thought_at + phase_ms) / THINK_EVERY_MS;
}

void brain_catch_up(const struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    game_ms last_frame_at = stage->now - stage->elapsed_ms;
    game_ms last_beat_at = last_frame_at - (last_frame_at + phase_of(enemy)) % THINK_EVERY_MS;
    if (mind->thought_at != LONG_AGO)
        mind->thought_at = later_of(mind->thought_at, last_beat_at);
}

void brains_yield(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage) {
        if (!enemy->type->brain.enabled || thinks_for_itself(enemy))
            continue;
        enemy->sent.directions_changed |=
            enemy->wants.has_post || enemy->agent->mind.state != BRAIN_READINESS;
        brain_restart(enemy);
    }
}

/* A different brain goes first in each survey, unless the last ran out of work and left some. */
void brains_think(struct brains *brains, struct stage *stage)
{
    size_t waiting = stage->resumes_at[PASS_THOUGHTS]; /* one more than its index, or 0 */
    size_t first = waiting > 0 ? waiting - 1 : stage->surveys;
    size_t work_limit =
        stage->work + work_allowed(stage, WORK_PER_PASS); /* beside the searches for cover */
    stage->resumes_at[PASS_THOUGHTS] = 0;
    brains->searches_left = SEARCHES_PER_SURVEY;
    brains->work_per_search = work_allowed(stage, WORK_PER_PASS);
    for (size_t i = 0; i < stage->enemy_count; i++) {
        size_t index = (first + i) % stage->enemy_count;
        struct enemy *enemy = &stage->enemies[index];
        size_t searches = (size_t)(SEARCHES_PER_SURVEY - brains->searches_left);
        if (stage->work >= work_limit + searches * brains->work_per_search) {
            stage->resumes_at[PASS_THOUGHTS] = (uint16_t)(index + 1);
            return;
        }
        if (!thinks_for_itself(enemy) || (stage->now < enemy->reported.stunned_until &&
                                          enemy->agent->mind.thought_at != LONG_AGO))
            continue;
        if (is_due(stage, enemy) || needs_new_quarry(stage, enemy))
            think(brains, stage, enemy);
        else if (stage->settings->search_last_seen && is_standing(stage, enemy->wants.quarry))
            keep_watch(brains, stage, enemy);
    }
}
