#include "engine/nav/search.h"

#include <limits.h>
#include <stdlib.h>

#include "boards.h"
#include "drawn.h"

enum {
    WIDTH = 41, /* more than a tile, and not a whole number of them */
    HEIGHT = 35,
    SEEDS = 30,
    AIMS = 40,
};

struct distances {
    double to[HEIGHT][WIDTH];
    bool done[HEIGHT][WIDTH];
};

static bool is_legal(const struct grid *grid, struct cell from, struct cell to)
{
    return abs(from.x - to.x) <= 1 && abs(from.y - to.y) <= 1 && grid_is_floor(grid, to) &&
           grid_is_floor(grid, CELL(from.x, to.y)) && grid_is_floor(grid, CELL(to.x, from.y));
}

static struct cell nearest_undone(const struct distances *distances)
{
    struct cell nearest = NO_CELL;
    double least = INFINITY;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (!distances->done[y][x] && distances->to[y][x] < least) {
                nearest = CELL(x, y);
                least = distances->to[y][x];
            }
        }
    }
    return nearest;
}

static void dijkstra(const struct grid *grid, struct cell root, struct distances *distances)
{
    *distances = (struct distances){0};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        distances->to[i / WIDTH][i % WIDTH] = INFINITY;
    distances->to[root.y][root.x] = 0;
    for (struct cell at = root; at.x >= 0; at = nearest_undone(distances)) {
        distances->done[at.y][at.x] = true;
        for (int y = at.y - 1; y <= at.y + 1; y++)
            for (int x = at.x - 1; x <= at.x + 1; x++)
                if (is_legal(grid, at, CELL(x, y)))
                    distances->to[y][x] = fmin(distances->to[y][x], distances->to[at.y][at.x] +
                                                                        hypot(x - at.x, y - at.y));
    }
}

static double walk_back(const struct search *search, struct cell at)
{
    double length = 0;
    while (!search_is_root(search, at)) {
        struct cell next = search_step_back(search, at);
        ck_assert(is_legal(search->grid, at, next));
        length += hypot(next.x - at.x, next.y - at.y);
        at = next;
    }
    return length;
}

static void expect_shortest(const struct search *search, enum search_status status, struct cell aim,
                            const struct distances *distances)
{
    double shortest = distances->to[aim.y][aim.x];
    ck_assert_int_eq(status, isinf(shortest) ? SEARCH_NO_PATH : SEARCH_FOUND);
    if (status != SEARCH_FOUND)
        return;
    ck_assert_double_eq_tol(walk_back(search, aim), shortest, 1e-6);
    ck_assert_double_eq_tol((double)search_cost(search, aim) / STRAIGHT_COST, shortest, 1e-3);
}

static enum search_status reach(struct search *search, struct cell aim, int budget)
{
    return search_reach(search, aim, &budget);
}

static int price_of(struct search *search, struct cell aim)
{
    int budget = INT_MAX;
    ck_assert_int_eq(search_reach(search, aim, &budget), SEARCH_FOUND);
    return INT_MAX - budget;
}

START_TEST(paths_are_as_short_as_dijkstras)
{
    struct random random = {_i};
    struct grid grid = random_board(&random, WIDTH, HEIGHT, 5 + _i);
    struct cell root = random_floor(&random, &grid);
    struct distances distances;
    dijkstra(&grid, root, &distances);
    struct search search = {0};
    for (int i = 0; i < AIMS; i++) {
        struct cell aim = random_floor(&random, &grid);
        search_start(&search, &grid, root);
        expect_shortest(&search, reach(&search, aim, INT_MAX), aim, &distances);
    }
    search_free(&search);
    free(grid.cells);
}
END_TEST

START_TEST(pausing_and_aiming_anew_change_no_length)
{
    struct random random = {_i};
    struct grid grid = random_board(&random, WIDTH, HEIGHT, 5 + _i);
    struct cell root = random_floor(&random, &grid);
    struct distances distances;
    dijkstra(&grid, root, &distances);
    struct search search = {0};
    for (int i = 0; i < AIMS; i++) {
        if (i % 4 == 0)
            search_start(&search, &grid, root);
        struct cell aim = random_floor(&random, &grid);
        enum search_status status;
        while ((status = reach(&search, aim, 1 + i % 3)) == SEARCH_PAUSED)
            reach(&search, random_floor(&random, &grid), 1);
        expect_shortest(&search, status, aim, &distances);
    }
    search_free(&search);
    free(grid.cells);
}
END_TEST

START_TEST(a_second_asker_pays_less)
{
    struct random random = {1};
    struct grid grid = random_board(&random, 64, 64, 0);
    for (int y = 0; y < 60; y++)
        grid.cells[grid_index(&grid, CELL(32, y))] = GROUND_WALL;
    struct search search = {0};
    search_start(&search, &grid, CELL(2, 2));
    int alone = price_of(&search, CELL(58, 6));

    search_start(&search, &grid, CELL(2, 2));
    price_of(&search, CELL(60, 8));
    ck_assert_int_lt(price_of(&search, CELL(58, 6)), alone / 4);
    ck_assert_int_eq(price_of(&search, CELL(60, 8)), 0);
    search_free(&search);
    free(grid.cells);
}
END_TEST

START_TEST(a_budget_is_kept_and_a_forbidden_cell_avoided)
{
    struct grid grid = drawn("......\n");
    struct search search = {0};
    search_start(&search, &grid, CELL(0, 0));
    search_forbid(&search, CELL(4, 0));
    ck_assert_int_eq(reach(&search, CELL(5, 0), 2), SEARCH_PAUSED);
    ck_assert(search_has_settled(&search, CELL(1, 0)));
    ck_assert(!search_has_settled(&search, CELL(2, 0)));
    ck_assert_int_eq(reach(&search, CELL(5, 0), 9), SEARCH_NO_PATH);
    ck_assert_int_eq(reach(&search, NO_CELL, 9), SEARCH_NO_PATH);
    search_free(&search);
    free(grid.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, paths_are_as_short_as_dijkstras, 0, SEEDS);
    tcase_add_loop_test(tests, pausing_and_aiming_anew_change_no_length, 0, SEEDS);
    tcase_add_test(tests, a_second_asker_pays_less);
    tcase_add_test(tests, a_budget_is_kept_and_a_forbidden_cell_avoided);
}
