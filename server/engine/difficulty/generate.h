/* Finds an enemy group of a wanted difficulty: the encounter-generation paper's hill-climb. */
#pragma once

#include "engine/difficulty/knowledge.h"

enum {
    MAX_GENERATED = 1024
};

/* How many of one type a group may have, and at which level. */
struct quota {
    uint16_t least, most;
    uint16_t level; /* 0 for the type's own */
};

struct generate_request {
    double target;
    uint64_t seed;
    uint32_t most;        /* enemies in all: 1 to MAX_GENERATED */
    struct quota *quotas; /* one for each of the baseline's types; together they allow some group */
};

struct party {
    double strength;
    const struct knowledge *players; /* at least one; any may have no record yet */
    size_t player_count;
    const struct group *recent; /* not to be repeated, unless nothing else is allowed */
    size_t recent_count;
};

/* The first group found within the model's tolerance, or else the nearest. Equal input gives an
 * equal group. False when out of memory. */
bool generate_group(struct group *group, const struct difficulty_model *model,
                    const struct generate_request *request, const struct party *party);
