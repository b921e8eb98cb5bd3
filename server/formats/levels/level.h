/* A level, whichever editor made it. Its strings and nodes belong to its documents.
 *
 * Places are in the level's own units, from its top left: tiles for Tiled, and pixels for LDtk. */
#pragma once

#include "formats/levels/document.h"

enum {
    MAX_LAYERS = 1024,
    MAX_TILESETS = 1024,
    MAX_SHAPE_POINTS = 4096,
    MAX_TILE_ID = 0x0fffffff, /* Tiled keeps a tile's flips in the bits above */
};

struct point {
    double x, y;
};

struct tileset {
    const char *name;
    uint32_t first_value; /* what a layer stores for tile 0 */
    bool is_int_grid;     /* its "tiles" are the values of one of LDtk's layers */
    bool loaded;          /* until then only `first_value` and `node` are known */
    struct document *document;
    const json_t *node;
    uint32_t count;   /* its ids are those below this, and those with a tag */
    struct tile_tag { /* a class, a property, a terrain or an identifier */
        uint32_t id;
        const char *name;
        const char *value; /* NULL except for a property */
    } * tags;
    size_t tag_count, tag_capacity;
    json_t *tiles_by_id; /* Tiled's nodes, for tile objects */
};

struct tile {
    struct tileset *tileset; /* NULL if there is no such tile */
    uint32_t id;
};

struct object {
    const char *name, *class;
    const json_t *node;
    struct tile tile;
    bool is_line; /* or else an area, which may be as small as one point */
    struct point *points;
    size_t point_count;
    bool is_picked;
};

/* A box of a layer's tiles, still encoded. */
struct block {
    int x, y, width, height;
    const json_t *node, *data;
};

enum layer_kind {
    LAYER_TILES,
    LAYER_OBJECTS,
    LAYER_GROUP,
    LAYER_IMAGE,
};

struct layer {
    const char *name, *class;
    enum layer_kind kind;
    const json_t *node;
    const struct layer *group;
    struct point offset;

    double tile_size;
    struct tileset *tileset; /* NULL if each value says which */
    bool is_sparse;          /* its data lists tiles with their places, as LDtk's does */
    struct block *blocks;
    size_t block_count;

    bool has_objects_loaded;
    struct object *objects;
    size_t object_count, object_capacity;
};

struct level {
    struct documents *documents;
    struct document *document; /* that has the layers */
    json_t *kept;              /* a list of the other nodes that the level points into */
    struct point corner, size;
    double tile_size; /* for want of a layer's */
    struct layer *layers;
    size_t layer_count;
    struct tileset *tilesets; /* the first `ranged_count` are in the order of their values */
    size_t tileset_count, ranged_count;
    const json_t *entity_kinds; /* LDtk's, whether or not this level has one of each */
    size_t work;

    /* These may need other files, so they wait until they are needed. */
    bool (*load_tileset)(struct level *level, struct tileset *tileset);
    bool (*load_objects)(struct level *level, struct layer *layer);
};

/* Free the level even if this fails. */
bool level_start(struct level *level, struct documents *documents, struct document *document);
void level_free(struct level *level);

/* These give NULL or false on failure, with the problem filled in. Nothing that they add moves. */
struct layer *level_add_layer(struct level *level, const json_t *node);
struct tileset *level_add_tileset(struct level *level, const json_t *node);
bool level_add_tag(struct level *level, struct tileset *tileset, struct tile_tag tag);
bool level_keep(struct level *level, json_t *node);

/* With room for its points, which the caller fills in. It lasts until the layer's next is added. */
struct object *level_add_object(struct level *level, struct layer *layer, size_t point_count);

/* Counts work, in tiles visited or the like, and refuses a level that takes too much. */
bool level_spend(struct level *level, size_t work);

bool level_need_tileset(struct level *level, struct tileset *tileset);
bool level_need_objects(struct level *level, struct layer *layer);

/* The tile that a layer's value stands for, flipped or not. */
struct tile level_tile(const struct level *level, const struct layer *layer, uint32_t value);
