/* rm_step: keeping the totals, and sending the frame. */
#include <inttypes.h>
#include <math.h>

#include "fight/encounter.h"
#include "fight/events.h"
#include "fight/orders.h"
#include "fight/turns.h"

#define MAX_TURNS_PER_FRAME 16
#define MAX_TIME_MS (INT64_C(1) << 53)

/* The same sums as the daemon's, so that a result can be reported without it. */
static void account_for(rm_encounter *fight, struct actor *actor, int64_t elapsed_ms)
{
    if (actor->is_player && actor->player.capacity.grid > 0) {
        struct player *player = &actor->player;
        player->grid_total += player->capacity.grid * (double)elapsed_ms;
        player->attack_total += player->capacity.attack * (double)elapsed_ms;
        player->counted_ms += elapsed_ms;
    }
    if (!actor->placed)
        return;

    if (!actor->is_player && actor->enemy.route.length > 0)
        advance_route(&actor->enemy.route, actor->spot);
    float health = fmaxf(actor->health, 0);
    bool falls = health == 0 && (!actor->health_stepped || actor->stepped_health > 0);
    if (actor->is_player && actor->health_stepped && health < actor->stepped_health)
        actor->player.damage_taken += actor->stepped_health - health;
    if (falls && actor->is_player)
        drop_rights_on(fight, actor);
    else if (falls)
        interrupt_enemy(fight, actor, RM_REASON_DOWN);
    actor->stepped_health = health;
    actor->health_stepped = true;
}

static bool add_columns(rm_encounter *fight, Pb__Frame *frame)
{
    struct arena *arena = &fight->client->encoding;
    size_t rows = fight->actor_count;
    frame->ids = arena_take(arena, rows * sizeof *frame->ids);
    float **columns[] = {&frame->x, &frame->y, &frame->height, &frame->facing, &frame->health};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        *columns[i] = arena_take(arena, rows * sizeof(float));
    if (arena->failure != ARENA_FINE)
        return false;

    size_t row = 0;
    for (size_t i = 0; i < rows; i++) {
        struct actor *actor = fight->actors[i];
        if (!actor->changed || !actor->placed || actor->refused)
            continue;
        actor->changed = false;
        frame->ids[row] = actor->id;
        frame->x[row] = actor->spot.x;
        frame->y[row] = actor->spot.y;
        frame->height[row] = actor->spot.height;
        frame->facing[row] = actor->facing;
        frame->health[row++] = actor->health;
        fight->has_heights |= actor->spot.height != 0;
        fight->has_facings |= actor->facing != 0;
    }
    frame->n_ids = frame->n_x = frame->n_y = frame->n_health = row;
    frame->n_height = fight->has_heights ? row : 0;
    frame->n_facing = fight->has_facings ? row : 0;
    return true;
}

static void add_turn_events(rm_encounter *fight)
{
    for (int i = 0; i < MAX_TURNS_PER_FRAME && fight->wire_id != 0; i++) {
        rm_id enemy = take_unsent_turn(fight);
        Pb__TakeTurn *message = enemy ? add_event(fight, PB__EVENT__KIND_TAKE_TURN) : NULL;
        if (!message)
            return;
        message->enemy = enemy;
    }
}

static void send_frame(rm_encounter *fight)
{
    Pb__Frame frame = PB__FRAME__INIT;
    arena_reset(&fight->client->encoding);
    if (!add_columns(fight, &frame)) {
        reopen_encounter(fight);
        return;
    }
    frame.encounter = fight->wire_id;
    frame.number = ++fight->frame;
    frame.time_ms = fight->now_ms;
    frame.orders_applied = fight->answered;
    frame.events = ITEMS(&fight->events);
    frame.n_events = ITEM_COUNT(&fight->events, Pb__Event *);
    link_send(fight->client->link, &REQUEST(fight->wire_id * 2, FRAME, frame, &frame));
}

/* A first opening and a resumption are the same thing: all that we know, then a full frame. */
static void open_on_wire(rm_encounter *fight)
{
    rm_client *client = fight->client;
    fight->wire_id = ++client->fights->opens * MAX_ENCOUNTERS + fight->index;
    clear_events(fight);
    if (!send_open(fight)) {
        unlink_encounter(fight);
        return;
    }
    for (size_t i = 0; i < fight->actor_count; i++) {
        fight->actors[i]->changed = true;
        fight->actors[i]->arrived_in = fight->actors[i]->stale_before = 0;
    }
    repeat_events(fight);
}

/* Stuns and taunts given before the first step run from that step. */
static void start_clock(rm_encounter *fight, int64_t game_time_ms)
{
    for (size_t i = 0; i < fight->actor_count; i++) {
        if (fight->actors[i]->is_player)
            continue;
        struct enemy *enemy = &fight->actors[i]->enemy;
        enemy->stunned_until_ms += game_time_ms;
        enemy->taunt.until_ms += game_time_ms;
    }
    fight->now_ms = game_time_ms;
    fight->started = true;
}

rm_status rm_step(rm_encounter *fight, int64_t game_time_ms)
{
    if (!fight)
        return RM_ERROR_INVALID;
    rm_client *client = fight->client;
    if (game_time_ms < fight->now_ms || game_time_ms > MAX_TIME_MS)
        return fail(client, RM_ERROR_INVALID, "game time cannot go from %" PRId64 " to %" PRId64,
                    fight->now_ms, game_time_ms);
    if (!fight->started)
        start_clock(fight, game_time_ms);

    int64_t elapsed_ms = game_time_ms - fight->now_ms;
    fight->now_ms = game_time_ms;
    fight->duration_ms += elapsed_ms;
    for (size_t i = 0; i < fight->actor_count; i++)
        account_for(fight, fight->actors[i], elapsed_ms);

    if (client->link->state == LINK_UP && fight->wire_id == 0 && fight->refusal == RM_OK &&
        client->link->now_ms >= client->fights->reopen_at_ms)
        open_on_wire(fight);
    if (client->link->state == LINK_UP && fight->turn_based)
        add_turn_events(fight);
    if (client->link->state == LINK_UP && fight->wire_id != 0)
        send_frame(fight);
    client->fights->has_unopened |= fight->wire_id == 0;
    clear_events(fight);
    return fight->refusal;
}

void open_waiting_encounters(rm_client *client)
{
    if (!client->fights->has_unopened || client->link->now_ms < client->fights->reopen_at_ms)
        return;
    client->fights->has_unopened = false;
    for (size_t i = 0; i < client->fights->capacity; i++) {
        rm_encounter *fight = client->fights->encounters[i];
        if (fight && fight->started && fight->wire_id == 0 && fight->refusal == RM_OK)
            rm_step(fight, fight->now_ms);
    }
}
