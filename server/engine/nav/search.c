#include "engine/nav/search.h"

#include <stdlib.h>

#include "engine/array.h"
#include "engine/numbers.h"

/* A cell's mark is its cost from the root, above these flags and the direction of its step back. */
enum {
    DIRECTION_MASK = DIRECTIONS - 1,
    SEEN = 8,
    SETTLED = 16,
    COST_SHIFT = 8,
};

_Static_assert(MARK_BARRED > SETTLED && MARK_BARRED < 1 << COST_SHIFT, "it is a flag of its own");

/* A rank's low bits hold the least cost from its cell to the aim, which may be off the map. */
#define REST_BITS 24
_Static_assert(2 * MAX_GRID_SIDE * DIAGONAL_COST < 1 << REST_BITS, "it fits");

/* A new aim re-ranks every frontier cell. This many re-rankings cost about one search step. */
#define REAIMS_PER_STEP 8

static uint32_t least_cost(struct cell from, struct cell to)
{
    if (cell_equal(to, NO_CELL))
        return 0;
    int across = abs(from.x - to.x);
    int down = abs(from.y - to.y);
    return (uint32_t)(STRAIGHT_COST * max_int(across, down) +
                      (DIAGONAL_COST - STRAIGHT_COST) * min_int(across, down));
}

/* Of equally promising cells, the one that has come furthest is nearest to being done. */
static struct frontier_cell ranked(struct cell cell, uint64_t cost, struct cell aim)
{
    uint32_t rest = least_cost(cell, aim);
    return (struct frontier_cell){(cost + rest) << REST_BITS | rest,
                                  (uint32_t)cell.y << 16 | (uint32_t)cell.x, cell};
}

static uint64_t cost_of(const struct frontier_cell *entry)
{
    return (entry->rank >> REST_BITS) - (entry->rank & ((1U << REST_BITS) - 1));
}

/* Branch-free, since the processor cannot predict the outcome. */
static bool comes_before(const struct frontier_cell *a, const struct frontier_cell *b)
{
    return a->rank < b->rank + (a->tie_break < b->tie_break);
}

static void sift_up(struct frontier_cell *heap, size_t top, size_t at, struct frontier_cell rising)
{
    for (; at > top && comes_before(&rising, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = rising;
}

/* Most cells belong near the heap's bottom, so it is quicker to sink all the way and climb back. */
static void sift_down(struct search *search, size_t top)
{
    struct frontier_cell *heap = search->frontier;
    struct frontier_cell sinking = heap[top];
    size_t count = search->frontier_count;
    size_t at = top;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count)
            child += comes_before(&heap[child + 1], &heap[child]);
        heap[at] = heap[child];
    }
    sift_up(heap, top, at, sinking);
}

static bool is_improvement(uint64_t mark, uint64_t cost)
{
    return !(mark & (SETTLED | MARK_BARRED)) && (!(mark & SEEN) || cost < mark >> COST_SHIFT);
}

static void offer(struct search *search, struct cell cell, uint64_t *mark, uint64_t cost,
                  int step_back)
{
    if (!mark ||
        !ARRAY_RESERVE(search->frontier, search->frontier_capacity, search->frontier_count + 1)) {
        search->out_of_memory = true;
        return;
    }
    *mark = (uint64_t)cost << COST_SHIFT | SEEN | (unsigned)step_back;
    sift_up(search->frontier, 0, search->frontier_count++, ranked(cell, cost, search->aim));
}

/* A wide body is slow to try, and is known to fit wherever the search has been. */
static unsigned open_directions(const struct search *search, struct cell from)
{
    if (!is_wide(search->kind))
        return grid_open_directions(search->grid, from, search->kind.travel);
    unsigned seen = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct cell to = cell_step(from, direction);
        if (grid_has(search->grid, to) && marks_get(&search->marks, to) & SEEN)
            seen |= 1U << direction;
    }
    return lattice_open_directions(search->grid, search->kind, from, seen);
}

static void offer_neighbours(struct search *search, struct cell from, uint64_t *own_mark,
                             uint64_t cost)
{
    bool in_one_tile = marks_are_adjacent_around(from);
    unsigned open = open_directions(search, from);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (!(open >> direction & 1))
            continue;
        struct cell to = cell_step(from, direction);
        uint64_t *mark = in_one_tile ? marks_beside(own_mark, direction)
                                     : marks_at(&search->marks, search->grid, to);
        uint64_t further = cost + (direction % 2 ? DIAGONAL_COST : STRAIGHT_COST);
        if (!mark || is_improvement(*mark, further))
            offer(search, to, mark, further, opposite(direction));
    }
}

void search_start_among(struct search *search, const struct grid *grid, struct mover_kind kind,
                        const struct approaches *roots)
{
    search->grid = grid;
    search->kind = kind;
    search->roots = *roots;
    search->aim = NO_CELL;
    search->frontier_count = 0;
    search->out_of_memory = false;
    marks_clear(&search->marks);
    for (int i = 0; i < roots->count; i++)
        offer(search, roots->cells[i], marks_at(&search->marks, grid, roots->cells[i]), 0, 0);
}

void search_free(struct search *search)
{
    marks_free(&search->marks);
    free(search->frontier);
    *search = (struct search){0};
}

void search_forbid(struct search *search, struct cell cell)
{
    if (grid_has(search->grid, cell) && !(marks_get(&search->marks, cell) & SEEN))
        search->out_of_memory |= !marks_bar(&search->marks, cell);
}

size_t search_bytes(const struct search *search)
{
    return search->marks.bytes + search->frontier_capacity * sizeof *search->frontier;
}

bool search_next(struct search *search, struct cell *settled)
{
    /* A cell that was offered again at a lower cost is still in the heap at its old cost. */
    struct frontier_cell next;
    uint64_t *mark;
    do {
        if (search->frontier_count == 0 || search->out_of_memory)
            return false;
        next = search->frontier[0];
        search->frontier[0] = search->frontier[--search->frontier_count];
        sift_down(search, 0);
        mark = marks_at(&search->marks, search->grid, next.cell);
    } while (*mark & SETTLED);

    *mark |= SETTLED;
    offer_neighbours(search, next.cell, mark, cost_of(&next));
    *settled = next.cell;
    return true;
}

void search_aim(struct search *search, struct cell aim, int *budget)
{
    search->aim = aim;
    for (size_t i = 0; i < search->frontier_count; i++)
        search->frontier[i] = ranked(search->frontier[i].cell, cost_of(&search->frontier[i]), aim);
    for (size_t i = search->frontier_count / 2; i-- > 0;)
        sift_down(search, i);
    *budget -= (int)(search->frontier_count / REAIMS_PER_STEP);
}

enum search_status search_reach(struct search *search, struct cell aim, int *budget)
{
    if (!grid_admits(search->grid, aim, search->kind.travel))
        return SEARCH_NO_PATH;
    if (search->out_of_memory)
        search_start_among(search, search->grid, search->kind, &search->roots);
    const int steps = steps_per_cell(search->kind);
    for (struct cell settled; !search_has_settled(search, aim); *budget -= steps) {
        if (*budget <= 0 && search->frontier_count > 0)
            return SEARCH_PAUSED;
        if (!cell_equal(aim, search->aim))
            search_aim(search, aim, budget);
        if (!search_next(search, &settled))
            return search->out_of_memory ? SEARCH_PAUSED : SEARCH_NO_PATH;
    }
    return SEARCH_FOUND;
}

bool search_has_settled(const struct search *search, struct cell cell)
{
    return marks_get(&search->marks, cell) & SETTLED;
}

struct cell search_step_back(const struct search *search, struct cell cell)
{
    if (search_is_root(search, cell))
        return cell;
    return cell_step(cell, (int)(marks_get(&search->marks, cell) & DIRECTION_MASK));
}

uint64_t search_cost(const struct search *search, struct cell cell)
{
    return marks_get(&search->marks, cell) >> COST_SHIFT;
}
