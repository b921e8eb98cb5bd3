#include "formats/baseline_file.h"

#include "formats/rulebook_section.h"

static const struct field curve_fields[] = {
    DOUBLE_FIELD("intercept", struct baseline, intercept, -1000, 1000),
    DOUBLE_FIELD("strength_slope", struct baseline, strength_slope, 0, 100),
    DOUBLE_FIELD("party_slope", struct baseline, party_slope, -100, 100),
    DOUBLE_FIELD("count_slope", struct baseline, count_slope, -100, 100),
    NESTED_FIELD("strengths"),
    END_OF_FIELDS,
};

static bool read_strength(struct yaml_file *file, const yaml_node_t *node, const char *name,
                          const void *context, void *item)
{
    (void)context;
    const struct field field = DOUBLE_FIELD(name, struct type_strength, strength, 1e-30, 1e30);
    return yaml_read_value(file, node, &field, item);
}

/* No part of the curve makes sense without the others, so none has a default. */
static bool has_every_key(struct yaml_file *file)
{
    for (const struct field *field = curve_fields; field->key; field++)
        if (!yaml_find(file, file->root, field->key))
            return yaml_refuse(file, file->root, "a baseline needs '%s'", field->key);
    return true;
}

bool baseline_parse(struct baseline *baseline, const char *path, const char *bytes, size_t size,
                    struct problem *problem)
{
    static const struct section strengths = {
        .key = "strengths",
        .item_size = sizeof(struct type_strength),
        .name_fault = type_name_fault,
        .read = read_strength,
    };
    struct yaml_file file;
    *baseline = (struct baseline){0};
    if (!yaml_file_parse(&file, path, bytes, size, problem))
        return false;
    if (yaml_read_fields(&file, file.root, "a baseline", curve_fields, baseline) &&
        has_every_key(&file))
        baseline->types = rulebook_read_section(&file, &strengths, NULL, &baseline->type_count);
    yaml_file_close(&file);
    return baseline->types;
}

static int add_scalar(yaml_document_t *document, const char *text, yaml_scalar_style_t style)
{
    return yaml_document_add_scalar(document, NULL, (yaml_char_t *)text, -1, style);
}

static bool add_pair(yaml_document_t *document, int mapping, int key, int value)
{
    return key && value && yaml_document_append_mapping_pair(document, mapping, key, value);
}

static bool add_number(yaml_document_t *document, int mapping, const char *name,
                       yaml_scalar_style_t style, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.7g", number);
    int key = add_scalar(document, name, style);
    return add_pair(document, mapping, key, add_scalar(document, text, YAML_PLAIN_SCALAR_STYLE));
}

static bool describe(yaml_document_t *document, const struct baseline *baseline)
{
    int root = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    int strengths = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    bool fine = root && strengths;
    for (const struct field *field = curve_fields; fine && field->kind == FIELD_DOUBLE; field++)
        fine = add_number(document, root, field->key, YAML_PLAIN_SCALAR_STYLE,
                          *(const double *)((const char *)baseline + field->offset));
    for (size_t i = 0; fine && i < baseline->type_count; i++)
        fine = add_number(document, strengths, baseline->types[i].name,
                          YAML_DOUBLE_QUOTED_SCALAR_STYLE, baseline->types[i].strength);
    return fine && add_pair(document, root,
                            add_scalar(document, "strengths", YAML_PLAIN_SCALAR_STYLE), strengths);
}

bool baseline_write(const struct baseline *baseline, FILE *to)
{
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1))
        return false;
    if (!describe(&document, baseline) || !yaml_emitter_initialize(&emitter)) {
        yaml_document_delete(&document);
        return false;
    }
    fputs("# A Ringmaster baseline. Name this file in a rulebook, under difficulty.baseline.\n",
          to);
    yaml_emitter_set_output_file(&emitter, to);
    yaml_emitter_set_unicode(&emitter, 1);
    bool written = yaml_emitter_dump(&emitter, &document) && yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    return written;
}
