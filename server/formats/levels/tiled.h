/* Reads a map that Tiled saved, as XML or as JSON. */
#pragma once

#include "formats/levels/level.h"

bool tiled_read(struct level *level);

/* The rest is shared by the reader's files. */
bool tiled_load_tileset(struct level *level, struct tileset *tileset);
bool tiled_load_objects(struct level *level, struct layer *layer);

/* Tiled 1.9 wrote `class` where the versions before and after it write `type`. */
const char *tiled_class(const json_t *node);

/* A loaded tileset's node for the tile, or NULL, and the size of the tile's image in pixels. */
const json_t *tiled_tile_node(struct tile tile);
struct point tiled_image_size(struct tile tile);

/* How the map is drawn. */
struct projection {
    bool isometric;
    struct point tile; /* in pixels */
};

struct projection tiled_projection(struct document *map);

/* A step on the screen, in tiles. */
struct point tiles_from_screen(struct projection projection, struct point pixels);
