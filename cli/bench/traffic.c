#include "cli/bench/traffic.h"

#include <stdio.h>
#include <string.h>

#define REDIS_PIPELINES_PER_SECOND 30

bool track_add(struct track *track, const void *message, size_t size)
{
    size_t end = buffer_length(&track->bytes) + size;
    return (size == 0 || buffer_append(&track->bytes, message, size)) &&
           buffer_append(&track->ends, &end, sizeof end);
}

size_t track_length(const struct track *track)
{
    return buffer_length(&track->ends) / sizeof(size_t);
}

static size_t start_of(const struct track *track, size_t index)
{
    return index == 0 ? 0 : ((const size_t *)track->ends.bytes)[index - 1];
}

struct bytes track_slice(const struct track *track, size_t first, size_t count)
{
    size_t start = start_of(track, first);
    return (struct bytes){track->bytes.bytes + start, start_of(track, first + count) - start};
}

size_t track_count_sent(const struct track *track, size_t first, size_t count)
{
    size_t sent = 0;
    for (size_t i = first; i < first + count; i++)
        sent += track_slice(track, i, 1).size > 0;
    return sent;
}

bool traffic_for_echo(struct traffic *traffic, const struct traffic *fights)
{
    traffic->fights = fights->fights;
    traffic->steps_per_second = fights->steps_per_second;
    for (size_t i = 0; i < track_length(&fights->requests); i++) {
        struct bytes frame = track_slice(&fights->requests, i, 1);
        if (!track_add(&traffic->requests, frame.start, frame.size) ||
            !track_add(&traffic->replies, frame.start, frame.size))
            return false;
    }
    return true;
}

bool traffic_for_redis(struct traffic *traffic, size_t fights, size_t seconds,
                       const struct track *values)
{
    static const char ok[] = "+OK\r\n";
    traffic->fights = fights;
    traffic->steps_per_second = REDIS_PIPELINES_PER_SECOND;
    for (size_t i = 0; i < fights * seconds * REDIS_PIPELINES_PER_SECOND; i++) {
        struct bytes frame = track_slice(values, i % track_length(values), 1);
        char set[64];
        snprintf(set, sizeof set, "*3\r\n$3\r\nSET\r\n$8\r\nfight:%02zu\r\n$%zu\r\n", i % fights,
                 frame.size);
        if (!buffer_append(&traffic->requests.bytes, set, strlen(set)) ||
            !buffer_append(&traffic->requests.bytes, frame.start, frame.size) ||
            !track_add(&traffic->requests, "\r\n", 2) ||
            !track_add(&traffic->replies, ok, strlen(ok)))
            return false;
    }
    return true;
}

void track_free(struct track *track)
{
    buffer_free(&track->bytes);
    buffer_free(&track->ends);
}

void traffic_free(struct traffic *traffic)
{
    track_free(&traffic->hello);
    track_free(&traffic->opens);
    track_free(&traffic->requests);
    track_free(&traffic->replies);
}
