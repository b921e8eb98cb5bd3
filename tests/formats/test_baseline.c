#include "engine/numbers.h"
#include "formats/baseline_file.h"
#include "formats/rulebook_file.h"
#include "formats/text.h"
#include "support/baselines.h"
#include "support/suite.h"

#define SLOPES "strength_slope: 1\nparty_slope: -1\ncount_slope: 0\n"
#define CURVE "intercept: 2\n" SLOPES

static struct rulebook *rules_with(const char *baseline, struct problem *problem)
{
    if (baseline)
        scratch_file("fitted.yaml", baseline);
    return rulebook_load(scratch_file("rules.yaml", "difficulty: {baseline: fitted.yaml}\n"
                                                    "enemies:\n"
                                                    "  imp: {health: 10}\n"
                                                    "  orc: {health: 20}\n"
                                                    "  troll: {health: 60}\n"),
                         problem);
}

START_TEST(awkward_names_and_numbers_come_back_as_they_were_written)
{
    struct type_strength types[] = {
        {"null", .strength = 1e-9},    {"~", .strength = 2.5e12},        {"12", .strength = 3},
        {"# boss", .strength = 4},     {"O'Hare \"Jr\"", .strength = 5}, {"*a &b", .strength = 6},
        {"[x], {y}\\", .strength = 7}, {"Ürük", .strength = 8},          {"- a", .strength = 9},
        {"🐉", .strength = 0.1234567},
    };
    named_sort(types, COUNT_OF(types), sizeof *types);
    struct baseline written = baseline_before_any_fight();
    written.intercept = -1.25e-7;
    written.strength_slope = 0.1;
    written.party_slope = -3;
    written.types = types;
    written.type_count = COUNT_OF(types);
    FILE *file = fopen(scratch_path("fitted.yaml"), "w");
    ck_assert_ptr_nonnull(file);
    ck_assert(baseline_write(&written, file));
    fclose(file);

    struct baseline read;
    struct problem problem;
    struct text text;
    ck_assert_msg(text_load(&text, scratch_path("fitted.yaml"), 1, &problem) &&
                      baseline_parse(&read, "baseline", text.bytes, text.length, &problem),
                  "%s", problem.text);
    text_free(&text);
    ck_assert_double_eq(read.intercept, written.intercept);
    ck_assert_double_eq(read.strength_slope, written.strength_slope);
    ck_assert_double_eq(read.party_slope, written.party_slope);
    ck_assert_uint_eq(read.type_count, written.type_count);
    for (size_t i = 0; i < read.type_count; i++) {
        ck_assert_str_eq(read.types[i].name, types[i].name);
        ck_assert_double_eq(read.types[i].strength, types[i].strength);
    }
    baseline_free(&read);
}
END_TEST

START_TEST(a_type_that_the_baseline_lacks_is_brought_to_its_scale)
{
    struct problem problem;
    struct rulebook *rules = rules_with(CURVE "strengths: {IMP: 1, orc: 8, gone: 99}", &problem);
    ck_assert_msg(rules, "%s", problem.text);
    const struct baseline *baseline = &rules->difficulty.baseline;
    ck_assert_uint_eq(baseline->type_count, 3);
    ck_assert_double_eq(baseline->intercept, 2);
    ck_assert_double_eq(baseline_strength(baseline, "orc"), 8);
    /* The others are 1/5 and 4/5 of their stats, whose geometric mean is 2/5. */
    ck_assert_double_eq_tol(baseline_strength(baseline, "troll"), 12, 1e-9);
    rulebook_release(rules);
}
END_TEST

/* The imp has doubled its health since, and the troll was harmless. */
START_TEST(a_strength_follows_the_stats_that_it_was_fitted_to)
{
    struct problem problem;
    struct rulebook *rules = rules_with(CURVE "strengths: {imp: 1, orc: 4, troll: 1e-9}\n"
                                              "stats: {imp: 2.5, orc: 10.00001, troll: 0}",
                                        &problem);
    ck_assert_msg(rules, "%s", problem.text);
    const struct baseline *baseline = &rules->difficulty.baseline;
    ck_assert_double_eq(baseline_strength(baseline, "imp"), 2);
    ck_assert_double_eq(baseline_strength(baseline, "orc"), 4);
    ck_assert_double_eq_tol(baseline_strength(baseline, "troll"), 12, 1e-9);
    rulebook_release(rules);
}
END_TEST

static const struct {
    const char *text, *problem;
} bad_files[] = {
    {NULL, "fitted.yaml"},
    {"", "fitted.yaml"},
    {"[1, 2]", "fitted.yaml:1:1: "},
    {SLOPES "strengths: {orc: 1}", "a baseline needs 'intercept'"},
    {"intercept:\n" SLOPES "strengths: {orc: 1}", "fitted.yaml:1:"},
    {"intercept: .nan\n" SLOPES "strengths: {orc: 1}", "fitted.yaml:1:12: "},
    {CURVE, "a baseline needs 'strengths'"},
    {CURVE "strengths: {}", "rules.yaml:1:24: the baseline has none of this rulebook's"},
    {CURVE "strengths: {orc: 0}", "fitted.yaml:5:18: "},
    {CURVE "strengths: {orc: }", "fitted.yaml:5:"},
    {CURVE "strengths: {orc: 1, ORC: 2}", "fitted.yaml:5:"},
    {CURVE "strengths: {orc+imp: 1}", "fitted.yaml:5:13: "},
    {CURVE "strengths: {orc: 1}\nslope: 1", "fitted.yaml:6:1: "},
    {CURVE "strengths: {orc: 1}\nstats: {imp: 1}", "'imp' has stats, but is not among"},
    {CURVE "strengths: {orc: 1}\nsharpness: 0.5", "fitted.yaml:6:12: "},
    {CURVE "strengths: {orc: 1}\nwipe: {spread: 0}", "fitted.yaml:6:16: "},
    {CURVE "strengths: {orc: 1}\nstages: {duel: {policy: judo}}", "fitted.yaml:6:25: "},
    {CURVE "strengths: {orc: 1}\nnumbers: {floor: {spread: 0}}", "fitted.yaml:6:27: "},
    {CURVE "strengths: {orc: 1}\nwords: {a: {b: 1}, class: {mage: high}}", "fitted.yaml:6:34: "},
    {CURVE "strengths: {elf: 1}", "rules.yaml:1:24: the baseline has none of this rulebook's"},
};

START_TEST(a_bad_baseline_is_refused_at_its_place)
{
    struct problem problem;
    ck_assert_ptr_null(rules_with(bad_files[_i].text, &problem));
    ck_assert_contains(problem.text, bad_files[_i].problem);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, awkward_names_and_numbers_come_back_as_they_were_written);
    tcase_add_test(tests, a_type_that_the_baseline_lacks_is_brought_to_its_scale);
    tcase_add_test(tests, a_strength_follows_the_stats_that_it_was_fitted_to);
    tcase_add_loop_test(tests, a_bad_baseline_is_refused_at_its_place, 0, COUNT_OF(bad_files));
}
