/* The spawn points that come with a generated group. */
#include "maps/hall.h"

enum {
    GROUP_SIZE = 8
};

static const rm_group *generate(struct game *game, const rm_map *map, float nearest, float furthest)
{
    const rm_wish wish = {.size = sizeof wish,
                          .target = 0.5,
                          .required = format("grunt:%d", GROUP_SIZE),
                          .max_enemies = GROUP_SIZE,
                          .map = map,
                          .party_position = at(EAST),
                          .nearest = metres(nearest),
                          .furthest = metres(furthest)};
    ck_assert_ok(rm_generate(game->client, &wish, NULL));
    const rm_group *group = await_event(game, RM_EVENT_GENERATED)->group;
    ck_assert_uint_eq(group->spawn_count, GROUP_SIZE);

    for (size_t i = 0; i < group->point_count; i++) {
        struct cell cell = cell_at(group->points[i]);
        ck_assert(!is_wall(cell));
        ck_assert_float_eq_tol(height_of(group->points[i]), 0, 1e-4);
        ck_assert_float_ge(apart(cell, EAST), nearest - 1e-3);
        ck_assert_float_le(apart(cell, EAST), furthest + 1e-3);
        for (size_t other = 0; other < i; other++)
            ck_assert_float_gt(apart(cell, cell_at(group->points[other])), 0.99);
    }
    return group;
}

START_TEST(points_are_apart_in_the_band_and_never_behind_a_shut_door)
{
    struct game game = hall_start(_i);
    uint8_t cells[HALL_HEIGHT * HALL_WIDTH];
    rm_map map = hall_map(OWN_MAP);
    map.cells = memcpy(cells, map.cells, sizeof cells);
    cells[DOOR_ROW * HALL_WIDTH + WALL_COLUMN] = RM_WALL;

    const rm_group *group = generate(&game, &map, 4, 9);
    ck_assert_uint_eq(group->point_count, GROUP_SIZE);
    for (size_t i = 0; i < group->point_count; i++)
        ck_assert_float_gt(cell_at(group->points[i]).column, WALL_COLUMN);
    game_end(&game);
}
END_TEST

START_TEST(a_full_band_gives_fewer_and_no_map_gives_none)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    const rm_map map = hall_map(RULEBOOK_MAP);
    ck_assert_uint_eq(generate(&game, &map, 8, 11)->point_count, GROUP_SIZE);
    size_t crowded = generate(&game, &map, 0.9F, 1.1F)->point_count;
    ck_assert_uint_gt(crowded, 0);
    ck_assert_uint_lt(crowded, GROUP_SIZE);
    ck_assert_uint_eq(generate(&game, &map, 50, 60)->point_count, 0);
    ck_assert_uint_eq(generate(&game, NULL, 0, 0)->point_count, 0);
    game_end(&game);
}
END_TEST

START_TEST(a_pack_hides_beyond_the_wall_or_says_why_not)
{
    struct game game = hall_start(_i);
    const rm_map map = hall_map(OWN_MAP);
    const rm_vec3 watchers[] = {at(EAST)};
    rm_wish wish = {.size = sizeof wish,
                    .required = "grunt:3",
                    .map = &map,
                    .party_position = at(EAST),
                    .furthest = metres(30),
                    .hidden_from = watchers,
                    .hidden_from_count = 1,
                    .pack_radius = metres(2)};
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    const rm_group *group = await_event(&game, RM_EVENT_GENERATED)->group;
    ck_assert_uint_eq(group->point_count, 3);
    for (size_t i = 0; i < group->point_count; i++) {
        ck_assert_float_lt(cell_at(group->points[i]).column, WALL_COLUMN);
        ck_assert_float_le(apart(cell_at(group->points[i]), cell_at(group->points[0])), 2.001);
    }

    wish.furthest = metres(2);
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    ck_assert_contains(await_event(&game, RM_EVENT_GENERATED)->group->obstacle,
                       "0 of its 3 enemies found room out of sight");

    wish.pack_radius = -1;
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    ck_assert_contains(await_event(&game, RM_EVENT_ERROR)->message, "pack_radius");
    game_end(&game);
}
END_TEST

START_TEST(a_party_off_the_map_is_refused)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    const rm_map map = hall_map(RULEBOOK_MAP);
    const rm_wish wish = {
        .size = sizeof wish, .map = &map, .party_position = {900, 0, 0}, .furthest = 9};
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    ck_assert_contains(await_event(&game, RM_EVENT_ERROR)->message, "off the map");
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, points_are_apart_in_the_band_and_never_behind_a_shut_door, 0,
                        RM_AXES_UNREAL + 1);
    tcase_add_test(tests, a_full_band_gives_fewer_and_no_map_gives_none);
    tcase_add_loop_test(tests, a_pack_hides_beyond_the_wall_or_says_why_not, 0, RM_AXES_UNREAL + 1);
    tcase_add_test(tests, a_party_off_the_map_is_refused);
}
