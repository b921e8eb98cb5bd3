#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

static struct rulebook *load(const char *path)
{
    struct problem problem;
    struct rulebook *rules = rulebook_load(path, &problem);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

START_TEST(the_starter_is_built_in)
{
    struct rulebook *rules = load(NULL);
    ck_assert_uint_eq(rules->type_count, 5);
    ck_assert_int_eq(rulebook_type(rules, "goblin")->grid_weight, 1);
    ck_assert_int_eq(rulebook_type(rules, "ogre")->grid_weight, 4);
    ck_assert_int_eq(rulebook_type(rules, "archer")->attack_class, CLASS_RANGED);
    rulebook_release(rules);
}
END_TEST

static const struct {
    const char *name;
    int grid_weight, attack_priority, health, attack_count;
    int heaviest_weight, duration_ms, power_and_margin_ms;
} table_3[] = {
    {"EnemyMelee1", 1, 1, 3, 1, 0, 800, 0},      {"EnemyMelee2", 2, 3, 4, 2, 2, 1100, 600},
    {"EnemyMelee3", 3, 5, 5, 3, 4, 1130, 850},   {"EnemyRanged1", 1, 2, 3, 1, 0, 800, 0},
    {"EnemyRanged2", 2, 4, 4, 2, 2, 1330, 1000}, {"EnemyRanged3", 3, 6, 5, 3, 4, 1340, 1250},
};

START_TEST(the_paper_example_holds_table_3)
{
    struct rulebook *rules = load(project_path("examples/paper.yaml"));
    const struct enemy_type *type = rulebook_type(rules, table_3[_i].name);
    ck_assert_int_eq(type->grid_weight, table_3[_i].grid_weight);
    ck_assert_int_eq(type->attack_priority, table_3[_i].attack_priority);
    ck_assert_float_eq(type->health, table_3[_i].health);
    ck_assert_int_eq(type->attack_count, table_3[_i].attack_count);

    const struct attack *heaviest = type->attacks[0];
    ck_assert_int_eq(heaviest->weight, table_3[_i].heaviest_weight);
    ck_assert_int_eq(heaviest->duration_ms, table_3[_i].duration_ms);
    ck_assert_int_eq(heaviest->power_ms + heaviest->margin_ms, table_3[_i].power_and_margin_ms);
    rulebook_release(rules);
}
END_TEST

START_TEST(the_paper_example_has_a_stage_for_each_comparison)
{
    struct rulebook *rules = load(project_path("examples/paper.yaml"));
    ck_assert(!rulebook_stage(rules, "default")->dda.enabled);
    ck_assert(rulebook_stage(rules, "with-dda")->dda.enabled);
    ck_assert_int_eq(rulebook_stage(rules, "ibai-kind")->policy, POLICY_IBAI);
    ck_assert_int_eq(rulebook_stage(rules, "ibai-kind")->settings.interrupts, INTERRUPT_LOSERS);
    rulebook_release(rules);
}
END_TEST

START_TEST(the_examples_use_lively)
{
    static const char *const names[] = {"bestiary", "bodies", "dungeon/rules", "fleet", "starter"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct rulebook *rules = load(project_path(format("examples/%s.yaml", names[i])));
        ck_assert_int_eq(rulebook_stage(rules, "default")->policy, POLICY_LIVELY);
        rulebook_release(rules);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_starter_is_built_in);
    tcase_add_test(tests, the_examples_use_lively);
    tcase_add_loop_test(tests, the_paper_example_holds_table_3, 0, COUNT_OF(table_3));
    tcase_add_test(tests, the_paper_example_has_a_stage_for_each_comparison);
}
