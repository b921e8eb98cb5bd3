/* What to send to a server and what it must answer, for several fights side by side. Replaying
 * this costs the load generator almost nothing, and it suits any protocol. */
#pragma once

#include "wire/buffer.h"

struct bytes {
    const uint8_t *start;
    size_t size;
};

/* Messages end to end. */
struct track {
    struct buffer bytes;
    struct buffer ends; /* a size_t for each message */
};

struct traffic {
    size_t fights, steps_per_second;
    struct track hello, opens; /* empty for a server that needs no introduction */
    /* Every fight's first step, then every fight's second, and so on. A step in which a fight sent
     * nothing has an empty message in both. */
    struct track requests, replies;
};

bool track_add(struct track *track, const void *message, size_t size);
size_t track_length(const struct track *track);
struct bytes track_slice(const struct track *track, size_t first, size_t count);

/* How many in that slice are not empty. */
size_t track_count_sent(const struct track *track, size_t first, size_t count);
void track_free(struct track *track);

/* These two fill empty traffic, and return false when out of memory. The echo gets the fights' own
 * frames, at the same steps. */
bool traffic_for_echo(struct traffic *traffic, const struct traffic *fights);

/* Redis gets a SET from each fight in every step, so that its pipelines are full. */
bool traffic_for_redis(struct traffic *traffic, size_t fights, size_t seconds,
                       const struct track *values);

void traffic_free(struct traffic *traffic);
