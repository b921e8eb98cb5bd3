#include "cli/arena/relay.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "wire/address.h"
#include "wire/arena.h"
#include "wire/framing.h"

#define MAX_IDLE_WAITS 10000 /* of a millisecond each */
#define READ_SIZE 65536

/* The header before each delayed reply's bytes in `delayed`. */
struct delayed_reply {
    game_ms due;
    size_t size;
    Pb__ServerMessage__BodyCase kind;
};

struct relay {
    struct link_faults faults;
    const char *daemon_address;
    char address[32];
    int listener, game, daemon; /* sockets, or -1 */
    game_ms next_cut_at, down_until;

    struct buffer from_game, from_daemon, delayed, to_game;
    struct arena decoding;
    uint32_t delayed_orders;
    uint32_t jobs; /* results and wishes, which the daemon answers from another thread */
    bool welcome_seen, welcome_passed, refused;
};

static int dial(const char *address)
{
    struct address parts;
    struct addrinfo *endpoints;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    errno = EINVAL;
    if (!address_parse(&parts, address) ||
        getaddrinfo(parts.host, parts.port, &hints, &endpoints) != 0)
        return -1;
    int connected = -1;
    for (const struct addrinfo *endpoint = endpoints; endpoint && connected < 0;
         endpoint = endpoint->ai_next) {
        connected = socket(endpoint->ai_family, SOCK_STREAM, 0);
        if (connected >= 0 && connect(connected, endpoint->ai_addr, endpoint->ai_addrlen) != 0) {
            close(connected);
            connected = -1;
        }
    }
    freeaddrinfo(endpoints);
    return connected;
}

struct relay *relay_start(const char *daemon_address, struct link_faults faults)
{
    struct relay *relay = malloc(sizeof *relay);
    if (!relay) {
        complain("out of memory");
        return NULL;
    }
    *relay = (struct relay){.faults = faults,
                            .daemon_address = daemon_address,
                            .game = -1,
                            .daemon = -1,
                            .next_cut_at = faults.cut_every_ms};
    struct sockaddr_in endpoint = {.sin_family = AF_INET,
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof endpoint;
    relay->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (bind(relay->listener, (struct sockaddr *)&endpoint, size) != 0 ||
        listen(relay->listener, 4) != 0 ||
        getsockname(relay->listener, (struct sockaddr *)&endpoint, &size) != 0) {
        complain("cannot listen on loopback: %s", strerror(errno));
        relay_stop(relay);
        return NULL;
    }
    snprintf(relay->address, sizeof relay->address, "127.0.0.1:%u", ntohs(endpoint.sin_port));
    return relay;
}

static void close_socket(int *socket)
{
    if (*socket >= 0)
        close(*socket);
    *socket = -1;
}

static void cut(struct relay *relay)
{
    close_socket(&relay->game);
    close_socket(&relay->daemon);
    buffer_free(&relay->from_game);
    buffer_free(&relay->from_daemon);
    buffer_free(&relay->delayed);
    buffer_free(&relay->to_game);
    relay->delayed_orders = relay->jobs = 0;
    relay->welcome_seen = relay->welcome_passed = relay->refused = false;
}

void relay_stop(struct relay *relay)
{
    if (!relay)
        return;
    cut(relay);
    close_socket(&relay->listener);
    arena_free(&relay->decoding);
    free(relay);
}

const char *relay_address(const struct relay *relay)
{
    return relay->address;
}

static bool pick_up(struct relay *relay)
{
    int on = 1;
    relay->game = accept(relay->listener, NULL, NULL);
    if (relay->game < 0)
        return true; /* the SDK has not connected yet */
    relay->daemon = dial(relay->daemon_address);
    if (relay->daemon < 0)
        return complain("cannot reach %s: %s", relay->daemon_address, strerror(errno));
    setsockopt(relay->game, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(relay->daemon, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return true;
}

static bool count_jobs(struct relay *relay)
{
    struct buffer *input = &relay->from_game;
    struct framed framed;
    while (framing_peek(buffer_front(input), buffer_length(input), MAX_MESSAGE_BYTES, &framed) ==
           FRAMING_WHOLE) {
        const Pb__ClientMessage *request = arena_decode(
            &relay->decoding, &pb__client_message__descriptor, framed.body, framed.body_size);
        if (!request)
            return false;
        relay->jobs += request->body_case == PB__CLIENT_MESSAGE__BODY_REPORT ||
                       request->body_case == PB__CLIENT_MESSAGE__BODY_GENERATE;
        buffer_consume(input, framed.size);
    }
    return true;
}

static bool pass_requests(struct relay *relay)
{
    uint8_t bytes[READ_SIZE];
    ssize_t size = recv(relay->game, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN)
        return true;
    return size > 0 && send(relay->daemon, bytes, (size_t)size, MSG_NOSIGNAL) == size &&
           buffer_append(&relay->from_game, bytes, (size_t)size) && count_jobs(relay);
}

static bool delay_replies(struct relay *relay, game_ms due)
{
    struct buffer *input = &relay->from_daemon;
    uint8_t *room = buffer_reserve(input, READ_SIZE);
    ssize_t size = room ? recv(relay->daemon, room, READ_SIZE, MSG_DONTWAIT) : 0;
    if (size <= 0)
        return size < 0 && errno == EAGAIN;
    input->end += (size_t)size;

    struct framed framed;
    while (framing_peek(buffer_front(input), buffer_length(input), MAX_MESSAGE_BYTES, &framed) ==
           FRAMING_WHOLE) {
        const Pb__ServerMessage *reply = arena_decode(
            &relay->decoding, &pb__server_message__descriptor, framed.body, framed.body_size);
        if (!reply)
            return false;
        const struct delayed_reply header = {due, framed.size, reply->body_case};
        if (!buffer_append(&relay->delayed, &header, sizeof header) ||
            !buffer_append(&relay->delayed, buffer_front(input), framed.size))
            return false;
        relay->delayed_orders += header.kind == PB__SERVER_MESSAGE__BODY_ORDERS;
        relay->jobs -= relay->jobs > 0 && (header.kind == PB__SERVER_MESSAGE__BODY_RECORDED ||
                                           header.kind == PB__SERVER_MESSAGE__BODY_GENERATED);
        relay->welcome_seen |= header.kind == PB__SERVER_MESSAGE__BODY_WELCOME;
        relay->refused |= header.kind == PB__SERVER_MESSAGE__BODY_ERROR;
        buffer_consume(input, framed.size);
    }
    return true;
}

static bool release_replies(struct relay *relay, game_ms now)
{
    while (buffer_length(&relay->delayed) > 0) {
        struct delayed_reply header;
        memcpy(&header, buffer_front(&relay->delayed), sizeof header);
        if (header.due > now)
            break;
        if (!buffer_append(&relay->to_game, buffer_front(&relay->delayed) + sizeof header,
                           header.size))
            return false;
        relay->delayed_orders -= header.kind == PB__SERVER_MESSAGE__BODY_ORDERS;
        relay->welcome_passed |= header.kind == PB__SERVER_MESSAGE__BODY_WELCOME;
        buffer_consume(&relay->delayed, sizeof header + header.size);
    }
    struct buffer *output = &relay->to_game;
    if (buffer_length(output) == 0)
        return true;
    ssize_t sent =
        send(relay->game, buffer_front(output), buffer_length(output), MSG_NOSIGNAL | MSG_DONTWAIT);
    buffer_consume(output, sent > 0 ? (size_t)sent : 0);
    return sent >= 0 || errno == EAGAIN;
}

/* A refusal is not delayed, since the frames sent after it will never get orders. */
static bool shuttle(struct relay *relay, game_ms now, bool delaying)
{
    return (pass_requests(relay) && delay_replies(relay, now + relay->faults.latency_ms) &&
            release_replies(relay, delaying && !relay->refused ? now : GAME_MS_MAX)) ||
           complain("lost the connection to %s", relay->daemon_address);
}

/* A reply may make the SDK ask for a wave. If that were left for the next frame, or its answer
 * were, the time of the wave would depend on the machine. */
static bool owes_answers(const struct relay *relay)
{
    return (relay->jobs > 0 && !relay->refused) ||
           poll(&(struct pollfd){.fd = relay->game, .events = POLLIN}, 1, 0) > 0;
}

static bool is_settled(const struct relay *relay, rm_client *client, const rm_encounter *fight,
                       game_ms now)
{
    if (!fight)
        return rm_flush(client, 0) == RM_OK;
    if (now < relay->down_until)
        return !rm_is_connected(client);
    return relay->welcome_seen && rm_is_connected(client) == relay->welcome_passed &&
           rm_frames_behind(fight) == relay->delayed_orders && !owes_answers(relay);
}

bool relay_exchange(struct relay *relay, rm_client *client, const rm_encounter *fight, game_ms now)
{
    if (fight && relay->faults.cut_every_ms > 0 && now >= relay->next_cut_at) {
        cut(relay);
        relay->down_until = now + OUTAGE_MS;
        relay->next_cut_at += relay->faults.cut_every_ms;
    }
    for (int idle_waits = 0; idle_waits < MAX_IDLE_WAITS;) {
        rm_pump(client);
        bool is_up = !fight || now >= relay->down_until;
        if ((is_up && relay->game < 0 && !pick_up(relay)) ||
            (relay->game >= 0 && !shuttle(relay, now, fight)))
            return false;
        rm_pump(client);
        if (is_settled(relay, client, fight, now))
            return true;
        struct pollfd sockets[] = {{relay->game, POLLIN, 0}, {relay->daemon, POLLIN, 0}};
        idle_waits += poll(sockets, 2, 1) == 0;
    }
    return complain("%s stopped answering", relay->daemon_address);
}
