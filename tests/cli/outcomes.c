/* The arena's parties, generated groups and levels, and what its JSON says of each fight. */
#include <stdlib.h>

#include "json_path.h"
#include "tool.h"

#define HUNTER "moves: hunt, health: 30, damage: 2, blow_s: 0.6"

static const char *write_rules(void)
{
    scratch_file("hall.map", "type octile\nheight 3\nwidth 12\nmap\n"
                             "............\n............\n............\n");
    return scratch_file("rules.yaml",
                        "maps: {hall: {file: hall.map}}\n"
                        "stages: {default: , narrow: {grid_capacity: 1}}\n"
                        "difficulty: {targets: {brisk: 0.4}}\n"
                        "attacks: {jab: {damage: 1}}\n"
                        "enemies: {imp: {health: 4, attacks: [jab], per_level: {damage: 2}}}\n");
}

static const char *write_scenario(const char *keys)
{
    write_rules();
    return scratch_file("fight.yaml", format("{rules: rules.yaml, mortal: true, %s}", keys));
}

static const char *play(const char *keys)
{
    return succeeded(
        ringmaster("arena", write_scenario(keys), "--server", "in-process", "--json", "--fixed"));
}

START_TEST(the_json_has_each_fight_beside_the_figures)
{
    const char *path =
        write_scenario("enemies: 'imp:2', spawn_around: {x: 0}, players: [{name: ann, " HUNTER "}, "
                       "{x: 500}]");
    const char *json = succeeded(ringmaster("arena", path, "--server", "in-process", "--json",
                                            "--first-seed", "7", "--seeds", "2"));
    ck_assert_double_gt(figure(json, "swings"), 0);
    ck_assert_str_eq(value_at(json, "fights[1].seed"), "8");
    ck_assert_str_eq(value_at(json, "fights[2]"), "");
    ck_assert_str_eq(value_at(json, "fights[0].enemies"), "imp:2");
    ck_assert_str_eq(value_at(json, "fights[0].players[0].name"), "ann");
    ck_assert_str_eq(value_at(json, "fights[0].players[1]"), "{\"name\":null,\"loss\":0.0}");
    ck_assert_str_eq(value_at(json, "fights[0].estimate"), "");

    /* The plain form skips the figures, and must play the same fight all the same. */
    ck_assert_str_eq(
        succeeded(ringmaster("arena", path, "--server", "in-process", "--first-seed", "7")),
        format("fight 7: %s against 2 after %.1f s, with %.0f%% of health lost\n",
               value_at(json, "fights[0].outcome"), number_at(json, "fights[0].length_s"),
               50 * number_at(json, "fights[0].players[0].loss")));
}
END_TEST

START_TEST(a_wounded_player_can_lose_only_what_they_came_with)
{
    const char *json = play("enemies: imp, players: [{damage: 0, start_health: 0.25}]");
    ck_assert_str_eq(value_at(json, "fights[0].outcome"), "defeat");
    ck_assert_double_eq(number_at(json, "fights[0].players[0].loss"), 0.25);
    ck_assert_double_eq(figure(json, "swings"), 5);
}
END_TEST

/* At level 3 a jab does 4, so five of them fell a player. */
START_TEST(a_fixed_group_keeps_its_levels_on_a_map)
{
    const char *on_map = "map: hall, spawn_distance_m: 4, spawn_band_m: 4, "
                         "players: [{x: 1.5, y: 1.5, damage: 0}]";
    ck_assert_double_eq(figure(play(format("enemies: 'imp:1@3', %s", on_map)), "swings"), 5);
    const char *json = play(format("enemies: 'imp:2@3+imp:1@12', %s", on_map));
    ck_assert_str_eq(value_at(json, "fights[0].enemies"), "imp:2@3+imp:1@12");
    ck_assert_str_eq(value_at(json, "fights[0].estimate"), "");
}
END_TEST

static long count_generated(const char *generate, const char *players)
{
    const char *json = play(format("warm_up_s: 0, duration_s: 1, generate: {max_enemies: 200, %s}, "
                                   "players: [%s]",
                                   generate, players));
    const char *count = strchr(value_at(json, "fights[0].enemies"), ':');
    return count ? strtol(count + 1, NULL, 10) : 1;
}

START_TEST(a_group_is_generated_for_the_target_the_level_and_the_partys_strength)
{
    const char *json = play("generate: {target: Brisk, level: 2}, players: [{party: 4}]");
    ck_assert_contains(value_at(json, "fights[0].enemies"), "@2");
    ck_assert_double_eq_tol(number_at(json, "fights[0].estimate.difficulty"), 0.4, 0.1);

    long alone = count_generated("target: 0.4", "{name: ann}");
    ck_assert_int_gt(count_generated("target: 0.4", "{name: ann, party: 9}"), alone);
    ck_assert_int_gt(count_generated("target: 0.4", "{party: 9}, {name: ann}"), alone);
}
END_TEST

START_TEST(a_generated_group_minds_the_stage_the_weakest_and_the_cap_on_a_wipe)
{
    const char *wounded = "players: [{start_health: 0.5}]";
    const char *chance = "fights[0].estimate.wipe_chance";
    const char *uncapped = play(format("generate: {target: 0.6}, %s", wounded));
    const char *capped = play(format("generate: {target: 0.6, max_wipe_chance: 0.2}, %s", wounded));
    ck_assert_double_gt(number_at(uncapped, chance), 0.2);
    ck_assert_double_le(number_at(capped, chance), 0.2);

    const char *uneven = "{party: 9}, {party: 1}";
    ck_assert_int_lt(count_generated("target: 0.4, for_weakest: true", uneven),
                     count_generated("target: 0.4", uneven));

    const char *group = "fights[0].enemies";
    ck_assert_str_ne(value_at(play("generate: {}, stage: narrow, players: [{}]"), group),
                     value_at(play("generate: {}, players: [{}]"), group));
}
END_TEST

START_TEST(a_fights_details_are_recorded_in_real_time_and_in_turns)
{
    const char *path = write_scenario(format(
        "turn_based: %s, map: hall, stage: narrow, label: porch, enemies: imp, spawn_distance_m: 3,"
        " players: [{name: ann, x: 1.5, y: 1.5, damage: 0, party: 3, start_health: 0.125,"
        " context: {class: mage, floor: 2}}]",
        _i ? "true" : "false"));
    struct daemon daemon = daemon_start((struct daemon_options){.rules = write_rules()});
    succeeded(ringmaster("arena", path, "--server", daemon.address));
    ck_assert_str_eq(
        query("SELECT stage, map, label, strength, start_health, damage FROM fight_details"),
        "narrow|hall|porch|3.0|0.125|0.125\n");
    ck_assert_str_eq(query("SELECT name, number, word FROM fight_context ORDER BY name"),
                     "class||mage\nfloor|2.0|\n");
    ck_assert_str_eq(query("SELECT enemy, attack, damage, fatal FROM fight_damage"),
                     "imp|jab|0.125|1\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(mistakes_are_named)
{
    static const char *const mistakes[][2] = {
        {"generate: {target: brusk}, players: [{}]", "not 'brusk'; did you mean 'brisk'?"},
        {"generate: {target: 2}, players: [{}]", "target must be from 0 to 1"},
        {"generate: {level: 0}, players: [{}]", "level must be from 1 to 1000"},
        {"enemies: imp, label: \"a\\tb\", players: [{}]", "label holds a control character"},
        {"enemies: imp, players: [{start_health: 0}]", "start_health must be from 0.001 to 1"},
        {"enemies: imp, players: [{context: {a: 1, A: 2}}]", "'context' has 'A' twice"},
        {"enemies: imp, players: [{context: {gold: 1e13}}]", "gold must be from"},
        {"enemies: imp, players: [{context: {class: ''}}]", "class is empty"},
        {"enemies: imp, players: [{pets: [{party: 2}]}]", "a pet has no key 'party'"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        ck_assert_contains(failed(ringmaster("arena", write_scenario(mistakes[i][0]))),
                           mistakes[i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_json_has_each_fight_beside_the_figures);
    tcase_add_test(tests, a_wounded_player_can_lose_only_what_they_came_with);
    tcase_add_test(tests, a_fixed_group_keeps_its_levels_on_a_map);
    tcase_add_test(tests, a_group_is_generated_for_the_target_the_level_and_the_partys_strength);
    tcase_add_test(tests, a_generated_group_minds_the_stage_the_weakest_and_the_cap_on_a_wipe);
    tcase_add_loop_test(tests, a_fights_details_are_recorded_in_real_time_and_in_turns, 0, 2);
    tcase_add_test(tests, mistakes_are_named);
}
