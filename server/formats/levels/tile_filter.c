#include "formats/levels/tile_filter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "formats/yaml_table.h"

enum {
    TAG_WORK = 8,
    NAMED_TILE_WORK = 100,
};

/* A property goes by "name=value", and also by its name alone if it is true. */
static bool tag_is(const struct tile_tag *tag, const char *name)
{
    if (name_compare(tag->name, name) == 0)
        return *name && (!tag->value || name_compare(tag->value, "true") == 0);
    const char *own = tag->name;
    while (*own && ascii_lower(*own) == ascii_lower(*name))
        own++, name++;
    return tag->value && !*own && *name == '=' && name_compare(tag->value, name + 1) == 0;
}

static void offer_tag(struct choices *choices, const struct tile_tag *tag)
{
    char name[2 * NAME_SIZE];
    if (tag->value && name_compare(tag->value, "true") != 0) {
        snprintf(name, sizeof name, "%.60s=%.60s", tag->name, tag->value);
        choices_offer(choices, name);
    } else {
        choices_offer(choices, tag->name);
    }
}

static bool open_tileset(struct level *level, struct tileset *tileset)
{
    return level_need_tileset(level, tileset) && level_spend(level, tileset->tag_count * TAG_WORK);
}

bool search_tile_names(struct level *level, const char *name, struct choices *choices, bool *found)
{
    *found = false;
    for (size_t i = 0; i < level->tileset_count && !*found; i++) {
        struct tileset *tileset = &level->tilesets[i];
        if (!open_tileset(level, tileset))
            return false;
        for (size_t j = 0; j < tileset->tag_count; j++)
            *found |= tag_is(&tileset->tags[j], name);
    }
    for (size_t i = 0; i < level->tileset_count && !*found; i++)
        for (size_t j = 0; j < level->tilesets[i].tag_count; j++)
            offer_tag(choices, &level->tilesets[i].tags[j]);
    return true;
}

static uint64_t key_of(size_t tileset, uint32_t id)
{
    return (uint64_t)tileset << 32 | id;
}

static bool refuse_name(struct tile_filter *filter, const yaml_node_t *node)
{
    const struct level *level = filter->level;
    struct choices choices = choices_for(yaml_text(node));
    for (size_t i = 0; i < level->tileset_count; i++)
        for (size_t j = 0; !filter->uses[i].ruled_out && j < level->tilesets[i].tag_count; j++)
            offer_tag(&choices, &level->tilesets[i].tags[j]);
    return yaml_refuse(filter->rules, node, "%s has no tile or value called '%s'%s",
                       level->document->path, yaml_text(node), choices_hint(&choices, "it has"));
}

static bool add_name(struct tile_filter *filter, const yaml_node_t *node)
{
    struct level *level = filter->level;
    size_t before = filter->named_count;
    for (size_t i = 0; i < level->tileset_count; i++) {
        struct tileset *tileset = &level->tilesets[i];
        if (filter->uses[i].ruled_out)
            continue;
        if (!open_tileset(level, tileset))
            return false;
        for (size_t j = 0; j < tileset->tag_count; j++) {
            if (!tag_is(&tileset->tags[j], yaml_text(node)))
                continue;
            if (!level_spend(level, NAMED_TILE_WORK))
                return false;
            if (!ARRAY_RESERVE(filter->named, filter->named_capacity, filter->named_count + 1))
                return document_out_of_memory(level->document);
            filter->named[filter->named_count++] = key_of(i, tileset->tags[j].id);
            filter->uses[i].has_name = true;
        }
    }
    return filter->named_count > before || refuse_name(filter, node);
}

bool is_tile_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static bool add_tile(struct tile_filter *filter, const yaml_node_t *node)
{
    static const struct field id_field = INT_FIELD("tiles", struct tile_number, id, 0, MAX_TILE_ID);
    if (!yaml_expect_scalar(filter->rules, node, "a tile"))
        return false;
    if (!is_tile_number(yaml_text(node)))
        return add_name(filter, node);
    struct tile_number number = {.node = node};
    if (!yaml_read_value(filter->rules, node, &id_field, &number))
        return false;
    size_t place =
        array_place_of_id(filter->numbers, filter->number_count, sizeof number, number.id);
    if (place == filter->number_count || filter->numbers[place].id != number.id) {
        array_open_gap(filter->numbers, filter->number_count++, place, sizeof number);
        filter->numbers[place] = number;
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool read_tiles(struct tile_filter *filter, const yaml_node_t *tiles)
{
    bool is_list = tiles->type == YAML_SEQUENCE_NODE;
    size_t count = is_list ? yaml_count(tiles) : 1;
    if (count == 0 || count > MAX_FILTER_TILES)
        return yaml_refuse(filter->rules, tiles, "'tiles' must have 1 to %d numbers or names",
                           MAX_FILTER_TILES);
    filter->numbers = calloc(count, sizeof *filter->numbers);
    if (!filter->numbers)
        return document_out_of_memory(filter->level->document);
    for (size_t i = 0; i < count; i++)
        if (!add_tile(filter, is_list ? yaml_value_at(filter->rules, tiles, i) : tiles))
            return false;
    if (filter->named_count > 0)
        qsort(filter->named, filter->named_count, sizeof *filter->named, compare_keys);
    return true;
}

static bool read_tileset(struct tile_filter *filter, const yaml_node_t *node)
{
    struct level *level = filter->level;
    if (!yaml_expect_scalar(filter->rules, node, "'tileset'"))
        return false;
    struct choices choices = choices_for(yaml_text(node));
    bool found = false;
    for (size_t i = level->tileset_count; i < MAX_TILESETS; i++)
        filter->uses[i].ruled_out = true;
    for (size_t i = 0; i < level->tileset_count; i++) {
        if (filter->uses[i].ruled_out)
            continue;
        if (!level_need_tileset(level, &level->tilesets[i]))
            return false;
        choices_offer(&choices, level->tilesets[i].name);
        filter->uses[i].ruled_out = name_compare(level->tilesets[i].name, yaml_text(node)) != 0;
        found |= !filter->uses[i].ruled_out;
    }
    return found ||
           yaml_refuse(filter->rules, node, "%s has no tileset '%s'%s", level->document->path,
                       yaml_text(node), choices_hint(&choices, "it has"));
}

static size_t index_of(const struct tile_filter *filter, const struct tileset *tileset)
{
    return (size_t)(tileset - filter->level->tilesets);
}

/* Where each layer has one tileset, as in LDtk, only those of the chosen layers count. */
static void keep_to_layers(struct tile_filter *filter, const bool layers[MAX_LAYERS])
{
    const struct level *level = filter->level;
    for (size_t i = 0; i < level->layer_count; i++)
        if (level->layers[i].tileset)
            filter->uses[index_of(filter, level->layers[i].tileset)].ruled_out = true;
    for (size_t i = 0; i < level->layer_count; i++)
        if (level->layers[i].tileset && layers[i])
            filter->uses[index_of(filter, level->layers[i].tileset)].ruled_out = false;
}

struct tile_filter *tile_filter_read(struct level *level, const bool layers[MAX_LAYERS],
                                     struct yaml_file *rules, const yaml_node_t *tiles,
                                     const yaml_node_t *tileset)
{
    struct tile_filter *filter = calloc(1, sizeof *filter);
    if (!filter) {
        document_out_of_memory(level->document);
        return NULL;
    }
    filter->level = level;
    filter->rules = rules;
    filter->takes_all = !tiles;
    filter->ids_met = choices_for("");
    keep_to_layers(filter, layers);
    if ((!tileset || read_tileset(filter, tileset)) && (!tiles || read_tiles(filter, tiles)))
        return filter;
    tile_filter_free(filter);
    return NULL;
}

void tile_filter_free(struct tile_filter *filter)
{
    if (!filter)
        return;
    free(filter->numbers);
    free(filter->named);
    free(filter);
}

bool tile_filter_concerns(const struct tile_filter *filter, const struct layer *layer)
{
    if (!layer->tileset)
        return true;
    struct tileset_use use = filter->uses[index_of(filter, layer->tileset)];
    return !use.ruled_out && (filter->takes_all || filter->number_count > 0 || use.has_name);
}

static bool takes_number(struct tile_filter *filter, struct tile tile)
{
    size_t place =
        array_place_of_id(filter->numbers, filter->number_count, sizeof *filter->numbers, tile.id);
    if (place == filter->number_count || filter->numbers[place].id != tile.id) {
        choices_offer_number(&filter->ids_met, tile.id);
        return false;
    }
    filter->numbers[place].met = true;
    if (!filter->numbered)
        filter->numbered = tile.tileset;
    else if (filter->numbered != tile.tileset)
        filter->also_numbered = tile.tileset;
    return true;
}

bool tile_filter_takes(struct tile_filter *filter, struct tile tile)
{
    if (!tile.tileset || filter->uses[index_of(filter, tile.tileset)].ruled_out)
        return false;
    size_t tileset = index_of(filter, tile.tileset);
    uint64_t key = key_of(tileset, tile.id);
    filter->uses[tileset].met = true;
    return filter->takes_all || takes_number(filter, tile) ||
           (filter->named_count > 0 &&
            bsearch(&key, filter->named, filter->named_count, sizeof key, compare_keys));
}

static bool refuse_ambiguity(struct tile_filter *filter)
{
    struct level *level = filter->level;
    struct tileset *first = &level->tilesets[index_of(filter, filter->numbered)];
    struct tileset *second = &level->tilesets[index_of(filter, filter->also_numbered)];
    return level_need_tileset(level, first) && level_need_tileset(level, second) &&
           yaml_refuse(filter->rules, filter->numbers[0].node,
                       "%s has tiles with these numbers from both '%s' and '%s'; add 'tileset' or "
                       "'layer' to say which",
                       level->document->path, first->name, second->name);
}

/* A number that no layer has must at least be one that a layer could have. Unless an IntGrid
 * defines it, another of the numbers must also have been met. */
static bool check_unmet(struct tile_filter *filter, const struct tile_number *number)
{
    struct level *level = filter->level;
    struct choices values = choices_for("");
    for (size_t i = 0; i < level->tileset_count; i++) {
        struct tileset *tileset = &level->tilesets[i];
        if (!filter->uses[i].met || !(tileset->is_int_grid || tileset == filter->numbered))
            continue;
        if (!open_tileset(level, tileset))
            return false;
        if (number->id < tileset->count)
            return true;
        for (size_t j = 0; j < tileset->tag_count; j++) {
            if (tileset->tags[j].id == number->id)
                return true;
            if (tileset->is_int_grid)
                choices_offer_number(&values, tileset->tags[j].id);
        }
    }
    return yaml_refuse(filter->rules, number->node, "%s has no %s %s there%s",
                       level->document->path, values.number_count ? "value" : "tile",
                       yaml_text(number->node),
                       choices_hint(values.number_count ? &values : &filter->ids_met, "it has"));
}

bool tile_filter_finish(struct tile_filter *filter, const bool layers[MAX_LAYERS])
{
    const struct level *level = filter->level;
    if (filter->also_numbered)
        return refuse_ambiguity(filter);
    for (size_t i = 0; i < level->layer_count; i++)
        if (layers[i] && level->layers[i].tileset)
            filter->uses[index_of(filter, level->layers[i].tileset)].met = true;
    for (size_t i = 0; i < filter->number_count; i++)
        if (!filter->numbers[i].met && !check_unmet(filter, &filter->numbers[i]))
            return false;
    return true;
}
