/* Turn-based play. Every enemy here has 8 points, and an attack costs 4. */
#include <math.h>

#include "maps/hall.h"

enum {
    POINTS = 8,
    ATTACK_COST = 4,
};

static const rm_turn *take_turn(struct game *game, rm_id enemy)
{
    ck_assert_ok(rm_take_turn(game->fight, enemy));
    step(game, FRAME_MS);
    const rm_event *event = await_event(game, RM_EVENT_TURN);
    ck_assert_uint_eq(event->actor, enemy);
    ck_assert_ptr_eq(event->encounter, game->fight);
    return event->turn;
}

static void follow(const rm_turn *turn, struct cell *cell)
{
    ck_assert_uint_eq(turn->step_count + turn->blow_count * ATTACK_COST + turn->points_left,
                      POINTS);
    for (size_t i = 0; i < turn->step_count; i++) {
        struct cell next = cell_at(turn->steps[i]);
        ck_assert_float_eq_tol(
            fmaxf(fabsf(next.column - cell->column), fabsf(next.row - cell->row)), 1, 1e-3);
        ck_assert_float_eq_tol(height_of(turn->steps[i]), 0, 1e-4);
        ck_assert(!is_wall(next));
        *cell = next;
    }
}

START_TEST(it_steps_from_cell_to_cell_until_it_can_attack)
{
    struct game game = hall_start(_i);
    struct cell cell = WEST;
    open_hall(&game, OWN_MAP, true);
    send_in(&game, FIRST, "grunt", cell);
    size_t blows = 0;
    for (int round = 0; round < 4 && blows == 0; round++) {
        const rm_turn *turn = take_turn(&game, FIRST);
        follow(turn, &cell);
        blows = turn->blow_count;
        rm_set_actor(game.fight, FIRST, at(cell), ENEMY_HEALTH);
    }
    ck_assert_uint_gt(blows, 0);
    ck_assert_float_lt(apart(cell, EAST), 2.5);
    game_end(&game);
}
END_TEST

START_TEST(one_turn_moves_and_then_attacks_and_its_order_comes_first)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    struct cell cell = {14, 7};
    open_hall(&game, OWN_MAP, true);
    send_in(&game, FIRST, "grunt", cell);
    const rm_turn *turn = take_turn(&game, FIRST);
    ck_assert_uint_eq(order_of(&game, FIRST)->target, HERO);
    follow(turn, &cell);
    ck_assert_uint_gt(turn->step_count, 0);
    ck_assert_uint_eq(turn->blow_count, 1);
    ck_assert_str_eq(turn->blows[0]->attack, "strike");
    ck_assert_uint_eq(turn->blows[0]->target, HERO);
    ck_assert_float_gt(turn->blows[0]->damage, 0);
    game_end(&game);
}
END_TEST

START_TEST(low_cover_halves_the_chance_and_a_wall_forbids_the_attack)
{
    const float chances[] = {[RM_FLOOR] = 0.8F, [RM_LOW_COVER] = 0.4F, [RM_WALL] = 0};
    struct game game = hall_start(RM_AXES_Z_UP);
    open_hall(&game, OWN_MAP, true);
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            if (row != 0 || column != 0)
                rm_set_ground(game.fight,
                              at((struct cell){EAST.column + (float)column, EAST.row + (float)row}),
                              _i);
    send_in(&game, FIRST, "archer", (struct cell){14, 7});
    const rm_turn *turn = take_turn(&game, FIRST);
    ck_assert_int_eq(turn->blow_count > 0, _i != RM_WALL);
    for (size_t i = 0; i < turn->blow_count; i++)
        ck_assert_float_eq_tol(turn->blows[i]->hit_chance, chances[_i], 1e-6);
    game_end(&game);
}
END_TEST

START_TEST(a_game_hears_whom_each_blow_aims_at_and_its_chance_after_dodge)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    open_hall(&game, OWN_MAP, true);
    const rm_player rogue = {.size = sizeof rogue, .max_health = HERO_HEALTH, .dodge = 0.3F};
    ck_assert_ok(rm_add_player_with(game.fight, ALLY, &rogue));
    ck_assert_ok(rm_set_actor(game.fight, ALLY, at((struct cell){2, 7}), HERO_HEALTH));
    send_in(&game, FIRST, "shaman", WEST);
    const rm_turn *turn = take_turn(&game, FIRST);
    ck_assert_uint_eq(turn->blow_count, 2);
    const rm_blow *shot = turn->blows[0];
    const rm_blow *heal = turn->blows[1];
    ck_assert(shot->aims_at == RM_AIM_FOE && shot->target == ALLY);
    ck_assert_float_eq_tol(shot->hit_chance, 0.6F, 1e-6);
    ck_assert(heal->aims_at == RM_AIM_SELF && heal->target == FIRST && heal->damage == 3);
    game_end(&game);
}
END_TEST

START_TEST(a_turn_lost_with_the_link_is_answered_once)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    open_hall(&game, OWN_MAP, true);
    send_in(&game, FIRST, "grunt", WEST);
    send_in(&game, SECOND, "grunt", (struct cell){3, 3});
    take_turn(&game, SECOND);

    game.relay->holds_replies = true;
    ck_assert_ok(rm_take_turn(game.fight, FIRST));
    step(&game, FRAME_MS);
    pump(&game);
    cut_link(&game);
    game.relay->holds_replies = false;
    relay_mend(game.relay);

    struct cell cell = WEST;
    const rm_event *event = await_event(&game, RM_EVENT_TURN);
    ck_assert_uint_eq(event->actor, FIRST);
    follow(event->turn, &cell);
    resume(&game);
    play(&game, FRAME_MS);
    ck_assert_int_eq(count_events(&game, RM_EVENT_TURN), 0);
    game_end(&game);
}
END_TEST

START_TEST(many_turns_come_in_order_sixteen_to_a_frame)
{
    const rm_id last = 21;
    struct game game = hall_start(RM_AXES_Z_UP);
    open_hall(&game, OWN_MAP, true);
    for (rm_id enemy = last; enemy >= FIRST; enemy--) {
        send_in(&game, enemy, "grunt", (struct cell){(float)(enemy % 3), (float)(enemy % 10)});
        ck_assert_ok(rm_take_turn(game.fight, enemy));
    }
    rm_id next = last;
    for (int frame = 0; frame < 2; frame++) {
        play(&game, FRAME_MS);
        for (const rm_event *event; (event = rm_next_event(game.client));)
            if (event->kind == RM_EVENT_TURN)
                ck_assert_uint_eq(event->actor, next--);
        ck_assert_uint_eq(next, frame == 0 ? last - 16 : HERO);
    }
    game_end(&game);
}
END_TEST

START_TEST(a_newcomer_does_not_get_the_turn_of_its_ids_last_owner)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    struct cell cell = {1, 1};
    open_hall(&game, OWN_MAP, true);
    send_in(&game, FIRST, "grunt", WEST);
    play(&game, FRAME_MS);
    ck_assert_ok(rm_take_turn(game.fight, FIRST));
    step(&game, FRAME_MS);
    ck_assert_ok(rm_take_turn(game.fight, FIRST));
    ck_assert_ok(rm_remove(game.fight, FIRST));

    send_in(&game, FIRST, "grunt", cell);
    follow(take_turn(&game, FIRST), &cell);
    play(&game, FRAME_MS);
    ck_assert_int_eq(count_events(&game, RM_EVENT_TURN), 0);
    game_end(&game);
}
END_TEST

START_TEST(a_refused_enemy_holds_up_nobody)
{
    struct game game = hall_start(RM_AXES_Z_UP);
    open_hall(&game, OWN_MAP, true);
    send_in(&game, FIRST, "dragon", WEST);
    send_in(&game, SECOND, "grunt", (struct cell){3, 3});
    ck_assert_ok(rm_take_turn(game.fight, FIRST));
    ck_assert_ok(rm_take_turn(game.fight, SECOND));
    step(&game, FRAME_MS);
    ck_assert_uint_eq(await_event(&game, RM_EVENT_ERROR)->actor, FIRST);
    ck_assert_uint_eq(await_event(&game, RM_EVENT_TURN)->actor, SECOND);
    ck_assert_int_eq(rm_take_turn(game.fight, FIRST), RM_ERROR_UNKNOWN_ACTOR);
    game_end(&game);
}
END_TEST

START_TEST(an_enemy_may_attack_between_turns_only_in_real_time)
{
    const bool turn_based = _i;
    struct game game = hall_start(RM_AXES_Z_UP);
    open_hall(&game, OWN_MAP, turn_based);
    send_in(&game, FIRST, "grunt", (struct cell){EAST.column - 1, EAST.row});
    bool was_allowed = false;
    for (int frame = 0; frame < 30; frame++) {
        play(&game, 100);
        was_allowed |= order_of(&game, FIRST)->may_attack;
    }
    ck_assert_int_eq(was_allowed, !turn_based);
    if (turn_based)
        ck_assert_uint_gt(take_turn(&game, FIRST)->blow_count, 0);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_enemy_may_attack_between_turns_only_in_real_time, 0, 2);
    tcase_add_loop_test(tests, it_steps_from_cell_to_cell_until_it_can_attack, 0,
                        RM_AXES_UNREAL + 1);
    tcase_add_test(tests, one_turn_moves_and_then_attacks_and_its_order_comes_first);
    tcase_add_loop_test(tests, low_cover_halves_the_chance_and_a_wall_forbids_the_attack, 0,
                        RM_LOW_COVER + 1);
    tcase_add_test(tests, a_game_hears_whom_each_blow_aims_at_and_its_chance_after_dodge);
    tcase_add_test(tests, a_turn_lost_with_the_link_is_answered_once);
    tcase_add_test(tests, many_turns_come_in_order_sixteen_to_a_frame);
    tcase_add_test(tests, a_newcomer_does_not_get_the_turn_of_its_ids_last_owner);
    tcase_add_test(tests, a_refused_enemy_holds_up_nobody);
}
