#include "formats/levels/level_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/numbers.h"
#include "formats/levels/ldtk.h"
#include "formats/levels/level_landmarks.h"
#include "formats/levels/marking.h"
#include "formats/levels/tiled.h"
#include "formats/rulebook_section.h"

/* In the order in which they are laid, so that the later wins. */
static const struct key {
    const char *name;
    enum ground ground; /* floor for a landmark */
    enum landmark_kind landmark;
} keys[] = {
    {"water", .ground = GROUND_WATER},     {"cover", .ground = GROUND_LOW_COVER},
    {"wall", .ground = GROUND_WALL},       {"door", .landmark = LANDMARK_DOOR},
    {"start", .landmark = LANDMARK_START}, {"spawn", .landmark = LANDMARK_SPAWN},
};

struct maker {
    struct named_map *map;
    struct yaml_file *rules;
    const yaml_node_t *entry;
    struct level level;
    struct selection selections[COUNT_OF(keys)];
    struct canvas shape;
};

bool is_level_file(const char *path, const char *text)
{
    static const char *const extensions[] = {".tmx", ".tmj", ".ldtk"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (name_compare(extension, extensions[i]) == 0)
            return true;
    char first = text[strspn(text, " \t\n")];
    bool is_letter = ascii_lower(first) >= 'a' && ascii_lower(first) <= 'z';
    return first == '<' || first == '{' ||
           (!is_letter && extension && name_compare(extension, ".json") == 0);
}

static bool read_level(struct maker *maker)
{
    struct document *document = maker->level.document;
    const json_t *root = document->root;
    const char *type = text_in(root, "type");
    const yaml_node_t *level = yaml_find(maker->rules, maker->entry, "level");
    if (json_object_get(root, "defs"))
        return ldtk_read(&maker->level, maker->rules, maker->entry);
    if (json_object_get(root, "layerInstances"))
        return document_refuse(document, NULL,
                               "is one level of an LDtk project; give the project as the map's "
                               "'file', and '%s' as its 'level'",
                               text_in(root, "identifier"));
    if (*type && strcmp(type, "map") != 0)
        return document_refuse(document, NULL, "is a %s, not a map", type);
    if (!*type && !json_object_get(root, "orientation"))
        return document_refuse(document, NULL, "is neither a Tiled map nor an LDtk project");
    if (level)
        return yaml_refuse(maker->rules, level, "'level' is for LDtk, but %s is a Tiled map",
                           document->path);
    return tiled_read(&maker->level);
}

static bool require_ground(struct maker *maker)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].ground != GROUND_FLOOR && yaml_find(maker->rules, maker->entry, keys[i].name))
            return true;
    struct choices choices = choices_for("");
    struct choices tiles = choices_for("");
    offer_layers(&maker->level, &choices);
    search_tile_names(&maker->level, "", &tiles, &(bool){0}); /* a failure only shortens the hint */
    return yaml_refuse(maker->rules, maker->entry,
                       "'wall' must say what is wall in %s, or be [] if nothing is%s%s",
                       maker->level.document->path, choices_hint(&choices, "its layers are"),
                       choices_hint(&tiles, "its tiles or values go by"));
}

static bool read_selection(struct maker *maker, const struct key *key, struct selection *selection)
{
    const yaml_node_t *node = yaml_find(maker->rules, maker->entry, key->name);
    bool is_ground = key->ground != GROUND_FLOOR;
    if (!node)
        return is_ground || selection_of_objects(selection, &maker->level, key->name);
    if (yaml_is_null(node))
        return yaml_refuse(maker->rules, node, "'%s' has no value; write [] for none", key->name);
    return selection_read(selection, &maker->level, maker->rules, node,
                          is_ground ? PREFER_LAYERS : PREFER_OBJECTS) &&
           selection_spend(selection, &maker->level);
}

static bool read_selections(struct maker *maker)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!read_selection(maker, &keys[i], &maker->selections[i]))
            return false;
    return true;
}

/* A cell is as large as the smallest tile that the rulebook uses. */
static bool make_grid(struct maker *maker)
{
    struct level *level = &maker->level;
    struct grid *grid = &maker->map->grid;
    double cell_size = INFINITY;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        cell_size = selection_finest(&maker->selections[i], level, cell_size);
    if (isinf(cell_size))
        cell_size = level->tile_size;

    struct point size = {ceil(level->size.x / cell_size), ceil(level->size.y / cell_size)};
    if (size.x > MAX_GRID_SIDE || size.y > MAX_GRID_SIDE)
        return document_refuse(level->document, NULL,
                               "the map is %.0f x %.0f cells, but each side may be up to %d",
                               size.x, size.y, MAX_GRID_SIDE);
    struct point origin = {grid->origin.x + level->corner.x * grid->cell_m,
                           grid->origin.y + level->corner.y * grid->cell_m};
    if (fabs(origin.x) > WORLD_EDGE_M || fabs(origin.y) > WORLD_EDGE_M)
        return document_refuse(level->document, NULL,
                               "the map begins more than %d m from the world's origin",
                               WORLD_EDGE_M);
    grid->origin = (struct vec2){(float)origin.x, (float)origin.y};
    grid->width = (int)size.x;
    grid->height = (int)size.y;
    maker->shape = (struct canvas){level, cell_size, grid->width, .height = grid->height};
    grid->cells = calloc(grid_cell_count(grid), 1);
    return grid->cells || document_out_of_memory(level->document);
}

static bool lay_ground(struct maker *maker, enum ground ground, const struct selection *selection)
{
    struct grid *grid = &maker->map->grid;
    struct canvas canvas;
    bool laid =
        canvas_start(&canvas, &maker->shape) && selection_mark(selection, &canvas, MARK_OBJECTS);
    for (size_t i = 0; laid && i < grid_cell_count(grid); i++)
        if (canvas.marks[i])
            grid->cells[i] = (uint8_t)ground;
    free(canvas.marks);
    return laid;
}

static bool lay_selections(struct maker *maker)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct selection *selection = &maker->selections[i];
        if (keys[i].ground != GROUND_FLOOR
                ? !lay_ground(maker, keys[i].ground, selection)
                : !add_landmarks(maker->map, keys[i].landmark, selection, &maker->shape))
            return false;
    }
    return landmarks_open_doors(&maker->map->landmarks, &maker->map->grid) ||
           document_out_of_memory(maker->level.document);
}

bool level_read_map(struct named_map *map, struct documents *documents, const char *path,
                    struct yaml_file *rules, const yaml_node_t *entry)
{
    struct document *document = documents_open(documents, path);
    if (!document)
        return false;
    struct maker maker = {map, rules, .entry = entry};
    bool made = level_start(&maker.level, documents, document) && read_level(&maker) &&
                require_ground(&maker) && read_selections(&maker) && make_grid(&maker) &&
                lay_selections(&maker);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        selection_free(&maker.selections[i]);
    level_free(&maker.level);
    return made;
}
