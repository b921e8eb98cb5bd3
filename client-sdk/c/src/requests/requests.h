/* The bounded queue of results and questions, each sent again until it is answered. */
#pragma once

#include "base/client.h"

struct request {
    struct request *next;
    rm_request_id id;
    bool sent;
    bool needs_store; /* so a stand-in cannot answer it */
    uint64_t closes;  /* the wire id whose Close was sent instead of this Report, or 0 */
    float height;     /* of the party, for the spawn points that it asks for */
    struct buffer message;
};

struct request_queue {
    struct request *first, *last;
    uint32_t count, unsent, failures;
    rm_request_id last_id;
    uint64_t resend_at_ms;
    char last_refusal[MESSAGE_SIZE]; /* that is being retried */
};

rm_status queue_request(rm_client *client, Pb__ClientMessage *message, rm_request_id *id);
void send_queued_requests(rm_client *client);
void finish_request(rm_client *client, rm_request_id id, const Pb__ServerMessage *reply);
void requeue_requests(rm_client *client);
void free_requests(rm_client *client);

/* answers.c. False when out of memory. */
bool announce_answer(rm_client *client, const struct request *request,
                     const Pb__ServerMessage *reply);
