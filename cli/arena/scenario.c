#include "cli/arena/scenario.h"

#include <stdio.h>
#include <string.h>

#include "formats/number.h"
#include "formats/rulebook_file.h"
#include "formats/spelling.h"
#include "formats/yaml_table.h"

static const char *const movements[] = {
    [MOVES_STILL] = "still",
    [MOVES_STRAFE] = "strafe",
    [MOVES_CIRCLE] = "circle",
    [MOVES_DODGE] = "dodge",
    [MOVES_HUNT] = "hunt",
    [MOVES_KITE] = "kite",
    [MOVES_HUNT_WAITERS] = "hunt_waiters",
    NULL,
};

/* clang-format off */
#define BODY_FIELDS \
    CHOICE_FIELD("moves", struct scripted_player, moves, movements), \
    FLOAT_FIELD("x", struct scripted_player, start.x, -1000, 1000), \
    FLOAT_FIELD("y", struct scripted_player, start.y, -1000, 1000), \
    FLOAT_FIELD("health", struct scripted_player, health, 0.001, 1e9), \
    FLOAT_FIELD("skill", struct scripted_player, skill, 0, 1), \
    FLOAT_FIELD("damage", struct scripted_player, damage, 0, 1e9), \
    SECONDS_FIELD("blow_s", struct scripted_player, blow_ms, 0.05, 60), \
    FLOAT_FIELD("dodge", struct scripted_player, dodge, -1, 1)
/* clang-format on */

static const struct field player_fields[] = {
    STRING_FIELD("name", struct scripted_player, name),
    BODY_FIELDS,
    DOUBLE_FIELD("party", struct scripted_player, party, 1e-6, 6e10),
    FLOAT_FIELD("start_health", struct scripted_player, start_health, 0.001, 1),
    NESTED_FIELD("context"),
    NESTED_FIELD("pets"),
    END_OF_FIELDS,
};

static const struct field pet_fields[] = {BODY_FIELDS, END_OF_FIELDS};

static const struct scripted_player default_body = {.health = 20, .damage = 1, .blow_ms = 1000};

static const struct field scenario_fields[] = {
    NESTED_FIELD("rules"),
    STRING_FIELD("stage", struct scenario, stage),
    STRING_FIELD("map", struct scenario, map),
    STRING_FIELD("label", struct scenario, label),
    BOOL_FIELD("turn_based", struct scenario, turn_based),
    NESTED_FIELD("enemies"),
    NESTED_FIELD("generate"),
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

static const struct field generate_fields[] = {
    NESTED_FIELD("target"),
    INT_FIELD("max_enemies", struct scenario, max_enemies, 1, MAX_ENEMIES),
    INT_FIELD("level", struct scenario, level, 1, MAX_ENEMY_LEVEL),
    BOOL_FIELD("for_weakest", struct scenario, for_weakest),
    DOUBLE_FIELD("max_wipe_chance", struct scenario, max_wipe_chance, 0, 1),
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

static bool find_map(struct yaml_file *file, struct scenario *scenario)
{
    if (!*scenario->map)
        return !scenario->turn_based ||
               yaml_refuse(file, yaml_find(file, file->root, "turn_based"), "turns need a 'map'");
    scenario->grid = rulebook_map(scenario->rules, scenario->map);
    return scenario->grid || yaml_refuse(file, yaml_find(file, file->root, "map"),
                                         "the rulebook has no map '%s'", scenario->map);
}

/* A difficulty, or the name of one of the rulebook's. */
static bool read_target(struct yaml_file *file, const yaml_node_t *node, struct scenario *scenario)
{
    static const struct field number = DOUBLE_FIELD("target", struct scenario, target, 0, 1);
    const struct difficulty_model *model = &scenario->rules->difficulty;
    struct spelling spelling = {.typed = yaml_text(node)};
    if (!node)
        return true;
    if (!*spelling.typed || number_parse(spelling.typed, PLAIN_NUMBER, &scenario->target))
        return yaml_read_value(file, node, &number, scenario);
    for (size_t i = 0; i < model->target_count; i++) {
        if (name_compare(model->targets[i].name, spelling.typed) == 0) {
            scenario->target = model->targets[i].difficulty;
            return true;
        }
        spelling_offer(&spelling, model->targets[i].name);
    }
    return yaml_refuse(file, node,
                       "target must be a number or one of the rulebook's targets, not '%.80s'%s",
                       spelling.typed, spelling.hint);
}

static bool read_enemies(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *node = yaml_find(file, file->root, "enemies");
    const yaml_node_t *generate = yaml_find(file, file->root, "generate");
    if (generate && node)
        return yaml_refuse(file, generate, "a scenario has 'enemies' or 'generate', not both");
    if (generate)
        return yaml_read_fields(file, generate, "'generate'", generate_fields, scenario) &&
               read_target(file, yaml_find(file, generate, "target"), scenario);

    const char *text = yaml_text(node);
    if (!*text)
        return yaml_refuse(file, node, "a scenario needs 'enemies', written like goblin:3+orc");
    const char *fault = group_parse(&scenario->enemies, text, strlen(text));
    if (fault)
        return yaml_refuse(file, node, "'enemies' %s; write it like goblin:3+orc", fault);
    const char *unknown = rulebook_adopt_group(scenario->rules, &scenario->enemies);
    if (unknown)
        return yaml_refuse(file, node, "the rulebook has no enemy type '%s'", unknown);
    return group_size(&scenario->enemies) <= MAX_ENEMIES ||
           yaml_refuse(file, node, "a fight holds at most %d enemies", MAX_ENEMIES);
}

static bool has_own_name(const struct scenario *scenario, size_t player)
{
    const char *name = scenario->players[player].name;
    for (size_t i = 0; *name && i < player; i++)
        if (strcmp(scenario->players[i].name, name) == 0)
            return false;
    return true;
}

static bool check_body(struct yaml_file *file, const yaml_node_t *node, const char *noun,
                       const struct scenario *scenario, const struct scripted_player *body)
{
    const struct grid *grid = scenario->grid;
    if (grid && !grid_fits(grid, body->start, 0))
        return yaml_refuse(file, node, "this %s does not start on the map's floor", noun);
    if (scenario->turn_based && body->moves != MOVES_STILL && body->moves != MOVES_HUNT)
        return yaml_refuse(file, node, "in turns, a %s is 'still' or on the 'hunt'", noun);
    return true;
}

static bool read_pets(struct yaml_file *file, const yaml_node_t *list, struct scenario *scenario,
                      size_t owner)
{
    if (!yaml_expect_list(file, list, "'pets'"))
        return false;
    for (size_t i = 0; i < yaml_count(list); i++) {
        const yaml_node_t *node = yaml_value_at(file, list, i);
        if (scenario->pet_count == MAX_ALLIES)
            return yaml_refuse(file, node, "a fight holds at most %d pets", MAX_ALLIES);
        struct scripted_player *pet = &scenario->pets[scenario->pet_count++];
        *pet = default_body;
        pet->start = scenario->players[owner].start;
        pet->owner = owner;
        if (!yaml_read_fields(file, node, "a pet", pet_fields, pet) ||
            !check_body(file, node, "pet", scenario, pet))
            return false;
    }
    return true;
}

static bool check_text(struct yaml_file *file, const yaml_node_t *node, const char *what,
                       size_t size)
{
    const char *fault = name_fault(yaml_text(node), strlen(yaml_text(node)), size);
    return !fault || yaml_refuse(file, node, "%s %s", what, fault);
}

static bool read_fact(struct yaml_file *file, const yaml_node_t *key, const yaml_node_t *value,
                      struct fact *fact)
{
    if (!check_text(file, key, "a name in 'context'", NAME_SIZE) ||
        !yaml_expect_scalar(file, value, yaml_text(key)))
        return false;
    name_copy(fact->name, sizeof fact->name, yaml_text(key));
    if (number_parse(yaml_text(value), PLAIN_NUMBER, &fact->number)) {
        const struct field number =
            DOUBLE_FIELD(fact->name, struct fact, number, -MAX_FACT_NUMBER, MAX_FACT_NUMBER);
        return yaml_read_value(file, value, &number, fact);
    }
    name_copy(fact->word, sizeof fact->word, yaml_text(value));
    return check_text(file, value, fact->name, NAME_SIZE);
}

static bool read_context(struct yaml_file *file, const yaml_node_t *mapping,
                         struct scripted_player *player)
{
    if (!yaml_expect_mapping(file, mapping, "'context'"))
        return false;
    size_t count = yaml_count(mapping);
    if (count > MAX_FACTS)
        return yaml_refuse(file, mapping, "'context' holds at most %d facts", MAX_FACTS);
    if (count > 0 && !(player->facts = calloc(count, sizeof *player->facts)))
        return yaml_refuse(file, mapping, "out of memory");
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *key = yaml_key_at(file, mapping, i);
        for (size_t k = 0; k < i; k++)
            if (name_compare(player->facts[k].name, yaml_text(key)) == 0)
                return yaml_refuse(file, key, "'context' has '%s' twice", yaml_text(key));
        if (!read_fact(file, key, yaml_value_at(file, mapping, i), &player->facts[i]))
            return false;
    }
    player->fact_count = count;
    return true;
}

static bool read_players(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *list = yaml_find(file, file->root, "players");
    if (!yaml_expect_list(file, list, "'players'"))
        return false;
    scenario->player_count = yaml_count(list);
    if (scenario->player_count == 0 || scenario->player_count > MAX_PLAYERS)
        return yaml_refuse(file, list, "'players' must list 1 to %d players", MAX_PLAYERS);

    for (size_t i = 0; i < scenario->player_count; i++) {
        const yaml_node_t *node = yaml_value_at(file, list, i);
        scenario->players[i] = default_body;
        if (!yaml_read_fields(file, node, "a player", player_fields, &scenario->players[i]))
            return false;
        if (!has_own_name(scenario, i))
            return yaml_refuse(file, node, "two players have this name");
        if (!check_body(file, node, "player", scenario, &scenario->players[i]) ||
            !read_context(file, yaml_find(file, node, "context"), &scenario->players[i]) ||
            !read_pets(file, yaml_find(file, node, "pets"), scenario, i))
            return false;
    }
    return true;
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

static bool check_label(struct yaml_file *file, const struct scenario *scenario)
{
    return !*scenario->label ||
           check_text(file, yaml_find(file, file->root, "label"), "label", LABEL_SIZE);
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
                  load_rules(&file, scenario) && find_map(&file, scenario) &&
                  read_enemies(&file, scenario) && read_players(&file, scenario) &&
                  read_spawn_centre(&file, scenario) && check_solid(&file, scenario) &&
                  check_label(&file, scenario);
    yaml_file_close(&file);
    if (!loaded)
        scenario_free(scenario);
    return loaded;
}

void scenario_free(struct scenario *scenario)
{
    rulebook_release(scenario->rules);
    group_free(&scenario->enemies);
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        free(scenario->players[i].facts);
}
