#include "formats/levels/selection.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_WORK = 8
};

#define ONE_OR_LIST(shape, least, most) EITHER(LIST_OF(shape, least, most), shape)

#define PICK_FIELDS                                                                            \
    SHAPED_FIELD("layer", A_TEXT, HELP("A layer or group, by its name, class or Group/Name")), \
        SHAPED_FIELD("tiles", ONE_OR_LIST(A_TEXT, 1, MAX_FILTER_TILES),                        \
                     HELP("Only these tiles or IntGrid values, by number or name")),           \
        SHAPED_FIELD("tileset", A_TEXT, HELP("Only the tiles of this tileset"))

static const struct field exception_fields[] = {PICK_FIELDS, END_OF_FIELDS};

static const struct field pick_fields[] = {
    PICK_FIELDS,
    SHAPED_FIELD("except", ONE_OR_LIST(EITHER(A_TEXT, MAPPING_OF(exception_fields)), 0, MAX_PICKS),
                 HELP("Cells to leave out. With no other key, all the rest of the map is meant")),
    END_OF_FIELDS,
};

const struct shape selection_shape = {
    .kind = SHAPE_EITHER,
    .item = LIST_OF(EITHER(A_TEXT, MAPPING_OF(pick_fields)), 0, MAX_PICKS),
    .other = EITHER(A_TEXT, MAPPING_OF(pick_fields)),
};

struct reader {
    struct level *level;
    struct yaml_file *rules;
    enum preference preference;
    const struct field *fields;
};

/* Whether the first `length` bytes of a path are the layer's name, after any of its groups'. */
static bool has_path(const struct layer *layer, const char *path, size_t length)
{
    size_t own = strnlen(layer->name, length + 1);
    if (own > length)
        return false;
    size_t rest = length - own;
    for (size_t i = 0; i < own; i++)
        if (ascii_lower(layer->name[i]) != ascii_lower(path[rest + i]))
            return false;
    return rest == 0 ||
           (path[rest - 1] == '/' && layer->group && has_path(layer->group, path, rest - 1));
}

/* False if no layer that can hold anything has the name. A group comes before its layers. */
static bool pick_layers(struct pick *pick, const struct level *level, const char *name)
{
    bool found = false;
    for (size_t i = 0; *name && i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        pick->layers[i] =
            layer->kind != LAYER_IMAGE &&
            (has_path(layer, name, strlen(name)) || name_compare(layer->class, name) == 0 ||
             (layer->group && pick->layers[layer->group - level->layers]));
        found |= pick->layers[i];
    }
    return found;
}

static void pick_every_layer(struct pick *pick, const struct level *level)
{
    for (size_t i = 0; i < level->layer_count; i++)
        pick->layers[i] = true;
}

void offer_layers(const struct level *level, struct choices *choices)
{
    for (size_t i = 0; i < level->layer_count; i++)
        if (level->layers[i].kind != LAYER_IMAGE)
            choices_offer(choices, level->layers[i].name);
}

static bool is_image_layer(const struct level *level, const char *name)
{
    for (size_t i = 0; i < level->layer_count; i++)
        if (level->layers[i].kind == LAYER_IMAGE && has_path(&level->layers[i], name, strlen(name)))
            return true;
    return false;
}

static bool refuse_name(const struct reader *reader, const yaml_node_t *node, const char *kinds,
                        struct choices *choices)
{
    const char *path = reader->level->document->path;
    if (is_image_layer(reader->level, yaml_text(node)))
        return yaml_refuse(reader->rules, node, "'%s' in %s is an image layer, which has no cells",
                           yaml_text(node), path);
    return yaml_refuse(reader->rules, node, "%s has no %s '%s'%s", path, kinds, yaml_text(node),
                       choices_hint(choices, "it has"));
}

bool object_is(const struct object *object, const char *name)
{
    return *name &&
           (name_compare(object->class, name) == 0 || name_compare(object->name, name) == 0);
}

static void pick_objects(struct pick *pick, const struct level *level, const char *name)
{
    pick->object_name = name;
    for (size_t i = 0; i < level->layer_count; i++)
        pick->layers[i] = level->layers[i].kind == LAYER_OBJECTS;
}

static bool search_objects(struct level *level, const char *name, bool *found)
{
    *found = false;
    for (size_t i = 0; i < json_array_size(level->entity_kinds); i++)
        *found |=
            name_compare(text_in(json_array_get(level->entity_kinds, i), "identifier"), name) == 0;
    for (size_t i = 0; i < level->layer_count && !*found; i++) {
        struct layer *layer = &level->layers[i];
        if (!level_need_objects(level, layer) ||
            !level_spend(level, layer->object_count * NAME_WORK))
            return false;
        for (size_t j = 0; j < layer->object_count; j++)
            *found |= object_is(&layer->objects[j], name);
    }
    return true;
}

static void offer_objects(const struct level *level, struct choices *choices)
{
    for (size_t i = 0; i < json_array_size(level->entity_kinds); i++)
        choices_offer(choices, text_in(json_array_get(level->entity_kinds, i), "identifier"));
    for (size_t i = 0; i < level->layer_count; i++) {
        for (size_t j = 0; j < level->layers[i].object_count; j++) {
            choices_offer(choices, level->layers[i].objects[j].class);
            choices_offer(choices, level->layers[i].objects[j].name);
        }
    }
}

/* A number with no layer or tileset means an IntGrid's value, if the level has any IntGrid. */
static void prefer_int_grids(struct pick *pick, const struct level *level)
{
    bool has_int_grid = false;
    for (size_t i = 0; i < level->tileset_count; i++)
        has_int_grid |= level->tilesets[i].is_int_grid;
    for (size_t i = 0; has_int_grid && i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        if (layer->is_sparse && !pick->filter->uses[layer->tileset - level->tilesets].has_name)
            pick->layers[i] = false;
    }
}

static bool pick_tiles(const struct reader *reader, struct pick *pick, const yaml_node_t *tiles,
                       const yaml_node_t *tileset, bool has_layer)
{
    const struct level *level = reader->level;
    if (!has_layer)
        pick_every_layer(pick, level);
    pick->filter = tile_filter_read(reader->level, pick->layers, reader->rules, tiles, tileset);
    if (!pick->filter)
        return false;
    if (!has_layer && !tileset)
        prefer_int_grids(pick, level);
    for (size_t i = 0; i < level->layer_count; i++)
        pick->layers[i] &= tile_filter_concerns(pick->filter, &level->layers[i]);
    return true;
}

/* A misspelt layer leads to a search of other files, so a fault there must not hide it. */
static bool refuse_unsearched(const struct reader *reader, const yaml_node_t *node,
                              struct choices *choices)
{
    struct problem cause = *reader->rules->problem;
    return yaml_refuse(reader->rules, node,
                       "%s has no layer '%s'%s (nor could its objects and tiles be searched: %s)",
                       reader->level->document->path, yaml_text(node),
                       choices_hint(choices, "it has"), cause.text);
}

static bool read_name(const struct reader *reader, struct pick *pick, const yaml_node_t *node)
{
    struct level *level = reader->level;
    const char *name = yaml_text(node);
    bool is_layer = pick_layers(pick, level, name);
    if (is_layer && reader->preference == PREFER_LAYERS)
        return true;
    if (!is_layer && is_tile_number(name))
        return pick_tiles(reader, pick, node, NULL, false);

    struct choices choices = choices_for(name);
    offer_layers(level, &choices);
    bool found;
    if (!search_objects(level, name, &found))
        return reader->preference == PREFER_LAYERS && refuse_unsearched(reader, node, &choices);
    if (found)
        pick_objects(pick, level, name);
    if (found || is_layer)
        return true;
    if (!search_tile_names(level, name, &choices, &found))
        return refuse_unsearched(reader, node, &choices);
    if (found)
        return pick_tiles(reader, pick, node, NULL, false);
    offer_objects(level, &choices);
    return refuse_name(reader, node, "layer, object or tile called", &choices);
}

static bool read_layer(const struct reader *reader, struct pick *pick, const yaml_node_t *node)
{
    if (!yaml_expect_scalar(reader->rules, node, "'layer'"))
        return false;
    if (pick_layers(pick, reader->level, yaml_text(node)))
        return true;
    struct choices choices = choices_for(yaml_text(node));
    offer_layers(reader->level, &choices);
    return refuse_name(reader, node, "layer", &choices);
}

static bool read_picks(const struct reader *reader, struct selection *selection,
                       const yaml_node_t *node);

static bool read_pick(const struct reader *reader, struct pick *pick, const yaml_node_t *node)
{
    struct yaml_file *rules = reader->rules;
    if (!yaml_is_mapping(node))
        return yaml_expect_scalar(rules, node, "a layer's name") && read_name(reader, pick, node);
    if (!yaml_read_fields(rules, node, "a part of a level", reader->fields, pick))
        return false;
    if (yaml_count(node) == 0)
        return yaml_refuse(rules, node, "this needs a 'layer', 'tiles' or a 'tileset'");
    const yaml_node_t *layer = yaml_find(rules, node, "layer");
    const yaml_node_t *tiles = yaml_find(rules, node, "tiles");
    const yaml_node_t *tileset = yaml_find(rules, node, "tileset");
    const yaml_node_t *except = yaml_find(rules, node, "except");
    const struct reader inner = {reader->level, rules, PREFER_LAYERS, exception_fields};
    pick->is_whole_map = !layer && !tiles && !tileset;
    return (!layer || read_layer(reader, pick, layer)) &&
           ((!tiles && !tileset) || pick_tiles(reader, pick, tiles, tileset, layer != NULL)) &&
           (!except || read_picks(&inner, &pick->except, except));
}

static bool make_picks(struct selection *selection, struct level *level, size_t count)
{
    selection->picks = calloc(count + 1, sizeof *selection->picks);
    selection->count = selection->picks ? count : 0;
    return selection->picks || document_out_of_memory(level->document);
}

static bool read_picks(const struct reader *reader, struct selection *selection,
                       const yaml_node_t *node)
{
    bool is_list = node->type == YAML_SEQUENCE_NODE;
    size_t count = is_list ? yaml_count(node) : 1;
    if (count > MAX_PICKS)
        return yaml_refuse(reader->rules, node, "this list may have up to %d items", MAX_PICKS);
    if (!make_picks(selection, reader->level, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_pick(reader, &selection->picks[i],
                       is_list ? yaml_value_at(reader->rules, node, i) : node))
            return false;
    return true;
}

bool selection_read(struct selection *selection, struct level *level, struct yaml_file *rules,
                    const yaml_node_t *node, enum preference preference)
{
    return read_picks(&(struct reader){level, rules, preference, pick_fields}, selection, node);
}

bool selection_of_objects(struct selection *selection, struct level *level, const char *name)
{
    if (!make_picks(selection, level, 1))
        return false;
    pick_objects(selection->picks, level, name);
    return true;
}

void selection_free(struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        tile_filter_free(selection->picks[i].filter);
        selection_free(&selection->picks[i].except);
    }
    free(selection->picks);
}
