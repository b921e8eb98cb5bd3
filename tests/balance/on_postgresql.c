/* `ringmaster balance` reads PostgreSQL as it does SQLite. */
#include "balance/made_up.h"
#include "balance/report.h"
#include "store/postgres.h"

START_TEST(a_database_in_use_gives_what_its_log_does)
{
    struct postgres server = postgres_start();
    const char *empty = failed(ringmaster("balance", server.url));
    ck_assert_contains(empty, "it is empty");
    ck_assert_ptr_null(strstr(empty, POSTGRES_PASSWORD));

    const char *rules = made_up_rules();
    const char *log = made_up_log(
        (struct made_up){.fights = 200, .rat = 3, .giants_live_in_caves = true, .party_size = 2});
    struct daemon daemon =
        daemon_start((struct daemon_options){.rules = rules, .store = server.url});
    succeeded(ringmaster("import", log, "--server", daemon.address));
    ck_assert_str_eq(succeeded(ringmaster("balance", server.url, "--rules", rules)),
                     succeeded(ringmaster("balance", log, "--rules", rules)));
    daemon_stop(&daemon, SIGTERM);

    postgres_stop(&server);
    const char *down = failed(ringmaster("balance", server.url));
    ck_assert_contains(down, "cannot read");
    ck_assert_ptr_null(strstr(down, POSTGRES_PASSWORD));
}
END_TEST

START_TEST(a_released_database_is_read_whole_and_not_migrated)
{
    const char *folder = project_path("tests/release/0.1.0");
    struct postgres server = postgres_start();
    succeeded(run_command(ARGUMENTS(postgres_program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", "-f",
                                    format("%s/postgresql.sql", folder), server.url)));
    postgres_query(
        &server,
        "INSERT INTO fight_log SELECT player_id, number + 100 * i, recorded_at, result_id, outcome,"
        " party, group_id, difficulty, baseline, predicted FROM fight_log, generate_series(1, "
        "1500) i");
    json_t *report = balance(server.url, "--rules", format("%s/rules.yaml", folder));
    ck_assert_int_eq(number_in(report, "fights"), 8L * 1501);
    ck_assert_str_eq(postgres_query(&server, "SELECT version FROM ringmaster_schema"), "2");
    postgres_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_database_in_use_gives_what_its_log_does);
    tcase_add_test(tests, a_released_database_is_read_whole_and_not_migrated);
}
