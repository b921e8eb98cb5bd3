#include "engine/brain/scouting.h"

#include "engine/stage/repertoire.h"

/* A sniper keeps some reach in hand, or each step by the target would cost it its cover. */
#define SNIPING_SHARE_OF_REACH 0.9F

/* Less would be a shuffle behind the same crate. */
#define LEAST_ADVANCE_CELLS 2

attack_set attacks_aimed_at(const struct stage *stage, const struct enemy *enemy, enum aim aim)
{
    attack_set aimed = 0;
    FOR_EACH_ATTACK (i, usable_attacks(stage, enemy))
        if (enemy->type->attacks[i]->aims_at == aim)
            set_add(&aimed, i);
    return aimed;
}

struct scout scout_for(struct stage *stage, const struct enemy *enemy, struct vec2 target,
                       float target_radius_m, enum aim aim)
{
    struct scout scout = {stage,
                          enemy,
                          target,
                          target_radius_m,
                          attacks_aimed_at(stage, enemy, aim),
                          .furthest_m = enemy->stats.reach_m};
    if (scout.attacks != 0 && chooses_by_distance(stage, enemy)) {
        const struct attack *anchor = anchor_among(stage, enemy, scout.attacks);
        scout.nearest_m = anchor->min_reach_m;
        scout.furthest_m = anchor->reach_m;
    }
    return scout;
}

bool scout_fellows(struct stage *stage, const struct enemy *enemy, struct scout *scout)
{
    if (attacks_aimed_at(stage, enemy, AIM_ALLY) == 0)
        return false;
    const struct enemy *worst = NULL;
    float worst_share = INFINITY;
    float worst_m = 0;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        float share = other->body.health / other->stats.max_health;
        if (other == enemy || is_down(&other->body) || share > worst_share)
            continue;
        float distance_m = vec2_distance(enemy->body.position, other->body.position);
        if (distance_m <= enemy->type->brain.sight_m &&
            (share < worst_share || distance_m < worst_m)) {
            worst = other;
            worst_share = share;
            worst_m = distance_m;
        }
    }
    if (worst)
        *scout = scout_for(stage, enemy, worst->body.position, worst->stats.radius_m, AIM_ALLY);
    return worst;
}

bool is_in_range_from(const struct scout *scout, struct vec2 point)
{
    float gap_m = gap_from(scout, point);
    FOR_EACH_ATTACK (i, scout->attacks)
        if (reaches(scout->enemy->type->attacks[i], gap_m))
            return true;
    return false;
}

static bool is_reserved(const struct scout *scout, struct vec2 point)
{
    scout->stage->work += scout->stage->enemy_count;
    FOR_EACH_ENEMY (other, scout->stage)
        if (other != scout->enemy && other->agent->mind.has_cover &&
            vec2_equal(other->agent->mind.post, point))
            return true;
    return false;
}

bool locate_foe(const struct scout *scout, const struct target *target, struct vec2 *position)
{
    target_index index = index_of(scout->stage, target);
    *position = index == scout->enemy->wants.quarry ? scout->target : target->body.position;
    return !is_down(&target->body) && !(scout->unseen & target_bit(index));
}

/* A target beyond twice the enemy's sight is no threat, so no ray is traced that far. */
static bool is_hidden(const struct scout *scout, struct vec2 point)
{
    struct vec2 foe;
    FOR_EACH_TARGET (target, scout->stage)
        if (locate_foe(scout, target, &foe) &&
            vec2_within(foe, point, 2 * scout->enemy->type->brain.sight_m) &&
            ground_can_see(scout->stage->terrain, foe, point))
            return false;
    return true;
}

static bool is_free_low_cover(const struct scout *scout, struct vec2 point)
{
    return ground_cover(scout->stage->terrain, scout->target, point) == COVER_PARTIAL &&
           !is_reserved(scout, point);
}

static bool is_within(const struct scout *scout, struct vec2 point, float share_of_reach)
{
    float gap_m = gap_from(scout, point);
    return gap_m <= scout->nearest_m + share_of_reach * (scout->furthest_m - scout->nearest_m) &&
           (gap_m >= scout->nearest_m || scout->nearest_m == 0);
}

bool is_good_spot(const struct scout *scout, enum spot_kind kind, struct vec2 point)
{
    const struct terrain *terrain = scout->stage->terrain;
    switch (kind) {
    case SPOT_TO_HIDE:
        return is_hidden(scout, point) && !is_reserved(scout, point);
    case SPOT_TO_SNIPE:
        return is_within(scout, point, SNIPING_SHARE_OF_REACH) && is_free_low_cover(scout, point);
    case SPOT_TO_SHELTER:
        return is_free_low_cover(scout, point);
    case SPOT_TO_ADVANCE:
        return gap_from(scout, point) + LEAST_ADVANCE_CELLS * ground_grain_m(terrain) <=
                   gap_from(scout, scout->enemy->body.position) &&
               is_free_low_cover(scout, point);
    case SPOT_TO_MAKE_DO:
        return is_in_range_from(scout, point) && ground_can_see(terrain, point, scout->target);
    default:
        return is_within(scout, point, 1) && ground_can_see(terrain, point, scout->target);
    }
}

struct wanted_spot {
    const struct scout *scout;
    enum spot_kind kind;
};

static float rate_spot(const void *context, struct vec2 spot, float to_beat)
{
    const struct scout *scout = ((const struct wanted_spot *)context)->scout;
    enum spot_kind kind = ((const struct wanted_spot *)context)->kind;
    if (is_good_spot(scout, kind, spot))
        return -INFINITY;
    float distance_m = vec2_distance(spot, scout->target);
    float rating = kind == SPOT_TO_HIDE ? -distance_m : distance_m;
    bool will_do = (kind == SPOT_TO_HIDE || kind == SPOT_TO_STRIKE) && rating < to_beat &&
                   !is_reserved(scout, spot);
    return will_do ? rating : INFINITY;
}

bool find_spot(const struct scout *scout, enum spot_kind kind, int most, size_t most_work,
               struct vec2 *spot)
{
    struct wanted_spot wanted = {scout, kind};
    return ground_find_spot(scout->stage->terrain, rate_spot, &wanted, most, most_work, spot);
}
