#include "engine/nav/lattice.h"

#include <stdlib.h>

#include "engine/nav/disc.h"
#include "engine/nav/sight.h"
#include "engine/numbers.h"

/* Even a point has a little slack, so that rounding cannot strand it on a wall's edge. */
#define LEAST_FOOTING_M 0.05F

#define MOST_TRIES_PER_HEADING 8

struct mover_kind kind_of(const struct grid *grid, struct mover mover)
{
    float span = mover.real_width ? ceilf(2 * disc_radius_in_cells(grid, mover)) : 1;
    return (struct mover_kind){travel_of(mover), max_int((int)span - 1, 0)};
}

static struct vec2 shift_of(const struct grid *grid, struct mover_kind kind)
{
    float shift_m = kind.extra_cells % 2 ? grid->cell_m / 2 : 0;
    return (struct vec2){shift_m, shift_m};
}

struct vec2 lattice_point(const struct grid *grid, struct mover_kind kind, struct cell cell)
{
    return vec2_sub(grid_centre(grid, cell), shift_of(grid, kind));
}

struct cell lattice_cell_at(const struct grid *grid, struct mover_kind kind, struct vec2 position)
{
    return grid_cell_at(grid, vec2_add(position, shift_of(grid, kind)));
}

/* How many cells a disc leaves free at each end of one row of the square around it. */
static int inset_of(int span, int row)
{
    int down = max_int(abs(2 * row + 1 - span) - 1, 0); /* in half cells, as is the next */
    int across = (int)sqrtf((float)(span * span - down * down - 1));
    return max_int(span - 1 - across, 0) / 2;
}

static struct cell offset_by(struct cell cell, int x, int y)
{
    return (struct cell){(int16_t)(cell.x + x), (int16_t)(cell.y + y)};
}

bool lattice_fits(const struct grid *grid, struct mover_kind kind, struct cell at, size_t *work)
{
    int span = kind.extra_cells + 1;
    struct cell low = offset_by(at, -span / 2, -span / 2);
    if (!grid_has(grid, low) || !grid_has(grid, offset_by(low, span - 1, span - 1)))
        return false;
    for (int row = 0; row < span; row++) {
        int inset = inset_of(span, row);
        const uint8_t *cells = &grid->cells[grid_index(grid, offset_by(low, 0, row))];
        *work += 1 + (size_t)span / CELLS_SCANNED_PER_WORK;
        for (int column = inset; column < span - inset; column++)
            if (!can_cross(kind.travel, cells[column]))
                return false;
    }
    return true;
}

/* After a straight step from where the body fitted, only its leading edge is on new ground. */
static bool fits_after_step(const struct grid *grid, struct mover_kind kind, struct cell from,
                            int direction)
{
    int span = kind.extra_cells + 1;
    struct cell low = offset_by(cell_step(from, direction), -span / 2, -span / 2);
    bool rising = direction < DIRECTIONS / 2;
    bool along_x = direction % (DIRECTIONS / 2) == 0;
    for (int line = 0; line < span; line++) {
        int edge = rising ? span - 1 - inset_of(span, line) : inset_of(span, line);
        if (!grid_admits(grid, along_x ? offset_by(low, edge, line) : offset_by(low, line, edge),
                         kind.travel))
            return false;
    }
    return true;
}

unsigned lattice_open_directions(const struct grid *grid, struct mover_kind kind, struct cell from,
                                 unsigned known)
{
    if (!is_wide(kind))
        return grid_open_directions(grid, from, kind.travel);
    unsigned open = 0;
    for (int straight = 0; straight < DIRECTIONS; straight += 2)
        if (known >> straight & 1 || fits_after_step(grid, kind, from, straight))
            open |= 1U << straight;
    for (int diagonal = 1; diagonal < DIRECTIONS; diagonal += 2) {
        int before = diagonal - 1;
        int after = (diagonal + 1) % DIRECTIONS;
        if (open >> before & open >> after & 1 &&
            (known >> diagonal & 1 || fits_after_step(grid, kind, cell_step(from, before), after)))
            open |= 1U << diagonal;
    }
    return open;
}

/* Keeps them in order of distance, and each only once. */
static void add_approach(const struct grid *grid, struct mover_kind kind, struct vec2 point,
                         struct cell cell, struct approaches *found)
{
    for (int i = 0; i < found->count; i++)
        if (cell_equal(found->cells[i], cell))
            return;
    float distance_m = vec2_distance(point, lattice_point(grid, kind, cell));
    int at = found->count++;
    for (;
         at > 0 && !vec2_within(point, lattice_point(grid, kind, found->cells[at - 1]), distance_m);
         at--)
        found->cells[at] = found->cells[at - 1];
    found->cells[at] = cell;
}

void find_approaches(const struct grid *grid, struct mover_kind kind, struct vec2 point,
                     float gap_m, struct approaches *found, size_t *work)
{
    *found = (struct approaches){{lattice_cell_at(grid, kind, point)}, 1};
    if (lattice_fits(grid, kind, found->cells[0], work))
        return;

    found->count = 0;
    float furthest_m = (float)(kind.extra_cells + 1) * grid->cell_m / 2 + gap_m;
    int tries = (int)clamp_float(ceilf(furthest_m / grid->cell_m), 1, MOST_TRIES_PER_HEADING);
    for (int i = 0; i < MAX_APPROACHES; i++) {
        struct vec2 stride =
            vec2_scale(vec2_heading(i * TURN_RADIANS / MAX_APPROACHES), furthest_m / (float)tries);
        for (int strides = 1; strides <= tries; strides++) {
            struct cell cell =
                lattice_cell_at(grid, kind, vec2_add(point, vec2_scale(stride, (float)strides)));
            *work += WORK_PER_FIT;
            if (!lattice_fits(grid, kind, cell, work))
                continue;
            if (trace_walk(grid, point, lattice_point(grid, kind, cell), kind.travel, work) == 1)
                add_approach(grid, kind, point, cell, found);
            break;
        }
    }
}

struct cell footing_of(const struct grid *grid, struct vec2 position, struct mover mover,
                       size_t *work)
{
    struct mover_kind kind = kind_of(grid, mover);
    if (!is_wide(kind))
        return grid_footing(grid, position, max_float(mover.radius_m, LEAST_FOOTING_M),
                            kind.travel);

    /* Beside a wall, the nearest point may be too near to it. */
    struct cell nearest = lattice_cell_at(grid, kind, position);
    struct vec2 aside = vec2_sub(position, lattice_point(grid, kind, nearest));
    int x = aside.x < 0 ? -1 : 1;
    int y = aside.y < 0 ? -1 : 1;
    const struct cell around[] = {nearest, offset_by(nearest, x, 0), offset_by(nearest, 0, y),
                                  offset_by(nearest, x, y)};
    for (size_t i = 0; i < COUNT_OF(around); i++)
        if (lattice_fits(grid, kind, around[i], work))
            return around[i];

    struct approaches found;
    find_approaches(grid, kind, position, grid->cell_m, &found, work);
    return found.count > 0 ? found.cells[0] : NO_CELL;
}
