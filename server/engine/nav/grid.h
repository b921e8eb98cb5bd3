/* A map of square cells. Cell (0, 0) has its corner at the origin, and rows run along +y. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "engine/geometry.h"

enum {
    MAX_GRID_SIDE = 2048,
    MAX_PACKED_SIDE = 1024, /* of a grid that a game sends */
    MAX_FOOTING_CELLS = 8,  /* how far grid_footing looks, however large the body */
};

/* The values are the protocol's. */
enum ground {
    GROUND_FLOOR,
    GROUND_WALL,
    GROUND_LOW_COVER, /* can be seen, shot and flown over */
    GROUND_WATER,     /* the same, but gives no cover */
};

enum travel {
    TRAVEL_ON_FOOT,
    TRAVEL_FLYING,
    TRAVEL_SWIMMING, /* as the Moving AI benchmarks' queries from water to water do */
};

struct cell {
    int16_t x, y;
};

struct grid {
    int width, height;
    float cell_m;
    struct vec2 origin;
    uint8_t *cells; /* enum ground, row by row */
};

#define NO_CELL ((struct cell){-1, -1})

/* Anticlockwise from +x, so the odd ones are diagonal. */
enum {
    DIRECTIONS = 8
};

static inline bool cell_equal(struct cell a, struct cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline struct cell cell_step(struct cell from, int direction)
{
    static const int8_t along_x[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
    static const int8_t along_y[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
    return (struct cell){(int16_t)(from.x + along_x[direction]),
                         (int16_t)(from.y + along_y[direction])};
}

static inline int opposite(int direction)
{
    return (direction + DIRECTIONS / 2) % DIRECTIONS;
}

static inline bool grid_has(const struct grid *grid, struct cell cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->width && cell.y < grid->height;
}

static inline size_t grid_cell_count(const struct grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static inline size_t grid_index(const struct grid *grid, struct cell cell)
{
    return (size_t)cell.y * (size_t)grid->width + (size_t)cell.x;
}

/* Off the map is wall. */
static inline enum ground grid_ground(const struct grid *grid, struct cell cell)
{
    return grid_has(grid, cell) ? grid->cells[grid_index(grid, cell)] : GROUND_WALL;
}

static inline bool grid_is_floor(const struct grid *grid, struct cell cell)
{
    return grid_ground(grid, cell) == GROUND_FLOOR;
}

/* A bit for each ground. */
static inline unsigned grounds_crossed(enum travel travel)
{
    static const uint8_t grounds[] = {
        [TRAVEL_ON_FOOT] = 1 << GROUND_FLOOR,
        [TRAVEL_FLYING] = 1 << GROUND_FLOOR | 1 << GROUND_LOW_COVER | 1 << GROUND_WATER,
        [TRAVEL_SWIMMING] = 1 << GROUND_WATER,
    };
    return grounds[travel];
}

static inline bool can_cross(enum travel travel, enum ground ground)
{
    return grounds_crossed(travel) >> ground & 1;
}

static inline bool grid_admits(const struct grid *grid, struct cell cell, enum travel travel)
{
    return can_cross(travel, grid_ground(grid, cell));
}

/* A bit for each direction in which a step is possible. A diagonal one may not cut a corner. */
unsigned grid_open_directions(const struct grid *grid, struct cell from, enum travel travel);

/* A position off the map gives a cell off the map. */
struct cell grid_cell_at(const struct grid *grid, struct vec2 position);
struct vec2 grid_centre(const struct grid *grid, struct cell cell);

/* The cell under a body if it can be there, or else the nearest such within its radius; or NO_CELL.
 */
struct cell grid_footing(const struct grid *grid, struct vec2 position, float radius_m,
                         enum travel travel);

/* Whether a body can be there, if one that is wider than a cell counts as one cell wide. */
bool grid_holds(const struct grid *grid, struct vec2 position, float radius_m, enum travel travel);

static inline bool grid_fits(const struct grid *grid, struct vec2 position, float radius_m)
{
    return grid_holds(grid, position, radius_m, TRAVEL_ON_FOOT);
}

float grid_half_width(const struct grid *grid, float radius_m);

/* False when out of memory. Free `cells` afterwards. */
bool grid_copy(struct grid *to, const struct grid *from);
bool grid_equal(const struct grid *a, const struct grid *b);
