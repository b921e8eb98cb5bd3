/* What each release stored must open, whole, in every later one. A fixture is never made again. */
#include <ringmaster_engine.h>
#include <stdio.h>
#include <string.h>

#include "cli/tool.h"
#include "sdk/game.h"

static const char *const releases[] = {"0.1.0", "0.2.0"};

/* The first with digests, and in which a game could save anything. */
enum {
    SECOND_RELEASE = 1
};

static const char *fixture(int release, const char *name)
{
    return project_path(format("tests/release/%s/%s", releases[release], name));
}

static const char *text_of(const char *path)
{
    return succeeded(run_command(ARGUMENTS("cat", path)));
}

START_TEST(its_store_gives_the_same_rows_and_takes_more)
{
    succeeded(run_command(ARGUMENTS("install", fixture(_i, "store.sqlite"), "store.db")));
    struct daemon daemon =
        daemon_start((struct daemon_options){.rules = fixture(_i, "rules.yaml")});
    ck_assert_str_eq(query(text_of(fixture(_i, "views.sql"))), text_of(fixture(_i, "views.txt")));

    const char *count = "SELECT sum(fights) FROM player_summary";
    const char *before = query(count);
    succeeded(ringmaster("import", fixture(_i, "fights.csv"), "--server", daemon.address));
    ck_assert_str_eq(query(count), before);
    succeeded(ringmaster("import",
                         scratch_file("new.csv", "player,enemies,difficulty\nnew,rat,0.5\n"),
                         "--server", daemon.address));
    ck_assert_str_ne(query(count), before);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(its_recording_replays)
{
    ck_assert_str_eq(succeeded(ringmaster("replay", fixture(_i, "fights.rmrec"))),
                     text_of(fixture(_i, "replay.txt")));
}
END_TEST

/* `check` may come to say more, but it must read the same. */
START_TEST(its_rulebook_keeps_its_digest_and_its_maps)
{
    succeeded(run_command(ARGUMENTS("cp", "-R", fixture(_i, "."), ".")));
    const char *said = succeeded(ringmaster("check", "rules.yaml"));
    for (const char *line = text_of("check.txt"); *line; line = strchr(line, '\n') + 1) {
        const char *wanted = format("%.*s", (int)strcspn(line, "\n"), line);
        ck_assert_msg(strstr(said, wanted), "\"%s\" is not in: %s", wanted, said);
    }
}
END_TEST

static unsigned char bytes[1 << 20];

static size_t read_bytes(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

/* All that the store knows of the two results of saving_game.c, but for when they arrived. */
static void expect_its_results_on_record(int release, struct game *game)
{
    for (int i = 0; i < 2; i++)
        ck_assert(!await_event(game, RM_EVENT_RECORDED)->already_known);
    const char *sql =
        "SELECT player, fight, result_id, outcome, enemies, difficulty, duration_ms, stage, label,"
        " party_size, start_health, damage, iif(played_at = recorded_at, NULL, played_at)"
        " FROM fight_history JOIN fight_details USING (player, fight) ORDER BY 1, 2;"
        "SELECT player, fight, name, number, word FROM fight_context ORDER BY 1, 2, 3;"
        "SELECT player, fight, enemy, attack, damage FROM fight_damage ORDER BY 1, 2, 3, 4";
    succeeded(run_command(ARGUMENTS("install", fixture(release, "engine.records"), "then.db")));
    ck_assert_str_eq(query(sql), succeeded(run_command(ARGUMENTS("sqlite3", "then.db", sql))));
    game_end(game);
}

START_TEST(its_saved_results_are_recorded_whole)
{
    struct game game = game_start_under(fixture(_i, "rules.yaml"), patient_options());
    ck_assert_ok(rm_restore_results(game.client, bytes, read_bytes(fixture(_i, "saved.results"))));
    expect_its_results_on_record(_i, &game);
}
END_TEST

START_TEST(its_file_of_results_is_recorded_whole)
{
    struct game game = game_start_under(fixture(_i, "rules.yaml"), patient_options());
    succeeded(run_command(ARGUMENTS("install", fixture(_i, "kept.results"), "kept.results")));
    ck_assert_ok(rm_keep_results(game.client, scratch_path("kept.results")));
    expect_its_results_on_record(_i, &game);
}
END_TEST

START_TEST(its_engines_records_open_and_know_those_results)
{
    char error[1024];
    rm_engine_options engine = RM_INIT(rm_engine_options);
    engine.rules = fixture(_i, "rules.yaml");
    engine.records = bytes;
    engine.records_size = read_bytes(fixture(_i, "engine.records"));
    rm_options options = patient_options();
    options.engine = rm_engine_start(&engine, error, sizeof error);
    ck_assert_msg(options.engine, "%s", error);

    struct game game = {.client = rm_connect(RM_IN_PROCESS, &options)};
    ck_assert_ok(rm_restore_results(game.client, bytes, read_bytes(fixture(_i, "saved.results"))));
    for (int i = 0; i < 2; i++)
        ck_assert(await_event(&game, RM_EVENT_RECORDED)->already_known);
    ck_assert_ok(rm_ask_profile(game.client, "Åsa", RM_PROFILE_READ, NULL));
    ck_assert_uint_eq(await_event(&game, RM_EVENT_PROFILE)->profile->fights, 2);
    rm_disconnect(game.client);
    rm_engine_stop(options.engine);
}
END_TEST

void add_tests(TCase *tests)
{
    int count = sizeof releases / sizeof *releases;
    tcase_add_loop_test(tests, its_store_gives_the_same_rows_and_takes_more, 0, count);
    tcase_add_loop_test(tests, its_recording_replays, 0, count);
    tcase_add_loop_test(tests, its_rulebook_keeps_its_digest_and_its_maps, SECOND_RELEASE, count);
    tcase_add_loop_test(tests, its_saved_results_are_recorded_whole, SECOND_RELEASE, count);
    tcase_add_loop_test(tests, its_file_of_results_is_recorded_whole, SECOND_RELEASE, count);
    tcase_add_loop_test(tests, its_engines_records_open_and_know_those_results, SECOND_RELEASE,
                        count);
}
