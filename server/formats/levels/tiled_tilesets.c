/* What a tileset says about its tiles. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/levels/tiled.h"
#include "formats/number.h"

#define SHAPED_TILE "collision"

enum {
    TERRAIN_PLACES = 8, /* a tile's corners and edges */
    NODE_WORK = 200,
};

struct tile_key {
    char text[16];
};

static struct tile_key key_of(uint32_t id)
{
    struct tile_key key;
    snprintf(key.text, sizeof key.text, "%lu", (unsigned long)id);
    return key;
}

const json_t *tiled_tile_node(struct tile tile)
{
    return json_object_get(tile.tileset->tiles_by_id, key_of(tile.id).text);
}

struct point tiled_image_size(struct tile tile)
{
    struct document *document = tile.tileset->document;
    const json_t *own = tiled_tile_node(tile);
    const json_t *image = json_object_get(own, "image");
    struct point size = {.x = document_number(document, tile.tileset->node, "tilewidth", 0)};
    size.y = document_number(document, tile.tileset->node, "tileheight", 0);
    size.x = document_number(document, own, "imagewidth",
                             document_number(document, image, "width", size.x));
    size.y = document_number(document, own, "imageheight",
                             document_number(document, image, "height", size.y));
    return size;
}

static bool add_name(struct level *level, struct tile tile, const char *name)
{
    return !*name || level_add_tag(level, tile.tileset, (struct tile_tag){tile.id, name, NULL});
}

/* Its value becomes the text that XML has for it. */
static bool add_property(struct level *level, struct tile tile, const char *name,
                         const json_t *value)
{
    struct tile_tag tag = {tile.id, name, json_string_value(value)};
    if (json_is_boolean(value)) {
        tag.value = json_is_true(value) ? "true" : "false";
    } else if (json_is_number(value)) {
        json_t *text = json_sprintf("%.15g", json_number_value(value));
        if (!level_keep(level, text))
            return false;
        tag.value = json_string_value(text);
    }
    return !tag.value || level_add_tag(level, tile.tileset, tag);
}

/* They are a list, or in the JSON of Tiled 1.1 and earlier an object. */
static bool add_properties(struct level *level, struct tile tile, json_t *properties)
{
    if (!level_spend(level, json_array_size(properties) + json_object_size(properties)))
        return false;
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *item = json_array_get(properties, i);
        if (!add_property(level, tile, text_in(item, "name"), json_object_get(item, "value")))
            return false;
    }
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *name = json_object_iter_key(at);
        if (strcmp(name, STARTS_AT) != 0 &&
            !add_property(level, tile, name, json_object_iter_value(at)))
            return false;
    }
    return true;
}

static bool read_tile(struct level *level, struct tile tile, json_t *node)
{
    if (json_object_set(tile.tileset->tiles_by_id, key_of(tile.id).text, node) != 0)
        return document_out_of_memory(level->document);
    /* Ids have gaps where images were taken out of a collection. */
    if (tile.id >= tile.tileset->count && tile.tileset->count > 0)
        tile.tileset->count = tile.id + 1;
    const json_t *shapes = json_object_get(json_object_get(node, "objectgroup"), "objects");
    return level_spend(level, NODE_WORK) && add_name(level, tile, tiled_class(node)) &&
           add_name(level, tile, json_array_size(shapes) > 0 ? SHAPED_TILE : "") &&
           add_properties(level, tile, json_object_get(node, "properties"));
}

static struct tile tile_in(struct tileset *tileset, const json_t *node, const char *key)
{
    return (struct tile){
        tileset, (uint32_t)document_whole(tileset->document, node, key, 0, MAX_TILE_ID, -1)};
}

/* The JSON of Tiled 1.1 and earlier has objects whose keys are the tiles' ids. */
static bool read_by_id(struct level *level, struct tileset *tileset, const char *key,
                       bool (*read)(struct level *, struct tile, json_t *))
{
    json_t *nodes = json_object_get(tileset->node, key);
    for (void *at = json_object_iter(nodes); at; at = json_object_iter_next(nodes, at)) {
        double id;
        if (!level_spend(level, NODE_WORK) ||
            (number_parse(json_object_iter_key(at), PLAIN_NUMBER, &id) && id >= 0 &&
             id <= MAX_TILE_ID &&
             !read(level, (struct tile){tileset, (uint32_t)id}, json_object_iter_value(at))))
            return false;
    }
    return true;
}

static bool read_tiles(struct level *level, struct tileset *tileset)
{
    const json_t *nodes = json_object_get(tileset->node, "tiles");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        if (!read_tile(level, tile_in(tileset, node, "id"), node))
            return false;
    }
    return read_by_id(level, tileset, "tiles", read_tile) &&
           read_by_id(level, tileset, "tileproperties", add_properties);
}

/* Each is a terrain's number from 1, or 0 for none. XML has them as text, with commas. */
static void read_terrain_places(const json_t *node, size_t places[TERRAIN_PLACES])
{
    const char *text = text_in(node, "wangid");
    for (size_t i = 0; i < TERRAIN_PLACES; i++) {
        double listed = json_number_value(json_array_get(json_object_get(node, "wangid"), i));
        char *end;
        unsigned long written = strtoul(text, &end, 10);
        text = end + (*end == ',');
        places[i] = listed > 0 && listed < UINT16_MAX ? (size_t)listed : written;
    }
}

/* A tile is of each terrain that has at least half of it. */
static bool add_terrains(struct level *level, struct tile tile, const json_t *node,
                         const json_t *set)
{
    size_t places[TERRAIN_PLACES];
    read_terrain_places(node, places);
    int whole = strcmp(text_in(set, "type"), "mixed") == 0 ? TERRAIN_PLACES : TERRAIN_PLACES / 2;
    for (size_t i = 0; i < TERRAIN_PLACES; i++) {
        int share = 0;
        for (size_t j = 0; j <= i; j++)
            share += places[j] == places[i];
        const json_t *terrain = json_array_get(json_object_get(set, "colors"), places[i] - 1);
        if (2 * share == whole && !add_name(level, tile, text_in(terrain, "name")))
            return false;
    }
    return level_spend(level, NODE_WORK);
}

static bool read_terrains(struct level *level, struct tileset *tileset)
{
    const json_t *sets = json_object_get(tileset->node, "wangsets");
    for (size_t i = 0; i < json_array_size(sets); i++) {
        const json_t *set = json_array_get(sets, i);
        const json_t *nodes = json_object_get(set, "wangtiles");
        for (size_t j = 0; j < json_array_size(nodes); j++) {
            const json_t *node = json_array_get(nodes, j);
            if (!add_terrains(level, tile_in(tileset, node, "tileid"), node, set))
                return false;
        }
    }
    return true;
}

static bool follow_source(struct level *level, struct tileset *tileset)
{
    const char *source = text_in(tileset->node, "source");
    /* A path that starts with a colon is one of Tiled's built-in tilesets. */
    if (!*source || *source == ':')
        return true;
    struct document *file =
        documents_follow(level->documents, tileset->document, tileset->node, source);
    if (!file)
        return false;
    const char *type = text_in(file->root, "type");
    if (*type && strcmp(type, "tileset") != 0)
        return document_refuse(file, NULL, "is a %s, not a tileset", type);
    tileset->document = file;
    tileset->node = file->root;
    return true;
}

bool tiled_load_tileset(struct level *level, struct tileset *tileset)
{
    if (!follow_source(level, tileset))
        return false;
    tileset->name = text_in(tileset->node, "name");
    /* Tiled 0.12 and earlier do not say how many there are. */
    tileset->count = (uint32_t)document_whole(tileset->document, tileset->node, "tilecount", 0,
                                              MAX_TILE_ID, MAX_TILE_ID);
    tileset->tiles_by_id = json_object();
    return level_keep(level, tileset->tiles_by_id) && read_tiles(level, tileset) &&
           read_terrains(level, tileset) && !tileset->document->refused;
}
