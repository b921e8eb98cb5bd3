/* The store behind a real PgBouncer. */

#include "daemon/process.h"
#include "on_postgresql.h"

enum {
    FIGHTS = 100,
};

static struct daemon daemon_on(const struct postgres *pooler)
{
    return daemon_start((struct daemon_options){
        .rules = scratch_file("rules.yaml", "enemies: {grunt: {}, brute: {}}"),
        .store = pooler->url,
    });
}

/* Every log has the same five players. */
static struct process start_import(const struct daemon *daemon, const char *name)
{
    const char *log = "id,player,enemies,difficulty\n";
    for (int i = 0; i < FIGHTS; i++)
        log = format("%s%s%d,p%d,grunt:%d+brute,0.5\n", log, name, i, i % 5, 1 + i % 7);
    return process_start(ARGUMENTS(RINGMASTER, "import", scratch_file(format("%s.csv", name), log),
                                   "--server", daemon->address));
}

static void check_import(struct process import, int added)
{
    struct finished finished = process_wait(&import);
    ck_assert_msg(finished.status == 0, "%s", finished.errors);
    ck_assert_contains(finished.output, format(": %d new fights", added));
}

START_TEST(a_daemon_can_restart_behind_it)
{
    struct postgres pooler = pgbouncer_start(test_server(), _i ? "session" : "transaction", 2);
    for (int life = 0; life < 2; life++) {
        struct daemon daemon = daemon_on(&pooler);
        check_import(start_import(&daemon, "a"), life == 0 ? FIGHTS : 0);
        daemon_stop(&daemon, SIGTERM);
    }
    ck_assert_query("SELECT count(*) FROM fight_history", format("%d", FIGHTS));
}
END_TEST

START_TEST(three_daemons_share_fewer_server_connections)
{
    struct postgres pooler = pgbouncer_start(test_server(), "transaction", _i);
    const char *names[] = {"a", "b", "c"};
    struct daemon daemons[3];
    struct process imports[3];
    for (int i = 0; i < 3; i++)
        daemons[i] = daemon_on(&pooler);
    for (int i = 0; i < 3; i++)
        imports[i] = start_import(&daemons[i], names[i]);
    for (int i = 0; i < 3; i++)
        check_import(imports[i], FIGHTS);
    for (int i = 0; i < 3; i++)
        daemon_stop(&daemons[i], SIGTERM);
    ck_assert_query("SELECT sum(fights), count(*) FROM player_summary", format("%d|5", 3 * FIGHTS));
}
END_TEST

#define SETTINGS                                                                             \
    "concat_ws(' ', current_setting('synchronous_commit'), current_setting('lock_timeout')," \
    " current_setting('statement_timeout'), current_setting('client_encoding'),"             \
    " current_setting('idle_in_transaction_session_timeout'))"

START_TEST(its_settings_hold_in_its_own_transactions_and_no_others)
{
    admin_run("CREATE SCHEMA game; ALTER ROLE ringmaster SET search_path = game;"
              "ALTER ROLE ringmaster SET synchronous_commit = off");
    struct postgres pooler = pgbouncer_start(test_server(), "transaction", 1);
    test_server()->url = pooler.url;
    struct store *store = open_store();
    ck_assert_query("SELECT " SETTINGS, "off 0 0 UTF8 0");

    admin_run("ALTER TABLE game.receipts ADD settings text DEFAULT " SETTINGS);
    admin_run("DISCARD ALL");
    admin_run("SET client_encoding = LATIN1");
    ck_assert(record(store, fight_of("Zo\xc3\xab", "1", "grunt", 0.5)));
    ck_assert_query("SELECT settings FROM receipts", "on 250ms 3s UTF8 15s");
    ck_assert_query("SELECT length(player) FROM player_summary", "3");
    ck_assert_query("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'", "0");
    store_close(store);
}
END_TEST

static void record_batch(struct store *store, const char *player, int count)
{
    ck_assert(store_begin(store, STORE_WRITE));
    for (int i = 0; i < count; i++) {
        struct fight_result fight = fight_of(player, format("%d", i), "grunt", 0.5);
        bool already_known;
        ck_assert_msg(record_within(store, &fight, &already_known), "%s", store_error(store));
        free_fight(&fight);
    }
    ck_assert(store_commit(store));
}

/* Planning a statement costs more than running it. */
START_TEST(a_batch_runs_on_prepared_statements_and_so_does_all_without_a_pooler)
{
    bool pooled = _i;
    if (pooled)
        test_server()->url = pgbouncer_start(test_server(), "transaction", 1).url;
    struct store *store = open_store();
    admin_run("CREATE FUNCTION prepared() RETURNS boolean LANGUAGE sql AS $$ SELECT count(*) > 0"
              " FROM pg_prepared_statements WHERE statement LIKE 'INSERT INTO receipts%' $$;"
              "ALTER TABLE receipts ADD prepared boolean DEFAULT prepared()");
    record_batch(store, "alice", 10);
    record_batch(store, "bob", 10);
    ck_assert_query("SELECT count(*) FROM receipts WHERE prepared", pooled ? "16" : "20");
    store_close(store);
}
END_TEST

START_TEST(a_daemon_outlives_a_restart_of_the_server_behind_it)
{
    struct postgres pooler = pgbouncer_start(test_server(), "transaction", 2);
    struct daemon daemon = daemon_on(&pooler);
    check_import(start_import(&daemon, "a"), FIGHTS);
    postgres_restart(test_server());
    check_import(start_import(&daemon, "b"), FIGHTS);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_pooler_that_allows_no_transactions_is_refused_at_start)
{
    struct daemon daemon = daemon_on(test_server());
    daemon_stop(&daemon, SIGTERM);
    struct postgres pooler = pgbouncer_start(test_server(), "statement", 2);
    struct finished finished = run_command(ARGUMENTS(
        RINGMASTERD, "--rules", "rules.yaml", "--store", pooler.url, "--listen", "127.0.0.1:0"));
    ck_assert_int_eq(finished.status, 1);
    ck_assert_contains(finished.errors, "statement pooling");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_daemon_can_restart_behind_it, 0, 2);
    tcase_add_loop_test(tests, three_daemons_share_fewer_server_connections, 1, 3);
    tcase_add_test(tests, its_settings_hold_in_its_own_transactions_and_no_others);
    tcase_add_loop_test(tests, a_batch_runs_on_prepared_statements_and_so_does_all_without_a_pooler,
                        0, 2);
    tcase_add_test(tests, a_daemon_outlives_a_restart_of_the_server_behind_it);
    tcase_add_test(tests, a_pooler_that_allows_no_transactions_is_refused_at_start);
}
