/* `ringmaster migrate-store`. */
#include <sqlite3.h>

#include "daemon/process.h"
#include "on_postgresql.h"

#define ODD_NAME "Zoë\\N\t\\.\r\n'"

static struct difficulty_model adaptive_model(void)
{
    struct difficulty_model model = test_model();
    model.learner = LEARNER_ADAPTIVE;
    return model;
}

static struct store *open_source(void)
{
    struct difficulty_model model = adaptive_model();
    char error[512];
    struct store *store = store_open(scratch_path("players.db"), &model, error, sizeof error);
    ck_assert_msg(store, "%s", error);
    return store;
}

/* With foreign keys off, as in the sqlite3 shell. */
static void edit_source(const char *sql)
{
    sqlite3 *admin = NULL;
    ck_assert_int_eq(sqlite3_open(scratch_path("players.db"), &admin), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(admin, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(admin);
}

static void fill_source(void)
{
    struct store *store = open_source();
    struct fact fact = {"class", .word = "mage"};
    struct harm harm = {.damage = 0.5};
    for (int i = 0; i < 30; i++) {
        struct fight_result fight =
            fight_of("alice", format("%d", i), format("O'Hare:%d+grunt", 1 + i % 4), 1.0 / (3 + i));
        fight.outcome = i % 2 ? OUTCOME_DEFEAT : OUTCOME_UNSTATED;
        add_player(&fight, ODD_NAME, 0.1);
        add_player(&fight, "gone", 0.9);
        strcpy(fight.label, ODD_NAME);
        for (int j = 1; j < 3; j++) {
            fight.players[j].context = (struct context){.facts = &fact, .count = 1};
            fight.players[j].harms = &harm;
            fight.players[j].harm_count = 1;
        }
        record(store, fight);
    }
    store_close(store);
    edit_source("DELETE FROM players WHERE name = 'gone'");
}

static struct finished migrate(const char *path)
{
    struct finished finished =
        run_command(ARGUMENTS(RINGMASTER, "migrate-store", path, "--to", store_path()));
    ck_assert(!strstr(finished.output, POSTGRES_PASSWORD) &&
              !strstr(finished.errors, POSTGRES_PASSWORD));
    return finished;
}

static void check_refused(const char *path, const char *cause)
{
    struct finished finished = migrate(path);
    ck_assert_int_eq(finished.status, 1);
    ck_assert_contains(finished.errors, cause);
}

static const char *source_hash(void)
{
    return run_command(ARGUMENTS("sha256sum", "players.db")).output;
}

static void check_alike(struct store *source, struct store *copy, const char *player)
{
    struct estimate expected = predict(source, player, "O'Hare+grunt");
    struct estimate actual = predict(copy, player, "O'Hare+grunt");
    ck_assert_double_eq(actual.difficulty, expected.difficulty);
    ck_assert_uint_eq(actual.fights, expected.fights);
}

START_TEST(the_copy_knows_what_the_source_knew_and_goes_on_alike)
{
    fill_source();
    const char *before = source_hash();
    struct finished finished = migrate("players.db");
    ck_assert_msg(finished.status == 0, "%s", finished.errors);
    ck_assert_contains(finished.output, "copied 2 players");
    ck_assert_contains(before, "players.db");
    ck_assert_str_eq(source_hash(), before);
    ck_assert_query("SELECT count(*), count(outcome), (SELECT count(*) FROM lessons),"
                    " (SELECT sum(fights) FROM player_matrix) FROM fight_history",
                    "60|30|60|60");
    ck_assert_query("SELECT count(*), min(label), min(word), sum(d.damage) FROM fight_details"
                    " JOIN fight_context USING (player, fight)"
                    " JOIN fight_damage d USING (player, fight)",
                    "30|" ODD_NAME "|mage|15");

    struct difficulty_model model = adaptive_model();
    struct store *source = open_source();
    struct store *copy = open_store_with(&model);
    ck_assert(!record(copy, fight_of(ODD_NAME, "7", "grunt", 1)));
    const char *players[] = {"alice", ODD_NAME, "newcomer"};
    for (int i = 0; i < 3; i++) {
        check_alike(source, copy, players[i]);
        ck_assert(record(source, fight_of(players[i], "next", "brute+grunt", 0.7)));
        ck_assert(record(copy, fight_of(players[i], "next", "brute+grunt", 0.7)));
        check_alike(source, copy, players[i]);
    }
    ck_assert_query("SELECT id FROM players WHERE name = 'newcomer'", "4");
    store_close(source);
    store_close(copy);
    check_refused("players.db", "holds a store already");
}
END_TEST

/* The copy relies on this, and no estimate would show two columns of the log swapped. */
START_TEST(both_schemas_have_the_same_columns_in_the_same_order)
{
    store_close(open_source());
    store_close(open_store());
    const char *sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
                      " WHERE t.name <> 'sqlite_sequence' ORDER BY t.name, c.cid";
    struct finished sqlite = run_command(ARGUMENTS("sqlite3", "-newline", ";", "players.db", sql));
    const char *columns =
        query("SELECT table_name, column_name FROM information_schema.columns"
              " WHERE table_schema = 'public' AND table_name <> 'ringmaster_schema'"
              " ORDER BY table_name, ordinal_position");
    ck_assert_str_eq(format("%s;", columns), sqlite.output);
}
END_TEST

START_TEST(a_copy_that_fails_leaves_the_database_empty)
{
    check_refused("missing.db", "No such file");
    check_refused(scratch_file("empty.db", ""), "it is empty");
    check_refused(scratch_file("fights.csv", "player,enemies,difficulty\n"), "not a database");
    check_refused(store_path(), "must be a SQLite file");

    fill_source();
    edit_source("UPDATE edges SET type_id = type_id + 100");
    check_refused("players.db", "foreign key");
    edit_source("DROP TABLE lessons");
    check_refused("players.db", "no such table");
    edit_source("PRAGMA user_version = 999");
    check_refused("players.db", "newer release");
    ck_assert_query("SELECT count(*) FROM pg_stat_user_tables", "0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_copy_knows_what_the_source_knew_and_goes_on_alike);
    tcase_add_test(tests, both_schemas_have_the_same_columns_in_the_same_order);
    tcase_add_test(tests, a_copy_that_fails_leaves_the_database_empty);
}
