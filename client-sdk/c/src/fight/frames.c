/* What a step adds to the totals, and the frame that tells the daemon of it. */
#include "fight/frames.h"

#include <math.h>

#include "fight/attacks.h"
#include "fight/on_wire.h"
#include "fight/orders.h"
#include "fight/skirmish.h"
#include "fight/turns.h"

#define MAX_TURNS_PER_FRAME 16

/* The same sums as the daemon's, so that a result can be reported without it. */
static void account_for(rm_encounter *fight, struct actor *actor, int64_t elapsed_ms)
{
    bool counts =
        !fight->continuous || fight->skirmish.fought_ms == fight->duration_ms - elapsed_ms;
    if (actor->is_player && actor->player.capacity.grid > 0 && counts) {
        struct player *player = &actor->player;
        player->grid_total += player->capacity.grid * (double)elapsed_ms;
        player->attack_total += player->capacity.attack * (double)elapsed_ms;
        player->tempo_total += player->tempo * (double)elapsed_ms;
        player->counted_ms += elapsed_ms;
    }
    if (!actor->is_player && actor->enemy.next.id != 0)
        return_unwanted_ticket(fight, actor);
    if (!actor->placed)
        return;

    if (!actor->is_player && actor->enemy.route.length > 0)
        advance_route(&actor->enemy.route, actor->spot);
    float health = fmaxf(actor->health, 0);
    bool falls = health == 0 && (!actor->health_stepped || actor->stepped_health > 0);
    if (actor->is_player && actor->health_stepped && health < actor->stepped_health)
        actor->player.damage_taken += actor->stepped_health - health;
    if (has_lost_health(actor))
        note_lost_health(fight, actor);
    bool rises = health > 0 && actor->health_stepped && actor->stepped_health == 0;
    if (falls || rises)
        hurry(fight, URGENCY_REGULAR);
    if (falls && actor->is_player)
        drop_rights_on(fight, actor);
    else if (falls)
        interrupt_enemy(fight, actor, RM_REASON_DOWN);
    /* One frame cannot say that an actor fell and rose, so the daemon would not give again the
     * orders that the fall dropped here. */
    if (rises && fight->unsent_steps > 0 && actor->stale_before > fight->frame)
        reopen_encounter(fight);
    actor->stepped_health = health;
    actor->health_stepped = true;
}

static bool is_at_rest(const struct actor *actor)
{
    return !actor->is_player && !(actor->changed && actor->placed) && !is_engaged(actor) &&
           actor->enemy.next.id == 0 && actor->enemy.route.length == 0;
}

static void drop_those_at_rest(rm_encounter *fight)
{
    size_t kept = 0;
    FOR_EACH_ACTIVE (actor, fight) {
        actor->is_active = !is_at_rest(actor);
        if (actor->is_active)
            fight->active[kept++] = actor;
    }
    fight->active_count = kept;
}

void keep_totals(rm_encounter *fight, int64_t elapsed_ms)
{
    FOR_EACH_ACTIVE (actor, fight)
        account_for(fight, actor, elapsed_ms);
    if (fight->continuous)
        drop_those_at_rest(fight);
}

static bool add_columns(rm_encounter *fight, Pb__Frame *frame)
{
    struct arena *arena = &fight->client->encoding;
    size_t rows = fight->active_count;
    frame->ids = arena_take(arena, rows * sizeof *frame->ids);
    float **columns[] = {&frame->x, &frame->y, &frame->height, &frame->facing, &frame->health};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        *columns[i] = arena_take(arena, rows * sizeof(float));
    if (arena->failure != ARENA_FINE)
        return false;

    size_t row = 0;
    FOR_EACH_ACTIVE (actor, fight) {
        if (!actor->changed || !actor->placed || !is_on_wire(fight, actor))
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

void send_frame(rm_encounter *fight)
{
    Pb__Frame frame = PB__FRAME__INIT;
    add_turn_events(fight);
    arena_reset(&fight->client->encoding);
    size_t size = 0;
    frame.interim = fight->urgency == URGENCY_INTERIM;
    if (fight->wire_id != 0 && (frame.interim || add_columns(fight, &frame))) {
        frame.encounter = fight->wire_id;
        frame.number = ++fight->frame;
        frame.time_ms = fight->now_ms;
        frame.orders_applied = fight->answered;
        frame.events = ITEMS(&fight->events);
        frame.n_events = ITEM_COUNT(&fight->events, Pb__Event *);
        size = link_send(fight->client->link, &REQUEST(fight->wire_id * 2, FRAME, frame, &frame));
    }
    clear_events(fight);
    if (size == 0) {
        reopen_encounter(fight);
        return;
    }
    count_while_opening(fight, size);
    if (!frame.interim)
        fight->regular_at_ms = fight->now_ms;
    fight->urgency = URGENCY_NONE;
    list_leave(&fight->in_line);
    /* Each step is good for its own MAX_TURNS_PER_FRAME. */
    fight->unsent_steps = has_unsent_turn(fight) ? fight->unsent_steps - 1 : 0;
    wait_to_step(fight);
}
