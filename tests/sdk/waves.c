/* The director's phases, and the waves that it proposes. */
#include "sdk/level.h"

enum {
    WALL_X = 7, /* of the hall, which has a doorway in its second row */
    REST_MS = 10000,
    WAVE_GAP_MS = 3000,
};

static struct game start_level(const char *stage, const char *map)
{
    struct game game = game_start_under(LEVEL_RULES, patient_options());
    open_level(&game, stage, map);
    put(&game, HERO, 2.5F, 8.5F, HERO_HEALTH);
    return game;
}

static float intensity_of(struct game *game, rm_id player)
{
    return rm_capacity_of(game->fight, player)->intensity;
}

/* Returns how long that took. With `cut_after_ms` at 0 or more, the link is lost once on the way.
 */
static int64_t play_until(struct game *game, rm_phase phase, int64_t cut_after_ms)
{
    int64_t began_ms = game->now_ms;
    while (rm_phase_of(game->fight) != phase) {
        ck_assert_int_lt(game->now_ms - began_ms, 60000);
        if (game->now_ms - began_ms == cut_after_ms) {
            cut_link(game);
            relay_mend(game->relay);
            settle(game);
        }
        play(game, 500);
    }
    return game->now_ms - began_ms;
}

START_TEST(it_builds_up_sustains_the_peak_lets_it_fade_and_rests_also_across_lost_links)
{
    int64_t cut_after_ms = _i ? 1000 : -1;
    struct game game = start_level("directed", NULL);
    play(&game, FRAME_MS);
    ck_assert_int_eq(rm_phase_of(game.fight), RM_PHASE_BUILD_UP);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 1);

    join(&game, FIRST, "grunt", 3, 8);
    join(&game, SECOND, "grunt", 2, 8);
    put(&game, HERO, 2.5F, 8.5F, 17);
    play(&game, FRAME_MS);
    play(&game, WAVE_GAP_MS + 3000);
    ck_assert_float_eq_tol(intensity_of(&game, HERO), 0.5, 0.03); /* it holds while they fight */
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 0);
    put(&game, HERO, 2.5F, 8.5F, 13);
    play(&game, FRAME_MS);
    ck_assert_int_eq(rm_phase_of(game.fight), RM_PHASE_PEAK);
    ck_assert_int_eq(play_until(&game, RM_PHASE_FADE, cut_after_ms), 2000);

    play(&game, 30000);
    ck_assert_int_eq(rm_phase_of(game.fight), RM_PHASE_FADE);
    ck_assert_ok(rm_remove(game.fight, FIRST));
    ck_assert_ok(rm_remove(game.fight, SECOND));
    ck_assert_int_eq(play_until(&game, RM_PHASE_REST, cut_after_ms), 2000);
    play(&game, REST_MS - 2000);
    ck_assert_float_eq(intensity_of(&game, HERO), 0);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 0);
    ck_assert_int_eq(play_until(&game, RM_PHASE_BUILD_UP, cut_after_ms), 2000);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 1);
    game_end(&game);
}
END_TEST

START_TEST(time_spent_fighting_is_no_rest)
{
    struct game game = start_level("directed", NULL);
    play(&game, FRAME_MS);
    put(&game, HERO, 2.5F, 8.5F, 10);
    play_until(&game, RM_PHASE_REST, -1);
    join(&game, FIRST, "grunt", 3, 8);
    play(&game, REST_MS + 10000);
    ck_assert_ok(rm_remove(game.fight, FIRST));
    ck_assert_int_eq(play_until(&game, RM_PHASE_BUILD_UP, -1), REST_MS);
    game_end(&game);
}
END_TEST

START_TEST(a_peak_during_a_rest_earns_a_whole_one)
{
    struct game game = start_level("directed", NULL);
    play(&game, FRAME_MS);
    put(&game, HERO, 2.5F, 8.5F, 13);
    play_until(&game, RM_PHASE_REST, -1);
    play(&game, REST_MS - 1000);
    put(&game, HERO, 2.5F, 8.5F, 6);
    ck_assert_int_ge(play_until(&game, RM_PHASE_BUILD_UP, -1), REST_MS);
    game_end(&game);
}
END_TEST

START_TEST(a_kill_excites_only_the_players_near_it)
{
    struct game game = start_level("directed", NULL);
    ck_assert_ok(rm_add_player(game.fight, FRIEND, "bob", 20));
    put(&game, FRIEND, 50, 0, 20);
    for (rm_id id = FIRST; id < FIRST + 10; id++)
        join(&game, id, "grunt", 3, 8);
    play(&game, FRAME_MS);
    for (rm_id id = FIRST; id < FIRST + 10; id++)
        put(&game, id, 3, 8, 0);
    play(&game, FRAME_MS);
    float excited = intensity_of(&game, HERO);
    ck_assert_float_gt(excited, 0.1);
    ck_assert_float_eq(intensity_of(&game, FRIEND), 0);

    cut_link(&game); /* a resumed fight's corpses are no fresh kills */
    relay_mend(game.relay);
    settle(&game);
    ck_assert_float_eq_tol(intensity_of(&game, HERO), excited, 0.03);
    game_end(&game);
}
END_TEST

START_TEST(the_kill_that_ends_a_fight_can_be_its_peak)
{
    struct game game = start_level("directed", NULL);
    for (rm_id id = FIRST; id < FIRST + 40; id++)
        join(&game, id, "grunt", 3, 8);
    play(&game, FRAME_MS);
    for (rm_id id = FIRST; id < FIRST + 40; id++)
        put(&game, id, 3, 8, 0);
    play(&game, FRAME_MS);
    ck_assert_int_eq(rm_phase_of(game.fight), RM_PHASE_PEAK);
    game_end(&game);
}
END_TEST

START_TEST(a_turret_out_of_range_holds_up_no_wave)
{
    struct game game = start_level("directed", NULL);
    join(&game, FIRST, "urn", 14, 8);
    play(&game, FRAME_MS);
    ck_assert_uint_eq(order_of(&game, FIRST)->target, HERO);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 1);
    game_end(&game);
}
END_TEST

START_TEST(an_enemy_on_another_floor_or_stuck_far_off_holds_up_no_wave_for_long)
{
    struct game game = start_level("directed", NULL);
    ck_assert_ok(
        rm_spawn(game.fight, FIRST, "grunt", _i ? (rm_vec3){30, 8, 0} : (rm_vec3){3, 8, 20}));
    ck_assert_ok(rm_request_attack(game.fight, FIRST));
    play(&game, FRAME_MS);
    play(&game, 29000);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE) > 0, _i == 0);
    play(&game, WAVE_GAP_MS);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 1);
    game_end(&game);
}
END_TEST

static const rm_event *next_wave(struct game *game)
{
    step(game, WAVE_GAP_MS);
    return await_event(game, RM_EVENT_WAVE);
}

START_TEST(a_wave_comes_from_behind_the_walls_as_they_now_are)
{
    struct game game = start_level("directed", "hall");
    for (int i = 0; i < 5; i++) {
        const rm_event *wave = next_wave(&game);
        ck_assert_ptr_eq(wave->encounter, game.fight);
        ck_assert_uint_gt(wave->group->spawn_count, 0);
        ck_assert_uint_eq(wave->group->point_count, wave->group->spawn_count);
        for (size_t k = 0; k < wave->group->point_count; k++)
            ck_assert_float_gt(wave->group->points[k].x, WALL_X + 1);
    }
    ck_assert_ok(rm_set_ground(game.fight, (rm_vec3){WALL_X + 0.5F, 1.5F, 0}, RM_WALL));
    const rm_group *shut_out = next_wave(&game)->group;
    ck_assert_uint_eq(shut_out->point_count, 0);
    ck_assert_str_ne(shut_out->obstacle, "");
    game_end(&game);
}
END_TEST

START_TEST(a_wave_is_made_for_the_players_records)
{
    struct game game = start_level("directed", NULL);
    size_t for_a_stranger = next_wave(&game)->group->spawn_count;
    const rm_result easy = {sizeof easy, .player = "alice", .enemies = "grunt:4+archer:2+ghoul:4"};
    for (int i = 0; i < 30; i++)
        ck_assert_ok(rm_report(game.client, &easy, NULL));
    settle(&game);
    const rm_event *wave = next_wave(&game);
    ck_assert_uint_eq(wave->fights, 30);
    ck_assert_uint_gt(wave->group->spawn_count, for_a_stranger);
    game_end(&game);
}
END_TEST

START_TEST(a_wave_knows_of_the_skirmish_that_was_just_won)
{
    struct game game = start_level("directed", NULL);
    join(&game, FIRST, "grunt", 3, 8);
    play(&game, FRAME_MS);
    play(&game, FRAME_MS);
    put(&game, FIRST, 3, 8, 0);
    step(&game, FRAME_MS);
    ck_assert_uint_eq(await_event(&game, RM_EVENT_WAVE)->fights, 1);
    game_end(&game);
}
END_TEST

START_TEST(a_stage_can_theme_its_waves_or_have_none)
{
    struct game game = start_level("haunted", NULL);
    for (int i = 0; i < 8; i++) {
        game.now_ms += 8000;
        const rm_group *group = next_wave(&game)->group;
        ck_assert_str_eq(group->enemies, "ghoul:2@3");
        ck_assert_double_gt(group->target, 0.5);
    }
    rm_close(game.fight, RM_ABANDONED);

    open_level(&game, NULL, NULL);
    play(&game, 60000);
    ck_assert_int_eq(rm_phase_of(game.fight), RM_PHASE_NONE);
    ck_assert_int_eq(count_events(&game, RM_EVENT_WAVE), 0);
    game_end(&game);
}
END_TEST

START_TEST(a_wave_for_a_level_that_has_closed_is_let_go_in_silence)
{
    struct game game = start_level("directed", NULL);
    next_wave(&game);
    game.relay->holds_replies = true;
    step(&game, WAVE_GAP_MS);
    for (pump(&game); rm_frames_behind(game.fight) > 0; pump(&game))
        relay_pass_reply(game.relay);
    ck_assert_int_eq(rm_flush(game.client, 0), RM_ERROR_TIMEOUT); /* it has been asked for */
    rm_close(game.fight, RM_ABANDONED);
    game.relay->holds_replies = false;
    settle(&game);
    ck_assert_ptr_null(rm_next_event(game.client));
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, it_builds_up_sustains_the_peak_lets_it_fade_and_rests_also_across_lost_links, 0, 2);
    tcase_add_test(tests, a_peak_during_a_rest_earns_a_whole_one);
    tcase_add_test(tests, time_spent_fighting_is_no_rest);
    tcase_add_test(tests, a_kill_excites_only_the_players_near_it);
    tcase_add_test(tests, a_wave_comes_from_behind_the_walls_as_they_now_are);
    tcase_add_test(tests, a_wave_is_made_for_the_players_records);
    tcase_add_test(tests, a_wave_knows_of_the_skirmish_that_was_just_won);
    tcase_add_test(tests, the_kill_that_ends_a_fight_can_be_its_peak);
    tcase_add_loop_test(tests, an_enemy_on_another_floor_or_stuck_far_off_holds_up_no_wave_for_long,
                        0, 2);
    tcase_add_test(tests, a_turret_out_of_range_holds_up_no_wave);
    tcase_add_test(tests, a_stage_can_theme_its_waves_or_have_none);
    tcase_add_test(tests, a_wave_for_a_level_that_has_closed_is_let_go_in_silence);
}
