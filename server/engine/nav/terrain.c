#include "engine/nav/terrain.h"

#include <stdlib.h>

void terrain_free(struct terrain *terrain)
{
    search_free(&terrain->exploring);
    if (terrain->owns_cells)
        free(terrain->grid.cells);
}

bool terrain_change(struct terrain *terrain, struct cell cell, enum ground ground)
{
    const struct grid shared = terrain->grid;
    if (grid_ground(&shared, cell) == ground)
        return true;
    if (!terrain->owns_cells && !grid_copy(&terrain->grid, &shared))
        return false;
    terrain->owns_cells = true;
    terrain->grid.cells[grid_index(&shared, cell)] = (uint8_t)ground;
    terrain->changed = true;
    return true;
}
