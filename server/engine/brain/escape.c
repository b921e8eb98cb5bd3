#include "engine/brain/escape.h"

#include "engine/brain/states.h"
#include "engine/numbers.h"
#include "engine/stage/threat.h"

/* It will not squeeze by a foe with less room than this between their bodies. */
#define BERTH_M 0.4F
#define MOST_POINTS_PER_SIDE 32

#define MOST_STEPS_PER_LEG 24

/* Without cover, a run is worth it only if it ends this much further from the target. */
#define LEAST_GAIN_M 3.0F

/* It fights for this long before it looks for a way out again. */
#define LEAST_STAND_MS 4000

/* A line across the enemy's way, through the foe. It is two points deep, or a diagonal step could
 * slip through. */
static void bar_way_past(const struct scout *scout, struct vec2 foe, float radius_m)
{
    struct terrain *terrain = scout->stage->terrain;
    struct vec2 way = vec2_sub(foe, scout->enemy->body.position);
    float distance_m = vec2_length(way);
    if (distance_m == 0 || distance_m > 2 * scout->enemy->type->brain.sight_m)
        return;
    way = vec2_scale(way, 1 / distance_m);
    float half_width_m = radius_m + scout->enemy->stats.radius_m + BERTH_M;
    float spacing_m = ground_grain_m(terrain) / 2;
    int points = (int)min_float(half_width_m / spacing_m + 1, MOST_POINTS_PER_SIDE);
    scout->stage->work += 4 * (size_t)points;
    for (int i = -points; i <= points; i++) {
        struct vec2 point = vec2_add(
            foe, vec2_scale((struct vec2){-way.y, way.x}, half_width_m * (float)i / (float)points));
        ground_avoid(terrain, point);
        ground_avoid(terrain, vec2_add(point, vec2_scale(way, spacing_m * DIAGONAL)));
    }
}

bool is_clear_of_foes(const struct scout *scout, struct vec2 point)
{
    struct vec2 foe;
    FOR_EACH_TARGET (target, scout->stage) {
        if (!locate_foe(scout, target, &foe))
            continue;
        struct vec2 from = vec2_sub(scout->enemy->body.position, foe);
        struct vec2 to = vec2_sub(point, foe);
        float touching_m = target->radius_m + scout->enemy->stats.radius_m;
        if (passes_origin(from, to, touching_m) ||
            vec2_length(to) < min_float(touching_m, vec2_length(from)))
            return false;
    }
    return true;
}

struct escape find_escape(const struct scout *scout, int most, size_t most_work)
{
    const struct stage *stage = scout->stage;
    const struct enemy *enemy = scout->enemy;
    struct escape escape = {0};
    struct vec2 foe;
    FOR_EACH_TARGET (target, stage)
        if (locate_foe(scout, target, &foe))
            bar_way_past(scout, foe, target->radius_m);
    if (!find_spot(scout, SPOT_TO_HIDE, most, most_work, &escape.refuge))
        return escape;

    struct vec2 steps[MOST_STEPS_PER_LEG] = {escape.refuge}; /* it may be there already */
    int count = max_int(ground_steps(stage->terrain, steps, MOST_STEPS_PER_LEG), 1);
    for (int i = 0; i < min_int(count, MOST_STEPS_PER_LEG); i++) {
        if (!is_clear_of_foes(scout, steps[i]) ||
            (i > 0 && !ground_can_walk(stage->terrain, enemy->body.position, steps[i],
                                       mover_of(stage, enemy))))
            break;
        escape.has_leg = true;
        escape.leg = steps[i];
        escape.is_last_leg = i == count - 1;
    }
    escape.hides = escape.has_leg && is_good_spot(scout, SPOT_TO_HIDE, escape.refuge);
    return escape;
}

bool is_cornered(const struct scout *scout, const struct escape *escape)
{
    const struct enemy *enemy = scout->enemy;
    float gap_m = gap_from(scout, enemy->body.position);
    bool can_run = escape->hides ||
                   (escape->has_leg && gap_from(scout, escape->refuge) >= gap_m + LEAST_GAIN_M);
    bool is_pressed = gap_m <= scout->stage->profile->radii.buffer_m ||
                      feels_threat(scout->stage, enemy) ||
                      is_in_range_from(scout, enemy->body.position);
    return !can_run && is_pressed && scout->attacks != 0;
}

void turn_to_fight(const struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    enemy->sent.directions_changed |= !mind->cornered;
    mind->state = attacking_state(!enemy->stats.melee);
    mind->cornered = true;
    mind->seeks_way_out_at = stage->now + LEAST_STAND_MS;
    remember(enemy);
}
