#include <math.h>

#include "engine/stage/profile.h"
#include "formats/baseline_fields.h"
#include "formats/baseline_file.h"

/* After a failure it adds nothing more. Nodes are known by number. */
struct writer {
    yaml_document_t document;
    bool failed;
};

/* Users' names are quoted, so that none is read as a number or a null. */
enum key_style {
    OUR_KEY = YAML_PLAIN_SCALAR_STYLE,
    USERS_KEY = YAML_DOUBLE_QUOTED_SCALAR_STYLE,
};

static int add_scalar(struct writer *writer, const char *text, enum key_style style)
{
    return yaml_document_add_scalar(&writer->document, NULL, (yaml_char_t *)text, -1,
                                    (yaml_scalar_style_t)style);
}

static void add_pair(struct writer *writer, int mapping, const char *name, enum key_style style,
                     int value)
{
    int key = add_scalar(writer, name, style);
    writer->failed = writer->failed || !mapping || !key || !value ||
                     !yaml_document_append_mapping_pair(&writer->document, mapping, key, value);
}

static int add_mapping(struct writer *writer, int parent, const char *name, enum key_style style,
                       yaml_mapping_style_t layout)
{
    int mapping = yaml_document_add_mapping(&writer->document, NULL, layout);
    add_pair(writer, parent, name, style, mapping);
    return mapping;
}

static int add_section(struct writer *writer, int root, const char *name)
{
    return add_mapping(writer, root, name, OUR_KEY, YAML_BLOCK_MAPPING_STYLE);
}

static void add_number(struct writer *writer, int mapping, const char *name, enum key_style style,
                       double number)
{
    char text[32];
    /* A mean may be large beside its spread, as a date is. */
    snprintf(text, sizeof text, fabs(number) >= 1e4 && fabs(number) < 1e13 ? "%.13g" : "%.7g",
             number);
    add_pair(writer, mapping, name, style, add_scalar(writer, text, OUR_KEY));
}

static void add_numbers(struct writer *writer, int mapping, const struct field *fields,
                        const void *source)
{
    for (const struct field *field = fields; field->key && field->kind == FIELD_DOUBLE; field++)
        add_number(writer, mapping, field->key, OUR_KEY,
                   *(const double *)((const char *)source + field->offset));
}

static void add_types(struct writer *writer, int root, const struct baseline *baseline)
{
    const struct type_strength *end = baseline->types + baseline->type_count;
    int strengths = add_section(writer, root, "strengths");
    int stats = 0;
    for (const struct type_strength *type = baseline->types; type < end; type++) {
        add_number(writer, strengths, type->name, USERS_KEY, type->strength);
        if (type->fitted_stats < 0)
            continue;
        stats = stats ? stats : add_section(writer, root, "stats");
        add_number(writer, stats, type->name, USERS_KEY, type->fitted_stats);
    }
}

static void add_stages(struct writer *writer, int root, const struct baseline *baseline)
{
    int section = baseline->stage_count ? add_section(writer, root, "stages") : 0;
    for (size_t i = 0; i < baseline->stage_count; i++) {
        const struct stage_terms *stage = &baseline->stages[i];
        int entry = add_mapping(writer, section, stage->name, USERS_KEY, YAML_FLOW_MAPPING_STYLE);
        add_numbers(writer, entry, stage_terms_fields, stage);
        if (stage->policy != ANY_POLICY)
            add_pair(writer, entry, "policy", OUR_KEY,
                     add_scalar(writer, policy_names[stage->policy], OUR_KEY));
    }
}

static void add_context(struct writer *writer, int root, const struct baseline *baseline)
{
    int numbers = baseline->number_count ? add_section(writer, root, "numbers") : 0;
    for (size_t i = 0; i < baseline->number_count; i++) {
        const struct number_effect *effect = &baseline->numbers[i];
        add_numbers(writer,
                    add_mapping(writer, numbers, effect->name, USERS_KEY, YAML_FLOW_MAPPING_STYLE),
                    number_effect_fields, effect);
    }
    int words = baseline->word_count ? add_section(writer, root, "words") : 0;
    for (size_t i = 0; i < baseline->word_count; i++) {
        const struct word_effects *list = &baseline->words[i];
        int entry = add_mapping(writer, words, list->name, USERS_KEY, YAML_BLOCK_MAPPING_STYLE);
        for (size_t j = 0; j < list->count; j++)
            add_number(writer, entry, list->words[j].word, USERS_KEY, list->words[j].offset);
    }
}

static bool describe(struct writer *writer, const struct baseline *baseline)
{
    int root = yaml_document_add_mapping(&writer->document, NULL, YAML_BLOCK_MAPPING_STYLE);
    add_numbers(writer, root, baseline_fields, baseline);
    add_numbers(writer, add_section(writer, root, "wipe"), wipe_fields, &baseline->wipe);
    add_types(writer, root, baseline);
    add_stages(writer, root, baseline);
    add_context(writer, root, baseline);
    return !writer->failed;
}

bool baseline_write(const struct baseline *baseline, FILE *to)
{
    struct writer writer = {0};
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&writer.document, NULL, NULL, NULL, 1, 1))
        return false;
    if (!describe(&writer, baseline) || !yaml_emitter_initialize(&emitter)) {
        yaml_document_delete(&writer.document);
        return false;
    }
    fputs("# A Ringmaster baseline. Name this file in a rulebook, under difficulty.baseline.\n",
          to);
    yaml_emitter_set_output_file(&emitter, to);
    yaml_emitter_set_unicode(&emitter, 1);
    bool written = yaml_emitter_dump(&emitter, &writer.document) && yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    return written;
}
