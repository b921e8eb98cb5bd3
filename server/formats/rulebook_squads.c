/* The rulebook's `squads`: methods, the units that have them, factions and teams. */

#include "engine/squad/lookahead.h"
#include "formats/rulebook_section.h"

static const char *const reach_words[] = {
    [REACH_CLOSE] = "close",
    [REACH_LONG] = "long",
    [REACH_SELF] = "self",
    [REACH_ALLIES] = "allies",
    NULL,
};

static const struct field method_fields[] = {
    CHOICE_FIELD(
        "reach", struct method, reach, reach_words, REQUIRED,
        HELP("Close and long attack the foes' front and back rows; self and allies recover")),
    BOOL_FIELD("shared", struct method, shared, HELP("Divides the effect among all in reach")),
    DOUBLE_FIELD("power", struct method, power, 0, 1000, HELP("Multiplies the effect")),
    DOUBLE_FIELD("drain", struct method, drain, 0, 1,
                 HELP("The share of its target's energy that an attack takes")),
    END_OF_FIELDS,
};

static const struct field unit_fields[] = {
    DOUBLE_FIELD("cost", struct unit_type, cost, 0.001, MAX_STAT,
                 HELP("Its price, and its strength in the baseline")),
    DOUBLE_FIELD("durability", struct unit_type, stats.durability, LEAST_DIVISOR, MAX_STAT,
                 HELP("The damage that it can take")),
    DOUBLE_FIELD("energy", struct unit_type, stats.energy, LEAST_DIVISOR, MAX_STAT,
                 HELP("Damage is multiplied by the attacker's energy over the target's")),
    DOUBLE_FIELD("attack", struct unit_type, stats.attack, 0, MAX_STAT,
                 HELP("The damage that it deals, before the target's defence")),
    DOUBLE_FIELD("defence", struct unit_type, stats.defence, 0, MAX_STAT,
                 HELP("Taken off each attack on it")),
    DOUBLE_FIELD("speed", struct unit_type, stats.speed, 0, MAX_STAT,
                 HELP("Faster units act first")),
    DOUBLE_FIELD("recovery", struct unit_type, stats.recovery, 0, MAX_STAT,
                 HELP("What its methods that reach self or allies give back")),
    BOOL_FIELD("heavy", struct unit_type, heavy, HELP("It takes two places")),
    SHAPED_FIELD("methods", LIST_OF(A_NAME, 1, MAX_METHODS), REQUIRED,
                 HELP("The names of its methods")),
    END_OF_FIELDS,
};

#define BONUS_FIELD(stat)                                     \
    DOUBLE_FIELD(#stat, struct faction, bonus.stat, -0.9, 10, \
                 HELP("A bonus to " #stat ": 0.1 is 10%"))
static const struct field faction_fields[] = {
    BONUS_FIELD(durability), BONUS_FIELD(energy),   BONUS_FIELD(attack), BONUS_FIELD(defence),
    BONUS_FIELD(speed),      BONUS_FIELD(recovery), END_OF_FIELDS,
};

static const struct field recruit_fields[] = {
    INT_FIELD("place", struct recruit, place, 1, PLACES, REQUIRED,
              HELP("Places 2, 4 and 6 are the front row, with 1, 3 and 5 behind them")),
    INT_FIELD("level", struct recruit, level, 1, MAX_LEVEL,
              HELP("Its level, which raises its durability, attack and defence")),
    SHAPED_FIELD("unit", A_NAME, REQUIRED, HELP("The name of its type of unit")),
    SHAPED_FIELD("faction", A_NAME, HELP("The faction whose bonuses it has")),
    END_OF_FIELDS,
};

#define SQUADS struct squad_rules
const struct field squad_fields[] = {
    INT_FIELD("turn_limit", SQUADS, turn_limit, 1, 1e6,
              HELP("A battle that reaches this many actions is a draw")),
    INT_FIELD("lookahead_steps", SQUADS, lookahead_steps, LEAST_LOOKAHEAD_STEPS, 1e6,
              HELP("The actions that lookahead may imagine for one decision")),
    DOUBLE_FIELD("energy_floor", SQUADS, energy_floor, 0.01, 1,
                 HELP("The share of a unit's energy that no drain takes")),
    DOUBLE_FIELD("level_bonus", SQUADS, level_bonus, 0, 10,
                 HELP("What each level above the first adds to durability, attack and defence")),
    DOUBLE_FIELD("experience_rate", SQUADS, experience_rate, 0, 1e6,
                 HELP("Experience for each point of the losers' durability")),
    DOUBLE_FIELD("level_experience", SQUADS, level_experience, 1, MAX_STAT,
                 HELP("The experience that makes a level")),
    SHAPED_FIELD("methods", NAMES_TO(MAPPING_OF(method_fields), MAX_NAMES),
                 HELP("What a unit can do in its turn, by name")),
    SHAPED_FIELD("units", NAMES_TO(MAPPING_OF(unit_fields), MAX_NAMES),
                 HELP("The types of unit, by name")),
    SHAPED_FIELD("factions", NAMES_TO(MAPPING_OF(faction_fields), MAX_NAMES),
                 HELP("Bonuses to a unit's stats, by name")),
    SHAPED_FIELD("teams", NAMES_TO(LIST_OF(MAPPING_OF(recruit_fields), 1, PLACES), MAX_NAMES),
                 HELP("Line-ups for ringmaster battle, by name")),
    END_OF_FIELDS,
};

static bool read_method(struct yaml_file *file, const yaml_node_t *node, const char *name,
                        const void *context, void *item)
{
    (void)context;
    struct method *method = item;
    *method = (struct method){.power = 1};
    if (!yaml_read_fields(file, node, "a method", method_fields, method))
        return false;
    if (!yaml_find(file, node, "reach"))
        return yaml_refuse(file, node, "'%s' needs a reach: close, long, self or allies", name);
    return is_attack(method) || method->drain == 0 ||
           yaml_refuse(file, yaml_find(file, node, "drain"), "only an attack can drain");
}

static bool read_unit_method(struct yaml_file *file, const yaml_node_t *node,
                             const struct squad_rules *squads, struct unit_type *type)
{
    const struct method *method =
        rulebook_refer(file, node, "method", squads->methods, squads->method_count, sizeof *method);
    if (!method)
        return false;
    for (int i = 0; i < type->method_count; i++)
        if (type->methods[i] == method)
            return yaml_refuse(file, node, "'%s' is listed twice", method->name);
    if (type->method_count == MAX_METHODS)
        return yaml_refuse(file, node, "a unit may have at most %d methods", MAX_METHODS);
    type->methods[type->method_count++] = method;
    return true;
}

static bool read_unit(struct yaml_file *file, const yaml_node_t *node, const char *name,
                      const void *squads, void *item)
{
    struct unit_type *type = item;
    *type =
        (struct unit_type){.cost = 1, .stats = {.durability = 100, .energy = 100, .attack = 20}};
    const yaml_node_t *list = yaml_find(file, node, "methods");
    if (!yaml_read_fields(file, node, "a unit", unit_fields, type) ||
        !yaml_expect_list(file, list, "methods"))
        return false;
    if (yaml_find(file, yaml_find(file, file->root, "enemies"), name))
        return yaml_refuse(file, node, "'%s' is also an enemy; results could not tell them apart",
                           name);
    for (size_t i = 0; i < yaml_count(list); i++)
        if (!read_unit_method(file, yaml_value_at(file, list, i), squads, type))
            return false;
    return type->method_count > 0 ||
           yaml_refuse(file, node, "'%s' needs a method, since no unit may pass", name);
}

static bool read_faction(struct yaml_file *file, const yaml_node_t *node, const char *name,
                         const void *context, void *item)
{
    (void)name;
    (void)context;
    return yaml_read_fields(file, node, "a faction", faction_fields, item);
}

static bool read_recruit(struct yaml_file *file, const yaml_node_t *node,
                         const struct squad_rules *squads, struct team *team)
{
    struct recruit recruit = {.level = 1};
    const yaml_node_t *unit = yaml_find(file, node, "unit");
    const yaml_node_t *faction = yaml_find(file, node, "faction");
    if (!yaml_read_fields(file, node, "a member of a team", recruit_fields, &recruit))
        return false;
    if (!unit || recruit.place == 0)
        return yaml_refuse(file, node, "a member of a team needs a unit and a place");
    recruit.type =
        rulebook_refer(file, unit, "unit", squads->types, squads->type_count, sizeof *recruit.type);
    if (recruit.type && faction)
        recruit.faction = rulebook_refer(file, faction, "faction", squads->factions,
                                         squads->faction_count, sizeof *recruit.faction);
    if (!recruit.type || (faction && !recruit.faction))
        return false;

    for (const struct recruit *other = team->recruits; other < team->recruits + team->count;
         other++)
        if (footprint(other->type, other->place) & footprint(recruit.type, recruit.place))
            return yaml_refuse(file, node, "this '%s' overlaps the '%s' in place %d",
                               recruit.type->name, other->type->name, other->place);
    team->recruits[team->count++] = recruit;
    return true;
}

static bool read_team(struct yaml_file *file, const yaml_node_t *node, const char *name,
                      const void *squads, void *team)
{
    if (!yaml_expect_list(file, node, "a team"))
        return false;
    for (size_t i = 0; i < yaml_count(node); i++)
        if (!read_recruit(file, yaml_value_at(file, node, i), squads, team))
            return false;
    return yaml_count(node) > 0 || yaml_refuse(file, node, "the team '%s' is empty", name);
}

#define SQUAD_SECTION(name, type, ...)                                          \
    &(const struct section)                                                     \
    {                                                                           \
        .within = "squads", .key = name, .item_size = sizeof(type), __VA_ARGS__ \
    }

bool rulebook_read_squads(struct yaml_file *file, struct rulebook *rules)
{
    struct squad_rules *squads = &rules->squads;
    *squads = (struct squad_rules){
        .turn_limit = 300,
        .lookahead_steps = 4000,
        .energy_floor = 0.25,
        .level_bonus = 0.01,
        .experience_rate = 0.1,
        .level_experience = 100,
    };
    if (!yaml_read_fields(file, yaml_find(file, file->root, "squads"), "squads", squad_fields,
                          squads))
        return false;
    squads->methods =
        rulebook_read_section(file, SQUAD_SECTION("methods", struct method, .read = read_method),
                              NULL, &squads->method_count);
    if (squads->methods)
        squads->types =
            rulebook_read_section(file,
                                  SQUAD_SECTION("units", struct unit_type, .read = read_unit,
                                                .name_fault = type_name_fault),
                                  squads, &squads->type_count);
    if (squads->types)
        squads->factions = rulebook_read_section(
            file, SQUAD_SECTION("factions", struct faction, .read = read_faction), NULL,
            &squads->faction_count);
    if (squads->factions)
        squads->teams =
            rulebook_read_section(file, SQUAD_SECTION("teams", struct team, .read = read_team),
                                  squads, &squads->team_count);
    return squads->teams;
}
