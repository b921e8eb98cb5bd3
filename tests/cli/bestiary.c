/* The arena plays pets and real games' enemies as a game would, and judges them fairly. */
#include "tool.h"

#define STANDING_STILL "warm_up_s: 0, duration_s: 20, spawn_band_m: 0"

static const char *play(const char *rules, const char *scenario, const char *policy)
{
    scratch_file("rules.yaml", rules);
    scratch_file("fight.yaml", format("{rules: rules.yaml, %s}", scenario));
    return succeeded(ringmaster("arena", "fight.yaml", "--fixed", "--policy", policy, "--json"));
}

static void assert_no_rule_is_broken(const char *figures)
{
    ck_assert_double_eq(figure(figures, "cancelled_swings"), 0);
    ck_assert_double_eq(figure(figures, "cooldown_violations"), 0);
    ck_assert_double_eq(figure(figures, "frames_over_capacity"), 0);
}

START_TEST(the_bestiary_keeps_the_rules_at_the_ford)
{
    static const char *const policies[] = {"lively", "steady"};
    static const char *const links[][2] = {{"0", "3600000"}, {"250", "3600000"}, {"250", "3000"}};
    const char *figures = succeeded(
        ringmaster("arena", example_scenario("ford"), "--policy", policies[_i % 2], "--latency",
                   links[_i / 2][0], "--cut-every", links[_i / 2][1], "--seeds", "3", "--json"));
    assert_no_rule_is_broken(figures);
    ck_assert_double_gt(figure(figures, "swings"), 30);
    if (_i / 2 == 0) /* an order that comes late may lead past a corner */
        ck_assert_double_eq(figure(figures, "steps_into_walls"), 0);
}
END_TEST

START_TEST(lively_keeps_the_rules_in_the_papers_fights)
{
    static const char *const scenarios[] = {"still", "strafe", "dodge", "coop"};
    const char *figures = succeeded(ringmaster("arena", example_scenario(scenarios[_i]), "--policy",
                                               "lively", "--latency", "250", "--json"));
    assert_no_rule_is_broken(figures);
    ck_assert_double_le(figure(figures, "longest_wait_s"), 25);
}
END_TEST

START_TEST(pets_share_their_owners_load_where_guests_bring_their_own)
{
    const char *rules = "enemies: {brute: {grid_weight: 5}}";
    const char *with_pets =
        play(rules, STANDING_STILL ", enemies: 'brute:9', players: [{pets: [{x: 3}, {x: -3}]}]",
             "lively");
    const char *with_guests = play(
        rules, STANDING_STILL ", enemies: 'brute:9', players: [{}, {x: 3}, {x: -3}]", "lively");
    assert_no_rule_is_broken(with_pets);
    ck_assert_double_eq(figure(with_pets, "peak_grid_load"), 10);
    ck_assert_double_gt(figure(with_guests, "swings"), 2 * figure(with_pets, "swings"));
}
END_TEST

/* A fire starts every 2 s, and is counted for 5 s. */
START_TEST(lingering_weight_adds_up)
{
    const char *figures = play("attacks: {fire: {weight: 2, reach_m: 9, lingers_s: 4}}\n"
                               "enemies: {mage: {class: ranged, attacks: [strike, fire]}}",
                               STANDING_STILL ", enemies: mage, players: [{}]", "lively");
    assert_no_rule_is_broken(figures);
    ck_assert_double_eq(figure(figures, "peak_attack_load"), 6);
}
END_TEST

/* The daemon's rulebook has no rest, and the arena's has. */
START_TEST(a_missed_rest_is_a_violation)
{
    struct daemon daemon = daemon_start(
        (struct daemon_options){.rules = scratch_file("eager.yaml", "enemies: {boxer: {}}")});
    scratch_file("rules.yaml", "enemies: {boxer: {recovery_s: 2}}");
    scratch_file("fight.yaml", "{rules: rules.yaml, enemies: boxer, players: [{}]}");
    const char *figures =
        succeeded(ringmaster("arena", "fight.yaml", "--json", "--server", daemon.address));
    ck_assert_double_eq(figure(figures, "cooldown_violations"), figure(figures, "swings") - 1);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

/* It starts 5.5 m from its reach. */
START_TEST(an_enemy_moves_at_its_own_speed_or_not_at_all)
{
    const char *rules = "attacks: {bite: {reach_m: 2}}\n"
                        "enemies:\n"
                        "  snail: {speed_mps: 1, attacks: [bite]}\n"
                        "  plant: {movement: static, attacks: [bite]}";
    const char *figures = play(rules, STANDING_STILL ", enemies: snail, players: [{}]", "lively");
    ck_assert_double_eq_tol(figure(figures, "longest_wait_s"), 5.5, 0.2);
    figures = play(rules, STANDING_STILL ", enemies: plant, players: [{}]", "lively");
    ck_assert_double_eq(figure(figures, "swings"), 0);
}
END_TEST

static const char *outcome(const char *enemies)
{
    scratch_file("rules.yaml", "attacks: {drink: {aims_at: self, damage: 3}}\n"
                               "enemies:\n"
                               "  orc: {health: 5, per_level: {health: 2, damage: 2}}\n"
                               "  troll: {health: 5, attacks: [drink]}");
    scratch_file("fight.yaml", format("{rules: rules.yaml, enemies: '%s', mortal: true, "
                                      "duration_s: 25, players: [{moves: hunt, health: 100}]}",
                                      enemies));
    return succeeded(ringmaster("arena", "fight.yaml", "--policy", "lively"));
}

/* The hero deals 1 a second, and the orc strikes every 2 s. */
START_TEST(levels_and_heals_change_an_outcome)
{
    ck_assert_contains(outcome("orc"), "with 2% of health lost");
    ck_assert_contains(outcome("orc:1@3"), "with 40% of health lost");
    ck_assert_contains(outcome("troll"), "undecided");
}
END_TEST

START_TEST(mistakes_with_pets_are_named)
{
    const char *many = "{}";
    for (int i = 0; i < 48; i++)
        many = format("{},%s", many);
    const char *const mistakes[][2] = {
        {"{name: rex}", "name"},
        {"{x: 15.5, y: 1.5}", "this pet does not start on the map's floor"},
        {many, "a fight holds at most 48 pets"},
    };
    scratch_file("fight.yaml", format("rules: %s\nmap: ford\nenemies: wolf\n"
                                      "players: [{x: 5, y: 7, pets: [%s]}]",
                                      project_path("examples/bestiary.yaml"), mistakes[_i][0]));
    const char *errors = failed(ringmaster("arena", "fight.yaml"));
    ck_assert_contains(errors, "fight.yaml:4:");
    ck_assert_contains(errors, mistakes[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_bestiary_keeps_the_rules_at_the_ford, 0, 6);
    tcase_add_loop_test(tests, lively_keeps_the_rules_in_the_papers_fights, 0, 4);
    tcase_add_test(tests, pets_share_their_owners_load_where_guests_bring_their_own);
    tcase_add_test(tests, lingering_weight_adds_up);
    tcase_add_test(tests, a_missed_rest_is_a_violation);
    tcase_add_test(tests, an_enemy_moves_at_its_own_speed_or_not_at_all);
    tcase_add_test(tests, levels_and_heals_change_an_outcome);
    tcase_add_loop_test(tests, mistakes_with_pets_are_named, 0, 3);
}
