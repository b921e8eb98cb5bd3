#include "engine/nav/sight.h"

#include <stdlib.h>

#include "boards.h"
#include "drawn.h"

/* Quarters of a cell put many points on edges and corners, and many lines through them. */
static struct vec2 random_point(struct random *random, const struct grid *grid)
{
    float x = (float)random_below(random, 4 * grid->width);
    float y = (float)random_below(random, 4 * grid->height);
    return POINT(x / 4, y / 4);
}

START_TEST(whoever_is_seen_can_see_back)
{
    struct random random = {_i};
    struct grid grid = random_board(&random, 16, 16, 12);
    int seen = 0;
    for (int i = 0; i < 20000; i++) {
        struct vec2 a = random_point(&random, &grid);
        struct vec2 b = random_point(&random, &grid);
        ck_assert_msg(can_see(&grid, a, b) == can_see(&grid, b, a), "%g,%g and %g,%g", a.x, a.y,
                      b.x, b.y);
        seen += can_see(&grid, a, b);
    }
    ck_assert(seen > 2000 && seen < 18000);
    free(grid.cells);
}
END_TEST

START_TEST(a_corner_blocks_a_line_through_it)
{
    struct grid grid = drawn(".@.\n"
                             "...\n"
                             "...\n");
    ck_assert(!can_see(&grid, POINT(0.5F, 0.5F), POINT(2.5F, 2.5F)));
    ck_assert(!can_walk(&grid, POINT(0.5F, 0.5F), POINT(2.5F, 2.5F), 0));
    ck_assert(can_see(&grid, POINT(0.5F, 0.6F), POINT(2.5F, 2.6F)));
    ck_assert(can_walk(&grid, POINT(0.5F, 0.6F), POINT(2.5F, 2.6F), 0));
    ck_assert(!can_walk(&grid, POINT(0.5F, 0.6F), POINT(2.5F, 2.6F), 0.3F));
    free(grid.cells);
}
END_TEST

START_TEST(low_cover_shields_only_whoever_is_right_behind_it)
{
    struct grid grid = drawn(".L....@.\n");
    struct vec2 crouching = {0.5F, 0.5F};
    struct vec2 exposed = {5.5F, 0.5F};
    ck_assert_int_eq(cover_from(&grid, exposed, crouching), COVER_PARTIAL);
    ck_assert_int_eq(cover_from(&grid, crouching, exposed), COVER_NONE);
    ck_assert_int_eq(cover_from(&grid, exposed, POINT(7.5F, 0.5F)), COVER_FULL);
    ck_assert_int_eq(cover_from(NULL, exposed, POINT(7.5F, 0.5F)), COVER_NONE);
    ck_assert_float_eq_tol(trace_walk(&grid, exposed, crouching, TRAVEL_ON_FOOT, &(size_t){0}),
                           0.7F, 1e-5F);
    free(grid.cells);
}
END_TEST

START_TEST(nothing_is_seen_off_the_map)
{
    struct grid grid = drawn("...\n");
    ck_assert(!can_see(&grid, POINT(0.5F, 0.5F), POINT(1e9F, 0.5F)));
    ck_assert(!can_see(&grid, POINT(-1e9F, 0.5F), POINT(0.5F, 0.5F)));
    free(grid.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, whoever_is_seen_can_see_back, 0, 5);
    tcase_add_test(tests, a_corner_blocks_a_line_through_it);
    tcase_add_test(tests, low_cover_shields_only_whoever_is_right_behind_it);
    tcase_add_test(tests, nothing_is_seen_off_the_map);
}
