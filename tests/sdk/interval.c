/* rm_options.frame_interval_ms: what waits for the interval, and what does not. */
#include "sdk/tap.h"

enum {
    INTERVAL_MS = 100,
    NEVER_MS = 1000000,
    STEP_MS = 10,
};

enum sent {
    NOTHING,
    INTERIM,
    REGULAR
};

static enum sent play_for(struct tap *tap, int64_t elapsed_ms)
{
    int regular = tap->regular, interim = tap->interim;
    play(&tap->game, elapsed_ms);
    ck_assert_uint_eq(rm_frames_behind(tap->game.fight), 0);
    if (tap->regular > regular)
        return REGULAR;
    return tap->interim > interim ? INTERIM : NOTHING;
}

#define expect_step(tap, sent) ck_assert_int_eq(play_for(tap, STEP_MS), sent)

static void put(struct tap *tap, rm_id id, float x, float health)
{
    ck_assert_ok(rm_set_actor(tap->game.fight, id, (rm_vec3){x, 0, 0}, health));
}

/* The FIRST has the only right, and a ticket that is due. The SECOND waits. */
static struct tap *start_duel(uint32_t interval_ms)
{
    struct tap *tap = tap_start(interval_ms, "solo");
    join(&tap->game, FIRST, "grunt", 1, 0);
    join(&tap->game, SECOND, "grunt", -2, 0);
    put(tap, FIRST, 1, 10);
    put(tap, SECOND, -2, 10);
    play(&tap->game, 0);
    play(&tap->game, 2000);
    ck_assert(order_of(&tap->game, FIRST)->may_attack);
    return tap;
}

static const char *columns_of(const Pb__Frame *frame)
{
    return format("%zu rows:%s%s%s%s", frame->n_ids, frame->n_x ? " position" : "",
                  frame->n_height ? " height" : "", frame->n_facing ? " facing" : "",
                  frame->n_health ? " health" : "");
}

START_TEST(movement_and_health_wait_while_orders_follow_the_target)
{
    struct tap *tap = start_duel(INTERVAL_MS);
    float offset = order_of(&tap->game, FIRST)->destination.x;
    for (int i = 1; i <= 30; i++) {
        put(tap, HERO, 0.01F * (float)i, (float)(10 + i % 2));
        expect_step(tap, i % 10 == 0 ? REGULAR : NOTHING);
        ck_assert_float_eq_tol(order_of(&tap->game, FIRST)->destination.x,
                               offset + 0.01F * (float)i, 1e-4F);
    }
    tap_end(tap);
}
END_TEST

START_TEST(a_frame_has_only_the_columns_that_changed)
{
    struct tap *tap = start_duel(STEP_MS);
    rm_encounter *fight = tap->game.fight;
    const rm_player watcher = {.size = sizeof watcher, .max_health = 5, .field_of_view = 2};
    const rm_vec3 north = {0, 1, 0};
    put(tap, FIRST, 1.1F, 10);
    ck_assert_ok(rm_set_facing(fight, SECOND, north));
    ck_assert_ok(rm_set_facing(fight, HERO, north));
    expect_step(tap, REGULAR);
    ck_assert_str_eq(columns_of(tap->frame), "1 rows: position");

    put(tap, SECOND, -2, 9);
    ck_assert_ok(rm_set_actor(fight, FIRST, (rm_vec3){1.1F, 0, 0.5F}, 10));
    expect_step(tap, REGULAR);
    ck_assert_str_eq(columns_of(tap->frame), "2 rows: height health");

    ck_assert_ok(rm_add_player_with(fight, THIRD, &watcher));
    put(tap, THIRD, 0, 5);
    expect_step(tap, REGULAR);
    ck_assert_str_eq(columns_of(tap->frame), "1 rows: position height health");
    ck_assert_ok(rm_set_facing(fight, THIRD, north));
    expect_step(tap, REGULAR);
    ck_assert_str_eq(columns_of(tap->frame), "1 rows: facing");

    tap->is_cut = true;
    await_event(&tap->game, RM_EVENT_DISCONNECTED);
    settle(&tap->game);
    ck_assert_uint_eq(tap->frame->number, 1);
    ck_assert_str_eq(columns_of(tap->frame), "4 rows: position height facing health");
    tap_end(tap);
}
END_TEST

START_TEST(without_an_interval_every_step_is_a_whole_frame)
{
    struct tap *tap = start_duel(0);
    expect_step(tap, REGULAR);
    ck_assert(rm_begin_attack(tap->game.fight, FIRST));
    ck_assert_ok(rm_set_facing(tap->game.fight, SECOND, (rm_vec3){0, 1, 0}));
    ck_assert_int_eq(play_for(tap, 0), REGULAR);
    ck_assert_str_eq(columns_of(tap->frame), "1 rows: position facing health");
    tap_end(tap);
}
END_TEST

START_TEST(blows_go_at_once_and_other_events_take_positions_along)
{
    struct tap *tap = start_duel(NEVER_MS);
    rm_encounter *fight = tap->game.fight;
    put(tap, SECOND, -2.1F, 10);
    ck_assert(rm_begin_attack(fight, FIRST));
    expect_step(tap, INTERIM);
    ck_assert_ok(rm_enemy_hurt(fight, FIRST, HERO, 1));
    expect_step(tap, INTERIM);
    ck_assert_ok(rm_end_attack(fight, FIRST));
    expect_step(tap, INTERIM);
    ck_assert_uint_eq(tap->frame->n_ids, 0);
    expect_step(tap, NOTHING);

    ck_assert_ok(rm_stun(fight, FIRST, 500));
    expect_step(tap, REGULAR);
    ck_assert_str_eq(columns_of(tap->frame), "1 rows: position");
    ck_assert_int_eq(order_of(&tap->game, SECOND)->role, RM_ROLE_ATTACK);
    tap_end(tap);
}
END_TEST

START_TEST(a_fall_a_rise_and_a_teleport_go_at_once)
{
    struct tap *tap = start_duel(NEVER_MS);
    put(tap, HERO, 0, 0);
    expect_step(tap, REGULAR);
    ck_assert_int_eq(order_of(&tap->game, FIRST)->role, RM_ROLE_IDLE);
    put(tap, HERO, 0, 5);
    expect_step(tap, REGULAR);
    ck_assert_int_ne(order_of(&tap->game, FIRST)->role, RM_ROLE_IDLE);
    put(tap, HERO, 1.5F, 5);
    expect_step(tap, NOTHING);
    put(tap, HERO, 50, 5);
    expect_step(tap, REGULAR);
    ck_assert_int_eq(count_events(&tap->game, RM_EVENT_OPENED), 1);
    tap_end(tap);
}
END_TEST

START_TEST(nothing_waits_while_game_time_stands_still)
{
    struct tap *tap = start_duel(NEVER_MS);
    expect_step(tap, NOTHING);
    ck_assert_int_eq(play_for(tap, 0), REGULAR);
    ck_assert_int_eq(play_for(tap, 0), NOTHING);
    put(tap, FIRST, 1.1F, 10);
    ck_assert_int_eq(play_for(tap, 0), REGULAR);
    tap_end(tap);
}
END_TEST

START_TEST(the_daemon_hears_of_a_pause_that_follows_a_frame)
{
    struct tap *tap = start_duel(INTERVAL_MS);
    ck_assert_int_eq(play_for(tap, INTERVAL_MS), REGULAR);
    ck_assert_int_eq(play_for(tap, 0), REGULAR);
    ck_assert_int_eq(play_for(tap, 0), NOTHING);
    tap_end(tap);
}
END_TEST

START_TEST(a_turn_of_one_swing_ends_in_an_interim_frame)
{
    struct tap *tap = tap_start(NEVER_MS, "solo");
    struct game *game = &tap->game;
    ck_assert_ok(rm_close(game->fight, RM_ABANDONED));
    open_fight_under(game, "solo", "kungfu");
    join(game, FIRST, "grunt", 1, 0);
    join(game, SECOND, "grunt", -2, 0);
    play(game, 0);
    ck_assert_ptr_nonnull(rm_begin_attack(game->fight, FIRST));
    expect_step(tap, INTERIM);
    ck_assert_ok(rm_end_attack(game->fight, FIRST));
    expect_step(tap, INTERIM);
    ck_assert_int_eq(order_of(game, SECOND)->role, RM_ROLE_ATTACK);
    tap_end(tap);
}
END_TEST

static int steps_to_find_a_long_way_round(uint32_t interval_ms)
{
    enum {
        SIDE = 128
    };
    static uint8_t cells[SIDE][SIDE];
    for (int row = 0; row < SIDE - 2; row++)
        cells[row][4] = RM_WALL;
    const rm_map map = {sizeof map, .cells = cells[0], .width = SIDE, .height = SIDE,
                        .cell_size = 1};
    struct tap *tap = tap_start(interval_ms, "solo");
    struct game *game = &tap->game;
    ck_assert_ok(rm_close(game->fight, RM_ABANDONED));
    game->fight =
        rm_open(game->client, &(rm_encounter_options){sizeof(rm_encounter_options), .map = &map});
    ck_assert_ok(rm_add_player(game->fight, HERO, NULL, 10));
    put(tap, HERO, 8.5F, 10);
    join(game, FIRST, "grunt", 1.5F, 0.5F);
    int steps = 0;
    for (; order_of(game, FIRST)->route_count == 0; steps++) {
        ck_assert_int_lt(steps, 100);
        play(game, STEP_MS);
    }
    tap_end(tap);
    return steps;
}

START_TEST(a_search_for_a_route_is_not_held_up)
{
    int steps = steps_to_find_a_long_way_round(0);
    ck_assert_int_gt(steps, 5);
    ck_assert_int_eq(steps_to_find_a_long_way_round(NEVER_MS), steps);
}
END_TEST

START_TEST(a_recalled_right_is_acknowledged_at_once)
{
    struct tap *tap = start_duel(NEVER_MS);
    ck_assert_ok(rm_request_pursue(tap->game.fight, FIRST));
    expect_step(tap, REGULAR);
    ck_assert_int_ne(order_of(&tap->game, SECOND)->role, RM_ROLE_ATTACK);
    expect_step(tap, INTERIM);
    ck_assert_int_eq(order_of(&tap->game, SECOND)->role, RM_ROLE_ATTACK);
    expect_step(tap, NOTHING);
    tap_end(tap);
}
END_TEST

START_TEST(a_ticket_that_the_game_cannot_see_is_acknowledged_too)
{
    struct tap *tap = start_duel(NEVER_MS);
    ck_assert_ok(rm_enable_attack(tap->game.fight, FIRST, "strike", false));
    ck_assert_ptr_null(order_of(&tap->game, FIRST)->attack);
    expect_step(tap, REGULAR);
    expect_step(tap, INTERIM);
    tap_end(tap);
}
END_TEST

START_TEST(the_right_of_one_who_still_swings_waits_for_the_swing)
{
    struct tap *tap = start_duel(NEVER_MS);
    ck_assert(rm_begin_attack(tap->game.fight, FIRST));
    ck_assert_ok(rm_request_pursue(tap->game.fight, FIRST));
    expect_step(tap, REGULAR);
    ck_assert_int_ne(order_of(&tap->game, FIRST)->role, RM_ROLE_ATTACK);
    expect_step(tap, NOTHING);
    ck_assert_ok(rm_end_attack(tap->game.fight, FIRST));
    expect_step(tap, INTERIM);
    ck_assert_int_eq(order_of(&tap->game, SECOND)->role, RM_ROLE_ATTACK);
    tap_end(tap);
}
END_TEST

START_TEST(turns_are_answered_at_the_next_step)
{
    static const uint8_t cells[4][4];
    const rm_map map = {sizeof map, .cells = cells[0], .width = 4, .height = 4, .cell_size = 1};
    const rm_encounter_options options = {.size = sizeof options, .turn_based = true, .map = &map};
    struct tap *tap = tap_start(NEVER_MS, NULL);
    tap->game.fight = rm_open(tap->game.client, &options);
    ck_assert_ok(rm_add_player(tap->game.fight, HERO, NULL, 5));
    join(&tap->game, FIRST, "grunt", 3.5F, 3.5F);
    expect_step(tap, REGULAR);
    for (int i = 0; i < 20; i++)
        ck_assert_ok(rm_take_turn(tap->game.fight, FIRST));
    expect_step(tap, REGULAR);
    expect_step(tap, REGULAR);
    expect_step(tap, NOTHING);
    ck_assert_int_eq(count_events(&tap->game, RM_EVENT_TURN), 20);
    tap_end(tap);
}
END_TEST

/* A blow lands every so many steps, and in each of the others they heal. */
static const struct ordeal {
    float blow, healing;
    int every;
    bool loses_link, goes_by_close;
} ordeals[] = {
    {.blow = 0.7F, .every = 13, .goes_by_close = true},
    {.blow = 0.125F, .healing = 0.0625F, .every = 2, .goes_by_close = true},
    {.blow = 0.25F, .healing = 0.25F, .every = 3, .loses_link = true, .goes_by_close = true},
    {.blow = 0.7F, .healing = 0.013F, .every = 7},
    {.blow = 0.0917F, .every = 1},
};

static const char *result_of(const struct ordeal *ordeal, uint32_t interval_ms)
{
    struct tap *tap = start_duel(interval_ms);
    float health = HERO_HEALTH;
    for (int i = 1; i <= 155; i++) {
        health += i % ordeal->every == 0 ? -ordeal->blow : ordeal->healing;
        put(tap, HERO, 0, health);
        if (ordeal->loses_link && i == 75)
            tap->is_cut = true;
        play(&tap->game, STEP_MS);
    }
    put(tap, HERO, 0, health - 1);
    ck_assert_ok(rm_close(tap->game.fight, RM_VICTORY));
    await_event(&tap->game, RM_EVENT_RECORDED);
    ck_assert_int_eq(tap->closes + tap->reports, 1);
    ck_assert(tap->closes == 1 || !ordeal->goes_by_close);
    ck_assert(interval_ms == 0 || tap->regular + tap->interim < 25);
    tap_end(tap);
    return stored("SELECT printf('%!.17g in %d', difficulty, duration_ms) FROM fight_history"
                  " ORDER BY fight DESC");
}

START_TEST(the_result_is_the_same_to_the_last_bit)
{
    const char *expected = result_of(&ordeals[_i], 0);
    ck_assert_str_eq(result_of(&ordeals[_i], INTERVAL_MS), expected);
    ck_assert_str_eq(stored("SELECT count(*) FROM fight_history WHERE difficulty < 1"), "2");
}
END_TEST

START_TEST(what_happens_on_a_full_link_goes_once_there_is_room)
{
    static const uint8_t cells[1024 * 1024];
    const rm_map map = {sizeof map, .cells = cells, .width = 1024, .height = 1024, .cell_size = 1};
    const rm_encounter_options large = {.size = sizeof large, .map = &map};
    struct tap *tap = start_duel(INTERVAL_MS);
    tap->is_stalled = true;
    ck_assert_ok(rm_step(rm_open(tap->game.client, &large), 0));
    rm_pump(tap->game.client);

    ck_assert(rm_begin_attack(tap->game.fight, FIRST));
    for (int i = 0; i < 30; i++) {
        put(tap, HERO, 0, (float)(HERO_HEALTH - i % 2));
        step(&tap->game, STEP_MS);
        ck_assert_uint_eq(rm_frames_behind(tap->game.fight), 1);
    }
    tap->is_stalled = false;
    settle(&tap->game);
    ck_assert_uint_eq(tap->frame->n_events, 1);
    ck_assert_ok(rm_close(tap->game.fight, RM_VICTORY));
    await_event(&tap->game, RM_EVENT_RECORDED);
    ck_assert_int_eq(tap->closes, 1);
    ck_assert_str_eq(stored("SELECT difficulty FROM fight_history"), "0.75");
    tap_end(tap);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, movement_and_health_wait_while_orders_follow_the_target);
    tcase_add_test(tests, a_frame_has_only_the_columns_that_changed);
    tcase_add_test(tests, without_an_interval_every_step_is_a_whole_frame);
    tcase_add_test(tests, blows_go_at_once_and_other_events_take_positions_along);
    tcase_add_test(tests, a_fall_a_rise_and_a_teleport_go_at_once);
    tcase_add_test(tests, nothing_waits_while_game_time_stands_still);
    tcase_add_test(tests, the_daemon_hears_of_a_pause_that_follows_a_frame);
    tcase_add_test(tests, a_turn_of_one_swing_ends_in_an_interim_frame);
    tcase_add_test(tests, a_search_for_a_route_is_not_held_up);
    tcase_add_test(tests, a_recalled_right_is_acknowledged_at_once);
    tcase_add_test(tests, a_ticket_that_the_game_cannot_see_is_acknowledged_too);
    tcase_add_test(tests, the_right_of_one_who_still_swings_waits_for_the_swing);
    tcase_add_test(tests, turns_are_answered_at_the_next_step);
    tcase_add_loop_test(tests, the_result_is_the_same_to_the_last_bit, 0,
                        sizeof ordeals / sizeof *ordeals);
    tcase_add_test(tests, what_happens_on_a_full_link_goes_once_there_is_room);
}
