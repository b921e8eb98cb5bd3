/* A seeded game that plays one fight through the service, in this process, and obeys its orders. */
#pragma once

#include "engine/nav/grid.h"
#include "service/service.h"
#include "wire/framing.h"

enum {
    MOST_ACTORS = 72
};

struct script {
    const char *stage, *policy;
    uint64_t seed;
    uint32_t players, enemies, frames;
    const char *const *types;
    uint32_t type_count;
    float spread_m; /* everyone starts within this of the origin, along each axis */

    /* With a map from `rooms_new`, enemies are left to their brains, are wounded and heal, players
     * run from room to room, and doors open and shut. */
    const struct grid *rooms;
    bool turn_based;
    bool hunted; /* any enemy on patrol is taunted, so it comes from however far */

    bool eventful; /* rare events come, some enemies lag, and players run far off and back */
    uint32_t resume_every; /* if set, the link is cut after every so many frames */
    const char *new_rules; /* if set, they are reloaded half way */

    double *frame_ms; /* if set, gets the CPU time that the service took for each frame */
};

/* What the orders showed. */
struct review {
    int swings;
    int state_frames[PB__BRAIN_STATE__BRAIN_STATE_RESTORATION + 1]; /* summed over the enemies */
    int routes, resumes;
    uint32_t reasons; /* a bit for each that came up */
    uint64_t hash;    /* of every reply's bytes, but for Welcome, which names the release */
};

/* These end the program on any fault. */
struct service *puppet_service(const char *rules);
struct review play_script(struct service *service, const struct script *script);
_Noreturn void fail(const char *why);
