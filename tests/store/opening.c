/* Creating, reopening, migrating and refusing database files. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "on_sqlite.h"

#define NOBODY 65534

/* A hash of the file's bytes (FNV-1a), or 0 if there is no such file. */
static uint64_t fingerprint(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (int byte; (byte = getc(file)) != EOF;)
        hash = (hash ^ (uint64_t)byte) * UINT64_C(0x100000001b3);
    fclose(file);
    return hash;
}

static void check_refused(const char *path, const char *cause)
{
    const char *wal_path = format("%s-wal", path);
    uint64_t file = fingerprint(path), wal = fingerprint(wal_path);
    struct difficulty_model model = test_model();
    char error[512] = "";
    ck_assert_ptr_null(store_open(path, &model, error, sizeof error));
    ck_assert_contains(error, path);
    ck_assert_contains(error, cause);
    ck_assert_ptr_null(strchr(error, '\n'));
    ck_assert_uint_eq(fingerprint(path), file);
    ck_assert_uint_eq(fingerprint(wal_path), wal);
}

/* Leaves the changes in the WAL, as a program that was killed would. */
static void run_without_checkpoint(const char *sql)
{
    sqlite3 *admin = admin_session(sql);
    sqlite3_db_config(admin, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(admin);
}

/* Root may write anywhere, so it becomes someone else for a while. */
static void lose_write_access(void)
{
    ck_assert_int_eq(chmod(store_path(), 0444), 0);
    if (getuid() == 0) {
        ck_assert_int_eq(chmod(scratch_path("."), 0755), 0);
        ck_assert_int_eq(seteuid(NOBODY), 0);
    }
}

static void regain_write_access(void)
{
    ck_assert_int_eq(seteuid(getuid()), 0);
}

START_TEST(a_reopened_store_remembers)
{
    struct store *store = open_store();
    ck_assert(store_is_new(store));
    record(store, fight_of("alice", "1", "grunt", 0.9));
    double learned = predict(store, "alice", "grunt").difficulty;
    store_close(store);

    store = open_store();
    ck_assert(!store_is_new(store));
    ck_assert_close(predict(store, "alice", "grunt").difficulty, learned);
    ck_assert(!record(store, fight_of("alice", "1", "grunt", 0.9)));
    ck_assert_query("PRAGMA journal_mode; PRAGMA integrity_check; PRAGMA foreign_key_check",
                    "wal;ok");
    store_close(store);
}
END_TEST

START_TEST(an_empty_file_becomes_a_store)
{
    scratch_file("players.db", "");
    struct store *store = open_store();
    ck_assert(store_is_new(store));
    store_close(store);
}
END_TEST

START_TEST(only_memory_is_a_special_path)
{
    struct difficulty_model model = test_model();
    char error[512];
    ck_assert_int_eq(chdir(scratch_path(".")), 0);

    struct store *store = store_open(":memory:", &model, error, sizeof error);
    ck_assert(store && store_is_new(store));
    ck_assert(record(store, fight_of("alice", "1", "grunt", 0.9)));
    store_close(store);
    ck_assert_int_ne(access(":memory:", F_OK), 0);

    store_close(store_open("file:a?mode=memory", &model, error, sizeof error));
    ck_assert_int_eq(access("file:a?mode=memory", F_OK), 0);
    check_refused("", "the path is empty");
}
END_TEST

START_TEST(a_url_is_never_taken_for_a_path_or_repeated)
{
    struct difficulty_model model = test_model();
    char error[512];
    ck_assert_ptr_null(
        store_open("postgresql://me:secret@127.0.0.1/x", &model, error, sizeof error));
    ck_assert_str_eq(error, "cannot open the store: only ringmasterd takes a URL");
}
END_TEST

static void run_migration(const char *name)
{
    char sql[8192] = "";
    FILE *file = fopen(project_path(format("migrations/sqlite/%s", name)), "r");
    ck_assert(file && fread(sql, 1, sizeof sql - 1, file) > 0 && feof(file));
    fclose(file);
    admin_run(sql);
}

/* Alice has fought a grunt, and Bob a brute. */
static void make_store_of_version_2(void)
{
    run_migration("001_tables.sql");
    run_migration("002_views.sql");
    admin_run("INSERT INTO model VALUES (1, 'paper', 0.75, -3, 1, -1, 0.5);"
              "INSERT INTO enemy_types VALUES (1, 'grunt', 5), (2, 'brute', 30);"
              "INSERT INTO enemy_groups VALUES (1, 'grunt', 1, 5), (2, 'brute', 1, 30);"
              "INSERT INTO group_members VALUES (1, 1, 1), (2, 2, 1);"
              "INSERT INTO players VALUES (1, 'alice', 1, 0), (2, 'bob', 1, 0);"
              "INSERT INTO fight_log SELECT id, 1, 86400, '1', 'victory', 1, id, 0.9, 0.5, 0.5,"
              " NULL, NULL, NULL FROM players;"
              "INSERT INTO cells SELECT id, id, 1, 1 FROM players;"
              "INSERT INTO lessons SELECT id, 1, 1, id, 0.9 FROM players;"
              "PRAGMA application_id = 0x52696e67; PRAGMA user_version = 2");
}

START_TEST(a_fight_from_before_details_were_kept_has_only_its_time)
{
    make_store_of_version_2();
    store_close(open_store());
    ck_assert_query("SELECT * FROM fight_details WHERE player = 'bob'",
                    "bob|1|1970-01-02 00:00:00|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL");
}
END_TEST

START_TEST(migrating_removes_the_groups_that_erased_players_left)
{
    make_store_of_version_2();
    admin_run("PRAGMA foreign_keys = ON; DELETE FROM players WHERE name = 'bob'");
    ck_assert_query("SELECT enemies FROM enemy_groups ORDER BY 1", "brute;grunt");
    for (int start = 0; start < 2; start++) {
        struct store *store = open_store();
        ck_assert_int_eq(store_was_upgraded(store), start == 0);
        store_close(store);
    }
    ck_assert_query("SELECT enemies FROM enemy_groups; SELECT count(*) FROM group_members",
                    "grunt;1");
}
END_TEST

START_TEST(a_migration_is_applied_whole_or_not_at_all)
{
    make_store_of_version_2();

    /* Back to version 1, but with the last view left in the way of the second migration. */
    admin_run("DROP VIEW player_matrix; DROP VIEW fight_history; DROP VIEW player_summary;"
              "PRAGMA user_version = 1");
    struct difficulty_model model = test_model();
    char error[512];
    ck_assert_ptr_null(store_open(store_path(), &model, error, sizeof error));
    ck_assert_query("PRAGMA user_version; SELECT name FROM sqlite_schema WHERE type = 'view'",
                    "1;enemy_summary");

    admin_run("DROP VIEW enemy_summary");
    struct store *store = open_store();
    ck_assert(!store_is_new(store));
    ck_assert_query("SELECT player FROM player_matrix ORDER BY 1", "alice;bob");
    store_close(store);
}
END_TEST

START_TEST(a_newer_release_is_refused_untouched)
{
    store_close(open_store());
    run_without_checkpoint("PRAGMA user_version = 999");
    check_refused(store_path(), "newer release");
}
END_TEST

static const char *const other_programs[] = {
    "CREATE TABLE recipes (name)",
    "PRAGMA application_id = 7",
    "PRAGMA user_version = 1",
    "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)",
};

START_TEST(another_programs_database_is_refused_untouched)
{
    admin_run(other_programs[_i]);
    check_refused(store_path(), "another program");
    run_without_checkpoint("CREATE TABLE more (name)");
    check_refused(store_path(), "another program");
}
END_TEST

START_TEST(what_is_no_database_is_refused_untouched)
{
    check_refused(scratch_file("fights.csv", "player,enemies,difficulty\n"), "not a database");
    check_refused(scratch_file("one-byte", "\n"), "not a database");
    check_refused(scratch_path("."), "Is a directory");
    check_refused(scratch_path("missing/players.db"), "No such file or directory");
}
END_TEST

START_TEST(a_read_only_store_is_refused_but_an_admin_can_read_it)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt", 0.9));
    store_close(store);

    lose_write_access();
    check_refused(store_path(), "read-only");
    ck_assert_query("SELECT player FROM player_matrix", "alice");
    regain_write_access();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_reopened_store_remembers);
    tcase_add_test(tests, an_empty_file_becomes_a_store);
    tcase_add_test(tests, only_memory_is_a_special_path);
    tcase_add_test(tests, a_url_is_never_taken_for_a_path_or_repeated);
    tcase_add_test(tests, a_fight_from_before_details_were_kept_has_only_its_time);
    tcase_add_test(tests, migrating_removes_the_groups_that_erased_players_left);
    tcase_add_test(tests, a_migration_is_applied_whole_or_not_at_all);
    tcase_add_test(tests, a_newer_release_is_refused_untouched);
    tcase_add_loop_test(tests, another_programs_database_is_refused_untouched, 0,
                        sizeof other_programs / sizeof *other_programs);
    tcase_add_test(tests, what_is_no_database_is_refused_untouched);
    tcase_add_test(tests, a_read_only_store_is_refused_but_an_admin_can_read_it);
}
