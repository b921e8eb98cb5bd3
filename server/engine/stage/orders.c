/* Turns the stage's state into orders, and marks those that differ from the last ones sent. */
#include "engine/nav/sight.h"
#include <string.h>

#include "engine/stage/steps.h"

#define COSINE_45 0.70710678F

/* A walk between two points 45 degrees apart on a circle keeps just over this much of its radius.
 */
#define CHORD_SHARE 0.9F

static struct vec2 turned_45(struct vec2 v, bool anticlockwise)
{
    struct vec2 sideways = anticlockwise ? (struct vec2){-v.y, v.x} : (struct vec2){v.y, -v.x};
    return vec2_scale(vec2_add(v, sideways), COSINE_45);
}

/* Steps round the player from the place towards the enemy, until the straight way there is clear.
 * From each such point the way to the last is clear too, so even a large body always arrives. */
static struct vec2 detour_for(const struct stage *stage, const struct enemy *enemy)
{
    const struct player *player = target_of(stage, enemy);
    struct vec2 from = vec2_sub(enemy->body.position, player->body.position);
    struct vec2 to = enemy->offset;
    float spacing_m = stage->settings->spacing_m;
    float clearance_m = max_float(spacing_m / 2, enemy->type->radius_m + player->radius_m);

    if (spacing_m == 0 || enemy->has_post || !passes_origin(from, to, clearance_m))
        return to;
    clearance_m = clamp_float(clearance_m, 0, CHORD_SHARE * vec2_length(to));
    bool anticlockwise = vec2_cross(to, from) >= 0;
    for (int turns = 0; turns < 4 && passes_origin(from, to, clearance_m); turns++)
        to = turned_45(to, anticlockwise);

    /* In a corridor, squeezing past the player is better than walking into a wall. */
    struct vec2 point = vec2_add(player->body.position, to);
    if (stage->grid &&
        (enemy->area == AREA_PURSUIT || !can_walk(stage->grid, enemy->body.position, point, 0)))
        return enemy->offset;
    return to;
}

static game_ms since_when(const struct stage *stage, const struct enemy *enemy)
{
    if (enemy->engaged)
        return holds_right(enemy) ? enemy->right.granted_at : enemy->waiting_since;
    bool unchanged = enemy->role == enemy->order.role && enemy->reason == enemy->order.reason;
    return unchanged && !enemy->must_resend ? enemy->order.since : stage->now;
}

static struct order order_for(const struct stage *stage, const struct enemy *enemy)
{
    struct order order = {
        .role = enemy->role,
        .reason = enemy->reason,
        .since = since_when(stage, enemy),
        .target = enemy->target == NOBODY ? 0 : target_of(stage, enemy)->id,
        .ticket = enemy->ticket.claim == CLAIM_HELD ? enemy->ticket.id : 0,
        .stop = enemy->stopped_swing,
        .slot = enemy->slot,
        .threshold = enemy->right.threshold,
        .in_line = enemy->in_line,
    };
    if (enemy->slot != NO_SLOT) {
        order.place = enemy->offset;
        order.detour = detour_for(stage, enemy);
    } else if (enemy->role == ROLE_RETURN) {
        order.place = order.detour = enemy->home;
    }
    return order;
}

static bool orders_equal(const struct order *a, const struct order *b)
{
    return a->role == b->role && a->reason == b->reason && a->since == b->since &&
           a->target == b->target && a->ticket == b->ticket && a->stop == b->stop &&
           a->slot == b->slot && a->threshold == b->threshold && a->in_line == b->in_line &&
           vec2_equal(a->place, b->place) && vec2_equal(a->detour, b->detour);
}

/* A lowered capacity is reported only as fast as the load under it drains. */
static int reported_capacity(int capacity, int last_reported, int load)
{
    return max_int(capacity, min_int(last_reported, load));
}

static void write_player_order(const struct stage *stage, struct player *player)
{
    const struct player_order last = player->order;
    struct capacities capacity = player->capacity;
    if (stage->settings->hands_over_safely) {
        capacity.grid = reported_capacity(capacity.grid, last.capacity.grid, player->load.grid);
        capacity.attack =
            reported_capacity(capacity.attack, last.capacity.attack, player->load.attack);
    }
    struct capacities free = {capacity.grid - player->load.grid,
                              capacity.attack - player->thresholds};
    struct capacities draining = {capacity.grid - player->capacity.grid,
                                  capacity.attack - player->capacity.attack};

    player->order = (struct player_order){capacity, free, draining};
    player->order_changed = stage->frame == 1 || memcmp(&player->order, &last, sizeof last) != 0;
    player->changed = false;
}

void write_orders(struct stage *stage)
{
    FOR_EACH_ENEMY (enemy, stage) {
        struct order order = order_for(stage, enemy);
        enemy->order_changed = enemy->must_resend || !orders_equal(&order, &enemy->order);
        enemy->order = order;
        enemy->must_resend = false;
    }
    FOR_EACH_PLAYER (player, stage)
        write_player_order(stage, player);
}
