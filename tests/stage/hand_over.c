/* Taking a right back, when orders are late and swings must finish. */
#include "stage/scene.h"

/* FIRST holds the only right, and SECOND waits for it. */
static void one_right_for_two(void)
{
    set_stage("grid_capacity: 1");
    attacker(FIRST, "grunt", 1.5F, 0);
    attacker(SECOND, "grunt", -2, 0);
    step();
    assert_order(FIRST, ATTACK, GRANTED);
    assert_order(SECOND, WAIT, GRID_FULL);
}

static void withdraw(uint32_t id)
{
    stage_request(&stage, enemy(id), REQUEST_WITHDRAW, NULL);
}

enum mishap {
    STUN,
    DEATH,
    DESPAWN,
    MISHAP_COUNT,
};

START_TEST(a_stun_death_or_despawn_frees_the_right_in_that_frame)
{
    one_right_for_two();
    hold_up_orders(true);
    begin_swing(FIRST);
    step();
    if (_i == STUN)
        stun(FIRST, 5000);
    else if (_i == DEATH)
        stage_set_enemy_health(&stage, enemy(FIRST), 0);
    else
        stage_remove_enemy(&stage, enemy(FIRST));
    step();
    assert_order(SECOND, ATTACK, GRANTED);

    begin_swing(SECOND);
    if (_i == DESPAWN)
        ck_assert(stage_just_left(&stage, FIRST)); /* so its late events are dropped at the door */
    else
        end_swing(FIRST);
    step();
    assert_order(SECOND, ATTACK, GRANTED);
    ck_assert_uint_eq(enemy(SECOND)->swing.ticket, actors[SECOND].used_ticket);
    ck_assert_int_eq(player(HERO)->player->order.free.grid, 0);
}
END_TEST

START_TEST(a_swing_finishes_before_its_right_passes_on)
{
    one_right_for_two();
    begin_swing(FIRST);
    withdraw(FIRST);
    stand_for(700);
    assert_order(SECOND, WAIT, GRID_FULL);
    end_swing(FIRST);
    step();
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_swing_that_never_ends_times_out)
{
    one_right_for_two();
    begin_swing(FIRST);
    withdraw(FIRST);
    stand_for(800 + 2000);
    assert_order(SECOND, WAIT, GRID_FULL);
    step();
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_recalled_right_counts_until_the_game_acknowledges)
{
    one_right_for_two();
    hold_up_orders(true);
    withdraw(FIRST);
    stand_for(5000);
    ck_assert_int_eq(holders(), 0);
    hold_up_orders(false);
    stand_for(2 * FRAME_MS);
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_swing_begun_before_the_recall_arrived_is_waited_for)
{
    one_right_for_two();
    uint32_t ticket = order(FIRST)->ticket;
    withdraw(FIRST);
    step();
    stage_attack_started(&stage, enemy(FIRST), ticket, stage.now);
    stand_for(500);
    assert_order(SECOND, WAIT, GRID_FULL);
    stage_attack_ended(&stage, enemy(FIRST), ticket);
    step();
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_right_counts_against_the_player_it_was_issued_for)
{
    one_right_for_two();
    join(ALLY, 6, 0);
    begin_swing(FIRST);
    stage_taunt(&stage, enemy(FIRST), player(ALLY), stage.now + 5000);
    stand_for(500);
    assert_order(FIRST, WAIT, HANDING_OVER);
    ck_assert_int_eq(player(HERO)->player->order.free.grid, 0);
    ck_assert_int_eq(player(ALLY)->player->order.free.grid, 1);
    end_swing(FIRST);
    step();
    ck_assert_int_eq(holders(), 2);
}
END_TEST

START_TEST(a_lowered_capacity_cuts_no_swing_and_is_reported_as_it_drains)
{
    set_stage_with_dda("grid_capacity: 2, attack_capacity: 4");
    attacker(FIRST, "knight", 1.5F, 0);
    attacker(SECOND, "grunt", -2, 0);
    step();
    ck_assert_str_eq(next_attack(FIRST), "smash");
    begin_swing(FIRST);
    begin_swing(SECOND);
    stage_set_target_health(&stage, player(HERO), 10);
    stand_for(500);
    ck_assert_int_eq(holders(), 1);
    ck_assert_int_eq(player(HERO)->player->order.capacity.grid, 2);
    ck_assert_int_eq(player(HERO)->player->order.capacity.attack, 4);

    end_swing(FIRST);
    end_swing(SECOND);
    step();
    ck_assert_int_eq(player(HERO)->player->order.capacity.grid, 1);
    ck_assert_int_eq(player(HERO)->player->order.capacity.attack, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_stun_death_or_despawn_frees_the_right_in_that_frame, 0,
                        MISHAP_COUNT);
    tcase_add_test(tests, a_swing_finishes_before_its_right_passes_on);
    tcase_add_test(tests, a_swing_that_never_ends_times_out);
    tcase_add_test(tests, a_recalled_right_counts_until_the_game_acknowledges);
    tcase_add_test(tests, a_swing_begun_before_the_recall_arrived_is_waited_for);
    tcase_add_test(tests, a_right_counts_against_the_player_it_was_issued_for);
    tcase_add_test(tests, a_lowered_capacity_cuts_no_swing_and_is_reported_as_it_drains);
}
