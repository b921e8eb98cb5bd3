#include "engine/nav/landmarks.h"

#include <stdlib.h>
#include <string.h>

#include "engine/nav/sight.h"
#include "engine/numbers.h"

void landmarks_free(const struct landmarks *landmarks)
{
    free(landmarks->list);
    free(landmarks->open_cells);
}

const struct landmark *landmark_find(struct landmarks landmarks, enum landmark_kind kind)
{
    for (size_t i = 0; i < landmarks.count; i++)
        if (landmarks.list[i].kind == kind)
            return &landmarks.list[i];
    return NULL;
}

size_t landmark_count(struct landmarks landmarks, enum landmark_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < landmarks.count; i++)
        count += landmarks.list[i].kind == kind;
    return count;
}

struct vec2 landmark_nearest(const struct grid *grid, const struct landmark *landmark,
                             struct vec2 position)
{
    struct vec2 first = grid_centre(grid, landmark->first);
    struct vec2 last = grid_centre(grid, landmark->last);
    return (struct vec2){min_float(max_float(position.x, first.x), last.x),
                         min_float(max_float(position.y, first.y), last.y)};
}

bool is_by_spawn_point(const struct grid *grid, const struct landmark *spawn, struct vec2 position,
                       size_t *work)
{
    struct vec2 nearest = landmark_nearest(grid, spawn, position);
    return vec2_distance(nearest, position) <= max_float(SPAWN_SPILL_M, grid->cell_m) &&
           trace_cover(grid, nearest, position, work) != COVER_FULL;
}

static int16_t draw_between(struct random *random, int first, int last)
{
    return (int16_t)(first + (int)random_below(random, (uint32_t)(last - first + 1)));
}

struct cell landmark_draw_cell(const struct landmark *landmark, struct random *random)
{
    struct cell cell;
    cell.x = draw_between(random, landmark->first.x, landmark->last.x);
    cell.y = draw_between(random, landmark->first.y, landmark->last.y);
    return cell;
}

static void make_floor(struct grid *grid, const struct landmark *box)
{
    size_t width = (size_t)box->last.x - (size_t)box->first.x + 1;
    for (struct cell row = box->first; row.y <= box->last.y; row.y++)
        memset(&grid->cells[grid_index(grid, row)], GROUND_FLOOR, width);
}

bool landmarks_open_doors(struct landmarks *landmarks, const struct grid *map)
{
    struct grid open;
    if (!landmark_find(*landmarks, LANDMARK_DOOR))
        return true;
    if (!grid_copy(&open, map))
        return false;
    for (size_t i = 0; i < landmarks->count; i++)
        if (landmarks->list[i].kind == LANDMARK_DOOR)
            make_floor(&open, &landmarks->list[i]);
    landmarks->open_cells = open.cells;
    return true;
}

struct grid with_doors_open(const struct grid *map, struct landmarks landmarks)
{
    struct grid open = *map;
    if (landmarks.open_cells)
        open.cells = landmarks.open_cells;
    return open;
}
