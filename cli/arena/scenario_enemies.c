/* Whom a scenario's players meet: its `enemies`, `generate` and `rooms`. */
#include <stdlib.h>
#include <string.h>

#include "cli/arena/scenario_section.h"
#include "formats/rulebook_section.h"

static const struct field generate_fields[] = {
    NESTED_FIELD("target"),
    INT_FIELD("max_enemies", struct scenario, max_enemies, 1, MAX_ENEMIES),
    INT_FIELD("level", struct scenario, enemy_level, 1, MAX_ENEMY_LEVEL),
    BOOL_FIELD("for_weakest", struct scenario, for_weakest),
    DOUBLE_FIELD("max_wipe_chance", struct scenario, max_wipe_chance, 0, 1),
    END_OF_FIELDS,
};

static const struct field room_fields[] = {
    STRING_FIELD("label", struct room, label),    NESTED_FIELD("target"), NESTED_FIELD("enemies"),
    FLOAT_FIELD("heal", struct room, heal, 0, 1), END_OF_FIELDS,
};

bool scenario_read_group(struct yaml_file *file, const yaml_node_t *node,
                         const struct rulebook *rules, struct group *group)
{
    const char *text = yaml_text(node);
    if (!*text)
        return yaml_refuse(file, node, "a scenario needs 'enemies', written like goblin:3+orc");
    const char *fault = group_parse(group, text, strlen(text));
    if (fault)
        return yaml_refuse(file, node, "'enemies' %s; write it like goblin:3+orc", fault);
    const char *unknown = rulebook_adopt_group(rules, group);
    if (unknown)
        return yaml_refuse(file, node, "the rulebook has no enemy type '%s'", unknown);
    return group_size(group) <= MAX_ENEMIES ||
           yaml_refuse(file, node, "a fight holds at most %d enemies", MAX_ENEMIES);
}

static bool read_generate(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "generate");
    return yaml_read_fields(file, node, "'generate'", generate_fields, scenario) &&
           rulebook_read_target(file, node, "target", scenario->rules, &scenario->target);
}

bool scenario_read_enemies(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "enemies");
    const yaml_node_t *generate = yaml_find(file, file->root, "generate");
    if (generate && node)
        return yaml_refuse(file, generate, "a scenario has 'enemies' or 'generate', not both");
    return generate ? read_generate(file, scenario)
                    : scenario_read_group(file, node, scenario->rules, &scenario->enemies);
}

static bool read_room(struct yaml_file *file, const yaml_node_t *node,
                      const struct scenario *scenario, struct room *room)
{
    const yaml_node_t *enemies = yaml_find(file, node, "enemies");
    room->target = scenario->target;
    room->has_target = !enemies || yaml_find(file, node, "target");
    name_copy(room->label, sizeof room->label, scenario->label);
    return yaml_read_fields(file, node, "a room", room_fields, room) &&
           scenario_check_label(file, node) &&
           rulebook_read_target(file, node, "target", scenario->rules, &room->target) &&
           (!enemies || scenario_read_group(file, enemies, scenario->rules, &room->enemies));
}

bool scenario_read_rooms(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *list = yaml_find(file, file->root, "rooms");
    const yaml_node_t *enemies = yaml_find(file, file->root, "enemies");
    if (enemies)
        return yaml_refuse(file, enemies, "with 'rooms', put 'enemies' in a room");
    if (!scenario_make_mortal(file, "a run of rooms", scenario) || !read_generate(file, scenario) ||
        !yaml_expect_list(file, list, "'rooms'"))
        return false;
    size_t count = yaml_count(list);
    if (count == 0 || count > MAX_ROOMS)
        return yaml_refuse(file, list, "'rooms' must list 1 to %d rooms", MAX_ROOMS);
    scenario->rooms = calloc(count, sizeof *scenario->rooms);
    if (!scenario->rooms)
        return yaml_refuse(file, list, "out of memory");
    scenario->room_count = count;
    for (size_t i = 0; i < count; i++)
        if (!read_room(file, yaml_value_at(file, list, i), scenario, &scenario->rooms[i]))
            return false;
    return true;
}
