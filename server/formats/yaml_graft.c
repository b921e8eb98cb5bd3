#include "formats/yaml_graft.h"

#include "engine/array.h"
#include "engine/names.h"

static bool out_of_memory(struct yaml_file *file)
{
    return problem_out_of_memory(file->problem, file->path);
}

bool yaml_graft_from(struct yaml_file *file, const char *path)
{
    if (!ARRAY_RESERVE(file->grafts, file->graft_capacity, file->graft_count + 1))
        return out_of_memory(file);
    file->grafts[file->graft_count++] = (struct yaml_graft){path, yaml_node_count(file)};
    return true;
}

static int place(struct yaml_file *file, int id, struct text_position position)
{
    file->root = yaml_document_get_root_node(&file->document);
    if (!id)
        return out_of_memory(file);
    yaml_document_get_node(&file->document, id)->start_mark =
        (yaml_mark_t){.line = position.line - 1, .column = position.column - 1};
    return id;
}

static int add_scalar(struct yaml_file *file, const char *text, yaml_scalar_style_t style,
                      struct text_position position)
{
    int id = yaml_document_add_scalar(&file->document, NULL, (yaml_char_t *)text, -1, style);
    return place(file, id, position);
}

int yaml_graft_text(struct yaml_file *file, const char *text, struct text_position position)
{
    return add_scalar(file, text, YAML_DOUBLE_QUOTED_SCALAR_STYLE, position);
}

int yaml_graft_list(struct yaml_file *file, struct text_position position)
{
    int id = yaml_document_add_sequence(&file->document, NULL, YAML_FLOW_SEQUENCE_STYLE);
    return place(file, id, position);
}

int yaml_graft_mapping(struct yaml_file *file, struct text_position position)
{
    int id = yaml_document_add_mapping(&file->document, NULL, YAML_FLOW_MAPPING_STYLE);
    return place(file, id, position);
}

bool yaml_graft_item(struct yaml_file *file, int list, int item)
{
    return list && item &&
           (yaml_document_append_sequence_item(&file->document, list, item) || out_of_memory(file));
}

bool yaml_graft_pair(struct yaml_file *file, int mapping, int key, int value)
{
    return mapping && key && value &&
           (yaml_document_append_mapping_pair(&file->document, mapping, key, value) ||
            out_of_memory(file));
}

static int add_empty_copy(struct yaml_file *file, const yaml_node_t *node,
                          struct text_position position)
{
    if (node->type == YAML_SCALAR_NODE)
        return add_scalar(file, yaml_text(node), node->data.scalar.style, position);
    return yaml_is_mapping(node) ? yaml_graft_mapping(file, position)
                                 : yaml_graft_list(file, position);
}

/* Gives `copy` the children of `node`, whose copies' ids are greater by `shift`. */
static bool fill_copy(struct yaml_file *file, int copy, const yaml_node_t *node, int shift)
{
    bool filled = true;
    for (size_t i = 0; filled && i < yaml_count(node); i++) {
        if (yaml_is_mapping(node)) {
            yaml_node_pair_t pair = node->data.mapping.pairs.start[i];
            filled = yaml_graft_pair(file, copy, pair.key + shift, pair.value + shift);
        } else {
            filled = yaml_graft_item(file, copy, node->data.sequence.items.start[i] + shift);
        }
    }
    return filled;
}

int yaml_graft_document(struct yaml_file *file, struct yaml_file *other,
                        struct text_position position)
{
    int shift = (int)yaml_node_count(file);
    int count = (int)yaml_node_count(other);
    for (int id = YAML_ROOT_ID; id <= count; id++)
        if (!add_empty_copy(file, yaml_document_get_node(&other->document, id), position))
            return 0;
    for (int id = YAML_ROOT_ID; id <= count; id++)
        if (!fill_copy(file, id + shift, yaml_document_get_node(&other->document, id), shift))
            return 0;
    return YAML_ROOT_ID + shift;
}

int yaml_graft_section(struct yaml_file *file, const char *key, struct text_position position)
{
    int section = yaml_graft_mapping(file, position);
    if (!section)
        return 0;
    for (size_t i = 0; i < yaml_count(file->root); i++) {
        if (name_compare(yaml_text(yaml_key_at(file, file->root, i)), key) != 0)
            continue;
        const yaml_node_t *old = yaml_value_at(file, file->root, i);
        file->root->data.mapping.pairs.start[i].value = section;
        return fill_copy(file, section, old, 0) ? section : 0;
    }
    int name = yaml_graft_text(file, key, position);
    return yaml_graft_pair(file, YAML_ROOT_ID, name, section) ? section : 0;
}
