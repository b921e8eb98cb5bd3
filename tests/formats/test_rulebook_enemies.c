#include <stdio.h>

#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "formats/rulebook_section.h"
#include "support/baselines.h"
#include "support/suite.h"

static struct rulebook *rules_from(const char *text)
{
    struct problem problem;
    struct rulebook *rules = rulebook_parse("f", text, strlen(text), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

static const struct attack *attack_of(const struct rulebook *rules, const char *type_name,
                                      const char *name)
{
    const struct enemy_type *type = rulebook_type_ever(rules, type_name);
    int index = type_attack_index(type, name);
    ck_assert_int_ge(index, 0);
    return type->attacks[index];
}

START_TEST(a_variant_changes_only_what_it_says)
{
    struct rulebook *rules = rules_from(
        "enemies:\n"
        "  chief: {extends: Veteran, health: 30, per_level: {damage: 1.5}, tags: [boss, GOBLIN]}\n"
        "  goblin: {health: 3, radius_m: 0.3, tags: [goblin], attacks: [strike, shot],\n"
        "           brain: {sight_m: 7}, per_level: {health: 1.25}}\n"
        "  veteran: {extends: goblin, grid_weight: 2, brain: {patrol_m: 2}, attacks: [shot]}\n");
    const struct enemy_type *chief = rulebook_type(rules, "chief");
    ck_assert_float_eq(chief->health, 30);
    ck_assert_float_eq(chief->radius_m, 0.3F);
    ck_assert_int_eq(chief->grid_weight, 2);
    ck_assert(chief->brain.enabled && chief->brain.sight_m == 7 && chief->brain.patrol_m == 2);
    ck_assert(chief->per_level.health == 1.25F && chief->per_level.damage == 1.5F);
    ck_assert_int_eq(chief->attack_count, 1);
    ck_assert_float_eq(chief->shortest_reach_m, 6);
    ck_assert_int_eq(chief->tag_count, 2);
    ck_assert(type_has_tag(chief, "goblin") && type_has_tag(chief, "Boss"));

    const struct enemy_type *goblin = rulebook_type(rules, "goblin");
    ck_assert(goblin->health == 3 && goblin->attack_count == 2 && !type_has_tag(goblin, "boss"));
    rulebook_release(rules);
}
END_TEST

START_TEST(a_variant_inherits_nothing_that_would_contradict_it)
{
    struct rulebook *rules = rules_from(
        "enemies:\n"
        "  guard: {speed_mps: 3, brain: {enabled: false, action_points: 9}}\n"
        "  tower: {extends: guard, class: ranged, movement: static, brain: {sight_m: 20}}");
    const struct enemy_type *tower = rulebook_type(rules, "tower");
    ck_assert_str_eq(tower->attacks[0]->name, "shot");
    ck_assert_float_eq(tower->speed_mps, 0);
    ck_assert(!tower->brain.enabled);
    rulebook_release(rules);
}
END_TEST

/* Each type extends the next, and the last is given. */
static char *chain_of_variants(const char *last)
{
    size_t size = MAX_NAMES * (size_t)32;
    char *text = malloc(size);
    int length = snprintf(text, size, "enemies:\n");
    for (int i = 1; i < MAX_NAMES; i++)
        length +=
            snprintf(text + length, size - (size_t)length, " e%d: {extends: e%d}\n", i, i + 1);
    snprintf(text + length, size - (size_t)length, " e%d: %s", MAX_NAMES, last);
    return text;
}

START_TEST(a_chain_may_be_as_long_as_the_section)
{
    char *text = chain_of_variants("{health: 77}");
    struct rulebook *rules = rules_from(text);
    ck_assert_float_eq(rulebook_type(rules, "e1")->health, 77);
    rulebook_release(rules);
    free(text);

    struct problem problem;
    text = chain_of_variants("{extends: e1}");
    ck_assert_ptr_null(rulebook_parse("f", text, strlen(text), &problem));
    ck_assert_contains(problem.text, "e7 -> e8 -> ... -> e1");
    free(text);
}
END_TEST

#define BOLT "attacks: {bolt: {weight: 2, damage: 4, reach_m: 9, power: 1}}\n"

START_TEST(a_shared_attack_takes_an_enemys_own_numbers)
{
    struct rulebook *rules = rules_from(BOLT "enemies:\n"
                                             "  mage: {attacks: [shot, bolt]}\n"
                                             "  lich: {attacks: [shot, {use: Bolt, damage: 9}]}\n"
                                             "  elder_lich: {extends: lich}");
    const struct attack *bolt = rulebook_attack(rules, "bolt");
    const struct attack *own = attack_of(rules, "elder_lich", "bolt");
    ck_assert_ptr_eq(attack_of(rules, "mage", "bolt"), bolt);
    ck_assert_ptr_eq(original_of(own), bolt);
    ck_assert_str_eq(own->name, "bolt");
    ck_assert(own->damage == 9 && own->reach_m == 9 && own->power_ms == 1000 && bolt->damage == 4);
    rulebook_release(rules);
}
END_TEST

static struct rulebook *reload(struct rulebook *old, const char *text)
{
    struct rulebook *rules = rules_from(text);
    ck_assert(rulebook_inherit(rules, old));
    rulebook_release(old);
    return rules;
}

START_TEST(a_retired_type_keeps_its_own_numbers_and_the_shared_cooldown)
{
    struct rulebook *rules =
        rules_from(BOLT "enemies: {lich: {attacks: [shot, {use: bolt, damage: 9}]}}");
    rules = reload(rules, "attacks: {bolt: {weight: 3}, shot: {damage: 5}}\nenemies: {orc: }");
    ck_assert_float_eq(attack_of(rules, "lich", "bolt")->damage, 9);
    ck_assert_ptr_eq(attack_of(rules, "lich", "bolt")->original, rulebook_attack(rules, "bolt"));
    ck_assert_float_eq(attack_of(rules, "lich", "shot")->damage, 5);

    rules = reload(rules, "attacks: {shot: {aims_at: self}}\nenemies: {orc: }");
    ck_assert_float_eq(attack_of(rules, "lich", "bolt")->damage, 9);
    ck_assert_ptr_eq(attack_of(rules, "lich", "bolt")->original,
                     rulebook_attack_ever(rules, "bolt"));
    ck_assert_int_eq(attack_of(rules, "lich", "shot")->aims_at, AIM_FOE);
    rulebook_release(rules);
}
END_TEST

START_TEST(strength_counts_rest_and_not_healing)
{
    struct rulebook *rules =
        rules_from("attacks: {mend: {aims_at: ally, damage: 50}, howl: {aims_at: self}}\n"
                   "enemies:\n"
                   "  priest: {attacks: [strike, mend]}\n"
                   "  brisk: {recovery_s: 1}\n"
                   "  weary: {recovery_s: 4.2}\n"
                   "  totem: {attacks: [mend, howl]}");
    const struct baseline *baseline = &rules->difficulty.baseline;
    ck_assert_double_eq(baseline_strength(baseline, "priest"), 5);
    ck_assert_double_eq(baseline_strength(baseline, "brisk"), 5);
    ck_assert_double_eq(baseline_strength(baseline, "weary"), 2);
    ck_assert_double_lt(baseline_strength(baseline, "totem"), 0.001);
    ck_assert_float_eq(rulebook_attack(rules, "howl")->damage, 0);
    rulebook_release(rules);
}
END_TEST

/* Each has 10 health. A jab deals 1 in a second, and a smash 7. */
START_TEST(strength_counts_phases_and_frequencies)
{
    struct rulebook *rules =
        rules_from("attacks:\n"
                   "  jab: {duration_s: 1, cooldown_s: 1}\n"
                   "  smash: {duration_s: 1, cooldown_s: 1, damage: 7}\n"
                   "enemies:\n"
                   "  plain: {attacks: [jab, smash]}\n"
                   "  desperate: {attacks: [jab, {use: smash, below_health: 0.25}]}\n"
                   "  cowed: {attacks: [{use: jab, above_health: 0.5}]}\n"
                   "  sparing: {attacks: [{use: jab, frequency: 5}, smash]}\n"
                   "  idle: {attacks: [{use: jab, frequency: 5, cooldown_s: 4}, smash]}");
    const struct baseline *baseline = &rules->difficulty.baseline;
    ck_assert_double_eq(baseline_strength(baseline, "plain"), 70);
    ck_assert_double_eq(baseline_strength(baseline, "desperate"), 7.5 + 2.5 * 7);
    ck_assert_double_eq(baseline_strength(baseline, "cowed"), 5);
    ck_assert_double_eq(baseline_strength(baseline, "sparing"), 10 * (5 + 7) / 6.0);
    ck_assert_double_eq(baseline_strength(baseline, "idle"), 10 * (1 + 3 * 7) / 4.0);
    rulebook_release(rules);
}
END_TEST

#define ORC(keys) "enemies:\n  orc: {" keys "}"

static const struct {
    const char *text, *problem;
} mistakes[] = {
    {"attacks:\n  a: {min_reach_m: 3, reach_m: 3}",
     "f:2:20: 'a' could never land: min_reach_m (3) must be less than reach_m (3)"},
    {"attacks: {a: {min_reach_m: 2}}\n" ORC("attacks: [{use: a, reach_m: 1}]"),
     "f:3:37: 'a' could never land: min_reach_m (2) must be less than reach_m (1)"},
    {"attacks:\n  a: {above_health: 0.5, below_health: 0.5}",
     "f:2:21: 'a' could never be used: above_health (0.5) must be less than below_health (0.5)"},
    {"attacks:\n  a: {below_health: 0}", "f:2:21: 'a' could never be used"},
    {"attacks:\n  a: {aims_at: ally, weight: 1}", "f:2:30: 'a' aims at ally, so it takes no"},
    {"attacks:\n  a: {use: strike}", "f:2:7: an attack has no key 'use'"},
    {ORC("attacks: [{use: strike, below_health: 0.9}]"),
     "f:2:18: 'orc' has no attack that it may use at full health"},
    {ORC("attacks: [{use: strike, weight: 1}, {use: shot, aims_at: self}]"),
     "f:2:18: 'orc' needs an attack of weight 0 that aims at a foe"},
    {ORC("attacks: [{use: strik}]"), "f:2:25: no attack is named 'strik'; did you mean 'strike'?"},
    {ORC("attacks: [{strike: {damage: 2}}]"), "f:2:19: name the attack to change with `use`"},
    {ORC("attacks: [{use: strike, damge: 2}]"), "no key 'damge'; did you mean 'damage'?"},
    {ORC("attacks: [strike, {use: strike}]"), "f:2:27: 'strike' is listed twice"},
    {ORC("attacks: {use: strike}"), "f:2:18: attacks must be a list"},
    {ORC("extends: orc"), "f:2:18: 'orc' extends itself: orc -> orc"},
    {"enemies:\n  a: {extends: b}\n  b: {extends: c}\n  c: {extends: b}",
     "f:3:16: 'b' extends itself: b -> c -> b"},
    {ORC("extends: gobiln") "\n  goblin:",
     "f:2:18: no enemy is named 'gobiln'; did you mean 'goblin'?"},
    {ORC("extends: [a, b]"), "f:2:18: the enemy's name must be one value"},
    {ORC("level: 0"), "f:2:16: level must be from 1 to 1000, not 0"},
    {ORC("level: 1001"), "f:2:16: level must be from 1 to 1000, not 1001"},
    {ORC("per_level: {health: 0.1}"), "f:2:29: health must be from 1 to 10"},
    {ORC("per_level: 1.1"), "f:2:20: per_level must be a mapping"},
    {ORC("movement: static, speed_mps: 2"), "f:2:38: 'orc' is static, so it cannot have a speed"},
    {ORC("tags: green"), "f:2:15: tags must be a list"},
    {ORC("tags: ['']"), "f:2:16: the tag ''"},
    {ORC("tags: [a, b, c, d, e, f, g, h]") "\n  elf: {extends: orc, tags: [i]}",
     "f:3:30: an enemy may have at most 8 tags"},
};

START_TEST(an_impossible_enemy_is_named_with_its_line)
{
    struct problem problem;
    const char *text = mistakes[_i].text;
    ck_assert_ptr_null(rulebook_parse("f", text, strlen(text), &problem));
    ck_assert_contains(problem.text, mistakes[_i].problem);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_variant_changes_only_what_it_says);
    tcase_add_test(tests, a_variant_inherits_nothing_that_would_contradict_it);
    tcase_add_test(tests, a_chain_may_be_as_long_as_the_section);
    tcase_add_test(tests, a_shared_attack_takes_an_enemys_own_numbers);
    tcase_add_test(tests, a_retired_type_keeps_its_own_numbers_and_the_shared_cooldown);
    tcase_add_test(tests, strength_counts_rest_and_not_healing);
    tcase_add_test(tests, strength_counts_phases_and_frequencies);
    tcase_add_loop_test(tests, an_impossible_enemy_is_named_with_its_line, 0, COUNT_OF(mistakes));
}
