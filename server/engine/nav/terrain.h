/* An encounter's map. The encounter and its navigator look inside; the rest ask ground.h. */
#pragma once

#include "engine/nav/search.h"

struct terrain {
    struct grid grid;
    bool owns_cells; /* a rulebook's cells are shared until one changes */
    bool changed;    /* since the navigator last looked */
    size_t *work;    /* where its lines and searches are counted */
    struct search exploring;
    struct cell found; /* by exploring */
};

/* The cell must be on the map. False when out of memory. */
bool terrain_change(struct terrain *terrain, struct cell cell, enum ground ground);
