/* Opening, refusing, losing and finding again a PostgreSQL database. */
#include <stdlib.h>

#include "daemon/process.h"
#include "on_postgresql.h"
#include "store/location.h"

static void check_refused(const char *url, const char *cause)
{
    struct difficulty_model model = test_model();
    char error[1024] = "";
    ck_assert_ptr_null(location_open(url, &model, error, sizeof error));
    ck_assert_contains(error, cause);
    ck_assert_ptr_null(strchr(error, '\n'));
    ck_assert_msg(!strstr(error, "s3cr3t") && !strstr(error, "w0rd"), "%s", error);
}

static const char *url_with(const char *user, const char *rest)
{
    return format("postgresql://%s@127.0.0.1:%d/%s", user, test_server()->port, rest);
}

static bool try_to_record(struct store *store, const char *id)
{
    struct fight_result fight = fight_of("alice", id, "grunt", 0.5);
    bool already_known;
    bool worked = store_begin(store, STORE_WRITE) && record_within(store, &fight, &already_known) &&
                  store_commit(store);
    store_rollback(store);
    free_fight(&fight);
    return worked;
}

static void record_once_it_is_back(struct store *store, const char *id)
{
    while (!try_to_record(store, id))
        nap();
}

START_TEST(a_newer_or_foreign_database_is_refused_untouched)
{
    admin_run("CREATE TABLE players (name text)");
    check_refused(store_path(), "another program");
    ck_assert_query("SELECT relname FROM pg_stat_user_tables", "players");

    admin_run("DROP TABLE players");
    struct store *store = open_store();
    ck_assert(store_is_new(store));
    admin_run("UPDATE ringmaster_schema SET version = 999; UPDATE model SET intercept = 7");
    check_refused(store_path(), "newer release");
    ck_assert_query("SELECT version, intercept FROM ringmaster_schema, model", "999|7");

    postgres_restart(test_server());
    ck_assert(!try_to_record(store, "1"));
    ck_assert_contains(store_error(store), "newer release");
    store_close(store);

    admin_run(
        "CREATE DATABASE old ENCODING LATIN1 LOCALE 'C' LOCALE_PROVIDER libc TEMPLATE template0");
    check_refused(url_with("ringmaster:" POSTGRES_PASSWORD, "old"), "not UTF8");
}
END_TEST

START_TEST(no_mistake_in_a_url_shows_its_password)
{
    check_refused(url_with("ringmaster:s3cr3t", "postgres"), "password authentication failed");
    check_refused(url_with("ringmaster", "postgres?password=s3cr3t"), "authentication failed");
    check_refused(url_with("ringmaster:" POSTGRES_PASSWORD, "missing"), "does not exist");
    const char *passwords[] = {"s3cr3t@w0rd", "s3cr3t/w0rd", "s3cr3t?w0rd", "s3cr3t%w0rd"};
    for (size_t i = 0; i < sizeof passwords / sizeof *passwords; i++)
        check_refused(url_with(format("ringmaster:%s", passwords[i]), "postgres"), "malformed");
    check_refused(url_with("ringmaster", "postgres?password=s3cr3t&w0rd=1"), "malformed");
    check_refused("postgresql://ringmaster:s3cr3t/postgres", "malformed");
    check_refused(format("p%s", store_path()), "must start with postgresql://");
    postgres_stop(test_server());
    check_refused(store_path(), "Connection refused");
}
END_TEST

START_TEST(the_store_outlives_a_restart_and_a_crash)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt", 0.5));
    postgres_restart(test_server());
    record_once_it_is_back(store, "2");

    struct fight_result fight = fight_of("alice", "3", "grunt", 0.5);
    bool already_known;
    ck_assert(store_begin(store, STORE_WRITE) && record_within(store, &fight, &already_known));
    postgres_crash(test_server());
    ck_assert(!store_commit(store) && !try_to_record(store, "3") && !store_was_locked(store));
    ck_assert_contains(store_error(store), "PostgreSQL is unavailable");

    postgres_restart(test_server());
    ck_assert_query("SELECT result_id FROM fight_history ORDER BY fight", "1;2");
    record_once_it_is_back(store, "3");
    ck_assert(!record(store, fight));
    ck_assert_query("SELECT fights FROM player_summary", "3");
    store_close(store);
}
END_TEST

START_TEST(a_frozen_server_is_given_up_on)
{
    struct store *store = open_store();
    pid_t backend = (pid_t)strtol(
        query("SELECT pid FROM pg_stat_activity WHERE application_name = 'ringmaster'"), NULL, 10);
    ck_assert_int_gt(backend, 1);
    ck_assert_int_eq(kill(backend, SIGSTOP), 0);
    bool recorded = try_to_record(store, "1");
    ck_assert_int_eq(kill(backend, SIGCONT), 0);
    ck_assert(!recorded);
    ck_assert_contains(store_error(store), "did not answer in time");
    record_once_it_is_back(store, "1");
    store_close(store);
}
END_TEST

START_TEST(a_name_that_is_not_text_fails_alone)
{
    struct store *store = open_store();
    struct standing standing;
    ck_assert(store_begin(store, STORE_WRITE));
    ck_assert(!store_load_standing(store, "\xff", &standing));
    ck_assert(store_load_standing(store, "alice", &standing) && store_commit(store));
    store_close(store);
}
END_TEST

START_TEST(the_daemon_keeps_its_password_quiet_and_leaves_backups_to_pg_dump)
{
    struct daemon daemon = daemon_start((struct daemon_options){.store = store_path()});
    struct finished backup =
        run_command(ARGUMENTS(RINGMASTER, "backup", "copy.db", "--server", daemon.address));
    ck_assert_int_eq(backup.status, 1);
    ck_assert_contains(backup.errors, "pg_dump");
    const char *log = daemon_stop(&daemon, SIGTERM);
    ck_assert_contains(log, format("created the database %s", url_with("ringmaster", "postgres")));
    ck_assert_ptr_null(strstr(log, POSTGRES_PASSWORD));
}
END_TEST

START_TEST(a_dump_can_be_restored_and_served)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt", 0.5));
    store_close(store);
    struct finished dump = run_command(
        ARGUMENTS(postgres_program("pg_dump"), "-Fc", "--file=players.dump", store_path()));
    ck_assert_msg(dump.status == 0, "%s", dump.errors);

    admin_run("CREATE DATABASE restored");
    test_server()->url = url_with("ringmaster:" POSTGRES_PASSWORD, "restored");
    struct finished restore = run_command(
        ARGUMENTS(postgres_program("pg_restore"), "--dbname", store_path(), "players.dump"));
    ck_assert_msg(restore.status == 0, "%s", restore.errors);
    store = open_store();
    ck_assert(!store_is_new(store) && !record(store, fight_of("alice", "1", "grunt", 0.5)));
    ck_assert(record(store, fight_of("bob", "1", "brute", 0.5)));
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_newer_or_foreign_database_is_refused_untouched);
    tcase_add_test(tests, no_mistake_in_a_url_shows_its_password);
    tcase_add_test(tests, the_store_outlives_a_restart_and_a_crash);
    tcase_add_test(tests, a_frozen_server_is_given_up_on);
    tcase_add_test(tests, a_name_that_is_not_text_fails_alone);
    tcase_add_test(tests, the_daemon_keeps_its_password_quiet_and_leaves_backups_to_pg_dump);
    tcase_add_test(tests, a_dump_can_be_restored_and_served);
}
