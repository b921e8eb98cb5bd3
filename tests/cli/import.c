#include "tool.h"

#define LOG "player,enemies,difficulty\nann,goblin:2,0.25\nann,goblin:2,0.25\nbo,orc+goblin,0.5\n"
#define TWO_PLAYERS " count as two players; if they are one, spell them alike\n"

static struct daemon start(void)
{
    return daemon_start((struct daemon_options){.rules = project_path("examples/starter.yaml")});
}

static struct finished import(const struct daemon *daemon, const char *log)
{
    scratch_file("log.csv", log);
    return ringmaster("import", "log.csv", "--server", daemon->address);
}

START_TEST(repeated_rows_are_separate_fights)
{
    struct daemon daemon = start();
    ck_assert_contains(succeeded(import(&daemon, LOG)), "3 new fights, 0 already known");
    ck_assert_str_eq(query("SELECT player, enemies, fights FROM player_matrix ORDER BY player"),
                     "ann|goblin:2|2\nbo|goblin+orc|1\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_log_that_has_grown_adds_only_its_new_fights)
{
    struct daemon daemon = start();
    succeeded(import(&daemon, LOG));
    ck_assert_contains(succeeded(import(&daemon, LOG "ann,goblin:2,0.25\n")),
                       "1 new fight, 3 already known");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_bad_row_is_named_before_anything_is_sent)
{
    struct daemon daemon = start();
    ck_assert_contains(failed(import(&daemon, LOG "bo,orc,1.5\n")), "log.csv:5:8: ");
    ck_assert_contains(failed(import(&daemon, LOG "bo,orc+dragon,1\n")),
                       "log.csv:5:4: the rulebook has no enemy type \"dragon\"");
    ck_assert_str_eq(query("SELECT count(*) FROM fight_history"), "0\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(dates_outcomes_stages_and_context_reach_the_store)
{
    struct daemon daemon = start();
    succeeded(import(&daemon,
                     "Date,player,enemies,difficulty,Outcome,Stage,label,party_size,start_health,"
                     "context.class,context.floor\n"
                     "2026-03-01T14:05:00+01:00,ann,orc,0.25,won,default,Room 3,4,85%,mage,7\n"
                     "12/31/2025 2:05 PM,ann,orc,0.75,loss,moon,,,,,\n"));
    ck_assert_str_eq(query("SELECT played_at, outcome, difficulty, stage, label, party_size, "
                           "start_health FROM fight_history JOIN fight_details "
                           "USING (player, fight) ORDER BY fight"),
                     "2026-03-01 13:05:00|victory|0.25|default|Room 3|4|0.85\n"
                     "2025-12-31 14:05:00|defeat|0.75|moon||1|\n");
    ck_assert_str_eq(query("SELECT fight, name, number, word FROM fight_context ORDER BY name"),
                     "1|class||mage\n1|floor|7.0|\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_stage_that_the_rulebook_lacks_is_named_once)
{
    struct daemon daemon = start();
    struct finished run = import(&daemon, "player,enemies,difficulty,stage\n"
                                          "ann,orc,0,Default\nann,orc,0,moon\nann,orc,0,\n"
                                          "ann,orc,0,MOON\n");
    ck_assert_contains(succeeded(run), "4 new fights");
    ck_assert_str_eq(run.errors,
                     "log.csv: warning: the rulebook has no stage 'moon' (2 fights, from line 3); "
                     "it is logged as given, and estimated as the default stage\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(only_the_first_ten_unknown_stages_are_shown)
{
    struct daemon daemon = start();
    const char *log = "player,enemies,difficulty,stage\n";
    for (int i = 1; i <= 260; i++)
        log = format("%sann,orc,0,s%d\n", log, i);
    struct finished run = import(&daemon, log);
    ck_assert_contains(succeeded(run), "260 new fights");
    ck_assert_contains(run.errors, "no stage 's10'");
    ck_assert_contains(run.errors, "and 246 more such stages");
    ck_assert_contains(run.errors, "only the first 256 stages were checked, which leaves 4 fights");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(names_that_look_alike_stay_two_players_with_a_warning)
{
    struct daemon daemon = start();
    struct finished run = import(&daemon, "player,enemies,difficulty\n"
                                          "alice,orc,0\nAlice,orc,0\nAlice,orc,0\n"
                                          "\u00c9mile,orc,0\nE\u0301mile,orc,0\n\u00e9mile,orc,0\n"
                                          "Emile,orc,0\n\uff42o,orc,0\nbo,orc,0\n");
    succeeded(run);
    ck_assert_str_eq(query("SELECT count(DISTINCT player) FROM fight_history"), "8\n");
    ck_assert_str_eq(
        run.errors,
        "log.csv: warning: 'alice' on line 2 and 'Alice' on line 3" TWO_PLAYERS
        "log.csv: warning: '\u00c9mile' (<U+00C9>mile) on line 5 and "
        "'E\u0301mile' (E<U+0301>mile) on line 6" TWO_PLAYERS
        "log.csv: warning: '\u00c9mile' (<U+00C9>mile) on line 5 and "
        "'\u00e9mile' (<U+00E9>mile) on line 7" TWO_PLAYERS
        "log.csv: warning: '\uff42o' (<U+FF42>o) on line 9 and 'bo' on line 10" TWO_PLAYERS);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(only_the_first_ten_pairs_of_names_are_shown)
{
    struct daemon daemon = start();
    const char *log = "player,enemies,difficulty\n";
    for (int i = 1; i <= 25; i++)
        log = format("%sp%d,orc,0\nP%d,orc,0\n", log, i, i);
    ck_assert_contains(import(&daemon, log).errors,
                       "'P10' on line 21" TWO_PLAYERS "log.csv: warning: and 15 more such pairs");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(an_abandoned_fight_is_counted_and_not_recorded)
{
    struct daemon daemon = start();
    struct finished run = import(&daemon, "player,enemies,difficulty,outcome,notes\n"
                                          "ann,dragon,0.1,abandoned,\nann,orc,1,wipe,\n");
    ck_assert_contains(succeeded(run), "1 new fight, 0 already known, 1 abandoned\n");
    ck_assert_contains(run.errors, "log.csv: warning: ignored columns: 'notes'\n");
    ck_assert_str_eq(query("SELECT enemies, outcome FROM fight_history"), "orc|defeat\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_failing_store_is_named_by_both_programs)
{
    struct daemon daemon = start();
    succeeded(run_command(ARGUMENTS(
        "sqlite3", "store.db",
        "CREATE TRIGGER jam BEFORE INSERT ON receipts BEGIN SELECT raise(ABORT, 'jammed'); END")));
    ck_assert_contains(failed(import(&daemon, LOG)), "keeps refusing: jammed");
    succeeded(run_command(ARGUMENTS("sqlite3", "store.db", "DROP TRIGGER jam")));
    ck_assert_contains(succeeded(import(&daemon, LOG)), "3 new fights");
    ck_assert_contains(daemon_stop(&daemon, SIGTERM), "the store is failing");
}
END_TEST

START_TEST(without_a_daemon_it_says_so)
{
    struct daemon daemon = start();
    daemon_stop(&daemon, SIGTERM);
    ck_assert_contains(failed(import(&daemon, LOG)), "is ringmasterd running?");
    ck_assert_contains(failed(ringmaster("import", "log.csv", "--server", "nowhere")),
                       "is not HOST:PORT");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, repeated_rows_are_separate_fights);
    tcase_add_test(tests, a_log_that_has_grown_adds_only_its_new_fights);
    tcase_add_test(tests, a_bad_row_is_named_before_anything_is_sent);
    tcase_add_test(tests, dates_outcomes_stages_and_context_reach_the_store);
    tcase_add_test(tests, a_stage_that_the_rulebook_lacks_is_named_once);
    tcase_add_test(tests, only_the_first_ten_unknown_stages_are_shown);
    tcase_add_test(tests, names_that_look_alike_stay_two_players_with_a_warning);
    tcase_add_test(tests, only_the_first_ten_pairs_of_names_are_shown);
    tcase_add_test(tests, an_abandoned_fight_is_counted_and_not_recorded);
    tcase_add_test(tests, a_failing_store_is_named_by_both_programs);
    tcase_add_test(tests, without_a_daemon_it_says_so);
}
