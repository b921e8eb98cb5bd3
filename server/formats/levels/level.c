#include "formats/levels/level.h"

#include <stdlib.h>

#include "engine/array.h"

/* In units of one tile visited. What takes memory costs more, so that this bounds both. */
enum {
    MAX_WORK = 200 * 1000 * 1000,
    TAG_WORK = 200,
    POINT_WORK = 100,
};

bool level_start(struct level *level, struct documents *documents, struct document *document)
{
    *level = (struct level){
        .documents = documents,
        .document = document,
        .kept = json_array(),
        .layers = calloc(MAX_LAYERS, sizeof *level->layers),
        .tilesets = calloc(MAX_TILESETS, sizeof *level->tilesets),
    };
    return (level->kept && level->layers && level->tilesets) || document_out_of_memory(document);
}

void level_free(struct level *level)
{
    for (size_t i = 0; i < level->layer_count; i++) {
        struct layer *layer = &level->layers[i];
        for (size_t j = 0; j < layer->object_count; j++)
            free(layer->objects[j].points);
        free(layer->objects);
        free(layer->blocks);
    }
    for (size_t i = 0; i < level->tileset_count; i++)
        free(level->tilesets[i].tags);
    free(level->layers);
    free(level->tilesets);
    json_decref(level->kept);
}

struct layer *level_add_layer(struct level *level, const json_t *node)
{
    if (level->layer_count == MAX_LAYERS) {
        document_refuse(level->document, node, "there are more than %d layers", MAX_LAYERS);
        return NULL;
    }
    struct layer *layer = &level->layers[level->layer_count++];
    *layer = (struct layer){.name = "", .class = "", .node = node};
    return layer;
}

struct tileset *level_add_tileset(struct level *level, const json_t *node)
{
    if (level->tileset_count == MAX_TILESETS) {
        document_refuse(level->document, NULL, "there are more than %d tilesets", MAX_TILESETS);
        return NULL;
    }
    struct tileset *tileset = &level->tilesets[level->tileset_count++];
    *tileset = (struct tileset){.name = "", .document = level->document, .node = node};
    return tileset;
}

bool level_add_tag(struct level *level, struct tileset *tileset, struct tile_tag tag)
{
    if (!level_spend(level, TAG_WORK))
        return false;
    if (!ARRAY_RESERVE(tileset->tags, tileset->tag_capacity, tileset->tag_count + 1))
        return document_out_of_memory(level->document);
    tileset->tags[tileset->tag_count++] = tag;
    return true;
}

bool level_keep(struct level *level, json_t *node)
{
    return json_array_append_new(level->kept, node) == 0 || document_out_of_memory(level->document);
}

struct object *level_add_object(struct level *level, struct layer *layer, size_t point_count)
{
    if (!level_spend(level, point_count * POINT_WORK))
        return NULL;
    struct point *points = calloc(point_count, sizeof *points);
    if (!points ||
        !ARRAY_RESERVE(layer->objects, layer->object_capacity, layer->object_count + 1)) {
        free(points);
        document_out_of_memory(level->document);
        return NULL;
    }
    struct object *object = &layer->objects[layer->object_count++];
    *object = (struct object){"", "", .points = points, .point_count = point_count};
    return object;
}

bool level_spend(struct level *level, size_t work)
{
    if (work > MAX_WORK - level->work)
        return document_refuse(level->document, NULL,
                               "is too large: the layers and shapes that the rulebook uses come to "
                               "more than %d million tiles",
                               MAX_WORK / 1000000);
    level->work += work;
    return true;
}

bool level_need_tileset(struct level *level, struct tileset *tileset)
{
    if (!tileset->loaded)
        tileset->loaded = level->load_tileset(level, tileset);
    return tileset->loaded;
}

bool level_need_objects(struct level *level, struct layer *layer)
{
    if (layer->kind != LAYER_OBJECTS || layer->has_objects_loaded)
        return true;
    layer->has_objects_loaded = true;
    return level->load_objects(level, layer);
}

struct tile level_tile(const struct level *level, const struct layer *layer, uint32_t value)
{
    value &= MAX_TILE_ID;
    struct tileset *tileset = layer->tileset;
    for (size_t low = 0, high = level->ranged_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (level->tilesets[middle].first_value <= value) {
            tileset = &level->tilesets[middle];
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (struct tile){tileset, tileset ? value - tileset->first_value : 0};
}
