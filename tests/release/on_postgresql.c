/* Each release's dump has the same fights as its SQLite fixture. */
#include "cli/tool.h"
#include "store/postgres.h"

static const char *const releases[] = {"0.1.0", "0.2.0"};

static const char *answers_from(const char *store, const char *rules)
{
    struct daemon daemon = daemon_start((struct daemon_options){.rules = rules, .store = store});
    const char *profile = succeeded(ringmaster("profile", "Zoë", "--server", daemon.address));
    const char *estimate = succeeded(
        ringmaster("predict", "ghoul:2", "--player", "alice", "--server", daemon.address));
    daemon_stop(&daemon, SIGTERM);
    return format("%s%s", profile, estimate);
}

START_TEST(its_dump_opens_whole)
{
    const char *folder = project_path(format("tests/release/%s", releases[_i]));
    const char *rules = format("%s/rules.yaml", folder);
    struct postgres server = postgres_start();
    succeeded(run_command(ARGUMENTS(postgres_program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", "-f",
                                    format("%s/postgresql.sql", folder), server.url)));
    succeeded(run_command(ARGUMENTS("install", format("%s/store.sqlite", folder), "store.db")));
    ck_assert_str_eq(answers_from(server.url, rules), answers_from("store.db", rules));

    const char *count =
        "SELECT (SELECT count(*) FROM fight_history), (SELECT count(*) FROM player_matrix)";
    ck_assert_str_eq(format("%s\n", postgres_query(&server, count)), query(count));
    postgres_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, its_dump_opens_whole, 0, sizeof releases / sizeof *releases);
}
