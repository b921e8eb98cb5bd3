/* The client's insides: its link, its queue of requests and its events. */
#pragma once

#include <ringmaster.h>

#include "tls.h"
#include "wire/arena.h"
#include "wire/request.h"

enum {
    NAME_SIZE = 64,
    MESSAGE_SIZE = 320,
    RESULT_ID_SIZE = 48,
    TOKEN_SIZE = 4096,
    MAX_SERVERS = 16,
};

enum link_state {
    LINK_DOWN,
    LINK_DIALLING,
    LINK_GREETING,
    LINK_UP,
    LINK_LEAVING, /* the daemon said GoAway, and may still owe replies */
};

struct server {
    char text[280];
    enum {
        BY_TCP,
        BY_TLS,
        BY_ENGINE
    } way;
    struct destination destination;
};

/* Room for a connection to a daemon. */
union line {
    struct tcp tcp;
    struct tls tls;
};

struct probe {
    size_t server;
    struct transport *transport; /* NULL between tries */
    bool connected;
    uint64_t since_ms;
    struct buffer input, output;
};

/* A result or question, kept until it is answered. */
struct request {
    struct request *next;
    rm_request_id id;
    bool sent;
    bool needs_store; /* so a stand-in cannot answer it */
    uint64_t closes;  /* the encounter whose Close went in its stead, or 0 */
    float height;     /* of the party, for the spawn points that it asks for */
    struct buffer message;
};

struct queued_event {
    struct queued_event *next;
    rm_event event;
    struct arena details; /* what the event points to */
    char message[];
};

struct rm_client {
    rm_options options;
    struct allocator allocator;
    char last_error[MESSAGE_SIZE];

    struct server servers[MAX_SERVERS];
    size_t server_count, servers_tried; /* since the last pause */
    const struct server *server;
    struct trust trust;
    union line lines[2]; /* the link's, and the probe's */
    bool line;
    struct probe probe;
    struct buffer standings;

    struct transport *transport; /* NULL if an address was bad */
    enum link_state link;
    char token[TOKEN_SIZE];
    bool token_refused;
    bool outage_reported;
    uint64_t now_ms;
    uint64_t link_since_ms; /* when it was last dialled */
    uint64_t redial_at_ms, heard_at_ms, pinged_at_ms, leave_at_ms;
    uint32_t link_failures;
    struct buffer input, output;
    struct arena decoding, encoding;

    struct request *requests, *last_request;
    uint32_t request_count, unsent_requests, request_failures;
    rm_request_id last_request_id;
    uint64_t resend_at_ms;
    char last_refusal[MESSAGE_SIZE]; /* that is being retried */

    struct queued_event *events, *last_event, *current_event;
    size_t event_count;

    rm_encounter **encounters; /* NULL marks a vacancy */
    size_t encounter_capacity;
    uint64_t opens;
    uint64_t reopen_at_ms; /* after the daemon was too busy for an encounter */
    uint32_t open_failures;
    bool has_unopened; /* an encounter may be waiting to be opened */

    uint64_t identity[2], result_ids_made;
};

/* A request's id is odd. Open and Frame use twice their encounter's id, so that an Error finds its
 * way back. Messages whose answer does not matter use 0. */
static inline bool is_queued_request(uint64_t request_id)
{
    return request_id % 2 == 1;
}

static inline bool has_stand_in(const rm_client *client)
{
    return client->server_count > 1 && client->servers[client->server_count - 1].way == BY_ENGINE;
}

static inline bool is_standing_in(const rm_client *client)
{
    return client->server_count > 1 && client->server && client->server->way == BY_ENGINE;
}

#define NEW(arena, type) arena_message(arena, &pb__##type##__descriptor)

/* client.c */
__attribute__((format(printf, 3, 4))) rm_status fail(rm_client *client, rm_status status,
                                                     const char *format, ...);
rm_status fail_for_memory(rm_client *client);
rm_status copy_text(rm_client *client, char *to, size_t size, const char *text, const char *what);

/* link.c. A message that cannot be queued drops the link, and resuming repairs that. */
void link_pump(rm_client *client);
void link_send(rm_client *client, const Pb__ClientMessage *message);
void link_drop(rm_client *client, const char *cause);
void link_forget(rm_client *client);
void pause_dialling(rm_client *client);
void link_leave(rm_client *client);
void note_token_refused(rm_client *client);
void report_outage(rm_client *client, const char *verb, const struct server *server,
                   const char *cause);
bool append_hello(const rm_client *client, struct buffer *output);
bool send_some(struct transport *transport, struct buffer *output); /* false if it has ended */

/* servers.c */
rm_status read_servers(rm_client *client, const char *list);
struct transport *transport_to(rm_client *client, size_t server, union line *line);
void free_servers(rm_client *client);
void turn_to_server(rm_client *client, size_t index);

/* probe.c */
void probe_pump(rm_client *client);
void probe_stop(rm_client *client);

/* standings.c. Recalling gives NULL unless the engine stands in. */
void remember_standings(rm_client *client, Pb__Standing *const *standings, size_t count);
Pb__Standing *recall_standing(const rm_client *client, struct arena *arena, const char *player);

/* replies.c */
void handle_reply(rm_client *client, const Pb__ServerMessage *reply);
bool report_error(rm_client *client, const Pb__Error *error, rm_encounter *fight,
                  rm_request_id request);

/* requests.c */
rm_status queue_request(rm_client *client, Pb__ClientMessage *message, struct request **queued);
rm_status ask(rm_client *client, Pb__ClientMessage *message, rm_request_id *id);
void send_queued_requests(rm_client *client);
void finish_request(rm_client *client, rm_request_id id, const Pb__ServerMessage *reply);
void requeue_requests(rm_client *client);
void free_requests(rm_client *client);

/* events.c. The keep_ calls copy into an event's own arena, which remembers if memory ran out. */
bool push_event(rm_client *client, rm_event event);
bool push_event_with(rm_client *client, rm_event event, struct arena details);
const char *keep_text(struct arena *arena, const char *text);
const rm_vec3 *keep_points(const rm_client *client, struct arena *arena, Pb__Point *const *points,
                           size_t count, float height);
void forget_encounter_in_events(rm_client *client, const rm_encounter *fight);
void free_events(rm_client *client);

/* questions.c */
bool announce_answer(rm_client *client, const struct request *request,
                     const Pb__ServerMessage *reply);

/* squads.c */
const rm_decision *keep_decision(struct arena *arena, const Pb__Decision *given);

/* results.c */
void make_result_id(rm_client *client, char id[RESULT_ID_SIZE]);
