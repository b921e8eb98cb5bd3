/* `ringmaster balance OLD --against NEW`. */
#include "balance/report.h"

#define STARTER project_path("examples/starter.yaml")
#define SMALL "--max-enemies", "3"

static double difficulty_in(const json_t *slice, const char *key)
{
    return number_in(json_object_get(slice, "difficulty"), key);
}

START_TEST(identical_rulebooks_change_nothing)
{
    json_t *report = balance(STARTER, "--against", STARTER, "--fights", "20", SMALL);
    const json_t *all = json_object_get(report, "all");
    ck_assert_int_eq(number_in(all, "fights"), 20);
    ck_assert_int_eq(number_in(all, "fights_changed"), 0);
    ck_assert_double_gt(difficulty_in(all, "old"), 0);
    ck_assert(difficulty_in(all, "low") == 0 && difficulty_in(all, "high") == 0);
    ck_assert(number_in(json_object_get(all, "wipe_rate"), "high") == 0);
}
END_TEST

START_TEST(a_change_is_laid_to_the_type_that_had_it)
{
    const char *softer = starter_with("new.yaml", "health: 12", "health: 4");
    json_t *report = balance(STARTER, "--against", softer, "--fights", "150", SMALL);
    const json_t *all = json_object_get(report, "all");
    ck_assert_double_lt(difficulty_in(all, "high"), 0);
    ck_assert_double_lt(number_in(json_object_get(all, "wipe_rate"), "high"), 0);
    ck_assert_double_lt(difficulty_in(entry_for(report, "enemies_alone", "ogre"), "high"), 0);
    ck_assert_int_eq(number_in(entry_for(report, "enemies_alone", "orc"), "fights_changed"), 0);
    ck_assert_double_lt(difficulty_in(entry_for(report, "enemies_in_any_group", "orc"), "change"),
                        0);

    const json_t *sizes = json_object_get(report, "party_sizes");
    double fights = 0;
    for (size_t i = 0; i < json_array_size(sizes); i++)
        fights += number_in(json_array_get(sizes, i), "fights");
    ck_assert_int_eq(fights, 150);
}
END_TEST

START_TEST(what_only_one_rulebook_has_is_named_and_not_played)
{
    const char *old = scratch_file(
        "old.yaml", "stages: {default: {}, cellar: {}}\nenemies: {rat: {}, bat: {}}\n");
    const char *next =
        scratch_file("new.yaml", "stages: {default: {}, attic: {}}\nenemies: {RAT: {}, cat: {}}\n");
    const char *table =
        succeeded(ringmaster("balance", old, "--against", next, "--fights", "10", SMALL));
    ck_assert_contains(table, "\n  rat           10 ");
    ck_assert_contains(table, "\n  default       10 ");
    ck_assert_contains(table, "only the old rulebook has were not played: bat.");
    ck_assert_contains(table, "only the new rulebook has were not played: cat.");
    ck_assert_contains(table, "only the old rulebook has were not played: cellar.");
    ck_assert_contains(table, "only the new rulebook has were not played: attic.");

    ck_assert_contains(failed(ringmaster("balance", old, "--against", next, "--stage", "cellar")),
                       "new.yaml has no stage \"cellar\"");
    ck_assert_contains(failed(ringmaster("balance", old, "--against", STARTER)),
                       "no enemy type in common");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, identical_rulebooks_change_nothing);
    tcase_add_test(tests, a_change_is_laid_to_the_type_that_had_it);
    tcase_add_test(tests, what_only_one_rulebook_has_is_named_and_not_played);
}
