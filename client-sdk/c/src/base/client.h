/* What every layer shares: the game's options, the last error, and the queue of events. */
#pragma once

#include <ringmaster.h>

#include "base/list.h"
#include "wire/arena.h"
#include "wire/request.h"

enum {
    NAME_SIZE = 64,
    PLAYER_NAME_SIZE = 128,
    LABEL_SIZE = 128,
    MESSAGE_SIZE = 320,
    RESULT_ID_SIZE = 48,
    REVISION = 1, /* of the replies that this SDK reads */
};

struct rm_client {
    rm_options options;
    struct allocator allocator;
    char last_error[MESSAGE_SIZE];
    struct arena encoding; /* for the message that is being written */
    struct queued_event *events, *last_event, *current_event;
    size_t event_count, encounters_events; /* the second is the room that encounters add */
    uint64_t identity[2], result_ids_made;
    size_t next_sender; /* whose turn it is when the link has room */

    /* Each layer defines its own state, so the layers below it cannot look inside. */
    struct link *link;
    struct fight_table *fights;
    struct request_queue *requests;
};

/* A buffer as an array. `item` is the type of its items, or one of them. */
#define ITEMS(buffer) ((void *)buffer_front(buffer))
#define ITEM_COUNT(buffer, item) (buffer_length(buffer) / sizeof(item))

#define NEW(arena, type) arena_message(arena, &pb__##type##__descriptor)

__attribute__((format(printf, 3, 4))) rm_status fail(rm_client *client, rm_status status,
                                                     const char *format, ...);
rm_status fail_for_memory(rm_client *client);
rm_status copy_text(rm_client *client, char *to, size_t size, const char *text, const char *what);
void make_result_id(rm_client *client, char id[RESULT_ID_SIZE]);

/* event_queue.c. The first three are false when out of memory. */
bool push_event(rm_client *client, rm_event event);
bool push_event_with(rm_client *client, rm_event event, struct arena details);
bool report_error(rm_client *client, const Pb__Error *error, rm_encounter *fight,
                  rm_request_id request);
rm_status status_of(const Pb__Error *error);

/* An rm_encounter begins with the list of the queued events that point to it. */
void forget_encounter_in_events(rm_encounter *fight);

/* These copy into an event's own arena, which remembers if memory ran out. */
const char *keep_text(struct arena *arena, const char *text);
const rm_vec3 *keep_points(const rm_client *client, struct arena *arena, Pb__Point *const *points,
                           size_t count, float height);
