/* Turns the stage's state into orders, and marks those that differ from the last ones sent. */
#include "engine/stage/lively.h"

#define COSINE_45 0.70710678F

/* A chord across 45 degrees of a circle stays just over this share of its radius from the centre.
 */
#define CHORD_SHARE 0.9F

static struct vec2 turned_45(struct vec2 v, bool anticlockwise)
{
    struct vec2 sideways = anticlockwise ? (struct vec2){-v.y, v.x} : (struct vec2){v.y, -v.x};
    return vec2_scale(vec2_add(v, sideways), COSINE_45);
}

/* Swings a point round the target, from the slot towards the enemy, until the enemy can walk
 * straight to it. Each such point has a clear way to the next, so even a large body arrives. */
static struct vec2 detour_for(const struct stage *stage, const struct enemy *enemy,
                              struct pass *pass)
{
    const struct target *target = target_of(stage, enemy);
    struct vec2 from = vec2_sub(enemy->body.position, target->body.position);
    struct vec2 to = enemy->given.offset;
    float spacing_m = stage->settings->spacing_m;
    float clearance_m = clearance_of(stage, enemy);

    if (spacing_m == 0 || !passes_origin(from, to, clearance_m))
        return to;
    clearance_m = clamp_float(clearance_m, 0, CHORD_SHARE * vec2_length(to));
    bool anticlockwise = vec2_cross(to, from) >= 0;
    for (int turns = 0; turns < 4 && passes_origin(from, to, clearance_m); turns++)
        to = turned_45(to, anticlockwise);

    if (!stage->terrain)
        return to;
    if (enemy->tracked.area == AREA_PURSUIT)
        return enemy->given.offset;
    if (!pass_admits_enemy(pass, enemy))
        return vec2_equal(enemy->sent.order.position, enemy->given.offset)
                   ? enemy->sent.order.detour
                   : enemy->given.offset;

    /* In a corridor, squeezing past the player is better than walking into a wall. */
    struct vec2 point = vec2_add(target->body.position, to);
    return ground_can_walk(stage->terrain, enemy->body.position, point, mover_of(stage, enemy))
               ? to
               : enemy->given.offset;
}

static struct vec2 aim_for(struct stage *stage, const struct enemy *enemy, struct pass *pass)
{
    struct vec2 aim;
    if (!follows_slot(enemy) || enemy->wants.has_post)
        return enemy->given.offset;
    if (stage->due < DUE_SURVEY && vec2_equal(enemy->given.offset, enemy->sent.order.position))
        return enemy->sent.order.detour;
    return lead_runner(stage, enemy, pass, &aim)
               ? aim
               : steer(stage, enemy, detour_for(stage, enemy, pass));
}

static game_ms since_when(const struct stage *stage, const struct enemy *enemy)
{
    if (enemy->tracked.engaged)
        return holds_right(enemy) ? enemy->right.granted_at : enemy->given.waiting_since;
    bool unchanged = enemy->given.role == enemy->sent.order.role &&
                     enemy->given.reason == enemy->sent.order.reason;
    return unchanged && !enemy->sent.must_resend ? enemy->sent.order.since : stage->now;
}

static uint32_t ticket_in_order(const struct enemy *enemy)
{
    return enemy->ticket.claim == CLAIM_HELD ? enemy->ticket.id : 0;
}

static struct order order_for(struct stage *stage, const struct enemy *enemy, struct pass *pass)
{
    struct order order = {
        .role = enemy->given.role,
        .reason = enemy->given.reason,
        .since = since_when(stage, enemy),
        .target = id_of(stage, enemy->given.target),
        .ticket = ticket_in_order(enemy),
        .stop = enemy->given.stopped_swing,
        .slot = enemy->given.slot,
        .threshold = enemy->right.threshold,
        .in_line = enemy->given.in_line,
        .stands = holds_ground(enemy) && !enemy->bearing.has_post,
    };
    if (enemy->bearing.has_post) {
        order.has_post = true;
        order.post = enemy->bearing.post;
        order.strolls = enemy->bearing.strolls;
    }
    if (enemy->given.slot != NO_SLOT) {
        order.position = enemy->given.offset;
        order.detour = aim_for(stage, enemy, pass);
    } else if (enemy->given.role == ROLE_RETURN) {
        order.position = order.detour = enemy->reported.home;
    }
    return order;
}

static bool orders_equal(const struct order *a, const struct order *b)
{
    return a->in_line == b->in_line && a->role == b->role && a->reason == b->reason &&
           a->since == b->since && a->target == b->target && a->ticket == b->ticket &&
           a->stop == b->stop && a->slot == b->slot && a->threshold == b->threshold &&
           a->stands == b->stands && vec2_equal(a->position, b->position) &&
           vec2_equal(a->detour, b->detour) && a->has_post == b->has_post &&
           vec2_equal(a->post, b->post);
}

static void write_enemy_order(struct stage *stage, struct enemy *enemy, struct pass *pass)
{
    struct sent *sent = &enemy->sent;
    struct order order = order_for(stage, enemy, pass);
    sent->changed = sent->must_resend || !orders_equal(&order, &sent->order);
    if (!sent->changed)
        return;
    assert(enemy->tracked.engaged == (order.target != 0));
    assert(enemy->right.claim != CLAIM_UNDER_REVIEW);
    assert(holds_right(enemy) == (order.role == ROLE_ATTACK));
    assert(holds_right(enemy) ? !lacks_slot(enemy)
                              : order.ticket == 0 || enemy->ticket.target == NOBODY);

    enum reason idle_reason = order.target == 0 ? order.reason : REASON_NO_REQUEST;
    if (idle_reason != sent->idle_reason || sent->going_home != (order.role == ROLE_RETURN))
        remember(enemy);
    sent->idle_reason = idle_reason;
    sent->going_home = order.role == ROLE_RETURN;
    sent->order = order;
    sent->must_resend = false;
}

/* A lowered capacity is reported only as fast as the load under it drains. */
static int reported_capacity(int capacity, int last_reported, int load)
{
    return max_int(capacity, min_int(last_reported, load));
}

static bool capacities_equal(struct capacities a, struct capacities b)
{
    return a.grid == b.grid && a.attack == b.attack;
}

/* The director sees to changes of intensity. */
static bool player_orders_equal(const struct player_order *a, const struct player_order *b)
{
    return a->id == b->id && a->tempo == b->tempo && capacities_equal(a->capacity, b->capacity) &&
           capacities_equal(a->free, b->free) && capacities_equal(a->draining, b->draining);
}

static void write_player_order(const struct stage *stage, const struct target *target)
{
    const struct budget *budget = &target->budget;
    struct player *player = target->player;
    const struct player_order last = player->order;
    struct capacities capacity = budget->capacity;
    if (stage->settings->hands_over_safely) {
        capacity.grid = reported_capacity(capacity.grid, last.capacity.grid, budget->load.grid);
        capacity.attack =
            reported_capacity(capacity.attack, last.capacity.attack, budget->load.attack);
    }
    /* What lingers has no holder, and so no threshold that stands for it. */
    int taken = max_int(budget->thresholds, budget->lingers > 0 ? budget->load.attack : 0);
    struct capacities free = {capacity.grid - budget->load.grid, capacity.attack - taken};
    struct capacities draining = {capacity.grid - budget->capacity.grid,
                                  capacity.attack - budget->capacity.attack};

    player->order =
        (struct player_order){target->id, capacity, free, draining, budget->tempo, last.intensity};
    player->order_changed = stage->frame == 1 || !player_orders_equal(&player->order, &last);
}

/* All that swings and tickets can change, beside a player's order. */
static bool has_new_ticket_or_turn(const struct enemy *enemy)
{
    return ticket_in_order(enemy) != enemy->sent.order.ticket ||
           enemy->right.claim == CLAIM_RECALLED; /* a late swing moves it to the back of the line */
}

void write_orders(struct stage *stage)
{
    uint16_t surveys_place = stage->resumes_at[PASS_DETOURS];
    struct pass pass = begin_pass(stage, PASS_DETOURS, WORK_PER_PASS);
    if (stage->due >= DUE_RIGHTS) {
        FOR_EACH_ENEMY (enemy, stage)
            write_enemy_order(stage, enemy, &pass);
    } else {
        FOR_EACH_ATTACKER (enemy, stage)
            if (has_new_ticket_or_turn(enemy))
                write_enemy_order(stage, enemy, &pass);
    }
    if (stage->due < DUE_SURVEY)
        stage->resumes_at[PASS_DETOURS] = surveys_place;
    FOR_EACH_TARGET (target, stage) {
        if (target->player)
            write_player_order(stage, target);
        target->changed &= stage->due < DUE_SURVEY;
    }
}
