/* The load generator: it replays recorded traffic on many connections, and measures the server. */
#pragma once

#include "cli/bench/subject.h"
#include "cli/bench/traffic.h"

enum {
    /* Connections start up to this far apart, so that neighbours send different bytes. */
    STAGGER_S = 1
};

struct load {
    enum subject_kind subject;
    const struct traffic *traffic; /* long enough for the warm-up, the stagger and the rest */
    size_t connections, encounters;
    size_t warm_up_seconds, seconds; /* of game time */
    bool lock_step; /* Each batch is sent once the previous is answered, not by the clock. */
    double results_per_second;
};

/* Totals leave out the warm-up, and times are ranked over the batches that were not empty. */
struct measurement {
    size_t fight_seconds, frames, results, allocations;
    double cpu_us;
    uint64_t instructions;                       /* only under callgrind */
    double bytes_when_warm, bytes_per_encounter; /* before and after the timed frames */
    double p50_ms, p99_ms, worst_ms; /* from when a batch was due until all of it was answered */
    double lag_p99_ms;               /* from when a batch was due until it was sent */
};

/* Starts the server, puts the load on it and stops it. Prints the cause of a failure. */
bool measure(const struct load *load, const struct subject_files *files,
             struct measurement *measurement);
