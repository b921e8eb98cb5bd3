/* A level: one continuous encounter, whose players roam a map and meet waves. */
#pragma once

#include "cli/arena/curve.h"
#include "cli/arena/match.h"
#include "cli/arena/population.h"

struct level_result {
    struct pacing pacing;
    struct curve curve; /* for the caller to free, even after a failure */
    struct spawn_counts spawns;
    int falls[MAX_PLAYERS];
    int skirmishes; /* that were recorded */
    int most_alive; /* enemies, at once */
    int resumes;
};

/* Prints the cause of a failure. */
bool level_play(const struct scenario *scenario, const struct match_settings *settings,
                uint64_t seed, struct level_result *result);
