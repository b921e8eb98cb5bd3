#include "engine/nav/ground.h"

#include <assert.h>

#include "engine/nav/disc.h"
#include "engine/nav/sight.h"
#include "engine/nav/terrain.h"
#include "engine/numbers.h"

#define CELLS_COPIED_PER_WORK 16

/* How many lengths of an offset are tried for a body of its real width. */
#define LENGTHS_TRIED 3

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
    return trace_move(&terrain->grid, from, to, mover, terrain->work);
}

bool ground_is_open(const struct terrain *terrain, struct vec2 from, struct vec2 to,
                    struct mover mover)
{
    return trace_walk(&terrain->grid, from, to, travel_of(mover), terrain->work) == 1;
}

bool ground_can_close_in(const struct terrain *terrain, struct vec2 from, struct vec2 to,
                         struct mover mover, float within_m)
{
    float distance_m = vec2_distance(from, to);
    if (distance_m <= within_m || !is_wide(kind_of(&terrain->grid, mover)))
        return true;
    struct vec2 short_of = vec2_scale(vec2_sub(from, to), within_m / distance_m);
    return disc_passes(&terrain->grid, from, vec2_add(to, short_of), mover, terrain->work);
}

bool ground_fits(const struct terrain *terrain, struct vec2 position, struct mover mover)
{
    return trace_fit(&terrain->grid, position, mover, terrain->work);
}

/* Pushing it off the walls finds room in a passage that the centre is not in the middle of. */
static bool place_disc(const struct terrain *terrain, struct vec2 centre, struct vec2 *offset,
                       struct mover mover, struct leeway leeway)
{
    const struct grid *grid = &terrain->grid;
    struct vec2 wanted = vec2_add(centre, *offset);
    struct vec2 position = wanted;
    if (!disc_push_out(grid, &position, mover, terrain->work))
        return false;
    if (!vec2_equal(position, wanted)) {
        *offset = vec2_sub(position, centre);
        if (vec2_length(*offset) < leeway.least_m || vec2_length(*offset) > leeway.most_m)
            return false;
    }
    return ground_is_open(terrain, centre, position, mover) &&
           ground_can_close_in(terrain, position, centre, mover, leeway.within_m);
}

/* Tries ever shorter offsets, and then the longest allowed, which may clear the mouth of a niche.
 */
static bool draw_in_disc(const struct terrain *terrain, struct vec2 centre, struct vec2 *offset,
                         struct mover mover, struct leeway leeway, float share)
{
    const struct vec2 whole = *offset;
    float length_m = vec2_length(whole);
    float clear_m = share == 1 ? length_m : share * length_m - terrain->grid.cell_m / 4;
    if (share < 1 && clear_m < leeway.least_m)
        return false;
    for (int i = 0; i < LENGTHS_TRIED; i++) {
        float tried_m = clear_m - max_float(clear_m - leeway.least_m, 0) * (float)i / LENGTHS_TRIED;
        *offset = vec2_scale(whole, tried_m / length_m);
        if (place_disc(terrain, centre, offset, mover, leeway))
            return true;
    }
    *offset = vec2_scale(whole, leeway.most_m / length_m);
    return share == 1 && place_disc(terrain, centre, offset, mover, leeway);
}

bool ground_draw_in(const struct terrain *terrain, struct vec2 centre, struct vec2 *offset,
                    struct mover mover, struct leeway leeway)
{
    const struct grid *grid = &terrain->grid;
    enum travel travel = travel_of(mover);
    float share = trace_walk(grid, centre, vec2_add(centre, *offset), travel, terrain->work);
    float length_m = vec2_length(*offset);
    if (mover.real_width && length_m > 0)
        return draw_in_disc(terrain, centre, offset, mover, leeway, share);
    if (share == 1 && grid_holds(grid, vec2_add(centre, *offset), mover.radius_m, travel))
        return true;
    float fitted_m = share * length_m - grid_half_width(grid, INFINITY) * DIAGONAL;
    *offset = vec2_scale(*offset, fitted_m / length_m);
    return fitted_m >= leeway.least_m &&
           grid_holds(grid, vec2_add(centre, *offset), mover.radius_m, travel);
}

float ground_grain_m(const struct terrain *terrain)
{
    return terrain->grid.cell_m;
}

bool ground_explore(struct terrain *terrain, struct vec2 position, struct mover mover)
{
    struct cell start = footing_of(&terrain->grid, position, mover, terrain->work);
    if (cell_equal(start, NO_CELL))
        return false;
    search_start_as(&terrain->exploring, &terrain->grid, kind_of(&terrain->grid, mover), start);
    terrain->found = NO_CELL;
    return true;
}

void ground_avoid(struct terrain *terrain, struct vec2 point)
{
    search_forbid(&terrain->exploring,
                  lattice_cell_at(&terrain->grid, terrain->exploring.kind, point));
}

bool ground_find_spot(struct terrain *terrain, spot_rating *rate, const void *context, int most,
                      size_t most_work, struct vec2 *spot)
{
    float best = INFINITY;
    size_t work_limit = *terrain->work + most_work;
    for (struct cell cell; best > -INFINITY && most-- > 0 && *terrain->work < work_limit &&
                           search_next(&terrain->exploring, &cell);) {
        *terrain->work += (size_t)steps_per_cell(terrain->exploring.kind) * WORK_PER_SETTLED_CELL;
        float rating = rate(context, search_point(&terrain->exploring, cell), best);
        if (rating < best) {
            best = rating;
            terrain->found = cell;
            *spot = search_point(&terrain->exploring, cell);
        }
    }
    return best < INFINITY;
}

bool ground_find_way(struct terrain *terrain, struct vec2 to, int most)
{
    terrain->found = lattice_cell_at(&terrain->grid, terrain->exploring.kind, to);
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
    for (; !search_is_root(search, cell); cell = search_step_back(search, cell))
        count++;
    cell = terrain->found;
    for (int i = count - 1; i >= 0; i--, cell = search_step_back(search, cell))
        if (i < most)
            steps[i] = search_point(&terrain->exploring, cell);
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
