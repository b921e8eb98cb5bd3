/* Finds out that an enemy is shut in, by searching from its own side. A search from its target
 * would first have to cover all the rest of the map. */
#pragma once

#include "engine/nav/search.h"

/* Zeroed is ready for probe_start. */
struct probe {
    struct search search;
    struct cell goal;
    bool growing;
    bool has_pocket; /* it has settled all of a part of the map that is cut off */
    int steps;       /* taken so far */
};

void probe_start(struct probe *probe, const struct grid *grid, struct mover_kind kind,
                 struct cell from, struct cell goal);
void probe_free(struct probe *probe);

/* Unless it has ended, takes about this many more search steps. Returns how many it did. */
int probe_grow(struct probe *probe, int most);

/* Whether it has shown that there is no way for this kind from a cell to any of the goals. */
bool probe_parts(const struct probe *probe, struct mover_kind kind, struct cell from,
                 const struct approaches *goals);

/* Call it when the map changes. */
static inline void probe_forget(struct probe *probe)
{
    probe->growing = probe->has_pocket = false;
}
