#include "engine/nav/spawns.h"

#include <stdlib.h>

#include "drawn.h"
#include "engine/nav/sight.h"

enum {
    BODIES = 4
};

static const struct spawn_body bodies[BODIES] = {
    {.radius_m = 0.3F}, {.radius_m = 0.3F}, {.radius_m = 1}, {.radius_m = 0.6F}};

static const char two_rooms[] = "........@...\n"
                                "........@...\n"
                                "........@...\n"
                                "....L...@...\n"
                                "........@...\n"
                                "........@...\n";

START_TEST(points_are_reachable_apart_and_in_the_band)
{
    struct grid grid = drawn(two_rooms);
    struct spawn_band band = {.centre = {6.5F, 2.5F}, .nearest_m = 2, .furthest_m = 5, .seed = _i};
    struct vec2 points[BODIES];
    struct vec2 again[BODIES];
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), BODIES);
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, again, NULL), BODIES);
    for (int i = 0; i < BODIES; i++) {
        ck_assert(vec2_equal(points[i], again[i]));
        ck_assert(can_stand(&grid, points[i], (struct mover){bodies[i].radius_m, false, true}));
        ck_assert_float_lt(points[i].x, 8);
        ck_assert_float_ge(vec2_distance(points[i], band.centre), 2);
        ck_assert_float_le(vec2_distance(points[i], band.centre), 5);
        for (int j = 0; j < i; j++)
            ck_assert_float_ge(vec2_distance(points[i], points[j]),
                               fmaxf(1, bodies[i].radius_m + bodies[j].radius_m));
    }
    free(grid.cells);
}
END_TEST

START_TEST(a_cramped_band_gives_fewer_points)
{
    struct grid grid = drawn("....@@@\n");
    struct spawn_band band = {.centre = {0.5F, 0.5F}, .nearest_m = 2, .furthest_m = 9, .seed = 1};
    struct vec2 points[BODIES];
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), 2);
    band.centre.x = 6.5F;
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), 0);
    free(grid.cells);
}
END_TEST

static int place_at(const struct grid *grid, struct spawn_band band, struct landmarks landmarks,
                    int count, struct vec2 *points, enum spawn_obstacle *obstacle)
{
    static const struct spawn_body small[64] = {0};
    spawn_band_mark(&band, grid, landmarks);
    return find_spawn_points(grid, &band, small, count, points, obstacle);
}

START_TEST(a_group_fills_the_spawn_points_and_then_spills_round_them)
{
    struct grid grid = drawn("....@.......\n"
                             "....@.......\n"
                             "....@.......\n"
                             "............\n");
    struct landmark list[] = {{LANDMARK_DOOR, {9, 0}, {9, 0}},
                              {LANDMARK_SPAWN, {3, 0}, {3, 0}},
                              {LANDMARK_SPAWN, {0, 0}, {0, 0}}};
    struct spawn_band band = {.centre = {11.5F, 3.5F}, .furthest_m = 20, .seed = _i};
    struct vec2 points[64];
    enum spawn_obstacle obstacle;
    int placed = place_at(&grid, band, (struct landmarks){list, .count = 3}, 64, points, &obstacle);
    ck_assert_int_ge(placed, 6);
    ck_assert_int_eq(obstacle, SPAWN_MARKED_FULL);
    ck_assert_float_eq(points[0].x + points[1].x, 4);
    ck_assert_float_eq(points[0].y + points[1].y, 1);
    for (int i = 0; i < placed; i++)
        ck_assert_float_lt(points[i].x, 4); /* never through the wall */

    band.furthest_m = 7; /* the points are beyond it, though their spill is not */
    ck_assert_int_eq(
        place_at(&grid, band, (struct landmarks){list, .count = 3}, 1, points, &obstacle), 0);
    ck_assert_int_eq(obstacle, SPAWN_MARKED_FULL);
    ck_assert_int_eq(place_at(&grid, band, (struct landmarks){list, .count = 1}, 9, points, NULL),
                     9);
    free(grid.cells);
}
END_TEST

START_TEST(any_of_thousands_of_spawn_points_may_be_used_and_a_far_one_is_found)
{
    static uint8_t cells[1024][1024];
    static struct landmark list[MAX_LANDMARKS];
    struct grid grid = {.width = 1024, .height = 1024, .cell_m = 1, .cells = &cells[0][0]};
    for (int i = 0; i < MAX_LANDMARKS; i++) {
        struct cell cell = {(int16_t)(i % 64), (int16_t)(i / 64)};
        list[i] = (struct landmark){LANDMARK_SPAWN, cell, cell};
    }
    struct spawn_band band = {.centre = {0.5F, 0.5F}, .furthest_m = 99};
    struct vec2 points[20];
    ck_assert_int_eq(
        place_at(&grid, band, (struct landmarks){list, .count = MAX_LANDMARKS}, 20, points, NULL),
        20);
    float furthest_row = 0;
    for (int i = 0; i < 20; i++)
        furthest_row = fmaxf(furthest_row, points[i].y);
    ck_assert_float_gt(furthest_row, 32);

    list[0] = (struct landmark){LANDMARK_SPAWN, {700, 600}, {700, 600}};
    band.furthest_m = 1000;
    ck_assert_int_eq(place_at(&grid, band, (struct landmarks){list, .count = 1}, 5, points, NULL),
                     5);
    for (int i = 0; i < 5; i++)
        ck_assert_float_le(vec2_distance(points[i], POINT(700.5F, 600.5F)), SPAWN_SPILL_M);
}
END_TEST

START_TEST(a_distant_band_is_searched_within_a_budget)
{
    static uint8_t cells[1024][1024];
    struct grid grid = {.width = 1024, .height = 1024, .cell_m = 1, .cells = &cells[0][0]};
    struct spawn_band band = {
        .centre = {0.5F, 0.5F}, .nearest_m = 900, .furthest_m = 1000, .seed = _i};
    struct vec2 points[BODIES];
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), BODIES);
    for (int i = 0; i < BODIES; i++)
        ck_assert_float_eq_tol(vec2_distance(points[i], band.centre), 950, 50.01F);

    /* Behind a wall with a far gap, the band could be found only by searching half the map. */
    band = (struct spawn_band){
        .centre = {0.5F, 0.5F}, .nearest_m = 900, .furthest_m = 901, .seed = _i};
    memset(cells[600], GROUND_WALL, 1023);
    for (int y = 0; y < 600; y++)
        memset(&cells[y][600], y < 599 ? GROUND_WALL : GROUND_FLOOR, 424);
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), 0);
}
END_TEST

START_TEST(a_distant_band_is_found_though_most_of_it_is_walled_off)
{
    static uint8_t cells[1024][1024];
    struct grid grid = {.width = 1024, .height = 1024, .cell_m = 1, .cells = &cells[0][0]};
    for (int y = 0; y < 1024; y++)
        cells[y][400] = GROUND_WALL;
    struct spawn_band band = {
        .centre = {100, 300}, .nearest_m = 500, .furthest_m = 520, .seed = _i};
    struct vec2 points[BODIES];
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), BODIES);
    for (int i = 0; i < BODIES; i++)
        ck_assert_float_lt(points[i].x, 400);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, points_are_reachable_apart_and_in_the_band, 0, 20);
    tcase_add_loop_test(tests, a_distant_band_is_searched_within_a_budget, 0, 3);
    tcase_add_loop_test(tests, a_distant_band_is_found_though_most_of_it_is_walled_off, 0, 20);
    tcase_add_loop_test(tests, a_group_fills_the_spawn_points_and_then_spills_round_them, 0, 8);
    tcase_add_test(tests, any_of_thousands_of_spawn_points_may_be_used_and_a_far_one_is_found);
    tcase_add_test(tests, a_cramped_band_gives_fewer_points);
}
