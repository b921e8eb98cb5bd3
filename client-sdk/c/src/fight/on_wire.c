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
    fight->client->fights->has_unopened = true;
    requeue_turns(fight);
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
    event->kind_case = kind;
    memcpy((char *)event + field->offset, &message, sizeof message);
    return message;
}

void clear_events(rm_encounter *fight)
{
    buffer_clear(&fight->events);
    arena_reset(&fight->event_arena);
}
