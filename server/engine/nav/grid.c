#include "engine/nav/grid.h"

#include <stdlib.h>
#include <string.h>

#include "engine/numbers.h"

/* Rounds down without floorf, which is slow on x86-64's baseline instructions. */
static int16_t cells_along(const struct grid *grid, float distance_m)
{
    float cells = clamp_float(distance_m / grid->cell_m, -MAX_GRID_SIDE, 2 * MAX_GRID_SIDE);
    int whole = (int)cells;
    return (int16_t)(whole - ((float)whole > cells));
}

struct cell grid_cell_at(const struct grid *grid, struct vec2 position)
{
    struct vec2 from_origin = vec2_sub(position, grid->origin);
    return (struct cell){cells_along(grid, from_origin.x), cells_along(grid, from_origin.y)};
}

struct vec2 grid_centre(const struct grid *grid, struct cell cell)
{
    return vec2_add(
        grid->origin,
        vec2_scale((struct vec2){(float)cell.x + 0.5F, (float)cell.y + 0.5F}, grid->cell_m));
}

static float distance_to_edge(const struct grid *grid, struct vec2 position, struct cell cell)
{
    struct vec2 from_centre = vec2_sub(position, grid_centre(grid, cell));
    float half_m = grid->cell_m / 2;
    return vec2_length((struct vec2){max_float(fabsf(from_centre.x) - half_m, 0),
                                     max_float(fabsf(from_centre.y) - half_m, 0)});
}

struct cell grid_footing(const struct grid *grid, struct vec2 position, float radius_m,
                         enum travel travel)
{
    struct cell under = grid_cell_at(grid, position);
    if (grid_admits(grid, under, travel))
        return under;

    int span = (int)clamp_float(ceilf(radius_m / grid->cell_m), 1, MAX_FOOTING_CELLS);
    struct cell nearest = NO_CELL;
    float nearest_m = INFINITY;
    for (int y = under.y - span; y <= under.y + span; y++) {
        for (int x = under.x - span; x <= under.x + span; x++) {
            struct cell cell = {(int16_t)x, (int16_t)y};
            float distance_m = distance_to_edge(grid, position, cell);
            if (grid_admits(grid, cell, travel) && distance_m <= radius_m &&
                distance_m < nearest_m) {
                nearest = cell;
                nearest_m = distance_m;
            }
        }
    }
    return nearest;
}

float grid_half_width(const struct grid *grid, float radius_m)
{
    return clamp_float(radius_m, 0, 0.45F * grid->cell_m);
}

bool grid_holds(const struct grid *grid, struct vec2 position, float radius_m, enum travel travel)
{
    float half_m = grid_half_width(grid, radius_m);
    struct cell low = grid_cell_at(grid, vec2_sub(position, (struct vec2){half_m, half_m}));
    struct cell high = grid_cell_at(grid, vec2_add(position, (struct vec2){half_m, half_m}));
    return grid_admits(grid, low, travel) && grid_admits(grid, high, travel) &&
           grid_admits(grid, (struct cell){low.x, high.y}, travel) &&
           grid_admits(grid, (struct cell){high.x, low.y}, travel);
}

bool grid_copy(struct grid *to, const struct grid *from)
{
    uint8_t *cells = malloc(grid_cell_count(from));
    if (!cells)
        return false;
    *to = *from;
    to->cells = memcpy(cells, from->cells, grid_cell_count(from));
    return true;
}

bool grid_equal(const struct grid *a, const struct grid *b)
{
    return a->width == b->width && a->height == b->height && a->cell_m == b->cell_m &&
           vec2_equal(a->origin, b->origin) &&
           (a->cells == b->cells || memcmp(a->cells, b->cells, grid_cell_count(a)) == 0);
}

/* For a cell that is not on the map's edge. */
static unsigned crossable_around(const uint8_t *cell, int width, unsigned grounds)
{
    const uint8_t *next_row = cell + width;
    const uint8_t *last_row = cell - width;
    return (grounds >> cell[1] & 1) | (grounds >> next_row[1] & 1) << 1 |
           (grounds >> next_row[0] & 1) << 2 | (grounds >> next_row[-1] & 1) << 3 |
           (grounds >> cell[-1] & 1) << 4 | (grounds >> last_row[-1] & 1) << 5 |
           (grounds >> last_row[0] & 1) << 6 | (grounds >> last_row[1] & 1) << 7;
}

unsigned grid_open_directions(const struct grid *grid, struct cell from, enum travel travel)
{
    const unsigned straight = 0x55;
    unsigned open = 0;
    if (from.x > 0 && from.y > 0 && from.x < grid->width - 1 && from.y < grid->height - 1)
        open = crossable_around(&grid->cells[grid_index(grid, from)], grid->width,
                                grounds_crossed(travel));
    else
        for (int direction = 0; direction < DIRECTIONS; direction++)
            open |= (unsigned)grid_admits(grid, cell_step(from, direction), travel) << direction;
    unsigned open_on_both_sides = open << 1 & (open >> 1 | open << (DIRECTIONS - 1));
    return open & (straight | open_on_both_sides);
}
