/* A log's context, stages and party sizes, through `fit` and into a daemon's estimates. */
#include <math.h>
#include <stdio.h>

#include "engine/difficulty/curve.h"
#include "engine/random.h"
#include "logs.h"

#define FIGHTS 3000

struct setting {
    int floor, party_size;
    bool is_mage, is_cave;
    double start_health;
};

static double true_logit(struct setting it)
{
    return -1 + 0.1 * (it.floor - 10) + (it.is_mage ? 0.4 : -0.4) + (it.is_cave ? 0.6 : 0) -
           0.8 * log(it.party_size) + 0.5 * log(it.start_health);
}

/* The better a player is, the deeper they get. Each fight also has a word of its own. */
static void write_log_with_context(void)
{
    struct random random = {1};
    FILE *file = fopen(scratch_path("log.csv"), "w");
    ck_assert_ptr_nonnull(file);
    fputs("player,enemies,difficulty,stage,party_size,start_health,context.floor,context.class,"
          "context.run,context.version\n",
          file);
    for (int i = 0; i < FIGHTS; i++) {
        int skill = i % 3 - 1;
        struct setting it = {
            .floor = 5 + 4 * skill + (int)random_below(&random, 11),
            .party_size = 1 + (int)random_below(&random, 3),
            .is_mage = random_below(&random, 2),
            .is_cave = random_below(&random, 2),
            .start_health = random_between(&random, 0.3, 1),
        };
        fprintf(file, "p%d,orc,%f,%s,%d,%f,%d,%s,r%d,7\n", i % 3,
                logistic(true_logit(it) - 0.5 * skill + random_between(&random, -0.2, 0.2)),
                it.is_cave ? "cave" : "default", it.party_size, it.start_health, it.floor,
                it.is_mage ? "mage" : "thief", i);
    }
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(a_fit_finds_what_each_part_of_a_setting_does)
{
    write_log_with_context();
    succeeded(ringmaster("fit", "log.csv"));
    ck_assert_ptr_null(strstr(contents_of("baseline.yaml"), "\"run\""));
    ck_assert_ptr_null(strstr(contents_of("baseline.yaml"), "\"version\""));
    const char *rules =
        scratch_file("rules.yaml",
                     "{enemies: {orc: }, stages: {cave: }, difficulty: {baseline: baseline.yaml}}");
    struct daemon daemon = daemon_start((struct daemon_options){.rules = rules});

    static const struct setting asked[] = {{3, 1, true, false, 1},
                                           {18, 1, true, false, 1},
                                           {12, 3, false, true, 1},
                                           {15, 2, true, true, 0.4}};
    for (const struct setting *it = asked; it < asked + COUNT_OF(asked); it++) {
        const char *answer = succeeded(ringmaster(
            "predict", "orc", "--party", "1", "--party-size", format("%d", it->party_size),
            "--stage", it->is_cave ? "cave" : "default", "--start-health",
            format("%g", it->start_health), "--context", format("Floor=%d", it->floor), "--context",
            it->is_mage ? "class=MAGE" : "class=thief", "--json", "--server", daemon.address));
        ck_assert_double_eq_tol(figure(answer, "difficulty"), logistic(true_logit(*it)), 0.015);
    }

    /* With no context, or a word that is new, it is a fight of the usual kind. */
    const char *usual = succeeded(ringmaster("predict", "orc", "--context", "class=bard", "--json",
                                             "--server", daemon.address));
    ck_assert_double_eq_tol(figure(usual, "difficulty"), logistic(-1), 0.015);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(evaluate_uses_the_context)
{
    write_log_with_context();
    const char *table =
        succeeded(ringmaster("evaluate", "--train", "log.csv", "--test", "log.csv"));
    ck_assert_double_gt(rmse_of(table, "static"), 0.05);
    ck_assert_double_lt(rmse_of(table, "adaptive"), 0.03);
}
END_TEST

/* A solo player falls when a fight, which costs 0.1 to 0.9 give or take 0.2, takes what they have.
 */
START_TEST(a_fit_learns_when_players_are_wiped)
{
    struct random random = {1};
    FILE *file = fopen(scratch_path("log.csv"), "w");
    ck_assert_ptr_nonnull(file);
    fputs("player,enemies,difficulty,start_health,outcome\n", file);
    for (int i = 0; i < FIGHTS; i++) {
        double health = random_between(&random, 0.3, 1);
        double cost = fmax(0.1 * (1 + i % 9) + random_between(&random, -0.2, 0.2), 0);
        fprintf(file, "ann,orc:%d,%f,%f,%s\n", 1 + i % 9, fmin(cost, health), health,
                cost < health ? "victory" : "defeat");
    }
    ck_assert_int_eq(fclose(file), 0);
    succeeded(ringmaster("fit", "log.csv"));
    const char *rules =
        scratch_file("rules.yaml", "{enemies: {orc: }, difficulty: {baseline: baseline.yaml}}");
    struct daemon daemon = daemon_start((struct daemon_options){.rules = rules});
    for (int i = 0; i < 3; i++) {
        const char *answer = succeeded(ringmaster("predict", "orc:6", "--start-health",
                                                  format("%g", 0.35 + 0.25 * i), "--json",
                                                  "--server", daemon.address));
        ck_assert_double_eq_tol(figure(answer, "wipe_chance"), 1 - 0.5 * i, 0.1);
    }
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fit_finds_what_each_part_of_a_setting_does);
    tcase_add_test(tests, evaluate_uses_the_context);
    tcase_add_test(tests, a_fit_learns_when_players_are_wiped);
}
