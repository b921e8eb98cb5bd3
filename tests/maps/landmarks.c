/* A level's doors and spawn points, as a game meets them. In keep.tmx, the one spawn point is
 * behind the one door. */
#include <math.h>

#include "sdk/level.h"

static const rm_vec3 start = {3.5F, 8.5F, 0};
static const rm_vec3 doorway = {10.5F, 1.5F, 0};
static const rm_vec3 spawn_point = {18.5F, 8.5F, 0};

static struct game start_in_keep(void)
{
    const char *rules = format("{enemies: {grunt: }, maps: {keep: {file: '%s', wall: Walls}},\n"
                               " stages: {default: {director: {nearest_m: 5, furthest_m: 30}}}}",
                               project_path("tests/maps/keep.tmx"));
    return game_start_under(scratch_file("rules.yaml", rules), patient_options());
}

static void expect_at_spawn_point(const rm_group *group)
{
    ck_assert_uint_gt(group->point_count, 0);
    ck_assert_uint_eq(group->point_count, group->spawn_count);
    for (size_t i = 0; i < group->point_count; i++)
        ck_assert_float_le(
            hypotf(group->points[i].x - spawn_point.x, group->points[i].y - spawn_point.y),
            i == 0 ? 0 : 3);
}

START_TEST(a_wish_takes_the_doors_as_open_and_keeps_to_the_spawn_points)
{
    struct game game = start_in_keep();
    const rm_map map = {.size = sizeof map, .name = "keep"};
    rm_wish wish = {.size = sizeof wish,
                    .required = "grunt:5",
                    .map = &map,
                    .party_position = start,
                    .furthest = 30};
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    expect_at_spawn_point(await_event(&game, RM_EVENT_GENERATED)->group);

    wish.furthest = 9;
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    ck_assert_contains(await_event(&game, RM_EVENT_GENERATED)->group->obstacle,
                       "0 of its 5 enemies found room at the map's spawn points");
    game_end(&game);
}
END_TEST

START_TEST(a_wave_comes_only_once_the_game_has_opened_the_door)
{
    bool is_open = _i;
    struct game game = start_in_keep();
    open_level(&game, NULL, "keep");
    if (is_open)
        ck_assert_ok(rm_set_ground(game.fight, doorway, RM_FLOOR));
    put(&game, HERO, start.x, start.y, HERO_HEALTH);
    step(&game, FRAME_MS);
    const rm_group *wave = await_event(&game, RM_EVENT_WAVE)->group;
    if (is_open)
        expect_at_spawn_point(wave);
    else
        ck_assert_uint_eq(wave->point_count, 0);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wish_takes_the_doors_as_open_and_keeps_to_the_spawn_points);
    tcase_add_loop_test(tests, a_wave_comes_only_once_the_game_has_opened_the_door, 0, 2);
}
