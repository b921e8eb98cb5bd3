/* What a designer has placed on a map, besides its ground. */
#pragma once

#include "engine/nav/grid.h"
#include "engine/random.h"

/* How far around a spawn point a group may spill, once the point itself is full. */
#define SPAWN_SPILL_M 3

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

/* The first of a kind, or NULL. */
const struct landmark *landmark_find(struct landmarks landmarks, enum landmark_kind kind);
size_t landmark_count(struct landmarks landmarks, enum landmark_kind kind);

/* The nearest point to a position, of the box that its cells' centres span. */
struct vec2 landmark_nearest(const struct grid *grid, const struct landmark *landmark,
                             struct vec2 position);

/* Whether a position is on a spawn point, or within its spill with no wall in between. */
bool is_by_spawn_point(const struct grid *grid, const struct landmark *spawn, struct vec2 position);

struct cell landmark_draw_cell(const struct landmark *landmark, struct random *random);

/* Makes floor of each door. The grid's cells must be the caller's own. */
void open_doors(struct grid *grid, struct landmarks landmarks);
