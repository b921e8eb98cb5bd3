/* Requests joining and leaving the queue. */
#include <string.h>

#include "link/link.h"
#include "requests/saved.h"

struct request *new_request(rm_client *client, Pb__ClientMessage__BodyCase kind)
{
    struct request *request = memory_zeroed(&client->allocator, sizeof *request);
    if (request) {
        request->kind = kind;
        request->body.allocator = request->trial.allocator = &client->allocator;
    }
    return request;
}

void free_request(rm_client *client, struct request *request)
{
    list_leave(&request->in_lane);
    buffer_free(&request->body);
    buffer_free(&request->trial);
    memory_free(&client->allocator, request);
}

void enqueue(rm_client *client, struct request *request)
{
    struct request_queue *queue = client->requests;
    struct lane *lane = lane_of(client, request);
    request->id = queue->last_id = (queue->last_id + 1) | 1;
    list_join(&lane->requests, &request->in_lane);
    if (!lane->unsent)
        lane->unsent = request;
    queue->count++;
    add_to_file(client, request);
}

void dequeue(rm_client *client, struct request *request)
{
    struct lane *lane = lane_of(client, request);
    mark_unsent(client, request);
    if (lane->unsent == request)
        lane->unsent = request_at(request->in_lane.next);
    client->requests->count--;
    strike_from_file(client, request);
    free_request(client, request);
}

rm_status encode_request(rm_client *client, struct buffer *to, const ProtobufCMessage *message)
{
    size_t size = protobuf_c_message_get_packed_size(message);
    if (size > MAX_MESSAGE_BYTES)
        return fail(client, RM_ERROR_INVALID, "the request is over %d bytes", MAX_MESSAGE_BYTES);
    uint8_t *bytes = buffer_reserve(to, size);
    if (!bytes)
        return fail_for_memory(client);
    to->end += protobuf_c_message_pack(message, bytes);
    rm_status status = check_size(client->link, message->descriptor, bytes, size);
    if (status == RM_ERROR_INVALID)
        return fail(client, status, "the request holds more than a daemon will decode");
    return status == RM_OK ? RM_OK : fail_for_memory(client);
}

static const ProtobufCMessage *body_of(const Pb__ClientMessage *message)
{
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(
        &pb__client_message__descriptor, message->body_case);
    const void *body;
    memcpy(&body, (const char *)message + field->offset, sizeof body);
    return body;
}

rm_status queue_request(rm_client *client, const Pb__ClientMessage *message, const Pb__Open *trial,
                        rm_request_id *id)
{
    if (id)
        *id = 0;
    if (client->requests->count >= client->options.max_requests)
        return fail(client, RM_ERROR_FULL, "%u requests are already waiting for an answer",
                    client->requests->count);
    struct request *request = new_request(client, message->body_case);
    if (!request)
        return fail_for_memory(client);
    rm_status status = encode_request(client, &request->body, body_of(message));
    if (status == RM_OK && trial)
        status = encode_request(client, &request->trial, &trial->base);
    if (status != RM_OK) {
        free_request(client, request);
        return status;
    }
    enqueue(client, request);
    if (id)
        *id = request->id;
    return RM_OK;
}

void free_requests(rm_client *client)
{
    struct request_queue *queue = client->requests;
    close_results_file(client);
    while (queue->records.requests.first)
        free_request(client, request_at(queue->records.requests.first));
    while (queue->questions.requests.first)
        free_request(client, request_at(queue->questions.requests.first));
}
