/* Finds an enemy group of a wanted difficulty: the encounter-generation paper's hill-climb. */
#pragma once

#include "engine/difficulty/knowledge.h"

enum {
    MAX_GENERATED = 1024
};

/* What may stand between a request and its target. Each is a bit of a set. */
enum wish_condition {
    CONDITION_REQUIRED = 1 << 0,
    CONDITION_TEMPLATE = 1 << 1,
    CONDITION_MAX_ENEMIES = 1 << 2,
    CONDITION_MAX_KINDS = 1 << 3,
    CONDITION_LIMITS = 1 << 4,
    CONDITION_ALLOWED = 1 << 5,
    CONDITION_EXCLUDED = 1 << 6,
    CONDITION_LEVELS = 1 << 7,
    CONDITION_FAMILY = 1 << 8,
    CONDITION_STAGE = 1 << 9,
};

/* How many of one type a group may have, and at which level. */
struct quota {
    uint16_t least, most;
    uint16_t level;     /* 0 for the type's own */
    uint16_t top_level; /* if it is above `level`, any level from that to this will do */
    uint16_t held_by;   /* the condition that lowered `most`, or 0 */
};

struct generate_request {
    double target;
    uint64_t seed;
    bool for_weakest;       /* the target is for whoever the group costs most */
    double max_wipe_chance; /* 0 for no cap */
    uint32_t most;          /* enemies in all: 1 to MAX_GENERATED */
    struct quota *quotas; /* one for each of the baseline's types; together they allow some group */
    uint32_t max_kinds;   /* 0 for any number; no fewer than are required */
    bool mix_families;
    const struct group_template *shape; /* or NULL */
};

struct party {
    const struct fight_result *fight; /* all that is known of it, but for the enemies */
    const struct knowledge *players;  /* one for each of its party; any may have no record yet */
    const struct group *recent;       /* not to be repeated, unless nothing else is allowed */
    size_t recent_count;
};

/* Why a group is not on target. */
struct shortfall {
    enum {
        SHORTFALL_NONE,
        SHORTFALL_NO_GROUP, /* nothing fills the template */
        SHORTFALL_TOO_EASY, /* as was every group that was tried */
        SHORTFALL_TOO_HARD,
        SHORTFALL_BETWEEN, /* there are easier groups and harder ones */
        SHORTFALL_REPEAT,  /* a recent group would have been on target */
        SHORTFALL_UNDER_CAP,
        SHORTFALL_OVER_CAP,
    } kind;
    unsigned conditions; /* those that kept out a group which might have been nearer */
};

/* The figure that the request's target is for. `own` has an estimate for each of the party. */
double aimed_difficulty(const struct generate_request *request, const struct estimate *own,
                        size_t party_size);

/* The first group found within the model's tolerance and the cap on a wipe, or else one of the
 * nearest under that cap, or else the safest. Equal input gives an equal group. False when out of
 * memory. */
bool generate_group(struct group *group, struct shortfall *shortfall,
                    const struct difficulty_model *model, const struct generate_request *request,
                    const struct party *party);
