/* What `ringmaster balance` concludes from fights whose truth is known. */
#include <math.h>

#include "balance/made_up.h"
#include "balance/report.h"

static json_t *review(struct made_up game)
{
    return balance(made_up_log(game), "--rules", made_up_rules());
}

static bool covers(const json_t *report, const char *enemy, double truth)
{
    const json_t *entry = entry_for(report, "enemies", enemy);
    return number_in(entry, "low") <= truth &&
           (json_is_null(json_object_get(entry, "high")) || truth <= number_in(entry, "high"));
}

static double width_of(const json_t *report, const char *enemy)
{
    const json_t *entry = entry_for(report, "enemies", enemy);
    return log(number_in(entry, "high") / number_in(entry, "low"));
}

START_TEST(goblins_that_deal_double_damage_in_the_arena_are_named)
{
    const char *played =
        starter_with("played.yaml", "\nenemies:\n  goblin:\n",
                     "  stab: {damage: 2}\nenemies:\n  goblin:\n    attacks: [stab]\n");
    const char *fights =
        succeeded(run_command(ARGUMENTS(PLAY_LOG, project_path("examples/starter.yaml"), played)));
    json_t *report = balance(scratch_file("fights.csv", fights));
    ck_assert_int_eq(number_in(report, "fights"), 300);
    ck_assert_str_eq(mistuned_in(report), "goblin stronger;");
    ck_assert(covers(report, "goblin", 2));
}
END_TEST

START_TEST(culprits_come_first_and_do_not_drag_the_others)
{
    json_t *report = review((struct made_up){.fights = 2000, .giant = 3, .wolf = 0.6});
    ck_assert_contains(mistuned_in(report), "giant stronger;");
    ck_assert_contains(mistuned_in(report), "wolf weaker;");
    ck_assert_uint_eq(strlen(mistuned_in(report)), strlen("giant stronger;wolf weaker;"));
    const json_t *enemies = json_object_get(report, "enemies");
    for (size_t i = 0; i < 2; i++)
        ck_assert_contains(mistuned_in(report), text_in(json_array_get(enemies, i), "enemy"));
    ck_assert(covers(report, "giant", 3) && covers(report, "wolf", 0.6));
    ck_assert(covers(report, "rat", 1) && covers(report, "imp", 1) && covers(report, "troll", 1));
}
END_TEST

static const struct made_up blameless[] = {
    {.fights = 2000},
    {.fights = 2000, .offset = -1.5},
    {.fights = 2000, .steepness = 2},
    {.fights = 2000, .steepness = 0.5},
    {.fights = 2000, .best_meet_giants = true},
    {.fights = 2000, .giants_live_in_caves = true},
};

START_TEST(no_type_is_blamed_for_the_baseline_the_players_or_the_place)
{
    json_t *report = review(blameless[_i]);
    ck_assert_str_eq(mistuned_in(report), "");
    ck_assert_double_eq_tol(number_in(entry_for(report, "enemies", "giant"), "factor"), 1, 0.2);
    ck_assert_double_eq_tol(number_in(entry_for(report, "enemies", "rat"), "factor"), 1, 0.2);
    ck_assert_str_eq(verdict_on(report, "wolf"), "as_expected");
}
END_TEST

START_TEST(intervals_cover_the_truth_and_are_narrow_enough_to_use)
{
    int covered = 0;
    int named = 0;
    for (int seed = 1; seed <= 20; seed++) {
        json_t *report = review((struct made_up){seed, .rat = 2});
        covered +=
            covers(report, "rat", 2) + covers(report, "wolf", 1) + covers(report, "giant", 1);
        named += strcmp(mistuned_in(report), "rat stronger;") == 0;
    }
    ck_assert_int_ge(covered, 56);
    ck_assert_int_ge(named, 18);
}
END_TEST

START_TEST(types_that_are_never_apart_get_no_verdict)
{
    json_t *report = review((struct made_up){.fights = 2000, .rat = 5, .imp_follows_rat = true});
    ck_assert_str_eq(mistuned_in(report), "");
    ck_assert_str_eq(verdict_on(report, "rat"), "inseparable");
    ck_assert_str_eq(verdict_on(report, "imp"), "inseparable");
    ck_assert(covers(report, "rat", 5) && covers(report, "imp", 1));
}
END_TEST

START_TEST(a_partys_rows_count_as_one_fight)
{
    json_t *alone = review((struct made_up){.fights = 150});
    json_t *together = review((struct made_up){.fights = 150, .party_size = 4});
    ck_assert_int_eq(number_in(together, "fights"), 150);
    ck_assert_double_gt(width_of(together, "wolf"), 0.9 * width_of(alone, "wolf"));
}
END_TEST

START_TEST(what_cannot_be_judged_is_said)
{
    const char *rows = "a,rat,0.9,1,1,\na,rat+dummy,0.8,1,1,\na,dummy,0,1,1,\na,Yeti+rat,1,1,1,\n";
    json_t *report = review((struct made_up){.fights = 3, .more_rows = rows});
    ck_assert_str_eq(verdict_on(report, "rat"), "too_few_fights");
    ck_assert(json_is_null(json_object_get(entry_for(report, "enemies", "rat"), "factor")));
    ck_assert_str_eq(verdict_on(report, "dummy"), "harmless");
    ck_assert_int_eq(number_in(report, "left_out"), 2);
    ck_assert_str_eq(
        json_string_value(json_array_get(json_object_get(report, "unknown_enemies"), 0)), "Yeti");

    const char *table = succeeded(ringmaster("balance", "fights.csv", "--rules", "rules.yaml"));
    ck_assert_contains(table, "Not in the rulebook: Yeti.");
    ck_assert_contains(table, "The rulebook has no baseline");
    ck_assert_contains(table, "With only 4 players");
}
END_TEST

START_TEST(fights_that_all_end_alike_prove_nothing)
{
    json_t *report = review((struct made_up){.rat = 3, .offset = _i ? 50 : -50});
    ck_assert_str_eq(mistuned_in(report), "");
    ck_assert_str_ne(verdict_on(report, "rat"), "as_expected");
}
END_TEST

START_TEST(a_baseline_that_was_fitted_to_the_fights_is_warned_of)
{
    const char *log = made_up_log((struct made_up){.rat = 3});
    succeeded(ringmaster("fit", log, "--rules", made_up_rules()));
    const char *stats = succeeded(run_command(ARGUMENTS("cat", "rules.yaml")));
    scratch_file("fitted.yaml", format("%sdifficulty: {baseline: baseline.yaml}\n", stats));
    ck_assert_str_eq(mistuned_in(balance(log, "--rules", "fitted.yaml")), "");
    ck_assert_contains(succeeded(ringmaster("balance", log, "--rules", "fitted.yaml")), "absorbed");
}
END_TEST

START_TEST(names_stay_text_and_the_columns_line_up)
{
    const char *rules = scratch_file("rules.yaml", "enemies:\n  '007': {}\n  '鬼%s\"': {}\n");
    const char *log =
        scratch_file("log.csv", "player,enemies,difficulty\na,007,0.5\na,\"鬼%s\"\"\",0.5\n");
    json_t *report = balance(log, "--rules", rules);
    ck_assert_str_eq(verdict_on(report, "007"), "too_few_fights");
    ck_assert_str_eq(verdict_on(report, "鬼%s\""), "too_few_fights");
    const char *table = succeeded(ringmaster("balance", log, "--rules", rules));
    ck_assert_contains(table, "\n007          1  ");
    ck_assert_contains(table, "\n鬼%s\"        1  ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, goblins_that_deal_double_damage_in_the_arena_are_named);
    tcase_add_test(tests, culprits_come_first_and_do_not_drag_the_others);
    tcase_add_loop_test(tests, no_type_is_blamed_for_the_baseline_the_players_or_the_place, 0,
                        sizeof blameless / sizeof *blameless);
    tcase_add_test(tests, intervals_cover_the_truth_and_are_narrow_enough_to_use);
    tcase_add_test(tests, types_that_are_never_apart_get_no_verdict);
    tcase_add_test(tests, a_partys_rows_count_as_one_fight);
    tcase_add_test(tests, what_cannot_be_judged_is_said);
    tcase_add_loop_test(tests, fights_that_all_end_alike_prove_nothing, 0, 2);
    tcase_add_test(tests, a_baseline_that_was_fitted_to_the_fights_is_warned_of);
    tcase_add_test(tests, names_stay_text_and_the_columns_line_up);
}
