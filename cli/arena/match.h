/* One fight, from the first spawn to its recorded result. */
#pragma once

#include <ringmaster.h>
#include <stdio.h>

#include "cli/arena/relay.h"
#include "cli/arena/scenario.h"
#include "cli/arena/scores.h"

struct match_settings {
    const char *address;
    rm_engine *engine; /* for RM_IN_PROCESS */
    const char *stage, *policy;
    int frame_interval_ms;
    struct link_faults faults;
    bool fixed, watch;
    bool skips_figures;    /* about a seventh faster, and leaves the result's `scores` at 0 */
    FILE *svg;             /* where to draw the fight, or NULL */
    struct group *enemies; /* an empty group to leave those who were fought in, or NULL */
};

struct match_result {
    struct scores scores;
    rm_outcome outcome; /* RM_ABANDONED if time ran out */
    game_ms length_ms;
    uint32_t enemies;
    double losses[MAX_PLAYERS];                  /* each player's health lost, over their maximum */
    double health_lost;                          /* the mean of those */
    float health_left[MAX_PLAYERS + MAX_ALLIES]; /* as a share: the players, and then the pets */
    struct match_estimate {
        double difficulty, wipe_chance;
    } estimate; /* of a generated group */
};

/* Prints the cause of a failure. */
bool match_play(const struct scenario *scenario, const struct match_settings *settings,
                uint64_t seed, struct match_result *result);
