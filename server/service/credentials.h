/* Who a client has proved to be. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/names.h"

/* Each may do all that the one before it may. */
enum clearance {
    CLEARANCE_PLAYER,
    CLEARANCE_SERVER,
    CLEARANCE_ADMIN,
    CLEARANCE_COUNT,
};

struct credentials {
    enum clearance clearance;
    char player[LABEL_SIZE]; /* for CLEARANCE_PLAYER */
    bool is_guest;           /* a player who is nobody, and so reaches no record */
    uint64_t valid_for_ms;
    /* Whom limits are charged to: a hash of the role and `sub`, or else of the token. It is 0 only
     * where there is no token. */
    uint64_t holder;
};

static inline const char *clearance_name(enum clearance clearance)
{
    static const char *const names[CLEARANCE_COUNT] = {"player", "server", "admin"};
    return names[clearance];
}
