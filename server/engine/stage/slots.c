/* Where a slot lies for an enemy, whether there is room at it, and taking or leaving it. */
#include "engine/stage/lively.h"

/* What blocked a slot is forgotten once the player has moved this far, or after this long. */
#define BLOCKED_WITHIN_M 1.0F
#define BLOCKED_FOR_MS 5000

/* In a distance between points at the edge of the world. */
#define MOST_ROUNDING_M 0.5F

#define MOST_SHARE_OF_REACH 0.95F
#define CLOSING_GAP_M 0.5F

/* How much further an attacker would walk to avoid each. */
#define SPOILT_SHOT_M 4.0F
#define BUMP_M 3.0F

/* Drawbacks soon change round a target that moves, so no more than this many slots are weighed. */
#define SLOTS_WEIGHED_ON_THE_MOVE 4

/* After this much work, an enemy makes do with the slot that it has found. */
#define WORK_FOR_A_NEARER_SLOT (WORK_PER_PASS / 8)

static void slot_set_put(struct slot_set *set, int slot, bool member)
{
    assert(slot >= 0 && slot < MAX_SLOTS);
    uint64_t bit = UINT64_C(1) << (slot % 64);
    set->bits[slot / 64] = member ? set->bits[slot / 64] | bit : set->bits[slot / 64] & ~bit;
}

static struct vec2 offset_along(const struct stage *stage, struct vec2 heading, int slot,
                                float distance_m)
{
    bool corner_cell = slot < SECTORS && slot % 2 == 1 && stage->settings->square_cells;
    return vec2_scale(heading, corner_cell ? distance_m * DIAGONAL : distance_m);
}

static struct vec2 slot_offset(const struct stage *stage, int slot, float distance_m)
{
    return offset_along(stage, layout_heading(&stage->profile->layout, slot), slot, distance_m);
}

/* The nearest that a wall may push a slot: a waiter stays out of the melee, and a holder beyond its
 * minimum reach. */
static float least_distance(const struct stage *stage, const struct enemy *enemy, int ring)
{
    float touching_m = touching_distance(stage, enemy);
    float least_m =
        ring == RING_BUFFER ? stage->profile->radii.melee_m : stage->settings->spacing_m / 2;
    float nearest_m = ring < RING_BUFFER ? enemy->stance.nearest_m : 0;
    return max_float(touching_m + nearest_m, max_float(least_m, 0.1F));
}

/* The furthest that a wall may push a slot: a holder stays within its reach. */
static float most_distance(const struct stage *stage, const struct enemy *enemy, int ring,
                           float distance_m)
{
    float touching_m = touching_distance(stage, enemy);
    if (ring >= RING_BUFFER)
        return distance_m + enemy->stats.radius_m;
    return max_float(distance_m, touching_m + reach_of(enemy) * MOST_SHARE_OF_REACH);
}

/* How near to its target a wide body must be able to walk straight from a slot, so that none lies
 * behind a gap that it cannot pass. A melee slot needs no way in, being within reach itself. */
static float closing_distance(const struct stage *stage, const struct enemy *enemy, int ring)
{
    float touching_m = touching_distance(stage, enemy);
    return ring == RING_MELEE ? INFINITY : touching_m + CLOSING_GAP_M;
}

/* A route ends beside the target. A wide body may then have no straight way to some of the slots,
 * such as those beyond the doorway in which the target stands. */
static bool is_cut_off_from(const struct stage *stage, const struct enemy *enemy,
                            struct vec2 position)
{
    const struct target *target = target_of(stage, enemy);
    const struct terrain *terrain = stage->terrain;
    struct vec2 from = enemy->body.position;
    struct mover mover = mover_of(stage, enemy);
    float beside_m = touching_distance(stage, enemy) + ground_grain_m(terrain);
    return mover.real_width && vec2_within(from, target->body.position, beside_m) &&
           !ground_can_walk(terrain, from, position, mover) && ground_fits(terrain, from, mover) &&
           ground_is_open(terrain, from, target->body.position, mover);
}

/* In a passage, the way to a slot on the far side leads through the target. */
static bool lies_beyond_target(const struct stage *stage, const struct enemy *enemy,
                               struct vec2 offset)
{
    struct vec2 centre = target_of(stage, enemy)->body.position;

    return stage->settings->usable_rights && enemy->tracked.saw_target_at == stage->surveyed_at &&
           vec2_dot(vec2_sub(enemy->body.position, centre), offset) < 0 &&
           !has_room_to_pass(stage, enemy, centre, offset, clearance_of(stage, enemy));
}

static bool has_room_at(const struct stage *stage, const struct enemy *enemy, int ring,
                        struct vec2 position)
{
    struct mover mover = mover_of(stage, enemy);
    struct vec2 centre = target_of(stage, enemy)->body.position;
    return ground_fits(stage->terrain, position, mover) &&
           ground_is_open(stage->terrain, centre, position, mover) &&
           ground_can_close_in(stage->terrain, position, centre, mover,
                               closing_distance(stage, enemy, ring)) &&
           !is_cut_off_from(stage, enemy, position);
}

/* Draws the offset in until it is a straight walk from the player, which also puts it in their
 * sight. False if there is no room that way. */
static bool fit_to_map(const struct stage *stage, const struct enemy *enemy, int ring,
                       struct vec2 *offset)
{
    if (!stage->terrain)
        return true;
    struct vec2 centre = target_of(stage, enemy)->body.position;
    if (ring >= RING_QUEUE) /* a queue is not pushed */
        return has_room_at(stage, enemy, ring, vec2_add(centre, *offset));
    struct leeway leeway = {least_distance(stage, enemy, ring),
                            most_distance(stage, enemy, ring, vec2_length(*offset)),
                            closing_distance(stage, enemy, ring)};
    return ground_draw_in(stage->terrain, centre, offset, mover_of(stage, enemy), leeway) &&
           !is_cut_off_from(stage, enemy, vec2_add(centre, *offset));
}

struct vec2 position_at(const struct stage *stage, const struct enemy *enemy, int slot)
{
    int ring = ring_of(stage, slot);
    struct vec2 offset = slot_offset(stage, slot, slot_distance(stage, enemy, ring));
    fit_to_map(stage, enemy, ring, &offset);
    return vec2_add(target_of(stage, enemy)->body.position, offset);
}

bool stage_has_room_to_attack(const struct stage *stage, const struct enemy *enemy)
{
    const struct layout *layout = &stage->profile->layout;
    int ring = attack_ring(enemy);
    int end = min_int(layout_first_slot(layout, ring + 1), MAX_SLOTS);
    for (int slot = layout_first_slot(layout, ring); slot < end; slot++) {
        struct vec2 offset = slot_offset(stage, slot, slot_distance(stage, enemy, ring));
        if (slot_set_has(&target_of(stage, enemy)->slots.taken, slot) ||
            fit_to_map(stage, enemy, ring, &offset))
            return true;
    }
    return false;
}

/* Waiters make way for holders, and among equals the small make way for the large. */
static bool stands_firm(const struct stage *stage, const struct position_query *query,
                        const struct enemy *other)
{
    /* A holder keeps its slot against one that is only finishing a swing there. */
    bool is_reviewed = holds_right(query->enemy) && follows_slot(query->enemy);
    bool is_seated = follows_slot(other);
    bool other_attacks = is_seated ? ring_of(stage, other->given.slot) < RING_BUFFER
                                   : holds_right(other) || (is_swinging(other) && !is_reviewed);
    if (other_attacks != (query->ring < RING_BUFFER))
        return other_attacks;
    return !(is_seated || holds_right(other)) ||
           other->stats.radius_m >= query->enemy->stats.radius_m;
}

bool treads_on_ally(struct stage *stage, const struct enemy *enemy, struct vec2 position)
{
    stage->work += stage->target_count;
    if (stage->target_count == 1)
        return false;
    FOR_EACH_TARGET (target, stage) {
        float apart_m =
            max_float(stage->settings->spacing_m / 2, enemy->stats.radius_m + target->radius_m);
        if (target != target_of(stage, enemy) &&
            vec2_within(position, target->body.position, apart_m))
            return true;
    }
    return false;
}

/* Whoever is in the way of one slot is often in the way of the next, and becomes the `suspect`. */
static bool is_clear(struct stage *stage, const struct enemy *enemy, struct vec2 position, int ring,
                     struct enemy **suspect)
{
    if (stage->settings->spacing_m == 0)
        return true;
    struct position_query query = {enemy, position, ring, stands_firm, *suspect};
    *suspect = find_overlap(stage, &query);
    return !*suspect && !treads_on_ally(stage, enemy, position);
}

/* It stops counting once they come to more than `most_m`. */
static float drawbacks_m(struct stage *stage, const struct enemy *enemy, int ring,
                         struct vec2 position, float most_m)
{
    if (ring >= RING_BUFFER)
        return 0;
    bool spoils =
        minds_lanes(stage, enemy) && spoils_a_shot(stage, enemy, position, position, true);
    /* A shooter whose turn goes on would walk right round for a line. */
    bool has_time = !enemy->stats.melee && holds_right(enemy) &&
                    stage->now - enemy->right.granted_at >= stage->settings->turn_ms;
    float shot_m = has_time ? 3 * stage->profile->radii.ranged_m : SPOILT_SHOT_M;
    if (spoils && shot_m > most_m)
        return shot_m;
    bool bumps = minds_traffic(stage, enemy) && !has_clear_way(stage, enemy, position);
    return (spoils ? shot_m : 0) + (bumps ? BUMP_M : 0);
}

static float distance_from_ray(struct vec2 point, struct vec2 heading)
{
    return vec2_dot(point, heading) > 0 ? fabsf(vec2_cross(point, heading)) : vec2_length(point);
}

struct slot_search {
    const struct enemy *enemy;
    int ring;
    float distance_m; /* of the ring's slots from the target */
    int nearest;      /* so far, or NO_SLOT */
    float within_m;   /* the distance to beat */
    int found;        /* slots with room, whatever their drawbacks */
    struct enemy *suspect;
};

static void try_slot(struct stage *stage, struct slot_search *search, int slot, struct vec2 heading)
{
    const struct enemy *enemy = search->enemy;
    const struct target *target = target_of(stage, enemy);
    struct vec2 offset = offset_along(stage, heading, slot, search->distance_m);
    if (slot_set_has(&target->slots.taken, slot) || slot_set_has(&target->slots.blocked, slot) ||
        !fit_to_map(stage, enemy, search->ring, &offset))
        return;
    struct vec2 position = vec2_add(target->body.position, offset);
    if (!vec2_within(position, enemy->body.position, search->within_m) ||
        !is_clear(stage, enemy, position, search->ring, &search->suspect) ||
        lies_beyond_target(stage, enemy, offset))
        return;
    float way_m = vec2_distance(position, enemy->body.position);
    float drawback_m = drawbacks_m(stage, enemy, search->ring, position, search->within_m - way_m);
    search->found++;
    if (drawback_m == 0 || way_m + drawback_m < search->within_m) {
        search->nearest = slot;
        search->within_m = way_m + drawback_m;
    }
}

/* The nearest that is free in the ring, and nearer to the enemy than `within_m`. Drawbacks count as
 * distance. The older policies break ties by trying the slots in turn. The others spiral out from
 * the enemy, and so can stop at the first that is too far. */
int find_slot(struct stage *stage, const struct enemy *enemy, int ring, float within_m)
{
    const struct target *target = target_of(stage, enemy);
    const struct layout *layout = &stage->profile->layout;
    const struct vec2 centre = target->body.position;
    const struct vec2 from = enemy->body.position;
    const float distance_m = slot_distance(stage, enemy, ring);
    /* Distance is the cheapest test, so it comes first unless the slot may lie off the circle. */
    bool is_round = ring != RING_MELEE || !stage->settings->square_cells;
    bool stays_put = is_round && (!stage->terrain || ring >= RING_QUEUE);
    if (stays_put && fabsf(vec2_distance(from, centre) - distance_m) > within_m + MOST_ROUNDING_M)
        return NO_SLOT;

    int first = layout_first_slot(layout, ring);
    int count = min_int(layout_first_slot(layout, ring + 1), MAX_SLOTS) - first;
    const struct vec2 *headings = layout_headings(layout, ring);
    bool spirals = has_lively_steps(stage) && is_round && first + count < MAX_SLOTS;
    struct spiral spiral =
        spirals ? layout_spiral(count, vec2_sub(from, centre)) : (struct spiral){0};
    int enough = spirals && is_on_the_move(target) ? SLOTS_WEIGHED_ON_THE_MOVE : count;
    struct slot_search search = {enemy, ring, distance_m, NO_SLOT, within_m, 0, NULL};
    stage->work += (size_t)count;
    size_t settles_at_work = stage->work + WORK_FOR_A_NEARER_SLOT;

    for (int i = 0; i < count && search.found < enough; i++) {
        int index = spirals ? spiral_at(spiral, i) : i;
        struct vec2 heading = headings[index];
        bool is_too_far =
            stays_put
                ? !vec2_within(vec2_add(centre, vec2_scale(heading, distance_m)), from,
                               search.within_m)
                : spirals && distance_from_ray(vec2_sub(from, centre), heading) >= search.within_m;
        if (is_too_far && !spirals)
            continue;
        if (is_too_far || (search.within_m < INFINITY && stage->work > settles_at_work))
            break;
        try_slot(stage, &search, first + index, heading);
    }
    return search.nearest;
}

static bool can_be_unseated(const struct stage *stage, const struct position_query *query,
                            const struct enemy *other)
{
    (void)stage;
    return follows_slot(other) ||
           (other->bearing.stays && holds_right(other) && holds_right(query->enemy));
}

void leave_slot(struct stage *stage, struct enemy *enemy)
{
    if (enemy->given.slot != NO_SLOT)
        slot_set_put(&target_of(stage, enemy)->slots.taken, enemy->given.slot, false);
    enemy->given.slot = NO_SLOT;
}

/* Those who do not stand firm must make way. */
static void settle_in_slot(struct stage *stage, struct enemy *enemy)
{
    pin_position(stage, enemy);
    if (stage->settings->spacing_m == 0)
        return;
    struct position_query query = {
        .enemy = enemy, .position = slot_position(stage, enemy), .counts = can_be_unseated};
    for (struct enemy *other; (other = find_overlap(stage, &query));) {
        leave_slot(stage, other);
        other->bearing.stays = false;
        other->bearing.has_post = false;
    }
}

void take_slot(struct stage *stage, struct enemy *enemy, int slot)
{
    leave_slot(stage, enemy);
    assert(!slot_set_has(&target_of(stage, enemy)->slots.taken, slot));
    slot_set_put(&target_of(stage, enemy)->slots.taken, slot, true);
    enemy->given.slot = (int16_t)slot;
    enemy->bearing.has_post = enemy->bearing.stays = false;
    enemy->given.offset =
        slot_offset(stage, slot, slot_distance(stage, enemy, ring_of(stage, slot)));
    if (stage->frame == 0)
        return; /* a resumed fight has no positions until its first frame */
    fit_to_map(stage, enemy, ring_of(stage, slot), &enemy->given.offset);
    settle_in_slot(stage, enemy);
}

void block_slot(struct stage *stage, struct enemy *enemy, int slot)
{
    struct target *target = target_of(stage, enemy);
    slot_set_put(&target->slots.blocked, slot, true);
    target->slots.blocked_around = target->body.position;
    target->slots.blocked_at = stage->now;
    target->slots.has_blocked = true;
    leave_slot(stage, enemy);
}

void forget_blocked_slots(const struct stage *stage, struct target *target)
{
    if (target->slots.has_blocked &&
        (stage->now - target->slots.blocked_at >= BLOCKED_FOR_MS ||
         !vec2_within(target->body.position, target->slots.blocked_around, BLOCKED_WITHIN_M))) {
        target->slots.blocked = (struct slot_set){0};
        target->slots.has_blocked = false;
    }
}

bool slot_is_clear(struct stage *stage, const struct enemy *enemy)
{
    return is_clear(stage, enemy, slot_position(stage, enemy), ring_of(stage, enemy->given.slot),
                    &(struct enemy *){NULL});
}

/* A little nearer or further is less of an upset for a holder than another slot. */
bool nudge_slot(struct stage *stage, struct enemy *enemy)
{
    static const float nudges_m[] = {0, -0.5F, 0.25F, -1, -1.5F};
    int ring = ring_of(stage, enemy->given.slot);
    if (!stage->settings->stay_in_reach || !holds_right(enemy) || stage->work >= WORK_FOR_AVOIDING)
        return false;
    for (size_t i = 0; i < COUNT_OF(nudges_m); i++) {
        float distance_m = slot_distance(stage, enemy, ring) + nudges_m[i];
        struct vec2 offset = slot_offset(stage, enemy->given.slot, distance_m);
        struct vec2 position = vec2_add(target_of(stage, enemy)->body.position, offset);
        if (is_comfortable(enemy, distance_m - touching_distance(stage, enemy)) &&
            is_clear(stage, enemy, position, ring, &(struct enemy *){NULL}) &&
            (!stage->terrain || has_room_at(stage, enemy, ring, position))) {
            enemy->given.offset = offset;
            settle_in_slot(stage, enemy);
            return true;
        }
    }
    return false;
}

/* As a target moves, a wall may come between it and a slot, or one that pushed it in may recede. */
bool slot_fits_map(const struct stage *stage, const struct enemy *enemy)
{
    int ring = ring_of(stage, enemy->given.slot);
    if (!has_room_at(stage, enemy, ring, slot_position(stage, enemy)) ||
        lies_beyond_target(stage, enemy, enemy->given.offset))
        return false;
    struct vec2 best = slot_offset(stage, enemy->given.slot, slot_distance(stage, enemy, ring));
    return vec2_equal(best, enemy->given.offset) || !fit_to_map(stage, enemy, ring, &best) ||
           vec2_within(best, enemy->given.offset,
                       max_float(stage->settings->slot_loyalty_m, ground_grain_m(stage->terrain)));
}
