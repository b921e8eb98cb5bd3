/* What a designer has placed on a map, besides its ground. */
#pragma once

#include "engine/nav/grid.h"
#include "engine/random.h"

/* How far around a spawn point a group may spill, once the point itself is full. */
#define SPAWN_SPILL_M 3

enum {
    MAX_LANDMARKS = 4096,
    MAX_DOOR_CELLS = 4096, /* in all: as many as the SDK can change on a rulebook's map */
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
    uint8_t *open_cells; /* the map's cells with every door open; NULL if it has no door */
};

void landmarks_free(const struct landmarks *landmarks);

/* The first of a kind, or NULL. */
const struct landmark *landmark_find(struct landmarks landmarks, enum landmark_kind kind);
size_t landmark_count(struct landmarks landmarks, enum landmark_kind kind);

/* The nearest point to a position, of the box that its cells' centres span. */
struct vec2 landmark_nearest(const struct grid *grid, const struct landmark *landmark,
                             struct vec2 position);

/* Whether a position is on a spawn point, or within its spill with no wall in between.
 * It adds to `work` as trace_cover does. */
bool is_by_spawn_point(const struct grid *grid, const struct landmark *spawn, struct vec2 position,
                       size_t *work);

struct cell landmark_draw_cell(const struct landmark *landmark, struct random *random);

/* Fills in `open_cells`, once the map is complete. False when out of memory. */
bool landmarks_open_doors(struct landmarks *landmarks, const struct grid *map);

/* The result shares its cells with the map or the landmarks. */
struct grid with_doors_open(const struct grid *map, struct landmarks landmarks);
