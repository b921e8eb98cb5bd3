#include "formats/baseline_file.h"

#include <stdlib.h>

#include "formats/baseline_fields.h"
#include "formats/rulebook_section.h"

#define REQUIRED_FIELDS 4 /* those that a curve cannot do without */

const struct field baseline_fields[] = {
    DOUBLE_FIELD("intercept", struct baseline, intercept, -1000, 1000),
    DOUBLE_FIELD("strength_slope", struct baseline, strength_slope, 0, 100),
    DOUBLE_FIELD("party_slope", struct baseline, party_slope, -100, 100),
    DOUBLE_FIELD("count_slope", struct baseline, count_slope, -100, 100),
    DOUBLE_FIELD("variety_slope", struct baseline, variety_slope, -100, 100),
    DOUBLE_FIELD("players_slope", struct baseline, players_slope, -100, 100),
    DOUBLE_FIELD("limit_slope", struct baseline, limit_slope, -100, 100),
    DOUBLE_FIELD("health_slope", struct baseline, health_slope, -100, 100),
    DOUBLE_FIELD("sharpness", struct baseline, sharpness, 1, 100),
    DOUBLE_FIELD("luck", struct baseline, luck, 0.01, 1),
    NESTED_FIELD("wipe"),
    NESTED_FIELD("strengths"),
    NESTED_FIELD("stats"),
    NESTED_FIELD("stages"),
    NESTED_FIELD("numbers"),
    NESTED_FIELD("words"),
    END_OF_FIELDS,
};

const struct field wipe_fields[] = {
    DOUBLE_FIELD("even_at", struct wipe_curve, even_at, -100, 100),
    DOUBLE_FIELD("spread", struct wipe_curve, spread, 0.001, 100),
    DOUBLE_FIELD("health_slope", struct wipe_curve, health_slope, -100, 100),
    DOUBLE_FIELD("players_slope", struct wipe_curve, players_slope, -100, 100),
    END_OF_FIELDS,
};

const struct field stage_terms_fields[] = {
    DOUBLE_FIELD("offset", struct stage_terms, offset, -100, 100),
    CHOICE_FIELD("policy", struct stage_terms, policy, policy_names),
    END_OF_FIELDS,
};

const struct field number_effect_fields[] = {
    DOUBLE_FIELD("mean", struct number_effect, mean, -1e13, 1e13),
    DOUBLE_FIELD("spread", struct number_effect, spread, 1e-31, 1e13),
    DOUBLE_FIELD("slope", struct number_effect, slope, -100, 100),
    END_OF_FIELDS,
};

static bool read_strength(struct yaml_file *file, const yaml_node_t *node, const char *name,
                          const void *context, void *item)
{
    (void)context;
    const struct field field = DOUBLE_FIELD(name, struct type_strength, strength, 1e-30, 1e30);
    ((struct type_strength *)item)->fitted_stats = STATS_UNKNOWN;
    return yaml_read_value(file, node, &field, item);
}

static bool read_stats(struct yaml_file *file, const yaml_node_t *node, const char *name,
                       const void *baseline, void *item)
{
    (void)item;
    const struct baseline *read = baseline;
    const struct field field = DOUBLE_FIELD(name, struct type_strength, fitted_stats, 0, 1e30);
    struct type_strength *type = named_find(read->types, read->type_count, sizeof *type, name);
    return type ? yaml_read_value(file, node, &field, type)
                : yaml_refuse(file, node, "'%s' has stats, but is not among the strengths", name);
}

static bool read_stage(struct yaml_file *file, const yaml_node_t *node, const char *name,
                       const void *context, void *item)
{
    (void)name, (void)context;
    ((struct stage_terms *)item)->policy = ANY_POLICY;
    return yaml_read_fields(file, node, "a stage", stage_terms_fields, item);
}

static bool read_number(struct yaml_file *file, const yaml_node_t *node, const char *name,
                        const void *context, void *item)
{
    (void)name, (void)context;
    ((struct number_effect *)item)->spread = 1;
    return yaml_read_fields(file, node, "a number", number_effect_fields, item);
}

static bool read_word(struct yaml_file *file, const yaml_node_t *node, const char *name,
                      const void *context, void *item)
{
    (void)context;
    const struct field field = DOUBLE_FIELD(name, struct word_effect, offset, -100, 100);
    return yaml_read_value(file, node, &field, item);
}

static bool read_words(struct yaml_file *file, const yaml_node_t *node, const char *name,
                       const void *context, void *item)
{
    (void)node, (void)context;
    const struct section section = {
        .within = "words", .key = name, .item_size = sizeof(struct word_effect), .read = read_word};
    struct word_effects *list = item;
    list->words = rulebook_read_section(file, &section, NULL, &list->count);
    return list->words;
}

static void discard_words(void *item)
{
    free(((struct word_effects *)item)->words);
}

static bool read_types(struct yaml_file *file, struct baseline *baseline)
{
    static const struct section strengths = {.key = "strengths",
                                             .item_size = sizeof(struct type_strength),
                                             .name_fault = type_name_fault,
                                             .read = read_strength};
    static const struct section stats = {
        .key = "stats", .item_size = NAME_SIZE, .read = read_stats};
    size_t count;
    baseline->types = rulebook_read_section(file, &strengths, NULL, &baseline->type_count);
    void *names = baseline->types ? rulebook_read_section(file, &stats, baseline, &count) : NULL;
    bool read = names;
    free(names);
    return read;
}

static bool read_settings(struct yaml_file *file, struct baseline *baseline)
{
    static const struct section stages = {
        .key = "stages", .item_size = sizeof(struct stage_terms), .read = read_stage};
    static const struct section numbers = {
        .key = "numbers", .item_size = sizeof(struct number_effect), .read = read_number};
    static const struct section words = {.key = "words",
                                         .item_size = sizeof(struct word_effects),
                                         .read = read_words,
                                         .discard = discard_words};
    baseline->stages = rulebook_read_section(file, &stages, NULL, &baseline->stage_count);
    if (baseline->stages)
        baseline->numbers = rulebook_read_section(file, &numbers, NULL, &baseline->number_count);
    if (baseline->numbers)
        baseline->words = rulebook_read_section(file, &words, NULL, &baseline->word_count);
    return baseline->words;
}

static bool has_key(struct yaml_file *file, const char *key)
{
    return yaml_find(file, file->root, key) ||
           yaml_refuse(file, file->root, "a baseline needs '%s'", key);
}

static bool has_required_keys(struct yaml_file *file)
{
    for (int i = 0; i < REQUIRED_FIELDS; i++)
        if (!has_key(file, baseline_fields[i].key))
            return false;
    return has_key(file, "strengths");
}

bool baseline_parse(struct baseline *baseline, const char *path, const char *bytes, size_t size,
                    struct problem *problem)
{
    struct yaml_file file;
    *baseline = (struct baseline){0};
    if (!yaml_file_parse(&file, path, bytes, size, problem))
        return false;
    baseline->sharpness = baseline->luck = 1;
    baseline->wipe = baseline_before_any_fight().wipe;
    baseline->is_fitted = true;
    bool read = yaml_read_fields(&file, file.root, "a baseline", baseline_fields, baseline) &&
                has_required_keys(&file) &&
                yaml_read_fields(&file, yaml_find(&file, file.root, "wipe"), "'wipe'", wipe_fields,
                                 &baseline->wipe) &&
                read_types(&file, baseline) && read_settings(&file, baseline);
    yaml_file_close(&file);
    if (!read)
        baseline_free(baseline);
    return read;
}
