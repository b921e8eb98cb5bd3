/* Finds a level's peaks and rests in what happened, whatever spawned its enemies. The director's
 * own phases are counted apart. docs/arena.md defines the figures. */
#pragma once

#include <ringmaster.h>

#include "engine/orders.h"

/* One frame. */
struct moment {
    game_ms now;
    float intensity; /* the highest of the players' */
    bool is_calm;
    rm_phase phase;
    double losses[MAX_PLAYERS]; /* each one's health lost so far, over their maximum */
};

/* Spells that have ended. */
struct spells {
    int count;
    game_ms shortest_ms, longest_ms;
};

struct pacing {
    game_ms least_rest_ms; /* Set this, and zero the rest. A shorter calm is no rest. */

    int peaks, rests;
    int out_of_turn; /* peaks with no rest since the last, and rests with no peak */
    struct spells ended_peaks, ended_rests, calms_after_peaks;
    double losses_in_cycles[MAX_PLAYERS]; /* up to the end of the last peak */
    game_ms calm_ms;                      /* in all */

    int peak_phases;
    struct spells rest_phases;

    struct moment last;
    game_ms peak_since, calm_since, phase_since;
    bool is_at_peak, is_resting, calm_follows_peak, owes_rest;
};

void pacing_watch(struct pacing *pacing, const struct moment *moment);
