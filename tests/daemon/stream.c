/* The byte stream: however it is cut, however slowly it is read, and when it falls silent. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for syscall */

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "daemon/peer.h"
#include "daemon/process.h"
#include "daemon/table3.h"

#define FRAMES 30
#define MAX_DESCRIPTOR 64
#define FLOOD_LIMIT ((size_t)128 << 20)

/* Each frame is over 127 bytes, so its length takes two. */
static void queue_fight(struct peer *peer)
{
    peer_queue(peer, HELLO(.version = PROTOCOL_VERSION));
    peer_queue(peer,
               OPEN(.encounter = 1, LIST(Player, players, PLAYER(.id = 999, .max_health = 1))));
    for (uint32_t number = 1; number <= FRAMES; number++) {
        uint32_t id = 4 * number;
        size_t before = buffer_length(&peer->output);
        peer_queue(peer, FRAME(.encounter = 1, .number = number, .time_ms = 100L * number,
                               .orders_applied = number - 1,
                               LIST(Event, events, SPAWN(.id = id, .type = M1, .x = 8, .y = 1),
                                    SPAWN(.id = id + 1, .type = M3, .x = -4, .y = 1),
                                    SPAWN(.id = id + 2, .type = R2, .x = 1, .y = 7),
                                    SPAWN(.id = id + 3, .type = R3, .x = 1, .y = -7),
                                    REQUEST(.enemy = id, .kind = KIND(ATTACK)),
                                    REQUEST(.enemy = id + 2, .kind = KIND(ATTACK)))));
        ck_assert_uint_gt(buffer_length(&peer->output) - before, 129);
    }
}

/* Closing the sending half must not cost the peer its replies. */
static struct buffer replies_to_fight(struct peer *peer)
{
    struct buffer replies = {0};
    size_t orders = 0;
    ck_assert_int_eq(shutdown(peer->socket, SHUT_WR), 0);
    for (const Pb__ServerMessage *reply; (reply = peer_receive(peer));) {
        orders += reply->body_case == PB__SERVER_MESSAGE__BODY_ORDERS;
        ck_assert(framing_append(&replies, &reply->base));
    }
    ck_assert_uint_eq(orders, FRAMES);
    return replies;
}

START_TEST(replies_are_the_same_however_the_bytes_are_split)
{
    struct daemon daemon = daemon_start((struct daemon_options){0});
    struct peer hasty = peer_connect(daemon.address);
    queue_fight(&hasty);
    peer_flush(&hasty);
    struct buffer expected = replies_to_fight(&hasty);

    struct peer pacer = peer_greet(daemon.address);
    struct peer halting = peer_connect(daemon.address);
    queue_fight(&halting);
    for (size_t i = 0; i < buffer_length(&halting.output); i++) {
        peer_write(&halting, buffer_front(&halting.output) + i, 1);
        assert_answers(&pacer); /* a turn of the daemon's loop, so that it reads this byte alone */
    }
    struct buffer replies = replies_to_fight(&halting);
    ck_assert_uint_eq(buffer_length(&replies), buffer_length(&expected));
    ck_assert(memcmp(buffer_front(&replies), buffer_front(&expected), buffer_length(&replies)) ==
              0);

    buffer_free(&expected);
    buffer_free(&replies);
    peer_close(&hasty);
    peer_close(&pacer);
    peer_close(&halting);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

static bool is_other_end(int socket, const struct peer *peer)
{
    struct sockaddr_in ours = {0};
    struct sockaddr_in theirs = {0};
    return getsockname(peer->socket, (struct sockaddr *)&ours, &(socklen_t){sizeof ours}) == 0 &&
           getpeername(socket, (struct sockaddr *)&theirs, &(socklen_t){sizeof theirs}) == 0 &&
           theirs.sin_family == AF_INET && theirs.sin_port == ours.sin_port;
}

/* A copy of the daemon's end of the connection; or -1, with errno set, if the kernel refuses. */
static int borrow_other_end(const struct daemon *daemon, const struct peer *peer)
{
    int process = (int)syscall(SYS_pidfd_open, daemon->process.pid, 0);
    for (int descriptor = 0; process >= 0; descriptor++) {
        ck_assert_int_lt(descriptor, MAX_DESCRIPTOR);
        int copy = (int)syscall(SYS_pidfd_getfd, process, descriptor, 0);
        if (copy < 0 && errno != EBADF)
            break;
        if (copy >= 0 && is_other_end(copy, peer))
            return copy;
    }
    return -1;
}

/* Without TCP_NODELAY, replies arrive in clumps 40 ms apart. */
START_TEST(replies_are_not_held_back)
{
    struct daemon daemon = daemon_start((struct daemon_options){0});
    struct peer peer = peer_greet(daemon.address);
    int socket = borrow_other_end(&daemon, &peer);
    if (socket < 0) {
        fprintf(stderr, "skipped: cannot look at the daemon's socket: %s\n", strerror(errno));
    } else {
        int on = 0;
        getsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, &(socklen_t){sizeof on});
        ck_assert_msg(on, "the daemon has not set TCP_NODELAY");
        close(socket);
    }
    peer_close(&peer);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

/* Sends requests until the daemon takes no more. The last may be left unfinished in `output`. */
static void flood(struct peer *peer)
{
    struct pollfd room = {.fd = peer->socket, .events = POLLOUT};
    char *stage = to_send(format("%060d", 0)); /* The refusal repeats it. */
    for (size_t total = 0; poll(&room, 1, 1000) > 0;) {
        ck_assert_msg(total < FLOOD_LIMIT, "the daemon reads without bound");
        if (buffer_length(&peer->output) == 0)
            peer_queue(peer, OPEN(.encounter = 1, .stage = stage));
        ssize_t sent = send(peer->socket, buffer_front(&peer->output), buffer_length(&peer->output),
                            MSG_DONTWAIT);
        ck_assert_int_gt(sent, 0);
        buffer_consume(&peer->output, (size_t)sent);
        total += (size_t)sent;
    }
}

START_TEST(a_peer_that_reads_late_is_paused_and_loses_nothing)
{
    struct daemon daemon = daemon_start((struct daemon_options){0});
    struct peer laggard = peer_greet(daemon.address);
    flood(&laggard);
    struct peer other = peer_greet(daemon.address);
    assert_answers(&other);

    for (uint64_t id = 2; id <= laggard.last_request_id; id++) {
        if (id == laggard.last_request_id)
            peer_flush(&laggard);
        const Pb__ServerMessage *reply = peer_receive(&laggard);
        assert_refused(reply, UNKNOWN_NAME, "stage");
        ck_assert_uint_eq(reply->request_id, id);
    }
    assert_answers(&laggard);
    peer_close(&laggard);
    peer_close(&other);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_peer_that_never_reads_is_dropped)
{
    struct daemon daemon = daemon_start((struct daemon_options){0});
    struct peer other = peer_greet(daemon.address);
    struct peer deaf = peer_greet(daemon.address);
    flood(&deaf);

    struct pollfd hang_up = {.fd = deaf.socket};
    ck_assert_int_eq(poll(&hang_up, 1, -1), 1);
    assert_answers(&other);
    peer_close(&deaf);
    peer_close(&other);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_silent_peer_is_told_and_dropped)
{
    struct daemon daemon = daemon_start((struct daemon_options){.silence = "1"});
    struct peer peer = peer_connect(daemon.address);
    const Pb__ServerMessage *reply = peer_call(&peer, HELLO(.version = PROTOCOL_VERSION));
    ck_assert_uint_eq(EXPECT(WELCOME, welcome, reply)->limits->silence_ms, 1000);
    assert_refused(peer_receive(&peer), TIMEOUT, "");
    ck_assert_ptr_null(peer_receive(&peer));
    peer_close(&peer);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(hello_is_due_even_when_silence_is_allowed)
{
    struct daemon daemon = daemon_start((struct daemon_options){.silence = "0"});
    struct peer paused = peer_greet(daemon.address);
    struct peer silent = peer_connect(daemon.address);
    assert_refused(peer_receive(&silent), TIMEOUT, "");
    ck_assert_ptr_null(peer_receive(&silent));
    assert_answers(&paused);
    peer_close(&silent);
    peer_close(&paused);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, replies_are_the_same_however_the_bytes_are_split);
    tcase_add_test(tests, replies_are_not_held_back);
    tcase_add_test(tests, a_peer_that_reads_late_is_paused_and_loses_nothing);
    tcase_add_test(tests, a_peer_that_never_reads_is_dropped);
    tcase_add_test(tests, a_silent_peer_is_told_and_dropped);
    tcase_add_test(tests, hello_is_due_even_when_silence_is_allowed);
}
