#include <stdlib.h>

#include "boards.h"
#include "engine/nav/hunter.h"
#include "engine/nav/search.h"
#include "formats/map_file.h"
#include "published.h"

enum {
    METRICS = 4,
    TARGETS = 3,
};

static bool catches(struct hunter *hunter, const struct grid *grid,
                    const struct hunting_style *style, struct cell quarry)
{
    for (int moves = 2 * grid->width * grid->height; !cell_equal(hunter->at, quarry); moves--)
        if (moves == 0 || !hunter_step(hunter, grid, style, quarry) ||
            !grid_is_floor(grid, hunter->at))
            return false;
    return true;
}

START_TEST(every_metric_catches_a_standing_target_from_every_reachable_start)
{
    struct grid grid;
    struct problem problem;
    ck_assert_msg(map_load(&grid, published_file(_i / METRICS, "map"), &problem), "%s",
                  problem.text);
    struct random random = {_i};
    struct search reachable = {0};
    struct hunter hunter = {0};
    int hunts = 0;
    for (int target = 0; target < TARGETS; target++) {
        struct hunting_style style = {PURSUIT_EUCLIDEAN + _i % METRICS,
                                      {{20, 20}, 45.0F * (float)target},
                                      target,
                                      NARROW_WALKER};
        struct cell quarry = random_floor(&random, &grid);
        search_start(&reachable, &grid, quarry);
        for (struct cell start; search_next(&reachable, &start); hunts++) {
            hunter_start(&hunter, start);
            ck_assert_msg(catches(&hunter, &grid, &style, quarry), "from %d,%d to %d,%d", start.x,
                          start.y, quarry.x, quarry.y);
        }
    }
    ck_assert_int_gt(hunts, 500L * TARGETS);
    hunter_free(&hunter);
    search_free(&reachable);
    free(grid.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    published_file(0, "map");
    tcase_add_loop_test(tests, every_metric_catches_a_standing_target_from_every_reachable_start, 0,
                        PUBLISHED_MAPS * METRICS);
}
