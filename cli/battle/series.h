/* Many battles between two commanders, and what came of them. */
#pragma once

#include "engine/squad/battle.h"

struct commander {
    const char *name;
    bool human;
    double strength;
};

struct tally {
    int wins;
    int wins_with[3];      /* 1, 2, and 3 or more units left */
    uint64_t *method_uses; /* one for each of the rules' methods */
    uint64_t decisions;
    double cpu_ms, worst_cpu_ms;
};

struct series {
    const struct squad_rules *rules;
    const struct team
        *teams[2]; /* NULL to draw one for both sides, afresh for each pair of battles */
    double budget;
    struct commander commanders[2];
    int battles;
    uint64_t seed;

    struct tally tallies[2];
    int draws;
};

/* The sides take turns to move first. On failure, prints why and returns false. */
bool series_play(struct series *series);
void series_free(struct series *series);
