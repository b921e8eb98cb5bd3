#include "formats/rulebook_section.h"

#include <stdlib.h>
#include <string.h>

#include "formats/number.h"
#include "formats/spelling.h"

static bool check_name(struct yaml_file *file, const struct section *section,
                       const yaml_node_t *mapping, size_t index)
{
    const yaml_node_t *key = yaml_key_at(file, mapping, index);
    const char *name = yaml_text(key);
    if (index == MAX_NAMES)
        return yaml_refuse(file, key, "there are more than %d %s", MAX_NAMES, section->key);

    const char *fault = section->name_fault ? section->name_fault(name, strlen(name))
                                            : name_fault(name, strlen(name), NAME_SIZE);
    return !fault || yaml_refuse(file, key, "the name '%.80s' %s", name, fault);
}

struct definition {
    char name[NAME_SIZE];
    const yaml_node_t *node;
    size_t order;
};

static int compare_definitions(const void *a, const void *b)
{
    const struct definition *first = a;
    const struct definition *second = b;
    int by_name = name_compare(first->name, second->name);
    return by_name != 0 ? by_name : (first->order > second->order) - (first->order < second->order);
}

static bool refuse_repeat(struct yaml_file *file, const yaml_node_t *name,
                          const yaml_node_t *earlier)
{
    const char *path = yaml_path_of(file, earlier);
    bool elsewhere = path != yaml_path_of(file, name);
    return yaml_refuse(
        file, name, "'%s' is already defined on line %zu%s%.512s%s", yaml_text(name),
        earlier->start_mark.line + 1, elsewhere ? " of " : "", elsewhere ? path : "",
        strcmp(yaml_text(name), yaml_text(earlier)) != 0 ? "; names ignore letter case" : "");
}

static bool check_repeats(struct yaml_file *file, const yaml_node_t *section)
{
    struct definition *list = calloc(yaml_count(section) + 1, sizeof *list);
    if (!list)
        return problem_out_of_memory(file->problem, file->path);
    size_t count = yaml_count(section);
    for (size_t i = 0; i < count; i++) {
        list[i] = (struct definition){.node = yaml_key_at(file, section, i), .order = i};
        name_copy(list[i].name, NAME_SIZE, yaml_text(list[i].node));
    }
    qsort(list, count, sizeof *list, compare_definitions);

    const struct definition *repeat = NULL;
    for (size_t i = 1; i < count; i++)
        if (name_compare(list[i].name, list[i - 1].name) == 0 &&
            (!repeat || list[i].order < repeat->order))
            repeat = &list[i];
    bool fine = !repeat || refuse_repeat(file, repeat->node, repeat[-1].node);
    free(list);
    return fine;
}

static size_t count_built_ins(const struct section *section)
{
    size_t count = 0;
    while (section->built_ins && section->built_ins[count])
        count++;
    return count;
}

void *rulebook_read_section(struct yaml_file *file, const struct section *section,
                            const void *context, size_t *count)
{
    const yaml_node_t *parent =
        section->within ? yaml_find(file, file->root, section->within) : file->root;
    const yaml_node_t *mapping = yaml_find(file, parent, section->key);
    if (!yaml_expect_mapping(file, mapping, section->key))
        return NULL;
    size_t written = yaml_count(mapping);
    for (size_t i = 0; i < written; i++)
        if (!check_name(file, section, mapping, i))
            return NULL;
    if (!check_repeats(file, mapping))
        return NULL;

    size_t most = written + count_built_ins(section);
    char *items = calloc(most + 1, section->item_size); /* not NULL even if empty */
    if (!items) {
        problem_out_of_memory(file->problem, file->path);
        return NULL;
    }

    *count = 0;
    for (size_t i = 0; i < most; i++) {
        bool built_in = i >= written;
        const char *name =
            built_in ? section->built_ins[i - written] : yaml_text(yaml_key_at(file, mapping, i));
        if (built_in && yaml_find(file, mapping, name))
            continue;
        const yaml_node_t *node = built_in ? NULL : yaml_value_at(file, mapping, i);
        char *item = items + (*count)++ * section->item_size;
        if (!section->read(file, node, name, context, item)) {
            for (size_t done = 0; section->discard && done + 1 < *count; done++)
                section->discard(items + done * section->item_size);
            free(items);
            *count = 0;
            return NULL;
        }
        name_copy(item, NAME_SIZE, name);
    }
    named_sort(items, *count, section->item_size);
    return items;
}

const void *rulebook_refer(struct yaml_file *file, const yaml_node_t *node, const char *kind,
                           const void *items, size_t count, size_t item_size)
{
    char what[32];
    snprintf(what, sizeof what, "the %s's name", kind);
    if (!yaml_expect_scalar(file, node, what))
        return NULL;
    struct spelling spelling = {.typed = yaml_text(node)};
    const void *item = named_find(items, count, item_size, spelling.typed);
    for (size_t i = 0; !item && i < count; i++)
        spelling_offer(&spelling, (const char *)items + i * item_size);
    if (!item)
        yaml_refuse(file, node, "no %s is named '%.80s'%s", kind, spelling.typed, spelling.hint);
    return item;
}

bool rulebook_refuse_type_or_tag(struct yaml_file *file, const yaml_node_t *node,
                                 const struct rulebook *rules)
{
    struct spelling spelling = {.typed = yaml_text(node)};
    for (const struct enemy_type *type = rules->types; type < rules->types + rules->type_count;
         type++) {
        spelling_offer(&spelling, type->name);
        for (int i = 0; i < type->tag_count; i++)
            spelling_offer(&spelling, type->tags[i]);
    }
    return yaml_refuse(file, node, "no enemy or tag is named '%.80s'%s", spelling.typed,
                       spelling.hint);
}

bool rulebook_read_target(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                          const struct rulebook *rules, double *target)
{
    const struct field number = {
        .key = key, .kind = FIELD_DOUBLE, .size = sizeof *target, .most = HARDEST};
    const yaml_node_t *node = yaml_find(file, mapping, key);
    const struct difficulty_model *model = &rules->difficulty;
    struct spelling spelling = {.typed = yaml_text(node)};
    if (!node)
        return true;
    if (!*spelling.typed || number_parse(spelling.typed, PLAIN_NUMBER, target))
        return yaml_read_value(file, node, &number, target);
    for (size_t i = 0; i < model->target_count; i++) {
        if (name_compare(model->targets[i].name, spelling.typed) == 0) {
            *target = model->targets[i].difficulty;
            return true;
        }
        spelling_offer(&spelling, model->targets[i].name);
    }
    return yaml_refuse(file, node,
                       "%s must be a number or one of the rulebook's targets, not '%.80s'%s", key,
                       spelling.typed, spelling.hint);
}

const yaml_node_t *rulebook_blame(struct yaml_file *file, const yaml_node_t *mapping,
                                  const char *preferred, const char *other)
{
    const yaml_node_t *value = yaml_find(file, mapping, preferred);
    if (!value)
        value = yaml_find(file, mapping, other);
    return value ? value : mapping;
}
