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
    bool for_weakest;       /* the target is for whoever the group costs most */
    double max_wipe_chance; /* 0 for no cap */
    uint32_t most;          /* enemies in all: 1 to MAX_GENERATED */
    struct quota *quotas; /* one for each of the baseline's types; together they allow some group */
};

struct party {
    const struct fight_result *fight; /* all that is known of it, but for the enemies */
    const struct knowledge *players;  /* one for each of its party; any may have no record yet */
    const struct group *recent;       /* not to be repeated, unless nothing else is allowed */
    size_t recent_count;
};

/* The figure that the request's target is for. `own` has an estimate for each of the party. */
double aimed_difficulty(const struct generate_request *request, const struct estimate *own,
                        size_t party_size);

/* The first group found within the model's tolerance and the cap on a wipe, or else one of the
 * nearest under that cap, or else the safest. Equal input gives an equal group. False when out of
 * memory.
 */
bool generate_group(struct group *group, const struct difficulty_model *model,
                    const struct generate_request *request, const struct party *party);
