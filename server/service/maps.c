/* Maps: naming or sending one, changing its cells, and placing a generated group on it. */
#include <stdlib.h>

#include "service/state.h"

#define CELLS_PER_BYTE 4
#define MAX_BAND_M 1000

static bool unpack_cells(struct refusal *refusal, const ProtobufCBinaryData *packed,
                         struct grid *grid)
{
    size_t count = (size_t)grid->width * (size_t)grid->height;
    size_t bytes = (count + CELLS_PER_BYTE - 1) / CELLS_PER_BYTE;
    if (packed->len != bytes)
        return REFUSE(refusal, INVALID, "cells", "a %d by %d map takes %zu bytes, not %zu",
                      grid->width, grid->height, bytes, packed->len);
    uint8_t *cells = malloc(count);
    if (!cells)
        return refuse_for_memory(refusal);
    for (size_t i = 0; i < count; i++) {
        cells[i] = packed->data[i / CELLS_PER_BYTE] >> (i % CELLS_PER_BYTE * 2) & 3;
        if (cells[i] > GROUND_LOW_COVER) {
            free(cells);
            return REFUSE(refusal, INVALID, "cells", "cell (%zu, %zu) is not a Ground",
                          i % (size_t)grid->width, i / (size_t)grid->width);
        }
    }
    grid->cells = cells;
    return true;
}

static bool read_point(struct refusal *refusal, const char *field, const Pb__Point *given,
                       struct vec2 *point)
{
    *point = given ? (struct vec2){given->x, given->y} : (struct vec2){0};
    return check_coordinate(refusal, field, point->x) && check_coordinate(refusal, field, point->y);
}

static bool read_grid(struct refusal *refusal, const Pb__Grid *given, struct grid *grid)
{
    if (!check_range(refusal, "width", given->width, 1, MAX_GRID_SIDE) ||
        !check_range(refusal, "height", given->height, 1, MAX_GRID_SIDE) ||
        !check_range(refusal, "cell_size", given->cell_size, 0.1F, 100))
        return false;
    *grid = (struct grid){
        .width = (int)given->width, .height = (int)given->height, .cell_m = given->cell_size};
    return read_point(refusal, "origin", given->origin, &grid->origin) &&
           unpack_cells(refusal, &given->cells, grid);
}

/* `owned` says whether the cells are the caller's to free, or the rulebook's. */
static bool read_map(struct call *call, const Pb__Map *map, struct grid *grid, bool *owned)
{
    *owned = false;
    if (map && map->source_case == PB__MAP__SOURCE_GRID)
        return *owned = read_grid(&call->refusal, map->grid, grid);
    if (!map || map->source_case != PB__MAP__SOURCE_NAME)
        return REFUSE(&call->refusal, INVALID, "map", "the map needs a name or a grid");
    if (!check_name(&call->refusal, "map", map->name, NAME_SIZE))
        return false;
    const struct grid *named = rulebook_map(call->service->rules, map->name);
    const struct named_map *ever = rulebook_map_ever(call->service->rules, map->name);
    if (!ever || !(named || call->resuming))
        return REFUSE(&call->refusal, UNKNOWN_NAME, "map", "the rulebook has no map \"%s\"",
                      map->name);
    *grid = ever->grid;
    return true;
}

bool apply_map(struct call *call, struct encounter *encounter, const Pb__Open *open)
{
    struct grid grid;
    bool owned;
    if (!open->map)
        return !open->turn_based ||
               REFUSE(&call->refusal, INVALID, "turn_based", "a turn-based encounter needs a map");
    if (!read_map(call, open->map, &grid, &owned))
        return false;
    encounter->named_map = owned ? NULL : rulebook_map_ever(encounter->rules, open->map->name);
    return encounter_set_map(encounter, &grid, owned) || refuse_for_memory(&call->refusal);
}

bool apply_cell_changed(struct call *call, struct encounter *encounter,
                        const Pb__CellChanged *changed)
{
    struct refusal *refusal = &call->refusal;
    refusal->actor = 0;
    if (!encounter->terrain)
        return REFUSE(refusal, INVALID, "", "the encounter has no map");
    if (!check_coordinate(refusal, "x", changed->x) ||
        !check_coordinate(refusal, "y", changed->y) ||
        !check_range(refusal, "ground", (int)changed->ground, GROUND_FLOOR, GROUND_LOW_COVER))
        return false;
    struct cell cell =
        grid_cell_at(&encounter->terrain->grid, (struct vec2){changed->x, changed->y});
    if (!grid_has(&encounter->terrain->grid, cell))
        return REFUSE(refusal, INVALID, "x", "(%g, %g) is off the map", changed->x, changed->y);
    return terrain_change(encounter->terrain, cell, (enum ground)changed->ground) ||
           refuse_for_memory(refusal);
}

bool read_placement(struct call *call, const Pb__Placement *given, struct job *job)
{
    struct refusal *refusal = &call->refusal;
    struct placement *placement = &job->placement;
    placement->band = (struct spawn_band){
        .nearest_m = given->nearest, .furthest_m = given->furthest, .seed = job->request.seed};
    if (!read_point(refusal, "party_position", given->party_position, &placement->band.centre) ||
        !check_range(refusal, "nearest", given->nearest, 0, MAX_BAND_M) ||
        !check_range(refusal, "furthest", given->furthest, given->nearest, MAX_BAND_M) ||
        !read_map(call, given->map, &placement->grid, &placement->owns_cells))
        return false;
    if (cell_equal(grid_footing(&placement->grid, placement->band.centre, PARTY_FOOTING_M),
                   NO_CELL))
        return REFUSE(refusal, INVALID, "party", "the party is in a wall or off the map");
    placement->points = calloc(job->request.most, sizeof *placement->points);
    return placement->points || refuse_for_memory(refusal);
}
