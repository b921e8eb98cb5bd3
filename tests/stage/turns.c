/* Who holds a right, and who is next. */
#include "stage/scene.h"

START_TEST(every_waiter_has_a_place_a_reason_and_a_turn)
{
    set_stage("grid_capacity: 2");
    for (uint32_t id = FIRST; id <= 8; id++)
        attacker(id, "archer", 8, 0);
    for (int frame = 0; frame < 30000 / FRAME_MS; frame++) {
        play_for(FRAME_MS);
        ck_assert_int_le(holders(), 2);
        for (uint32_t id = FIRST; id <= 8; id++) {
            enum reason reason = order(id)->reason;
            ck_assert_int_ne(order(id)->slot, NO_SLOT);
            ck_assert(order(id)->role == ROLE_ATTACK || reason == REASON_HANDING_OVER ||
                      (reason == REASON_GRID_FULL && order(id)->in_line > 0));
        }
    }
    for (uint32_t id = FIRST; id <= 8; id++)
        ck_assert_int_gt(actors[id].swings, 0);
}
END_TEST

START_TEST(there_is_no_overload_by_default)
{
    set_stage("grid_capacity: 2");
    for (uint32_t id = FIRST; id <= FIFTH; id++)
        attacker(id, "grunt", 2, 0);
    step();
    ck_assert_int_eq(holders(), 2);
}
END_TEST

START_TEST(overload_is_capped_and_only_for_the_close)
{
    set_stage("grid_capacity: 1, overload: 1");
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", 9, 0);
    step();
    assert_order(SECOND, WAIT, GRID_FULL);
    move(SECOND, 3, 0);
    attacker(THIRD, "grunt", -2, 0);
    step();
    assert_order(SECOND, ATTACK, OVERLOAD);
    assert_order(THIRD, WAIT, GRID_FULL);
    ck_assert_int_eq(player(HERO)->player->order.free.grid, -1);
}
END_TEST

START_TEST(a_turn_ends_only_when_someone_is_waiting)
{
    set_stage("grid_capacity: 1");
    attacker(FIRST, "grunt", 2, 0);
    play_for(20000);
    ck_assert_int_eq(order(FIRST)->since, 0);
    attacker(SECOND, "grunt", -2, 0);
    play_for(1000);
    assert_order(SECOND, ATTACK, GRANTED);
    play_for(5000);
    assert_order(SECOND, ATTACK, GRANTED);
    play_for(2000);
    assert_order(FIRST, ATTACK, GRANTED);
}
END_TEST

START_TEST(capacity_is_held_back_for_a_heavy_waiter)
{
    set_stage("grid_capacity: 3");
    attacker(FIRST, "grunt", 2, 0);
    step();
    attacker(SECOND, "brute", -2, 0);
    step();
    attacker(THIRD, "grunt", 0, 2);
    step();
    assert_order(SECOND, WAIT, GRID_FULL);
    assert_order(THIRD, WAIT, BEHIND_IN_LINE);
    ck_assert_int_eq(order(THIRD)->in_line, 2);
    play_for(7500);
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_waiter_heavier_than_the_capacity_is_passed_over)
{
    set_stage("grid_capacity: 2");
    attacker(FIRST, "brute", 2, 0);
    step();
    attacker(SECOND, "grunt", -2, 0);
    play_for(20000);
    assert_order(FIRST, WAIT, TOO_HEAVY);
    ck_assert_int_eq(actors[SECOND].swings, 10);
}
END_TEST

START_TEST(an_unused_right_expires_and_its_holder_goes_last)
{
    set_stage("grid_capacity: 1");
    attacker(FIRST, "grunt", 6, 0);
    attacker(SECOND, "grunt", 7, 0);
    attacker(THIRD, "grunt", 8, 0);
    stand_for(3000);
    assert_order(FIRST, ATTACK, GRANTED);
    stand_for(200);
    assert_order(SECOND, ATTACK, GRANTED);
    ck_assert_int_eq(order(THIRD)->in_line, 1);
    ck_assert_int_eq(order(FIRST)->in_line, 2);
}
END_TEST

START_TEST(a_slow_walker_keeps_its_right_until_it_has_swung)
{
    set_stage("grid_capacity: 1");
    attacker(FIRST, "grunt", 8, 0);
    attacker(SECOND, "grunt", -9, 0);
    actors[FIRST].speed = 0.5F;
    play_for(9000);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_int_eq(actors[FIRST].swings, 0);
    play_for(2000);
    ck_assert_int_eq(actors[FIRST].swings, 1);
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_stun_costs_a_place_in_line_only_after_a_swing)
{
    bool has_swung = _i;
    set_stage("grid_capacity: 1");
    for (uint32_t id = FIRST; id <= THIRD; id++) {
        attacker(id, "grunt", 2, 0);
        step();
    }
    if (has_swung)
        begin_swing(FIRST);
    stun(FIRST, 500);
    step();
    assert_order(FIRST, IDLE, STUNNED);
    stand_for(500);
    ck_assert_int_eq(order(FIRST)->in_line, has_swung ? 2 : 1);
}
END_TEST

START_TEST(waiting_time_follows_an_enemy_to_its_new_target)
{
    set_stage("grid_capacity: 1");
    join(ALLY, 12, 0);
    attacker(FIRST, "grunt", -2, 0);
    attacker(SECOND, "grunt", 4, 0);
    stand_for(500);
    attacker(THIRD, "grunt", 14, 0);
    attacker(FOURTH, "grunt", 15, 0);
    stand_for(500);
    ck_assert_int_eq(order(FOURTH)->in_line, 1);
    stage_taunt(&stage, enemy(SECOND), player(ALLY), stage.now + 5000);
    step();
    ck_assert_int_eq(order(SECOND)->since, 0);
    ck_assert_int_eq(order(SECOND)->in_line, 1);
    ck_assert_int_eq(order(FOURTH)->in_line, 2);
}
END_TEST

START_TEST(a_boss_takes_no_capacity_and_never_gives_way)
{
    set_stage("grid_capacity: 1");
    attacker(SECOND, "grunt", -2, 0);
    attacker(THIRD, "grunt", -3, 0);
    attacker(FIRST, "giant", 6, 0);
    step();
    ck_assert_int_eq(holders(), 2);
    play_for(30000);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_int_eq(order(FIRST)->since, 0);
    ck_assert_int_gt(actors[THIRD].swings, 0);
}
END_TEST

START_TEST(the_party_shares_its_grid_capacity_in_turn)
{
    set_stage("party_grid_capacity: 1");
    join(ALLY, 20, 0);
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", 23, 0);
    step();
    assert_order(SECOND, WAIT, PARTY_FULL);
    play_for(7500);
    assert_order(SECOND, ATTACK, GRANTED);
    assert_order(FIRST, WAIT, PARTY_FULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_waiter_has_a_place_a_reason_and_a_turn);
    tcase_add_test(tests, there_is_no_overload_by_default);
    tcase_add_test(tests, overload_is_capped_and_only_for_the_close);
    tcase_add_test(tests, a_turn_ends_only_when_someone_is_waiting);
    tcase_add_test(tests, capacity_is_held_back_for_a_heavy_waiter);
    tcase_add_test(tests, a_waiter_heavier_than_the_capacity_is_passed_over);
    tcase_add_test(tests, an_unused_right_expires_and_its_holder_goes_last);
    tcase_add_test(tests, a_slow_walker_keeps_its_right_until_it_has_swung);
    tcase_add_loop_test(tests, a_stun_costs_a_place_in_line_only_after_a_swing, 0, 2);
    tcase_add_test(tests, waiting_time_follows_an_enemy_to_its_new_target);
    tcase_add_test(tests, a_boss_takes_no_capacity_and_never_gives_way);
    tcase_add_test(tests, the_party_shares_its_grid_capacity_in_turn);
}
