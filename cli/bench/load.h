/* The load generator: it replays recorded traffic on many connections, and measures the server. */
#pragma once

#include "cli/bench/subject.h"
#include "cli/bench/traffic.h"

enum {
    /* Connections start up to this many frames apart, so that neighbours send different bytes. */
    STAGGER_FRAMES = 30
};

struct load {
    enum subject_kind subject;
    const struct traffic *traffic; /* it must have the warm-up, the stagger and the frames */
    size_t connections, encounters;
    size_t warm_up_frames, frames; /* of each encounter */
    bool lock_step; /* Each batch is sent once the previous is answered, not by the clock. */
    double results_per_second;
};

struct measurement {
    size_t frames, results, allocations;
    double cpu_us_per_frame;
    double bytes_when_warm, bytes_per_encounter; /* before and after the timed frames */
    double p50_ms, p99_ms, worst_ms; /* from when a batch was due until all of it was answered */
    double lag_p99_ms;               /* from when a batch was due until it was sent */
};

/* Starts the server, puts the load on it and stops it. Prints the cause of a failure. */
bool measure(const struct load *load, struct measurement *measurement);
