/* Who is in the fight, where they stand, and whether they may ask for a right.
 * This is the Belgian AI paper's Table 2, cases A to F, with its pursuit ring and our leash. */
#include "engine/stage/events.h"
#include "engine/stage/giving_up.h"
#include "engine/stage/reach.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/steps.h"
#include "engine/stage/threat.h"

/* A holder keeps its right through so short a loss of sight, as when it passes a pillar. */
#define GLIMPSE_MS 400

/* A static enemy that cannot see its target tries the others for this long. */
#define LOOKS_ELSEWHERE_MS 1000

/* A brain that finds its quarry again within this time has kept its place in line. */
#define BRIEF_SEARCH_MS 2000

void leave_fight(struct stage *stage, struct enemy *enemy, enum reason reason)
{
    set_target(stage, enemy, NOBODY);
    enemy->tracked.engaged = false;
    enemy->tracked.wants_right = false;
    enemy->stance.stands = enemy->stance.can_strike = false;
    enemy->stance.support = 0;
    enemy->given.role = ROLE_IDLE;
    enemy->given.reason = reason;
}

void give_up(struct stage *stage, struct enemy *enemy, enum reason reason)
{
    leave_fight(stage, enemy, reason);
    enemy->tracked.resting_until = stage->now + stage->profile->rejoin_ms;
    forget_threats(stage, enemy);
    remember(enemy);
}

float gap_between(const struct enemy *enemy, const struct target *target)
{
    return vec2_distance(enemy->body.position, target->body.position) - enemy->stats.radius_m -
           target->radius_m;
}

static bool is_provoked(const struct stage *stage, const struct enemy *enemy)
{
    return feels_threat(stage, enemy) || stage->now < enemy->reported.taunt.until;
}

/* With no pass there is no limit. */
static bool notices_a_target(const struct stage *stage, const struct enemy *enemy,
                             struct pass *pass)
{
    if (stage->terrain && pass && !pass_admits_enemy(pass, enemy))
        return false;
    FOR_EACH_TARGET (target, stage)
        if (!is_down(&target->body) && gap_between(enemy, target) <= enemy->type->aggro_radius_m &&
            ground_can_see(stage->terrain, enemy->body.position, target->body.position))
            return true;
    return false;
}

static bool wants_to_fight(const struct stage *stage, const struct enemy *enemy, struct pass *pass)
{
    if (enemy->reported.request != REQUEST_NONE)
        return enemy->reported.request != REQUEST_WITHDRAW;
    if (enemy->type->brain.enabled)
        return enemy->wants.attack;
    bool is_watchful = enemy->type->aggro_radius_m > 0;
    if (!is_watchful && enemy->type->alert_m == 0)
        return enemy->tracked.alerted_to != NOBODY;
    return enemy->tracked.engaged || enemy->tracked.alerted_to != NOBODY ||
           is_provoked(stage, enemy) || (is_watchful && notices_a_target(stage, enemy, pass));
}

static enum area area_at(const struct stage *stage, const struct enemy *enemy, float gap_m)
{
    const struct ring_radii *radii = &stage->profile->radii;
    const float edges[] = {radii->melee_m, radii->ranged_m, radii->buffer_m};
    for (enum area area = AREA_MELEE; area != AREA_PURSUIT; area++) {
        bool was_inside = enemy->tracked.engaged && enemy->tracked.area <= area;
        if (gap_m <= edges[area] + (was_inside ? stage->settings->ring_hysteresis_m : 0))
            return area;
    }
    return AREA_PURSUIT;
}

/* The Belgian AI paper's Equation 2: an enemy's pursuit ring grows while it gains on its target,
 * and shrinks while it falls behind. */
static bool keeps_up_chase(const struct stage *stage, struct enemy *enemy, enum area area,
                           float gap_m)
{
    const struct stage_profile *profile = stage->profile;
    float full_width_m = profile->radii.pursuit_m - profile->radii.buffer_m;
    struct chase *chase = &enemy->tracked.chase;
    int seconds = chase->elapsed_ms / 1000;

    bool continues =
        enemy->tracked.engaged && enemy->tracked.area == AREA_PURSUIT && area == AREA_PURSUIT;
    if (!continues) {
        *chase = (struct chase){.width_m = full_width_m};
    } else if (stage->elapsed_ms >= profile->pursuit_ms - chase->elapsed_ms) {
        return false;
    } else {
        float elapsed_ms = (float)stage->elapsed_ms;
        float gained_m = enemy->tracked.gap_m - gap_m;
        chase->elapsed_ms += (int)stage->elapsed_ms;
        if (fabsf(gained_m) > profile->pursuit_dead_band_mps * elapsed_ms / 1000)
            chase->width_m +=
                copysignf(full_width_m * elapsed_ms / (float)profile->pursuit_ms, gained_m);
    }
    if (chase->elapsed_ms / 1000 != seconds)
        remember(enemy);
    return gap_m <= profile->radii.buffer_m + max_float(chase->width_m, 0);
}

/* With a table, one target's blows are no reason to follow another. */
static bool lifts_leash(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    const struct reported *reported = &enemy->reported;
    return is_provoked(stage, enemy) &&
           (!stage->settings->threat_table || is_in_force(stage, reported->taunt, target) ||
            target == reported->requested_target || target == reported->threat.target ||
            stage->now - threatened_at(stage, enemy, target) < stage->settings->threat_ms);
}

bool is_leashed(const struct stage *stage, const struct enemy *enemy, const struct target *target)
{
    float leash_m = stage->settings->leash_m;
    return stage->settings->give_up == GIVE_UP_AT_LEASH && leash_m > 0 &&
           !vec2_within(target->body.position, enemy->reported.home, leash_m) &&
           !lifts_leash(stage, enemy, index_of(stage, target)) &&
           !(enemy->stats.is_static &&
             has_attack_for_gap(stage, enemy, gap_between(enemy, target)));
}

target_index stage_intended_target(const struct stage *stage, const struct enemy *enemy)
{
    if (!wants_to_fight(stage, enemy, NULL))
        return NOBODY;
    target_index target = choose_target(stage, enemy);
    if (target == NOBODY || is_leashed(stage, enemy, &stage->targets[target]))
        return NOBODY;
    return target;
}

/* Leaves the fight, or stays out of it, if the policy's rule for giving up says so. */
static bool stays_in_fight(struct stage *stage, struct enemy *enemy, const struct target *target,
                           enum area area, float gap_m)
{
    enum reason reason;
    if (stage->settings->give_up == GIVE_UP_AT_RING && !keeps_up_chase(stage, enemy, area, gap_m))
        reason = enemy->tracked.engaged ? REASON_GAVE_UP : REASON_OUT_OF_RANGE;
    else if (is_leashed(stage, enemy, target))
        reason = REASON_LEASHED;
    else
        return true;

    if (enemy->tracked.engaged)
        give_up(stage, enemy, reason);
    enemy->given.reason = reason;
    return false;
}

static bool is_in_view(const struct enemy *enemy, const struct target *target)
{
    if (target->view_cosine <= -1)
        return true;
    struct vec2 towards = vec2_sub(enemy->body.position, target->body.position);
    return vec2_dot(vec2_heading(target->body.facing), towards) >=
           target->view_cosine * vec2_length(towards);
}

/* An enemy that stands in its queue slot, beyond the buffer ring, is not too far. */
static bool is_too_far(const struct stage *stage, const struct enemy *enemy)
{
    if (enemy->tracked.area != AREA_PURSUIT || (enemy->wants.has_post && in_reach(enemy)))
        return false;
    if (holds_right(enemy))
        return stage->settings->unused_ms == 0; /* or else the right lapses in its own time */
    const struct ring_radii *radii = &stage->profile->radii;
    bool queues = enemy->given.slot >= layout_first_slot(&stage->profile->layout, RING_QUEUE);
    return !queues || enemy->tracked.gap_m > vec2_length(enemy->given.offset) +
                                                 (radii->buffer_m - radii->ranged_m) / 2;
}

/* An enemy that must wait for its turn to look believes what it saw last. */
static bool sees_target(const struct stage *stage, const struct enemy *enemy, struct pass *pass)
{
    if (!pass_admits_enemy(pass, enemy))
        return enemy->tracked.saw_target_at >=
               later_of(stage->now - stage->elapsed_ms, enemy->given.targeted_at);
    return ground_can_see(stage->terrain, enemy->body.position,
                          target_of(stage, enemy)->body.position);
}

static bool has_lost_sight(const struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    if (!stage->terrain)
        return false;
    if (sees_target(stage, enemy, pass))
        enemy->tracked.saw_target_at = stage->now;
    return stage->now - enemy->tracked.saw_target_at > (holds_right(enemy) ? GLIMPSE_MS : 0);
}

static void set_aside(struct stage *stage, struct enemy *enemy, enum role role, enum reason reason)
{
    recall_right(stage, enemy);
    enemy->tracked.wants_right = false;
    enemy->given.role = role;
    enemy->given.reason = reason;
}

static void set_turret_aside(struct stage *stage, struct enemy *enemy)
{
    bool is_hidden = enemy->stance.in_range != 0;
    set_aside(stage, enemy, ROLE_WAIT, is_hidden ? REASON_NO_SIGHT : REASON_OUT_OF_REACH);
    if (is_hidden && !is_in_force(stage, enemy->reported.unreachable, enemy->given.target))
        stage_target_unreachable(stage, enemy, target_of(stage, enemy),
                                 stage->now + LOOKS_ELSEWHERE_MS);
}

/* Sets the enemy aside if it is in no position to attack. */
static bool is_out_of_position(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    const struct stance *stance = &enemy->stance;
    if (stance->can_strike || (enemy->stats.is_static && stance->usable == 0))
        return false;
    if (enemy->stats.is_static)
        set_turret_aside(stage, enemy);
    else if (is_in_force(stage, enemy->reported.unreachable, enemy->given.target))
        set_aside(stage, enemy, ROLE_WAIT, REASON_UNREACHABLE);
    else if (is_too_far(stage, enemy))
        set_aside(stage, enemy, ROLE_PURSUE, REASON_TOO_FAR);
    else if (stance->in_range != 0 || has_lost_sight(stage, enemy, pass))
        set_aside(stage, enemy, ROLE_PURSUE, REASON_NO_SIGHT);
    else if (is_on_other_level(stage, enemy))
        set_aside(stage, enemy, ROLE_PURSUE, REASON_OTHER_LEVEL);
    else
        return false;
    return true;
}

static void consider_request(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    struct stance *stance = &enemy->stance;
    if (stance->chooses || chooses_by_distance(stage, enemy)) {
        weigh_attacks(stage, enemy);
        stance->can_strike = stance->in_range != 0 && !has_lost_sight(stage, enemy, pass);
        take_stance(stage, enemy, pass);
    }
    if (stage->now < enemy->reported.stunned_until)
        set_aside(stage, enemy, ROLE_IDLE, REASON_STUNNED);
    else if (is_out_of_position(stage, enemy, pass))
        return;
    else if (stance->chooses && stance->usable == 0)
        set_aside(stage, enemy, ROLE_WAIT, REASON_NO_ATTACK);
    else if (enemy->reported.request == REQUEST_PURSUE)
        set_aside(stage, enemy, ROLE_WAIT, REASON_ONLY_PURSUING);
    else if (stage->settings->melee_only && !enemy->stats.melee)
        set_aside(stage, enemy, ROLE_WAIT, REASON_MELEE_ONLY);
    else
        enemy->tracked.wants_right = true;
}

static bool was_briefly_searching(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->search_last_seen && enemy->given.reason == REASON_BRAIN &&
           stage->now - enemy->tracked.saw_target_at < BRIEF_SEARCH_MS;
}

static void track(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    if (!enemy->tracked.engaged && stage->now < enemy->tracked.resting_until &&
        !is_provoked(stage, enemy))
        return;
    target_index chosen = choose_target(stage, enemy);
    if (chosen == NOBODY) {
        leave_fight(stage, enemy, REASON_NO_TARGET);
        return;
    }
    bool is_turning = must_finish_swing(stage, enemy, chosen);
    if (is_turning)
        chosen = enemy->given.target;
    struct target *target = &stage->targets[chosen];
    float gap_m = gap_between(enemy, target);
    enum area area = area_at(stage, enemy, gap_m);
    if (!stays_in_fight(stage, enemy, target, area, gap_m))
        return;

    if (chosen != enemy->given.target)
        set_target(stage, enemy, chosen);
    if (!enemy->tracked.engaged && !was_briefly_searching(stage, enemy)) {
        enemy->given.waiting_since = stage->now;
        prepare_alert(stage, enemy, chosen);
    }
    /* A resumed fight does not know the last area, and must not take that for a change. */
    target->changed |= area != enemy->tracked.area && stage->frame > 1;
    enemy->tracked.engaged = true;
    enemy->tracked.area = area;
    enemy->tracked.gap_m = gap_m;
    enemy->tracked.in_view = is_in_view(enemy, target);
    consider_request(stage, enemy, pass);
    if (is_turning && enemy->tracked.wants_right)
        set_aside(stage, enemy, ROLE_WAIT, REASON_HANDING_OVER);
}

static void stand_down(struct stage *stage, struct enemy *enemy)
{
    bool has_own_mind = enemy->reported.request == REQUEST_NONE && enemy->type->brain.enabled;
    leave_fight(stage, enemy, has_own_mind ? REASON_BRAIN : REASON_NO_REQUEST);
    if (has_own_mind && stage->now < enemy->reported.stunned_until)
        enemy->given.reason = REASON_STUNNED;
    else if (enemy->wants.has_post)
        enemy->given.role = ROLE_ROAM;
}

/* An alert keeps an enemy in the fight that it has brought it to, and no longer. */
static void forget_spent_alert(struct enemy *enemy)
{
    if (enemy->tracked.alerted_to == NOBODY)
        return;
    bool is_heeded = enemy->reported.request == REQUEST_NONE && !is_down(&enemy->body) &&
                     (enemy->tracked.engaged || enemy->type->brain.enabled);
    if (!is_heeded) {
        enemy->tracked.alerted_to = NOBODY;
        remember(enemy);
    }
}

static void take_part(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    bool wants_to = !is_down(&enemy->body) && wants_to_fight(stage, enemy, pass);
    if (is_away(enemy) && stays_away(stage, enemy, wants_to, pass))
        return;
    bool on_its_way_home =
        enemy->given.role == ROLE_RETURN && enemy->reported.request == REQUEST_NONE;
    if (is_down(&enemy->body))
        leave_fight(stage, enemy, REASON_DOWN);
    else if (wants_to)
        track(stage, enemy, pass);
    else if (!on_its_way_home)
        stand_down(stage, enemy);
    if (!enemy->tracked.engaged)
        walk_home_if_leashed(stage, enemy);
    if (minds_reach(stage))
        leave_if_stranded(stage, enemy);
}

void track_enemies(struct stage *stage)
{
    stage->has_supporters = false;
    struct pass pass = begin_pass(stage, PASS_SIGHT, WORK_PER_PASS);
    FOR_EACH_ENEMY (enemy, stage) {
        take_part(stage, enemy, &pass);
        forget_spent_alert(enemy);
        enemy->reported.rethinks = false;
    }
}
