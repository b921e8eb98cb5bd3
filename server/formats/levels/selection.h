/* The parts of a level that one of the rulebook's keys, such as `wall`, picks. */
#pragma once

#include "formats/levels/canvas.h"
#include "formats/levels/tile_filter.h"
#include "formats/yaml_table.h"

enum {
    MAX_PICKS = 64 /* in one list */
};

extern const struct shape selection_shape;

struct selection {
    struct pick *picks;
    size_t count;
};

struct pick {
    bool layers[MAX_LAYERS];
    bool is_whole_map;
    const char *object_name;    /* if set, only the layers' objects of this class or name */
    struct tile_filter *filter; /* if set, only these of the layers' tiles and tile objects */
    struct selection except;
};

/* What a bare name means, if a layer and an object both have it. */
enum preference {
    PREFER_LAYERS,
    PREFER_OBJECTS,
};

/* Free the selection even if these fail. The second picks any objects that have the name. */
bool selection_read(struct selection *selection, struct level *level, struct yaml_file *rules,
                    const yaml_node_t *node, enum preference preference);
bool selection_of_objects(struct selection *selection, struct level *level, const char *name);
void selection_free(struct selection *selection);

bool object_is(const struct object *object, const char *name);

/* For a message: the names of the level's layers. */
void offer_layers(const struct level *level, struct choices *choices);
