#include "formats/levels/level_landmarks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "formats/levels/marking.h"

struct placer {
    struct named_map *map;
    size_t capacity;
    enum landmark_kind kind;
    size_t cell_count; /* in the boxes of this kind so far */
    struct canvas tiles;
};

static const char *const kind_names[] = {
    [LANDMARK_DOOR] = "door",
    [LANDMARK_START] = "start",
    [LANDMARK_SPAWN] = "spawn point",
};

static struct document *document_of(const struct placer *placer)
{
    return placer->tiles.level->document;
}

/* As the editor numbers it. Only an infinite map's corner is not at 0,0, and its unit is a cell. */
static struct point editor_cell(const struct placer *placer, struct cell cell)
{
    struct point corner = placer->tiles.level->corner;
    return (struct point){corner.x + cell.x, corner.y + cell.y};
}

/* The cell of floor in the box that is nearest to the middle, or NO_CELL. */
static struct cell nearest_floor(const struct grid *grid, struct landmark box, struct point middle)
{
    struct cell nearest = NO_CELL;
    double least = INFINITY;
    for (struct cell cell = box.first; cell.y <= box.last.y; cell.y++) {
        for (cell.x = box.first.x; cell.x <= box.last.x; cell.x++) {
            struct point way = {cell.x + 0.5 - middle.x, cell.y + 0.5 - middle.y};
            double distance = way.x * way.x + way.y * way.y;
            if (grid_ground(grid, cell) == GROUND_FLOOR && distance <= least) {
                nearest = cell;
                least = distance;
            }
        }
    }
    return nearest;
}

static bool settle_start(const struct placer *placer, struct landmark *start, struct point middle,
                         const json_t *node)
{
    static const char *const places[] = {
        [GROUND_WALL] = "in a wall or a door",
        [GROUND_LOW_COVER] = "on cover",
        [GROUND_WATER] = "in water",
    };
    const struct grid *grid = &placer->map->grid;
    const struct landmark *other = landmark_find(placer->map->landmarks, LANDMARK_START);
    struct point at = editor_cell(placer, start->first);
    if (other) {
        struct point first = editor_cell(placer, other->first);
        return document_refuse(document_of(placer), node,
                               "there are starts at both %.0f,%.0f and %.0f,%.0f; name one with "
                               "the map's 'start', or none with 'start: []'",
                               first.x, first.y, at.x, at.y);
    }
    struct cell floor = nearest_floor(grid, *start, middle);
    if (cell_equal(floor, NO_CELL))
        return document_refuse(document_of(placer), node,
                               "the start at %.0f,%.0f is %s; move it, or give the map 'start: []'",
                               at.x, at.y, places[grid_ground(grid, start->first)]);
    start->first = start->last = floor;
    return true;
}

static bool add(struct placer *placer, struct cell_box box, struct point middle, const json_t *node)
{
    struct landmarks *landmarks = &placer->map->landmarks;
    struct grid *grid = &placer->map->grid;
    struct landmark landmark = {placer->kind,
                                {(int16_t)box.left, (int16_t)box.top},
                                {(int16_t)box.right, (int16_t)box.bottom}};
    size_t width = (size_t)(box.right - box.left) + 1;
    size_t area = width * ((size_t)(box.bottom - box.top) + 1);
    if (landmarks->count == MAX_LANDMARKS)
        return document_refuse(document_of(placer), node,
                               "there are more than %d doors and spawn points", MAX_LANDMARKS);
    placer->cell_count += area;
    if (placer->kind == LANDMARK_DOOR && placer->cell_count > MAX_DOOR_CELLS)
        return document_refuse(document_of(placer), node,
                               "the doors come to more than %d cells, which is all that a game "
                               "can open; pick fewer with the map's 'door'",
                               MAX_DOOR_CELLS);
    if (!level_spend(placer->tiles.level, area) ||
        (placer->kind == LANDMARK_START && !settle_start(placer, &landmark, middle, node)))
        return false;
    if (!ARRAY_RESERVE(landmarks->list, placer->capacity, landmarks->count + 1))
        return document_out_of_memory(document_of(placer));
    landmarks->list[landmarks->count++] = landmark;
    for (int y = box.top; placer->kind == LANDMARK_DOOR && y <= box.bottom; y++)
        memset(&grid->cells[y * grid->width + box.left], GROUND_WALL, width);
    return true;
}

static bool add_object(struct placer *placer, const struct object *object)
{
    struct point middle;
    struct cell_box box;
    if (!canvas_middle(&placer->tiles, object, &middle))
        return document_refuse(document_of(placer), object->node, "the %s '%s' is off the map",
                               kind_names[placer->kind],
                               *object->name ? object->name : object->class);
    return canvas_box_of(&placer->tiles, object, &box) && add(placer, box, middle, object->node);
}

static bool add_objects(struct placer *placer)
{
    struct level *level = placer->tiles.level;
    for (size_t i = 0; i < level->layer_count; i++) {
        for (size_t j = 0; j < level->layers[i].object_count; j++) {
            struct object *object = &level->layers[i].objects[j];
            if (object->is_picked && !add_object(placer, object))
                return false;
            object->is_picked = false;
        }
    }
    return true;
}

/* Clears the marked box that runs right from this cell, and then down, as far as it can. */
static struct cell_box take_box(struct canvas *tiles, int x, int y)
{
    uint8_t *row = &tiles->marks[y * tiles->width + x];
    int width = 1;
    int bottom = y;
    while (x + width < tiles->width && row[width])
        width++;
    for (; bottom < tiles->height && !memchr(row, 0, (size_t)width); bottom++) {
        memset(row, 0, (size_t)width);
        row += bottom + 1 < tiles->height ? tiles->width : 0;
    }
    return (struct cell_box){x, y, x + width - 1, bottom - 1};
}

static bool add_tiles(struct placer *placer)
{
    struct canvas *tiles = &placer->tiles;
    for (int y = 0; y < tiles->height; y++) {
        for (int x = 0; x < tiles->width; x++) {
            if (!tiles->marks[y * tiles->width + x])
                continue;
            struct cell_box box = take_box(tiles, x, y);
            struct point middle = {(x + box.right + 1) / 2.0, (y + box.bottom + 1) / 2.0};
            if (!add(placer, box, middle, NULL))
                return false;
        }
    }
    return true;
}

bool add_landmarks(struct named_map *map, enum landmark_kind kind,
                   const struct selection *selection, const struct canvas *shape)
{
    struct placer placer = {map, map->landmarks.count, .kind = kind};
    bool added = canvas_start(&placer.tiles, shape) &&
                 selection_mark(selection, &placer.tiles, FLAG_OBJECTS) && add_objects(&placer) &&
                 add_tiles(&placer);
    free(placer.tiles.marks);
    return added;
}
