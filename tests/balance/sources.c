/* Where `ringmaster balance` reads its fights from, and what it refuses. */
#include <sqlite3.h>

#include "balance/made_up.h"
#include "balance/report.h"

static const char *digest_of(const char *path)
{
    return succeeded(run_command(ARGUMENTS("sha256sum", path)));
}

static void copy_released_store(void)
{
    succeeded(run_command(
        ARGUMENTS("install", project_path("tests/release/0.1.0/store.sqlite"), "store.db")));
}

static const char *refusal_of(const char *source)
{
    return failed(ringmaster("balance", source));
}

START_TEST(a_store_in_use_gives_what_its_log_does)
{
    const char *rules = made_up_rules();
    const char *log = made_up_log(
        (struct made_up){.fights = 200, .rat = 3, .giants_live_in_caves = true, .party_size = 2});
    struct daemon daemon = daemon_start((struct daemon_options){.rules = rules});
    ck_assert_contains(refusal_of("store.db"), "\"store.db\" has no fights");
    succeeded(ringmaster("import", log, "--server", daemon.address));

    const char *table = succeeded(ringmaster("balance", "store.db", "--rules", rules));
    ck_assert_contains(table, "STRONGER");
    ck_assert_str_eq(table, succeeded(ringmaster("balance", log, "--rules", rules)));
    daemon_stop(&daemon, SIGTERM);

    const char *edited = scratch_file("edited.yaml", "enemies: {rat: {health: 9}, imp: {}}\n");
    ck_assert_contains(succeeded(ringmaster("balance", "store.db", "--rules", edited)),
                       "under another rulebook");
}
END_TEST

START_TEST(a_type_that_costs_as_much_when_held_back_is_stronger)
{
    const char *rules = made_up_rules();
    struct daemon daemon = daemon_start((struct daemon_options){.rules = rules});
    succeeded(ringmaster("import", made_up_log((struct made_up){0}), "--server", daemon.address));
    daemon_stop(&daemon, SIGTERM);
    ck_assert_str_eq(mistuned_in(balance("store.db", "--rules", rules)), "");

    succeeded(run_command(
        ARGUMENTS("sqlite3", "store.db",
                  "UPDATE fight_log SET grid_capacity = 1, attack_capacity = 1 WHERE group_id IN"
                  " (SELECT id FROM enemy_groups WHERE enemies LIKE '%wolf%')")));
    ck_assert_contains(mistuned_in(balance("store.db", "--rules", rules)), "wolf stronger;");
}
END_TEST

START_TEST(a_released_store_is_read_whole_and_left_as_it_was)
{
    copy_released_store();
    succeeded(run_command(ARGUMENTS(
        "sqlite3", "store.db",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)"
        " INSERT INTO fight_log SELECT player_id, number + 100 * i, recorded_at, result_id, "
        "outcome,"
        " party, group_id, difficulty, baseline, predicted, 5, 5, duration_ms FROM fight_log, n")));
    const char *before = digest_of("store.db");
    json_t *report = balance("store.db", "--rules", project_path("tests/release/0.1.0/rules.yaml"));
    ck_assert_int_eq(number_in(report, "fights"), 8L * 1501);
    ck_assert_str_eq(digest_of("store.db"), before);
    ck_assert_str_eq(query("PRAGMA user_version"), "2\n");
}
END_TEST

START_TEST(a_copy_is_read_where_no_wal_can_be_made)
{
    copy_released_store();
    /* A dangling link stops even root from making the file. */
    succeeded(run_command(ARGUMENTS("mv", "store.db", "odd?%20.db")));
    succeeded(run_command(ARGUMENTS("ln", "-s", "nowhere/wal", "odd?%20.db-wal")));
    json_t *report =
        balance("odd?%20.db", "--rules", project_path("tests/release/0.1.0/rules.yaml"));
    ck_assert_int_eq(number_in(report, "fights"), 8);
}
END_TEST

START_TEST(a_writers_lock_does_not_stop_it)
{
    copy_released_store();
    sqlite3 *writer;
    ck_assert_int_eq(sqlite3_open(scratch_path("store.db"), &writer), SQLITE_OK);
    ck_assert_int_eq(
        sqlite3_exec(writer, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; DELETE FROM fight_log",
                     NULL, NULL, NULL),
        SQLITE_OK);
    json_t *report = balance("store.db", "--rules", project_path("tests/release/0.1.0/rules.yaml"));
    ck_assert_int_eq(number_in(report, "fights"), 8);
    sqlite3_close(writer);
}
END_TEST

START_TEST(what_holds_no_fights_is_refused_with_the_reason)
{
    ck_assert_contains(refusal_of("missing.db"), "No such file");
    ck_assert_contains(refusal_of(scratch_file("header.csv", "player,enemies,difficulty\n")),
                       "the log has no fights");
    ck_assert_contains(refusal_of(scratch_file("picture.png", "\x89PNG\r\n\x1a\n\xff\xfe")),
                       "UTF-8");
    ck_assert_contains(refusal_of(made_up_log((struct made_up){.fights = 5})), "give --rules");

    succeeded(run_command(ARGUMENTS("sqlite3", "other.db", "CREATE TABLE t (a)")));
    ck_assert_contains(refusal_of("other.db"), "another program's database");
    copy_released_store();
    succeeded(run_command(ARGUMENTS("sqlite3", "store.db", "PRAGMA user_version = 99")));
    ck_assert_contains(refusal_of("store.db"), "from a newer release");
}
END_TEST

START_TEST(a_bad_url_does_not_show_its_password)
{
    const char *url = "postgress://me:hunter2@127.0.0.1/game";
    ck_assert_contains(refusal_of(url), "cannot read");
    ck_assert_ptr_null(strstr(refusal_of(url), "hunter2"));
    ck_assert_ptr_null(
        strstr(failed(ringmaster("balance", url, "--against", "new.yaml")), "hunter2"));
}
END_TEST

START_TEST(the_two_uses_do_not_mix)
{
    ck_assert_contains(refusal_of("old.yaml"), "add --against");
    ck_assert_contains(failed(ringmaster("balance", "log.csv", "--stage", "duel")),
                       "for --against");
    ck_assert_contains(
        failed(ringmaster("balance", "a.yaml", "--against", "b.yaml", "--rules", "c.yaml")),
        "give one");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_store_in_use_gives_what_its_log_does);
    tcase_add_test(tests, a_type_that_costs_as_much_when_held_back_is_stronger);
    tcase_add_test(tests, a_released_store_is_read_whole_and_left_as_it_was);
    tcase_add_test(tests, a_copy_is_read_where_no_wal_can_be_made);
    tcase_add_test(tests, a_writers_lock_does_not_stop_it);
    tcase_add_test(tests, what_holds_no_fights_is_refused_with_the_reason);
    tcase_add_test(tests, a_bad_url_does_not_show_its_password);
    tcase_add_test(tests, the_two_uses_do_not_mix);
}
