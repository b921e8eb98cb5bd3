/* One client's stream: cutting it into messages, and answering a fair share of them each turn. */
#include "service/state.h"

#include <stdlib.h>

#define MAX_BYTES_BEFORE_HELLO 8192
#define CONGESTED_BYTES ((size_t)256 << 10)
#define SPARE_INPUT_BYTES ((size_t)128 << 10)
#define IDLE_INPUT_BYTES 4096
#define IDLE_INPUT_MS 2000

/* About a hundred ordinary frames. Then the other connections get their turn. */
#define EFFORT_PER_TURN 4096

struct connection *connection_accept(struct service *service, void *owner)
{
    struct connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return NULL;
    connection->service = service;
    connection->owner = owner;
    connection->number = ++service->counts.connections;
    connection->heard_at_ms = service->now_ms;
    connection->expires_at_ms = UINT64_MAX;
    DL_APPEND(service->connections, connection);

    if (++service->connection_count > service->settings.max_connections) {
        struct refusal why = {0};
        REFUSE(&why, BUSY, "", "this server is at its limit of %u connections",
               service->settings.max_connections);
        break_connection(connection, &why);
    }
    return connection;
}

void free_connection_if_unused(struct connection *connection)
{
    if (connection->state != CONNECTION_DROPPED || tally_total(connection->jobs) > 0)
        return;
    CDL_DELETE(connection->service->dropped, connection);
    free(connection);
}

/* A deferred Close is a result that we have received, so it gets one more turn. */
static void settle_deferred(struct connection *connection)
{
    for (size_t effort = 0; connection->waiting || connection->released;) {
        if (!connection->released)
            release_deferred(connection, connection->waiting);
        else if (effort < EFFORT_PER_TURN)
            effort += answer_released_message(connection);
        else
            discard_released(connection);
    }
}

void connection_drop(struct connection *connection)
{
    connection->state = CONNECTION_BROKEN;
    settle_deferred(connection);
    abandon_questions(connection);
    while (connection->sessions)
        end_session(connection, connection->sessions);
    buffer_free(&connection->input);
    buffer_free(&connection->output);
    unmark_for_flush(connection);
    DL_DELETE(connection->service->connections, connection);
    CDL_APPEND(connection->service->dropped, connection);
    connection->service->connection_count--;
    if (connection->holder)
        connection->holder->connections--;
    connection->state = CONNECTION_DROPPED;
    free_connection_if_unused(connection);
}

void break_connection(struct connection *connection, const struct refusal *why)
{
    send_refusal(connection, 0, why);
    connection->state = CONNECTION_BROKEN;
}

void connection_end_input(struct connection *connection)
{
    if (connection->state < CONNECTION_LEAVING)
        connection->state = CONNECTION_LEAVING;
    mark_for_flush(connection);
}

struct buffer *connection_output(struct connection *connection)
{
    return &connection->output;
}

static bool is_congested(const struct connection *connection)
{
    return buffer_length(&connection->output) >= CONGESTED_BYTES;
}

static bool is_behind(const struct connection *connection)
{
    return connection->state < CONNECTION_BROKEN &&
           (connection->released ||
            (connection->has_unanswered && connection->state < CONNECTION_LEAVING));
}

bool connection_has_work(const struct connection *connection)
{
    return is_behind(connection) && !is_congested(connection);
}

bool connection_wants_input(const struct connection *connection)
{
    return !is_behind(connection) && !is_congested(connection);
}

bool connection_is_finished(const struct connection *connection)
{
    return connection->state == CONNECTION_BROKEN ||
           (connection->state == CONNECTION_LEAVING && tally_total(connection->jobs) == 0 &&
            !connection->released);
}

static bool next_message(struct connection *connection, const uint8_t *bytes, size_t size,
                         struct framed *framed)
{
    size_t limit = connection->state == CONNECTION_NEW ? MAX_BYTES_BEFORE_HELLO : MAX_MESSAGE_BYTES;
    enum framing framing = framing_peek(bytes, size, limit, framed);
    if (framing == FRAMING_TOO_LARGE) {
        struct refusal why = {0};
        REFUSE(&why, TOO_LARGE, "", "the message's length is over %zu bytes", limit);
        break_connection(connection, &why);
    }
    return framing == FRAMING_WHOLE;
}

static bool may_go_on(const struct connection *connection, size_t effort)
{
    return effort < EFFORT_PER_TURN && !is_congested(connection);
}

/* Returns how many bytes it used. Messages that were deferred come first, since they came first. */
static size_t answer_some(struct connection *connection, const uint8_t *bytes, size_t size)
{
    size_t effort = 0;
    while (connection->released && connection->state < CONNECTION_BROKEN &&
           may_go_on(connection, effort))
        effort += answer_released_message(connection);

    size_t used = 0;
    struct framed framed;
    connection->has_unanswered = false;
    while (used < size && connection->state < CONNECTION_LEAVING &&
           next_message(connection, bytes + used, size - used, &framed)) {
        connection->has_unanswered = !may_go_on(connection, effort);
        if (connection->has_unanswered)
            break;
        effort += handle_message(connection, &framed, JUST_ARRIVED, NULL);
        if (connection->state != CONNECTION_NEW)
            connection->heard_at_ms = connection->service->now_ms;
        used += framed.size;
    }
    return connection->state < CONNECTION_LEAVING ? used : size;
}

/* Whole messages, the usual case, are decoded where they lie. Of the bytes that follow part of a
 * message, only the rest of it is copied. False when out of memory. */
static bool take_bytes(struct connection *connection, const uint8_t *bytes, size_t size)
{
    struct buffer *input = &connection->input;
    size_t waiting = buffer_length(input);
    if (waiting > 0) {
        struct framed first = {0};
        framing_peek(buffer_front(input), waiting, MAX_MESSAGE_BYTES, &first);
        size_t copied =
            first.size > waiting && first.size - waiting < size ? first.size - waiting : size;
        if (!buffer_append(input, bytes, copied))
            return false;
        buffer_consume(input, answer_some(connection, buffer_front(input), buffer_length(input)));
        if (copied == size)
            return true;
        bytes += copied;
        size -= copied;
    }
    size_t used = buffer_length(input) == 0 ? answer_some(connection, bytes, size) : 0;
    return used == size || buffer_append(input, bytes + used, size - used);
}

void connection_receive(struct connection *connection, const uint8_t *bytes, size_t size)
{
    struct buffer *input = &connection->input;
    bool kept = take_bytes(connection, bytes, size);
    if (buffer_length(input) > 0)
        connection->input_used_at_ms = connection->service->now_ms;
    if (buffer_length(input) == 0 && input->capacity > SPARE_INPUT_BYTES)
        buffer_free(input);
    if (!kept) {
        struct refusal why = {0};
        refuse_for_memory(&why);
        break_connection(connection, &why);
    }
    mark_for_flush(connection);
}

/* A connection that often falls behind keeps its buffer, and so does not allocate each time. */
void free_idle_input(struct connection *connection)
{
    struct buffer *input = &connection->input;
    if (input->capacity > IDLE_INPUT_BYTES && buffer_length(input) == 0 &&
        connection->service->now_ms - connection->input_used_at_ms > IDLE_INPUT_MS)
        buffer_free(input);
}
