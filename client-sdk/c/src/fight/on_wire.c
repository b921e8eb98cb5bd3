#include "fight/on_wire.h"

#include <string.h>

#include "fight/turns.h"

rm_encounter *encounter_by_wire_id(const rm_client *client, uint64_t wire_id)
{
    size_t index = wire_id % MAX_ENCOUNTERS;
    rm_encounter *fight =
        index < client->fights->capacity ? client->fights->encounters[index] : NULL;
    return fight && wire_id != 0 && fight->wire_id == wire_id ? fight : NULL;
}

void unlink_encounter(rm_encounter *fight)
{
    fight->wire_id = 0;
    fight->opened = false;
    fight->refusal = RM_OK;
    fight->frame = fight->answered = 0;
    fight->unsent_steps = 0;
    fight->merged_steps = false;
    end_opening(fight);
    requeue_turns(fight);
    if (fight->started)
        list_join(&fight->client->fights->to_open, &fight->in_line);
}

/* It is not tried again on this connection. */
void refuse_encounter(rm_encounter *fight, const Pb__Error *error)
{
    unlink_encounter(fight);
    list_leave(&fight->in_line);
    fight->refusal = status_of(error);
    /* A stand-in's rulebook may be older, and want of room says nothing of what was played. */
    fight->was_refused |= !is_standing_in(fight->client->link) &&
                          !(fight->played_offline && fight->refusal == RM_ERROR_FULL);
    report_error(fight->client, error, fight, 0);
}

void count_while_opening(rm_encounter *fight, size_t bytes)
{
    if (fight->opened || bytes == 0)
        return;
    fight->client->fights->opening += fight->opening_bytes == 0;
    fight->client->fights->opening_bytes += bytes;
    fight->opening_bytes += bytes;
}

void end_opening(rm_encounter *fight)
{
    fight->client->fights->opening -= fight->opening_bytes > 0;
    fight->client->fights->opening_bytes -= fight->opening_bytes;
    fight->opening_bytes = 0;
}

/* Frames after the first would only pile up behind an unanswered Open, so those wait for Opened. */
void wait_to_step(rm_encounter *fight)
{
    if (fight->unsent_steps > 0 && (fight->opened || fight->frame == 0))
        list_join(&fight->client->fights->to_step, &fight->in_line);
}

void abandon_on_wire(rm_client *client, uint64_t wire_id)
{
    Pb__Close close = PB__CLOSE__INIT;
    close.encounter = wire_id;
    close.outcome = PB__OUTCOME__OUTCOME_ABANDONED;
    if (wire_id != 0)
        link_send(client->link, &REQUEST(0, CLOSE, close, &close));
}

/* For when the daemon's state may differ from ours. The next step or pump resumes from ours. */
void reopen_encounter(rm_encounter *fight)
{
    uint64_t wire_id = fight->wire_id;
    unlink_encounter(fight);
    abandon_on_wire(fight->client, wire_id);
}

/* The new event's message, to fill in. NULL if the daemon will learn of it from a resume instead:
 * because the link is down, or because there was no memory for the event. */
void *add_event(rm_encounter *fight, Pb__Event__KindCase kind)
{
    if (fight->wire_id == 0)
        return NULL;
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&pb__event__descriptor, kind);
    Pb__Event *event = arena_message(&fight->event_arena, &pb__event__descriptor);
    void *message = arena_message(&fight->event_arena, field->descriptor);
    if (!event || !message || !buffer_append(&fight->events, &event, sizeof(Pb__Event *))) {
        reopen_encounter(fight);
        return NULL;
    }
    bool is_blow = kind == PB__EVENT__KIND_ATTACK_STARTED || kind == PB__EVENT__KIND_ATTACK_ENDED ||
                   kind == PB__EVENT__KIND_DAMAGE;
    hurry(fight, is_blow ? URGENCY_INTERIM : URGENCY_REGULAR);
    event->kind_case = kind;
    memcpy((char *)event + field->offset, &message, sizeof message);
    return message;
}

void *add_newer_event(rm_encounter *fight, Pb__Event__KindCase kind, enum addition addition)
{
    bool travels = fight->wire_id != 0 && daemon_knows(fight->client->link, addition);
    return travels ? add_event(fight, kind) : NULL;
}

rm_id player_on_wire(const rm_encounter *fight, rm_id player)
{
    const struct actor *owner = fight->client->link->is_older ? find_owner(fight, player) : NULL;
    return owner ? owner->id : player;
}

void clear_events(rm_encounter *fight)
{
    buffer_clear(&fight->events);
    arena_reset(&fight->event_arena);
}
