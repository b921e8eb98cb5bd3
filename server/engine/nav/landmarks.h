/* What a designer has placed on a map, besides its ground. */
#pragma once

#include "engine/nav/grid.h"

enum {
    MAX_LANDMARKS = 4096
};

enum landmark_kind {
    LANDMARK_DOOR,  /* its cells are wall until the game opens them */
    LANDMARK_START, /* where the party begins: one cell of floor, and at most one a map */
    LANDMARK_SPAWN, /* where enemies may appear: a cell, or an area */
};

struct landmark {
    enum landmark_kind kind;
    struct cell first, last; /* the corners of a box on the map, both inside it */
};

struct landmarks {
    struct landmark *list; /* in the file's order */
    size_t count;
};
