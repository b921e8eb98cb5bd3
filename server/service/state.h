/* The service's insides, and the calls between its files. */
#pragma once

#include <utlist.h>

#include "service/codec/codec.h"
#include "service/pending.h"
#include "service/recording_batch.h"
#include "service/service.h"
#include "wire/usual_frame.h"

/* New memory is slow to touch, as when a fight with an open door copies its map. */
#define BYTES_GROWN_PER_EFFORT 256

/* An encounter, under the id that its connection gave it. */
struct session {
    uint64_t id;
    struct encounter *encounter;
    size_t bytes; /* as last charged to its connection */
    bool closing; /* its result is with the store */
    uint8_t revision;
    UT_hash_handle hh;

    uint64_t number;                /* among all the service's */
    uint32_t recorded_in, asked_in; /* recordings, by number */
    struct session *prev, *next;
};

/* An encounter's messages, kept in order while its players' records are read. */
struct deferred {
    uint64_t encounter;
    struct buffer messages;
    struct pending_job *pending; /* the load job; NULL once released, unless that job succeeded */
    uint64_t since_ms;
    bool begun;                   /* its first message has been answered */
    struct deferred *prev, *next; /* once released */
    UT_hash_handle hh;
};

enum connection_state {
    CONNECTION_NEW,
    CONNECTION_GREETED,
    CONNECTION_LEAVING, /* it reads no more, but still answers its jobs */
    CONNECTION_BROKEN,  /* it neither reads nor replies */
    CONNECTION_DROPPED, /* the host has let go; it lasts only until its jobs are back */
};

struct connection {
    struct service *service;
    void *owner;
    uint64_t number;
    enum connection_state state;
    uint64_t heard_at_ms;
    struct credentials credentials;
    uint64_t expires_at_ms;
    struct holder *holder; /* NULL until Hello */
    struct rate_meter requests;
    struct buffer input, output;
    uint64_t input_used_at_ms;
    bool has_unanswered; /* whole messages in its input */
    struct session *sessions;
    struct session *likely_next; /* to be stepped; or NULL */
    size_t good_guesses;         /* at that, in a row */
    size_t closing_sessions;
    struct deferred *waiting, *released;
    size_t deferred_bytes;
    size_t bytes; /* that its encounters and pending jobs take */
    struct job_tally jobs;
    struct player_line *player_lines;
    struct job *parked_reads;
    struct backlog backlogs[QUEUE_COUNT];
    struct connection *prev, *next;
    struct connection *prev_to_flush, *next_to_flush;
};

struct recorder {
    bool running;
    uint32_t number;
    struct recording_scope scope;
    struct recording_batch unwritten;
    uint64_t bytes;
    struct recording_tally tally;
    const char *stopped_because;
    uint64_t asked_connection, asked_id; /* where the scope's one encounter was last seen */
};

struct counts {
    uint64_t connections, requests, frames, encounters, opened, opened_on_defaults, results;
    uint64_t refusals, limit_refusals, access_refusals, store_refusals, skipped;
    uint64_t reloads, failed_reloads;
    bool store_failing;
};

struct service {
    struct rulebook *rules;
    struct service_settings settings;
    uint64_t now_ms, started_ms;
    struct counts counts;
    struct recorder recorder;
    struct session *sessions;  /* of every connection, oldest first */
    struct session *leftovers; /* of large connections that have gone, to be freed bit by bit */
    struct connection *connections, *to_flush;
    struct connection *dropped; /* a circular list */
    size_t connection_count;
    struct job *new_jobs;
    struct job_tally jobs;
    struct holder *holders;
    struct arena decoding, scratch; /* for one request, and for the codec's lists or one reply */
    struct orders orders;           /* the engine's latest */
    struct buffer reply;            /* the same, encoded */
    struct frame_room frame_room;   /* in place of `decoding`, for most requests */
};

/* One request, while it is being answered. Handlers return false with `refusal` filled in. */
struct call {
    struct service *service;
    struct connection *connection;
    uint64_t id;
    const struct job *loaded; /* its players' records, or NULL */
    size_t effort;            /* that it took, beyond reading it */
    struct session *answered; /* if its Open or Frame was accepted */
    struct refusal refusal;   /* must be last */
};

static inline struct arena *fresh_scratch(struct service *service)
{
    arena_reset(&service->scratch);
    return &service->scratch;
}

static inline bool check_scratch(struct call *call)
{
    return call->service->scratch.failure == ARENA_FINE || refuse_for_memory(&call->refusal);
}

/* dispatch.c. Returns the effort that it took. */
enum arrival {
    JUST_ARRIVED,
    WAITED_FOR_RECORDS,
    WAITED_BEHIND,
};
size_t handle_message(struct connection *connection, const struct framed *framed,
                      enum arrival arrival, const struct job *loaded);

/* access.c */
bool handle_hello(struct call *call, const Pb__Hello *hello);
bool require_clearance(struct call *call, enum clearance needed, const char *field);
bool may_reach(const struct call *call, const char *player);
bool may_state_standings(const struct call *call);
bool check_reach(struct call *call, const char *field, const char *player);

/* connection.c */
void break_connection(struct connection *connection, const struct refusal *why);
void free_idle_input(struct connection *connection);
void free_connection_if_unused(struct connection *connection);

/* replies.c */
#define REPLY(CASE, member, message)                                      \
    (Pb__ServerMessage)                                                   \
    {                                                                     \
        .base = PROTOBUF_C_MESSAGE_INIT(&pb__server_message__descriptor), \
        .body_case = PB__SERVER_MESSAGE__BODY_##CASE, .member = (message) \
    }
void mark_for_flush(struct connection *connection);
void unmark_for_flush(struct connection *connection);
void send_reply(struct connection *connection, uint64_t request_id, Pb__ServerMessage *reply);
void send_encoded_reply(struct connection *connection, uint64_t request_id,
                        Pb__ServerMessage__BodyCase kind, const struct buffer *body);
void send_refusal(struct connection *connection, uint64_t request_id, const struct refusal *why);

/* encounters.c */
bool handle_open(struct call *call, const Pb__Open *open);
bool handle_frame(struct call *call, const Pb__Frame *frame);
struct session *find_session(const struct connection *connection, uint64_t id);
struct session *open_session_for(struct call *call, uint64_t id);
void end_session(struct connection *connection, struct session *session);
bool free_some_leftovers(struct service *service); /* true if there are more */

/* results.c */
bool handle_close(struct call *call, const Pb__Close *close);
bool handle_report(struct call *call, const Pb__Report *report);
bool add_player(struct call *call, struct fight_result *fight, const char *name);
void finish_recording(const struct pending_job *pending);

/* details.c. What they allocate is freed with the job, even if they fail. */
bool read_reported_details(struct call *call, struct fight_result *fight, const Pb__Report *report);
bool read_reported_player_details(struct call *call, struct player_result *player,
                                  const Pb__PlayerResult *given);
bool read_staged_details(struct call *call, struct fight_result *fight, const Pb__Close *close);

/* members.c. Fills in a player's strength and context, which is freed with their job. */
bool read_member(struct refusal *refusal, const Pb__Member *given, struct player_result *player);

/* waves.c */
bool handle_wave(struct call *call, const Pb__Generate *given);

/* wishes.c */
bool read_wish(struct call *call, const Pb__Generate *generate, struct job *job);

/* questions.c. The answers return false when out of memory. */
bool handle_predict(struct call *call, const Pb__Predict *predict);
bool handle_generate(struct call *call, const Pb__Generate *generate);
bool read_generate(struct call *call, const Pb__Generate *generate, struct pending_job *pending);
bool handle_profile(struct call *call, const Pb__Profile *profile);
bool send_estimate(const struct pending_job *pending);
bool send_generated(const struct pending_job *pending);
bool send_profile(const struct pending_job *pending);

/* squads.c */
bool handle_decide(struct call *call, const Pb__Decide *decide);
bool send_decision(const struct pending_job *pending);

/* admin.c */
bool handle_admin(struct call *call, const Pb__Admin *admin);
bool send_administered(const struct pending_job *pending);

/* recorder.c */
bool is_recorded(const struct service *service, const struct session *session);
void consider_recording(struct call *call, struct session *session, const Pb__Open *open);
bool asks_to_resume(struct call *call, struct session *session);
void record_rules(struct service *service);
void record_exchange(struct call *call, const struct framed *request, size_t reply_at);
void record_ending(struct service *service, const struct session *session);

/* deferred.c */
enum deferral {
    NOT_DEFERRED,
    DEFERRED,
    DEFERRAL_REFUSED,
};
enum deferral defer_if_needed(struct call *call, const Pb__ClientMessage *message,
                              const struct framed *framed, bool may_start);
void release_deferred(struct connection *connection, struct deferred *deferred);
size_t answer_released_message(struct connection *connection);
void discard_released(struct connection *connection);
struct standing loaded_standing(const struct call *call, const char *player);

/* The records that were read for a call, ready to be sent. */
struct standing_list {
    Pb__Standing encoded[MAX_PLAYERS];
    Pb__Standing *list[MAX_PLAYERS];
};
size_t list_standings(const struct call *call, struct standing_list *standings);
