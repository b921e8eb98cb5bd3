/* `ringmaster fit` and `ringmaster calibrate`. */
#include "support/baselines.h"
#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "logs.h"

START_TEST(a_fit_recovers_a_known_curve)
{
    succeeded(ringmaster("fit", write_log("log.csv", 10000, 1, 0)));
    struct baseline fitted = read_baseline("baseline.yaml");
    const struct baseline *truth = true_curve();
    ck_assert_double_eq_tol(fitted.strength_slope, truth->strength_slope, 0.1);
    ck_assert_double_eq_tol(fitted.party_slope, truth->party_slope, 0.05);
    ck_assert_double_eq_tol(fitted.count_slope, truth->count_slope, 0.1);

    static const char *const groups[] = {"goblin", "orc:2", "troll+goblin:3", "troll:4"};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        struct group group = {0};
        ck_assert_ptr_null(group_parse(&group, groups[i], strlen(groups[i])));
        ck_assert_double_eq_tol(baseline_difficulty(&fitted, baseline_matchup(&fitted, &group, 3)),
                                baseline_difficulty(truth, baseline_matchup(truth, &group, 3)),
                                0.02);
        group_free(&group);
    }
    baseline_free(&fitted);
}
END_TEST

START_TEST(a_rulebook_takes_up_what_was_fitted)
{
    succeeded(ringmaster("fit", write_log("log.csv", 300, 1, 0), "--out", "fitted.yaml"));
    struct baseline fitted = read_baseline("fitted.yaml");
    struct problem problem;
    struct rulebook *rules = rulebook_load(
        scratch_file("rules.yaml", "difficulty: {baseline: fitted.yaml}\nenemies: {Troll: }"),
        &problem);
    ck_assert_msg(rules, "%s", problem.text);
    ck_assert_double_eq(rules->difficulty.baseline.intercept, fitted.intercept);
    ck_assert_double_eq(baseline_strength(&rules->difficulty.baseline, "Troll"),
                        baseline_strength(&fitted, "troll"));
    rulebook_release(rules);
    baseline_free(&fitted);
}
END_TEST

START_TEST(a_log_that_says_little_still_gives_a_usable_baseline)
{
    static const char *const rows[] = {
        "ann,orc,1,0.5\n",
        "ann,orc,1,0\nann,orc:2,1,0\n",
        "ann,orc:1000000,0.001,1\nann,imp,1000000,1\n",
        "ann,orc,1,1\nann,orc:9,1,0\n",
    };
    scratch_file("log.csv", format("player,enemies,party,difficulty\n%s", rows[_i]));
    succeeded(ringmaster("fit", "log.csv"));
    struct baseline fitted = read_baseline("baseline.yaml");
    ck_assert_double_gt(fitted.strength_slope, 0);
    ck_assert_double_ge(fitted.count_slope, 0);
    baseline_free(&fitted);
}
END_TEST

START_TEST(a_failure_leaves_the_old_baseline)
{
    scratch_file("baseline.yaml", "old");
    scratch_file("log.csv", "player,enemies,difficulty\nann,orc,2\n");
    ck_assert_contains(failed(ringmaster("fit", "log.csv")), "log.csv:2:9: ");
    ck_assert_contains(
        failed(ringmaster("calibrate", project_path("examples/paper.yaml"), "--stage", "moon")),
        "no stage \"moon\"");
    ck_assert_str_eq(contents_of("baseline.yaml"), "old");
}
END_TEST

static const char *calibrate(const char *threads, const char *seed)
{
    struct finished run = ringmaster("calibrate", project_path("examples/paper.yaml"), "--fights",
                                     "200", "--threads", threads, "--seed", seed);
    succeeded(run);
    ck_assert_contains(run.errors, "#] 200 of 200 fights");
    return contents_of("baseline.yaml");
}

START_TEST(a_calibration_depends_on_its_seed_alone_and_finds_the_stronger_types)
{
    const char *alone = calibrate("1", "1");
    struct baseline found = read_baseline("baseline.yaml");
    ck_assert_double_gt(baseline_strength(&found, "EnemyMelee3"),
                        baseline_strength(&found, "EnemyMelee1"));
    ck_assert_double_gt(baseline_strength(&found, "EnemyRanged3"),
                        baseline_strength(&found, "EnemyRanged1"));
    ck_assert_double_lt(found.party_slope, 0);
    baseline_free(&found);
    ck_assert_str_eq(calibrate("2", "1"), alone);
    ck_assert_str_ne(calibrate("2", "2"), alone);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fit_recovers_a_known_curve);
    tcase_add_test(tests, a_rulebook_takes_up_what_was_fitted);
    tcase_add_loop_test(tests, a_log_that_says_little_still_gives_a_usable_baseline, 0, 4);
    tcase_add_test(tests, a_failure_leaves_the_old_baseline);
    tcase_add_test(tests, a_calibration_depends_on_its_seed_alone_and_finds_the_stronger_types);
}
