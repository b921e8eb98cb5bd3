#include "cli/check_maps.h"

#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "engine/nav/search.h"

void describe_map(const char *path, const struct named_map *map)
{
    size_t cells[GROUND_WATER + 1] = {0};
    for (size_t i = 0; i < grid_cell_count(&map->grid); i++)
        cells[map->grid.cells[i]]++;
    printf("%s: map %s is %d x %d cells: %zu floor, %zu wall, %zu water, %zu cover", path,
           map->name, map->grid.width, map->grid.height, cells[GROUND_FLOOR], cells[GROUND_WALL],
           cells[GROUND_WATER], cells[GROUND_LOW_COVER]);

    size_t doors = landmark_count(map->landmarks, LANDMARK_DOOR);
    size_t spawns = landmark_count(map->landmarks, LANDMARK_SPAWN);
    const struct landmark *start = landmark_find(map->landmarks, LANDMARK_START);
    if (map->landmarks.count > 0)
        printf("; %zu door%s, %zu spawn point%s", doors, plural(doors), spawns, plural(spawns));
    if (start) {
        struct vec2 position = grid_centre(&map->grid, start->first);
        printf(", and the start at (%g, %g)", position.x, position.y);
    }
    putchar('\n');
}

/* With no flood, any cell that is not wall will do. */
static bool is_reached(const struct grid *grid, const struct search *flood,
                       const struct landmark *area)
{
    for (struct cell cell = area->first; cell.y <= area->last.y; cell.y++)
        for (cell.x = area->first.x; cell.x <= area->last.x; cell.x++)
            if (flood ? search_has_settled(flood, cell) : grid_ground(grid, cell) != GROUND_WALL)
                return true;
    return false;
}

static void warn_of_spawn_points(const char *path, const struct named_map *map,
                                 const struct grid *grid, const struct search *flood)
{
    for (size_t i = 0; i < map->landmarks.count; i++) {
        const struct landmark *spawn = &map->landmarks.list[i];
        if (spawn->kind != LANDMARK_SPAWN)
            continue;
        struct vec2 position = grid_centre(grid, spawn->first);
        if (!is_reached(grid, NULL, spawn))
            printf("%s: warning: on map %s, the spawn point at (%g, %g) is in a wall\n", path,
                   map->name, position.x, position.y);
        else if (!is_reached(grid, flood, spawn))
            printf("%s: warning: on map %s, walls shut the spawn point at (%g, %g) off from the "
                   "start, even with the doors open\n",
                   path, map->name, position.x, position.y);
    }
}

bool warn_of_map(const char *path, const struct named_map *map)
{
    const struct grid grid = with_doors_open(&map->grid, map->landmarks);
    if (!memchr(grid.cells, GROUND_FLOOR, grid_cell_count(&grid)))
        printf("%s: warning: map %s has no floor, so nobody can walk on it\n", path, map->name);

    const struct landmark *start = landmark_find(map->landmarks, LANDMARK_START);
    struct search flood = {0};
    if (start && landmark_find(map->landmarks, LANDMARK_SPAWN)) {
        /* A point that only a flyer can leave may well be meant for one. */
        search_start_as(&flood, &grid, (struct mover_kind){.travel = TRAVEL_FLYING}, start->first);
        for (struct cell cell; search_next(&flood, &cell);)
            continue;
    }
    bool is_whole = !flood.out_of_memory;
    if (is_whole)
        warn_of_spawn_points(path, map, &grid, start ? &flood : NULL);
    search_free(&flood);
    return is_whole;
}
