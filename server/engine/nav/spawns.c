#include "engine/nav/spawns.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/nav/hiding.h"
#include "engine/nav/sight.h"
#include "engine/nav/spawn_sites.h"
#include "engine/numbers.h"

#define LEAST_APART_M 1

/* More kinds of body than this share as much work between them. */
#define FULL_SURVEYS 4

/* For hiding and packing, in cells that a line crosses. */
#define MOST_WORK (1 << 22)
#define SITES_SCANNED_PER_WORK 4

#define MOST_PACKS_TRIED 64

/* From a cell's centre. It takes in the corners, where some wide bodies stand. */
#define ON_MARKED_CELLS 0.75F

/* The sites for one kind of body. */
struct pool {
    struct mover_kind kind;
    bool is_static;
    struct sites all;
    size_t on_marked;  /* the first so many of `all` are right on a spawn point */
    size_t undrawn[2]; /* the first so many of those, and of the rest */
    struct sites near; /* those that are left around the pack's first point */
};

struct placing {
    const struct grid *grid;
    const struct spawn_band *band;
    const struct spawn_body *bodies;
    int count;
    struct pool *pools;
    int pool_count;
    struct hiding hiding;
    struct random random;
    size_t work;
    bool met_sight; /* a site was passed over for being seen */
    bool out_of_memory;
};

/* If no pool is for such a body yet, it takes the first unused one. */
static struct pool *pool_for(struct placing *placing, int index)
{
    struct spawn_body body = placing->bodies[index];
    struct mover_kind kind =
        kind_of(placing->grid, (struct mover){body.radius_m, body.flies, true});
    for (struct pool *pool = placing->pools; pool < placing->pools + placing->pool_count; pool++)
        if (kind_equal(pool->kind, kind) && pool->is_static == body.is_static)
            return pool;
    placing->pools[placing->pool_count] = (struct pool){.kind = kind, .is_static = body.is_static};
    return &placing->pools[placing->pool_count++];
}

static bool is_on_marked(const struct placing *placing, struct vec2 site)
{
    const struct grid *grid = placing->grid;
    for (size_t i = 0; i < placing->band->marked_count; i++)
        if (vec2_within(site, landmark_nearest(grid, &placing->band->marked[i], site),
                        ON_MARKED_CELLS * grid->cell_m))
            return true;
    return false;
}

static void put_marked_first(const struct placing *placing, struct pool *pool)
{
    struct vec2 *sites = pool->all.points;
    for (size_t i = 0; i < pool->all.count; i++) {
        struct vec2 site = sites[i];
        if (is_on_marked(placing, site)) {
            sites[i] = sites[pool->on_marked];
            sites[pool->on_marked++] = site;
        }
    }
    pool->undrawn[0] = pool->on_marked;
    pool->undrawn[1] = pool->all.count - pool->on_marked;
}

static void fill_pools(struct placing *placing)
{
    for (int i = 0; i < placing->count; i++)
        pool_for(placing, i);
    int sharers = (placing->pool_count + FULL_SURVEYS - 1) / FULL_SURVEYS;
    for (struct pool *pool = placing->pools; pool < placing->pools + placing->pool_count; pool++) {
        placing->out_of_memory |=
            !gather_sites(&pool->all, placing->grid, placing->band, pool->kind, pool->is_static,
                          sharers, &placing->random);
        put_marked_first(placing, pool);
    }
}

static bool has_room(struct vec2 point, const struct spawn_body *bodies, const struct vec2 *points,
                     int placed)
{
    for (int i = 0; i < placed; i++)
        if (vec2_within(point, points[i],
                        max_float(LEAST_APART_M, bodies[i].radius_m + bodies[placed].radius_m)))
            return false;
    return true;
}

static bool suits(struct placing *placing, struct vec2 site, const struct vec2 *points, int placed)
{
    if (!has_room(site, placing->bodies, points, placed))
        return false;
    if (placing->band->pack_m > 0 && placed > 0) {
        placing->work += (size_t)placed / SITES_SCANNED_PER_WORK;
        if (trace_cover(placing->grid, points[0], site, &placing->work) == COVER_FULL)
            return false;
    }
    bool hidden = is_hidden(&placing->hiding, site, placing->bodies[placed].radius_m,
                            &placing->work, MOST_WORK);
    placing->met_sight |= !hidden;
    return hidden;
}

/* Draws from the first `left` sites until one suits the next body. Those drawn move to the end. */
static bool place_next(struct placing *placing, struct vec2 *sites, size_t *left,
                       struct vec2 *points, int placed)
{
    while (*left > 0 && placing->work <= MOST_WORK) {
        struct vec2 *drawn = &sites[random_below(&placing->random, (uint32_t)*left)];
        struct vec2 site = *drawn;
        *drawn = sites[--*left];
        sites[*left] = site;
        if (suits(placing, site, points, placed)) {
            points[placed] = site;
            return true;
        }
    }
    return false;
}

static bool place_anywhere(struct placing *placing, struct vec2 *points, int placed)
{
    struct pool *pool = pool_for(placing, placed);
    struct vec2 *sites = pool->all.points;
    return sites &&
           (place_next(placing, sites, &pool->undrawn[0], points, placed) ||
            place_next(placing, sites + pool->on_marked, &pool->undrawn[1], points, placed));
}

static int scatter(struct placing *placing, struct vec2 *points)
{
    int placed = 0;
    while (placed < placing->count && place_anywhere(placing, points, placed))
        placed++;
    return placed;
}

static bool gather_near(struct placing *placing, struct pool *pool, struct vec2 first)
{
    struct sites *near = &pool->near;
    near->count = 0;
    placing->work += pool->all.count / SITES_SCANNED_PER_WORK;
    for (size_t i = 0; i < pool->all.count; i++) {
        if (vec2_distance(pool->all.points[i], first) > placing->band->pack_m)
            continue;
        if (!ARRAY_RESERVE(near->points, near->capacity, near->count + 1))
            return false;
        near->points[near->count++] = pool->all.points[i];
    }
    return true;
}

/* Places as many as it can around the first point. */
static int fill_pack(struct placing *placing, struct vec2 *points)
{
    for (int i = 0; i < placing->pool_count; i++)
        placing->out_of_memory |= !gather_near(placing, &placing->pools[i], points[0]);
    int placed = 1;
    for (; placed < placing->count; placed++) {
        struct sites *near = &pool_for(placing, placed)->near;
        if (!place_next(placing, near->points, &near->count, points, placed))
            break;
    }
    return placed;
}

/* The first pack that has room for all, or else the fullest. */
static int pack(struct placing *placing, struct vec2 *points)
{
    struct vec2 *trial = calloc((size_t)placing->count + 1, sizeof *trial);
    placing->out_of_memory |= !trial;
    int most = 0;
    for (int tried = 0; trial && tried < MOST_PACKS_TRIED && most < placing->count &&
                        place_anywhere(placing, trial, 0);
         tried++) {
        int placed = fill_pack(placing, trial);
        if (placed > most) {
            most = placed;
            memcpy(points, trial, (size_t)placed * sizeof *points);
        }
    }
    free(trial);
    return most;
}

static enum spawn_obstacle obstacle_after(struct placing *placing, int placed)
{
    if (placed == placing->count)
        return SPAWN_UNHINDERED;
    enum spawn_obstacle full = placing->band->keeps_to_marked ? SPAWN_MARKED_FULL : SPAWN_BAND_FULL;
    if (pool_for(placing, placed)->all.count <= (size_t)placed)
        return full;
    if (placing->band->pack_m > 0 && placed > 0)
        return SPAWN_PACK_FULL;
    return placing->met_sight ? SPAWN_IN_SIGHT : full;
}

int find_spawn_points(const struct grid *grid, const struct spawn_band *band,
                      const struct spawn_body *bodies, int count, struct vec2 *points,
                      enum spawn_obstacle *obstacle)
{
    struct placing placing = {
        .grid = grid,
        .band = band,
        .bodies = bodies,
        .count = count,
        .pools = calloc((size_t)count + 1, sizeof *placing.pools),
        .hiding = {.grid = grid, .watchers = band->watchers, .watcher_count = band->watcher_count},
        .random = {band->seed},
    };
    if (!placing.pools)
        return -1;
    fill_pools(&placing);
    int placed = band->pack_m > 0 ? pack(&placing, points) : scatter(&placing, points);
    if (obstacle)
        *obstacle = obstacle_after(&placing, placed);

    for (int i = 0; i < placing.pool_count; i++) {
        free(placing.pools[i].all.points);
        free(placing.pools[i].near.points);
    }
    free(placing.pools);
    hiding_free(&placing.hiding);
    return placing.out_of_memory || placing.hiding.out_of_memory ? -1 : placed;
}
