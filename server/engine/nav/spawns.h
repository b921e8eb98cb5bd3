/* Where on a map to put a group of enemies. */
#pragma once

#include "engine/nav/landmarks.h"

/* How far from floor the party may be. */
#define PARTY_FOOTING_M 1

#define MAX_BAND_M 1000

enum {
    MAX_WATCHERS = 16,
    MAX_MARKED = 64,
};

struct spawn_band {
    struct vec2 centre;          /* where the party stands */
    float nearest_m, furthest_m; /* from there, as the crow flies */
    uint64_t seed;
    struct vec2 watchers[MAX_WATCHERS]; /* who must not see a point, even after a step or two */
    size_t watcher_count;
    float pack_m; /* how far a point may be from the first; 0 lets them scatter */

    /* On a map with spawn points, a group comes only at those of them that are in the band. */
    bool keeps_to_marked;
    struct landmark marked[MAX_MARKED];
    size_t marked_count;
};

/* Call it once the rest of the band is set. Of too many spawn points, its seed picks some. */
void spawn_band_mark(struct spawn_band *band, const struct grid *grid, struct landmarks landmarks);

struct spawn_body {
    float radius_m;
    bool flies, is_static;
};

/* What kept a body from getting a point. */
enum spawn_obstacle {
    SPAWN_UNHINDERED,
    SPAWN_BAND_FULL,
    SPAWN_MARKED_FULL,
    SPAWN_IN_SIGHT,
    SPAWN_PACK_FULL,
};

/* Finds a point for each body in turn: in the band, with room for its real width, and at least a
 * metre and the two radii from every other. One that moves has a way to the band's centre, and one
 * that does not is not walled off from it. In a pack, no wall lies between a point and the first.
 * Returns how many it found room for, or -1 without memory. `obstacle` may be NULL. */
int find_spawn_points(const struct grid *grid, const struct spawn_band *band,
                      const struct spawn_body *bodies, int count, struct vec2 *points,
                      enum spawn_obstacle *obstacle);
