/* One connection that replays some of the recorded traffic's fights. A batch is what they sent in
 * one step, which may be nothing. */
#pragma once

#include "cli/bench/traffic.h"

struct lane_progress {
    size_t batches;
    size_t bytes; /* of the next batch */
};

struct lane {
    int socket;
    const struct traffic *traffic;
    size_t first_fight, fights;
    size_t due; /* how many batches should have been sent by now */
    struct lane_progress sent, answered;
};

size_t lane_frames_in(const struct lane *lane, size_t batch);
bool lane_is_silent_in(const struct lane *lane, size_t batch);

/* Each of the rest returns false after saying why. */

/* Connects to 127.0.0.1:PORT and opens the fights. The caller always closes a socket above -1. */
bool lane_open(struct lane *lane, const char *address);

/* These two never wait. A reply that differs from the recorded one is a failure. */
bool lane_send(struct lane *lane);
bool lane_receive(struct lane *lane);
