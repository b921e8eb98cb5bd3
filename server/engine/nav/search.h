/* A* in eight directions that can pause, resume, and be aimed anew.
 *
 * It grows outwards from a root, usually the goal. Each cell that it settles knows its shortest way
 * back, whatever the aim was then. So all who chase one player share one search, and each pays only
 * for the cells that the others have not needed. */
#pragma once

#include "engine/nav/lattice.h"
#include "engine/nav/marks.h"

/* Costs are whole numbers, so ties break the same everywhere. Their ratio is the square root of 2
 * to seven digits. */
enum {
    STRAIGHT_COST = 2378,
    DIAGONAL_COST = 3363,
};

/* Settling a cell costs about as much as a line's crossing this many. */
#define WORK_PER_SETTLED_CELL 16

enum search_status {
    SEARCH_FOUND,
    SEARCH_NO_PATH,
    SEARCH_PAUSED, /* the budget ran out, or memory did: ask again */
};

/* Zeroed is ready for search_start. It serves grids of one size. */
struct search {
    const struct grid *grid;
    struct mover_kind kind;
    struct approaches roots;
    struct cell aim;
    struct marks marks;
    struct frontier_cell {
        uint64_t rank; /* by estimate, then by cost falling */
        uint32_t tie_break;
        struct cell cell;
    } * frontier; /* a binary heap */
    size_t frontier_count, frontier_capacity;
    bool out_of_memory;
};

/* Forgets the last search. The body must fit at each root, and a way leads back to the nearest. */
void search_start_among(struct search *search, const struct grid *grid, struct mover_kind kind,
                        const struct approaches *roots);

static inline void search_start_as(struct search *search, const struct grid *grid,
                                   struct mover_kind kind, struct cell root)
{
    search_start_among(search, grid, kind, &(struct approaches){{root}, 1});
}

static inline void search_start(struct search *search, const struct grid *grid, struct cell root)
{
    search_start_as(search, grid, NARROW_WALKER, root);
}

void search_free(struct search *search);
size_t search_bytes(const struct search *search);

/* Keeps the search out of a cell, such as one that somebody stands in. Only before it grows. */
void search_forbid(struct search *search, struct cell cell);

/* Grows towards a cell until that is settled. Each one settled takes steps_per_cell of the budget.
 */
enum search_status search_reach(struct search *search, struct cell aim, int *budget);

/* Makes it grow towards a cell, which need not be one that it can reach. */
void search_aim(struct search *search, struct cell aim, int *budget);

/* Settles one more cell: the next nearest, unless the search has been aimed. False when none is
 * left. */
bool search_next(struct search *search, struct cell *settled);

bool search_has_settled(const struct search *search, struct cell cell);

/* For settled cells. A root's step back is itself. */
struct cell search_step_back(const struct search *search, struct cell cell);
uint64_t search_cost(const struct search *search, struct cell cell);

static inline bool search_is_root(const struct search *search, struct cell cell)
{
    return search_cost(search, cell) == 0;
}

/* Where the body stands when it is at that cell. */
static inline struct vec2 search_point(const struct search *search, struct cell cell)
{
    return lattice_point(search->grid, search->kind, cell);
}
