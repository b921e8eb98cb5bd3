/* The flags by which predict and generate say who fights, and where. */
#pragma once

#include <ringmaster.h>

#include "engine/difficulty/context.h"
#include "engine/orders.h"
#include "formats/flags.h"

struct party_flags {
    struct words players, strengths, start_health, context;
    const char *stage;
    int size;

    /* Filled in by party_flags_settle. */
    double strength;
    rm_member members[MAX_PLAYERS];
    size_t member_count;
    rm_fact facts[MAX_FACTS];
};

/* clang-format off */
#define PARTY_FLAGS(party) \
    {"player", "NAME", "a player of the party; repeat it for co-op", .words = &(party).players}, \
    {"party-size", "N", "how many fight, strangers included", \
     .number = &(party).size, .least = 1, .most = MAX_PLAYERS}, \
    {"party", "STRENGTH", "in all (default: --party-size, or 1); or repeat it for each", \
     .words = &(party).strengths}, \
    {"stage", "NAME", "where they fight (default: default)", .text = &(party).stage}, \
    {"start-health", "SHARE", "what they all start with; or repeat it for each (default: 1)", \
     .words = &(party).start_health}, \
    {"context", "NAME=VALUE", "a number or word that holds for them all; may be repeated", \
     .words = &(party).context}
/* clang-format on */

/* False after saying what is wrong. */
bool party_flags_settle(struct party_flags *party);
