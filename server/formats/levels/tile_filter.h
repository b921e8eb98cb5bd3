/* Which tiles the rulebook means by its numbers and names. */
#pragma once

#include "formats/levels/choices.h"
#include "formats/levels/level.h"
#include "formats/yaml_file.h"

enum {
    MAX_FILTER_TILES = 4096
};

struct tile_filter {
    struct level *level;
    struct yaml_file *rules;
    bool takes_all; /* of the tilesets that are not ruled out */
    struct tileset_use {
        bool ruled_out;
        bool has_name; /* one that was asked for */
        bool met;      /* on the layers that were walked */
    } uses[MAX_TILESETS];

    /* Both are sorted. */
    struct tile_number {
        uint32_t id;
        const yaml_node_t *node;
        bool met;
    } * numbers;
    size_t number_count;
    uint64_t *named;
    size_t named_count, named_capacity;

    const struct tileset *numbered, *also_numbered; /* where the numbers were met */
    struct choices ids_met;
};

/* Either node may be NULL. `tiles` is one number or name, or a list of them. NULL on failure. */
struct tile_filter *tile_filter_read(struct level *level, const bool layers[MAX_LAYERS],
                                     struct yaml_file *rules, const yaml_node_t *tiles,
                                     const yaml_node_t *tileset);
void tile_filter_free(struct tile_filter *filter);

/* Whether the layer could have any of the tiles. */
bool tile_filter_concerns(const struct tile_filter *filter, const struct layer *layer);

bool tile_filter_takes(struct tile_filter *filter, struct tile tile);

/* When it has been shown the tiles of these layers: refuses numbers that must be mistakes. */
bool tile_filter_finish(struct tile_filter *filter, const bool layers[MAX_LAYERS]);

/* Looks through every tileset for a tile with the name. False on failure. */
bool search_tile_names(struct level *level, const char *name, struct choices *choices, bool *found);

bool is_tile_number(const char *text);
