/* Logs as large as they may be, in 256 MiB. */
#include <stdio.h>
#include <stdlib.h>

#include "logs.h"
#include "support/baselines.h"

enum {
    MOST_FIGHTS = 1000000,
    MANY_TYPES = 50000,
    MOST_TYPES = 250000,
};

/* Under AddressSanitizer memory cannot be capped, so a log need only be long enough to be fitted a
 * part at a time. */
#ifdef __SANITIZE_ADDRESS__
#define LONG_LOG 110000
#else
#define LONG_LOG MOST_FIGHTS
#endif

static void write_rows(const char *header, int count, void (*write_row)(FILE *to, int number))
{
    FILE *file = fopen(scratch_path("log.csv"), "w");
    ck_assert_ptr_nonnull(file);
    fputs(header, file);
    for (int i = 0; i < count; i++)
        write_row(file, i);
    ck_assert_int_eq(fclose(file), 0);
}

/* The types come round in step with the parts that a long log is fitted in. Each row has a player
 * and an id of its own, which nearly fill the largest file. */
static void write_regular_row(FILE *to, int number)
{
    fprintf(to, "%020d,%030d,m%d,0.%d\n", number, number, number % 10, 10 + 8 * (number % 10));
}

START_TEST(a_million_players_are_fitted_to_the_right_costs)
{
    write_rows("id,player,enemies,difficulty\n", LONG_LOG, write_regular_row);
    cap_memory(256);
    struct finished run = ringmaster("fit", "log.csv");
    succeeded(run);
    ck_assert_ptr_null(strchr(run.errors, '['));

    struct baseline baseline = read_baseline("baseline.yaml");
    for (int i = 0; i < 10; i++) {
        struct matchup alone = {1, baseline_strength(&baseline, format("m%d", i)), 1};
        ck_assert_double_eq_tol(baseline_difficulty(&baseline, alone), 0.1 + 0.08 * i, 0.003);
    }
    baseline_free(&baseline);
}
END_TEST

/* Each new name sorts before all the others. */
static void write_new_type(FILE *to, int number)
{
    fprintf(to, "ann,m%07d:%d,0.5\n", 9999999 - number, 1 + number % 300);
}

START_TEST(one_player_may_meet_very_many_types)
{
    write_rows("player,enemies,difficulty\n", MANY_TYPES, write_new_type);
    write_log("train.csv", 100, 1, 0);
    cap_memory(256);
    struct finished run = ringmaster("fit", "log.csv");
    succeeded(run);
    ck_assert_contains(run.errors, format("%d enemy types from", MANY_TYPES));
    ck_assert_contains(run.errors, "no baseline of more than 4096");
    const char *table =
        succeeded(ringmaster("evaluate", "--train", "train.csv", "--test", "log.csv"));
    ck_assert_double_lt(rmse_of(table, "paper"), rmse_of(table, "static"));
}
END_TEST

START_TEST(one_type_more_is_refused)
{
    write_rows("player,enemies,difficulty\n", MOST_TYPES + 1, write_new_type);
    cap_memory(256);
    ck_assert_contains(failed(ringmaster("fit", "log.csv")), "more than 250000 enemy types");
}
END_TEST

static void write_row_of_known_types(FILE *to, int number)
{
    fprintf(to, "%d,%s:%d+orc,0.5\n", number, number + 1 < LONG_LOG ? "goblin" : "dragon",
            1 + number % 9);
}

START_TEST(an_import_checks_a_million_fights_before_it_sends_one)
{
    write_rows("player,enemies,difficulty\n", LONG_LOG, write_row_of_known_types);
    struct daemon daemon =
        daemon_start((struct daemon_options){.rules = project_path("examples/starter.yaml")});
    cap_memory(256);
    const char *errors = failed(ringmaster("import", "log.csv", "--server", daemon.address));
    ck_assert_contains(errors, format("log.csv:%d:", LONG_LOG + 1));
    ck_assert_contains(errors, "dragon");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_type_keeps_its_first_spelling)
{
    scratch_file("log.csv", "player,enemies,difficulty\nann,Orc,0.5\nann,ORC+elf,0.5\nann,orc,1\n");
    succeeded(ringmaster("fit", "log.csv"));
    ck_assert_contains(contents_of("baseline.yaml"), "\"Orc\"");
}
END_TEST

START_TEST(a_terminal_shows_a_bar)
{
    write_log("log.csv", 200, 1, 0);
    const char *screen = succeeded(run_command(
        ARGUMENTS("script", "-qec", format("'%s' fit log.csv", RINGMASTER), "/dev/null")));
    ck_assert_contains(screen, "[####################....................] 50% fitted\r[");
    ck_assert_contains(screen, "#] 100% fitted\r\nbaseline.yaml: 3 enemy types");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_million_players_are_fitted_to_the_right_costs);
    tcase_add_test(tests, one_player_may_meet_very_many_types);
    tcase_add_test(tests, one_type_more_is_refused);
    tcase_add_test(tests, an_import_checks_a_million_fights_before_it_sends_one);
    tcase_add_test(tests, a_type_keeps_its_first_spelling);
    tcase_add_test(tests, a_terminal_shows_a_bar);
}
