/* The rulebook's `attacks`, and an enemy's changes to one. */
#include <math.h>

#include "formats/rulebook_enemies.h"

#define MAX_POWER_S 600
#define MAX_SCORE 1e6

/* The Improved Belgian AI paper's Equation 3: P = overall * (level + other scores, weighted). */
struct power_scores {
    double level, damage, area, range, effect;
};

struct power_weights {
    double overall, damage, area, range, effect;
};

static const struct field score_fields[] = {
    DOUBLE_FIELD("level", struct power_scores, level, 0, MAX_SCORE,
                 HELP("The score for the skill's level, which has no weight")),
    DOUBLE_FIELD("damage", struct power_scores, damage, 0, MAX_SCORE,
                 HELP("The score for its damage")),
    DOUBLE_FIELD("area", struct power_scores, area, 0, MAX_SCORE,
                 HELP("The score for the area that it covers")),
    DOUBLE_FIELD("range", struct power_scores, range, 0, MAX_SCORE,
                 HELP("The score for its range")),
    DOUBLE_FIELD("effect", struct power_scores, effect, 0, MAX_SCORE,
                 HELP("The score for its other effects")),
    END_OF_FIELDS,
};

const struct field power_weight_fields[] = {
    DOUBLE_FIELD("overall", struct power_weights, overall, 0, MAX_SCORE,
                 HELP("Seconds of power for each point of the weighted scores")),
    DOUBLE_FIELD("damage", struct power_weights, damage, 0, MAX_SCORE,
                 HELP("What the damage score is multiplied by")),
    DOUBLE_FIELD("area", struct power_weights, area, 0, MAX_SCORE,
                 HELP("What the area score is multiplied by")),
    DOUBLE_FIELD("range", struct power_weights, range, 0, MAX_SCORE,
                 HELP("What the range score is multiplied by")),
    DOUBLE_FIELD("effect", struct power_weights, effect, 0, MAX_SCORE,
                 HELP("What the effect score is multiplied by")),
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

const struct field use_fields[] = {
    SHAPED_FIELD("use", A_NAME, REQUIRED, HELP("The attack that this is a changed copy of")),
    INT_FIELD("weight", struct attack, weight, 0, MAX_CAPACITY,
              HELP("Attack capacity taken. Above 0 makes it a skill")),
    FLOAT_FIELD("damage", struct attack, damage, 0, MAX_AMOUNT,
                HELP("The mean. For a support attack, the health that it gives back")),
    FLOAT_FIELD("reach_m", struct attack, reach_m, 0.001, FARTHEST_M,
                HELP("How far it reaches, between the bodies' edges")),
    SECONDS_FIELD("duration_s", struct attack, duration_ms, 0.001, 60,
                  HELP("Wind-up and recovery")),
    SECONDS_FIELD("cooldown_s", struct attack, cooldown_ms, 0, LONGEST_S,
                  HELP("Start to start, for one enemy")),
    SHAPED_FIELD("power", EITHER(VALUE_OF(plain_power), MAPPING_OF(score_fields)),
                 HELP("Seconds added to a skill's global cooldown, or a mapping of scores")),
    SECONDS_FIELD("margin_s", struct attack, margin_ms, 0, MAX_POWER_S,
                  HELP("A constant added to a skill's global cooldown")),
    FLOAT_FIELD("min_reach_m", struct attack, min_reach_m, 0, FARTHEST_M,
                HELP("It is not used from nearer. Under reach_m")),
    FLOAT_FIELD("frequency", struct attack, frequency, 0.001, 1000,
                HELP("Its share among the attacks that are ready and could land")),
    FLOAT_FIELD("above_health", struct attack, above_health, 0, 1,
                HELP("It is used only while the enemy's share of health is over this")),
    FLOAT_FIELD("below_health", struct attack, below_health, 0, 1,
                HELP("It is used only while the enemy's share of health is at most this")),
    CHOICE_FIELD("aims_at", struct attack, aims_at, aim_words,
                 HELP("Ally and self make a support attack: a heal, buff or summons")),
    SECONDS_FIELD("lingers_s", struct attack, lingers_ms, 0, MAX_POWER_S,
                  HELP("How long after its duration its weight stays counted, as for a missile")),
    FLOAT_FIELD("accuracy", struct attack, accuracy, -1, 1,
                HELP("Added to the chance to hit, in turns")),
    END_OF_FIELDS,
};

static bool read_weights(struct yaml_file *file, struct power_weights *weights)
{
    *weights =
        (struct power_weights){.overall = 0.1, .damage = 1, .area = 1, .range = 1, .effect = 1};
    return yaml_read_fields(file, yaml_find(file, file->root, "power_weights"), "power_weights",
                            power_weight_fields, weights);
}

static bool read_power(struct yaml_file *file, const yaml_node_t *node,
                       const struct power_weights *weights, struct attack *attack)
{
    if (!node)
        return true;
    if (!yaml_is_mapping(node))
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

static bool check_attack(struct yaml_file *file, const yaml_node_t *node, const char *name,
                         const struct attack *attack)
{
    if (attack->min_reach_m >= attack->reach_m)
        return yaml_refuse(file, rulebook_blame(file, node, "min_reach_m", "reach_m"),
                           "'%s' could never land: min_reach_m (%g) must be less than reach_m (%g)",
                           name, attack->min_reach_m, attack->reach_m);
    if (attack->above_health >= attack->below_health)
        return yaml_refuse(
            file, rulebook_blame(file, node, "above_health", "below_health"),
            "'%s' could never be used: above_health (%g) must be less than below_health (%g)", name,
            attack->above_health, attack->below_health);
    return attack->aims_at == AIM_FOE || !is_skill(attack) ||
           yaml_refuse(file, rulebook_blame(file, node, "weight", "aims_at"),
                       "'%s' aims at %s, so it takes no attack capacity: its weight must be 0",
                       name, aim_words[attack->aims_at]);
}

/* Changes the keys that the node gives, and leaves the rest. */
static bool change_attack(struct yaml_file *file, const yaml_node_t *node, const char *name,
                          const struct field *fields, const struct power_weights *weights,
                          struct attack *attack)
{
    enum aim aimed_at = attack->aims_at;
    if (!yaml_read_fields(file, node, "an attack", fields, attack))
        return false;
    /* A summons or a war cry should not heal its user unasked. */
    if (attack->aims_at == AIM_SELF && aimed_at != AIM_SELF && !yaml_find(file, node, "damage"))
        attack->damage = 0;
    return read_power(file, yaml_find(file, node, "power"), weights, attack) &&
           check_attack(file, node, name, attack);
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
    return change_attack(file, node, name, ATTACK_FIELDS, weights, attack);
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
    struct power_weights weights;
    if (!read_weights(file, &weights))
        return false;
    rules->attacks = rulebook_read_section(file, &section, &weights, &rules->attack_count);
    return rules->attacks != NULL;
}

bool rulebook_read_use(struct yaml_file *file, const yaml_node_t *node,
                       const struct rulebook *rules, struct attack *copy)
{
    const yaml_node_t *use = yaml_find(file, node, "use");
    if (!use)
        return yaml_refuse(file, node,
                           "name the attack to change with `use`, as in {use: strike, damage: 2}");
    const struct attack *original =
        rulebook_refer(file, use, "attack", rules->attacks, rules->attack_count, sizeof *original);
    struct power_weights weights;
    if (!original || !read_weights(file, &weights))
        return false;
    *copy = *original;
    copy->original = original;
    return change_attack(file, node, original->name, use_fields, &weights, copy);
}
