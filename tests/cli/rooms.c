/* The arena's runs of rooms. */
#include "json_path.h"
#include "tool.h"

#define HUNTER "moves: hunt, damage: 2, blow_s: 0.6"

static const char *write_run(const char *keys)
{
    return scratch_file("run.yaml", format("\n{%s}", keys));
}

static const char *play(const char *keys)
{
    return value_at(
        succeeded(ringmaster("arena", write_run(keys), "--server", "in-process", "--json")),
        "runs[0]");
}

START_TEST(each_room_is_recorded_with_the_health_that_the_last_one_left)
{
    struct daemon daemon =
        daemon_start((struct daemon_options){.rules = project_path("examples/starter.yaml")});
    const char *path = write_run("label: keep, players: [{name: ann, " HUNTER
                                 "}], rooms: [{enemies: 'goblin:4'}, {label: hall, target: easy}, "
                                 "{enemies: goblin, heal: 1}]");
    const char *run = value_at(
        succeeded(ringmaster("arena", path, "--server", daemon.address, "--json")), "runs[0]");
    daemon_stop(&daemon, SIGTERM);
    double left = number_at(run, "rooms[0].health_left");
    ck_assert_double_lt(left, 1);
    ck_assert_double_eq_tol(number_at(run, "rooms[1].health_left"),
                            left - number_at(run, "rooms[1].cost"), 0.001);
    ck_assert_str_eq(value_at(run, "outcome"), "victory");
    ck_assert_str_eq(value_at(run, "rooms[0].target"), "");
    ck_assert_double_eq(number_at(run, "rooms[1].target"), 0.15);
    ck_assert_str_eq(
        query("SELECT label, printf('%.2f', start_health) FROM fight_details ORDER BY fight"),
        format("keep|1.00\nhall|%.2f\nkeep|1.00\n", left));
}
END_TEST

START_TEST(a_room_is_generated_for_its_target_and_the_partys_health)
{
    const char *rooms =
        "generate: {max_wipe_chance: 0.1}, players: [{start_health: 0.2, " HUNTER "}], rooms: ";
    const char *estimate = "rooms[0].estimate.difficulty";
    ck_assert_double_eq_tol(number_at(play(format("%s[{target: 0.4, heal: 1}]", rooms)), estimate),
                            0.4, 0.1);
    ck_assert_double_lt(number_at(play(format("%s[{target: 0.4}]", rooms)), estimate), 0.3);
}
END_TEST

START_TEST(a_wipe_ends_the_run)
{
    const char *path =
        write_run("players: [{" HUNTER
                  "}], rooms: [{enemies: goblin}, {label: pit, enemies: 'ogre:9'}, {heal: 1}]");
    const char *text = succeeded(ringmaster("arena", path, "--server", "in-process"));
    ck_assert_contains(text, "0.00  defeat     pit: ogre:9\nrun 1: defeat in room 2 of 3\n");
}
END_TEST

START_TEST(the_fallen_sit_out_until_a_room_heals_them)
{
    const char *run = play(
        "spawn_around: {x: 0}, spawn_distance_m: 0, players: [{name: ann, health: 1, damage: 0, "
        "pets: [{damage: 0, x: 900}]}, {name: bob, x: 20, health: 100, " HUNTER ", pets: [{" HUNTER
        "}]}], rooms: [{enemies: orc}, {enemies: goblin}, {enemies: goblin, heal: 0.5}]");
    ck_assert_double_eq(number_at(run, "rooms[0].players[0].loss"), 1);
    ck_assert_str_eq(value_at(run, "rooms[1].players[0].name"), "bob");
    ck_assert_str_eq(value_at(run, "rooms[1].players[1]"), "");
    ck_assert_double_eq(number_at(run, "rooms[2].players[0].loss"), 0.5);
}
END_TEST

START_TEST(the_example_plays_and_its_first_room_can_be_drawn)
{
    const char *text = succeeded(ringmaster("arena", example_scenario("rooms"), "--seeds", "2",
                                            "--svg", scratch_path("room.svg")));
    ck_assert_contains(text, "kennels: goblin:4\n");
    ck_assert_contains(text, "\nrun 2: ");
    ck_assert_str_eq(
        succeeded(run_command(ARGUMENTS("grep", "-c", "<svg xmlns", scratch_path("room.svg")))),
        "1\n");
}
END_TEST

START_TEST(mistakes_are_named_with_their_lines)
{
    static const char *const mistakes[][2] = {
        {"rooms: []", "1 to 1000 rooms"},
        {"rooms: {target: 0.5}", "'rooms'"},
        {"rooms: [{targt: 0.5}]", "target"},
        {"rooms: [{target: 5}]", "target"},
        {"rooms: [{enemies: goblin}, {enemies: dragon}]", "no enemy type 'dragon'"},
        {"rooms: [{heal: 50}]", "heal"},
        {"rooms: [{}], enemies: orc", "put 'enemies' in a room"},
        {"rooms: [{}], mortal: false", "always mortal"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *errors =
            failed(ringmaster("arena", write_run(format("%s, players: [{}]", mistakes[i][0]))));
        ck_assert_contains(errors, "run.yaml:2:");
        ck_assert_contains(errors, mistakes[i][1]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_room_is_recorded_with_the_health_that_the_last_one_left);
    tcase_add_test(tests, a_room_is_generated_for_its_target_and_the_partys_health);
    tcase_add_test(tests, a_wipe_ends_the_run);
    tcase_add_test(tests, the_fallen_sit_out_until_a_room_heals_them);
    tcase_add_test(tests, the_example_plays_and_its_first_room_can_be_drawn);
    tcase_add_test(tests, mistakes_are_named_with_their_lines);
}
