#include "cli/admin/call.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/command.h"
#include "wire/address.h"
#include "wire/request.h"

#define PATIENCE_MS 10000
#define PING_EVERY_MS 500
#define READ_BYTES 4096
#define ADMIN_REQUEST 1

static int dial(const char *server)
{
    struct address parts;
    struct addrinfo *endpoints;
    if (!address_parse(&parts, server)) {
        complain("the address \"%s\" is not HOST:PORT", server);
        return -1;
    }
    int status = getaddrinfo(parts.host, parts.port, &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                             &endpoints);
    if (status != 0) {
        complain("cannot reach %s: %s", server, gai_strerror(status));
        return -1;
    }
    int link = -1;
    int cause = 0;
    for (const struct addrinfo *endpoint = endpoints; endpoint && link < 0;
         endpoint = endpoint->ai_next) {
        link = socket(endpoint->ai_family, SOCK_STREAM, 0);
        setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = PATIENCE_MS / 1000},
                   sizeof(struct timeval));
        if (connect(link, endpoint->ai_addr, endpoint->ai_addrlen) != 0) {
            cause = errno;
            close(link);
            link = -1;
        }
    }
    freeaddrinfo(endpoints);
    if (link < 0)
        complain("cannot reach %s: %s; is ringmasterd running?", server, strerror(cause));
    return link;
}

/* A failed send is not reported here: the daemon may have sent its reason before closing. */
static void say(int link, const Pb__ClientMessage *message)
{
    struct buffer bytes = {0};
    if (framing_append(&bytes, &message->base))
        send(link, buffer_front(&bytes), buffer_length(&bytes), MSG_NOSIGNAL);
    buffer_free(&bytes);
}

/* A backup may take long, so the wait times out only if pings go unanswered too. */
static bool read_more(int link, struct buffer *input)
{
    Pb__Ping ping = PB__PING__INIT;
    for (int waited_ms = 0; poll(&(struct pollfd){link, POLLIN, 0}, 1, PING_EVERY_MS) == 0;
         waited_ms += PING_EVERY_MS) {
        if (waited_ms >= PATIENCE_MS)
            return complain("the daemon gave no answer in %d s", PATIENCE_MS / 1000);
        say(link, &REQUEST(0, PING, ping, &ping));
    }
    uint8_t *room = buffer_reserve(input, READ_BYTES);
    ssize_t count = room ? recv(link, room, READ_BYTES, 0) : -1;
    input->end += count > 0 ? (size_t)count : 0;
    return count > 0 || complain("the daemon closed the connection without an answer");
}

static const Pb__Administered *await_outcome(int link, struct buffer *input, struct arena *arena)
{
    for (;;) {
        struct framed framed;
        enum framing framing =
            framing_peek(buffer_front(input), buffer_length(input), MAX_MESSAGE_BYTES, &framed);
        if (framing == FRAMING_PARTIAL) {
            if (!read_more(link, input))
                return NULL;
            continue;
        }
        const Pb__ServerMessage *reply = framing == FRAMING_WHOLE
                                             ? arena_decode(arena, &pb__server_message__descriptor,
                                                            framed.body, framed.body_size)
                                             : NULL;
        if (!reply) {
            complain("the answer is not Ringmaster's protocol");
            return NULL;
        }
        if (reply->body_case == PB__SERVER_MESSAGE__BODY_ADMINISTERED)
            return reply->administered;
        if (reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR) {
            bool needs_token = reply->error->code == PB__ERROR_CODE__ERROR_CODE_UNAUTHENTICATED;
            complain("%s%s", reply->error->message, needs_token ? TOKEN_ADVICE : "");
            return NULL;
        }
        buffer_consume(input, framed.size);
    }
}

const Pb__Administered *call_admin(const char *server, Pb__Admin *admin, struct arena *arena)
{
    int link = dial(server);
    if (link < 0)
        return NULL;
    Pb__Hello hello = PB__HELLO__INIT;
    hello.version = PROTOCOL_VERSION;
    hello.token = to_send(client_options().token);
    say(link, &REQUEST(0, HELLO, hello, &hello));
    say(link, &REQUEST(ADMIN_REQUEST, ADMIN, admin, admin));

    struct buffer input = {0};
    const Pb__Administered *outcome = await_outcome(link, &input, arena);
    buffer_free(&input);
    close(link);
    return outcome;
}
