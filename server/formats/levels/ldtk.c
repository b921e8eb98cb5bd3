#include "formats/levels/ldtk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/levels/choices.h"

enum {
    MAX_PIXELS = 1 << 24
};

struct level_search {
    const char *wanted; /* "Level" or "World/Level"; NULL for any */
    struct choices choices;
    const json_t *found;
    size_t count;
};

static void search_world(struct level_search *search, const json_t *world)
{
    const char *world_name = text_in(world, "identifier");
    const json_t *levels = json_object_get(world, "levels");
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *node = json_array_get(levels, i);
        const char *name = text_in(node, "identifier");
        char path[256];
        snprintf(path, sizeof path, "%s%s%s", world_name, *world_name ? "/" : "", name);
        bool matches = !search->wanted || name_compare(search->wanted, name) == 0 ||
                       name_compare(search->wanted, path) == 0;
        if (matches && search->count++ == 0)
            search->choices = choices_for("");
        if (matches)
            search->found = node;
        if (matches || search->count == 0)
            choices_offer(&search->choices, path);
    }
}

static const json_t *find_level(const struct document *project, struct yaml_file *rules,
                                const yaml_node_t *map)
{
    const yaml_node_t *given = yaml_find(rules, map, "level");
    if (given && !yaml_expect_scalar(rules, given, "'level'"))
        return NULL;
    struct level_search search = {.wanted = given ? yaml_text(given) : NULL,
                                  .choices = choices_for(yaml_text(given))};
    search_world(&search, project->root);
    const json_t *worlds = json_object_get(project->root, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++)
        search_world(&search, json_array_get(worlds, i));
    if (search.count == 1)
        return search.found;
    if (search.count > 1)
        yaml_refuse(rules, given ? given : map, "'level' must say which level of %s is meant%s",
                    project->path, choices_hint(&search.choices, "it may be one of"));
    else
        yaml_refuse(rules, given ? given : map, "%s has no level '%s'%s", project->path,
                    yaml_text(given), choices_hint(&search.choices, "it has"));
    return NULL;
}

/* The item of a list whose `uid` is the value of a node's member, or NULL. */
static const json_t *find_by_uid(struct level *level, const json_t *list, const json_t *node,
                                 const char *key)
{
    if (!level_spend(level, json_array_size(list)))
        return NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_object_get(json_array_get(list, i), "uid"), json_object_get(node, key)))
            return json_array_get(list, i);
    return NULL;
}

/* Each value has a tag, with or without a name, so that the tileset is known to have it. */
static bool load_int_grid(struct level *level, struct tileset *tileset)
{
    const json_t *groups = json_object_get(tileset->node, "intGridValuesGroups");
    const json_t *values = json_object_get(tileset->node, "intGridValues");
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *node = json_array_get(values, i);
        uint32_t id = (uint32_t)document_whole(tileset->document, node, "value", 1, MAX_TILE_ID,
                                               (int64_t)i + 1);
        const json_t *group = find_by_uid(level, groups, node, "groupUid");
        struct tile_tag own = {id, text_in(node, "identifier"), NULL};
        struct tile_tag shared = {id, text_in(group, "identifier"), NULL};
        if (!level_add_tag(level, tileset, own) || !level_add_tag(level, tileset, shared))
            return false;
    }
    return true;
}

static bool load_enum_tags(struct level *level, struct tileset *tileset)
{
    const json_t *tags = json_object_get(tileset->node, "enumTags");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *name = text_in(json_array_get(tags, i), "enumValueId");
        const json_t *ids = json_object_get(json_array_get(tags, i), "tileIds");
        for (size_t j = 0; j < json_array_size(ids); j++) {
            double id = json_number_value(json_array_get(ids, j));
            if (id >= 0 && id <= MAX_TILE_ID &&
                !level_add_tag(level, tileset, (struct tile_tag){(uint32_t)id, name, NULL}))
                return false;
        }
    }
    int64_t columns = document_whole(tileset->document, tileset->node, "__cWid", 0, MAX_PIXELS, 0);
    int64_t rows = document_whole(tileset->document, tileset->node, "__cHei", 0, MAX_PIXELS, 0);
    tileset->count = columns * rows > 0 && columns * rows < MAX_TILE_ID ? (uint32_t)(columns * rows)
                                                                        : MAX_TILE_ID;
    return true;
}

static bool load_tileset(struct level *level, struct tileset *tileset)
{
    return (tileset->is_int_grid ? load_int_grid : load_enum_tags)(level, tileset) &&
           !tileset->document->refused && !level->document->refused;
}

static bool read_pair(const json_t *node, const char *key, struct point *pair)
{
    const json_t *x = json_array_get(json_object_get(node, key), 0);
    const json_t *y = json_array_get(json_object_get(node, key), 1);
    *pair = (struct point){json_number_value(x), json_number_value(y)};
    return json_is_number(x) && json_is_number(y) && fabs(pair->x) <= MAX_PIXELS &&
           fabs(pair->y) <= MAX_PIXELS;
}

static bool read_entity(struct level *level, struct layer *layer, const json_t *node)
{
    struct point at;
    struct point pivot;
    if (!read_pair(node, "px", &at) || !read_pair(node, "__pivot", &pivot))
        return document_refuse(level->document, node, "an entity needs 'px' and '__pivot'");
    double width = document_number(level->document, node, "width", 0);
    double height = document_number(level->document, node, "height", 0);
    struct object *object = level_add_object(level, layer, 4);
    if (!object)
        return false;
    object->node = node;
    object->class = text_in(node, "__identifier");
    double left = layer->offset.x + at.x - pivot.x * width;
    double top = layer->offset.y + at.y - pivot.y * height;
    object->points[0] = (struct point){left, top};
    object->points[1] = (struct point){left + width, top};
    object->points[2] = (struct point){left + width, top + height};
    object->points[3] = (struct point){left, top + height};
    return !level->document->refused;
}

static bool load_entities(struct level *level, struct layer *layer)
{
    const json_t *nodes = json_object_get(layer->node, "entityInstances");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (!read_entity(level, layer, json_array_get(nodes, i)))
            return false;
    return true;
}

/* An IntGrid layer's definition serves as its tileset. */
static bool attach_tileset(struct level *level, struct layer *layer, struct document *project)
{
    const json_t *definitions = json_object_get(project->root, "defs");
    const json_t *node = layer->is_sparse
                             ? find_by_uid(level, json_object_get(definitions, "tilesets"),
                                           layer->node, "__tilesetDefUid")
                             : find_by_uid(level, json_object_get(definitions, "layers"),
                                           layer->node, "layerDefUid");
    for (size_t i = 0; node && i < level->tileset_count; i++)
        if (level->tilesets[i].node == node)
            layer->tileset = &level->tilesets[i];
    if (!layer->tileset && !(layer->tileset = level_add_tileset(level, node)))
        return false;
    layer->tileset->name = text_in(node, "identifier");
    layer->tileset->document = project;
    layer->tileset->is_int_grid = !layer->is_sparse;
    layer->tileset->first_value = layer->is_sparse;
    return true;
}

static bool read_tiles(struct level *level, struct layer *layer, const char *key)
{
    struct document *document = level->document;
    const json_t *node = layer->node;
    struct block *block = layer->blocks = calloc(1, sizeof *block);
    if (!block)
        return document_out_of_memory(document);
    layer->block_count = 1;
    *block = (struct block){.node = node, .data = json_object_get(node, key)};
    if (layer->is_sparse)
        return true;
    if (!block->data && json_object_get(node, "intGrid"))
        return document_refuse(document, node,
                               "LDtk before 0.8 is not supported; save the project in a later one");
    block->width = (int)document_whole(document, node, "__cWid", 1, INT16_MAX, 0);
    block->height = (int)document_whole(document, node, "__cHei", 1, INT16_MAX, 0);
    return true;
}

static bool read_layer(struct level *level, const json_t *node, struct document *project)
{
    struct document *document = level->document;
    struct layer *layer = level_add_layer(level, node);
    if (!layer)
        return false;
    layer->name = text_in(node, "__identifier");
    layer->offset.x = document_number(document, node, "__pxTotalOffsetX", 0);
    layer->offset.y = document_number(document, node, "__pxTotalOffsetY", 0);
    layer->tile_size = (double)document_whole(document, node, "__gridSize", 1, MAX_PIXELS, 0);

    const char *type = text_in(node, "__type");
    if (strcmp(type, "Entities") == 0) {
        layer->kind = LAYER_OBJECTS;
        return true;
    }
    const char *key = strcmp(type, "IntGrid") == 0     ? "intGridCsv"
                      : strcmp(type, "Tiles") == 0     ? "gridTiles"
                      : strcmp(type, "AutoLayer") == 0 ? "autoLayerTiles"
                                                       : NULL;
    if (!key)
        return document_refuse(document, node, "a layer of the type '%s' is not supported", type);
    layer->kind = LAYER_TILES;
    layer->is_sparse = strcmp(type, "IntGrid") != 0;
    return read_tiles(level, layer, key) && attach_tileset(level, layer, project);
}

static bool read_layers(struct level *level, const json_t *node, struct document *project)
{
    struct document *document = level->document;
    size_t length;
    const char *list = unparsed_list(document, json_object_get(node, "layerInstances"), &length);
    if (!list)
        return document_refuse(document, node, "the level has no 'layerInstances'");
    json_t *layers = json_tree(document, list, length);
    if (!layers || !level_keep(level, layers))
        return false;
    for (size_t i = 0; i < json_array_size(layers) && !document->refused; i++)
        if (!read_layer(level, json_array_get(layers, i), project))
            return false;
    return !document->refused;
}

bool ldtk_read(struct level *level, struct yaml_file *rules, const yaml_node_t *map)
{
    struct document *project = level->document;
    const json_t *node = find_level(project, rules, map);
    if (!node)
        return false;
    level->load_tileset = load_tileset;
    level->load_objects = load_entities;
    level->entity_kinds = json_object_get(json_object_get(project->root, "defs"), "entities");
    level->tile_size =
        (double)document_whole(project, project->root, "defaultGridSize", 1, MAX_PIXELS, 16);

    const char *path = text_in(node, "externalRelPath");
    if (*path && !json_is_object(json_object_get(node, "layerInstances"))) {
        struct document *own = documents_follow(level->documents, project, node, path);
        if (!own)
            return false;
        level->document = own;
        node = own->root;
    }
    level->size.x = (double)document_whole(level->document, node, "pxWid", 1, MAX_PIXELS, 0);
    level->size.y = (double)document_whole(level->document, node, "pxHei", 1, MAX_PIXELS, 0);
    return !project->refused && read_layers(level, node, project);
}
