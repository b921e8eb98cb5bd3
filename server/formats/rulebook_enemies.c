/* The rulebook's `attacks`, and the `enemies` that make them. */
#include <math.h>
#include <stdlib.h>

#include "formats/rulebook_section.h"

#define MELEE_ATTACK "strike"
#define RANGED_ATTACK "shot"
#define MAX_POWER_S 600
#define MAX_AMOUNT 1e9 /* of health or damage */
#define MAX_SCORE 1e6

/* The Improved Belgian AI paper's Equation 3: P = overall * (level + other scores, weighted). */
struct power_scores {
    double level, damage, area, range, effect;
};

struct power_weights {
    double overall, damage, area, range, effect;
};

static const struct field score_fields[] = {
    DOUBLE_FIELD("level", struct power_scores, level, 0, MAX_SCORE),
    DOUBLE_FIELD("damage", struct power_scores, damage, 0, MAX_SCORE),
    DOUBLE_FIELD("area", struct power_scores, area, 0, MAX_SCORE),
    DOUBLE_FIELD("range", struct power_scores, range, 0, MAX_SCORE),
    DOUBLE_FIELD("effect", struct power_scores, effect, 0, MAX_SCORE),
    END_OF_FIELDS,
};

static const struct field weight_fields[] = {
    DOUBLE_FIELD("overall", struct power_weights, overall, 0, MAX_SCORE),
    DOUBLE_FIELD("damage", struct power_weights, damage, 0, MAX_SCORE),
    DOUBLE_FIELD("area", struct power_weights, area, 0, MAX_SCORE),
    DOUBLE_FIELD("range", struct power_weights, range, 0, MAX_SCORE),
    DOUBLE_FIELD("effect", struct power_weights, effect, 0, MAX_SCORE),
    END_OF_FIELDS,
};

static const struct field plain_power =
    SECONDS_FIELD("power", struct attack, power_ms, 0, MAX_POWER_S);

static const char *const aim_words[] = {
    [AIM_FOE] = "foe",
    [AIM_ALLY] = "ally",
    [AIM_SELF] = "self",
    NULL,
};

static const struct field attack_fields[] = {
    INT_FIELD("weight", struct attack, weight, 0, MAX_CAPACITY),
    FLOAT_FIELD("damage", struct attack, damage, 0, MAX_AMOUNT),
    FLOAT_FIELD("reach_m", struct attack, reach_m, 0.001, FARTHEST_M),
    SECONDS_FIELD("duration_s", struct attack, duration_ms, 0.001, 60),
    SECONDS_FIELD("cooldown_s", struct attack, cooldown_ms, 0, LONGEST_S),
    NESTED_FIELD("power"),
    SECONDS_FIELD("margin_s", struct attack, margin_ms, 0, MAX_POWER_S),
    FLOAT_FIELD("min_reach_m", struct attack, min_reach_m, 0, FARTHEST_M),
    FLOAT_FIELD("frequency", struct attack, frequency, 0.001, 1000),
    FLOAT_FIELD("above_health", struct attack, above_health, 0, 1),
    FLOAT_FIELD("below_health", struct attack, below_health, 0, 1),
    CHOICE_FIELD("aims_at", struct attack, aims_at, aim_words),
    SECONDS_FIELD("lingers_s", struct attack, lingers_ms, 0, MAX_POWER_S),
    FLOAT_FIELD("accuracy", struct attack, accuracy, -1, 1),
    END_OF_FIELDS,
};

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
    FLOAT_FIELD("health", struct growth, health, 1, 10),
    FLOAT_FIELD("damage", struct growth, damage, 1, 10),
    END_OF_FIELDS,
};

static const struct field enemy_fields[] = {
    CHOICE_FIELD("class", struct enemy_type, attack_class, class_words),
    INT_FIELD("grid_weight", struct enemy_type, grid_weight, 1, MAX_CAPACITY),
    INT_FIELD("attack_priority", struct enemy_type, attack_priority, -1e6, 1e6),
    FLOAT_FIELD("health", struct enemy_type, health, 0.001, MAX_AMOUNT),
    FLOAT_FIELD("radius_m", struct enemy_type, radius_m, 0, 50),
    FLOAT_FIELD("aggro_radius_m", struct enemy_type, aggro_radius_m, 0, FARTHEST_M),
    BOOL_FIELD("outside_budget", struct enemy_type, outside_budget),
    NESTED_FIELD("attacks"),
    CHOICE_FIELD("pursuit", struct enemy_type, pursuit, pursuit_names),
    NESTED_FIELD("brain"),
    CHOICE_FIELD("movement", struct enemy_type, movement, movement_words),
    FLOAT_FIELD("speed_mps", struct enemy_type, speed_mps, 0, 1000),
    SECONDS_FIELD("recovery_s", struct enemy_type, recovery_ms, 0, LONGEST_S),
    FLOAT_FIELD("alert_m", struct enemy_type, alert_m, 0, FARTHEST_M),
    INT_FIELD("level", struct enemy_type, level, 1, MAX_ENEMY_LEVEL),
    NESTED_FIELD("per_level"),
    END_OF_FIELDS,
};

#define BRAIN struct brain_settings
static const struct field brain_switch = BOOL_FIELD("brain", BRAIN, enabled);
static const struct field brain_fields[] = {
    BOOL_FIELD("enabled", BRAIN, enabled),
    FLOAT_FIELD("sight_m", BRAIN, sight_m, 0.1, 100),
    FLOAT_FIELD("patrol_m", BRAIN, patrol_m, 0, 100),
    SECONDS_FIELD("memory_s", BRAIN, memory_ms, 0, LONGEST_S),
    FLOAT_FIELD("weakness_bias", BRAIN, weakness_bias, 0, 10),
    FLOAT_FIELD("retreat_ratio", BRAIN, retreat_ratio, 0, 1e6),
    FLOAT_FIELD("rage_chance", BRAIN, rage_chance, 0, 1),
    FLOAT_FIELD("rage_damage", BRAIN, rage_damage, 0, 100),
    FLOAT_FIELD("rage_armour", BRAIN, rage_armour, 0, 100),
    FLOAT_FIELD("hurt_below", BRAIN, hurt_below, 0, 1),
    FLOAT_FIELD("healing", BRAIN, healing, 0, 1),
    INT_FIELD("action_points", BRAIN, action_points, 1, MAX_ACTION_POINTS),
    INT_FIELD("attack_cost", BRAIN, attack_cost, 1, MAX_ACTION_POINTS),
    FLOAT_FIELD("hit_chance", BRAIN, hit_chance, 0, 1),
    END_OF_FIELDS,
};

static bool read_power(struct yaml_file *file, const yaml_node_t *node,
                       const struct power_weights *weights, struct attack *attack)
{
    if (node && !yaml_is_mapping(node))
        return yaml_read_value(file, node, &plain_power, attack);

    struct power_scores scores = {0};
    if (!yaml_read_fields(file, node, "power", score_fields, &scores))
        return false;
    double power_s = weights->overall *
                     (scores.level + weights->damage * scores.damage + weights->area * scores.area +
                      weights->range * scores.range + weights->effect * scores.effect);
    if (power_s > MAX_POWER_S)
        return yaml_refuse(file, node, "these scores give a power of %g s, and the most is %d s",
                           power_s, MAX_POWER_S);
    attack->power_ms = (int)lround(power_s * 1000);
    return true;
}

static bool read_attack(struct yaml_file *file, const yaml_node_t *node, const char *name,
                        const void *weights, void *item)
{
    struct attack *attack = item;
    *attack = (struct attack){
        .damage = 1,
        .reach_m = name_compare(name, RANGED_ATTACK) == 0 ? 6 : 2.2F,
        .duration_ms = 800,
        .cooldown_ms = 2000,
        .below_health = 1,
    };
    return yaml_read_fields(file, node, "an attack", attack_fields, attack) &&
           read_power(file, yaml_find(file, node, "power"), weights, attack);
}

bool rulebook_read_attacks(struct yaml_file *file, struct rulebook *rules)
{
    static const char *const built_ins[] = {MELEE_ATTACK, RANGED_ATTACK, NULL};
    static const struct section section = {
        .key = "attacks",
        .item_size = sizeof(struct attack),
        .built_ins = built_ins,
        .read = read_attack,
    };
    struct power_weights weights = {
        .overall = 0.1, .damage = 1, .area = 1, .range = 1, .effect = 1};
    if (!yaml_read_fields(file, yaml_find(file, file->root, "power_weights"), "power_weights",
                          weight_fields, &weights))
        return false;
    rules->attacks = rulebook_read_section(file, &section, &weights, &rules->attack_count);
    return rules->attacks != NULL;
}

static bool read_attack_name(struct yaml_file *file, const yaml_node_t *node,
                             const struct rulebook *rules, struct enemy_type *type)
{
    const struct attack *attack =
        rulebook_refer(file, node, "attack", rules->attacks, rules->attack_count, sizeof *attack);
    if (!attack)
        return false;
    for (int i = 0; i < type->attack_count; i++)
        if (type->attacks[i] == attack)
            return yaml_refuse(file, node, "'%s' is listed twice", attack->name);
    if (type->attack_count == MAX_ATTACKS)
        return yaml_refuse(file, node, "an enemy may have at most %d attacks", MAX_ATTACKS);
    type_add_attack(type, attack);
    return true;
}

static bool read_brain(struct yaml_file *file, const yaml_node_t *node,
                       struct brain_settings *brain)
{
    *brain = DEFAULT_BRAIN_SETTINGS;
    if (!node)
        return true;
    if (!yaml_is_mapping(node))
        return yaml_read_value(file, node, &brain_switch, brain);
    brain->enabled = true;
    return yaml_read_fields(file, node, "a brain", brain_fields, brain) &&
           (brain->attack_cost <= brain->action_points ||
            yaml_refuse(file, node, "an attack_cost of %d is more than its %d action_points",
                        brain->attack_cost, brain->action_points));
}

static bool read_enemy(struct yaml_file *file, const yaml_node_t *node, const char *name,
                       const void *rules, void *item)
{
    struct enemy_type *type = item;
    *type = (struct enemy_type){
        .grid_weight = 1, .health = 10, .radius_m = 0.5F, .level = 1, .per_level = {1, 1}};
    if (!yaml_read_fields(file, node, "an enemy", enemy_fields, type) ||
        !yaml_read_fields(file, yaml_find(file, node, "per_level"), "per_level", growth_fields,
                          &type->per_level) ||
        !read_brain(file, yaml_find(file, node, "brain"), &type->brain))
        return false;

    const yaml_node_t *list = yaml_find(file, node, "attacks");
    if (!yaml_expect_list(file, list, "attacks"))
        return false;
    if (!list) {
        bool ranged = type->attack_class == CLASS_RANGED;
        type_add_attack(type, rulebook_attack(rules, ranged ? RANGED_ATTACK : MELEE_ATTACK));
    }
    for (size_t i = 0; i < yaml_count(list); i++)
        if (!read_attack_name(file, yaml_value_at(file, list, i), rules, type))
            return false;

    if (type->attack_count == 0 || is_skill(type->attacks[type->attack_count - 1]))
        return yaml_refuse(file, list ? list : node,
                           "'%s' needs an attack of weight 0, for when no attack capacity is left",
                           name);
    return true;
}

static bool add_units(struct yaml_file *file, struct rulebook *rules)
{
    const struct squad_rules *squads = &rules->squads;
    struct enemy_type *types =
        realloc(rules->types, (rules->type_count + squads->type_count + 1) * sizeof *types);
    if (!types)
        return problem_out_of_memory(file->problem, file->path);
    rules->types = types;
    for (const struct unit_type *unit = squads->types; unit < squads->types + squads->type_count;
         unit++) {
        struct enemy_type *type = &types[rules->type_count++];
        read_enemy(file, NULL, unit->name, rules, type);
        name_copy(type->name, sizeof type->name, unit->name);
        type->unit_cost = unit->cost;
    }
    named_sort(types, rules->type_count, sizeof *types);
    return true;
}

bool rulebook_read_enemies(struct yaml_file *file, struct rulebook *rules)
{
    static const struct section section = {
        .key = "enemies",
        .item_size = sizeof(struct enemy_type),
        .name_fault = type_name_fault,
        .read = read_enemy,
    };
    rules->types = rulebook_read_section(file, &section, rules, &rules->type_count);
    if (!rules->types || !add_units(file, rules))
        return false;
    return rules->type_count > 0 ||
           yaml_refuse(file, yaml_find(file, file->root, section.key),
                       "a rulebook needs at least one entry under 'enemies', or a squad's units");
}
