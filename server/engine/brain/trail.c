#include "engine/brain/trail.h"

#include "engine/stage/threat.h"

/* While a hidden quarry is this near to where it was seen, an order to go for it gives nothing
 * away. So an enemy that walks behind a pillar stays in the fight. */
#define STIRRED_M 0.25F

#define ARRIVED_M 1.5F
#define BEYOND_M 2.0F
#define SEARCH_RADIUS_M 6.0F

bool keeps_in_sight(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    if (!is_standing(stage, target))
        return false;
    struct vec2 position = stage->targets[target].body.position;
    return vec2_within(enemy->body.position, position, 2 * enemy->type->brain.sight_m) &&
           ground_can_see(stage->terrain, enemy->body.position, position);
}

static void set_trail(struct enemy *enemy, enum trail trail)
{
    if (trail != enemy->agent->mind.trail)
        remember(enemy);
    enemy->agent->mind.trail = trail;
}

void start_trail(struct enemy *enemy)
{
    set_trail(enemy, TRAIL_FRESH);
    enemy->agent->mind.watched_at = LONG_AGO;
}

static bool is_under_fire_from_quarry(const struct stage *stage, const struct enemy *enemy)
{
    target_index quarry = enemy->wants.quarry;
    return feels_threat(stage, enemy) &&
           (enemy->reported.threat.target == quarry ||
            stage->now - threatened_at(stage, enemy, quarry) < stage->settings->threat_ms);
}

static bool is_hit_by_quarry(const struct stage *stage, const struct enemy *enemy)
{
    const struct mind *mind = &enemy->agent->mind;
    const struct threat *grudge = &enemy->reported.threat;
    game_ms hurt_at = grudge->target == enemy->wants.quarry
                          ? grudge->hurt_at
                          : threatened_at(stage, enemy, enemy->wants.quarry);
    return hurt_at > later_of(mind->watched_at, mind->heeded_hit_at);
}

/* It could only stand and be shot. The stage knows what to do about a target that has no way to it.
 */
static bool is_pinned_down(const struct stage *stage, const struct enemy *enemy)
{
    const struct agent *agent = enemy->agent;
    bool has_no_way = has_lost_quarry(&agent->mind) && agent->stuck.target == NOBODY &&
                      stage->now < agent->stuck.until;
    return (has_no_way || agent->mind.trail == TRAIL_OF_SHOTS) &&
           is_under_fire_from_quarry(stage, enemy);
}

void follow_trail(const struct stage *stage, struct enemy *enemy, target_index called_to)
{
    struct mind *mind = &enemy->agent->mind;
    target_index quarry = enemy->wants.quarry;
    if (!stage->settings->search_last_seen || quarry == NOBODY || enemy->stats.is_static) {
        start_trail(enemy);
        return;
    }
    struct vec2 position = stage->targets[quarry].body.position;
    bool is_fresh = mind->trail == TRAIL_FRESH;
    bool taunts =
        enemy->reported.taunt.target == quarry && stage->now < enemy->reported.taunt.until;
    if ((is_fresh && mind->watched_at == LONG_AGO) || taunts ||
        keeps_in_sight(stage, enemy, quarry)) {
        mind->last_seen = position;
        set_trail(enemy, TRAIL_FRESH);
    } else if (is_pinned_down(stage, enemy)) {
        mind->last_seen = position;
        set_trail(enemy, TRAIL_OF_SHOTS);
    } else if (called_to == quarry || is_hit_by_quarry(stage, enemy)) {
        mind->last_seen = position;
        set_trail(enemy, is_fresh ? TRAIL_FRESH : TRAIL_LOST);
        remember(enemy);
    } else if (mind->trail == TRAIL_OF_SHOTS ||
               (is_fresh && !vec2_within(position, mind->last_seen, STIRRED_M))) {
        set_trail(enemy, TRAIL_LOST);
    }
    mind->watched_at = stage->now;
}

struct vec2 quarry_position(const struct stage *stage, const struct enemy *enemy)
{
    const struct mind *mind = &enemy->agent->mind;
    return has_lost_quarry(mind) ? mind->last_seen
                                 : stage->targets[enemy->wants.quarry].body.position;
}

struct vec2 next_search_point(struct brains *brains, const struct stage *stage, struct enemy *enemy)
{
    const struct mind *mind = &enemy->agent->mind;
    if (mind->trail == TRAIL_COLD)
        return brain_point_near(brains, stage, enemy, mind->last_seen, SEARCH_RADIUS_M);
    struct vec2 way = vec2_sub(mind->last_seen, enemy->body.position);
    float distance_m = vec2_length(way);
    if (distance_m > enemy->stats.radius_m + ARRIVED_M)
        return mind->last_seen;
    set_trail(enemy, TRAIL_COLD);
    if (distance_m == 0)
        return brain_point_near(brains, stage, enemy, mind->last_seen, SEARCH_RADIUS_M);
    struct vec2 beyond = vec2_add(mind->last_seen, vec2_scale(way, BEYOND_M / distance_m));
    return has_open_walk(stage, enemy, mind->last_seen, beyond) ? beyond : mind->last_seen;
}

void overlook_unseen(struct scout *scout)
{
    const struct stage *stage = scout->stage;
    if (!stage->settings->search_last_seen)
        return;
    FOR_EACH_TARGET (target, stage) {
        target_index index = index_of(stage, target);
        if (index != scout->enemy->wants.quarry && !keeps_in_sight(stage, scout->enemy, index))
            scout->unseen |= target_bit(index);
    }
}
