#include "engine/nav/ground.h"

#include <assert.h>

#include "engine/nav/sight.h"
#include "engine/nav/terrain.h"

#define WORK_PER_FIT 4
#define CELLS_COPIED_PER_WORK 16

bool ground_can_see(const struct terrain *terrain, struct vec2 from, struct vec2 to)
{
    return ground_cover(terrain, from, to) != COVER_FULL;
}

enum cover ground_cover(const struct terrain *terrain, struct vec2 attacker, struct vec2 target)
{
    return terrain ? trace_cover(&terrain->grid, attacker, target, terrain->work) : COVER_NONE;
}

bool ground_can_walk(const struct terrain *terrain, struct vec2 from, struct vec2 to,
                     struct mover mover)
{
    (void)mover;
    return trace_walk(&terrain->grid, from, to, terrain->work) == 1;
}

bool ground_fits(const struct terrain *terrain, struct vec2 position, struct mover mover)
{
    *terrain->work += WORK_PER_FIT;
    return grid_fits(&terrain->grid, position, mover.radius_m);
}

bool ground_draw_in(const struct terrain *terrain, struct vec2 centre, struct vec2 *offset,
                    struct mover mover, float least_m)
{
    const struct grid *grid = &terrain->grid;
    float share = trace_walk(grid, centre, vec2_add(centre, *offset), terrain->work);
    if (share == 1 && grid_fits(grid, vec2_add(centre, *offset), mover.radius_m))
        return true;
    float length_m = vec2_length(*offset);
    float fitted_m = share * length_m - grid_half_width(grid, INFINITY) * DIAGONAL;
    *offset = vec2_scale(*offset, fitted_m / length_m);
    return fitted_m >= least_m && grid_fits(grid, vec2_add(centre, *offset), mover.radius_m);
}

float ground_grain_m(const struct terrain *terrain)
{
    return terrain->grid.cell_m;
}

bool ground_explore(struct terrain *terrain, struct vec2 position, struct mover mover)
{
    struct cell start = footing_of(&terrain->grid, position, mover.radius_m);
    if (cell_equal(start, NO_CELL))
        return false;
    search_start(&terrain->exploring, &terrain->grid, start);
    terrain->found = NO_CELL;
    return true;
}

void ground_avoid(struct terrain *terrain, struct vec2 point)
{
    search_forbid(&terrain->exploring, grid_cell_at(&terrain->grid, point));
}

bool ground_find_spot(struct terrain *terrain, spot_rating *rate, const void *context, int most,
                      size_t most_work, struct vec2 *spot)
{
    float best = INFINITY;
    size_t work_limit = *terrain->work + most_work;
    for (struct cell cell; best > -INFINITY && most-- > 0 && *terrain->work < work_limit &&
                           search_next(&terrain->exploring, &cell);) {
        *terrain->work += WORK_PER_SETTLED_CELL;
        float rating = rate(context, grid_centre(&terrain->grid, cell), best);
        if (rating < best) {
            best = rating;
            terrain->found = cell;
            *spot = grid_centre(&terrain->grid, cell);
        }
    }
    return best < INFINITY;
}

bool ground_find_way(struct terrain *terrain, struct vec2 to, int most)
{
    terrain->found = grid_cell_at(&terrain->grid, to);
    int left = most;
    bool found = search_reach(&terrain->exploring, terrain->found, &left) == SEARCH_FOUND;
    *terrain->work += (size_t)(most - left) * WORK_PER_SETTLED_CELL;
    return found;
}

int ground_steps(const struct terrain *terrain, struct vec2 *steps, int most)
{
    const struct search *search = &terrain->exploring;
    struct cell cell = terrain->found;
    assert(search_has_settled(search, cell));
    int count = 0;
    for (; !cell_equal(cell, search->root); cell = search_step_back(search, cell))
        count++;
    cell = terrain->found;
    for (int i = count - 1; i >= 0; i--, cell = search_step_back(search, cell))
        if (i < most)
            steps[i] = grid_centre(&terrain->grid, cell);
    return count;
}

bool terrain_change(struct terrain *terrain, struct cell cell, enum ground ground)
{
    const struct grid shared = terrain->grid;
    if (grid_ground(&shared, cell) == ground)
        return true;
    if (!terrain->owns_cells && !grid_copy(&terrain->grid, &shared))
        return false;
    *terrain->work += terrain->owns_cells ? 0 : grid_cell_count(&shared) / CELLS_COPIED_PER_WORK;
    terrain->owns_cells = true;
    terrain->grid.cells[grid_index(&shared, cell)] = (uint8_t)ground;
    terrain->changed = true;
    return true;
}
