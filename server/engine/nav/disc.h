/* A round body of its real width among square cells. Each call adds what it costs to `work`. */
#pragma once

#include "engine/nav/grid.h"
#include "engine/nav/settings.h"

enum {
    MAX_SPAN_CELLS = 64, /* a wider body counts as this wide, which bounds every question's cost */
    CELLS_SCANNED_PER_WORK = 4,
    WORK_PER_FIT = 4,
};

static inline enum travel travel_of(struct mover mover)
{
    return mover.flies ? TRAVEL_FLYING : TRAVEL_ON_FOOT;
}

/* A hair less than the true one, so that a body fits a gap of exactly its own width. */
float disc_radius_in_cells(const struct grid *grid, struct mover mover);

bool disc_fits(const struct grid *grid, struct vec2 position, struct mover mover, size_t *work);

/* Moves a body out of the cells that it overlaps. False if it still does not fit. */
bool disc_push_out(const struct grid *grid, struct vec2 *position, struct mover mover,
                   size_t *work);

/* Whether a body, whose centre has a clear line, brushes nothing on the way. It may leave a cell
 * that it overlaps at the start, but go no deeper into it. */
bool disc_passes(const struct grid *grid, struct vec2 from, struct vec2 to, struct mover mover,
                 size_t *work);
