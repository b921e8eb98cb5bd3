/* Who stays where they are, in place of following a slot: a holder that has arrived, and a waiter
 * whom the player comes for. */
#include "engine/stage/lively.h"

#define ARRIVED_WITHIN_M 0.3F
#define MARGIN_SHARE 0.15F /* of its reach */
#define IGNORES_AFTER_MS 400
#define TRIES_FOR_MS 4000 /* to get out of a shooter's line, who must then move in its place */
#define ROUND_COSINE 0.8F /* between the enemy and its slot, as seen from the target */

#define CONFRONTED_FOR_MS 2000
#define BACKING_AWAY_M 0.5F

/* The game may measure the gap a little differently, and so not swing. */
static bool ignores_ticket(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->ticket.claim == CLAIM_HELD && !is_swinging(enemy) &&
           (float)(stage->now - enemy->ticket.not_before) >
               IGNORES_AFTER_MS + 1000 * lateness_s(stage);
}

/* It stops only well within its reach, but then stays for as long as it can strike. */
static bool is_within_band(const struct stage *stage, const struct enemy *enemy)
{
    float gap_m = enemy->tracked.gap_m;
    float nearest_m = enemy->stance.nearest_m;
    bool has_stopped = enemy->bearing.stays && holds_right(enemy) && !ignores_ticket(stage, enemy);
    float margin_m = has_stopped ? 0 : (reach_of(enemy) - nearest_m) * MARGIN_SHARE;
    return in_reach(enemy) && gap_m <= reach_of(enemy) - margin_m &&
           gap_m >= nearest_m + (nearest_m > 0 ? margin_m : 0) - ROUNDING_M;
}

static bool is_on_a_place(struct stage *stage, const struct enemy *enemy)
{
    return find_overlap(stage,
                        &(struct position_query){.enemy = enemy, .position = enemy->body.position});
}

/* It need not walk round a target that stands, to a slot that is no better than where it is. */
static bool has_no_need_of_slot(struct stage *stage, const struct enemy *enemy)
{
    const struct target *target = target_of(stage, enemy);
    struct vec2 position = enemy->body.position;
    struct vec2 away = vec2_sub(position, target->body.position);
    float cosine = vec2_dot(away, enemy->given.offset) /
                   max_float(vec2_length(away) * vec2_length(enemy->given.offset), ROUNDING_M);
    bool has_tried = stage->now - enemy->right.granted_at >= TRIES_FOR_MS && enemy->stats.melee;
    return cosine < ROUND_COSINE && stage->samples && !is_restless(stage, target) &&
           (has_tried || !minds_lanes(stage, enemy) ||
            !spoils_a_shot(stage, enemy, position, position, true)) &&
           !is_on_a_place(stage, enemy);
}

static bool has_arrived(struct stage *stage, const struct enemy *enemy)
{
    return enemy->given.slot != NO_SLOT &&
           (vec2_within(enemy->body.position, slot_position(stage, enemy), ARRIVED_WITHIN_M) ||
            has_no_need_of_slot(stage, enemy));
}

static bool may_stay(struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->stay_in_reach && !enemy->wants.has_post &&
           is_within_band(stage, enemy) && !is_being_fled(enemy) &&
           !treads_on_ally(stage, enemy, enemy->body.position) && has_room_to_stand(stage, enemy);
}

static bool holds_a_right(const struct stage *stage, const struct position_query *query,
                          const struct enemy *other)
{
    (void)stage, (void)query;
    return holds_right(other) && follows_slot(other);
}

/* It must not take the slot that another is making for. */
bool could_stay(struct stage *stage, const struct enemy *enemy)
{
    const struct position_query query = {
        .enemy = enemy, .position = enemy->body.position, .counts = holds_a_right};
    return may_stay(stage, enemy) && !find_overlap(stage, &query);
}

void stay(struct stage *stage, struct enemy *enemy)
{
    if (ring_of(stage, enemy->given.slot) >= RING_BUFFER)
        leave_slot(stage, enemy);
    enemy->bearing.stays = true;
    enemy->bearing.has_post = false;
    pin_position(stage, enemy);
}

/* Its place is then its slot again, if it has kept one. */
static void stop_staying(struct stage *stage, struct enemy *enemy)
{
    if (!enemy->bearing.stays)
        return;
    enemy->bearing.stays = false;
    move_pin(stage, enemy);
}

static void settle_holder(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    if (!stage->settings->stay_in_reach || !is_within_band(stage, enemy)) {
        stop_staying(stage, enemy);
    } else if (enemy->bearing.stays) {
        if (stage->samples && pass_admits_enemy(pass, enemy) && !may_stay(stage, enemy))
            stop_staying(stage, enemy);
    } else if (pass_admits_enemy(pass, enemy) && has_arrived(stage, enemy) &&
               may_stay(stage, enemy)) {
        stay(stage, enemy);
    }
}

/* A slot moves off as fast as the player comes, even if the enemy is at it now. */
static bool would_back_away(const struct stage *stage, const struct enemy *enemy)
{
    struct vec2 centre = target_of(stage, enemy)->body.position;
    float further_m =
        vec2_distance(place_of(stage, enemy), centre) - vec2_distance(enemy->body.position, centre);
    return further_m > (enemy->bearing.has_post ? BACKING_AWAY_M : -BACKING_AWAY_M);
}

/* One that is confronted, or still swinging, stays until its next post. */
static void settle_waiter(struct stage *stage, struct enemy *enemy, bool was_confronted)
{
    struct bearing *bearing = &enemy->bearing;
    bool is_faced = is_confronted(stage, enemy) && !is_being_fled(enemy);
    bool is_shifting = bearing->has_post && was_confronted;
    if ((is_swinging_at_foe(enemy) && can_prowl(stage, enemy)) ||
        (is_faced && !bearing->stays && !is_shifting && would_back_away(stage, enemy)))
        stay(stage, enemy);
    else if (!is_faced && !can_prowl(stage, enemy))
        stop_staying(stage, enemy);
}

void settle_enemies(struct stage *stage)
{
    struct pass pass = begin_pass(stage, PASS_STAYING, WORK_PER_PASS);
    FOR_EACH_ENEMY (enemy, stage) {
        struct bearing *bearing = &enemy->bearing;
        bool was_confronted = is_confronted(stage, enemy);
        if (!enemy->tracked.engaged) {
            *bearing = (struct bearing){0};
            continue;
        }
        game_ms faced_at = bearing->is_approached ? stage->now : enemy->reported.struck_at;
        if (stage->settings->hold_ground)
            bearing->confronted_until =
                later_of(bearing->confronted_until, faced_at + CONFRONTED_FOR_MS);
        bool is_free = !enemy->stance.stands && !enemy->wants.has_post;
        if (is_free && holds_right(enemy))
            settle_holder(stage, enemy, &pass);
        else if (is_free && is_waiter(enemy))
            settle_waiter(stage, enemy, was_confronted);
        else
            stop_staying(stage, enemy);
    }
}

/* Between surveys, an enemy whose right was just recalled stays put. With a slot it would run off,
 * only for the next survey to give it a post. */
void settle_leavers(struct stage *stage)
{
    FOR_EACH_ATTACKER (enemy, stage)
        if (enemy->right.claim == CLAIM_RECALLED && lacks_slot(enemy) && can_prowl(stage, enemy))
            stay(stage, enemy);
}

void forget_bearings(struct stage *stage)
{
    if (has_lively_steps(stage))
        return;
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->bearing.called && !holds_right(enemy))
            leave_slot(stage, enemy);
        enemy->bearing = (struct bearing){0};
    }
    FOR_EACH_TARGET (target, stage)
        target->gait = (struct gait){.restless_until = LONG_AGO};
}
