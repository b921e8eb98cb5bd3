#include "engine/nav/spawns.h"

#include <stdlib.h>

#include "engine/array.h"
#include "engine/nav/search.h"
#include "engine/numbers.h"
#include "engine/random.h"

#define LEAST_APART_M 1

/* A point just across a wall, but a long walk away, belongs to another fight. */
#define LONGEST_DETOUR 3

/* Enough for any group, and a bound on the work. */
#define MAX_SITES 16384

struct sites {
    struct vec2 *points;
    size_t count, capacity;
};

static bool gather_sites(struct search *search, const struct spawn_band *band, struct sites *sites)
{
    const struct grid *grid = search->grid;
    double longest_cost = (double)LONGEST_DETOUR * STRAIGHT_COST * band->furthest_m / grid->cell_m;
    for (struct cell cell; sites->count < MAX_SITES && search_next(search, &cell) &&
                           search_cost(search, cell) <= longest_cost;) {
        struct vec2 point = grid_centre(grid, cell);
        float distance_m = vec2_distance(point, band->centre);
        if (distance_m < band->nearest_m || distance_m > band->furthest_m)
            continue;
        if (!ARRAY_RESERVE(sites->points, sites->capacity, sites->count + 1))
            return false;
        sites->points[sites->count++] = point;
    }
    return !search->out_of_memory;
}

static bool has_room(struct vec2 point, const float *radii_m, const struct vec2 *points, int placed)
{
    for (int i = 0; i < placed; i++)
        if (vec2_within(point, points[i], max_float(LEAST_APART_M, radii_m[i] + radii_m[placed])))
            return false;
    return true;
}

int find_spawn_points(const struct grid *grid, const struct spawn_band *band, const float *radii_m,
                      int count, struct vec2 *points)
{
    struct cell root = grid_footing(grid, band->centre, PARTY_FOOTING_M);
    if (cell_equal(root, NO_CELL))
        return 0;
    struct search search = {0};
    struct sites sites = {0};
    search_start(&search, grid, root);
    bool gathered = gather_sites(&search, band, &sites);
    search_free(&search);

    struct random random = {band->seed};
    int placed = 0;
    while (placed < count && sites.count > 0) {
        struct vec2 *site = &sites.points[random_below(&random, (uint32_t)sites.count)];
        if (has_room(*site, radii_m, points, placed))
            points[placed++] = *site;
        *site = sites.points[--sites.count];
    }
    free(sites.points);
    return gathered ? placed : -1;
}
