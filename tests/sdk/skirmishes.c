/* A continuous encounter records each skirmish by itself, and once. */
#include <ringmaster_engine.h>

#include "sdk/level.h"

enum {
    ENEMIES = 22,
    APART_M = 40,
};

static const char *history(void)
{
    return stored("SELECT coalesce(group_concat(line, '; '), '') FROM (SELECT player || ' ' || "
                  "enemies || ' ' || round(difficulty, 2) || ' ' || outcome AS line "
                  "FROM fight_history ORDER BY player, fight)");
}

/* Guards stand in pairs along the x axis, and wait for someone to come near. */
static float post_of(rm_id guard)
{
    rm_id pair = (guard - FIRST) / 2;
    return (float)(APART_M * (1 + pair));
}

static void fill_level(struct game *game)
{
    open_level(game, NULL, NULL);
    for (rm_id id = FIRST; id < FIRST + ENEMIES; id++) {
        ck_assert_ok(rm_spawn(game->fight, id, "guard", (rm_vec3){post_of(id), 1, 0}));
        put(game, id, post_of(id), 1, 1);
    }
}

static struct game start_level(void)
{
    struct game game = game_start_under(LEVEL_RULES, patient_options());
    fill_level(&game);
    play(&game, FRAME_MS);
    return game;
}

/* It takes four frames, each ended with `advance`. */
static void kill_pair(struct game *game, rm_id first, float health, float health_left,
                      void (*advance)(struct game *, int64_t))
{
    put(game, HERO, post_of(first), 0, health);
    advance(game, FRAME_MS);
    put(game, first, post_of(first), 1, 0);
    advance(game, FRAME_MS);
    put(game, HERO, post_of(first), 0, health_left);
    advance(game, 1000);
    put(game, first + 1, post_of(first), 1, 0);
    advance(game, FRAME_MS);
}

START_TEST(two_kills_in_a_level_of_22_are_one_result_against_two)
{
    struct game game = start_level();
    kill_pair(&game, FIRST, 20, 15, play);
    play(&game, CALM_MS - 1);
    ck_assert_str_eq(history(), "");
    play(&game, 1);
    ck_assert_str_eq(history(), "alice guard:2 0.25 victory");
    ck_assert_int_eq(count_events(&game, RM_EVENT_RECORDED), 1);

    play(&game, 60000);
    ck_assert_ok(rm_close(game.fight, RM_VICTORY));
    settle(&game);
    ck_assert_str_eq(history(), "alice guard:2 0.25 victory");
    ck_assert_str_eq(stored("SELECT duration_ms FROM fight_log"), "1050");
    game_end(&game);
}
END_TEST

START_TEST(each_skirmish_starts_from_the_health_that_calm_left)
{
    struct game game = start_level();
    ck_assert_ok(rm_player_hurt(game.fight, HERO, FIRST, "strike", 5));
    kill_pair(&game, FIRST, 20, 15, play);
    play(&game, CALM_MS);
    ck_assert_ok(rm_player_hurt(game.fight, HERO, 0, "trap", 5));
    put(&game, HERO, 60, 0, 10);
    play(&game, FRAME_MS);
    kill_pair(&game, THIRD, 10, 8, play);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), "alice guard:2 0.25 victory; alice guard:2 0.1 victory");
    ck_assert_str_eq(stored("SELECT group_concat(start_health) FROM fight_details"), "1.0,0.5");
    ck_assert_str_eq(stored("SELECT group_concat(fight || attack) FROM fight_damage"), "1strike");
    game_end(&game);
}
END_TEST

START_TEST(enemies_that_come_once_it_is_won_are_another_skirmish_but_reinforcements_are_not)
{
    struct game game = start_level();
    if (_i)
        join(&game, FRIEND, "grunt", post_of(FIRST) - 12, 0);
    kill_pair(&game, FIRST, 20, 15, play);
    put(&game, HERO, post_of(FIRST), 0, 14); /* a missile lands */
    play(&game, FRAME_MS);
    if (!_i)
        join(&game, FRIEND, "grunt", post_of(FIRST) - 12, 0);
    play(&game, FRAME_MS);
    play(&game, FRAME_MS);
    put(&game, HERO, post_of(FIRST), 0, 12);
    put(&game, FRIEND, post_of(FIRST), 1, 0);
    play(&game, FRAME_MS);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), _i ? "alice grunt+guard:2 0.4 victory"
                                   : "alice guard:2 0.3 victory; alice grunt 0.1 victory");
    game_end(&game);
}
END_TEST

START_TEST(only_the_players_who_took_part_get_the_result)
{
    static const char *const expected[] = {"alice guard:2 0.25 victory",
                                           "alice guard:2 0.25 victory; bob guard:2 0.0 victory"};
    struct game game = start_level();
    ck_assert_ok(rm_add_player(game.fight, FRIEND, "bob", 20));
    put(&game, FRIEND, post_of(FIRST), _i ? 10 : 100, 20);
    kill_pair(&game, FIRST, 20, 15, play);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), expected[_i]);
    ck_assert_str_eq(stored("SELECT party_size FROM fight_details"), _i ? "2" : "1");
    game_end(&game);
}
END_TEST

START_TEST(running_past_or_a_death_far_off_is_no_skirmish)
{
    struct game game = start_level();
    put(&game, HERO, post_of(FIRST), 0, 20);
    put(&game, FIRST + ENEMIES - 1, post_of(FIRST + ENEMIES - 1), 1, 0);
    play(&game, FRAME_MS);
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_ATTACK);
    put(&game, HERO, -100, 0, 20);
    for (int i = 0; i < 4; i++)
        play(&game, CALM_MS);
    ck_assert_ok(rm_close(game.fight, RM_VICTORY));
    settle(&game);
    ck_assert_str_eq(history(), "");
    game_end(&game);
}
END_TEST

START_TEST(enemies_that_are_removed_as_they_die_count)
{
    struct game game = start_level();
    put(&game, HERO, post_of(FIRST), 0, 20);
    play(&game, FRAME_MS);
    play(&game, FRAME_MS);
    put(&game, HERO, post_of(FIRST), 0, 18);
    for (rm_id id = FIRST; id <= FOURTH; id++)
        ck_assert_ok(rm_remove(game.fight, id));
    play(&game, FRAME_MS);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), "alice guard:2 0.1 victory");
    game_end(&game);
}
END_TEST

START_TEST(a_wipe_ends_it_at_once_and_blows_on_the_fallen_start_no_other)
{
    struct game game = start_level();
    put(&game, HERO, post_of(FIRST), 0, 20);
    play(&game, FRAME_MS);
    ck_assert_ptr_nonnull(rm_begin_attack(game.fight, FIRST));
    put(&game, HERO, post_of(FIRST), 0, 0);
    play(&game, FRAME_MS);
    ck_assert_str_eq(history(), "alice guard 1.0 defeat");
    ck_assert_ok(rm_player_hurt(game.fight, HERO, SECOND, "strike", 1));
    play(&game, FRAME_MS);
    put(&game, HERO, -100, 0, 20);
    play(&game, CALM_MS);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), "alice guard 1.0 defeat");
    game_end(&game);
}
END_TEST

START_TEST(a_player_who_leaves_gets_a_skirmish_that_is_decided_and_leaves_none_behind)
{
    static const struct {
        float own_health, guards_health;
        const char *history;
    } cases[] = {
        {12, 0, "alice guard 0.4 victory; alice guard 0.0 victory"},
        {0, 0.5F, "alice guard 1.0 defeat; alice guard 0.0 victory"},
        {12, 0.5F, "alice guard 0.0 victory"},
    };
    struct game game = start_level();
    put(&game, HERO, post_of(FIRST) - 5, 0, 20);
    put(&game, FIRST, post_of(FIRST), 1, 0.9F);
    play(&game, FRAME_MS);
    put(&game, HERO, post_of(FIRST) - 5, 0, cases[_i].own_health);
    put(&game, FIRST, post_of(FIRST), 1, cases[_i].guards_health);
    ck_assert_ok(rm_remove(game.fight, HERO));

    ck_assert_ok(rm_add_player(game.fight, HERO, "alice", HERO_HEALTH));
    put(&game, HERO, post_of(THIRD) - 5, 0, 20);
    put(&game, THIRD, post_of(THIRD), 1, 0);
    play(&game, FRAME_MS);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), cases[_i].history);
    game_end(&game);
}
END_TEST

START_TEST(an_idle_enemy_that_is_shot_after_a_win_is_another_skirmish)
{
    struct game game = start_level();
    kill_pair(&game, FIRST, 20, 15, play);
    ck_assert_ok(rm_enemy_hurt(game.fight, THIRD, HERO, 1));
    put(&game, THIRD, post_of(THIRD), 1, 0);
    play(&game, FRAME_MS);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), "alice guard:2 0.25 victory; alice guard 0.0 victory");
    game_end(&game);
}
END_TEST

START_TEST(a_pursuer_that_never_arrives_keeps_it_open_for_half_a_minute)
{
    struct game game = start_level();
    join(&game, FRIEND, "grunt", -30, 0);
    ck_assert_ok(rm_enemy_hurt(game.fight, FRIEND, HERO, 1));
    for (int second = 0; second < 34; second++) {
        play(&game, 1000);
        ck_assert_int_eq(order_of(&game, FRIEND)->role, RM_ROLE_PURSUE);
        ck_assert(second > 29 || !*history());
    }
    ck_assert_str_eq(stored("SELECT enemies FROM fight_history"), "grunt");
    game_end(&game);
}
END_TEST

START_TEST(closing_decides_only_a_skirmish_that_was_undecided)
{
    static const struct {
        bool won;
        rm_outcome outcome;
        const char *history;
    } cases[] = {
        {true, RM_ABANDONED, "alice guard 0.25 victory"},
        {true, RM_DEFEAT, "alice guard 0.25 victory"},
        {false, RM_ABANDONED, ""},
        {false, RM_DEFEAT, "alice guard 1.0 defeat"},
    };
    struct game game = start_level();
    put(&game, HERO, post_of(FIRST), 0, 15);
    put(&game, FIRST, post_of(FIRST), 1, cases[_i].won ? 0 : 0.5F);
    ck_assert_ok(rm_close(game.fight, cases[_i].outcome));
    settle(&game);
    ck_assert_str_eq(history(), cases[_i].history);
    game_end(&game);
}
END_TEST

static int frames_until_cut;

/* The link is cut before one frame's answer comes, and mended after it. */
static void play_with_a_cut(struct game *game, int64_t elapsed_ms)
{
    step(game, elapsed_ms);
    if (frames_until_cut-- == 0) {
        game->relay->holds_replies = true;
        for (int i = 0; i < 20; i++)
            pump(game);
        cut_link(game);
        game->relay->holds_replies = false;
        relay_mend(game->relay);
    }
    settle(game);
}

START_TEST(a_link_that_is_lost_at_any_frame_changes_no_result)
{
    struct game game = start_level();
    frames_until_cut = _i;
    kill_pair(&game, FIRST, 20, 15, play_with_a_cut);
    play_with_a_cut(&game, CALM_MS);
    kill_pair(&game, THIRD, 15, 13, play_with_a_cut);
    play_with_a_cut(&game, CALM_MS);
    ck_assert_int_lt(frames_until_cut, 0);
    ck_assert_str_eq(history(), "alice guard:2 0.25 victory; alice guard:2 0.1 victory");
    game_end(&game);
}
END_TEST

/* Results are waiting, so this cannot flush. */
static void play_alone(struct game *game, int64_t elapsed_ms)
{
    step(game, elapsed_ms);
    do
        pump(game);
    while (rm_frames_behind(game->fight) > 0);
}

START_TEST(skirmishes_of_an_outage_are_recorded_apart_with_or_without_a_stand_in)
{
    rm_engine_options files = {.size = sizeof files, .rules = LEVEL_RULES};
    rm_options options = patient_options();
    options.engine = rm_engine_start(&files, NULL, 0);
    struct game game = {.daemon = daemon_start((struct daemon_options){.rules = LEVEL_RULES})};
    game.client =
        rm_connect(format(_i ? "%s," RM_IN_PROCESS : "%s", game.daemon.address), &options);
    fill_level(&game);
    play(&game, FRAME_MS);

    daemon_kill(&game.daemon);

    await_event(&game, RM_EVENT_DISCONNECTED);
    if (_i)
        await_event(&game, RM_EVENT_OPENED);
    kill_pair(&game, FIRST, 20, 15, _i ? play_alone : step);
    step(&game, CALM_MS);
    kill_pair(&game, THIRD, 15, 13, _i ? play_alone : step);

    game.daemon =
        daemon_start((struct daemon_options){.rules = LEVEL_RULES, .address = game.daemon.address});
    await_event(&game, RM_EVENT_RECORDED);
    play(&game, CALM_MS);
    ck_assert_str_eq(history(), "alice guard:2 0.25 victory; alice guard:2 0.1 victory");
    game_end(&game);
    rm_engine_stop(options.engine);
}
END_TEST

START_TEST(a_full_queue_holds_a_skirmish_open_and_says_so)
{
    rm_options options = patient_options();
    options.max_requests = 1;
    struct game game = game_start_under(LEVEL_RULES, options);
    fill_level(&game);
    play(&game, FRAME_MS);
    kill_pair(&game, FIRST, 20, 15, play);
    put(&game, HERO, post_of(FIRST), 0, _i ? 0 : 15);
    ck_assert_ok(rm_ask_profile(game.client, "alice", RM_PROFILE_READ, NULL));
    ck_assert_int_eq(rm_step(game.fight, game.now_ms += CALM_MS), RM_ERROR_FULL);
    settle(&game);
    put(&game, HERO, post_of(FIRST), 0, 20);
    play(&game, FRAME_MS);
    ck_assert_str_eq(history(), _i ? "alice guard:2 1.0 defeat" : "alice guard:2 0.25 victory");
    game_end(&game);
}
END_TEST

START_TEST(options_that_make_no_sense_are_refused)
{
    struct game game = game_start(patient_options());
    const rm_map map = {.size = sizeof map, .name = "hall"};
    rm_encounter_options options = {sizeof options, .map = &map, .turn_based = true,
                                    .continuous = true};
    ck_assert_ptr_null(rm_open(game.client, &options));
    ck_assert_contains(rm_last_error(game.client), "cannot be continuous");
    ck_assert_ptr_null(rm_open(game.client, &(rm_encounter_options){sizeof options, .target = 2}));
    ck_assert_contains(rm_last_error(game.client), "target is 2");
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, two_kills_in_a_level_of_22_are_one_result_against_two);
    tcase_add_test(tests, each_skirmish_starts_from_the_health_that_calm_left);
    tcase_add_loop_test(
        tests, enemies_that_come_once_it_is_won_are_another_skirmish_but_reinforcements_are_not, 0,
        2);
    tcase_add_loop_test(tests, only_the_players_who_took_part_get_the_result, 0, 2);
    tcase_add_test(tests, running_past_or_a_death_far_off_is_no_skirmish);
    tcase_add_test(tests, enemies_that_are_removed_as_they_die_count);
    tcase_add_test(tests, a_wipe_ends_it_at_once_and_blows_on_the_fallen_start_no_other);
    tcase_add_loop_test(tests, closing_decides_only_a_skirmish_that_was_undecided, 0, 4);
    tcase_add_loop_test(tests, a_link_that_is_lost_at_any_frame_changes_no_result, 0, 10);
    tcase_add_loop_test(
        tests, skirmishes_of_an_outage_are_recorded_apart_with_or_without_a_stand_in, 0, 2);
    tcase_add_loop_test(tests, a_full_queue_holds_a_skirmish_open_and_says_so, 0, 2);
    tcase_add_loop_test(
        tests, a_player_who_leaves_gets_a_skirmish_that_is_decided_and_leaves_none_behind, 0, 3);
    tcase_add_test(tests, an_idle_enemy_that_is_shot_after_a_win_is_another_skirmish);
    tcase_add_test(tests, a_pursuer_that_never_arrives_keeps_it_open_for_half_a_minute);
    tcase_add_test(tests, options_that_make_no_sense_are_refused);
}
