#include "link/tcp.h"

#include <stdio.h>

#include "link/lookup.h"

static void note_failure(struct tcp *tcp, const char *cause)
{
    snprintf(tcp->transport.failure, sizeof tcp->transport.failure, "%s", cause);
}

static void close_socket(struct tcp *tcp)
{
    if (tcp->socket != NO_SOCKET)
        socket_close(tcp->socket);
    tcp->socket = NO_SOCKET;
}

static void hang_up(struct transport *transport)
{
    struct tcp *tcp = (struct tcp *)transport;
    close_socket(tcp);
    tcp->places_tried = 0;
    if (!tcp->to->lookup || !lookup_is_done(tcp->to->lookup))
        return;
    lookup_release(tcp->to->lookup);
    tcp->to->lookup = NULL;
    tcp->to->tries++;
}

static enum dialling fail_with(struct tcp *tcp, int error)
{
    describe_socket_error(error, tcp->transport.failure, sizeof tcp->transport.failure);
    return DIAL_FAILED;
}

static enum dialling connect_to_place(struct tcp *tcp, const struct addrinfo *place)
{
    if (tcp->socket == NO_SOCKET) {
        int on = 1;
        tcp->socket = socket_open(place->ai_family);
        if (tcp->socket == NO_SOCKET ||
            setsockopt(tcp->socket, IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on) != 0 ||
            (connect(tcp->socket, place->ai_addr, (socklen_t)place->ai_addrlen) != 0 &&
             !would_block(socket_error())))
            return fail_with(tcp, socket_error());
    }
    if (!socket_await(tcp->socket, false, true, 0))
        return DIAL_PENDING;
    int error = 0;
    if (getsockopt(tcp->socket, SOL_SOCKET, SO_ERROR, (char *)&error, &(socklen_t){sizeof error}) !=
        0)
        error = socket_error();
    return error == 0 ? DIAL_CONNECTED : fail_with(tcp, error);
}

static unsigned count_places(const struct addrinfo *places)
{
    unsigned count = 0;
    for (; places; places = places->ai_next)
        count++;
    return count;
}

static const struct addrinfo *place_at(const struct addrinfo *places, unsigned index)
{
    while (index-- > 0 && places->ai_next)
        places = places->ai_next;
    return places;
}

static enum dialling dial(struct transport *transport)
{
    struct tcp *tcp = (struct tcp *)transport;
    struct destination *to = tcp->to;
    const char *failure = "cannot start the name look-up";
    if (!to->lookup)
        to->lookup = lookup_start(&to->address);
    if (to->lookup && !lookup_is_done(to->lookup))
        return DIAL_PENDING;
    const struct addrinfo *places = to->lookup ? lookup_places(to->lookup, &failure) : NULL;
    if (!places)
        note_failure(tcp, failure);

    for (unsigned count = count_places(places); tcp->places_tried < count; tcp->places_tried++) {
        enum dialling dialling =
            connect_to_place(tcp, place_at(places, (to->tries + tcp->places_tried) % count));
        if (dialling != DIAL_FAILED)
            return dialling;
        close_socket(tcp);
    }
    hang_up(transport);
    return DIAL_FAILED;
}

static ptrdiff_t bytes_moved(struct tcp *tcp, ptrdiff_t moved)
{
    if (moved >= 0)
        return moved;
    if (would_block(socket_error()))
        return 0;
    fail_with(tcp, socket_error());
    return -1;
}

static ptrdiff_t send_bytes(struct transport *transport, const uint8_t *bytes, size_t size)
{
    struct tcp *tcp = (struct tcp *)transport;
    return bytes_moved(tcp, socket_send(tcp->socket, bytes, size));
}

static ptrdiff_t receive_bytes(struct transport *transport, uint8_t *bytes, size_t size)
{
    struct tcp *tcp = (struct tcp *)transport;
    ptrdiff_t received = socket_receive(tcp->socket, bytes, size);
    if (received != 0)
        return bytes_moved(tcp, received);
    note_failure(tcp, "the daemon closed the connection");
    return -1;
}

static void wait_for_socket(struct transport *transport, bool has_output, int timeout_ms)
{
    socket_await(((struct tcp *)transport)->socket, true, has_output, timeout_ms);
}

void tcp_init(struct tcp *tcp, struct destination *to)
{
    *tcp = (struct tcp){
        .transport = {.dial = dial,
                      .send = send_bytes,
                      .receive = receive_bytes,
                      .wait = wait_for_socket,
                      .hang_up = hang_up},
        .to = to,
        .socket = NO_SOCKET,
    };
}
