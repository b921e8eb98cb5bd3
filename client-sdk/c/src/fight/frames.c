/* The frame that tells the daemon of the steps since the last. */
#include "fight/frames.h"

#include "fight/columns.h"
#include "fight/on_wire.h"
#include "fight/turns.h"

#define MAX_TURNS_PER_FRAME 16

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

/* A 0.1.0 daemon would take an interim frame to mean that everyone has stopped. */
static bool may_be_interim(const rm_encounter *fight)
{
    return fight->urgency == URGENCY_INTERIM && has_interval(fight) &&
           !fight->client->link->is_older;
}

void send_frame(rm_encounter *fight)
{
    Pb__Frame frame = PB__FRAME__INIT;
    add_turn_events(fight);
    arena_reset(&fight->client->encoding);
    size_t size = 0;
    frame.interim = may_be_interim(fight);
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
