#include "cli/arena/scenario.h"

#include <stdlib.h>
#include <string.h>

#include "cli/arena/scenario_section.h"
#include "formats/rulebook_file.h"

static const struct field scenario_fields[] = {
    NESTED_FIELD("rules"),
    STRING_FIELD("stage", struct scenario, stage),
    STRING_FIELD("map", struct scenario, map),
    STRING_FIELD("label", struct scenario, label),
    BOOL_FIELD("turn_based", struct scenario, turn_based),
    NESTED_FIELD("enemies"),
    NESTED_FIELD("generate"),
    NESTED_FIELD("rooms"),
    NESTED_FIELD("level"),
    NESTED_FIELD("players"),
    FLOAT_FIELD("enemy_speed", struct scenario, enemy_speed, 0, 100),
    NESTED_FIELD("spawn_around"),
    FLOAT_FIELD("spawn_distance_m", struct scenario, spawn_distance_m, 0, 1000),
    FLOAT_FIELD("spawn_band_m", struct scenario, spawn_band_m, 0, 1000),
    SECONDS_FIELD("warm_up_s", struct scenario, warm_up_ms, 0, 3600),
    SECONDS_FIELD("duration_s", struct scenario, duration_ms, 1, 86400),
    BOOL_FIELD("mortal", struct scenario, mortal),
    BOOL_FIELD("solid", struct scenario, solid),
    END_OF_FIELDS,
};

static const struct field point_fields[] = {
    FLOAT_FIELD("x", struct vec2, x, -1000, 1000),
    FLOAT_FIELD("y", struct vec2, y, -1000, 1000),
    END_OF_FIELDS,
};

static bool load_rules(struct yaml_file *file, struct scenario *scenario)
{
    char *path = scenario->rules_path;
    const yaml_node_t *node = yaml_find(file, file->root, "rules");
    if (node && !yaml_read_path(file, node, "rules", path))
        return false;
    scenario->rules = rulebook_load(*path ? path : NULL, file->problem);
    if (scenario->rules && !rulebook_stage(scenario->rules, scenario->stage))
        return yaml_refuse(file, yaml_find(file, file->root, "stage"),
                           "the rulebook has no stage '%s'", scenario->stage);
    return scenario->rules;
}

static struct vec2 players_centre(const struct scenario *scenario)
{
    struct vec2 centre = {0};
    for (size_t i = 0; i < scenario->player_count; i++)
        centre = vec2_add(
            centre, vec2_scale(scenario->players[i].start, 1 / (float)scenario->player_count));
    return centre;
}

static bool read_spawn_centre(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "spawn_around");
    if (!node) {
        /* On a map, the point between the players may be in a wall. */
        scenario->spawn_centre =
            scenario->grid ? scenario->players[0].start : players_centre(scenario);
        return true;
    }
    if (!yaml_read_fields(file, node, "'spawn_around'", point_fields, &scenario->spawn_centre))
        return false;
    return !scenario->grid || grid_fits(scenario->grid, scenario->spawn_centre, 0) ||
           yaml_refuse(file, node, "'spawn_around' is not on the map's floor");
}

static bool check_solid(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "solid");
    scenario->states_solid = node != NULL;
    return !(scenario->solid && scenario->turn_based) ||
           yaml_refuse(file, node, "'solid' is for real time; in turns the daemon plans each step");
}

bool scenario_check_text(struct yaml_file *file, const yaml_node_t *node, const char *what,
                         size_t size)
{
    const char *fault = name_fault(yaml_text(node), strlen(yaml_text(node)), size);
    return !fault || yaml_refuse(file, node, "%s %s", what, fault);
}

bool scenario_check_label(struct yaml_file *file, const yaml_node_t *mapping)
{
    const yaml_node_t *node = yaml_find(file, mapping, "label");
    return !*yaml_text(node) || scenario_check_text(file, node, "label", LABEL_SIZE);
}

bool scenario_make_mortal(struct yaml_file *file, const char *what, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "mortal");
    if (node && !scenario->mortal)
        return yaml_refuse(file, node, "%s is always mortal", what);
    scenario->mortal = true;
    return true;
}

static bool read_opponents(struct yaml_file *file, struct scenario *scenario)
{
    if (yaml_find(file, file->root, "level"))
        return scenario_read_level(file, scenario);
    if (yaml_find(file, file->root, "rooms"))
        return scenario_read_rooms(file, scenario);
    return scenario_read_enemies(file, scenario);
}

struct scenario scenario_defaults(void)
{
    return (struct scenario){
        .target = 0.5,
        .enemy_speed = 4,
        .spawn_distance_m = 8,
        .spawn_band_m = 1,
        .warm_up_ms = 5000,
        .duration_ms = 60000,
    };
}

bool scenario_load(struct scenario *scenario, const char *path, struct problem *problem)
{
    *scenario = scenario_defaults();
    struct yaml_file file;
    if (!yaml_file_load(&file, path, problem))
        return false;
    bool loaded = yaml_read_fields(&file, file.root, "a scenario", scenario_fields, scenario) &&
                  load_rules(&file, scenario) && scenario_read_map(&file, scenario) &&
                  read_opponents(&file, scenario) && scenario_read_players(&file, scenario) &&
                  read_spawn_centre(&file, scenario) && check_solid(&file, scenario) &&
                  scenario_check_label(&file, file.root);
    if (loaded)
        scenario_fit_band_to_spawn_points(&file, scenario);
    yaml_file_close(&file);
    if (!loaded)
        scenario_free(scenario);
    return loaded;
}

void scenario_free(struct scenario *scenario)
{
    rulebook_release(scenario->rules);
    group_free(&scenario->enemies);
    for (size_t i = 0; i < scenario->room_count; i++)
        group_free(&scenario->rooms[i].enemies);
    free(scenario->rooms);
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        free(scenario->players[i].facts);
}
