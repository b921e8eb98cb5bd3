#include "formats/rulebook_templates.h"

#include <math.h>
#include <stdlib.h>

#include "engine/difficulty/generate.h"

#define UNSTATED (-1)

const struct field template_part_fields[] = {
    SHAPED_FIELD("of", A_NAME, REQUIRED, HELP("An enemy's name, or else a tag")),
    INT_FIELD("least", struct template_part, least, 0, MAX_GENERATED,
              HELP("The fewest. At 0, the part may stay empty")),
    INT_FIELD("most", struct template_part, most, 1, MAX_GENERATED, HELP("The most")),
    BOOL_FIELD("leads", struct template_part, leads,
               HELP("Each of this part is stronger than any other part's enemy")),
    END_OF_FIELDS,
};

/* As in a wish, a type's name comes before a tag's. */
static bool mark_types(struct yaml_file *file, const yaml_node_t *node,
                       const struct rulebook *rules, struct group_template *shape, int part)
{
    if (!yaml_expect_scalar(file, node, "`of`"))
        return false;
    const struct enemy_type *named = rulebook_type(rules, yaml_text(node));
    bool is_known = false;
    for (size_t i = 0; i < rules->type_count; i++) {
        if (named ? named == &rules->types[i] : type_has_tag(&rules->types[i], yaml_text(node))) {
            shape->parts_of[i] |= (part_set)(1U << part);
            is_known = true;
        }
    }
    return is_known || rulebook_refuse_type_or_tag(file, node, rules);
}

static bool read_part(struct yaml_file *file, const yaml_node_t *node, const struct rulebook *rules,
                      struct group_template *shape)
{
    struct template_part part = {.least = 1, .most = UNSTATED};
    if (!yaml_read_fields(file, node, "a template's part", template_part_fields, &part))
        return false;
    const yaml_node_t *of = yaml_find(file, node, "of");
    if (!of)
        return yaml_refuse(file, node, "a template's part needs `of`: an enemy, or a tag");
    if (part.most == UNSTATED)
        part.most = part.least > 0 ? part.least : 1;
    if (part.least > part.most)
        return yaml_refuse(file, node, "least (%d) is more than most (%d)", part.least, part.most);
    if (part.leads && template_leader(shape) >= 0)
        return yaml_refuse(file, node, "only one part of a template may lead");
    if (part.leads && part.least == 0)
        return yaml_refuse(file, node, "a part that leads cannot have a least of 0");
    shape->parts[shape->part_count++] = part;
    return mark_types(file, of, rules, shape, shape->part_count - 1);
}

static int compare_ranks(const void *a, const void *b)
{
    double first = ((const struct applicant *)a)->rank;
    double second = ((const struct applicant *)b)->rank;
    return (first > second) - (first < second);
}

static bool can_fill(const struct group_template *shape, const struct applicant *applicants,
                     size_t count)
{
    int chosen[MAX_TEMPLATE_PARTS];
    return template_fill(shape, applicants, count, INFINITY, chosen);
}

/* Each applicant's rank is its family. */
static bool one_family_can_fill(const struct group_template *shape, struct applicant *applicants,
                                size_t count)
{
    qsort(applicants, count, sizeof *applicants, compare_ranks);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && applicants[end].rank == applicants[first].rank)
            end++;
        if (can_fill(shape, applicants + first, end - first))
            return true;
    }
    return false;
}

static bool check_fillable(struct yaml_file *file, const yaml_node_t *node, const char *name,
                           const struct baseline *baseline, struct group_template *shape)
{
    int fewest = 0;
    for (int i = 0; i < shape->part_count; i++)
        fewest += shape->parts[i].least;
    if (fewest == 0)
        return yaml_refuse(file, node, "'%s' needs a part whose least is above 0", name);
    if (fewest > MAX_GENERATED)
        return yaml_refuse(file, node, "'%s' needs at least %d enemies, and a group has at most %d",
                           name, fewest, MAX_GENERATED);

    struct applicant *applicants = calloc(baseline->type_count, sizeof *applicants);
    if (!applicants)
        return problem_out_of_memory(file->problem, file->path);
    size_t count = 0;
    for (size_t i = 0; i < baseline->type_count; i++)
        if (shape->parts_of[i])
            applicants[count++] = (struct applicant){
                i, shape->parts_of[i], baseline->types[i].strength, baseline->types[i].family};
    bool is_fillable = can_fill(shape, applicants, count);
    shape->mixes_families = !one_family_can_fill(shape, applicants, count);
    free(applicants);
    return is_fillable ||
           yaml_refuse(file, node, "nothing can fill '%s': each part needs a type of its own%s",
                       name,
                       template_leader(shape) >= 0 ? ", and the leader must be the strongest" : "");
}

static void discard_template(void *item)
{
    free(((struct group_template *)item)->parts_of);
}

static bool read_template(struct yaml_file *file, const yaml_node_t *node, const char *name,
                          const void *context, void *item)
{
    const struct rulebook *rules = context;
    struct group_template *shape = item;
    if (!yaml_expect_list(file, node, "a template"))
        return false;
    if (yaml_count(node) < 1 || yaml_count(node) > MAX_TEMPLATE_PARTS)
        return yaml_refuse(file, node, "a template has 1 to %d parts", MAX_TEMPLATE_PARTS);
    shape->parts_of = calloc(rules->type_count, sizeof *shape->parts_of);
    if (!shape->parts_of)
        return problem_out_of_memory(file->problem, file->path);
    bool fine = true;
    for (size_t i = 0; fine && i < yaml_count(node); i++)
        fine = read_part(file, yaml_value_at(file, node, i), rules, shape);
    fine = fine && check_fillable(file, node, name, &rules->difficulty.baseline, shape);
    if (!fine)
        discard_template(shape);
    return fine;
}

bool rulebook_read_templates(struct yaml_file *file, struct rulebook *rules)
{
    static const struct section section = {
        .within = "difficulty",
        .key = "templates",
        .item_size = sizeof(struct group_template),
        .read = read_template,
        .discard = discard_template,
    };
    const yaml_node_t *mapping =
        yaml_find(file, yaml_find(file, file->root, section.within), section.key);
    if (yaml_count(mapping) > MAX_TEMPLATES)
        return yaml_refuse(file, mapping, "there are more than %d templates", MAX_TEMPLATES);
    struct difficulty_model *model = &rules->difficulty;
    model->templates = rulebook_read_section(file, &section, rules, &model->template_count);
    return model->templates != NULL;
}
