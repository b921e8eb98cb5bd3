/* What a designer says about finding the way. */
#pragma once

#include <stdbool.h>

#include "engine/geometry.h"

enum {
    MAX_WAYPOINTS = 8 /* in one order */
};

/* A body, as the ground sees it. */
struct mover {
    float radius_m;
    bool flies;
    bool real_width; /* or else it counts as at most a cell wide, and as a point on a line */
};

enum pursuit {
    PURSUIT_ASTAR,
    PURSUIT_EUCLIDEAN,
    PURSUIT_MANHATTAN,
    PURSUIT_CHEBYSHEV,
    PURSUIT_RIVER,
    PURSUIT_BY_SKILL, /* one of the above, by the target's record */
    PURSUIT_COUNT,
};

/* Indexed by enum pursuit, and ended by NULL. */
extern const char *const pursuit_names[PURSUIT_COUNT + 1];

/* The line that the river metric travels by. */
struct river {
    struct vec2 through;
    float degrees; /* anticlockwise from +x */
};

struct nav_settings {
    int search_steps; /* Cells that one encounter's searches may settle in a frame. */
    struct river river;
};
