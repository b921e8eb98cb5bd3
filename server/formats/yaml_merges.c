#include "formats/yaml_merges.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/names.h"

/* A short file can merge a large mapping into many others. */
enum {
    MAX_MERGED_KEYS = 500000
};

enum progress {
    UNSEEN,
    OPEN,
    MERGED,
};

/* A pair that the mapping may end up with. */
struct offer {
    yaml_node_pair_t pair;
    const char *key;
    size_t source; /* 0 for the mapping's own, then 1 for the first that it merges, and so on */
    size_t order;
};

struct merger {
    struct yaml_file *file;
    unsigned char *progress; /* by node id */
    struct offer *offers;
    size_t offer_count, offer_capacity;
    size_t spent; /* of MAX_MERGED_KEYS */
};

static yaml_node_t *node_at(const struct merger *merger, int id)
{
    return yaml_document_get_node(&merger->file->document, id);
}

static bool out_of_memory(const struct merger *merger)
{
    return problem_out_of_memory(merger->file->problem, merger->file->path);
}

static bool is_merge_key(const yaml_node_t *key)
{
    return strcmp(yaml_text(key), "<<") == 0 && key->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static bool spend(struct merger *merger, const yaml_node_t *merge_key, size_t keys)
{
    merger->spent += keys;
    return merger->spent <= MAX_MERGED_KEYS ||
           yaml_refuse(merger->file, merge_key, "the file's merges involve more than %d keys",
                       MAX_MERGED_KEYS);
}

static bool offer_pairs(struct merger *merger, const yaml_node_t *merge_key,
                        const yaml_node_t *mapping, size_t source)
{
    for (size_t i = 0; i < yaml_count(mapping); i++) {
        const yaml_node_t *key = yaml_key_at(merger->file, mapping, i);
        if (key == merge_key)
            continue;
        /* A key that is too long to be a name takes as long to compare as several. */
        if (!spend(merger, merge_key, 1 + strlen(yaml_text(key)) / NAME_SIZE))
            return false;
        if (!ARRAY_RESERVE(merger->offers, merger->offer_capacity, merger->offer_count + 1))
            return out_of_memory(merger);
        merger->offers[merger->offer_count] = (struct offer){
            mapping->data.mapping.pairs.start[i], yaml_text(key), source, merger->offer_count};
        merger->offer_count++;
    }
    return true;
}

/* An alias has no position of its own, so these faults are placed at the `<<`. */
static bool offer_source(struct merger *merger, const yaml_node_t *merge_key, int id, size_t source)
{
    const yaml_node_t *mapping = node_at(merger, id);
    if (!yaml_is_mapping(mapping))
        return yaml_refuse(merger->file, merge_key,
                           "'<<' takes a mapping or a list of them, as in `<<: *base` or "
                           "`<<: [*first, *second]`");
    if (merger->progress[id] != MERGED)
        return yaml_refuse(merger->file, merge_key,
                           "'<<' cannot merge the mapping on line %zu, which it is inside",
                           mapping->start_mark.line + 1);
    return spend(merger, merge_key, yaml_count(mapping) == 0) &&
           offer_pairs(merger, merge_key, mapping, source);
}

static bool offer_sources(struct merger *merger, yaml_node_pair_t merge)
{
    const yaml_node_t *key = node_at(merger, merge.key);
    const yaml_node_t *list = node_at(merger, merge.value);
    if (list->type != YAML_SEQUENCE_NODE)
        return offer_source(merger, key, merge.value, 1);
    for (size_t i = 0; i < yaml_count(list); i++)
        if (!offer_source(merger, key, list->data.sequence.items.start[i], i + 1))
            return false;
    return true;
}

static int compare_order(const void *a, const void *b)
{
    size_t first = ((const struct offer *)a)->order;
    size_t second = ((const struct offer *)b)->order;
    return (first > second) - (first < second);
}

static int compare_keys(const void *a, const void *b)
{
    int by_key = name_compare(((const struct offer *)a)->key, ((const struct offer *)b)->key);
    return by_key != 0 ? by_key : compare_order(a, b);
}

/* A key that one source repeats stays repeated, for the mapping's reader to refuse. */
static void drop_overridden(struct merger *merger)
{
    struct offer *offers = merger->offers;
    if (merger->offer_count == 0)
        return;
    qsort(offers, merger->offer_count, sizeof *offers, compare_keys);
    size_t kept = 1;
    for (size_t i = 1; i < merger->offer_count; i++)
        if (offers[i].source == offers[kept - 1].source ||
            name_compare(offers[i].key, offers[kept - 1].key) != 0)
            offers[kept++] = offers[i];
    merger->offer_count = kept;
    qsort(offers, kept, sizeof *offers, compare_order);
}

static bool merge_into(struct merger *merger, int id)
{
    yaml_node_t *mapping = node_at(merger, id);
    yaml_node_pair_t merge = {0};
    for (size_t i = 0; i < yaml_count(mapping); i++) {
        const yaml_node_t *key = yaml_key_at(merger->file, mapping, i);
        if (!is_merge_key(key))
            continue;
        if (merge.key)
            return yaml_refuse(merger->file, key,
                               "'<<' is already set on line %zu; to merge several mappings, write "
                               "`<<: [*first, *second]`",
                               node_at(merger, merge.key)->start_mark.line + 1);
        merge = mapping->data.mapping.pairs.start[i];
    }
    if (!merge.key)
        return true;

    merger->offer_count = 0;
    if (!offer_pairs(merger, node_at(merger, merge.key), mapping, 0) ||
        !offer_sources(merger, merge))
        return false;
    drop_overridden(merger);
    mapping->data.mapping.pairs.top = mapping->data.mapping.pairs.start;
    for (size_t i = 0; i < merger->offer_count; i++) {
        yaml_node_pair_t pair = merger->offers[i].pair;
        if (!yaml_document_append_mapping_pair(&merger->file->document, id, pair.key, pair.value))
            return out_of_memory(merger);
    }
    return true;
}

/* The id of a list's item, or of a mapping's keys and values by turns. 0 after the last. */
static int child_at(const yaml_node_t *node, size_t index)
{
    if (!yaml_is_mapping(node))
        return index < yaml_count(node) ? node->data.sequence.items.start[index] : 0;
    if (index / 2 >= yaml_count(node))
        return 0;
    yaml_node_pair_t pair = node->data.mapping.pairs.start[index / 2];
    return index % 2 == 0 ? pair.key : pair.value;
}

/* Merges each mapping where it ends in the text. An alias comes after its anchor, so what it names
 * is by then either merged or still open, and the walk goes no deeper than the text is nested. */
static bool walk(struct merger *merger)
{
    struct step {
        int id;
        size_t children_seen;
    } path[MAX_DEPTH + 1] = {{.id = YAML_ROOT_ID}};
    merger->progress[YAML_ROOT_ID] = OPEN;
    for (size_t depth = 1; depth > 0;) {
        struct step *step = &path[depth - 1];
        const yaml_node_t *node = node_at(merger, step->id);
        int child = child_at(node, step->children_seen++);
        if (!child) {
            if (yaml_is_mapping(node) && !merge_into(merger, step->id))
                return false;
            merger->progress[step->id] = MERGED;
            depth--;
        } else if (merger->progress[child] == UNSEEN) {
            merger->progress[child] = OPEN;
            path[depth++] = (struct step){.id = child};
        }
    }
    return true;
}

bool yaml_apply_merges(struct yaml_file *file)
{
    if (!file->root)
        return true;
    struct merger merger = {.file = file, .progress = calloc(yaml_node_count(file) + 1, 1)};
    bool merged = merger.progress ? walk(&merger) : out_of_memory(&merger);
    free(merger.progress);
    free(merger.offers);
    return merged;
}
