/* A fight carries on across a lost link or a new daemon. */
#include "sdk/game.h"

enum outage {
    LINK_CUT,
    DAEMON_STOPPED,
    DAEMON_KILLED,
    OUTAGES
};

static void begin_outage(struct game *game, enum outage outage)
{
    if (outage == LINK_CUT)
        relay_cut(game->relay);
    else if (outage == DAEMON_STOPPED)
        daemon_signal(&game->daemon, SIGTERM);
    else
        daemon_kill(&game->daemon);
    await_event(game, RM_EVENT_DISCONNECTED);
    if (outage == DAEMON_STOPPED)
        daemon_wait(&game->daemon);
}

static void end_outage(struct game *game, enum outage outage)
{
    if (outage == LINK_CUT)
        relay_mend(game->relay);
    else
        restart_daemon(game);
    ck_assert_ptr_eq(await_event(game, RM_EVENT_OPENED)->encounter, game->fight);
    settle(game);
    ck_assert_int_eq(count_events(game, RM_EVENT_ERROR), 0);
}

static void lose_link_for(struct game *game, int64_t elapsed_ms)
{
    begin_outage(game, LINK_CUT);
    step(game, elapsed_ms);
    end_outage(game, LINK_CUT);
}

static struct game game_on(const char *stage)
{
    struct game game = game_start_relayed(patient_options());
    open_fight(&game, stage);
    return game;
}

START_TEST(holders_and_slots_outlast_an_outage)
{
    /* The holders are the furthest and have the highest ids, so a fresh deal would pick others. */
    struct game game = game_on("default");
    join(&game, THIRD, "grunt", 5, 0);
    join(&game, FOURTH, "grunt", -5, 0);
    play(&game, FRAME_MS);
    join(&game, SECOND, "grunt", 0, 2);
    play(&game, FRAME_MS);
    join(&game, FIRST, "grunt", 0, -2);
    play(&game, FRAME_MS);
    rm_order before[FOURTH + 1];
    for (rm_id enemy = FIRST; enemy <= FOURTH; enemy++)
        before[enemy] = *order_of(&game, enemy);

    /* Each drifts nearer to another slot, though not by enough to be moved there. */
    begin_outage(&game, _i);
    rm_set_actor(game.fight, THIRD, (rm_vec3){4, 3, 0}, 10);
    rm_set_actor(game.fight, FOURTH, (rm_vec3){-4, -3, 0}, 10);
    rm_set_actor(game.fight, SECOND, (rm_vec3){1, 2, 0}, 10);
    rm_set_actor(game.fight, FIRST, (rm_vec3){-1, -2, 0}, 10);
    step(&game, 2000);
    ck_assert_int_eq(order_of(&game, THIRD)->role, RM_ROLE_ATTACK);
    ck_assert_contains(explanation(&game, THIRD), "; cut off from the daemon");
    end_outage(&game, _i);

    for (rm_id enemy = FIRST; enemy <= FOURTH; enemy++) {
        const rm_order *order = order_of(&game, enemy);
        ck_assert_int_eq(order->role, enemy >= THIRD ? RM_ROLE_ATTACK : RM_ROLE_WAIT);
        ck_assert_int_eq(order->ring, before[enemy].ring);
        ck_assert_int_eq(order->slot, before[enemy].slot);
        ck_assert_int_eq(order->in_line, before[enemy].in_line);
        ck_assert_int_eq(order->since_ms, before[enemy].since_ms);
    }

    rm_remove(game.fight, THIRD);
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, SECOND)->role, RM_ROLE_ATTACK);
    game_end(&game);
}
END_TEST

START_TEST(a_swing_under_way_still_holds_its_capacity)
{
    struct game game = game_on("solo");
    join(&game, FIRST, "grunt", 2, 0);
    play(&game, FRAME_MS);
    join(&game, SECOND, "grunt", -2, 0);
    ck_assert_ptr_nonnull(rm_begin_attack(game.fight, FIRST));
    rm_withdraw(game.fight, FIRST);
    play(&game, FRAME_MS);

    lose_link_for(&game, FRAME_MS);
    play(&game, FRAME_MS);
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, SECOND)->role, RM_ROLE_WAIT);

    rm_end_attack(game.fight, FIRST);
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, SECOND)->role, RM_ROLE_ATTACK);
    game_end(&game);
}
END_TEST

START_TEST(a_cooldown_begun_offline_is_kept)
{
    struct game game = game_on("solo");
    join(&game, FIRST, "grunt", 2, 0);
    play(&game, FRAME_MS);

    begin_outage(&game, LINK_CUT);
    int64_t ready_ms = game.now_ms + rm_begin_attack(game.fight, FIRST)->cooldown_ms;
    step(&game, 800);
    rm_end_attack(game.fight, FIRST);
    end_outage(&game, LINK_CUT);

    while (!order_of(&game, FIRST)->may_attack)
        play(&game, FRAME_MS);
    ck_assert_int_eq(game.now_ms, ready_ms);
    game_end(&game);
}
END_TEST

START_TEST(a_global_cooldown_outlasts_the_enemy_that_began_it)
{
    struct game game = game_on("solo");
    join(&game, FIRST, "brute", 2, 0);
    play(&game, FRAME_MS);
    const rm_attack *attack = rm_begin_attack(game.fight, FIRST);
    ck_assert_str_eq(attack->name, "slam");
    int64_t ready_ms = game.now_ms + attack->global_cooldown_ms;
    rm_remove(game.fight, FIRST);
    lose_link_for(&game, FRAME_MS);

    join(&game, SECOND, "brute", 2, 0);
    do {
        rm_end_attack(game.fight, SECOND);
        play(&game, 1000);
        attack = rm_begin_attack(game.fight, SECOND);
    } while (!attack || strcmp(attack->name, "slam") != 0);
    ck_assert_int_ge(game.now_ms, ready_ms);
    game_end(&game);
}
END_TEST

START_TEST(a_stun_given_offline_is_served)
{
    struct game game = game_on("solo");
    join(&game, FIRST, "grunt", 2, 0);
    play(&game, FRAME_MS);
    begin_outage(&game, LINK_CUT);
    rm_stun(game.fight, FIRST, 1000);
    end_outage(&game, LINK_CUT);

    play(&game, 999);
    ck_assert_int_eq(order_of(&game, FIRST)->reason, RM_REASON_STUNNED);
    play(&game, 1);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_ATTACK);
    game_end(&game);
}
END_TEST

/* The guard stands too far off to notice the hero, and fights only if it is hit. */
static struct game game_with_a_guard(void)
{
    struct game game = game_on("default");
    rm_spawn(game.fight, FIRST, "guard", (rm_vec3){8, 0, 0});
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_IDLE);
    return game;
}

START_TEST(a_guard_that_was_shot_from_afar_remembers_the_shooter)
{
    struct game game = game_with_a_guard();
    rm_add_player(game.fight, ALLY, "bob", HERO_HEALTH);
    rm_set_actor(game.fight, ALLY, (rm_vec3){70, 0, 0}, HERO_HEALTH); /* beyond its leash */
    rm_enemy_hurt(game.fight, FIRST, ALLY, 10);
    rm_set_actor(game.fight, HERO, (rm_vec3){-50, 0, 0}, HERO_HEALTH);
    play(&game, FRAME_MS);
    ck_assert_uint_eq(order_of(&game, FIRST)->target, ALLY);

    begin_outage(&game, _i);
    end_outage(&game, _i);
    play(&game, FRAME_MS);
    ck_assert_uint_eq(order_of(&game, FIRST)->target, ALLY);
    game_end(&game);
}
END_TEST

START_TEST(a_guard_on_its_way_home_walks_on)
{
    struct game game = game_with_a_guard();
    rm_set_actor(game.fight, HERO, (rm_vec3){10, 0, 0}, HERO_HEALTH);
    play(&game, FRAME_MS);
    rm_set_actor(game.fight, HERO, (rm_vec3){60, 0, 0}, HERO_HEALTH);
    rm_set_actor(game.fight, FIRST, (rm_vec3){40, 0, 0}, 10);
    play(&game, FRAME_MS);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_RETURN);

    for (int outages = 0; outages < 2; outages++) {
        begin_outage(&game, _i);
        end_outage(&game, _i);
        play(&game, 5000);
        ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_RETURN);
        ck_assert_float_eq(order_of(&game, FIRST)->place.x, 8);
    }
    game_end(&game);
}
END_TEST

START_TEST(a_guard_shot_as_the_link_drops_goes_for_the_shooter)
{
    struct game game = game_with_a_guard();
    game.relay->holds_requests = true;
    rm_enemy_hurt(game.fight, FIRST, HERO, 1);
    step(&game, FRAME_MS);
    pump(&game);
    ck_assert_uint_eq(rm_frames_behind(game.fight), 1);

    lose_link_for(&game, 4000);
    ck_assert_int_eq(order_of(&game, FIRST)->target, HERO);
    game_end(&game);
}
END_TEST

START_TEST(a_hit_made_offline_rouses_a_guard_unless_it_is_old)
{
    const bool is_old = _i;
    struct game game = game_with_a_guard();
    begin_outage(&game, LINK_CUT);
    step(&game, 120000);
    rm_enemy_hurt(game.fight, FIRST, HERO, 1);
    step(&game, is_old ? 120000 : 1000);
    end_outage(&game, LINK_CUT);
    ck_assert_int_eq(order_of(&game, FIRST)->target, is_old ? 0 : HERO);
    game_end(&game);
}
END_TEST

START_TEST(a_hit_is_not_passed_on_to_a_new_owner_of_an_id)
{
    const rm_id replaced = _i ? HERO : FIRST;
    struct game game = game_with_a_guard();
    begin_outage(&game, LINK_CUT);
    rm_enemy_hurt(game.fight, FIRST, HERO, 1);
    rm_remove(game.fight, replaced);
    if (replaced == HERO)
        rm_add_player(game.fight, HERO, "bob", HERO_HEALTH);
    else
        rm_spawn(game.fight, FIRST, "guard", (rm_vec3){8, 0, 0});
    rm_set_actor(game.fight, HERO, ORIGIN, HERO_HEALTH);
    end_outage(&game, LINK_CUT);
    ck_assert_int_eq(order_of(&game, FIRST)->role, RM_ROLE_IDLE);
    game_end(&game);
}
END_TEST

START_TEST(damage_and_departed_enemies_count_in_the_result)
{
    struct game game = game_on("default");
    join(&game, FIRST, "grunt", 2, 0);
    join(&game, SECOND, "archer", 5, 0);
    play(&game, FRAME_MS);
    rm_set_actor(game.fight, HERO, ORIGIN, HERO_HEALTH - 4);
    rm_remove(game.fight, SECOND);
    play(&game, 1000);

    begin_outage(&game, DAEMON_KILLED);
    rm_set_actor(game.fight, HERO, ORIGIN, HERO_HEALTH - 5);
    join(&game, THIRD, "grunt", 2, 0);
    step(&game, 1000);
    rm_remove(game.fight, THIRD);
    end_outage(&game, DAEMON_KILLED);

    rm_set_actor(game.fight, HERO, ORIGIN, HERO_HEALTH - 10);
    play(&game, 1000);
    ck_assert_ok(rm_close(game.fight, RM_VICTORY));
    settle(&game);
    ck_assert_str_eq(stored("SELECT enemies FROM fight_history"), "archer+grunt:2");
    ck_assert_str_eq(stored("SELECT difficulty FROM fight_history"), "0.5");
    ck_assert_str_eq(stored("SELECT duration_ms FROM fight_history"), "3000");
    game_end(&game);
}
END_TEST

START_TEST(every_encounter_of_a_client_resumes)
{
    enum {
        FIGHTS = 40
    };
    struct game game = game_start_relayed(patient_options());
    rm_encounter *fights[FIGHTS];
    for (int i = 0; i < FIGHTS; i++) {
        open_fight(&game, "solo");
        step(&game, 0);
        fights[i] = game.fight;
    }
    settle(&game);
    cut_link(&game);
    for (int i = 0; i < FIGHTS; i++) {
        game.fight = fights[i];
        join(&game, FIRST, "grunt", 2, 0);
    }
    relay_mend(game.relay);
    settle(&game);

    ck_assert_int_eq(count_events(&game, RM_EVENT_OPENED), FIGHTS);
    for (int i = 0; i < FIGHTS; i++)
        ck_assert_int_eq(rm_order_for(fights[i], FIRST)->role, RM_ROLE_ATTACK);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, holders_and_slots_outlast_an_outage, 0, OUTAGES);
    tcase_add_test(tests, a_swing_under_way_still_holds_its_capacity);
    tcase_add_test(tests, a_cooldown_begun_offline_is_kept);
    tcase_add_test(tests, a_global_cooldown_outlasts_the_enemy_that_began_it);
    tcase_add_test(tests, a_stun_given_offline_is_served);
    tcase_add_loop_test(tests, a_guard_that_was_shot_from_afar_remembers_the_shooter, 0, OUTAGES);
    tcase_add_loop_test(tests, a_guard_on_its_way_home_walks_on, 0, OUTAGES);
    tcase_add_test(tests, a_guard_shot_as_the_link_drops_goes_for_the_shooter);
    tcase_add_loop_test(tests, a_hit_made_offline_rouses_a_guard_unless_it_is_old, 0, 2);
    tcase_add_loop_test(tests, a_hit_is_not_passed_on_to_a_new_owner_of_an_id, 0, 2);
    tcase_add_test(tests, damage_and_departed_enemies_count_in_the_result);
    tcase_add_test(tests, every_encounter_of_a_client_resumes);
}
