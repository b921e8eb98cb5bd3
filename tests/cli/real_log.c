/* 15,481 fights of Slay the Spire, by four people. */
#include <ringmaster.h>
#include <stdlib.h>

#include "tool.h"

static const char *log_path, *context_path;

/* The log gives each group a name and no stats, so their health here is arbitrary. */
static const char *write_rulebook(void)
{
    const char *sql = "SELECT format('  \"%s\": {health: %d}', enemies, 3 * length(enemies))"
                      " FROM log GROUP BY enemies";
    const char *types = succeeded(run_command(
        ARGUMENTS("sqlite3", ":memory:", format(".import --csv '%s' log", log_path), sql)));
    return scratch_file("rules.yaml", format("difficulty: {learner: paper}\nenemies:\n%s", types));
}

static double predict(rm_client *client, const char *player, const char *enemies)
{
    const rm_question question = {
        .size = sizeof question, .players = &player, .player_count = 1, .enemies = enemies};
    ck_assert_int_eq(rm_predict(client, &question, NULL), RM_OK);
    ck_assert_int_eq(rm_flush(client, 60000), RM_OK);
    const rm_event *event = rm_next_event(client);
    while (event->kind == RM_EVENT_CONNECTED)
        event = rm_next_event(client);
    ck_assert_msg(event->kind == RM_EVENT_ESTIMATE, "%s", event->message);
    return event->difficulty;
}

static int count_cells_equal_to_predictions(const struct daemon *daemon)
{
    rm_client *client = rm_connect(daemon->address, NULL);
    char *rows = strdup(query("SELECT player, enemies, estimate FROM player_matrix"));
    int cells = 0;
    for (const char *player = strtok(rows, "|"); player; player = strtok(NULL, "|"), cells++) {
        const char *enemies = strtok(NULL, "|");
        double estimate = strtod(strtok(NULL, "\n"), NULL);
        ck_assert_double_eq_tol(predict(client, player, enemies), estimate, 1e-9);
    }
    free(rows);
    rm_disconnect(client);
    return cells;
}

START_TEST(a_real_log_is_imported_once_and_outlasts_a_restart)
{
    const struct daemon_options options = {.rules = write_rulebook()};
    struct daemon daemon = daemon_start(options);
    ck_assert_contains(succeeded(ringmaster("import", log_path, "--server", daemon.address)),
                       "15481 new fights, 0 already known");
    daemon_stop(&daemon, SIGTERM);

    daemon = daemon_start(options);
    ck_assert_str_eq(query("SELECT count(DISTINCT player), count(DISTINCT enemies), sum(fights) "
                           "FROM player_matrix"),
                     "4|64|15481\n");
    ck_assert_int_eq(count_cells_equal_to_predictions(&daemon), 252);

    const char *before = query(".sha3sum");
    ck_assert_contains(succeeded(ringmaster("import", log_path, "--server", daemon.address)),
                       "0 new fights, 15481 already known");
    ck_assert_str_eq(query(".sha3sum"), before);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

/* Predicts player B from the others' fights, with the learner that does not adapt. */
static double error_with(const char *columns)
{
    const char *import = format(".import --csv '%s' log", context_path);
    for (int is_test = 0; is_test <= 1; is_test++) {
        const char *sql = format("SELECT %s FROM log WHERE (player = 'B') = %d", columns, is_test);
        scratch_file(is_test ? "test.csv" : "train.csv",
                     succeeded(run_command(
                         ARGUMENTS("sqlite3", "-csv", "-header", ":memory:", import, sql))));
    }
    const char *table =
        succeeded(ringmaster("evaluate", "--train", "train.csv", "--test", "test.csv"));
    return strtod(strstr(table, "\nstatic") + strlen("\nstatic"), NULL);
}

START_TEST(real_context_improves_a_strangers_estimates)
{
    ck_assert_double_lt(error_with("*"), error_with("player, enemies, difficulty"));
}
END_TEST

void add_tests(TCase *tests)
{
    context_path = outside_data("fights/spire-context.csv");
    tcase_add_test(tests, real_context_improves_a_strangers_estimates);
    log_path = outside_data("fights/spire.csv");
    tcase_add_test(tests, a_real_log_is_imported_once_and_outlasts_a_restart);
}
