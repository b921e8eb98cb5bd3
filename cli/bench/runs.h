/* The bench's runs: which fight each plays, on which server, and under how much load. */
#pragma once

#include "cli/bench/load.h"
#include "cli/bench/recording.h"

enum {
    STEPS_PER_SECOND = 60,
    GROWTH = 10, /* of the crowds, over the main fight */
};

enum run_id {
    RUN_BATCHED,
    RUN_REDIS,
    RUN_CROWDS,
    RUN_COOP,
    RUN_MAP,
    RUN_UNPACED,
    RUN_SINGLE,
    RUN_ECHO,
    RUN_LATENCY,
    RUN_HALF_LOAD,
    RUN_LOCK_STEP,
    RUN_INSTRUCTIONS,
    RUN_COOP_INSTRUCTIONS,
    RUN_MAP_INSTRUCTIONS,
    RUN_AT_30_HZ,
    RUN_AT_144_HZ,
    RUN_SDK,
    RUN_COUNT,
};

#define RUN_NAMES                                                                    \
    "batched, redis, crowds, coop, map, unpaced, single, echo, latency, half_load, " \
    "lock_step, instructions, coop_instructions, map_instructions, rates or sdk"

struct bench {
    bool quick;
    int seconds;
    const char *only;
    struct recording fights;                /* the main one */
    struct measurement measured[RUN_COUNT]; /* with 0 fight-seconds for a skipped run */
};

bool is_run_name(const char *name);
size_t warm_up_seconds(const struct bench *bench);

/* Prints the cause of a failure. Free the recording either way. */
bool take_runs(struct bench *bench);

/* What the copy of this program does that the run "sdk" starts. */
bool play_sdk_run(const struct bench *bench, const char *address);
