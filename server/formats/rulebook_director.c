/* Each stage's `director`. */
#include <stdlib.h>

#include "engine/difficulty/generate.h"
#include "formats/rulebook_section.h"

#define DIRECTOR struct director_settings
const struct field director_switch = BOOL_FIELD("director", DIRECTOR, enabled);
const struct field director_fields[] = {
    FLOAT_FIELD(
        "peak_damage", DIRECTOR, peak_damage, 0.01, 10,
        HELP("The share of a player's health whose loss takes their intensity from 0 to 1")),
    INT_FIELD("peak_kills", DIRECTOR, peak_kills, 1, 10000,
              HELP("How many kills right beside a player take their intensity from 0 to 1")),
    FLOAT_FIELD("kill_m", DIRECTOR, kill_m, 0, FARTHEST_M,
                HELP("A kill counts for less with distance, and for nothing beyond this")),
    SECONDS_FIELD("fade_s", DIRECTOR, fade_ms, 0.001, LONGEST_S,
                  HELP("How long intensity takes to fall from 1 to 0")),
    SECONDS_FIELD("sustain_s", DIRECTOR, sustain_ms, 0, LONGEST_S, HELP("The length of a peak")),
    SECONDS_FIELD("rest_s", DIRECTOR, rest_ms, 0, LONGEST_S, HELP("The length of a rest")),
    SHAPED_FIELD("wave_target", EITHER(A_NUMBER(0, HARDEST), A_NAME),
                 HELP("The difficulty of each wave, or one of the rulebook's targets")),
    SECONDS_FIELD("wave_gap_s", DIRECTOR, wave_gap_ms, 1, LONGEST_S,
                  HELP("The least time between waves")),
    INT_FIELD("max_enemies", DIRECTOR, max_enemies, 1, MAX_GENERATED, HELP("The most in one wave")),
    FLOAT_FIELD("nearest_m", DIRECTOR, nearest_m, 0, 1000,
                HELP("The least distance from the player at which a wave spawns")),
    FLOAT_FIELD("furthest_m", DIRECTOR, furthest_m, 0, 1000,
                HELP("The greatest distance at which a wave spawns. Keep it within leash_m")),
    FLOAT_FIELD("pack_m", DIRECTOR, pack_m, 0, 1000,
                HELP("How far a wave's enemies may be from the first; 0 scatters them")),
    SHAPED_FIELD("allow", LIST_OF(A_NAME, 0, MAX_WAVE_NAMES),
                 HELP("The enemies or tags that waves are made of")),
    INT_FIELD("min_level", DIRECTOR, min_level, 1, MAX_ENEMY_LEVEL,
              HELP("The lowest level of a wave's enemies")),
    INT_FIELD("max_level", DIRECTOR, max_level, 1, MAX_ENEMY_LEVEL,
              HELP("The highest level of a wave's enemies")),
    STRING_FIELD("template", DIRECTOR, template_name, HELP("The template that each wave fills")),
    END_OF_FIELDS,
};

/* Every type's tags, sorted, with repeats. */
struct known_names {
    const struct rulebook *rules;
    const char **tags;
    size_t tag_count;
};

static int compare_tags(const void *a, const void *b)
{
    return name_compare(*(const char *const *)a, *(const char *const *)b);
}

static bool list_tags(struct known_names *known)
{
    const struct rulebook *rules = known->rules;
    known->tags = calloc(rules->type_count * MAX_TAGS + 1, sizeof *known->tags);
    if (!known->tags)
        return false;
    for (size_t i = 0; i < rules->type_count; i++)
        for (int k = 0; k < rules->types[i].tag_count; k++)
            known->tags[known->tag_count++] = rules->types[i].tags[k];
    qsort(known->tags, known->tag_count, sizeof *known->tags, compare_tags);
    return true;
}

static bool check_type_or_tag(struct yaml_file *file, const yaml_node_t *node,
                              struct known_names *known)
{
    if (!yaml_expect_scalar(file, node, "an enemy type or a tag"))
        return false;
    if (!known->tags && !list_tags(known))
        return problem_out_of_memory(file->problem, file->path);
    const char *name = yaml_text(node);
    return rulebook_type(known->rules, name) ||
           bsearch(&name, known->tags, known->tag_count, sizeof name, compare_tags) ||
           rulebook_refuse_type_or_tag(file, node, known->rules);
}

static bool read_allowed(struct yaml_file *file, const yaml_node_t *list, struct known_names *known,
                         struct director_settings *director)
{
    if (!yaml_expect_list(file, list, "allow"))
        return false;
    if (yaml_count(list) > MAX_WAVE_NAMES)
        return yaml_refuse(file, list, "allow may have at most %d names; a tag can stand for many",
                           MAX_WAVE_NAMES);
    for (size_t i = 0; i < yaml_count(list); i++) {
        const yaml_node_t *node = yaml_value_at(file, list, i);
        if (!check_type_or_tag(file, node, known))
            return false;
        name_copy(director->allowed[director->allowed_count++], NAME_SIZE, yaml_text(node));
    }
    return true;
}

static bool check_theme(struct yaml_file *file, const yaml_node_t *node,
                        const struct rulebook *rules, const struct director_settings *director)
{
    const struct difficulty_model *model = &rules->difficulty;
    const yaml_node_t *name = yaml_find(file, node, "template");
    if (director->max_level > 0 && director->min_level > director->max_level)
        return yaml_refuse(file, yaml_find(file, node, "min_level"),
                           "min_level (%d) must not be above max_level (%d)", director->min_level,
                           director->max_level);
    return !name || rulebook_refer(file, name, "template", model->templates, model->template_count,
                                   sizeof *model->templates);
}

static bool read_director(struct yaml_file *file, const yaml_node_t *node,
                          struct known_names *known, struct director_settings *director)
{
    if (node && !yaml_is_mapping(node))
        return yaml_read_value(file, node, &director_switch, director);
    return yaml_read_fields(file, node, "director", director_fields, director) &&
           read_allowed(file, yaml_find(file, node, "allow"), known, director) &&
           rulebook_read_target(file, node, "wave_target", known->rules, &director->wave_target) &&
           check_theme(file, node, known->rules, director) &&
           (director->nearest_m < director->furthest_m ||
            yaml_refuse(file, rulebook_blame(file, node, "nearest_m", "furthest_m"),
                        "nearest_m (%g) must be below furthest_m (%g)", director->nearest_m,
                        director->furthest_m));
}

bool rulebook_read_directors(struct yaml_file *file, struct rulebook *rules)
{
    const yaml_node_t *stages = yaml_find(file, file->root, "stages");
    struct known_names known = {.rules = rules};
    bool fine = true;
    for (size_t i = 0; fine && i < yaml_count(stages); i++) {
        const char *name = yaml_text(yaml_key_at(file, stages, i));
        struct stage_profile *stage = &rules->stages[rulebook_stage(rules, name) - rules->stages];
        const yaml_node_t *node = yaml_find(file, yaml_value_at(file, stages, i), "director");
        fine = read_director(file, node, &known, &stage->director);
    }
    free(known.tags);
    return fine;
}
