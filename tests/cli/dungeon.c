/* The example dungeon, played in the arena. */
#include "tool.h"

static const char *dungeon(const char *name)
{
    return project_path(format("examples/dungeon/%s", name));
}

START_TEST(most_fights_show_all_six_states)
{
    const char *figures;
    int complete = 0;
    for (int seed = 1; seed <= 9; seed++) {
        figures = succeeded(ringmaster("arena", dungeon("raid.yaml"), "--json", "--first-seed",
                                       format("%d", seed)));
        complete += figure(figures, "brain_states") == 6;
        ck_assert_double_gt(figure(figures, "hits_per_s"), 0);
    }
    ck_assert_int_ge(complete, 5);
    figures = succeeded(ringmaster("arena", example_scenario("ambush"), "--json"));
    ck_assert_double_eq(figure(figures, "brain_states"), 0);
}
END_TEST

START_TEST(nobody_is_sent_into_a_wall_or_past_a_capacity)
{
    static const char *const scenarios[] = {"raid.yaml", "turns.yaml"};
    const char *figures =
        succeeded(ringmaster("arena", dungeon(scenarios[_i]), "--seeds", "20", "--json"));
    ck_assert_double_gt(figure(figures, "swings"), 0);
    ck_assert_double_eq(figure(figures, "steps_into_walls"), 0);
    ck_assert_double_eq(figure(figures, "frames_over_capacity"), 0);
    ck_assert_double_eq(figure(figures, "cooldown_violations"), 0);
}
END_TEST

START_TEST(a_raid_outlasts_a_bad_link)
{
    static const char *const scenarios[] = {"raid.yaml", "turns.yaml"};
    const char *outcomes = succeeded(ringmaster("arena", dungeon(scenarios[_i]), "--seeds", "3",
                                                "--latency", "100", "--cut-every", "3000"));
    ck_assert_contains(outcomes, "fight 3: victory");
    ck_assert_ptr_null(strstr(outcomes, "undecided"));
}
END_TEST

START_TEST(a_raid_plays_the_same_in_process)
{
    const char *raid = dungeon("raid.yaml");
    ck_assert_str_eq(succeeded(ringmaster("arena", raid, "--json", "--server", "in-process")),
                     succeeded(ringmaster("arena", raid, "--json")));
}
END_TEST

START_TEST(a_scenario_must_fit_its_map)
{
    static const char *const mistakes[][2] = {
        {"map: cellar, players: [{}]", "the rulebook has no map 'cellar'"},
        {"turn_based: true, players: [{}]", "turns need a 'map'"},
        {"map: crypt, players: [{x: 0.5, y: 0.5}]", "does not start on the map's floor"},
        {"map: crypt, spawn_distance_m: 90, players: [{x: 2, y: 2}]", "room for 0 of 1 enemies"},
    };
    scratch_file("fight.yaml",
                 format("{rules: '%s', enemies: rat, %s}", dungeon("rules.yaml"), mistakes[_i][0]));
    ck_assert_contains(failed(ringmaster("arena", "fight.yaml")), mistakes[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, most_fights_show_all_six_states);
    tcase_add_loop_test(tests, nobody_is_sent_into_a_wall_or_past_a_capacity, 0, 2);
    tcase_add_loop_test(tests, a_raid_outlasts_a_bad_link, 0, 2);
    tcase_add_test(tests, a_raid_plays_the_same_in_process);
    tcase_add_loop_test(tests, a_scenario_must_fit_its_map, 0, 4);
}
