#include <stdio.h>

#include "fight/on_wire.h"
#include "link/backoff.h"
#include "requests/requests.h"

/* Keeps a long queue from filling the output ahead of the frames. */
#define MAX_OUTPUT_BYTES ((size_t)64 << 10)

static void free_request(rm_client *client, struct request *request)
{
    buffer_free(&request->message);
    memory_free(&client->allocator, request);
}

rm_status queue_request(rm_client *client, Pb__ClientMessage *message, rm_request_id *id)
{
    struct request_queue *queue = client->requests;
    if (id)
        *id = 0;
    if (queue->count >= client->options.max_requests)
        return fail(client, RM_ERROR_FULL, "%u requests are already waiting for an answer",
                    queue->count);
    message->request_id = (queue->last_id + 1) | 1;
    if (protobuf_c_message_get_packed_size(&message->base) > MAX_MESSAGE_BYTES)
        return fail(client, RM_ERROR_INVALID, "the request is over %d bytes", MAX_MESSAGE_BYTES);

    struct request *request = memory_zeroed(&client->allocator, sizeof *request);
    if (!request)
        return fail_for_memory(client);
    request->message.allocator = &client->allocator;
    if (!framing_append(&request->message, &message->base)) {
        free_request(client, request);
        return fail_for_memory(client);
    }
    request->needs_store = message->body_case == PB__CLIENT_MESSAGE__BODY_REPORT ||
                           message->body_case == PB__CLIENT_MESSAGE__BODY_PROFILE;
    request->id = queue->last_id = message->request_id;
    *(queue->first ? &queue->last->next : &queue->first) = request;
    queue->last = request;
    queue->count++;
    queue->unsent++;
    if (id)
        *id = request->id;
    return RM_OK;
}

void send_queued_requests(rm_client *client)
{
    if (client->link->now_ms < client->requests->resend_at_ms)
        return;
    for (struct request *request = client->requests->first; request && client->requests->unsent > 0;
         request = request->next) {
        if (request->sent || (request->needs_store && is_standing_in(client->link)))
            continue;
        if (buffer_length(&client->link->output) > MAX_OUTPUT_BYTES ||
            !buffer_append(&client->link->output, buffer_front(&request->message),
                           buffer_length(&request->message)))
            return;
        request->sent = true;
        client->requests->unsent--;
    }
}

static void requeue(rm_client *client, struct request *request)
{
    client->requests->unsent += request->sent;
    request->sent = false;
    request->closes = 0;
}

void requeue_requests(rm_client *client)
{
    for (struct request *request = client->requests->first; request; request = request->next)
        requeue(client, request);
}

/* A refused Close leaves its encounter open; the result then goes as the Report that was queued. */
static void try_again(rm_client *client, struct request *request, const Pb__Error *error)
{
    uint64_t left_open = request->closes;
    requeue(client, request);
    if (left_open != 0)
        abandon_on_wire(client, left_open);
    if (error->retry && client->requests->resend_at_ms <= client->link->now_ms)
        client->requests->resend_at_ms =
            client->link->now_ms +
            backoff_ms(client->options.max_backoff_ms, client->requests->failures++);
    snprintf(client->requests->last_refusal, sizeof client->requests->last_refusal, "%s",
             error->message);
    fail(client, RM_ERROR_SERVER, "%s", error->message);
}

void finish_request(rm_client *client, rm_request_id id, const Pb__ServerMessage *reply)
{
    struct request *before = NULL;
    struct request *request = client->requests->first;
    for (; request && request->id != id; request = request->next)
        before = request;
    if (!request || !request->sent)
        return;
    if (reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR &&
        (reply->error->retry || request->closes)) {
        try_again(client, request, reply->error);
        return;
    }
    if (reply->body_case != PB__SERVER_MESSAGE__BODY_ERROR)
        client->requests->failures = 0;
    /* The game may be waiting for this event, so without memory the request is sent again. */
    if (!announce_answer(client, request, reply)) {
        requeue(client, request);
        return;
    }

    *(before ? &before->next : &client->requests->first) = request->next;
    if (client->requests->last == request)
        client->requests->last = before;
    client->requests->count--;
    free_request(client, request);
}

void free_requests(rm_client *client)
{
    while (client->requests->first) {
        struct request *request = client->requests->first;
        client->requests->first = request->next;
        free_request(client, request);
    }
}
