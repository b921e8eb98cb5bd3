#include "cli/tool.h"
#include "engine/numbers.h"

static const char *yard(void)
{
    return scratch_file("yard.map", "type octile\nheight 2\nwidth 5\nmap\n"
                                    ".L.T.\n"
                                    "...T.\n");
}

START_TEST(a_path_is_drawn)
{
    ck_assert_str_eq(succeeded(ringmaster("path", yard(), "--from", "0,0", "--to", "2, 0")),
                     "ALB@.\n"
                     "***@.\n"
                     "0,0 to 2,0: length 4.00 in 4 steps\n");
}
END_TEST

START_TEST(a_wall_a_sealed_room_and_the_outside_have_no_path)
{
    static const char *const goals[][2] = {
        {"3,0", "the goal is in a wall"},
        {"1,0", "the goal is on low cover"},
        {"4,0", "the goal is sealed off"},
        {"-1,0", "the goal is off the map, which runs from 0,0 to 4,1"},
        {"65536,0", "the goal is off the map"},
    };
    struct finished run = ringmaster("path", yard(), "--from", "0,0", "--to", goals[_i][0]);
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.output, "no path\n");
    ck_assert_contains(run.errors, goals[_i][1]);
}
END_TEST

START_TEST(a_radius_moves_a_point_onto_floor)
{
    ck_assert_contains(
        succeeded(ringmaster("path", yard(), "--from", "-1,1", "--to", "2,1", "--radius", "0.5")),
        "0,1 to 2,1");
}
END_TEST

START_TEST(each_query_gets_a_line)
{
    const char *scen = scratch_file("s", "version 1\r\n"
                                         "0\tmy yard 2\t5\t2\t0\t0\t1\t1\t0\r\n"
                                         "0 my yard 5 2 0 0 4 0 0\r\n\r\n"
                                         "0 yard 5 2 4 1 4 1 0");
    ck_assert_str_eq(succeeded(ringmaster("path", yard(), "--scen", scen, "--json")),
                     "{\"length\": 2.00000000, \"cells\": [[0, 0], [0, 1], [1, 1]]}\n"
                     "{\"length\": null, \"cells\": []}\n"
                     "{\"length\": 0.00000000, \"cells\": [[4, 1]]}\n");
}
END_TEST

static const char *const bad_queries[][2] = {
    {"0 m 5 2 0 x 1 1 0", "s:2:11: the start's y must be a whole number, not 'x'"},
    {"0 m 5 2049 0 0 1 1 0", "s:2: a map of 5 x 2049 is too large; each side may be up to 2048"},
    {"0 m 5 2 0 0", "s:2:12: the line ends before the goal's x"},
    {"0 m 5 2 0 0 1 1", "s:2:16: the line ends before the length"},
    {"0 m 5 2 0 0 1 1 0 7", "s:2:19: expected the end of the line, not '7'"},
};

START_TEST(a_bad_query_is_named)
{
    const char *scen = scratch_file("s", format("version 1\n%s\n", bad_queries[_i][0]));
    ck_assert_contains(failed(ringmaster("path", yard(), "--scen", scen)), bad_queries[_i][1]);
}
END_TEST

START_TEST(mistakes_are_explained)
{
    ck_assert_contains(failed(ringmaster("path", yard(), "--from", "0,0")), "--from and --to");
    ck_assert_contains(failed(ringmaster("path", yard(), "--from", "0", "--to", "1,1")),
                       "--from takes a cell's column and row");
}
END_TEST

START_TEST(water_is_crossed_but_not_entered_from_land)
{
    const char *lake = scratch_file("lake.map", "height 3\nwidth 5\nmap\n"
                                                "W.W.W\n"
                                                "WWW..\n"
                                                ".....\n");
    ck_assert_str_eq(succeeded(ringmaster("path", lake, "--from", "0,0", "--to", "2,0")),
                     "A.B.W\n"
                     "***..\n"
                     ".....\n"
                     "0,0 to 2,0: length 4.00 in 4 steps\n");
    ck_assert_contains(ringmaster("path", lake, "--from", "0,0", "--to", "4,0").errors,
                       "sealed off");
    ck_assert_contains(ringmaster("path", lake, "--from", "1,0", "--to", "3,0").errors,
                       "sealed off");
    ck_assert_contains(ringmaster("path", lake, "--from", "0,2", "--to", "0,1").errors,
                       "the goal is in water");
    ck_assert_contains(ringmaster("path", lake, "--from", "0,1", "--to", "0,2").errors,
                       "the start is in water");
}
END_TEST

START_TEST(the_map_is_scaled_to_each_querys_size)
{
    const char *scen = scratch_file("s", "version 1\n"
                                         "0 m 5 2 0 0 2 0 0\n"
                                         "0 m 10 4 1 0 4 0 0\n"
                                         "0 m 10 4 0 0 9 3 0\n"
                                         "0 m 2 1 0 0 1 0 0\n"
                                         "0 m 2048 2048 2047 2047 2047 0 0\n"
                                         "0 m 0 0 0 0 2 0 0\n");
    struct finished run = ringmaster("path", yard(), "--scen", scen);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.output, "0,0 to 2,0: length 4.00 in 4 steps\n"
                                 "1,0 to 4,0: length 7.00 in 7 steps\n"
                                 "no path\n"
                                 "0,0 to 1,0: length 1.00 in 1 step\n"
                                 "2047,2047 to 2047,0: length 2047.00 in 2047 steps\n"
                                 "0,0 to 2,0: length 4.00 in 4 steps\n");
    ck_assert_contains(run.errors, "s:3: warning: written for a map of 10 x 4, not 5 x 2");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_path_is_drawn);
    tcase_add_loop_test(tests, a_wall_a_sealed_room_and_the_outside_have_no_path, 0, 5);
    tcase_add_test(tests, a_radius_moves_a_point_onto_floor);
    tcase_add_test(tests, each_query_gets_a_line);
    tcase_add_loop_test(tests, a_bad_query_is_named, 0, COUNT_OF(bad_queries));
    tcase_add_test(tests, mistakes_are_explained);
    tcase_add_test(tests, water_is_crossed_but_not_entered_from_land);
    tcase_add_test(tests, the_map_is_scaled_to_each_querys_size);
}
