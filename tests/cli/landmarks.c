/* A level's doors, start and spawn points, in `check` and the arena. */
#include "tool.h"

static const char *write_rules(const char *map_keys)
{
    return scratch_file("rules.yaml", format("{policy: lively, enemies: {imp: {health: 2}},\n"
                                             " maps: {keep: {file: '%s', wall: Walls, %s}}}",
                                             project_path("tests/maps/keep.tmx"), map_keys));
}

static struct finished play(const char *keys)
{
    const char *path = scratch_file("s.yaml", format("{rules: rules.yaml, map: keep, %s}", keys));
    return ringmaster("arena", path, "--server", "in-process", "--json");
}

START_TEST(check_says_what_it_read_and_warns_of_a_spawn_point_that_is_shut_off)
{
    const char *report = succeeded(ringmaster("check", write_rules("cell_m: 2")));
    ck_assert_contains(report, "map keep is 24 x 10 cells: 230 floor, 10 wall, 0 water, 0 cover; "
                               "1 door, 1 spawn point, and the start at (7, 17)");
    ck_assert_ptr_null(strstr(report, "warning"));
    ck_assert_contains(succeeded(ringmaster("check", write_rules("door: []"))),
                       "walls shut the spawn point at (18.5, 8.5) off from the start");
}
END_TEST

START_TEST(check_warns_of_a_map_with_no_floor_and_of_a_spawn_point_in_a_wall)
{
    const char *report =
        succeeded(ringmaster("check", write_rules("start: [], door: [], spawn: Walls")));
    ck_assert_contains(report, "the spawn point at (10.5, 0.5) is in a wall");
    ck_assert_ptr_null(strstr(report, "no floor"));
    const char *flooded = write_rules("start: [], door: [], water: {except: Walls}");
    ck_assert_contains(succeeded(ringmaster("check", flooded)), "map keep has no floor");
}
END_TEST

START_TEST(a_player_with_nowhere_to_start_is_told_what_to_give)
{
    write_rules("origin_x_m: 500, start: []");
    ck_assert_contains(
        failed(play("enemies: imp, players: [{}]")),
        "at (0, 0); give its 'x' and 'y' in metres, or give a level's map a 'start'");
}
END_TEST

/* A map whose one door is so many cells high, and 64 wide. */
static const char *write_gatehouse(int height, int spawn_row)
{
    scratch_file("gate.tmx",
                 format("<map orientation='orthogonal' width='64' height='80' tilewidth='1' "
                        "tileheight='1'><objectgroup><object name='door' width='64' height='%d'/>"
                        "<object name='start' x='9' y='70'/><object name='spawn' x='9' y='%d'/>"
                        "</objectgroup></map>",
                        height, spawn_row));
    return scratch_file("rules.yaml",
                        "{enemies: {imp: }, maps: {keep: {file: gate.tmx, wall: []}}}");
}

START_TEST(a_level_has_no_more_door_than_a_game_can_open)
{
    ck_assert_contains(failed(ringmaster("check", write_gatehouse(65, 50))),
                       "more than 4096 cells");
    write_gatehouse(64, 50);
    const char *figures = succeeded(play("enemies: imp, duration_s: 30, players: [{}]"));
    ck_assert_double_gt(figure(figures, "hits_per_s"), 0);
}
END_TEST

START_TEST(a_spawn_point_beyond_the_leash_is_used_only_if_a_player_would_go_there)
{
    write_gatehouse(1, 5);
    ck_assert_contains(failed(play("enemies: imp, players: [{}]")), "from 0 to 40 m away");
    const char *figures = succeeded(play("enemies: imp, duration_s: 30, players: [{moves: hunt}]"));
    ck_assert_double_gt(figure(figures, "hits_per_s"), 0);
}
END_TEST

START_TEST(enemies_come_through_the_door_to_a_party_that_stands_at_the_start)
{
    write_rules("origin_x_m: 500"); /* so that (0, 0) is off the map */
    const char *figures = succeeded(play("enemies: imp:4, duration_s: 20, players: [{}, {}, {}]"));
    ck_assert_double_gt(figure(figures, "hits_per_s"), 0.5);
    ck_assert_double_eq(figure(figures, "steps_into_walls"), 0);

    write_rules("door: []");
    ck_assert_contains(failed(play("enemies: imp:4, players: [{}]")), "needs more spawn points");
}
END_TEST

START_TEST(a_levels_placed_enemies_keep_to_the_spawn_points)
{
    write_rules("");
    succeeded(play("level: , duration_s: 1, enemies: imp:5, players: [{}]"));
    ck_assert_contains(failed(play("level: , duration_s: 1, enemies: imp:40, players: [{}]")),
                       "of 40 enemies at its spawn points");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, check_says_what_it_read_and_warns_of_a_spawn_point_that_is_shut_off);
    tcase_add_test(tests, check_warns_of_a_map_with_no_floor_and_of_a_spawn_point_in_a_wall);
    tcase_add_test(tests, a_player_with_nowhere_to_start_is_told_what_to_give);
    tcase_add_test(tests, a_level_has_no_more_door_than_a_game_can_open);
    tcase_add_test(tests, a_spawn_point_beyond_the_leash_is_used_only_if_a_player_would_go_there);
    tcase_add_test(tests, enemies_come_through_the_door_to_a_party_that_stands_at_the_start);
    tcase_add_test(tests, a_levels_placed_enemies_keep_to_the_spawn_points);
}
