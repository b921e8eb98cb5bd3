/* What an enemy needs for a map or a brain. One that has neither has no agent. */
#pragma once

#include "engine/stage/stage.h"

/* What a brain knows of where its quarry is: trail.c. */
enum ONE_BYTE trail {
    TRAIL_FRESH,    /* it sees them, or they have not stirred since */
    TRAIL_LOST,     /* it makes for where it last saw them */
    TRAIL_COLD,     /* it has been there, and searches around */
    TRAIL_OF_SHOTS, /* it has no way there, and their blows keep giving them away */
};

struct mind {
    enum brain_state state;
    uint32_t victim; /* a fellow enemy, or 0 */
    game_ms noticed_at, thought_at, dawdling_until;
    game_ms heeded_hit_at; /* the time of the last hit that it has thought about */
    bool notices;          /* a target, as of its last thought */
    bool has_cover;        /* reserved, at its post */
    struct vec2 post;      /* while the enemy `wants.has_post` or has cover */

    enum trail trail;
    bool cornered; /* it would flee, but fights for want of a way out */
    struct vec2 last_seen;
    game_ms watched_at, seeks_way_out_at;
};

/* How far encounter/lookout.c has got. */
struct lookout {
    game_ms rests_until;
    int pocket_steps; /* this and the next as in struct path */
    bool has_glanced;
    bool has_no_walk, has_no_shot; /* for the target that it is asking about */
    target_index next;
};

struct agent {
    struct mind mind; /* the brain's */

    /* The navigator's, on a map. */
    struct path *path;
    struct timed_target stuck; /* it found no way to this target, or with NOBODY to its post */
    struct lookout lookout;
};
