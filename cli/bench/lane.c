#include "cli/bench/lane.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "cli/command.h"
#include "wire/arena.h"
#include "wire/framing.h"

#define PATIENCE_S 30

static bool complain_of_link(ssize_t result)
{
    return complain("lost the server: %s", result == 0 ? "it hung up" : strerror(errno));
}

static bool send_whole(const struct lane *lane, struct bytes bytes)
{
    ssize_t sent = send(lane->socket, bytes.start, bytes.size, MSG_NOSIGNAL);
    return sent == (ssize_t)bytes.size || complain_of_link(sent);
}

static bool check_acceptance(const struct framed *framed)
{
    struct arena arena = {0};
    const Pb__ServerMessage *reply =
        arena_decode(&arena, &pb__server_message__descriptor, framed->body, framed->body_size);
    bool accepted = reply && reply->body_case != PB__SERVER_MESSAGE__BODY_ERROR;
    if (!accepted)
        complain("the daemon refused: %s", reply ? reply->error->message : "a malformed reply");
    arena_free(&arena);
    return accepted;
}

/* These replies come in no fixed order, so they cannot be compared with recorded traffic. */
static bool await_acceptances(const struct lane *lane, size_t count)
{
    uint8_t bytes[8192];
    size_t size = 0;
    for (size_t used = 0; count > 0;) {
        struct framed framed;
        if (framing_peek(bytes + used, size - used, sizeof bytes, &framed) == FRAMING_WHOLE) {
            if (!check_acceptance(&framed))
                return false;
            used += framed.size;
            count--;
            continue;
        }
        ssize_t got = recv(lane->socket, bytes + size, sizeof bytes - size, 0);
        if (got <= 0)
            return complain_of_link(got);
        size += (size_t)got;
    }
    return true;
}

bool lane_open(struct lane *lane, const char *address)
{
    const struct traffic *traffic = lane->traffic;
    struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_addr = {htonl(INADDR_LOOPBACK)},
        .sin_port = htons((uint16_t)strtol(strrchr(address, ':') + 1, NULL, 10)),
    };
    struct timeval patience = {.tv_sec = PATIENCE_S};
    lane->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (lane->socket < 0 ||
        setsockopt(lane->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0 ||
        setsockopt(lane->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
        connect(lane->socket, (struct sockaddr *)&server, sizeof server) != 0)
        return complain("cannot connect to %s: %s", address, strerror(errno));

    return track_length(&traffic->hello) == 0 ||
           (send_whole(lane, track_slice(&traffic->hello, 0, 1)) &&
            send_whole(lane, track_slice(&traffic->opens, lane->first_fight, lane->fights)) &&
            await_acceptances(lane, 1 + lane->fights));
}

static size_t start_of_batch(const struct lane *lane, size_t batch)
{
    return batch * lane->traffic->fights + lane->first_fight;
}

size_t lane_frames_in(const struct lane *lane, size_t batch)
{
    return track_count_sent(&lane->traffic->requests, start_of_batch(lane, batch), lane->fights);
}

bool lane_is_silent_in(const struct lane *lane, size_t batch)
{
    const struct track *requests = &lane->traffic->requests;
    return track_slice(requests, start_of_batch(lane, batch), lane->fights).size == 0;
}

static struct bytes rest_of_batch(const struct lane *lane, const struct track *track,
                                  struct lane_progress done)
{
    struct bytes batch = track_slice(track, start_of_batch(lane, done.batches), lane->fights);
    return (struct bytes){batch.start + done.bytes, batch.size - done.bytes};
}

static void advance(struct lane_progress *progress, size_t size, struct bytes rest)
{
    progress->bytes += size;
    if (size == rest.size)
        *progress = (struct lane_progress){.batches = progress->batches + 1};
}

bool lane_send(struct lane *lane)
{
    while (lane->sent.batches < lane->due) {
        struct bytes rest = rest_of_batch(lane, &lane->traffic->requests, lane->sent);
        ssize_t sent = rest.size == 0
                           ? 0
                           : send(lane->socket, rest.start, rest.size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0)
            return errno == EAGAIN || complain_of_link(sent);
        advance(&lane->sent, (size_t)sent, rest);
    }
    return true;
}

bool lane_receive(struct lane *lane)
{
    uint8_t bytes[1 << 16];
    ssize_t got = recv(lane->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (got <= 0)
        return (got < 0 && errno == EAGAIN) || complain_of_link(got);

    for (size_t used = 0; used < (size_t)got;) {
        if (lane->answered.batches == lane->due)
            return complain("the server said more than it was asked");
        struct bytes rest = rest_of_batch(lane, &lane->traffic->replies, lane->answered);
        size_t size = (size_t)got - used < rest.size ? (size_t)got - used : rest.size;
        if (memcmp(bytes + used, rest.start, size) != 0)
            return complain("a reply in step %zu differs from the recorded one",
                            lane->answered.batches + 1);
        advance(&lane->answered, size, rest);
        used += size;
    }
    return true;
}
