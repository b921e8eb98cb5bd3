/* The rulebook's `difficulty`, and the baseline that follows from it. */
#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/stats.h"
#include "formats/baseline_file.h"
#include "formats/rulebook_templates.h"
#include "formats/sources.h"

#define TEMPLATE LIST_OF(MAPPING_OF(template_part_fields), 1, MAX_TEMPLATE_PARTS)
#define MODEL struct difficulty_model
const struct field difficulty_fields[] = {
    CHOICE_FIELD("learner", MODEL, learner, learner_names,
                 HELP("How a player's results correct the baseline; static ignores them")),
    DOUBLE_FIELD("learning_rate", MODEL, learning_rate, 0.01, 0.99,
                 HELP("How far the paper learner moves an estimate towards a result")),
    DOUBLE_FIELD("even_strength", MODEL, even_strength, 1e-6, 1e18,
                 HELP("The strength of one enemy that costs a party of 1 half its health")),
    DOUBLE_FIELD("tolerance", MODEL, tolerance, 0, 1,
                 HELP("How near its target a generated group must be")),
    INT_FIELD("no_repeat", MODEL, no_repeat, 0, MAX_NO_REPEAT,
              HELP("How many of each player's latest groups are not generated again")),
    SHAPED_FIELD("targets", NAMES_TO(A_NUMBER(0, HARDEST), MAX_NAMES),
                 HELP("Named difficulties to generate, beside easy, normal and hard")),
    SHAPED_FIELD("templates", NAMES_TO(TEMPLATE, MAX_TEMPLATES),
                 HELP("Named shapes for a group, such as a leader with minions")),
    SHAPED_FIELD("baseline", A_PATH,
                 HELP("A file from ringmaster calibrate or fit, relative to the rulebook")),
    END_OF_FIELDS,
};

static const char *const built_in_targets[] = {"easy", "normal", "hard", NULL};
static const double built_in_difficulties[] = {0.15, 0.35, 0.6};

static bool read_target(struct yaml_file *file, const yaml_node_t *node, const char *name,
                        const void *context, void *item)
{
    (void)context;
    const struct field field = DOUBLE_FIELD(name, struct named_target, difficulty, 0, HARDEST);
    for (size_t i = 0; built_in_targets[i]; i++)
        if (name_compare(name, built_in_targets[i]) == 0)
            ((struct named_target *)item)->difficulty = built_in_difficulties[i];
    return !node || yaml_read_value(file, node, &field, item);
}

static bool adopt_fitted_baseline(struct yaml_file *file, const yaml_node_t *node,
                                  struct baseline *baseline)
{
    char path[PATH_SIZE];
    struct baseline fitted;
    if (!yaml_read_path(file, node, "baseline", path))
        return false;
    if (is_missing_from_disk(file->sources, path))
        return yaml_refuse(
            file, node,
            "there is no file %s; leave `baseline` out until calibrate or fit has made it", path);
    const struct source *source = source_fetch(file->sources, path, file->problem);
    if (!source || !baseline_parse(&fitted, path, source->text, source->size, file->problem))
        return false;
    bool adopted = baseline_adopt(baseline, &fitted);
    baseline_free(&fitted);
    return adopted ||
           yaml_refuse(file, node, "the baseline has none of this rulebook's enemy types");
}

bool rulebook_read_difficulty(struct yaml_file *file, struct rulebook *rules)
{
    static const struct section targets = {
        .within = "difficulty",
        .key = "targets",
        .item_size = sizeof(struct named_target),
        .built_ins = built_in_targets,
        .read = read_target,
    };
    const yaml_node_t *settings = yaml_find(file, file->root, "difficulty");
    struct difficulty_model *model = &rules->difficulty;
    *model = difficulty_model_defaults();
    if (!yaml_read_fields(file, settings, "difficulty", difficulty_fields, model))
        return false;
    model->targets = rulebook_read_section(file, &targets, NULL, &model->target_count);
    if (!model->targets)
        return false;
    if (!baseline_from_stats(&model->baseline, rules, model->even_strength))
        return problem_out_of_memory(file->problem, file->path);

    const yaml_node_t *fitted = yaml_find(file, settings, "baseline");
    return (!fitted || adopt_fitted_baseline(file, fitted, &model->baseline)) &&
           rulebook_read_templates(file, rules);
}
