/* Lengths here are in cells, and points are counted from the grid's origin. */
#include "engine/nav/disc.h"

#include "engine/numbers.h"

#define HAIR 0.002F

/* One for each wall of a corner, and one more for a jagged one. */
#define MOST_PUSHES 3

#define WORK_PER_ROW 2
#define WORK_PER_OBSTACLE 4

float disc_radius_in_cells(const struct grid *grid, struct mover mover)
{
    return clamp_float(mover.radius_m / grid->cell_m, HAIR, MAX_SPAN_CELLS / 2.0F) - HAIR;
}

static struct vec2 in_cells(const struct grid *grid, struct vec2 position)
{
    struct vec2 from_origin = vec2_sub(position, grid->origin);
    return (struct vec2){from_origin.x / grid->cell_m, from_origin.y / grid->cell_m};
}

/* The row or column at a coordinate. All that lies off the map is alike, so one line of it will do.
 */
static int line_at(float coordinate, int lines)
{
    return (int)(clamp_float(coordinate, -1, (float)lines) + 1) - 1;
}

static struct vec2 away_from_cell(struct vec2 point, struct cell cell)
{
    return (struct vec2){point.x - clamp_float(point.x, cell.x, (float)cell.x + 1),
                         point.y - clamp_float(point.y, cell.y, (float)cell.y + 1)};
}

/* The cells of one row that a body cannot cross, between two columns. */
struct scan {
    const struct grid *grid;
    enum travel travel;
    struct cell cell;
    int last_column;
};

static struct scan scan_row(const struct grid *grid, struct mover mover, int row, float left,
                            float right, size_t *work)
{
    int first = line_at(left, grid->width);
    int last = line_at(right, grid->width);
    *work += WORK_PER_ROW + (size_t)(last - first) / CELLS_SCANNED_PER_WORK;
    return (struct scan){grid, travel_of(mover), {(int16_t)(first - 1), (int16_t)row}, last};
}

static bool next_obstacle(struct scan *scan)
{
    while (++scan->cell.x <= scan->last_column)
        if (!grid_admits(scan->grid, scan->cell, scan->travel))
            return true;
    return false;
}

/* False if the body overlaps nothing. Otherwise `away` leads to its centre from the nearest point
 * of an obstacle. */
static bool find_overlap(const struct grid *grid, struct vec2 position, struct mover mover,
                         struct vec2 *away, size_t *work)
{
    struct vec2 centre = in_cells(grid, position);
    float radius = disc_radius_in_cells(grid, mover);
    *away = (struct vec2){0, 0};
    *work += WORK_PER_FIT;
    if (!grid_admits(grid, grid_cell_at(grid, position), travel_of(mover)))
        return true;

    float least_squared = radius * radius;
    int last_row = line_at(centre.y + radius, grid->height);
    for (int row = line_at(centre.y - radius, grid->height); row <= last_row; row++) {
        struct scan scan = scan_row(grid, mover, row, centre.x - radius, centre.x + radius, work);
        for (; next_obstacle(&scan); ++*work) {
            struct vec2 from_cell = away_from_cell(centre, scan.cell);
            if (vec2_dot(from_cell, from_cell) < least_squared) {
                least_squared = vec2_dot(from_cell, from_cell);
                *away = from_cell;
            }
        }
    }
    return least_squared < radius * radius;
}

bool disc_fits(const struct grid *grid, struct vec2 position, struct mover mover, size_t *work)
{
    return !find_overlap(grid, position, mover, &(struct vec2){0, 0}, work);
}

bool disc_push_out(const struct grid *grid, struct vec2 *position, struct mover mover, size_t *work)
{
    float radius = disc_radius_in_cells(grid, mover) + HAIR;
    struct vec2 away;
    for (int pushes = 0; find_overlap(grid, *position, mover, &away, work); pushes++) {
        float distance = vec2_length(away);
        if (pushes == MOST_PUSHES || distance < HAIR)
            return false;
        *position = vec2_add(*position, vec2_scale(away, (radius / distance - 1) * grid->cell_m));
    }
    return true;
}

/* A line that misses a square is nearest to it at one of its own ends, or at a corner. */
static bool brushes(struct vec2 from, struct vec2 to, float radius, struct cell cell)
{
    float within = clamp_float(vec2_length(away_from_cell(from, cell)) - HAIR, 0, radius);
    if (vec2_length(away_from_cell(to, cell)) < within)
        return true;
    for (int y = cell.y; y <= cell.y + 1; y++)
        for (int x = cell.x; x <= cell.x + 1; x++)
            if (is_beside_line((struct vec2){(float)x, (float)y}, from, to, within))
                return true;
    return false;
}

/* Where the line is at this height, or at its nearer end. */
static float x_at(struct vec2 from, struct vec2 to, float y, float share_if_level)
{
    float share = from.y == to.y ? share_if_level : (y - from.y) / (to.y - from.y);
    return from.x + (to.x - from.x) * clamp_float(share, 0, 1);
}

bool disc_passes(const struct grid *grid, struct vec2 from, struct vec2 to, struct mover mover,
                 size_t *work)
{
    float radius = disc_radius_in_cells(grid, mover);
    from = in_cells(grid, from);
    to = in_cells(grid, to);
    int last_row = line_at(max_float(from.y, to.y) + radius, grid->height);
    for (int row = line_at(min_float(from.y, to.y) - radius, grid->height); row <= last_row;
         row++) {
        float enters = x_at(from, to, (float)row - radius, 0);
        float leaves = x_at(from, to, (float)row + 1 + radius, 1);
        struct scan scan = scan_row(grid, mover, row, min_float(enters, leaves) - radius,
                                    max_float(enters, leaves) + radius, work);
        for (; next_obstacle(&scan); *work += WORK_PER_OBSTACLE)
            if (brushes(from, to, radius, scan.cell))
                return false;
    }
    return true;
}
