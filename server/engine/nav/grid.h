/* A map of square cells. Cell (0, 0) has its corner at the origin, and rows run along +y. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "engine/geometry.h"

enum {
    MAX_GRID_SIDE = 1024,
    MAX_FOOTING_CELLS = 8, /* how far grid_footing looks, however large the body */
};

/* The values are the protocol's. Only floor can be walked on. */
enum ground {
    GROUND_FLOOR,
    GROUND_WALL,
    GROUND_LOW_COVER, /* can be seen, shot and flown over */
    GROUND_WATER,     /* the same, but gives no cover */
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

/* A diagonal step may not cut a corner. */
static inline bool grid_can_step(const struct grid *grid, struct cell from, int direction)
{
    struct cell to = cell_step(from, direction);
    return grid_is_floor(grid, to) &&
           (direction % 2 == 0 || (grid_is_floor(grid, (struct cell){to.x, from.y}) &&
                                   grid_is_floor(grid, (struct cell){from.x, to.y})));
}

/* A bit for each direction that grid_can_step allows. */
unsigned grid_open_directions(const struct grid *grid, struct cell from);

/* A position off the map gives a cell off the map. */
struct cell grid_cell_at(const struct grid *grid, struct vec2 position);
struct vec2 grid_centre(const struct grid *grid, struct cell cell);

/* The floor cell under a body, or else the nearest within its radius; or NO_CELL. */
struct cell grid_footing(const struct grid *grid, struct vec2 position, float radius_m);

/* Whether a body can stand there. A body wider than a cell counts as one cell wide, as it
 * does on a path. */
bool grid_fits(const struct grid *grid, struct vec2 position, float radius_m);
float grid_half_width(const struct grid *grid, float radius_m);

/* False when out of memory. Free `cells` afterwards. */
bool grid_copy(struct grid *to, const struct grid *from);
bool grid_equal(const struct grid *a, const struct grid *b);
