#include "cli/arena/looks.h"

#include <stdlib.h>

#include "cli/arena/crowd.h"
#include "engine/numbers.h"

#define MOTIONLESS_WITHIN_M 0.25F
#define LEAST_RADIUS_M 0.4F /* so that enemies that are points are measured too */
#define TOUCH_M 0.05F
#define SAME_PLACE_M 0.01F
#define LEAST_ARRIVAL_M 0.25F
#define SHORTEST_STROLL_MS 1000

struct stroll {
    bool is_ordered, has_arrived;
    struct vec2 post, from_target;
    game_ms since;
};

struct history {
    struct vec2 still_at;
    game_ms still_since, idle_since;
    rm_id target;
    uint32_t ring, slot;
    struct stroll stroll;
};

struct looks {
    game_ms longest_motionless_ms, longest_idle_ms;

    /* These leave out the warm-up. */
    double frames, overlaps, slot_changes;
    double holder_frames, holder_frames_out_of_reach;
    double shots, shots_crossing;

    struct history histories[]; /* by monster */
};

struct looks *looks_new(const struct world *world)
{
    return calloc(1, sizeof(struct looks) + world->monster_count * sizeof(struct history));
}

void looks_free(struct looks *looks)
{
    free(looks);
}

static float seen_radius_m(const struct monster *monster)
{
    return max_float(monster->type->radius_m, LEAST_RADIUS_M);
}

static bool crosses_an_ally(const struct world *world, const struct monster *shooter)
{
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *ally = &world->monsters[i];
        if (ally != shooter && ally->health > 0 &&
            is_beside_line(ally->position, shooter->position, shooter->victim->position,
                           seen_radius_m(ally)))
            return true;
    }
    return false;
}

void looks_strike(struct world *world, const struct monster *monster)
{
    if (!world->looks || !is_warm(world) || !is_shot(world, monster->swing))
        return;
    world->looks->shots++;
    world->looks->shots_crossing += crosses_an_ally(world, monster);
}

/* Each pair is counted by its earlier enemy. A flyer is above those who walk. */
static int count_overlaps(struct world *world, const struct monster *monster)
{
    float radius_m = seen_radius_m(monster);
    struct neighbours near = crowd_near(world, monster->position, radius_m + LEAST_RADIUS_M);
    int count = 0;
    for (size_t i = 0; i < near.count; i++) {
        const struct monster *other = near.list[i];
        count +=
            other->id > monster->id &&
            (other->type->movement == MOBILITY_FLY) == (monster->type->movement == MOBILITY_FLY) &&
            vec2_within(other->position, monster->position,
                        radius_m + seen_radius_m(other) - TOUCH_M);
    }
    return count;
}

static bool is_in_reach(const struct world *world, const struct monster *monster,
                        const struct hero *target)
{
    for (int i = 0; i < monster->type->attack_count; i++) {
        const struct attack *attack = monster->type->attacks[i];
        if (attack->aims_at == AIM_FOE && reaches(attack, gap_to(monster, target)) &&
            suits_health(attack, monster->health / monster->max_health))
            return can_see(world->scenario->grid, monster->position, target->position);
    }
    return false;
}

static void watch_body(struct world *world, const struct monster *monster, const rm_order *order,
                       struct history *history)
{
    struct looks *looks = world->looks;
    const struct hero *target = hero_with_id(world, order->target);
    bool in_reach = target && is_in_reach(world, monster, target);
    if (!target || monster->swing || monster->type->movement == MOBILITY_STATIC ||
        vec2_distance(monster->position, history->still_at) > MOTIONLESS_WITHIN_M) {
        history->still_at = monster->position;
        history->still_since = world->now;
    }
    if (!in_reach || monster->swing)
        history->idle_since = world->now;
    looks->longest_motionless_ms =
        later_of(looks->longest_motionless_ms, world->now - history->still_since);
    looks->longest_idle_ms = later_of(looks->longest_idle_ms, world->now - history->idle_since);

    if (is_warm(world) && order->role == RM_ROLE_ATTACK) {
        looks->holder_frames++;
        looks->holder_frames_out_of_reach += !in_reach;
    }
}

/* Returns whether a new stroll has begun. A post stays where it is in the world, and a slot where
 * it is beside its target, so a destination is new only if it has done neither. */
static bool follow_stroll(struct world *world, const struct monster *monster, const rm_order *order,
                          struct stroll *stroll)
{
    const struct hero *target = hero_with_id(world, order->target);
    if (!target || order->role != RM_ROLE_WAIT || order->pace != RM_PACE_STROLL) {
        stroll->is_ordered = false;
        return false;
    }
    struct vec2 post = in_plane(order->destination);
    struct vec2 from_target = vec2_sub(post, target->position);
    bool is_new =
        !stroll->is_ordered || (!vec2_within(post, stroll->post, SAME_PLACE_M) &&
                                !vec2_within(from_target, stroll->from_target, SAME_PLACE_M));
    if (is_new)
        *stroll = (struct stroll){.is_ordered = true, .since = world->now};
    stroll->post = post;
    stroll->from_target = from_target;
    stroll->has_arrived |=
        vec2_within(monster->position, post, max_float(order->arrival_radius, LEAST_ARRIVAL_M));
    return is_new;
}

/* A new stroll may bring a new slot with it. That is meant, unless it cuts the last one short. */
static void watch_slot(struct world *world, const struct monster *monster, const rm_order *order,
                       struct history *history)
{
    const struct stroll last = history->stroll;
    bool changed = order->ring == history->ring && order->slot != history->slot;
    if (follow_stroll(world, monster, order, &history->stroll))
        changed =
            last.is_ordered && !last.has_arrived && world->now - last.since < SHORTEST_STROLL_MS;
    world->looks->slot_changes += is_warm(world) && changed && order->target == history->target;
    history->target = order->target;
    history->ring = order->ring;
    history->slot = order->slot;
}

void looks_frame(struct world *world)
{
    struct looks *looks = world->looks;
    looks->frames += is_warm(world);
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *monster = &world->monsters[i];
        if (monster->health <= 0)
            continue;
        const rm_order *order = rm_order_for(world->fight, monster->id);
        watch_slot(world, monster, order, &looks->histories[i]);
        if (!world->scenario->turn_based) /* there, all but one are meant to stand */
            watch_body(world, monster, order, &looks->histories[i]);
        if (is_warm(world))
            looks->overlaps += count_overlaps(world, monster);
    }
}

void looks_scores(const struct world *world, struct scores *scores)
{
    const struct looks *looks = world->looks;
    scores->slot_changes_per_s = looks->slot_changes / warm_s(world);
    scores->longest_motionless_s = (double)looks->longest_motionless_ms / 1000;
    scores->longest_idle_in_reach_s = (double)looks->longest_idle_ms / 1000;
    scores->holders_out_of_reach_percent =
        100 * looks->holder_frames_out_of_reach / fmax(looks->holder_frames, 1);
    scores->shots_crossing_percent = 100 * looks->shots_crossing / fmax(looks->shots, 1);
    scores->overlap = looks->overlaps / fmax(looks->frames, 1);
}
