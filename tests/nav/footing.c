#include <stdlib.h>

#include "drawn.h"

START_TEST(cells_follow_the_size_and_the_origin)
{
    struct grid grid = drawn("...\n...\n");
    grid.cell_m = 2;
    grid.origin = POINT(-10, 4);
    ck_assert(cell_equal(grid_cell_at(&grid, POINT(-5, 6)), CELL(2, 1)));
    ck_assert(vec2_equal(grid_centre(&grid, CELL(2, 1)), POINT(-5, 7)));
    ck_assert(!grid_has(&grid, grid_cell_at(&grid, POINT(-10.1F, 5))));
    ck_assert(!grid_has(&grid, grid_cell_at(&grid, POINT(1e30F, NAN))));
    free(grid.cells);
}
END_TEST

START_TEST(a_body_in_a_wall_finds_floor_within_its_radius)
{
    struct grid grid = drawn(".@L.\n");
    ck_assert(cell_equal(grid_footing(&grid, POINT(0.9F, 0.5F), 0, TRAVEL_ON_FOOT), CELL(0, 0)));
    ck_assert(cell_equal(grid_footing(&grid, POINT(1.4F, 0.5F), 0.5F, TRAVEL_ON_FOOT), CELL(0, 0)));
    ck_assert(cell_equal(grid_footing(&grid, POINT(1.6F, 0.5F), 0.5F, TRAVEL_ON_FOOT), NO_CELL));
    ck_assert(cell_equal(grid_footing(&grid, POINT(2.2F, 0.5F), 3, TRAVEL_ON_FOOT), CELL(3, 0)));
    ck_assert(
        cell_equal(grid_footing(&grid, POINT(-0.3F, 0.5F), 0.5F, TRAVEL_ON_FOOT), CELL(0, 0)));
    ck_assert(cell_equal(grid_footing(&grid, POINT(-1e9F, 0.5F), 50, TRAVEL_ON_FOOT), NO_CELL));
    free(grid.cells);
}
END_TEST

START_TEST(any_body_fits_the_middle_of_a_floor_cell)
{
    struct grid grid = drawn("@.@\n");
    ck_assert(grid_fits(&grid, POINT(1.5F, 0.5F), 5));
    ck_assert(grid_fits(&grid, POINT(1.2F, 0.5F), 0.1F));
    ck_assert(!grid_fits(&grid, POINT(1.2F, 0.5F), 0.3F));
    free(grid.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, cells_follow_the_size_and_the_origin);
    tcase_add_test(tests, a_body_in_a_wall_finds_floor_within_its_radius);
    tcase_add_test(tests, any_body_fits_the_middle_of_a_floor_cell);
}
