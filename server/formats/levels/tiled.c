/* The map itself, and its layers. */
#include "formats/levels/tiled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TILE_PIXELS = 100000,
    FARTHEST_TILE = 1000000,
};

const char *tiled_class(const json_t *node)
{
    return *text_in(node, "class") ? text_in(node, "class") : text_in(node, "type");
}

struct projection tiled_projection(struct document *map)
{
    struct projection projection;
    projection.isometric = strcmp(text_in(map->root, "orientation"), "isometric") == 0;
    projection.tile.x = (double)document_whole(map, map->root, "tilewidth", 1, MAX_TILE_PIXELS, 0);
    projection.tile.y = (double)document_whole(map, map->root, "tileheight", 1, MAX_TILE_PIXELS, 0);
    return projection;
}

struct point tiles_from_screen(struct projection projection, struct point pixels)
{
    double across = pixels.x / projection.tile.x;
    double down = pixels.y / projection.tile.y;
    return projection.isometric ? (struct point){down + across, down - across}
                                : (struct point){across, down};
}

static bool is_infinite(const json_t *map)
{
    const json_t *flag = json_object_get(map, "infinite");
    return json_is_true(flag) || json_number_value(flag) == 1 ||
           strcmp(text_in(map, "infinite"), "1") == 0;
}

static int read_side(struct document *map, const json_t *node, const char *key, double fallback)
{
    return (int)document_whole(map, node, key, 1, MAX_GRID_SIDE, (int64_t)fallback);
}

static bool read_block(struct level *level, struct block *block, const json_t *node)
{
    struct document *map = level->document;
    *block = (struct block){.node = node, .data = json_object_get(node, "data")};
    block->x = (int)document_whole(map, node, "x", -FARTHEST_TILE, FARTHEST_TILE, 0);
    block->y = (int)document_whole(map, node, "y", -FARTHEST_TILE, FARTHEST_TILE, 0);
    block->width = read_side(map, node, "width", level->size.x);
    block->height = read_side(map, node, "height", level->size.y);
    return !map->refused;
}

static bool has_data(const json_t *layer)
{
    const char *text = long_text_in(layer, "data");
    return json_is_object(json_object_get(layer, "data")) || text[strspn(text, " \t\n")];
}

static bool read_blocks(struct level *level, struct layer *layer)
{
    const json_t *chunks = json_object_get(layer->node, "chunks");
    size_t count = json_array_size(chunks);
    if (count == 0 && is_infinite(level->document->root) && !has_data(layer->node))
        return true;
    layer->blocks = calloc(count + 1, sizeof *layer->blocks);
    if (!layer->blocks)
        return document_out_of_memory(level->document);
    layer->block_count = count > 0 ? count : 1;
    for (size_t i = 0; i < layer->block_count; i++)
        if (!read_block(level, &layer->blocks[i],
                        count > 0 ? json_array_get(chunks, i) : layer->node))
            return false;
    return true;
}

static struct point read_offset(struct document *map, const json_t *node, const struct layer *group)
{
    struct point pixels = {.x = document_number(map, node, "offsetx", 0)};
    pixels.y = document_number(map, node, "offsety", 0);
    struct point own = tiles_from_screen(tiled_projection(map), pixels);
    return group ? (struct point){own.x + group->offset.x, own.y + group->offset.y} : own;
}

static bool read_layers(struct level *level, const json_t *parent, const struct layer *group);

static bool read_layer(struct level *level, const json_t *node, const struct layer *group)
{
    struct layer *layer = level_add_layer(level, node);
    if (!layer)
        return false;
    layer->name = text_in(node, "name");
    layer->class = text_in(node, "class");
    layer->group = group;
    layer->offset = read_offset(level->document, node, group);
    layer->tile_size = 1;

    const char *type = text_in(node, "type");
    if (strcmp(type, "tilelayer") == 0) {
        layer->kind = LAYER_TILES;
        return read_blocks(level, layer);
    }
    if (strcmp(type, "group") == 0) {
        layer->kind = LAYER_GROUP;
        return read_layers(level, node, layer);
    }
    layer->kind = strcmp(type, "objectgroup") == 0 ? LAYER_OBJECTS : LAYER_IMAGE;
    return layer->kind == LAYER_OBJECTS || strcmp(type, "imagelayer") == 0 ||
           document_refuse(level->document, node, "a layer of the type '%s' is not supported",
                           type);
}

static bool read_layers(struct level *level, const json_t *parent, const struct layer *group)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers) && !level->document->refused; i++)
        if (!read_layer(level, json_array_get(layers, i), group))
            return false;
    return !level->document->refused;
}

static bool list_tilesets(struct level *level)
{
    struct document *map = level->document;
    const json_t *nodes = json_object_get(map->root, "tilesets");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        struct tileset *tileset = level_add_tileset(level, json_array_get(nodes, i));
        if (!tileset)
            return false;
        uint32_t least = i > 0 ? tileset[-1].first_value : 1;
        tileset->first_value =
            (uint32_t)document_whole(map, tileset->node, "firstgid", least, MAX_TILE_ID, 0);
    }
    level->ranged_count = level->tileset_count;
    return !map->refused;
}

/* An infinite map is as large as its chunks. Its width and height count only if it has none. */
static bool fit_to_chunks(struct level *level)
{
    struct point least = {INFINITY, INFINITY};
    struct point most = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        for (size_t j = 0; j < layer->block_count; j++) {
            const struct block *block = &layer->blocks[j];
            double x = block->x + floor(layer->offset.x + 0.5);
            double y = block->y + floor(layer->offset.y + 0.5);
            least = (struct point){fmin(least.x, x), fmin(least.y, y)};
            most = (struct point){fmax(most.x, x + block->width), fmax(most.y, y + block->height)};
        }
    }
    if (least.x > most.x)
        return false;
    level->corner = least;
    level->size = (struct point){most.x - least.x, most.y - least.y};
    return true;
}

static bool read_size(struct level *level)
{
    struct document *map = level->document;
    level->size.x = read_side(map, map->root, "width", 0);
    level->size.y = read_side(map, map->root, "height", 0);
    return !map->refused;
}

bool tiled_read(struct level *level)
{
    struct document *map = level->document;
    const char *orientation = text_in(map->root, "orientation");
    if (strcmp(orientation, "orthogonal") != 0 && strcmp(orientation, "isometric") != 0)
        return document_refuse(
            map, map->root, "the orientation '%s' is not supported, only orthogonal and isometric",
            orientation);
    level->tile_size = 1;
    level->load_tileset = tiled_load_tileset;
    level->load_objects = tiled_load_objects;
    if (is_infinite(map->root))
        return list_tilesets(level) && read_layers(level, map->root, NULL) &&
               (fit_to_chunks(level) || read_size(level));
    return read_size(level) && list_tilesets(level) && read_layers(level, map->root, NULL);
}
