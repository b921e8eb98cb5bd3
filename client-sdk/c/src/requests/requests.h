/* The bounded queue of results and questions, each sent again until it is answered. */
#pragma once

#include "base/client.h"

/* No fight has this id on the wire. */
#define TRIAL_ENCOUNTER 1

struct request {
    struct node in_lane, in_flight;
    rm_request_id id;
    Pb__ClientMessage__BodyCase kind;
    struct buffer body; /* the encoded Report, Predict or the like */
    float height;       /* of the party, for the spawn points that it asks for */

    /* For the result of a fight that closed before any daemon had accepted it: an encoded Open with
     * its stage, policy and map's name. The result counts only if a daemon knows those. */
    struct buffer trial;
    uint64_t opening;  /* the wire id of the fight's own unanswered Open, or 0 */
    uint64_t closes;   /* the wire id whose Close was sent instead of this Report, or 0 */
    uint64_t wave_for; /* the wire id of the fight whose director proposed this Generate, or 0 */
    uint64_t saved_at; /* its place in the results file, or 0 */
};

/* Requests that go out in order, as many at once as the daemon has shown that it takes. */
struct lane {
    struct list requests;
    struct request *unsent; /* all before it are in flight; NULL if all are */
    uint32_t in_flight, trials;
    size_t bytes_in_flight;
    uint32_t accepted; /* since the daemon was last busy */
    bool was_busy;
    uint32_t failures; /* in a row */
    uint64_t resend_at_ms;
};

struct request_queue {
    /* Results and profiles need the players' records, so they can be held up for long: by a limit
     * on the rate of results, or while the engine stands in. Questions then pass them. */
    struct lane records, questions;
    struct list in_flight;
    uint32_t count;
    rm_request_id last_id;
    char last_refusal[MESSAGE_SIZE]; /* that is being retried */
    struct results_file *file;       /* or NULL */
};

static inline struct request *request_at(struct node *in_lane)
{
    return ITEM_OF(in_lane, struct request, in_lane);
}

#define FOR_EACH_REQUEST(item, lane)                                      \
    for (struct request *item = request_at((lane)->requests.first); item; \
         item = request_at(item->in_lane.next))

/* queue.c. A new request is in no queue, and is NULL when out of memory. */
struct request *new_request(rm_client *client, Pb__ClientMessage__BodyCase kind);
void free_request(rm_client *client, struct request *request);
void enqueue(rm_client *client, struct request *request);
void dequeue(rm_client *client, struct request *request); /* and frees it */
void free_requests(rm_client *client);
rm_status encode_request(rm_client *client, struct buffer *to, const ProtobufCMessage *message);

/* Encodes a message, and its trial unless that is NULL, as a request at the back of the queue. */
rm_status queue_request(rm_client *client, const Pb__ClientMessage *message, const Pb__Open *trial,
                        rm_request_id *id);

/* lanes.c */
struct lane *lane_of(const rm_client *client, const struct request *request);
bool send_next_request(rm_client *client); /* false if none may go now */
bool may_close_at_once(const rm_client *client, const struct request *result);
void mark_sent(rm_client *client, struct request *request);
void mark_unsent(rm_client *client, struct request *request);
void finish_request(rm_client *client, rm_request_id id, const Pb__ServerMessage *reply);
void refuse_closed_encounter(rm_client *client, uint64_t wire_id, const Pb__Error *error);
bool open_window_wide(rm_client *client); /* true if that lets more results go */
void requeue_requests(rm_client *client);

/* results.c */
rm_status check_difficulty(rm_client *client, double difficulty);
rm_status queue_skirmish(rm_encounter *fight, rm_outcome outcome);

/* waves.c. The second gives NULL if the answer has come too late to be of use. */
void ask_for_wave(rm_encounter *fight);
rm_encounter *encounter_wanting_wave(const rm_client *client, const struct request *request);
float height_of_wave(const rm_encounter *fight, const Pb__Generated *wave);

/* older.c */
void send_to_older_daemon(rm_client *client, const struct request *request);
void tell_of_ignored_details(struct link *link, const Pb__Report *report); /* by a 0.1.0 daemon */

/* answers.c. False when out of memory. */
bool announce_answer(rm_client *client, const struct request *request,
                     const Pb__ServerMessage *reply);
