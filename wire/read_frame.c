#include "wire/usual_frame.h"

static bool read_ids(struct reader *in, struct frame_room *room)
{
    struct reader packed;
    if (!get_sized(in, FIELD_FRAME_IDS, &packed))
        return true;
    if (bytes_left(&packed) > MAX_USUAL_ID_BYTES)
        return false;
    size_t count = 0;
    while (!is_all_read(&packed)) {
        uint64_t id = *packed.at;
        if (id < 0x80)
            packed.at++;
        else if (!(packed.at = scan_varint(packed.at, packed.end, &id)))
            return false;
        room->ids[count++] = (uint32_t)id;
    }
    room->frame.ids = room->ids;
    room->frame.n_ids = count;
    return true;
}

/* The values go to `*spare`, which moves past them. */
static inline bool read_column(struct reader *in, unsigned field, float **spare, float **column,
                               size_t *count)
{
    struct reader packed;
    if (!get_sized(in, field, &packed))
        return true;
    if (bytes_left(&packed) % sizeof(float) != 0)
        return false;
    copy_floats(*spare, packed.at, bytes_left(&packed));
    *column = *spare;
    *count = bytes_left(&packed) / sizeof(float);
    *spare += *count;
    return true;
}

static bool read_columns(struct reader *in, struct frame_room *room)
{
    Pb__Frame *frame = &room->frame;
    float *spare = room->columns;
    return read_ids(in, room) && read_column(in, FIELD_FRAME_X, &spare, &frame->x, &frame->n_x) &&
           read_column(in, FIELD_FRAME_Y, &spare, &frame->y, &frame->n_y) &&
           read_column(in, FIELD_FRAME_HEIGHT, &spare, &frame->height, &frame->n_height) &&
           read_column(in, FIELD_FRAME_FACING, &spare, &frame->facing, &frame->n_facing) &&
           read_column(in, FIELD_FRAME_HEALTH, &spare, &frame->health, &frame->n_health);
}

static bool read_event(struct reader in, struct event_room *room)
{
    struct reader body;
    Pb__Event *event = &room->event;
    *event = (Pb__Event)PB__EVENT__INIT;
    if (get_sized(&in, FIELD_EVENT_ATTACK_STARTED, &body)) {
        event->kind_case = PB__EVENT__KIND_ATTACK_STARTED;
        event->attack_started = &room->started;
        room->started = (Pb__AttackStarted)PB__ATTACK_STARTED__INIT;
        room->started.enemy = get_uint32(&body, FIELD_ATTACK_STARTED_ENEMY);
        room->started.ticket = get_uint32(&body, FIELD_ATTACK_STARTED_TICKET);
        room->started.time_ms = get_int64(&body, FIELD_ATTACK_STARTED_TIME_MS);
    } else if (get_sized(&in, FIELD_EVENT_ATTACK_ENDED, &body)) {
        event->kind_case = PB__EVENT__KIND_ATTACK_ENDED;
        event->attack_ended = &room->ended;
        room->ended = (Pb__AttackEnded)PB__ATTACK_ENDED__INIT;
        room->ended.enemy = get_uint32(&body, FIELD_ATTACK_ENDED_ENEMY);
        room->ended.ticket = get_uint32(&body, FIELD_ATTACK_ENDED_TICKET);
    } else if (get_sized(&in, FIELD_EVENT_DAMAGE, &body)) {
        event->kind_case = PB__EVENT__KIND_DAMAGE;
        event->damage = &room->damage;
        room->damage = (Pb__Damage)PB__DAMAGE__INIT;
        room->damage.enemy = get_uint32(&body, FIELD_DAMAGE_ENEMY);
        room->damage.player = get_uint32(&body, FIELD_DAMAGE_PLAYER);
        room->damage.amount = get_float(&body, FIELD_DAMAGE_AMOUNT);
    } else {
        return false;
    }
    return is_all_read(&body) && is_all_read(&in);
}

static bool read_events(struct reader *in, struct frame_room *room)
{
    size_t count = 0;
    for (struct reader body; get_sized(in, FIELD_FRAME_EVENTS, &body); count++) {
        if (count == MAX_USUAL_EVENTS || !read_event(body, &room->events[count]))
            return false;
        room->event_list[count] = &room->events[count].event;
    }
    room->frame.events = room->event_list;
    room->frame.n_events = count;
    return true;
}

static bool read_frame(struct reader in, struct frame_room *room)
{
    static const Pb__Frame empty = PB__FRAME__INIT;
    Pb__Frame *frame = &room->frame;
    *frame = empty;
    frame->encounter = get_uint64(&in, FIELD_FRAME_ENCOUNTER);
    frame->number = get_uint32(&in, FIELD_FRAME_NUMBER);
    frame->time_ms = get_int64(&in, FIELD_FRAME_TIME_MS);
    frame->orders_applied = get_uint32(&in, FIELD_FRAME_ORDERS_APPLIED);
    if (!read_columns(&in, room) || !read_events(&in, room))
        return false;
    frame->interim = get_bool(&in, FIELD_FRAME_INTERIM);
    return is_all_read(&in);
}

const Pb__ClientMessage *read_usual_frame(struct frame_room *room, const uint8_t *bytes,
                                          size_t size)
{
    struct reader in = {bytes, bytes + size};
    struct reader body;
    Pb__ClientMessage *message = &room->message;
    *message = (Pb__ClientMessage)PB__CLIENT_MESSAGE__INIT;
    message->request_id = get_uint64(&in, FIELD_CLIENT_MESSAGE_REQUEST_ID);
    message->body_case = PB__CLIENT_MESSAGE__BODY_FRAME;
    message->frame = &room->frame;
    bool is_frame = get_sized(&in, FIELD_CLIENT_MESSAGE_FRAME, &body) && is_all_read(&in);
    return is_frame && read_frame(body, room) ? message : NULL;
}
