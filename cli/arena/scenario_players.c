/* A scenario's `players`, with their pets and context. */
#include <stdlib.h>
#include <string.h>

#include "cli/arena/scenario_section.h"
#include "formats/number.h"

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

static struct scripted_player default_body(const struct scenario *scenario)
{
    return (struct scripted_player){.moves = scenario->is_level ? MOVES_HUNT : MOVES_STILL,
                                    .health = 20,
                                    .damage = 1,
                                    .blow_ms = 1000};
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
        return yaml_refuse(file, node,
                           "this %s does not start on the map's floor, at (%g, %g); give its "
                           "'x' and 'y' in metres%s",
                           noun, body->start.x, body->start.y,
                           landmark_find(scenario->landmarks, LANDMARK_START)
                               ? ""
                               : ", or give a level's map a 'start'");
    if (scenario->turn_based && body->moves != MOVES_STILL && body->moves != MOVES_HUNT)
        return yaml_refuse(file, node, "in turns, a %s is 'still' or on the 'hunt'", noun);
    if (scenario->is_level && body->moves != MOVES_STILL && body->moves != MOVES_HUNT)
        return yaml_refuse(file, node, "in a level, a %s is 'still' or on the 'hunt'", noun);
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
        *pet = default_body(scenario);
        pet->start = scenario->players[owner].start;
        pet->owner = owner;
        if (!yaml_read_fields(file, node, "a pet", pet_fields, pet) ||
            !check_body(file, node, "pet", scenario, pet))
            return false;
    }
    return true;
}

static bool read_fact(struct yaml_file *file, const yaml_node_t *key, const yaml_node_t *value,
                      struct fact *fact)
{
    if (!scenario_check_text(file, key, "a name in 'context'", NAME_SIZE) ||
        !yaml_expect_scalar(file, value, yaml_text(key)))
        return false;
    name_copy(fact->name, sizeof fact->name, yaml_text(key));
    if (number_parse(yaml_text(value), PLAIN_NUMBER, &fact->number)) {
        const struct field number =
            DOUBLE_FIELD(fact->name, struct fact, number, -MAX_FACT_NUMBER, MAX_FACT_NUMBER);
        return yaml_read_value(file, value, &number, fact);
    }
    name_copy(fact->word, sizeof fact->word, yaml_text(value));
    return scenario_check_text(file, value, fact->name, NAME_SIZE);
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

bool scenario_read_players(struct yaml_file *file, struct scenario *scenario)
{
    const yaml_node_t *list = yaml_find(file, file->root, "players");
    if (!yaml_expect_list(file, list, "'players'"))
        return false;
    scenario->player_count = yaml_count(list);
    if (scenario->player_count == 0 || scenario->player_count > MAX_PLAYERS)
        return yaml_refuse(file, list, "'players' must list 1 to %d players", MAX_PLAYERS);

    for (size_t i = 0; i < scenario->player_count; i++)
        scenario->players[i] = default_body(scenario);
    if (!scenario_put_players_at_start(file, scenario))
        return false;

    for (size_t i = 0; i < scenario->player_count; i++) {
        const yaml_node_t *node = yaml_value_at(file, list, i);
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
