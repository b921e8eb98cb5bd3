/* The arena's levels. */
#include "json_path.h"
#include "tool.h"

#define ALICE "{name: alice, x: 2.5, y: 2.5, skill: 0.4, health: 100, blow_s: 0.5}"

static const char *write_level(const char *keys)
{
    return scratch_file("level.yaml", format("{rules: '%s', map: catacombs,\n%s}",
                                             project_path("examples/level/rules.yaml"), keys));
}

static const char *play_file(const char *path)
{
    return value_at(succeeded(ringmaster("arena", path, "--server", "in-process", "--json")),
                    "levels[0]");
}

static const char *play(const char *keys)
{
    return play_file(write_level(keys));
}

START_TEST(the_example_has_peaks_and_rests_in_turn_and_hides_its_waves)
{
    const char *level = play_file(project_path("examples/level/level.yaml"));
    ck_assert_double_ge(figure(level, "peaks"), 3);
    ck_assert_double_eq(figure(level, "peak_phases"), figure(level, "peaks"));
    ck_assert_contains(level, "\"alternate\":true");
    ck_assert_double_ge(figure(level, "shortest_calm_after_peak_s"), 30);
    ck_assert_double_eq(figure(level, "spawned_in_sight"), 0);
    ck_assert_double_lt(figure(level, "most_alive"), figure(level, "spawned") / 2);
    ck_assert_double_gt(figure(level, "loss_per_minute") * 5, 1); /* so she must have healed */
    ck_assert_double_eq(figure(level, "falls"), 0);
}
END_TEST

START_TEST(a_timer_keeps_its_own_time_and_spawns_in_sight)
{
    const char *level = play("duration_s: 200, level: {timer_s: 20}, players: [" ALICE "]");
    ck_assert_double_eq(figure(level, "waves"), 10);
    ck_assert_double_gt(figure(level, "spawned_in_sight"), 0);
    ck_assert_double_eq(figure(level, "peak_phases"), 0);
}
END_TEST

START_TEST(a_fallen_party_gets_up_and_goes_on)
{
    const char *level =
        play("duration_s: 150, level: , players: [{x: 2.5, y: 2.5, health: 5, damage: 0}]");
    ck_assert_double_ge(figure(level, "falls"), 3);
    ck_assert_double_eq(figure(level, "loss_per_peak"), 1);
    ck_assert_double_eq(figure(level, "out_of_turn"), 0);
}
END_TEST

static const char *write_level_without_waves(const char *keys)
{
    scratch_file("rules.yaml", format("{stages: {default: {director: false}}, enemies: {imp: "
                                      "{health: 2}}, maps: {catacombs: {file: '%s'}}}",
                                      project_path("examples/level/catacombs.map")));
    return scratch_file(
        "level.yaml",
        format("{rules: rules.yaml, map: catacombs, level: , duration_s: 90, %s}", keys));
}

START_TEST(placed_enemies_wait_until_they_are_found)
{
    const char *level = play_file(
        write_level_without_waves("enemies: 'imp:30', players: [{x: 2.5, y: 2.5, moves: still}]"));
    ck_assert_double_eq(figure(level, "most_alive"), 30);
    ck_assert_double_eq(figure(level, "calm_percent"), 100);
    ck_assert_str_eq(value_at(level, "loss_per_peak"), "");

    level = play_file(write_level_without_waves("enemies: 'imp:30', players: [" ALICE "]"));
    ck_assert_double_gt(figure(level, "skirmishes"), 0);
    ck_assert_double_gt(figure(level, "loss_per_minute"), 0);
    ck_assert_double_eq(figure(level, "spawned"), 0);
}
END_TEST

START_TEST(enemies_that_never_arrive_do_not_hold_up_the_director)
{
    scratch_file("rules.yaml",
                 format("{enemies: {imp: {health: 1}}, maps: {catacombs: {file: '%s'}}}",
                        project_path("examples/level/catacombs.map")));
    const char *level = play_file(scratch_file(
        "level.yaml", "{rules: rules.yaml, map: catacombs, level: , duration_s: 70, enemy_speed: "
                      "0, players: [{x: 2.5, y: 2.5, moves: still, party: 4}]}"));
    ck_assert_double_gt(figure(level, "spawned"), 6);
    ck_assert_double_eq(figure(level, "waves"), 3);
}
END_TEST

START_TEST(over_a_bad_link_a_seed_plays_the_same_and_each_skirmish_is_recorded_once)
{
    const char *path = write_level("duration_s: 100, label: crypt, level: , players: [" ALICE "]");
    struct daemon daemon =
        daemon_start((struct daemon_options){.rules = project_path("examples/level/rules.yaml")});
    const char *json = succeeded(ringmaster("arena", path, "--latency", "100", "--cut-every",
                                            "4000", "--json", "--server", daemon.address));
    daemon_stop(&daemon, SIGTERM);
    const char *level = value_at(json, "levels[0]");
    ck_assert_double_ge(figure(level, "resumes"), 20);
    ck_assert_double_gt(figure(level, "skirmishes"), 0);
    ck_assert_str_eq(query("SELECT count(*) FROM fight_details WHERE label = 'crypt'"),
                     format("%g\n", figure(level, "skirmishes")));
    ck_assert_str_eq(
        succeeded(ringmaster("arena", path, "--latency", "100", "--cut-every", "4000", "--json")),
        json);
}
END_TEST

START_TEST(it_can_be_watched_and_drawn_as_a_curve)
{
    const char *path = write_level("duration_s: 60, level: , players: [" ALICE "]");
    const char *text =
        succeeded(ringmaster("arena", path, "--server", "in-process", "--watch", "--curve"));
    ck_assert_contains(text, "phase            rest\n");
    ck_assert_contains(text, "intensity        1.00 ||||");
    ck_assert_contains(text, "\nphase|bb");
    ck_assert_contains(text, "bP");
    ck_assert_contains(failed(ringmaster("arena", path, "--svg", scratch_path("level.svg"))),
                       "not a level");
    ck_assert_contains(failed(ringmaster("arena", example_scenario("still"), "--curve")),
                       "--curve needs a scenario with a 'level'");
}
END_TEST

START_TEST(mistakes_are_named_with_their_lines)
{
    static const char *const mistakes[][2] = {
        {"level: {timer: 3}", "timer_s"},
        {"level: {target: hrad}", "hard"},
        {"level: {heal_per_s: 2}", "heal_per_s"},
        {"level: , rooms: [{}]", "a level takes no 'rooms'"},
        {"level: , generate: {}", "set by the stage's 'director'"},
        {"level: , mortal: false", "a level is always mortal"},
        {"level: , turn_based: true", "not in turns"},
        {"level: , enemies: dragon", "no enemy type 'dragon'"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *errors = failed(
            ringmaster("arena", write_level(format("%s,\nplayers: [" ALICE "]", mistakes[i][0]))));
        ck_assert_contains(errors, "level.yaml:2:");
        ck_assert_contains(errors, mistakes[i][1]);
    }
    ck_assert_contains(
        failed(ringmaster("arena", scratch_file("open.yaml", "{level: , players: [{}]}"))),
        "a level needs a 'map'");
    ck_assert_contains(
        failed(ringmaster("arena", write_level("level: , players: [{x: 2, y: 2, moves: kite}]"))),
        "'still' or on the 'hunt'");
}
END_TEST

START_TEST(a_map_with_nowhere_to_hide_gets_no_enemies_and_says_so)
{
    scratch_file("hall.map", "type octile\nheight 1\nwidth 20\nmap\n....................\n");
    scratch_file("rules.yaml", "{enemies: {imp: {health: 1}}, maps: {hall: {file: hall.map}}}");
    const char *keys =
        "rules: rules.yaml, map: hall, level: , duration_s: 5, players: [{x: 0.5, y: 0.5}]";
    const char *level = play_file(scratch_file("level.yaml", format("{%s}", keys)));
    ck_assert_double_eq(figure(level, "spawned"), 0);
    ck_assert_double_gt(figure(level, "left_out"), 0);
    const char *placed = scratch_file("level.yaml", format("{enemies: imp, %s}", keys));
    ck_assert_contains(failed(ringmaster("arena", placed)), "the map has room for 0 of 1 enemies");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, the_example_has_peaks_and_rests_in_turn_and_hides_its_waves);
    tcase_add_test(tests, a_timer_keeps_its_own_time_and_spawns_in_sight);
    tcase_add_test(tests, a_fallen_party_gets_up_and_goes_on);
    tcase_add_test(tests, placed_enemies_wait_until_they_are_found);
    tcase_add_test(tests, enemies_that_never_arrive_do_not_hold_up_the_director);
    tcase_add_test(tests, over_a_bad_link_a_seed_plays_the_same_and_each_skirmish_is_recorded_once);
    tcase_add_test(tests, it_can_be_watched_and_drawn_as_a_curve);
    tcase_add_test(tests, mistakes_are_named_with_their_lines);
    tcase_add_test(tests, a_map_with_nowhere_to_hide_gets_no_enemies_and_says_so);
}
