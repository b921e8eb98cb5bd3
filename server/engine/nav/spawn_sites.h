/* The places in a band where one kind of body could start. */
#pragma once

#include "engine/nav/lattice.h"
#include "engine/nav/spawns.h"
#include "engine/random.h"

struct sites {
    struct vec2 *points;
    size_t count, capacity;
};

/* Adds them to `sites`, with the usual limits on its work divided by `sharers`. False when out of
 * memory. */
bool gather_sites(struct sites *sites, const struct grid *grid, const struct spawn_band *band,
                  struct mover_kind kind, bool is_static, int sharers, struct random *random);
