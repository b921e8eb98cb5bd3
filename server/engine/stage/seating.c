/* Who gets which slot: holders in the ring of their attack, the rest further out. */
#include "engine/stage/lively.h"

/* On a map, the queue ends after this many rings. Those left over wait where they are. */
#define QUEUE_RINGS_ON_A_MAP 8

/* Weighing other slots traces lines on a map, and matters little to a waiter who is soon to stroll.
 * So those do it in one survey of this many. */
#define SURVEYS_PER_THRIFTY_LOOK 4

#define WORK_FOR_MISSING_SLOTS (3 * WORK_PER_PASS)
#define MOST_HINTS 64

/* What the waiters who have looked for a slot in this frame found. */
struct seating {
    struct pass pass;

    /* On a map, once a waiter has found no slot, the next of the same size does not look. */
    const struct enemy *turned_away[MAX_TARGETS];

    /* Once work runs short, a waiter skips the rings that were full for another of its size. */
    size_t hints_from_work, hint_count;
    struct hint {
        const struct enemy *waiter;
        int ring;
    } * hints;
};

/* Slots move with their players, so they drift into those of other players, and onto holders who
 * stay put. */
static void part_colliding_slots(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage)
        if (follows_slot(enemy) && !slot_is_clear(stage, enemy) && !nudge_slot(stage, enemy))
            leave_slot(stage, enemy);
}

static void move_if_much_nearer(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    float loyalty_m = stage->settings->slot_loyalty_m;
    struct vec2 position = slot_position(stage, enemy);
    if (loyalty_m == 0 || is_swinging(enemy) || enemy->bearing.stays ||
        vec2_within(position, enemy->body.position, loyalty_m))
        return;
    bool is_thrifty = has_lively_steps(stage) ? !holds_right(enemy) : stage->terrain != NULL;
    if (is_thrifty && (stage->surveys + enemy->id) % SURVEYS_PER_THRIFTY_LOOK != 0)
        return;
    if (!pass_admits_enemy(pass, enemy))
        return;
    int slot = find_slot(stage, enemy, ring_of(stage, enemy->given.slot),
                         vec2_distance(position, enemy->body.position) - loyalty_m);
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
}

/* True if every enemy in the fight keeps its slot, and none is queuing. */
static bool review_taken_slots(struct stage *stage)
{
    struct pass pass = begin_pass(stage, PASS_TAKEN_SLOTS, WORK_PER_PASS);
    int first_in_queue = layout_first_slot(&stage->profile->layout, RING_QUEUE);
    bool settled = true;
    FOR_EACH_ENEMY (enemy, stage) {
        int slot = enemy->given.slot;
        enemy->given.found_no_slot = false;
        if (slot != NO_SLOT && stage->terrain && pass_admits_enemy(&pass, enemy) &&
            !slot_fits_map(stage, enemy))
            leave_slot(stage, enemy);
        else if (slot != NO_SLOT)
            move_if_much_nearer(stage, enemy, &pass);
        if (slot == NO_SLOT ? lacks_slot(enemy)
                            : slot != enemy->given.slot || slot >= first_in_queue)
            settled = false;
    }
    return settled;
}

/* The head of the queue steps into the buffer ring as it empties. */
static void move_up_queue(struct stage *stage)
{
    struct pass pass = begin_pass(stage, PASS_QUEUE, WORK_PER_PASS);
    bool buffer_full[MAX_TARGETS] = {0};
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = in_line_at(stage, i);
        if (enemy->given.slot < layout_first_slot(&stage->profile->layout, RING_QUEUE) ||
            buffer_full[enemy->given.target] || !pass_admits(&pass, i))
            continue;
        int slot = find_slot(stage, enemy, RING_BUFFER, INFINITY);
        buffer_full[enemy->given.target] = slot == NO_SLOT;
        if (slot != NO_SLOT)
            take_slot(stage, enemy, slot);
    }
}

/* A holder with no slot loses its right, so it may look for a while after the waiters must stop. */
static void seat_holder(struct stage *stage, struct enemy *enemy, const struct pass *pass)
{
    bool may_look = stage->work < pass->work_limit + WORK_PER_PASS / 2;
    bool may_stay = may_look && could_stay(stage, enemy);
    int slot = may_look && !(may_stay && is_swinging(enemy))
                   ? find_slot(stage, enemy, attack_ring(enemy), INFINITY)
                   : NO_SLOT;
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
    else if (may_stay)
        stay(stage, enemy);
    else
        make_wait(stage, enemy, REASON_RING_FULL);
}

/* The Belgian AI paper's Algorithms 3 and 4: a pursuer needs a free slot, but leaves it. */
static void seat_or_eject(struct stage *stage, struct enemy *enemy)
{
    int slot = find_slot(stage, enemy, RING_BUFFER, INFINITY);
    if (slot == NO_SLOT)
        give_up(stage, enemy, REASON_CROWDED_OUT);
    else if (enemy->given.role != ROLE_PURSUE)
        take_slot(stage, enemy, slot);
}

/* Tries the rings from this one outwards, and returns the one at which it stopped. */
static int seat_from_ring(struct stage *stage, struct enemy *enemy, int ring)
{
    const struct layout *layout = &stage->profile->layout;
    int end =
        stage->terrain ? layout_first_slot(layout, RING_QUEUE + QUEUE_RINGS_ON_A_MAP) : MAX_SLOTS;
    for (; layout_first_slot(layout, ring) < end; ring++) {
        int slot = find_slot(stage, enemy, ring, INFINITY);
        if (slot != NO_SLOT) {
            take_slot(stage, enemy, slot);
            break;
        }
    }
    return ring;
}

static bool are_alike(const struct enemy *a, const struct enemy *b)
{
    return a->given.target == b->given.target && a->stats.radius_m == b->stats.radius_m &&
           a->bearing.called == b->bearing.called;
}

/* NULL if there is to be none. */
static struct hint *hint_for(const struct stage *stage, const struct enemy *enemy,
                             struct seating *seating)
{
    if (stage->work < seating->hints_from_work)
        return NULL;
    for (size_t i = 0; i < seating->hint_count; i++)
        if (are_alike(seating->hints[i].waiter, enemy))
            return &seating->hints[i];
    if (seating->hint_count == MOST_HINTS)
        return NULL;
    seating->hints[seating->hint_count] = (struct hint){enemy, RING_BUFFER};
    return &seating->hints[seating->hint_count++];
}

static void seat_waiter(struct stage *stage, size_t rank, struct seating *seating)
{
    struct enemy *enemy = in_line_at(stage, rank);
    const struct enemy **turned_away = &seating->turned_away[enemy->given.target];
    if ((*turned_away && are_alike(*turned_away, enemy)) || !pass_admits(&seating->pass, rank))
        return;
    if (stage->settings->ejects) {
        seat_or_eject(stage, enemy);
        return;
    }
    struct hint *hint = hint_for(stage, enemy, seating);
    int ring = seat_from_ring(stage, enemy, hint ? hint->ring : RING_BUFFER);
    if (hint)
        hint->ring = ring;
    if (stage->terrain && enemy->given.slot == NO_SLOT)
        *turned_away = enemy;
}

static bool needs_slot(const struct enemy *enemy)
{
    return lacks_slot(enemy) && !enemy->given.found_no_slot;
}

/* An enemy that takes a slot may push a lesser one out, so this repeats until all have tried. */
static void assign_missing_slots(struct stage *stage)
{
    struct hint hints[MOST_HINTS];
    struct seating seating = {
        .pass = begin_pass(stage, PASS_MISSING_SLOTS, WORK_FOR_MISSING_SLOTS),
        .hints_from_work = stage->work + work_allowed(stage, WORK_PER_PASS),
        .hints = hints,
    };
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < stage->enemy_count; i++) {
            struct enemy *enemy = in_line_at(stage, i);
            if (!needs_slot(enemy))
                continue;
            if (holds_right(enemy))
                seat_holder(stage, enemy, &seating.pass);
            if (!holds_right(enemy))
                seat_waiter(stage, i, &seating);
            enemy->given.found_no_slot = !has_place(enemy);
            again = true;
        }
    }
}

void assign_slots(struct stage *stage)
{
    FOR_EACH_TARGET (target, stage)
        forget_blocked_slots(stage, target);
    if ((stage->target_count > 1 || stage->settings->stay_in_reach) &&
        stage->settings->spacing_m > 0)
        part_colliding_slots(stage);
    if (review_taken_slots(stage)) {
        if (has_lively_steps(stage)) /* or an unfinished pass would make every frame a survey */
            stage->resumes_at[PASS_QUEUE] = stage->resumes_at[PASS_MISSING_SLOTS] = 0;
        return;
    }
    move_up_queue(stage);
    assign_missing_slots(stage);
}

void seat_the_unseated(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage)
        enemy->given.found_no_slot = false;
    assign_missing_slots(stage);
}
