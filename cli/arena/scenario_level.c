/* A scenario's `level`. */
#include "cli/arena/scenario_section.h"
#include "engine/numbers.h"
#include "formats/rulebook_section.h"

#define DEFAULT_LENGTH_MS 300000
#define DEFAULT_HEAL_PER_S 0.02F

static const struct field level_fields[] = {
    NESTED_FIELD("target"),
    FLOAT_FIELD("heal_per_s", struct level_settings, heal_per_s, 0, 1),
    SECONDS_FIELD("timer_s", struct level_settings, timer_ms, 1, 3600),
    END_OF_FIELDS,
};

static bool refuse_keys_of_fights(struct yaml_file *file)
{
    static const char from_director[] =
        "its waves are set by the stage's 'director', in the rulebook";
    static const struct {
        const char *key, *reason;
    } keys[] = {
        {"rooms", "it is one encounter"},    {"warm_up_s", "all of it is measured"},
        {"generate", from_director},         {"spawn_around", from_director},
        {"spawn_distance_m", from_director}, {"spawn_band_m", from_director},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const yaml_node_t *node = yaml_find(file, file->root, keys[i].key);
        if (node)
            return yaml_refuse(file, node, "a level takes no '%s': %s", keys[i].key,
                               keys[i].reason);
    }
    return true;
}

bool scenario_read_level(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "level");
    const yaml_node_t *enemies = yaml_find(file, file->root, "enemies");
    scenario->is_level = true;
    scenario->level.heal_per_s = DEFAULT_HEAL_PER_S;
    if (!yaml_find(file, file->root, "duration_s"))
        scenario->duration_ms = DEFAULT_LENGTH_MS;
    if (!yaml_read_fields(file, node, "'level'", level_fields, &scenario->level))
        return false;
    if (!scenario->grid)
        return yaml_refuse(file, node, "a level needs a 'map'");
    if (scenario->turn_based)
        return yaml_refuse(file, yaml_find(file, file->root, "turn_based"),
                           "a level is played in real time, not in turns");
    return refuse_keys_of_fights(file) && scenario_make_mortal(file, "a level", scenario) &&
           rulebook_read_target(file, node, "target", scenario->rules, &scenario->level.target) &&
           (!enemies || scenario_read_group(file, enemies, scenario->rules, &scenario->enemies));
}
