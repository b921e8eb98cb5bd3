/* Spawn points that are out of sight, and in packs. */
#include <stdlib.h>

#include "drawn.h"
#include "engine/nav/sight.h"
#include "engine/nav/spawns.h"
#include "engine/random.h"

enum {
    BODIES = 6,
    SIDE = 72,
    ROOM = 9,
};

static const struct spawn_body bodies[BODIES] = {{.radius_m = 0.5F}, {.radius_m = 0.3F},
                                                 {.radius_m = 1},    {.radius_m = 0.3F},
                                                 {.radius_m = 0.5F}, {.radius_m = 0.5F}};

/* Rooms with a wide door in each wall, and some pillars. */
static struct grid rooms(struct random *random)
{
    static uint8_t cells[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            cells[y][x] = x % ROOM == 0 || y % ROOM == 0 || random_below(random, 60) == 0;
    for (int y = 0; y < SIDE; y += ROOM) {
        for (int x = 0; x < SIDE; x += ROOM) {
            int door = 1 + (int)random_below(random, ROOM - 3);
            for (int i = door; i < door + 3; i++)
                cells[y][x + i] = cells[y + i][x] = GROUND_FLOOR;
        }
    }
    for (int y = 38; y < 43; y++)
        memset(&cells[y][38], GROUND_FLOOR, 5);
    return (struct grid){.width = SIDE, .height = SIDE, .cell_m = 1, .cells = &cells[0][0]};
}

static struct vec2 somewhere_within(struct random *random, struct vec2 centre, float radius_m)
{
    float distance_m = radius_m * fminf(1, (float)random_between(random, 0, 2));
    return vec2_add(centre,
                    vec2_scale(vec2_heading(random_between(random, 0, TURN_RADIANS)), distance_m));
}

static bool is_ever_seen(const struct grid *grid, struct vec2 watcher, struct vec2 point,
                         float radius_m, struct random *random)
{
    for (int i = 0; i < 2000; i++) {
        struct vec2 eye = somewhere_within(random, watcher, 2);
        if (can_walk(grid, watcher, eye, 0) &&
            can_see(grid, eye, somewhere_within(random, point, 0.99F * radius_m)))
            return true;
    }
    return false;
}

START_TEST(no_part_of_a_body_is_seen_after_a_step_or_two)
{
    struct random random = {_i};
    struct grid grid = rooms(&random);
    struct spawn_band band = {.centre = {40.5F, 40.5F},
                              .nearest_m = 6,
                              .furthest_m = 20,
                              .seed = _i,
                              .watcher_count = 3,
                              .pack_m = _i % 2 ? 4 : 0};
    for (size_t i = 0; i < band.watcher_count; i++)
        band.watchers[i] = somewhere_within(&random, band.centre, 2.4F);
    struct vec2 points[BODIES];
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, BODIES, points, NULL), BODIES);
    for (int i = 0; i < BODIES; i++) {
        for (size_t j = 0; j < band.watcher_count; j++)
            ck_assert(
                !is_ever_seen(&grid, band.watchers[j], points[i], bodies[i].radius_m, &random));
        if (band.pack_m > 0) {
            ck_assert_float_le(vec2_distance(points[i], points[0]), band.pack_m);
            ck_assert(can_see(&grid, points[i], points[0]));
        }
    }
}
END_TEST

START_TEST(only_walls_hide)
{
    const char screen = "@LW"[_i];
    char rows[] = "..........#....\n"
                  "..........#....\n"
                  "..........#....\n"
                  "..........#....\n"
                  "..........#....\n"
                  "..........#....\n"
                  "...............\n";
    for (char *at = rows; (at = strchr(at, '#'));)
        *at = screen;
    struct grid grid = drawn(rows);
    struct spawn_band band = {
        .centre = {1.5F, 2.5F}, .furthest_m = 20, .watchers = {{1.5F, 2.5F}}, .watcher_count = 1};
    struct vec2 points[2];
    enum spawn_obstacle obstacle;
    ck_assert_int_eq(find_spawn_points(&grid, &band, bodies, 2, points, &obstacle),
                     screen == '@' ? 2 : 0);
    ck_assert_int_eq(obstacle, screen == '@' ? SPAWN_UNHINDERED : SPAWN_IN_SIGHT);
    free(grid.cells);
}
END_TEST

START_TEST(a_pack_passes_over_spots_that_are_too_small)
{
    struct grid grid = drawn("@@@@@@@@@@@@@@@@@@@@...\n"
                             ".......................\n"
                             "@@@@@@@@@@@@@@@@@@@@...\n");
    const struct spawn_body small[BODIES] = {0};
    struct spawn_band band = {.centre = {0.5F, 1.5F}, .furthest_m = 30, .seed = _i, .pack_m = 1.5F};
    struct vec2 points[BODIES];
    enum spawn_obstacle obstacle;
    ck_assert_int_eq(find_spawn_points(&grid, &band, small, BODIES, points, NULL), BODIES);
    ck_assert_float_gt(points[0].x, 20);

    band.furthest_m = 15;
    ck_assert_int_eq(find_spawn_points(&grid, &band, small, BODIES, points, &obstacle), 3);
    ck_assert_int_eq(obstacle, SPAWN_PACK_FULL);
    band.furthest_m = 2;
    ck_assert_int_eq(find_spawn_points(&grid, &band, small, BODIES, points, &obstacle), 3);
    ck_assert_int_eq(obstacle, SPAWN_BAND_FULL);
    free(grid.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_part_of_a_body_is_seen_after_a_step_or_two, 0, 60);
    tcase_add_loop_test(tests, only_walls_hide, 0, 3);
    tcase_add_loop_test(tests, a_pack_passes_over_spots_that_are_too_small, 0, 20);
}
