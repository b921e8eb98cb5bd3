/* Sheets under the real daemon and commands. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/tool.h"

#define RULES "sheets: [{enemies: e.csv}]"
#define WITH_BRUTE(weight, health) "name,grid_weight,health\ngrunt,,\nbrute," #weight "," #health

static struct daemon server;
#define administer(...) ringmaster(__VA_ARGS__, "--server", server.address)

static double estimate_for_brute(void)
{
    return figure(succeeded(administer("predict", "brute", "--json")), "baseline");
}

static void fight_a_brute(void)
{
    scratch_file("fight.yaml",
                 "{rules: rules.yaml, enemies: brute, duration_s: 3, players: [{name: ann}]}");
    succeeded(administer("arena", "fight.yaml"));
}

START_TEST(a_reload_follows_the_sheet_and_a_recording_carries_it)
{
    scratch_file("e.csv", WITH_BRUTE(2, 10));
    server = daemon_start((struct daemon_options){.rules = scratch_file("rules.yaml", RULES)});
    succeeded(administer("record", "start", "--name", "fight"));
    fight_a_brute();
    double before = estimate_for_brute();

    scratch_file("e.csv", WITH_BRUTE(3, 50));
    succeeded(administer("reload"));
    fight_a_brute();
    double after = estimate_for_brute();
    ck_assert_double_gt(after, before + 0.1);

    scratch_file("e.csv", WITH_BRUTE(4, lots));
    const char *message = failed(administer("reload"));
    ck_assert_contains(message, "the old rules stay in force");
    ck_assert_contains(message, "e.csv:3:9: health must be a number");
    ck_assert_double_eq(estimate_for_brute(), after);

    double frames = figure(succeeded(administer("status", "--json")), "frames_total");
    daemon_stop(&server, SIGTERM);
    ck_assert_int_eq(remove(scratch_path("e.csv")), 0);
    ck_assert_double_gt(frames, 100);
    ck_assert_double_eq(strtod(succeeded(ringmaster("replay", "recordings/fight.rmrec")), NULL),
                        frames);
}
END_TEST

START_TEST(an_edit_to_a_sheet_makes_a_baseline_stale)
{
    scratch_file("e.csv", WITH_BRUTE(2, 10));
    scratch_file("fitted.yaml", "{intercept: 0, strength_slope: 1, party_slope: -1, count_slope: 0,"
                                " strengths: {grunt: 1, brute: 2}, stats: {grunt: 5, brute: 5}}");
    scratch_file("rules.yaml", RULES "\ndifficulty: {baseline: fitted.yaml}");
    ck_assert(!strstr(succeeded(ringmaster("check", "rules.yaml")), "stale"));
    scratch_file("e.csv", WITH_BRUTE(2, 30));
    ck_assert_contains(succeeded(ringmaster("check", "rules.yaml")),
                       "stale: brute's health times damage per second was 5 and is now 15");
}
END_TEST

START_TEST(the_example_is_sound_and_a_scenario_merges)
{
    const char *rules = project_path("examples/sheets/rules.yaml");
    ck_assert_contains(succeeded(ringmaster("check", rules)), "is sound: 6 enemy types");
    scratch_file("fight.yaml",
                 format("rules: %s\nmortal: true\nenemies: goblin_king+dire_wolf\nplayers:\n"
                        "  - &ann {name: ann, health: 30}\n  - {<<: *ann, name: bo}",
                        rules));
    ck_assert_contains(succeeded(ringmaster("arena", "fight.yaml", "--json")), "\"bo\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_reload_follows_the_sheet_and_a_recording_carries_it);
    tcase_add_test(tests, an_edit_to_a_sheet_makes_a_baseline_stale);
    tcase_add_test(tests, the_example_is_sound_and_a_scenario_merges);
}
