/* One entry of the rulebook's `enemies`. */
#include <string.h>

#include "formats/rulebook_enemies.h"

static const char *const class_words[] = {
    [CLASS_MELEE] = "melee",
    [CLASS_RANGED] = "ranged",
    NULL,
};

static const char *const movement_words[] = {
    [MOBILITY_WALK] = "walk",
    [MOBILITY_FLY] = "fly",
    [MOBILITY_STATIC] = "static",
    NULL,
};

static const struct field growth_fields[] = {
    FLOAT_FIELD("health", struct growth, health, 1, 10,
                HELP("What each further level multiplies its health by: 1.1 adds a tenth")),
    FLOAT_FIELD("damage", struct growth, damage, 1, 10,
                HELP("What each further level multiplies its attacks' damage by")),
    END_OF_FIELDS,
};

#define BRAIN struct brain_settings
static const struct field brain_switch = BOOL_FIELD("brain", BRAIN, enabled);
static const struct field brain_fields[] = {
    BOOL_FIELD("enabled", BRAIN, enabled,
               HELP("False sets the keys for turns without giving it a brain")),
    FLOAT_FIELD("sight_m", BRAIN, sight_m, 0.1, 100, HELP("How far it notices players")),
    FLOAT_FIELD("patrol_m", BRAIN, patrol_m, 0, 100, HELP("How far it wanders; 0 stands guard")),
    SECONDS_FIELD("memory_s", BRAIN, memory_ms, 0, LONGEST_S,
                  HELP("How long it remembers a player whom it cannot see")),
    FLOAT_FIELD("weakness_bias", BRAIN, weakness_bias, 0, 10,
                HELP("How much it prefers wounded players; 0 goes for the nearest")),
    FLOAT_FIELD("retreat_ratio", BRAIN, retreat_ratio, 0, 1e6,
                HELP("It leaves a target who has this many times its health; 0 fights on")),
    FLOAT_FIELD("rage_chance", BRAIN, rage_chance, 0, 1,
                HELP("Per second or turn, times the share of its health that it has lost")),
    FLOAT_FIELD("rage_damage", BRAIN, rage_damage, 0, 100,
                HELP("The factor on the damage that it deals while it rages")),
    FLOAT_FIELD("rage_armour", BRAIN, rage_armour, 0, 100,
                HELP("The factor on its armour while it rages")),
    FLOAT_FIELD("hurt_below", BRAIN, hurt_below, 0, 1,
                HELP("The share of health under which it rests when safe; 0 never rests")),
    FLOAT_FIELD("healing", BRAIN, healing, 0, 1,
                HELP("The share of health regained per second or turn of rest")),
    INT_FIELD("action_points", BRAIN, action_points, 1, MAX_ACTION_POINTS,
              HELP("Per turn. A step costs one")),
    INT_FIELD("attack_cost", BRAIN, attack_cost, 1, MAX_ACTION_POINTS,
              HELP("Action points per attack")),
    FLOAT_FIELD("hit_chance", BRAIN, hit_chance, 0, 1,
                HELP("In a turn, before accuracy, dodge and cover")),
    END_OF_FIELDS,
};

#define ENEMY struct enemy_type
const struct field enemy_fields[] = {
    CHOICE_FIELD("class", ENEMY, attack_class, class_words, HELP("The ring that it attacks from")),
    INT_FIELD("grid_weight", ENEMY, grid_weight, 1, MAX_CAPACITY,
              HELP("Grid capacity taken while it holds the right to attack")),
    INT_FIELD("attack_priority", ENEMY, attack_priority, -1e6, 1e6,
              HELP("Higher picks its attack first")),
    FLOAT_FIELD("health", ENEMY, health, 0.001, MAX_AMOUNT,
                HELP("At its level. Times its damage per second, gives its strength")),
    FLOAT_FIELD("radius_m", ENEMY, radius_m, 0, 50, HELP("The size of its body")),
    FLOAT_FIELD("aggro_radius_m", ENEMY, aggro_radius_m, 0, FARTHEST_M,
                HELP("Above 0, it attacks unasked once a player is this near and in sight")),
    BOOL_FIELD("outside_budget", ENEMY, outside_budget,
               HELP("A boss: it takes no capacity and never gives way")),
    SHAPED_FIELD("attacks", LIST_OF(EITHER(A_NAME, MAPPING_OF(use_fields)), 1, MAX_ATTACKS),
                 HELP("Names of attacks, or changed copies such as {use: strike, damage: 2}")),
    CHOICE_FIELD("pursuit", ENEMY, pursuit, pursuit_names, HELP("How it chases on a map")),
    SHAPED_FIELD("brain", EITHER(VALUE_OF(brain_switch), MAPPING_OF(brain_fields)),
                 HELP("It decides for itself whether to fight: true, false or its settings")),
    CHOICE_FIELD(
        "movement", ENEMY, movement, movement_words,
        HELP("A flyer crosses water and low cover. A static enemy is never sent anywhere")),
    FLOAT_FIELD("speed_mps", ENEMY, speed_mps, 0, 1000,
                HELP("For judging how soon it will be in reach; 0 judges from how it has moved")),
    SECONDS_FIELD("recovery_s", ENEMY, recovery_ms, 0, LONGEST_S,
                  HELP("Its rest after any attack's duration")),
    FLOAT_FIELD("alert_m", ENEMY, alert_m, 0, FARTHEST_M,
                HELP("When it joins a fight or is hurt, idle enemies this near and in sight join")),
    INT_FIELD("level", ENEMY, level, 1, MAX_ENEMY_LEVEL,
              HELP("The level that its health and damage are given for")),
    SHAPED_FIELD("per_level", MAPPING_OF(growth_fields),
                 HELP("What each further level multiplies its health and damage by")),
    SHAPED_FIELD("tags", LIST_OF(A_NAME, 0, MAX_TAGS),
                 HELP("Names by which groups can ask for it. The first is its family")),
    FLOAT_FIELD("rarity", ENEMY, rarity, 1, 1000,
                HELP("It is drawn for a generated group this many times less often")),
    SHAPED_FIELD("extends", A_NAME, HELP("The enemy whose keys it starts with")),
    END_OF_FIELDS,
};

static bool read_brain(struct yaml_file *file, const yaml_node_t *node,
                       struct written_type *written)
{
    struct brain_settings *brain = &written->type.brain;
    if (!node)
        return true;
    brain->enabled |= !written->has_brain;
    written->has_brain = true;
    if (!yaml_is_mapping(node))
        return yaml_read_value(file, node, &brain_switch, brain);
    return yaml_read_fields(file, node, "a brain", brain_fields, brain) &&
           (brain->attack_cost <= brain->action_points ||
            yaml_refuse(file, node, "an attack_cost of %d is more than its %d action_points",
                        brain->attack_cost, brain->action_points));
}

static bool read_tag(struct yaml_file *file, const yaml_node_t *node, struct enemy_type *type)
{
    if (!yaml_expect_scalar(file, node, "a tag"))
        return false;
    const char *tag = yaml_text(node);
    const char *fault = name_fault(tag, strlen(tag), NAME_SIZE);
    if (fault)
        return yaml_refuse(file, node, "the tag '%.80s' %s", tag, fault);
    if (type_has_tag(type, tag))
        return true;
    if (type->tag_count == MAX_TAGS)
        return yaml_refuse(file, node, "an enemy may have at most %d tags, with those it inherits",
                           MAX_TAGS);
    name_copy(type->tags[type->tag_count++], NAME_SIZE, tag);
    return true;
}

static bool read_tags(struct yaml_file *file, const yaml_node_t *list, struct enemy_type *type)
{
    if (!yaml_expect_list(file, list, "tags"))
        return false;
    /* Aliases could otherwise make every enemy read one huge list of repeats. */
    if (yaml_count(list) > MAX_TAGS)
        return yaml_refuse(file, list, "an enemy may have at most %d tags", MAX_TAGS);
    for (size_t i = 0; i < yaml_count(list); i++)
        if (!read_tag(file, yaml_value_at(file, list, i), type))
            return false;
    return true;
}

/* An item of an enemy's `attacks`: a name, or a mapping with `use`. NULL on failure. */
static const struct attack *read_listed_attack(struct yaml_file *file, const yaml_node_t *node,
                                               struct rulebook *rules)
{
    if (!yaml_is_mapping(node))
        return rulebook_refer(file, node, "attack", rules->attacks, rules->attack_count,
                              sizeof *rules->attacks);
    struct attack *copy = &rules->own_attacks[rules->own_attack_count++];
    return rulebook_read_use(file, node, rules, copy) ? copy : NULL;
}

static bool read_attacks(struct yaml_file *file, const yaml_node_t *list, struct rulebook *rules,
                         struct written_type *written)
{
    struct enemy_type *type = &written->type;
    if (!yaml_expect_list(file, list, "attacks"))
        return false;
    if (!list && written->has_attacks)
        return true;

    written->has_attacks = list != NULL;
    type->attack_count = 0;
    if (!list) {
        bool ranged = type->attack_class == CLASS_RANGED;
        type_add_attack(type, rulebook_attack(rules, ranged ? RANGED_ATTACK : MELEE_ATTACK));
    }
    for (size_t i = 0; i < yaml_count(list); i++) {
        const yaml_node_t *node = yaml_value_at(file, list, i);
        if (i == MAX_ATTACKS)
            return yaml_refuse(file, node, "an enemy may have at most %d attacks", MAX_ATTACKS);
        const struct attack *attack = read_listed_attack(file, node, rules);
        if (!attack)
            return false;
        if (type_attack_index(type, attack->name) >= 0)
            return yaml_refuse(file, node, "'%s' is listed twice", attack->name);
        type_add_attack(type, attack);
    }
    return true;
}

static bool check_attacks(struct yaml_file *file, const yaml_node_t *node, const char *name,
                          const struct enemy_type *type)
{
    bool has_normal = false;
    bool has_opener = false;
    for (int i = 0; i < type->attack_count; i++) {
        has_normal |= type->attacks[i]->aims_at == AIM_FOE && !is_skill(type->attacks[i]);
        has_opener |= suits_health(type->attacks[i], 1);
    }
    if (type->attack_count == 0)
        return yaml_refuse(
            file, node, "'%s' needs an attack of weight 0; list one, or leave `attacks` out", name);
    if (attacks_foes(type) && !has_normal)
        return yaml_refuse(
            file, node, "'%s' needs an attack of weight 0%s, for when no attack capacity is left",
            name, is_skill(type->attacks[type->attack_count - 1]) ? "" : " that aims at a foe");
    return has_opener ||
           yaml_refuse(file, node,
                       "'%s' has no attack that it may use at full health; leave below_health "
                       "off one of them",
                       name);
}

/* A turret may extend a walker, so only a speed of its own is a mistake. */
static bool settle_speed(struct yaml_file *file, const yaml_node_t *speed, const char *name,
                         struct enemy_type *type)
{
    if (type->movement != MOBILITY_STATIC)
        return true;
    if (speed && type->speed_mps > 0)
        return yaml_refuse(file, speed, "'%s' is static, so it cannot have a speed_mps of %g", name,
                           type->speed_mps);
    type->speed_mps = 0;
    return true;
}

struct written_type default_enemy_type(void)
{
    return (struct written_type){.type = {
                                     .grid_weight = 1,
                                     .health = 10,
                                     .radius_m = 0.5F,
                                     .brain = DEFAULT_BRAIN_SETTINGS,
                                     .level = 1,
                                     .per_level = {1, 1},
                                     .rarity = 1,
                                 }};
}

bool rulebook_check_enemy_keys(struct yaml_file *file, const yaml_node_t *node)
{
    struct enemy_type unused;
    return yaml_read_fields(file, node, "an enemy", enemy_fields, &unused);
}

bool rulebook_read_enemy(struct yaml_file *file, const yaml_node_t *node, const char *name,
                         struct rulebook *rules, struct written_type *written)
{
    struct enemy_type *type = &written->type;
    const yaml_node_t *attacks = yaml_find(file, node, "attacks");
    name_copy(type->name, sizeof type->name, name);
    return yaml_read_fields(file, node, "an enemy", enemy_fields, type) &&
           yaml_read_fields(file, yaml_find(file, node, "per_level"), "per_level", growth_fields,
                            &type->per_level) &&
           read_brain(file, yaml_find(file, node, "brain"), written) &&
           read_tags(file, yaml_find(file, node, "tags"), type) &&
           read_attacks(file, attacks, rules, written) &&
           check_attacks(file, attacks ? attacks : node, name, type) &&
           settle_speed(file, yaml_find(file, node, "speed_mps"), name, type);
}
