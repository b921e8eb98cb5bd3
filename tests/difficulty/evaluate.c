/* `ringmaster evaluate`. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/difficulty/fit.h"
#include "engine/difficulty/model.h"
#include "formats/fight_log.h"
#include "logs.h"
#include "support/baselines.h"

#define HEADER "player,enemies,difficulty\n"

enum {
    FIGHTS = 300
};

static struct finished evaluate(const char *test, const char *learner)
{
    return ringmaster("evaluate", "--train", write_log("train.csv", FIGHTS, 1, 0), "--test", test,
                      "--learner", learner, "--predictions", "out.csv");
}

static void read_predictions(double predictions[], int count)
{
    char *column = (char *)succeeded(run_command(ARGUMENTS(
        "sqlite3", ":memory:", ".import --csv out.csv rows", "SELECT predicted FROM rows")));
    for (int i = 0; i < count; i++)
        predictions[i] = strtod(column, &column);
    ck_assert_str_eq(column, "\n");
}

static struct fight_log load_log(const char *name)
{
    struct fight_log log;
    struct problem problem;
    ck_assert_msg(fight_log_load(&log, scratch_path(name), &problem), "%s", problem.text);
    return log;
}

START_TEST(a_prediction_sees_neither_its_own_fight_nor_later_ones)
{
    double first[4];
    double second[4];
    scratch_file("a.csv", HEADER "ann,orc,0.9\nann,orc,0.1\nbo,orc,0.3\nann,orc,0.2\n");
    scratch_file("b.csv", HEADER "ann,orc,0.9\nann,orc,1.0\nbo,orc,0.8\nann,orc,0.7\n");
    succeeded(evaluate("a.csv", learner_names[_i]));
    read_predictions(first, 4);
    succeeded(evaluate("b.csv", learner_names[_i]));
    read_predictions(second, 4);

    ck_assert_double_eq(first[0], second[0]);
    ck_assert_double_eq(first[1], second[1]);
    ck_assert_double_eq(second[2], second[0]); /* ann's fights say nothing of bo */
    ck_assert(_i == LEARNER_STATIC ? first[3] == second[3] : first[3] < second[3]);
}
END_TEST

START_TEST(the_printed_error_is_that_of_the_predicted_column)
{
    double predictions[FIGHTS];
    const char *table = succeeded(evaluate(write_log("test.csv", FIGHTS, 2, 1), learner_names[_i]));
    read_predictions(predictions, FIGHTS);
    struct fight_log log = load_log("test.csv");
    double sum = 0;
    for (int i = 0; i < FIGHTS; i++)
        sum += pow(predictions[i] - log.fights[i].difficulty, 2);
    ck_assert_double_eq_tol(rmse_of(table, learner_names[_i]), sqrt(sum / FIGHTS), 1e-4);
    ck_assert_double_lt(rmse_of(table, "adaptive"), 0.6 * rmse_of(table, "static"));
    fight_log_free(&log);
}
END_TEST

static bool read_sample(void *log, size_t index, struct sample *sample)
{
    const struct fight_row *fight = &((struct fight_log *)log)->fights[index];
    sample->party = fight->party;
    sample->difficulty = fight->difficulty;
    return fight_enemies(fight, &sample->enemies);
}

static struct baseline fit_to(const char *name)
{
    struct fight_log log = load_log(name);
    struct baseline baseline;
    ck_assert_pstr_eq(
        baseline_fit(&baseline, &(struct samples){FIGHTS, read_sample, .context = &log}, NULL),
        NULL);
    fight_log_free(&log);
    return baseline;
}

static double distance(double a, double b)
{
    return fabs(a - b) / fmax(a, b);
}

/* Each row of the log has a cell in its player's matrix, and every fight moves all of them. */
START_TEST(the_paper_learner_equals_an_update_of_every_cell)
{
    double predictions[FIGHTS];
    succeeded(evaluate(write_log("test.csv", FIGHTS, 2, 1), "paper"));
    read_predictions(predictions, FIGHTS);

    struct baseline baseline = fit_to("train.csv");
    struct fight_log test = load_log("test.csv");
    struct matchup cells[FIGHTS];
    double matrix[FIGHTS];
    for (int i = 0; i < FIGHTS; i++) {
        struct group enemies = {0};
        ck_assert(fight_enemies(&test.fights[i], &enemies));
        cells[i] = baseline_matchup(&baseline, &enemies, test.fights[i].party);
        double variety = baseline.variety_slope * log((double)enemies.kinds);
        group_free(&enemies);
        matrix[i] =
            curve_difficulty(baseline_logit(&baseline, cells[i]) + variety, baseline.sharpness);
    }
    for (int fight = 0; fight < FIGHTS; fight++) {
        ck_assert_double_eq_tol(predictions[fight], matrix[fight], 1e-6);
        for (int i = 0; i < FIGHTS; i++) {
            double likeness = 1 - distance(cells[i].strength, cells[fight].strength) -
                              distance(cells[i].party, cells[fight].party);
            if (likeness > 0 && strcmp(test.fights[i].player, test.fights[fight].player) == 0)
                matrix[i] += 0.75 * likeness * (test.fights[fight].difficulty - matrix[i]);
        }
    }
    baseline_free(&baseline);
    fight_log_free(&test);
}
END_TEST

START_TEST(names_that_look_like_formulas_stay_text)
{
    scratch_file("test.csv", HEADER "=1+1,@orc,0.5\n\"-a,\"\"b\"\"\",orc,0.5\n+c,orc,0.5\n");
    succeeded(evaluate("test.csv", "adaptive"));
    const char *rows = contents_of("out.csv");
    ck_assert_contains(rows, "\n\"'=1+1\",\"'@orc\",1,0.5,0.");
    ck_assert_contains(rows, "\n\"'-a,\"\"b\"\"\",\"orc\",");
    ck_assert_contains(rows, "\n\"'+c\",");
}
END_TEST

START_TEST(bad_input_is_named_and_writes_nothing)
{
    scratch_file("bad.csv", HEADER "ann,orc,0.5\nann,orc,lots\n");
    scratch_file("empty.csv", HEADER);
    ck_assert_contains(failed(evaluate("bad.csv", "paper")), "bad.csv:3:9: ");
    ck_assert_contains(failed(evaluate("empty.csv", "paper")), "the log has no fights");
    ck_assert_contains(failed(evaluate("missing.csv", "paper")), "missing.csv");
    ck_assert_contains(failed(evaluate("train.csv", "wise")), "static, paper or adaptive");
    ck_assert_contains(failed(ringmaster("evaluate", "--test", "train.csv")), "needs --train");
    ck_assert_contains(failed(ringmaster("evaluate", "--train", "train.csv", "--test", "train.csv",
                                         "--predictions", "nowhere/out.csv")),
                       "nowhere/out.csv");
    ck_assert_int_ne(access(scratch_path("out.csv"), F_OK), 0);
}
END_TEST

START_TEST(no_command_writes_over_its_own_input)
{
    const char *log = scratch_file("mine.csv", HEADER "ann,orc,0.5\n");
    const char *rules = scratch_file("mine.yaml", "enemies: {orc: {}}");
    ck_assert_contains(failed(ringmaster("fit", log, "--out", "./mine.csv")), "would replace");
    ck_assert_contains(failed(ringmaster("calibrate", rules, "--out", rules)), "would replace");
    ck_assert_contains(
        failed(ringmaster("evaluate", "--train", "train.csv", "--test", log, "--predictions", log)),
        "would replace");
    ck_assert_str_eq(contents_of("mine.csv"), HEADER "ann,orc,0.5\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_prediction_sees_neither_its_own_fight_nor_later_ones, 0,
                        LEARNER_COUNT);
    tcase_add_loop_test(tests, the_printed_error_is_that_of_the_predicted_column, 0, LEARNER_COUNT);
    tcase_add_test(tests, the_paper_learner_equals_an_update_of_every_cell);
    tcase_add_test(tests, names_that_look_like_formulas_stay_text);
    tcase_add_test(tests, bad_input_is_named_and_writes_nothing);
    tcase_add_test(tests, no_command_writes_over_its_own_input);
}
