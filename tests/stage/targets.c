/* Which player an enemy goes for. */
#include "stage/scene.h"

/* FIRST follows HERO without a right, and has done so for long enough to change its mind. */
static void a_follower_between_two(void)
{
    set_stage("");
    join(ALLY, 10, 0);
    spawn(FIRST, "grunt", 4, 0);
    stage_request(&stage, enemy(FIRST), REQUEST_PURSUE, NULL);
    stand_for(3000);
    ck_assert_uint_eq(order(FIRST)->target, HERO);
}

static void three_on_the_hero(void)
{
    set_stage("");
    for (uint32_t id = FIRST; id <= THIRD; id++)
        attacker(id, "grunt", -2, 0);
    step();
    join(ALLY, 4, 0);
    step();
    ck_assert_int_eq(player(HERO)->player->order.free.grid, 7);
}

static void assert_three_attack(uint32_t target)
{
    for (uint32_t id = FIRST; id <= THIRD; id++) {
        assert_order(id, ATTACK, GRANTED);
        ck_assert_uint_eq(order(id)->target, target);
    }
}

START_TEST(enemies_turn_to_the_ally_when_their_target_dies)
{
    three_on_the_hero();
    stage_set_target_health(&stage, player(HERO), 0);
    step();
    ck_assert_int_eq(player(HERO)->player->order.free.grid, 10);
    ck_assert_int_eq(player(HERO)->player->order.free.attack, 10);
    assert_three_attack(ALLY);
}
END_TEST

START_TEST(enemies_turn_to_the_ally_when_their_target_leaves)
{
    three_on_the_hero();
    begin_swing(FIRST);
    stage_remove_target(&stage, player(HERO));
    step();
    assert_three_attack(ALLY);
}
END_TEST

START_TEST(enemies_idle_until_someone_stands_again)
{
    three_on_the_hero();
    stage_set_target_health(&stage, player(HERO), 0);
    stage_remove_target(&stage, player(ALLY));
    step();
    assert_order(FIRST, IDLE, NO_TARGET);
    stage_set_target_health(&stage, player(HERO), 50);
    step();
    assert_three_attack(HERO);
}
END_TEST

START_TEST(a_target_is_kept_until_another_is_much_nearer)
{
    a_follower_between_two();
    move(FIRST, 5.9F, 0);
    step();
    ck_assert_uint_eq(order(FIRST)->target, HERO);
    move(FIRST, 6.1F, 0);
    step();
    ck_assert_uint_eq(order(FIRST)->target, ALLY);
}
END_TEST

START_TEST(a_new_target_is_kept_for_a_while)
{
    a_follower_between_two();
    move(FIRST, 9, 0);
    step();
    move(FIRST, 1, 0);
    stand_for(3000 - FRAME_MS);
    ck_assert_uint_eq(order(FIRST)->target, ALLY);
    step();
    ck_assert_uint_eq(order(FIRST)->target, HERO);
}
END_TEST

START_TEST(a_holder_keeps_its_target)
{
    three_on_the_hero();
    move(ALLY, -8, 1);
    move(FIRST, -8, 0);
    stand_for(5000);
    assert_three_attack(HERO);
}
END_TEST

START_TEST(damage_draws_an_enemy_until_it_is_forgotten)
{
    a_follower_between_two();
    move(FIRST, 2, 0);
    stage_enemy_hurt(&stage, enemy(FIRST), player(ALLY), 1);
    step();
    ck_assert_uint_eq(order(FIRST)->target, HERO);
    stage_enemy_hurt(&stage, enemy(FIRST), player(ALLY), 4);
    stand_for(5000);
    ck_assert_uint_eq(order(FIRST)->target, ALLY);
    step();
    ck_assert_uint_eq(order(FIRST)->target, HERO);
}
END_TEST

START_TEST(a_crowd_spreads_over_the_players)
{
    set_stage("");
    join(ALLY, 10, 0);
    for (uint32_t id = FIRST; id <= 12; id++)
        attacker(id, "grunt", 4, 0);
    step();
    ck_assert_int_eq(player(HERO)->followers, 8);
    ck_assert_int_eq(player(ALLY)->followers, 4);
}
END_TEST

START_TEST(a_player_who_joins_draws_the_waiters)
{
    set_stage("grid_capacity: 1");
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", 8, 0);
    play_for(3000);
    join(ALLY, 10, 0);
    step();
    ck_assert_uint_eq(order(SECOND)->target, ALLY);
    ck_assert_int_eq(holders(), 2);
}
END_TEST

START_TEST(a_taunt_overrides_a_request_until_it_wears_off)
{
    a_follower_between_two();
    stage_request(&stage, enemy(FIRST), REQUEST_ATTACK, player(HERO));
    stage_taunt(&stage, enemy(FIRST), player(ALLY), stage.now + 1000);
    stand_for(1000);
    ck_assert_uint_eq(order(FIRST)->target, ALLY);
    step();
    ck_assert_uint_eq(order(FIRST)->target, HERO);
}
END_TEST

START_TEST(an_unreachable_target_is_swapped_for_another)
{
    three_on_the_hero();
    stage_target_unreachable(&stage, enemy(FIRST), player(HERO), stage.now + 5000);
    stand_for(2 * FRAME_MS);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_uint_eq(order(FIRST)->target, ALLY);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, enemies_turn_to_the_ally_when_their_target_dies);
    tcase_add_test(tests, enemies_turn_to_the_ally_when_their_target_leaves);
    tcase_add_test(tests, enemies_idle_until_someone_stands_again);
    tcase_add_test(tests, a_target_is_kept_until_another_is_much_nearer);
    tcase_add_test(tests, a_new_target_is_kept_for_a_while);
    tcase_add_test(tests, a_holder_keeps_its_target);
    tcase_add_test(tests, damage_draws_an_enemy_until_it_is_forgotten);
    tcase_add_test(tests, a_crowd_spreads_over_the_players);
    tcase_add_test(tests, a_player_who_joins_draws_the_waiters);
    tcase_add_test(tests, a_taunt_overrides_a_request_until_it_wears_off);
    tcase_add_test(tests, an_unreachable_target_is_swapped_for_another);
}
