/* What to send to a server and what it must answer, for several fights side by side. Replaying
 * this costs the load generator almost nothing, and it suits any protocol. */
#pragma once

#include "wire/buffer.h"

enum {
    RECORDED_FIGHTS = 64,
    FRAMES_PER_SECOND = 30,
};

struct bytes {
    const uint8_t *start;
    size_t size;
};

/* Messages end to end: every fight's first, then every fight's second, and so on. */
struct track {
    struct buffer bytes;
    struct buffer ends; /* a size_t for each message */
};

struct traffic {
    struct track hello, opens; /* empty for a server that needs no introduction */
    struct track requests, replies;
};

bool track_add(struct track *track, const void *message, size_t size);
size_t track_length(const struct track *track);
struct bytes track_slice(const struct track *track, size_t first, size_t count);

/* Each fills empty traffic with requests that carry the same frames. False when out of memory. */
bool traffic_for_echo(struct traffic *traffic, const struct traffic *fights);
bool traffic_for_redis(struct traffic *traffic, const struct traffic *fights);

void traffic_free(struct traffic *traffic);
