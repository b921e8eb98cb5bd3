/* The frames that a game sends many times a second, read and written by hand: columns, and the
 * events of a swing. The result is always the same as protobuf-c's, which handles all the rest. */
#pragma once

#include "wire/framing.h"
#include "wire/reader.h"

enum {
    MAX_USUAL_ID_BYTES = 2048, /* for all of a frame's rows */
    MAX_USUAL_EVENTS = 64,
};

/* All that a decoded frame points to. It is large, so keep one for all frames. */
struct frame_room {
    Pb__ClientMessage message;
    Pb__Frame frame;
    Pb__Event *event_list[MAX_USUAL_EVENTS];
    struct event_room {
        Pb__Event event;
        union {
            Pb__AttackStarted started;
            Pb__AttackEnded ended;
            Pb__Damage damage;
        };
    } events[MAX_USUAL_EVENTS];
    uint32_t ids[MAX_USUAL_ID_BYTES];
    float columns[MAX_READ_BYTES / sizeof(float)];
};

/* NULL unless the bytes are a ClientMessage with a usual frame, which holds no string. */
const Pb__ClientMessage *read_usual_frame(struct frame_room *room, const uint8_t *bytes,
                                          size_t size);

bool is_usual_frame(const Pb__ClientMessage *message);

/* framing_append, for a message that is_usual_frame. */
bool append_usual_frame(struct buffer *buffer, const Pb__ClientMessage *message);
