/* Who is in the fight, and who may ask for a right. */
#include "stage/scene.h"

static void a_chase_to_the_end_of_the_leash(void)
{
    set_stage("leash_m: 20");
    attacker(FIRST, "grunt", 2, 0);
    step();
    move(HERO, 21, 0);
    play_for(6000);
    assert_order(FIRST, ATTACK, GRANTED);
}

START_TEST(melee_does_not_reach_the_floor_above_but_arrows_do)
{
    set_stage("");
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "archer", 5, 0);
    player(HERO)->body.height = 3;
    step();
    assert_order(FIRST, PURSUE, OTHER_LEVEL);
    assert_order(SECOND, ATTACK, GRANTED);
    enemy(FIRST)->body.height = 1.5F;
    step();
    assert_order(FIRST, ATTACK, GRANTED);
}
END_TEST

START_TEST(one_that_cannot_reach_gives_way_and_tries_again_later)
{
    set_stage("grid_capacity: 1");
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", -3, 0);
    step();
    stage_target_unreachable(&stage, enemy(FIRST), player(HERO), stage.now + 1000);
    stand_for(1000);
    assert_order(FIRST, WAIT, UNREACHABLE);
    assert_order(SECOND, ATTACK, GRANTED);
    step();
    assert_order(FIRST, WAIT, GRID_FULL);
}
END_TEST

START_TEST(a_pursuer_never_takes_the_right)
{
    set_stage("");
    spawn(FIRST, "grunt", 2, 0);
    stage_request(&stage, enemy(FIRST), REQUEST_PURSUE, NULL);
    play_for(5000);
    assert_order(FIRST, WAIT, ONLY_PURSUING);
    ck_assert_int_eq(ring(FIRST), RING_BUFFER);
}
END_TEST

START_TEST(a_guard_wakes_when_a_player_comes_near_or_hurts_it)
{
    set_stage("");
    spawn(FIRST, "guard", 7, 0);
    spawn(SECOND, "guard", -7, 0);
    step();
    assert_order(FIRST, IDLE, NO_REQUEST);
    move(HERO, 1.5F, 0);
    step();
    assert_order(FIRST, ATTACK, GRANTED);
    assert_order(SECOND, IDLE, NO_REQUEST);
    stage_enemy_hurt(&stage, enemy(SECOND), player(HERO), 1);
    step();
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_leashed_enemy_walks_home_and_fights_again_there)
{
    a_chase_to_the_end_of_the_leash();
    move(HERO, 23, 0);
    step();
    assert_order(FIRST, RETURN, LEASHED);
    play_for(10000);
    assert_order(FIRST, IDLE, LEASHED);
    ck_assert(vec2_within(enemy(FIRST)->body.position, (struct vec2){2, 0}, 1));
    move(HERO, 5, 0);
    step();
    assert_order(FIRST, ATTACK, GRANTED);
}
END_TEST

START_TEST(recent_damage_lifts_the_leash)
{
    a_chase_to_the_end_of_the_leash();
    move(HERO, 23, 0);
    stage_enemy_hurt(&stage, enemy(FIRST), player(HERO), 1);
    play_for(5000);
    assert_order(FIRST, ATTACK, GRANTED);
    step();
    assert_order(FIRST, RETURN, LEASHED);
}
END_TEST

START_TEST(a_player_beyond_the_leash_does_not_shield_one_within_it)
{
    a_chase_to_the_end_of_the_leash();
    join(ALLY, 14, 0);
    move(HERO, 23, 0);
    play_for(1000);
    ck_assert_uint_eq(order(FIRST)->target, ALLY);
}
END_TEST

START_TEST(one_provoked_while_resting_follows_the_fight_again)
{
    a_chase_to_the_end_of_the_leash();
    move(HERO, 23, 0);
    step();
    stage_taunt(&stage, enemy(FIRST), player(HERO), stage.now + 500);
    stand_for(500);
    assert_order(FIRST, ATTACK, GRANTED);
    stage_remove_target(&stage, player(HERO));
    step();
    assert_order(FIRST, IDLE, NO_TARGET);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, melee_does_not_reach_the_floor_above_but_arrows_do);
    tcase_add_test(tests, one_that_cannot_reach_gives_way_and_tries_again_later);
    tcase_add_test(tests, a_pursuer_never_takes_the_right);
    tcase_add_test(tests, a_guard_wakes_when_a_player_comes_near_or_hurts_it);
    tcase_add_test(tests, a_leashed_enemy_walks_home_and_fights_again_there);
    tcase_add_test(tests, recent_damage_lifts_the_leash);
    tcase_add_test(tests, a_player_beyond_the_leash_does_not_shield_one_within_it);
    tcase_add_test(tests, one_provoked_while_resting_follows_the_fight_again);
}
