/* Keeping a connection up: dialling, greeting, moving bytes, and backing off after a failure. */
#include "backoff.h"
#include "encounter.h"
#include "platform.h"

#define STABLE_AFTER_MS 1000
#define PING_AFTER_MS 500
#define LONG_ABSENCE_MS 500
#define HELLO_DUE_MS 4000
#define LEAVE_WITHIN_MS 250
#define READ_SIZE 16384
#define MAX_READS_PER_PUMP 64
#define MAX_UNSENT_BYTES ((size_t)16 << 20)

void report_outage(rm_client *client, const char *verb, const struct server *server,
                   const char *cause)
{
    rm_status status = client->token_refused ? RM_ERROR_DENIED : RM_ERROR_CONNECTION;
    fail(client, status, "%s %s: %s", verb, server->text, cause);
    if (!client->outage_reported)
        push_event(client, (rm_event){.kind = RM_EVENT_DISCONNECTED,
                                      .status = status,
                                      .message = client->last_error});
    client->outage_reported = true;
}

/* All that was under way on the link must be said again on the next. */
void link_forget(rm_client *client)
{
    client->link = LINK_DOWN;
    buffer_clear(&client->input);
    buffer_clear(&client->output);
    requeue_requests(client);
    for (size_t i = 0; i < client->encounter_capacity; i++)
        if (client->encounters[i])
            unlink_encounter(client->encounters[i]);
}

/* The next address is tried at once. The pause comes when all of them have failed. */
static void back_off(rm_client *client, const char *cause)
{
    bool was_up = client->link >= LINK_UP;
    report_outage(client, was_up ? "lost" : "cannot reach", client->server, cause);
    if (was_up && client->now_ms - client->link_since_ms >= STABLE_AFTER_MS) {
        client->link_failures = 0;
        client->servers_tried = 0;
    }
    probe_stop(client);
    link_forget(client);
    turn_to_server(client, (size_t)(client->server - client->servers) + 1);
    client->redial_at_ms = 0;
    if (++client->servers_tried >= client->server_count && !is_standing_in(client))
        pause_dialling(client);
}

void pause_dialling(rm_client *client)
{
    client->servers_tried = 0;
    client->redial_at_ms =
        client->now_ms + backoff_ms(client->options.max_backoff_ms, client->link_failures++);
}

/* The daemon gets a moment to acknowledge the results that it has, which spares sending them again.
 */
void link_leave(rm_client *client)
{
    if (client->link != LINK_UP)
        return;
    client->link = LINK_LEAVING;
    client->leave_at_ms = client->now_ms + LEAVE_WITHIN_MS;
}

void link_drop(rm_client *client, const char *cause)
{
    if (client->link == LINK_DOWN)
        return;
    client->transport->hang_up(client->transport);
    back_off(client, cause);
}

/* It is news even in an outage, since only the game can mend it. */
void note_token_refused(rm_client *client)
{
    client->outage_reported &= client->token_refused;
    client->token_refused = true;
}

void link_send(rm_client *client, const Pb__ClientMessage *message)
{
    if (client->link != LINK_GREETING && client->link != LINK_UP)
        return;
    if (buffer_length(&client->output) > MAX_UNSENT_BYTES)
        link_drop(client, "too much is waiting to be sent");
    else if (!framing_append(&client->output, &message->base))
        link_drop(client, "out of memory");
}

bool append_hello(const rm_client *client, struct buffer *output)
{
    Pb__Hello hello = PB__HELLO__INIT;
    hello.version = PROTOCOL_VERSION;
    hello.token = to_send(client->token);
    return framing_append(output, &REQUEST(0, HELLO, hello, &hello).base);
}

static void say_hello(rm_client *client)
{
    if ((client->link == LINK_GREETING || client->link == LINK_UP) &&
        !append_hello(client, &client->output))
        link_drop(client, "out of memory");
}

rm_status rm_set_token(rm_client *client, const char *token)
{
    if (!client)
        return RM_ERROR_INVALID;
    rm_status status = copy_text(client, client->token, sizeof client->token, token, "the token");
    if (status != RM_OK)
        return status;
    if (client->token_refused)
        client->redial_at_ms = 0;
    client->token_refused = false;
    probe_stop(client);
    if (*client->token)
        say_hello(client);
    return RM_OK;
}

static void dial(rm_client *client)
{
    if (client->link == LINK_DOWN && client->now_ms >= client->redial_at_ms) {
        client->link = LINK_DIALLING;
        client->link_since_ms = client->now_ms;
    }
    if (client->link != LINK_DIALLING)
        return;

    enum dialling dialling = client->transport->dial(client->transport);
    if (dialling == DIAL_FAILED) {
        back_off(client, client->transport->failure);
    } else if (dialling == DIAL_CONNECTED) {
        client->link = LINK_GREETING;
        if (is_standing_in(client))
            pause_dialling(client);
        client->pinged_at_ms = client->now_ms;
        say_hello(client);
    } else if (client->now_ms - client->link_since_ms >= client->options.timeout_ms) {
        link_drop(client, "no answer");
    }
}

bool send_some(struct transport *transport, struct buffer *output)
{
    size_t length = buffer_length(output);
    ptrdiff_t sent = length > 0 ? transport->send(transport, buffer_front(output), length) : 0;
    if (sent > 0)
        buffer_consume(output, (size_t)sent);
    return sent >= 0;
}

static void handle_input(rm_client *client)
{
    struct buffer *input = &client->input;
    struct framed framed;
    enum framing framing;
    while ((framing = framing_peek(buffer_front(input), buffer_length(input), MAX_MESSAGE_BYTES,
                                   &framed)) == FRAMING_WHOLE) {
        const Pb__ServerMessage *reply = arena_decode(
            &client->decoding, &pb__server_message__descriptor, framed.body, framed.body_size);
        buffer_consume(input, framed.size);
        if (reply)
            handle_reply(client, reply);
        else if (client->decoding.failure == ARENA_NO_MEMORY)
            link_drop(client, "out of memory");
        else
            link_drop(client, "its reply is not Ringmaster's protocol");
    }
    if (framing == FRAMING_TOO_LARGE)
        link_drop(client, "its reply is too large");
}

static void read_input(rm_client *client)
{
    for (int reads = 0; reads < MAX_READS_PER_PUMP && client->link >= LINK_GREETING; reads++) {
        uint8_t *room = buffer_reserve(&client->input, READ_SIZE);
        ptrdiff_t received =
            room ? client->transport->receive(client->transport, room, READ_SIZE) : -1;
        if (received < 0)
            link_drop(client, room ? client->transport->failure : "out of memory");
        if (received <= 0)
            return;
        client->input.end += (size_t)received;
        client->heard_at_ms = client->now_ms;
        client->pinged_at_ms = 0;
        handle_input(client);
    }
}

/* Only an unanswered ping counts against the daemon, so a game that stalls is not cut off. */
static void check_liveness(rm_client *client)
{
    uint32_t timeout_ms = client->options.timeout_ms;
    if (client->link < LINK_GREETING)
        return;
    if (client->link == LINK_LEAVING && client->now_ms >= client->leave_at_ms) {
        link_drop(client, "it is stopping");
    } else if (client->pinged_at_ms != 0 && client->now_ms - client->pinged_at_ms >= timeout_ms) {
        link_drop(client, "no answer");
    } else if (client->pinged_at_ms == 0 && client->now_ms - client->heard_at_ms >= PING_AFTER_MS) {
        Pb__Ping ping = PB__PING__INIT;
        client->pinged_at_ms = client->now_ms;
        link_send(client, &REQUEST(0, PING, ping, &ping));
    }
}

/* Each step of a dial needs a pump, so the time that the game spent elsewhere, as on a loading
 * screen, must not count against the daemon. That may have given up on our Hello, too. */
static void discount_time_away(rm_client *client, uint64_t away_ms)
{
    if (away_ms < LONG_ABSENCE_MS)
        return;
    uint64_t excused_ms = away_ms - LONG_ABSENCE_MS;
    client->probe.since_ms += excused_ms;
    if (client->link != LINK_DIALLING)
        return;
    client->link_since_ms += excused_ms;
    if (away_ms >= HELLO_DUE_MS) {
        client->transport->hang_up(client->transport);
        client->link = LINK_DOWN;
    }
}

/* Twice round, so that what a reply sets off goes out in the same pump. */
void link_pump(rm_client *client)
{
    uint64_t before_ms = client->now_ms;
    client->now_ms = steady_clock_ms();
    discount_time_away(client, client->now_ms - before_ms);
    if (is_standing_in(client) && client->link == LINK_UP)
        probe_pump(client);
    dial(client);
    for (int round = 0; round < 2; round++) {
        if (client->link == LINK_UP) {
            send_queued_requests(client);
            open_waiting_encounters(client);
        }
        if (round > 0 && buffer_length(&client->output) == 0)
            break;
        if (!send_some(client->transport, &client->output))
            link_drop(client, client->transport->failure);
        read_input(client);
        check_liveness(client);
    }
}
