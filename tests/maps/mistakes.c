/* What a game is told when it gets a map or a turn wrong. */
#include <math.h>

#include "maps/hall.h"

static const uint8_t cells[] = {RM_FLOOR, RM_WALL, RM_LOW_COVER, RM_WATER + 1};

static const struct bad_map {
    rm_map map;
    const char *words;
} bad_maps[] = {
    {{.name = "hall"}, "RM_INIT"},
    {{.size = sizeof(rm_map)}, "a name or cells"},
    {{sizeof(rm_map), NULL, cells, 0, 1, 1, {0, 0, 0}}, "0 x 1 cells"},
    {{sizeof(rm_map), NULL, cells, 1, 1025, 1, {0, 0, 0}}, "from 1 to 1,024"},
    {{sizeof(rm_map), NULL, cells, 1, 1, 0, {0, 0, 0}}, "cell_size"},
    {{sizeof(rm_map), NULL, cells, 1, 1, NAN, {0, 0, 0}}, "cell_size"},
    {{sizeof(rm_map), NULL, cells, 1, 1, 1, {INFINITY, 0, 0}}, "origin"},
    {{sizeof(rm_map), NULL, cells, 2, 2, 1, {0, 0, 0}}, "column 1, row 1 is 4"},
};

START_TEST(a_bad_map_is_refused_at_the_call)
{
    const struct bad_map *bad = &bad_maps[_i];
    const rm_encounter_options options = {.size = sizeof options, .map = &bad->map};
    const rm_wish wish = {.size = sizeof wish, .map = &bad->map};
    struct game game = hall_start(RM_AXES_Z_UP);
    ck_assert_ptr_null(rm_open(game.client, &options));
    ck_assert_contains(rm_last_error(game.client), bad->words);
    ck_assert_int_eq(rm_generate(game.client, &wish, NULL), RM_ERROR_INVALID);
    game_end(&game);
}
END_TEST

static void await_refusal(struct game *game, rm_status status, const char *words)
{
    settle(game);
    const rm_event *event;
    while ((event = rm_next_event(game->client)) && event->kind != RM_EVENT_ERROR)
        continue;
    ck_assert_ptr_nonnull(event);
    ck_assert_int_eq(event->status, status);
    ck_assert_contains(event->message, words);
}

START_TEST(an_unknown_map_is_named)
{
    const rm_map map = {.size = sizeof map, .name = "attic"};
    const rm_encounter_options options = {.size = sizeof options, .map = &map};
    const rm_wish wish = {.size = sizeof wish, .target = 0.5, .map = &map, .furthest = 5};
    struct game game = hall_start(RM_AXES_Z_UP);
    game.fight = rm_open(game.client, &options);
    step(&game, FRAME_MS);
    await_refusal(&game, RM_ERROR_UNKNOWN_NAME, "attic");
    ck_assert_int_eq(rm_step(game.fight, game.now_ms), RM_ERROR_UNKNOWN_NAME);

    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    await_refusal(&game, RM_ERROR_UNKNOWN_NAME, "attic");
    game_end(&game);
}
END_TEST

START_TEST(a_band_that_is_inside_out_is_refused)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    const rm_map map = hall_map(OWN_MAP);
    const rm_wish wish = {.size = sizeof wish,
                          .target = 0.5,
                          .map = &map,
                          .party_position = at(EAST),
                          .nearest = 6,
                          .furthest = 2};
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    await_refusal(&game, RM_ERROR_INVALID, "furthest");
    game_end(&game);
}
END_TEST

START_TEST(turns_and_doors_need_a_map)
{
    const rm_encounter_options options = {.size = sizeof options, .turn_based = true};
    struct game game = hall_start(RM_AXES_Z_UP);
    ck_assert_ptr_null(rm_open(game.client, &options));
    ck_assert_contains(rm_last_error(game.client), "needs a map");

    open_fight(&game, NULL);
    join(&game, FIRST, "grunt", 2, 0);
    ck_assert_int_eq(rm_take_turn(game.fight, FIRST), RM_ERROR_INVALID);
    ck_assert_contains(rm_last_error(game.client), "turn_based");
    ck_assert_int_eq(rm_set_ground(game.fight, ORIGIN, RM_WALL), RM_ERROR_INVALID);
    ck_assert_contains(rm_last_error(game.client), "no map");
    game_end(&game);
}
END_TEST

START_TEST(bad_doors_and_turns_are_refused_at_the_call)
{
    struct game game = hall_start(RM_AXES_GODOT);
    open_hall(&game, OWN_MAP, true);
    const struct cell outside[] = {{-1, 0}, {0, -1}, {HALL_WIDTH, 0}, {0, HALL_HEIGHT}, {NAN, 0}};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        ck_assert_int_eq(rm_set_ground(game.fight, at(outside[i]), RM_WALL), RM_ERROR_INVALID);
        ck_assert_contains(rm_last_error(game.client), "off the map");
    }
    ck_assert_int_eq(rm_set_ground(game.fight, at(DOOR), cells[3]), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_set_ground(NULL, ORIGIN, RM_WALL), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_take_turn(NULL, FIRST), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_take_turn(game.fight, HERO), RM_ERROR_UNKNOWN_ACTOR);

    put(&game, FIRST, "grunt", WEST);
    for (int i = 0; i < 1024; i++)
        ck_assert_ok(rm_take_turn(game.fight, FIRST));
    ck_assert_int_eq(rm_take_turn(game.fight, FIRST), RM_ERROR_FULL);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bad_map_is_refused_at_the_call, 0,
                        sizeof bad_maps / sizeof *bad_maps);
    tcase_add_test(tests, an_unknown_map_is_named);
    tcase_add_test(tests, a_band_that_is_inside_out_is_refused);
    tcase_add_test(tests, turns_and_doors_need_a_map);
    tcase_add_test(tests, bad_doors_and_turns_are_refused_at_the_call);
}
