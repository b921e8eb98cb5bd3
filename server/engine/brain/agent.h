/* What an enemy needs for a map or a brain. One that has neither has no agent. */
#pragma once

#include "engine/stage/stage.h"

struct mind {
    enum brain_state state;
    uint32_t victim; /* a fellow enemy, or 0 */
    game_ms noticed_at, thought_at, dawdling_until;
    game_ms heeded_hit_at; /* the time of the last hit that it has thought about */
    bool notices;          /* a target, as of its last thought */
    bool has_cover;        /* reserved, at its post */
    struct vec2 post;      /* while the enemy `wants.has_post` or has cover */
};

struct agent {
    struct mind mind; /* the brain's */

    /* The navigator's, on a map. */
    struct path *path;
    struct timed_target stuck; /* it found no way to this target, or with NOBODY to its post */
};
