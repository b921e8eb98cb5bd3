/* What the readers of a scenario's parts share. Each refuses bad input with its line. */
#pragma once

#include "cli/arena/scenario.h"
#include "formats/yaml_table.h"

/* scenario.c. `what` names the kind of scenario, as in "a level". */
bool scenario_check_text(struct yaml_file *file, const yaml_node_t *node, const char *what,
                         size_t size);
bool scenario_check_label(struct yaml_file *file, const yaml_node_t *mapping);
bool scenario_make_mortal(struct yaml_file *file, const char *what, struct scenario *scenario);

/* scenario_enemies.c */
bool scenario_read_group(struct yaml_file *file, const yaml_node_t *node,
                         const struct rulebook *rules, struct group *group);
bool scenario_read_enemies(struct yaml_file *file, struct scenario *scenario);
bool scenario_read_rooms(struct yaml_file *file, struct scenario *scenario);

/* scenario_level.c */
bool scenario_read_level(struct yaml_file *file, struct scenario *scenario);

/* scenario_map.c */
bool scenario_read_map(struct yaml_file *file, struct scenario *scenario);
void scenario_fit_band_to_spawn_points(struct yaml_file *file, struct scenario *scenario);
bool scenario_put_players_at_start(struct yaml_file *file, struct scenario *scenario);

/* scenario_players.c */
bool scenario_read_players(struct yaml_file *file, struct scenario *scenario);
