/* A scenario's keys for solid bodies and spawning, and the players who provoke. */
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "tool.h"

static const char rules[] =
    "stages: {default: {grid_capacity: 1, turn_s: 0, unused_s: 0, dda: false}}\n"
    "enemies:\n"
    "  imp: {radius_m: 0.4}\n"
    "  rock: {radius_m: 0.5, speed_mps: 0.001}\n"
    "  sleeper: {alert_m: 1, aggro_radius_m: 0.1}\n"
    "  post: {movement: static, class: ranged}";

static const char *play(const char *scenario, const char *policy)
{
    scratch_file("rules.yaml", rules);
    scratch_file("fight.yaml", format("{rules: rules.yaml, warm_up_s: 0, %s}", scenario));
    return succeeded(ringmaster("arena", "fight.yaml", "--server", "in-process", "--policy", policy,
                                "--json", "--svg", "fight.svg"));
}

/* The values of the first animation of an attribute in the player's part of the picture. */
static const char *players_keyframes(const char *attribute)
{
    const char *text = strstr(succeeded(run_command(ARGUMENTS("cat", "fight.svg"))), "\"hero\"");
    text = strstr(text, format("attributeName=\"%s\"", attribute));
    ck_assert_ptr_nonnull(text);
    text = strstr(text, "values=\"") + strlen("values=\"");
    return format("%.*s", (int)strcspn(text, "\""), text);
}

struct trail {
    double length_m, furthest_m, last_x_m, last_y_m;
};

static struct trail players_trail(void)
{
    struct trail trail = {0};
    for (const char *next = players_keyframes("transform"); *next;) {
        char *end;
        double x = strtod(next, &end) / 100;
        double y = strtod(end, &end) / 100;
        trail = (struct trail){trail.length_m + hypot(x - trail.last_x_m, y - trail.last_y_m),
                               fmax(trail.furthest_m, hypot(x, y)), x, y};
        next = end + (*end == ';');
    }
    return trail;
}

#define AT(x) "spawn_distance_m: 0, spawn_band_m: 0, spawn_around: {x: " #x "}, "

/* A strafing player runs along the x axis, unless a body is in the way. */
START_TEST(bodies_are_solid_under_lively_unless_the_scenario_says_otherwise)
{
    static const struct {
        const char *policy, *key;
        bool solid;
    } fights[] = {{"lively", "", true},
                  {"steady", "", false},
                  {"ibai", "", false},
                  {"lively", "solid: false, ", false},
                  {"steady", "solid: true, ", true}};
    play(format(AT(1.5) "%senemies: rock, duration_s: 1, players: [{moves: strafe}]",
                fights[_i].key),
         fights[_i].policy);
    ck_assert_int_eq(fabs(players_trail().last_y_m) > 0.3, fights[_i].solid);
}
END_TEST

START_TEST(a_kiting_player_runs_away_on_an_arc_within_the_leash)
{
    play(AT(5) "enemies: imp, enemy_speed: 5, duration_s: 2, players: [{moves: kite}]", "steady");
    ck_assert_double_lt(players_trail().last_x_m, -8);
    play(AT(5) "enemies: imp, enemy_speed: 5, duration_s: 40, players: [{moves: kite}]", "steady");
    ck_assert_double_eq_tol(players_trail().length_m, 0.9 * 5 * 40, 1);
    ck_assert_double_eq_tol(players_trail().furthest_m, 30, 0.5);
}
END_TEST

/* A sleeper notices nobody, so only a reported blow can wake it. */
START_TEST(blows_are_reported_though_nobody_dies)
{
    static const char *const moves[] = {"hunt", "kite", "hunt_waiters"};
    const char *figures =
        play(format(AT(8) "enemies: sleeper, players: [{moves: %s}]", moves[_i]), "steady");
    ck_assert_int_eq(figure(figures, "peak_grid_load"), _i > 0);
}
END_TEST

/* Of three enemies that cannot move, a hunter stays with the nearest. */
START_TEST(a_player_can_go_for_the_waiters_in_turn)
{
    play(AT(9) "enemies: imp, enemy_speed: 0, duration_s: 1, players: [{moves: hunt_waiters}]",
         "steady");
    ck_assert_double_eq_tol(players_trail().length_m, 3.5, 0.01);

    const char *fight = "enemies: 'post:3', spawn_distance_m: 5, spawn_band_m: 0, duration_s: 30, "
                        "players: ";
    play(format("%s[{moves: hunt}]", fight), "steady");
    ck_assert_double_lt(players_trail().length_m, 3);
    play(format("%s[{moves: hunt_waiters}]", fight), "steady");
    ck_assert_double_gt(players_trail().length_m, 20);
}
END_TEST

START_TEST(the_examples_with_bodies_keep_the_rules_and_never_overlap)
{
    static const char *const names[] = {"bridge", "doorway", "kiting", "waiters"};
    const char *figures = succeeded(ringmaster("arena", example_scenario(names[_i / 2]), "--policy",
                                               _i % 2 ? "steady" : "lively", "--json"));
    ck_assert_double_gt(figure(figures, "hits_per_s"), 0);
    ck_assert_double_eq(figure(figures, "overlap"), 0);
    ck_assert_double_eq(figure(figures, "frames_over_capacity"), 0);
    ck_assert_double_eq(figure(figures, "cooldown_violations"), 0);
}
END_TEST

/* The fewest of any seed, when six come from a room down a passage that is 1 m wide. */
static double swings_through_a_door(const char *usable_rights)
{
    const char *wall = "@@@@@@@@@@@@@@@@.........\n";
    scratch_file("door.map", format("type octile\nheight 7\nwidth 25\nmap\n%s%s%s"
                                    ".........................\n%s%s%s",
                                    wall, wall, wall, wall, wall, wall));
    scratch_file("rules.yaml",
                 format("policy: lively\nmaps: {door: {file: door.map}}\n"
                        "stages: {default: {grid_capacity: 3, dda: false, usable_rights: %s}}\n"
                        "enemies: {imp: {radius_m: 0.4}}",
                        usable_rights));
    scratch_file("fight.yaml",
                 "{rules: rules.yaml, map: door, enemies: 'imp:6', duration_s: 30, "
                 "spawn_around: {x: 21, y: 3.5}, spawn_distance_m: 0, spawn_band_m: 4, "
                 "players: [{x: 5.5, y: 3.5}]}");
    return figure(succeeded(ringmaster("arena", "fight.yaml", "--server", "in-process", "--seeds",
                                       "8", "--json")),
                  "swings");
}

START_TEST(a_crowd_does_not_stay_wedged_in_a_door)
{
    ck_assert_double_ge(swings_through_a_door("true"), 12);
    ck_assert_double_eq(swings_through_a_door("false"), 0);
}
END_TEST

START_TEST(mistakes_are_named)
{
    static const char *const mistakes[][2] = {
        {"spawn_around: {x: 8, y: 1}", "'spawn_around' is not on the map's floor"},
        {"spawn_around: [1, 2]", "'spawn_around' must be"},
        {"solid: true, turn_based: true", "'solid' is for real time"},
    };
    scratch_file("fight.yaml",
                 format("{rules: '%s', map: bridge, enemies: goblin, players: [{x: 1, y: 1}], %s}",
                        project_path("examples/bodies.yaml"), mistakes[_i][0]));
    ck_assert_contains(failed(ringmaster("arena", "fight.yaml")), mistakes[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bodies_are_solid_under_lively_unless_the_scenario_says_otherwise, 0,
                        5);
    tcase_add_test(tests, a_kiting_player_runs_away_on_an_arc_within_the_leash);
    tcase_add_loop_test(tests, blows_are_reported_though_nobody_dies, 0, 3);
    tcase_add_test(tests, a_player_can_go_for_the_waiters_in_turn);
    tcase_add_loop_test(tests, the_examples_with_bodies_keep_the_rules_and_never_overlap, 0, 8);
    tcase_add_test(tests, a_crowd_does_not_stay_wedged_in_a_door);
    tcase_add_loop_test(tests, mistakes_are_named, 0, 3);
}
