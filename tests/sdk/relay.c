#include "sdk/relay.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/suite.h"

int port_of(const char *address)
{
    return (int)strtol(strrchr(address, ':') + 1, NULL, 10);
}

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

struct relay *relay_start(const char *daemon_address)
{
    struct sockaddr_in place = loopback(0);
    socklen_t size = sizeof place;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    ck_assert_int_eq(bind(listener, (struct sockaddr *)&place, size), 0);
    ck_assert_int_eq(listen(listener, 8), 0);
    ck_assert_int_eq(getsockname(listener, (struct sockaddr *)&place, &size), 0);

    struct relay *relay = malloc(sizeof *relay);
    ck_assert_ptr_nonnull(relay);
    *relay = (struct relay){.address = format("127.0.0.1:%d", ntohs(place.sin_port)),
                            .daemon_port = port_of(daemon_address),
                            .listener = listener,
                            .client = -1,
                            .daemon = -1};
    return relay;
}

static void hang_up(struct relay *relay)
{
    if (relay->client < 0)
        return;
    close(relay->client);
    close(relay->daemon);
    relay->client = relay->daemon = -1;
}

static void answer_call(struct relay *relay, int caller)
{
    const struct sockaddr_in place = loopback(relay->daemon_port);
    const int on = 1;
    hang_up(relay);
    relay->calls++;
    relay->client = caller;
    relay->daemon = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(relay->client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(relay->daemon, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (relay->refuses || connect(relay->daemon, (const struct sockaddr *)&place, sizeof place))
        hang_up(relay);
}

/* False once either side has gone. */
static bool forward(int from, int to)
{
    char bytes[4096];
    ssize_t size;
    while ((size = recv(from, bytes, sizeof bytes, MSG_DONTWAIT)) > 0)
        if (send(to, bytes, size, MSG_NOSIGNAL) != size)
            return false;
    return size < 0 && errno == EAGAIN;
}

void relay_pump(struct relay *relay)
{
    int caller = accept(relay->listener, NULL, NULL);
    if (caller >= 0)
        answer_call(relay, caller);
    if (relay->client < 0)
        return;
    if ((!relay->holds_requests && !forward(relay->client, relay->daemon)) ||
        (!relay->holds_replies && !forward(relay->daemon, relay->client)))
        hang_up(relay);
}

static void pass_bytes(const struct relay *relay, unsigned char *bytes, size_t size)
{
    ck_assert_int_eq(recv(relay->daemon, bytes, size, MSG_WAITALL), size);
    ck_assert_int_eq(send(relay->client, bytes, size, MSG_NOSIGNAL), size);
}

void relay_pass_reply(struct relay *relay)
{
    if (poll(&(struct pollfd){.fd = relay->daemon, .events = POLLIN}, 1, 2) != 1)
        return;
    unsigned char bytes[4096] = {0x80};
    size_t size = 0;
    for (int shift = 0; bytes[0] & 0x80; shift += 7) {
        pass_bytes(relay, bytes, 1);
        size |= (size_t)(bytes[0] & 0x7F) << shift;
    }
    ck_assert_uint_le(size, sizeof bytes);
    pass_bytes(relay, bytes, size);
}

void relay_cut(struct relay *relay)
{
    hang_up(relay);
    relay->refuses = true;
}

void relay_mend(struct relay *relay)
{
    relay->refuses = relay->holds_requests = relay->holds_replies = false;
}

void relay_stop(struct relay *relay)
{
    hang_up(relay);
    close(relay->listener);
    free(relay);
}
