#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "support/baselines.h"
#include "support/suite.h"

#define AN_ENEMY "\nenemies: {orc: }"

static struct rulebook *rules_from(const char *text)
{
    struct problem problem;
    struct rulebook *rules = rulebook_parse("f", text, strlen(text), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

START_TEST(a_name_is_enough_for_an_enemy)
{
    struct rulebook *rules = rules_from("enemies:\n  orc:\n  Archer: {class: ranged}");
    ck_assert_uint_eq(rules->references, 1);
    const struct enemy_type *orc = rulebook_type(rules, "ORC");
    ck_assert_int_eq(orc->grid_weight, 1);
    ck_assert_float_eq(orc->health, 10);
    ck_assert_float_eq(orc->radius_m, 0.5F);
    ck_assert_int_eq(orc->attack_count, 1);
    ck_assert_str_eq(orc->attacks[0]->name, "strike");
    ck_assert_float_eq(orc->shortest_reach_m, 2.2F);
    ck_assert_float_eq(rulebook_type(rules, "archer")->shortest_reach_m, 6);
    ck_assert_int_eq(rulebook_stage(rules, "")->policy, POLICY_STEADY);
    ck_assert_double_eq(rules->difficulty.baseline.types[1].strength, 5);
    rulebook_release(rules);
}
END_TEST

START_TEST(the_policy_sets_defaults_wherever_it_is_written)
{
    struct rulebook *rules =
        rules_from("stages: {pit: {interrupts: losers, turn_s: 2.5, policy: IBAI}}" AN_ENEMY);
    const struct stage_profile *pit = rulebook_stage(rules, "pit");
    ck_assert_uint_eq(rules->stage_count, 2);
    ck_assert_int_eq(pit->settings.interrupts, INTERRUPT_LOSERS);
    ck_assert_int_eq(pit->settings.turn_ms, 2500);
    ck_assert(pit->settings.deals_again);
    ck_assert_int_eq(pit->settings.unused_ms, 0);
    ck_assert_int_eq(pit->layout.first_slot[RING_QUEUE] / SECTORS, 1 + 3 + 5);
    rulebook_release(rules);
}
END_TEST

START_TEST(the_rulebooks_policy_is_for_each_stage_that_names_none)
{
    struct rulebook *rules =
        rules_from("stages: {pit: {prowl_s: 5}, old: {policy: steady}}\npolicy: Lively" AN_ENEMY);
    ck_assert_int_eq(rulebook_stage(rules, "default")->policy, POLICY_LIVELY);
    ck_assert(rulebook_stage(rules, "pit")->settings.hold_ground);
    ck_assert_int_eq(rulebook_stage(rules, "pit")->settings.prowl_ms, 5000);
    ck_assert_int_eq(rulebook_stage(rules, "old")->policy, POLICY_STEADY);
    ck_assert(!rulebook_stage(rules, "old")->settings.hold_ground);
    rulebook_release(rules);
}
END_TEST

START_TEST(dda_bounds_follow_the_capacities)
{
    struct rulebook *rules = rules_from("stages: {default: {dda: {most_grid: 8}, grid_capacity: 5, "
                                        "attack_capacity: 9001}}" AN_ENEMY);
    const struct dda_settings *dda = &rules->stages[0].dda;
    ck_assert(dda->enabled);
    ck_assert_int_eq(dda->least.grid, 3);
    ck_assert_int_eq(dda->most.grid, 8);
    ck_assert_int_eq(dda->least.attack, 4501);
    ck_assert_int_eq(dda->most.attack, MAX_CAPACITY);
    rulebook_release(rules);
}
END_TEST

START_TEST(power_comes_from_weighted_scores)
{
    struct rulebook *rules =
        rules_from("attacks: {nova: {power: {level: 1, damage: 2, area: 3, range: 4, effect: 5}}}\n"
                   "power_weights: {damage: 2, effect: 0.5}" AN_ENEMY);
    ck_assert_int_eq(rulebook_attack(rules, "nova")->power_ms, 1450);
    rulebook_release(rules);
}
END_TEST

START_TEST(attacks_go_heaviest_first_and_equals_as_written)
{
    struct rulebook *rules =
        rules_from("enemies: {orc: {attacks: [shot, z, big, a]}}\n"
                   "attacks: {a: {weight: 2}, z: {weight: 2, reach_m: 1}, big: {weight: 4}, "
                   "Shot: {damage: 3}}");
    const struct attack *const *attacks = rules->types[0].attacks;
    ck_assert_str_eq(format("%s %s %s %s", attacks[0]->name, attacks[1]->name, attacks[2]->name,
                            attacks[3]->name),
                     "big z a Shot");
    ck_assert_float_eq(attacks[3]->damage, 3);
    ck_assert_float_eq(attacks[3]->reach_m, 6);
    ck_assert_float_eq(rules->types[0].shortest_reach_m, 1);
    rulebook_release(rules);
}
END_TEST

START_TEST(difficulty_settings_reach_the_baseline)
{
    struct rulebook *rules =
        rules_from("difficulty: {learner: static, learning_rate: 0.5, even_strength: 5}" AN_ENEMY);
    struct matchup one_orc = {.party = 1, .strength = 5, .count = 1};
    ck_assert_int_eq(rules->difficulty.learner, LEARNER_STATIC);
    ck_assert_double_eq(rules->difficulty.learning_rate, 0.5);
    ck_assert_double_eq_tol(baseline_difficulty(&rules->difficulty.baseline, one_orc), 0.5, 1e-9);
    rulebook_release(rules);
}
END_TEST

static const struct {
    const char *text, *problem;
} mistakes[] = {
    {"", "f: a rulebook needs at least one entry under 'enemies'"},
    {"enemies: {}", "f:1:10: a rulebook needs at least one"},
    {"enemeis: {orc: }", "f:1:1: a rulebook has no key 'enemeis'; did you mean 'enemies'?"},
    {"stages: {cave: {zzzzzzzz: 1}}", "river_y_m, river_degrees"}, /* the last of its keys */
    {"enemies: [orc]", "f:1:10: enemies must be a mapping"},
    {"enemies:\n  orc:\n  Orc:", "f:3:3: 'Orc' is already defined on line 2; names ignore"},
    {"enemies: {a+b: }", "f:1:11: the name 'a+b' holds '+' or ':'"},
    {"enemies: &loop {orc: *loop}", "f:1:17: an enemy has no key 'orc'"},
    {"enemies: {orc: {health: 0}}", "f:1:25: health must be from 0.001"},
    {"enemies: {orc: {attacks: strike}}", "f:1:26: attacks must be a list"},
    {"enemies: {orc: {attacks: []}}", "f:1:26: 'orc' needs an attack of weight 0"},
    {"enemies: {orc: {attacks: [strik]}}",
     "f:1:27: no attack is named 'strik'; did you mean 'strike'?"},
    {"enemies: {orc: {attacks: [shot, SHOT]}}", "f:1:33: 'shot' is listed twice"},
    {"attacks: {strike: {weight: 1}}" AN_ENEMY, "'orc' needs an attack of weight 0"},
    {"attacks: {a, b, c, d, e, f, g, h}\nenemies: {orc: {attacks: [a,b,c,d,e,f,g,h,shot]}}",
     "f:2:43: an enemy may have at most 8 attacks"},
    {"attacks: {a: {power: {level: 7000}}}", "f:1:22: these scores give a power of 700 s"},
    {"stages: {s: {melee_ring_m: 7}}",
     "f:1:28: ranged_ring_m (6) must be larger than melee_ring_m (7)"},
    {"stages: {s: {melee_ring_m: 1}}", "f:1:28: ranged_ring_m (6) gives 35 slots a sector"},
    {"stages: {s: {dda: {most_grid: 4}}}",
     "f:1:31: least_grid (5) must not be above most_grid (4)"},
    {"stages: {s: {policy: stedy}}", "f:1:22: policy must be one of steady, ibai, bai, kungfu"},
    {"policy: livly" AN_ENEMY, "f:1:9: policy must be one of steady, ibai, bai, kungfu"},
    {"stages: {s: {director: {allow: [orc, undaed]}}}\nenemies: {orc: {tags: [undead]}}",
     "f:1:38: no enemy or tag is named 'undaed'; did you mean 'undead'?"},
    {"stages: {s: {director: {allow: orc}}}" AN_ENEMY, "f:1:32: allow must be a list"},
    {"stages: {s: {director: {nearest_m: 40}}}" AN_ENEMY,
     "f:1:36: nearest_m (40) must be below furthest_m (30)"},
    {"stages: {s: {director: {rest: 5}}}" AN_ENEMY, "did you mean 'rest_s'?"},
    {"stages: {s: {director: {template: band}}}" AN_ENEMY, "f:1:35: no template is named 'band'"},
    {"stages: {s: {director: {wave_target: eazy}}}" AN_ENEMY, "did you mean 'easy'?"},
    {"stages: {s: {director: {min_level: 5, max_level: 2}}}" AN_ENEMY,
     "f:1:36: min_level (5) must not"},
    {"stages: {s: {director: maybe}}" AN_ENEMY, "f:1:24: director must be"},
    {"policy: [lively]" AN_ENEMY, "f:1:9: policy must be"},
    {"difficulty: {learning_rate: 1}" AN_ENEMY, "f:1:29: learning_rate must be from 0.01 to 0.99"},
};

START_TEST(a_mistake_is_placed_and_explained)
{
    struct problem problem;
    const char *text = mistakes[_i].text;
    ck_assert_ptr_null(rulebook_parse("f", text, strlen(text), &problem));
    ck_assert_contains(problem.text, mistakes[_i].problem);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_name_is_enough_for_an_enemy);
    tcase_add_test(tests, the_policy_sets_defaults_wherever_it_is_written);
    tcase_add_test(tests, the_rulebooks_policy_is_for_each_stage_that_names_none);
    tcase_add_test(tests, dda_bounds_follow_the_capacities);
    tcase_add_test(tests, power_comes_from_weighted_scores);
    tcase_add_test(tests, attacks_go_heaviest_first_and_equals_as_written);
    tcase_add_test(tests, difficulty_settings_reach_the_baseline);
    tcase_add_loop_test(tests, a_mistake_is_placed_and_explained, 0, COUNT_OF(mistakes));
}
