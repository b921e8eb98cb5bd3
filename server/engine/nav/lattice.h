/* Where on a grid a kind of body can stand, and step to.
 *
 * A body's span is its diameter, rounded up to whole cells. With an odd span it stands at the
 * centres of cells, and with an even one at their corners, so it passes every gap that is as many
 * cells wide. Either point goes by the name of a cell: the one that has it as centre or low corner.
 * A body that fits at both ends of a step touches nothing in between. */
#pragma once

#include "engine/nav/grid.h"
#include "engine/nav/settings.h"

enum {
    MAX_APPROACHES = 16
};

/* Movers of one kind have the same ways. Zeroed is a walker that is at most a cell wide. */
struct mover_kind {
    enum travel travel;
    int extra_cells; /* of its span, beyond the first */
};

#define NARROW_WALKER ((struct mover_kind){0})

/* Places from which a body is next to something, nearest first. */
struct approaches {
    struct cell cells[MAX_APPROACHES];
    int count;
};

struct mover_kind kind_of(const struct grid *grid, struct mover mover);

static inline bool kind_equal(struct mover_kind a, struct mover_kind b)
{
    return a.travel == b.travel && a.extra_cells == b.extra_cells;
}

static inline bool is_wide(struct mover_kind kind)
{
    return kind.extra_cells > 0;
}

/* What settling one cell takes from a budget of search steps. */
static inline int steps_per_cell(struct mover_kind kind)
{
    return 1 + kind.extra_cells / 6;
}

struct vec2 lattice_point(const struct grid *grid, struct mover_kind kind, struct cell cell);

bool lattice_fits(const struct grid *grid, struct mover_kind kind, struct cell at, size_t *work);

/* From a cell at which the body fits: a bit for each direction in which it can step. `known` has
 * those in which it is already known to fit. */
unsigned lattice_open_directions(const struct grid *grid, struct mover_kind kind, struct cell from,
                                 unsigned known);

/* The cell whose point is nearest, whether or not the body fits there. */
struct cell lattice_cell_at(const struct grid *grid, struct mover_kind kind, struct vec2 position);

/* Where a wide body fits with its edge within about `gap_m` of a point, and nothing in between.
 * That is on the point if there is room, and otherwise may be on several sides, as of a doorway. */
void find_approaches(const struct grid *grid, struct mover_kind kind, struct vec2 point,
                     float gap_m, struct approaches *found, size_t *work);

/* Where a body's way starts, even if it is partly in a wall; or NO_CELL. */
struct cell footing_of(const struct grid *grid, struct vec2 position, struct mover mover,
                       size_t *work);
