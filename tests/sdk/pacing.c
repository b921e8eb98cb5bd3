/* However much a game has to say, it keeps its link, and all of it gets through. */
#include <ringmaster_engine.h>
#include <stdlib.h>

#include "sdk/game.h"

enum {
    MANY = 1100,
    CROWD = 200,
};

static const uint8_t floor_cells[1024 * 1024];

static rm_map floor_of(uint32_t side)
{
    return (rm_map){.size = sizeof(rm_map),
                    .cells = floor_cells,
                    .width = side,
                    .height = side,
                    .cell_size = 1};
}

static rm_encounter *open_duel(struct game *game, rm_encounter_options options)
{
    options.size = sizeof options;
    game->fight = rm_open(game->client, &options);
    ck_assert_ok(rm_add_player(game->fight, HERO, "alice", HERO_HEALTH));
    ck_assert_ok(rm_set_actor(game->fight, HERO, (rm_vec3){5, 5, 0}, HERO_HEALTH));
    join(game, FIRST, "grunt", 6, 5);
    step(game, 0);
    return game->fight;
}

/* The first fight is stepped meanwhile. Returns how often it caught up while others waited. */
static int await_openings(struct game *game, rm_encounter *const fights[MANY])
{
    int opened = 0, answers = 0;
    game->fight = fights[0];
    while (opened < MANY) {
        pump(game);
        for (const rm_event *event; (event = rm_next_event(game->client));) {
            ck_assert_msg(event->status == RM_OK, "%s", event->message);
            opened += event->kind == RM_EVENT_OPENED;
        }
        if (opened > 0 && opened < MANY && rm_frames_behind(game->fight) == 0) {
            answers++;
            step(game, FRAME_MS);
        }
    }
    settle(game);
    for (int i = 0; i < MANY; i++)
        ck_assert_int_eq(rm_order_for(fights[i], FIRST)->role, RM_ROLE_ATTACK);
    return answers;
}

static void open_many(struct game *game, rm_encounter *fights[MANY])
{
    const rm_map map = floor_of(256);
    await_event(game, RM_EVENT_CONNECTED);
    for (int i = 0; i < MANY; i++)
        fights[i] = open_duel(game, (rm_encounter_options){.map = &map});
    ck_assert_int_ge(await_openings(game, fights), 4);
}

START_TEST(many_fights_on_their_own_maps_open_and_resume)
{
    static rm_encounter *fights[MANY];
    cap_memory(256);
    struct game game = game_start(patient_options());
    open_many(&game, fights);

    daemon_kill(&game.daemon);
    await_event(&game, RM_EVENT_DISCONNECTED);
    restart_daemon(&game);
    for (int i = 0; i < MANY; i++) {
        ck_assert_ok(rm_stun(fights[i], FIRST, 0)); /* so that only a new order lets it attack */
        ck_assert_int_eq(rm_order_for(fights[i], FIRST)->role, RM_ROLE_IDLE);
    }
    ck_assert_int_ge(await_openings(&game, fights), 4);

    for (int i = 0; i < MANY; i++)
        while (rm_close(fights[i], RM_VICTORY) == RM_ERROR_FULL)
            pump(&game);
    settle(&game);
    ck_assert_str_eq(stored("SELECT count(*) FROM fight_history"), format("%d", MANY));
    game_end(&game);
}
END_TEST

START_TEST(the_engine_opens_as_many)
{
    static rm_encounter *fights[MANY];
    cap_memory(256);
    rm_options options = patient_options();
    options.engine = rm_engine_start(
        &(rm_engine_options){sizeof(rm_engine_options), .rules = rules_path()}, NULL, 0);
    struct game game = {.client = rm_connect(RM_IN_PROCESS, &options)};
    open_many(&game, fights);
    rm_disconnect(game.client);
    rm_engine_stop(options.engine);
}
END_TEST

static void start_crowd(struct game *game)
{
    open_fight(game, "solo");
    join(game, FIRST, "grunt", 2, 0);
    for (rm_id enemy = ALLY; enemy < ALLY + CROWD; enemy++)
        ck_assert_ok(rm_spawn(game->fight, enemy, "grunt", (rm_vec3){50, (float)enemy, 0}));
    play(game, FRAME_MS);
    ck_assert_int_eq(order_of(game, FIRST)->role, RM_ROLE_ATTACK);
    count_events(game, RM_EVENT_OPENED);
}

/* About 3 KiB a step, so 8,000 of them are more than the SDK and both ends of a socket hold. */
static void mill_about(struct game *game, bool pumps)
{
    for (int frame = 0; frame < 8000; frame++) {
        for (rm_id enemy = ALLY; enemy < ALLY + CROWD; enemy++)
            rm_set_actor(game->fight, enemy, (rm_vec3){50 + (float)(frame % 2), (float)enemy, 0},
                         5);
        step(game, 1);
        if (pumps)
            rm_pump(game->client);
    }
}

START_TEST(steps_that_find_no_room_merge_and_lose_nothing)
{
    const bool daemon_stalls = _i;
    cap_memory(128);
    struct game game = game_start(patient_options());
    start_crowd(&game);
    daemon_signal(&game.daemon, daemon_stalls ? SIGSTOP : SIGCONT);
    mill_about(&game, daemon_stalls);
    ck_assert_uint_lt(rm_frames_behind(game.fight), 8000);

    rm_set_actor(game.fight, HERO, ORIGIN, 15);
    ck_assert_ok(rm_remove(game.fight, FIRST));
    step(&game, 1);
    rm_set_actor(game.fight, HERO, ORIGIN, HERO_HEALTH);
    join(&game, SECOND, "grunt", -2, 0);
    step(&game, 1);
    daemon_signal(&game.daemon, SIGCONT);
    settle(&game);
    ck_assert_int_eq(order_of(&game, SECOND)->role, RM_ROLE_ATTACK);
    ck_assert_ptr_null(rm_next_event(game.client));

    ck_assert_ok(rm_close(game.fight, RM_VICTORY));
    settle(&game);
    ck_assert_str_eq(stored("SELECT enemies || ' ' || difficulty FROM fight_history"),
                     "grunt:202 0.25");
    game_end(&game);
}
END_TEST

START_TEST(a_player_who_falls_and_rises_between_two_frames_is_attacked_again)
{
    struct game game = game_start(patient_options());
    start_crowd(&game);
    mill_about(&game, false);
    rm_set_actor(game.fight, HERO, ORIGIN, 0);
    step(&game, 1);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_IDLE);
    rm_set_actor(game.fight, HERO, ORIGIN, HERO_HEALTH);
    play(&game, 1);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_ATTACK);
    game_end(&game);
}
END_TEST

/* The first is too much to decode, and the second too long. */
START_TEST(a_frame_that_no_daemon_would_take_becomes_a_resume)
{
    struct game game = game_start(patient_options());
    open_fight(&game, "default");
    play(&game, FRAME_MS);
    join(&game, FIRST, "grunt", 2, 0);
    for (int hit = 0; hit < (_i ? 100000 : 50000); hit++)
        rm_enemy_hurt(game.fight, FIRST, HERO, 1);
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_ATTACK);
    ck_assert_int_eq(count_events(&game, RM_EVENT_DISCONNECTED), 0);
    game_end(&game);
}
END_TEST

START_TEST(a_fight_too_large_to_open_does_not_cost_the_others_their_link)
{
    struct game game = game_start(patient_options());
    const rm_map map = floor_of(1024);
    await_event(&game, RM_EVENT_CONNECTED);
    rm_encounter *swollen =
        rm_open(game.client, &(rm_encounter_options){sizeof(rm_encounter_options), .map = &map});
    for (int type = 0; type < 13000; type++) {
        ck_assert_ok(rm_spawn(swollen, SECOND, format("%05d%058d", type, 0), ORIGIN));
        ck_assert_ok(rm_remove(swollen, SECOND));
    }
    ck_assert_int_eq(rm_step(swollen, 0), RM_ERROR_FULL);
    open_duel(&game, (rm_encounter_options){0});
    const rm_event *event = await_event(&game, RM_EVENT_ERROR);
    ck_assert_ptr_eq(event->encounter, swollen);
    ck_assert_contains(event->message, "too large");
    ck_assert_int_eq(rm_step(swollen, 0), RM_ERROR_FULL);
    settle(&game);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_ATTACK);
    game_end(&game);
}
END_TEST

START_TEST(a_question_that_no_daemon_would_decode_is_refused_at_once)
{
    struct game game = game_start(patient_options());
    rm_wish wish = {.size = sizeof wish, .target = 0.5, .allowed_count = 200000};
    const char **allowed = calloc(wish.allowed_count, sizeof *allowed);
    for (size_t i = 0; i < wish.allowed_count; i++)
        allowed[i] = "a";
    wish.allowed = allowed;
    ck_assert_int_eq(rm_generate(game.client, &wish, NULL), RM_ERROR_INVALID);
    ck_assert_contains(rm_last_error(game.client), "more than a daemon will decode");
    free(allowed);
    game_end(&game);
}
END_TEST

START_TEST(no_turn_is_dropped_when_one_pump_brings_thousands)
{
    struct game game = game_start(patient_options());
    const rm_map map = floor_of(8);
    for (int fight = 0; fight < CROWD; fight++) {
        open_duel(&game, (rm_encounter_options){.map = &map, .turn_based = true});
        settle(&game);
        for (int turn = 0; turn < 16; turn++)
            ck_assert_ok(rm_take_turn(game.fight, FIRST));
        step(&game, 0);
    }
    settle(&game);
    ck_assert_int_eq(count_events(&game, RM_EVENT_TURN), 16L * CROWD);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, many_fights_on_their_own_maps_open_and_resume);
    tcase_add_test(tests, the_engine_opens_as_many);
    tcase_add_loop_test(tests, steps_that_find_no_room_merge_and_lose_nothing, 0, 2);
    tcase_add_test(tests, a_player_who_falls_and_rises_between_two_frames_is_attacked_again);
    tcase_add_loop_test(tests, a_frame_that_no_daemon_would_take_becomes_a_resume, 0, 2);
    tcase_add_test(tests, a_fight_too_large_to_open_does_not_cost_the_others_their_link);
    tcase_add_test(tests, a_question_that_no_daemon_would_decode_is_refused_at_once);
    tcase_add_test(tests, no_turn_is_dropped_when_one_pump_brings_thousands);
}
