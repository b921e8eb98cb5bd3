/* Where each enemy stands: holders in the ring of their attack, the rest further out. */
#include "engine/nav/sight.h"
#include "engine/stage/steps.h"

/* A holder stands well inside its reach, so a small step by the player does not spoil a swing. */
#define NEAREST_SHARE_OF_REACH 0.2F
#define FURTHEST_SHARE_OF_REACH 0.8F

/* What blocked a slot is forgotten once the player has moved this far, or after this long. */
#define BLOCKED_WITHIN_M 1.0F
#define BLOCKED_FOR_MS 5000

/* On a map, the queue ends after this many rings. Those left over wait where they are. */
#define QUEUE_RINGS_ON_A_MAP 8

/* On a map, weighing other slots traces lines, so each enemy does it in one frame of this many. */
#define FRAMES_PER_LOOK_ON_A_MAP 4

#define DIAGONAL 1.4142135F

static void slot_set_put(struct slot_set *set, int slot, bool member)
{
    uint64_t bit = UINT64_C(1) << (slot % 64);
    set->bits[slot / 64] = member ? set->bits[slot / 64] | bit : set->bits[slot / 64] & ~bit;
}

static int ring_of(const struct stage *stage, int slot)
{
    return layout_ring_of(&stage->profile->layout, slot);
}

/* Big bodies and short arms move a slot in or out from its ring. */
static float seat_distance(const struct stage *stage, const struct enemy *enemy, int ring)
{
    float touching_m = enemy->type->radius_m + target_of(stage, enemy)->radius_m;
    float reach_m = enemy->type->shortest_reach_m;
    float distance_m = layout_distance(&stage->profile->layout, ring);
    if (ring >= RING_BUFFER)
        return max_float(distance_m, touching_m + reach_m * NEAREST_SHARE_OF_REACH);
    return clamp_float(distance_m, touching_m + reach_m * NEAREST_SHARE_OF_REACH,
                       touching_m + reach_m * FURTHEST_SHARE_OF_REACH);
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

/* The nearest that a wall may push a slot: a waiter stays out of the melee. */
static float least_distance(const struct stage *stage, const struct enemy *enemy, int ring)
{
    float touching_m = enemy->type->radius_m + target_of(stage, enemy)->radius_m;
    float least_m =
        ring == RING_BUFFER ? stage->profile->radii.melee_m : stage->settings->spacing_m / 2;
    return max_float(touching_m, max_float(least_m, 0.1F));
}

/* Draws the offset in until it is a straight walk from the player, which also puts it in their
 * sight. False if there is no room that way. */
static bool fit_to_map(const struct stage *stage, const struct enemy *enemy, int ring,
                       struct vec2 *offset)
{
    const struct grid *grid = stage->grid;
    if (!grid)
        return true;
    struct vec2 centre = target_of(stage, enemy)->body.position;
    bool has_room = grid_fits(grid, vec2_add(centre, *offset), enemy->type->radius_m);
    if (ring >= RING_QUEUE) /* a queue is not pushed */
        return has_room && can_walk(grid, centre, vec2_add(centre, *offset), 0);
    float share = walkable_share(grid, centre, vec2_add(centre, *offset));
    if (share == 1 && has_room)
        return true;

    float length_m = vec2_length(*offset);
    float fitted_m = share * length_m - grid_half_width(grid, INFINITY) * DIAGONAL;
    *offset = vec2_scale(*offset, fitted_m / length_m);
    return fitted_m >= least_distance(stage, enemy, ring) &&
           grid_fits(grid, vec2_add(centre, *offset), enemy->type->radius_m);
}

/* Waiters make way for holders, and among equals the small make way for the large. */
static bool stands_firm(const struct stage *stage, const struct place_query *query,
                        const struct enemy *seated)
{
    bool seated_attacks = ring_of(stage, seated->slot) < RING_BUFFER;
    if (seated_attacks != (query->ring < RING_BUFFER))
        return seated_attacks;
    return seated->type->radius_m >= query->enemy->type->radius_m;
}

static bool treads_on_ally(const struct stage *stage, const struct enemy *enemy, struct vec2 place)
{
    FOR_EACH_PLAYER (player, stage) {
        float apart_m =
            max_float(stage->settings->spacing_m / 2, enemy->type->radius_m + player->radius_m);
        if (player != target_of(stage, enemy) && vec2_within(place, player->body.position, apart_m))
            return true;
    }
    return false;
}

static bool is_clear(const struct stage *stage, const struct enemy *enemy, struct vec2 place,
                     int ring)
{
    if (stage->settings->spacing_m == 0)
        return true;
    struct place_query query = {enemy, place, ring, stands_firm};
    return !find_overlap(stage, &query) && !treads_on_ally(stage, enemy, place);
}

static int nearest_slot(const struct stage *stage, const struct enemy *enemy, int ring,
                        float within_m)
{
    const struct player *player = target_of(stage, enemy);
    const struct layout *layout = &stage->profile->layout;
    int end = min_int(layout_first_slot(layout, ring + 1), MAX_SLOTS);
    float distance_m = seat_distance(stage, enemy, ring);
    int nearest = NO_SLOT;
    /* A slot that no wall can draw nearer is ruled out by its distance, the cheapest test. */
    bool stays_put = !stage->grid || ring >= RING_QUEUE;
    int first = layout_first_slot(layout, ring);
    const struct vec2 *headings = layout_headings(layout, ring);

    for (int slot = first; slot < end; slot++) {
        struct vec2 offset = offset_along(stage, headings[slot - first], slot, distance_m);
        if (stays_put &&
            !vec2_within(vec2_add(player->body.position, offset), enemy->body.position, within_m))
            continue;
        if (slot_set_has(&player->taken, slot) || slot_set_has(&player->blocked, slot) ||
            !fit_to_map(stage, enemy, ring, &offset))
            continue;
        struct vec2 place = vec2_add(player->body.position, offset);
        if (vec2_within(place, enemy->body.position, within_m) &&
            is_clear(stage, enemy, place, ring)) {
            nearest = slot;
            within_m = vec2_distance(place, enemy->body.position);
        }
    }
    return nearest;
}

int find_slot(const struct stage *stage, const struct enemy *enemy, int ring)
{
    return nearest_slot(stage, enemy, ring, INFINITY);
}

void leave_slot(struct stage *stage, struct enemy *enemy)
{
    if (enemy->slot != NO_SLOT)
        slot_set_put(&target_of(stage, enemy)->taken, enemy->slot, false);
    enemy->slot = NO_SLOT;
}

void take_slot(struct stage *stage, struct enemy *enemy, int slot)
{
    leave_slot(stage, enemy);
    slot_set_put(&target_of(stage, enemy)->taken, slot, true);
    enemy->slot = (int16_t)slot;
    enemy->offset = slot_offset(stage, slot, seat_distance(stage, enemy, ring_of(stage, slot)));
    if (stage->frame == 0)
        return; /* a resumed fight has no positions until its first frame */
    fit_to_map(stage, enemy, ring_of(stage, slot), &enemy->offset);
    if (stage->settings->spacing_m == 0)
        return;

    pin_place(stage, enemy);
    struct place_query query = {.enemy = enemy, .place = place_of(stage, enemy)};
    for (struct enemy *other; (other = find_overlap(stage, &query));)
        leave_slot(stage, other);
}

void block_slot(struct stage *stage, struct enemy *enemy, int slot)
{
    struct player *player = target_of(stage, enemy);
    slot_set_put(&player->blocked, slot, true);
    player->blocked_around = player->body.position;
    player->blocked_at = stage->now;
    player->has_blocked = true;
    leave_slot(stage, enemy);
}

static void forget_blocked_slots(const struct stage *stage, struct player *player)
{
    if (player->has_blocked &&
        (stage->now - player->blocked_at >= BLOCKED_FOR_MS ||
         !vec2_within(player->body.position, player->blocked_around, BLOCKED_WITHIN_M))) {
        player->blocked = (struct slot_set){0};
        player->has_blocked = false;
    }
}

/* Slots move with their players, so those of different players drift into each other. */
static void part_colliding_places(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->slot == NO_SLOT)
            continue;
        if (!is_clear(stage, enemy, place_of(stage, enemy), ring_of(stage, enemy->slot)))
            leave_slot(stage, enemy);
    }
}

/* As the player moves, a wall may come between them, or one that pushed the slot in may recede. */
static bool still_fits_map(const struct stage *stage, const struct enemy *enemy)
{
    int ring = ring_of(stage, enemy->slot);
    struct vec2 place = place_of(stage, enemy);
    if (!grid_fits(stage->grid, place, enemy->type->radius_m) ||
        !can_walk(stage->grid, target_of(stage, enemy)->body.position, place, 0))
        return false;
    struct vec2 best = slot_offset(stage, enemy->slot, seat_distance(stage, enemy, ring));
    return vec2_equal(best, enemy->offset) || !fit_to_map(stage, enemy, ring, &best) ||
           vec2_within(best, enemy->offset,
                       max_float(stage->settings->slot_loyalty_m, stage->grid->cell_m));
}

static void move_if_much_nearer(struct stage *stage, struct enemy *enemy)
{
    float loyalty_m = stage->settings->slot_loyalty_m;
    struct vec2 place = place_of(stage, enemy);
    if (loyalty_m == 0 || is_swinging(enemy) || vec2_within(place, enemy->body.position, loyalty_m))
        return;
    if (stage->grid && (stage->frame + enemy->id) % FRAMES_PER_LOOK_ON_A_MAP != 0)
        return;
    int slot = nearest_slot(stage, enemy, ring_of(stage, enemy->slot),
                            vec2_distance(place, enemy->body.position) - loyalty_m);
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
}

static void seat_holder(struct stage *stage, struct enemy *enemy)
{
    int slot = find_slot(stage, enemy, attack_ring(enemy));
    if (slot != NO_SLOT) {
        take_slot(stage, enemy, slot);
        return;
    }
    recall_right(stage, enemy);
    enemy->role = ROLE_WAIT;
    enemy->reason = REASON_RING_FULL;
}

static void seat_waiter(struct stage *stage, struct enemy *enemy)
{
    const struct layout *layout = &stage->profile->layout;
    int slot = find_slot(stage, enemy, RING_BUFFER);
    if (stage->settings->ejects) {
        /* The paper's Algorithms 3 and 4. A pursuer needs a free slot, but does not take it. */
        if (slot == NO_SLOT)
            give_up(stage, enemy, REASON_CROWDED_OUT);
        else if (enemy->role != ROLE_PURSUE)
            take_slot(stage, enemy, slot);
        return;
    }
    int end =
        stage->grid ? layout_first_slot(layout, RING_QUEUE + QUEUE_RINGS_ON_A_MAP) : MAX_SLOTS;
    for (int ring = RING_QUEUE; slot == NO_SLOT && layout_first_slot(layout, ring) < end; ring++)
        slot = find_slot(stage, enemy, ring);
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
}

/* The head of the queue steps into the buffer ring as it empties. */
static void move_up_queue(struct stage *stage)
{
    bool buffer_full[MAX_PLAYERS] = {0};
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = in_line_at(stage, i);
        if (enemy->slot < layout_first_slot(&stage->profile->layout, RING_QUEUE) ||
            buffer_full[enemy->target])
            continue;
        int slot = find_slot(stage, enemy, RING_BUFFER);
        buffer_full[enemy->target] = slot == NO_SLOT;
        if (slot != NO_SLOT)
            take_slot(stage, enemy, slot);
    }
}

static bool needs_seat(const struct enemy *enemy)
{
    return enemy->engaged && enemy->slot == NO_SLOT && !enemy->tried_seating;
}

/* Seating one enemy may unseat a lesser one, so this goes round until all have had their try. */
static void seat_the_unseated(struct stage *stage)
{
    /* On a map, where one found no room it is not looked for again for the next of its size. */
    const struct enemy *turned_away[MAX_PLAYERS] = {0};
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < stage->enemy_count; i++) {
            struct enemy *enemy = in_line_at(stage, i);
            if (!needs_seat(enemy))
                continue;
            if (holds_right(enemy))
                seat_holder(stage, enemy);
            const struct enemy *precedent = turned_away[enemy->target];
            if (!holds_right(enemy) &&
                !(precedent && precedent->type->radius_m == enemy->type->radius_m))
                seat_waiter(stage, enemy);
            enemy->tried_seating = enemy->slot == NO_SLOT;
            if (stage->grid && enemy->engaged && enemy->tried_seating && !stage->settings->ejects)
                turned_away[enemy->target] = enemy;
            again = true;
        }
    }
}

void seat_enemies(struct stage *stage)
{
    FOR_EACH_PLAYER (player, stage)
        forget_blocked_slots(stage, player);
    if (stage->player_count > 1 && stage->settings->spacing_m > 0)
        part_colliding_places(stage);
    FOR_EACH_ENEMY (enemy, stage) {
        enemy->tried_seating = false;
        if (enemy->slot != NO_SLOT && stage->grid && !still_fits_map(stage, enemy))
            leave_slot(stage, enemy);
        if (enemy->slot != NO_SLOT)
            move_if_much_nearer(stage, enemy);
    }
    move_up_queue(stage);
    seat_the_unseated(stage);
}
