/* A field that these messages gain must be written here too, or the test `wire-usual` fails. */
#include "wire/usual_frame.h"

#define MAX_ID_BYTES 5

static bool is_known(const ProtobufCMessage *message)
{
    return message && message->n_unknown_fields == 0;
}

static bool is_usual_event(const Pb__Event *event)
{
    if (!is_known((const ProtobufCMessage *)event))
        return false;
    switch (event->kind_case) {
    case PB__EVENT__KIND_ATTACK_STARTED:
        return is_known((const ProtobufCMessage *)event->attack_started);
    case PB__EVENT__KIND_ATTACK_ENDED:
        return is_known((const ProtobufCMessage *)event->attack_ended);
    case PB__EVENT__KIND_DAMAGE:
        return is_known((const ProtobufCMessage *)event->damage);
    default:
        return false;
    }
}

bool is_usual_frame(const Pb__ClientMessage *message)
{
    if (message->body_case != PB__CLIENT_MESSAGE__BODY_FRAME || !is_known(&message->base) ||
        !is_known((const ProtobufCMessage *)message->frame))
        return false;
    for (size_t i = 0; i < message->frame->n_events; i++)
        if (!is_usual_event(message->frame->events[i]))
            return false;
    return true;
}

static uint8_t *put_ids(uint8_t *at, const uint32_t *ids, size_t count)
{
    if (count == 0)
        return at;
    uint8_t *body = at = begin_message(at, FIELD_FRAME_IDS);
    for (size_t i = 0; i < count; i++)
        at = put_varint(at, ids[i]);
    return end_message(body, at);
}

static uint8_t *put_column(uint8_t *at, unsigned field, const float *values, size_t count)
{
    if (count == 0)
        return at;
    size_t size = count * sizeof *values;
    at = put_size(at, field, size);
    copy_floats(at, values, size);
    return at + size;
}

static uint8_t *put_event(uint8_t *at, const Pb__Event *event)
{
    uint8_t *outer = begin_message(at, FIELD_FRAME_EVENTS);
    uint8_t *body = begin_message(outer, event->kind_case);
    if (event->kind_case == PB__EVENT__KIND_ATTACK_STARTED) {
        at = put_uint(body, FIELD_ATTACK_STARTED_ENEMY, event->attack_started->enemy);
        at = put_uint(at, FIELD_ATTACK_STARTED_TICKET, event->attack_started->ticket);
        at = put_int(at, FIELD_ATTACK_STARTED_TIME_MS, event->attack_started->time_ms);
    } else if (event->kind_case == PB__EVENT__KIND_ATTACK_ENDED) {
        at = put_uint(body, FIELD_ATTACK_ENDED_ENEMY, event->attack_ended->enemy);
        at = put_uint(at, FIELD_ATTACK_ENDED_TICKET, event->attack_ended->ticket);
    } else {
        at = put_uint(body, FIELD_DAMAGE_ENEMY, event->damage->enemy);
        at = put_uint(at, FIELD_DAMAGE_PLAYER, event->damage->player);
        at = put_float(at, FIELD_DAMAGE_AMOUNT, event->damage->amount);
    }
    return end_message(outer, end_message(body, at));
}

static uint8_t *put_frame(uint8_t *at, const Pb__Frame *frame)
{
    uint8_t *body = begin_message(at, FIELD_CLIENT_MESSAGE_FRAME);
    at = put_uint(body, FIELD_FRAME_ENCOUNTER, frame->encounter);
    at = put_uint(at, FIELD_FRAME_NUMBER, frame->number);
    at = put_int(at, FIELD_FRAME_TIME_MS, frame->time_ms);
    at = put_uint(at, FIELD_FRAME_ORDERS_APPLIED, frame->orders_applied);
    at = put_ids(at, frame->ids, frame->n_ids);
    at = put_column(at, FIELD_FRAME_X, frame->x, frame->n_x);
    at = put_column(at, FIELD_FRAME_Y, frame->y, frame->n_y);
    at = put_column(at, FIELD_FRAME_HEIGHT, frame->height, frame->n_height);
    at = put_column(at, FIELD_FRAME_FACING, frame->facing, frame->n_facing);
    at = put_column(at, FIELD_FRAME_HEALTH, frame->health, frame->n_health);
    for (size_t i = 0; i < frame->n_events; i++)
        at = put_event(at, frame->events[i]);
    return end_message(body, put_uint(at, FIELD_FRAME_INTERIM, frame->interim != 0));
}

static size_t most_bytes(const Pb__Frame *frame)
{
    enum {
        ENVELOPE_FIELDS = 3, /* the length, the request's id and the frame */
        EVENT_FIELDS = 5,
    };
    size_t fields =
        ENVELOPE_FIELDS + pb__frame__descriptor.n_fields + frame->n_events * EVENT_FIELDS;
    size_t floats = frame->n_x + frame->n_y + frame->n_height + frame->n_facing + frame->n_health;
    return fields * MAX_FIELD_BYTES + frame->n_ids * MAX_ID_BYTES + floats * sizeof(float);
}

bool append_usual_frame(struct buffer *buffer, const Pb__ClientMessage *message)
{
    uint8_t *length = buffer_reserve(buffer, most_bytes(message->frame));
    if (!length)
        return false;
    uint8_t *body = length + 1;
    uint8_t *at = put_uint(body, FIELD_CLIENT_MESSAGE_REQUEST_ID, message->request_id);
    buffer_commit(buffer, end_message(body, put_frame(at, message->frame)));
    return true;
}
