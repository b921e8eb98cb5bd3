#include "service/state.h"

void mark_for_flush(struct connection *connection)
{
    if (!connection->prev_to_flush && connection->state != CONNECTION_DROPPED)
        DL_APPEND2(connection->service->to_flush, connection, prev_to_flush, next_to_flush);
}

void unmark_for_flush(struct connection *connection)
{
    if (connection->prev_to_flush)
        DL_DELETE2(connection->service->to_flush, connection, prev_to_flush, next_to_flush);
    connection->prev_to_flush = NULL;
}

void send_reply(struct connection *connection, uint64_t request_id, Pb__ServerMessage *reply)
{
    if (connection->state >= CONNECTION_BROKEN)
        return;
    reply->request_id = request_id;
    /* Later orders would build on the lost one, so the client must start afresh. */
    if (!framing_append(&connection->output, &reply->base))
        connection->state = CONNECTION_BROKEN;
    mark_for_flush(connection);
}

void send_encoded_reply(struct connection *connection, uint64_t request_id,
                        Pb__ServerMessage__BodyCase kind, const struct buffer *body)
{
    if (connection->state >= CONNECTION_BROKEN)
        return;
    if (!framing_append_encoded(&connection->output, request_id, kind, body))
        connection->state = CONNECTION_BROKEN;
    mark_for_flush(connection);
}

static void count_refusal(struct counts *counts, enum refusal_code code)
{
    counts->refusals++;
    counts->store_refusals += code == REFUSED_STORE;
    counts->access_refusals += code == REFUSED_UNAUTHENTICATED || code == REFUSED_FORBIDDEN;
    counts->limit_refusals +=
        code == REFUSED_BUSY || code == REFUSED_FULL || code == REFUSED_TOO_LARGE;
}

void send_refusal(struct connection *connection, uint64_t request_id, const struct refusal *why)
{
    count_refusal(&connection->service->counts, why->code);
    Pb__Error error = encode_refusal(why);
    send_reply(connection, request_id, &REPLY(ERROR, error, &error));
}
