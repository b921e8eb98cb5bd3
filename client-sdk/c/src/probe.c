/* While the engine stands in, tries the daemons in turn on a second line. The first to say Welcome
 * gets the fights, so they never wait for a daemon that is not there. */
#include "client.h"

#define READ_SIZE 1024

void probe_stop(rm_client *client)
{
    struct probe *probe = &client->probe;
    if (probe->transport)
        probe->transport->hang_up(probe->transport);
    probe->transport = NULL;
    probe->connected = false;
    buffer_clear(&probe->input);
    buffer_clear(&probe->output);
}

static void try_next(rm_client *client)
{
    struct probe *probe = &client->probe;
    probe_stop(client);
    probe->server = (probe->server + 1) % (client->server_count - 1);
    if (probe->server == 0)
        pause_dialling(client);
}

/* False if the line has failed. */
static bool move_bytes(rm_client *client)
{
    struct probe *probe = &client->probe;
    struct transport *transport = probe->transport;
    if (!probe->connected) {
        enum dialling dialling = transport->dial(transport);
        if (dialling != DIAL_CONNECTED)
            return dialling == DIAL_PENDING;
        probe->connected = true;
        if (!append_hello(client, &probe->output))
            return false;
    }
    uint8_t *room =
        send_some(transport, &probe->output) ? buffer_reserve(&probe->input, READ_SIZE) : NULL;
    ptrdiff_t received = room ? transport->receive(transport, room, READ_SIZE) : -1;
    probe->input.end += received > 0 ? (size_t)received : 0;
    return received >= 0;
}

static void hand_over(rm_client *client, const Pb__ServerMessage *welcome)
{
    struct probe *probe = &client->probe;
    client->transport->hang_up(client->transport);
    link_forget(client);
    client->server = &client->servers[probe->server];
    probe->server = (probe->server + 1) % (client->server_count - 1); /* in case this one fails */
    client->transport = probe->transport;
    client->line = !client->line;
    client->link = LINK_GREETING;
    client->link_since_ms = client->heard_at_ms = client->now_ms;
    client->pinged_at_ms = 0;

    struct buffer spare = client->input;
    client->input = probe->input;
    probe->input = spare;
    probe->transport = NULL;
    probe_stop(client);
    handle_reply(client, welcome);
}

static void handle_answer(rm_client *client, const struct framed *framed)
{
    const Pb__ServerMessage *reply = arena_decode(
        &client->decoding, &pb__server_message__descriptor, framed->body, framed->body_size);
    buffer_consume(&client->probe.input, framed->size);
    if (reply && reply->body_case == PB__SERVER_MESSAGE__BODY_WELCOME) {
        hand_over(client, reply);
        return;
    }
    if (reply && reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR &&
        reply->error->code == PB__ERROR_CODE__ERROR_CODE_UNAUTHENTICATED) {
        note_token_refused(client);
        report_outage(client, "cannot reach", &client->servers[client->probe.server],
                      reply->error->message);
    }
    try_next(client);
}

void probe_pump(rm_client *client)
{
    struct probe *probe = &client->probe;
    if (!probe->transport && client->now_ms < client->redial_at_ms)
        return;
    if (!probe->transport) {
        probe->transport = transport_to(client, probe->server, &client->lines[!client->line]);
        probe->since_ms = client->now_ms;
    }
    bool alive = move_bytes(client);
    struct framed framed;
    enum framing framing = framing_peek(buffer_front(&probe->input), buffer_length(&probe->input),
                                        MAX_MESSAGE_BYTES, &framed);
    if (framing == FRAMING_WHOLE)
        handle_answer(client, &framed);
    else if (!alive || framing == FRAMING_TOO_LARGE ||
             client->now_ms - probe->since_ms >= client->options.timeout_ms)
        try_next(client);
}
