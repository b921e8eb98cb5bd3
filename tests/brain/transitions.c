/* Each way from one state to another, brought about by what happens in a fight-> */
#include "brain/level.h"

#define CALM "rage_chance: 0"
#define HOT_HEADED "rage_chance: 1"
#define LONG_ENOUGH_TO_RAGE_MS 60000

/* The hero sees `e` through the doorway `d`. Nobody in the west room sees `o`. */
static const char rooms[] = "......#......#.\n"
                            "......#......#.\n"
                            "..e...d..H...#o\n"
                            "......#......#.\n"
                            "......#......#.\n";

static const enum brain_state fighting_states[] = {BRAIN_AGGRESSION, BRAIN_APPROACH, BRAIN_RAGE,
                                                   BRAIN_RETREAT};

static void meet(const char *type, const char *brain)
{
    open_level((struct level){.drawing = rooms, .brain = brain});
    spawn(FIRST, type, mark('e'));
}

static void shut_door(void)
{
    set_ground(mark('d'), GROUND_WALL);
}

/* It is left with 60 health: neither hurt nor outmatched. */
static void bring_to(enum brain_state state)
{
    meet(state == BRAIN_APPROACH ? "sniper" : "orc", state == BRAIN_RAGE ? HOT_HEADED : CALM);
    set_health(FIRST, state == BRAIN_RETREAT ? 40 : 60);
    stand_for(state == BRAIN_RAGE ? LONG_ENOUGH_TO_RAGE_MS : 2 * THOUGHT_MS);
    set_health(FIRST, 60);
    ck_assert_int_eq(enemy(FIRST)->agent->mind.state, state);
}

static void bring_to_rest_from(enum brain_state state)
{
    bring_to(state);
    set_health(FIRST, 49);
    shut_door();
    stand_for(THOUGHT_MS);
    assert_state(FIRST, RESTORATION);
}

START_TEST(on_sight_a_melee_enemy_turns_to_aggression_and_a_ranged_one_to_approach)
{
    meet("orc", CALM);
    spawn(SECOND, "sniper", vec2_add(mark('e'), (struct vec2){1, 0}));
    shut_door();
    stand_for(1000);
    assert_state(FIRST, READINESS);
    assert_state(SECOND, READINESS);

    set_ground(mark('d'), GROUND_FLOOR);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, AGGRESSION);
    assert_state(SECOND, APPROACH);
    play_for(3000);
    assert_order(FIRST, ATTACK, GRANTED);
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_player_beyond_its_sight_is_not_noticed)
{
    meet("orc", "sight_m: 6.9");
    stand_for(1000);
    assert_state(FIRST, READINESS);
    move(HERO, vec2_add(mark('H'), (struct vec2){-0.2F, 0}));
    stand_for(THOUGHT_MS);
    assert_state(FIRST, AGGRESSION);
}
END_TEST

START_TEST(a_blow_from_out_of_sight_rouses_it)
{
    meet("orc", "sight_m: 2");
    stand_for(1000);
    stage_enemy_hurt(&fight->stage, enemy(FIRST), player(HERO), 1);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, AGGRESSION);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, HERO);
}
END_TEST

/* In its first second of aggression, out of 200 seeds. */
static int rages_at(float health)
{
    int rages = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        open_level((struct level){
            .drawing = rooms, .brain = HOT_HEADED ", retreat_ratio: 0", .seed = seed});
        spawn(FIRST, "orc", mark('e'));
        set_health(FIRST, health);
        stand_for(FRAME_MS + 1000);
        rages += enemy(FIRST)->agent->mind.state == BRAIN_RAGE;
    }
    return rages;
}

/* Five thoughts give 1 - (1 - lost / 5)^5; the margin is three standard deviations. */
START_TEST(aggression_turns_to_rage_more_often_as_health_falls)
{
    ck_assert_int_eq(rages_at(100), 0);
    ck_assert_float_eq_tol(rages_at(80), 200 * 0.185, 17);
    ck_assert_float_eq_tol(rages_at(20), 200 * 0.582, 21);
}
END_TEST

START_TEST(approach_never_turns_to_rage)
{
    meet("sniper", HOT_HEADED);
    set_health(FIRST, 41);
    stand_for(LONG_ENOUGH_TO_RAGE_MS);
    assert_state(FIRST, APPROACH);
}
END_TEST

START_TEST(aggression_and_approach_retreat_from_two_and_a_half_times_their_health)
{
    bring_to(fighting_states[_i]);
    play_for(2000);
    set_health(FIRST, 40.5F);
    stand_for(1000);
    assert_order(FIRST, ATTACK, GRANTED);

    set_health(FIRST, 40);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, RETREAT);
    assert_order(FIRST, ROAM, BRAIN);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.ticket, 0);
}
END_TEST

START_TEST(the_retreat_ratio_is_settable_and_zero_never_flees)
{
    const int ratios[] = {10, 11, 0};
    meet("orc", format(CALM ", retreat_ratio: %d", ratios[_i]));
    set_health(FIRST, 10);
    stand_for(1000);
    ck_assert_int_eq(enemy(FIRST)->agent->mind.state, _i == 0 ? BRAIN_RETREAT : BRAIN_AGGRESSION);
}
END_TEST

START_TEST(rage_never_retreats)
{
    bring_to(BRAIN_RAGE);
    set_health(FIRST, 1);
    stand_for(5000);
    assert_state(FIRST, RAGE);
}
END_TEST

START_TEST(every_fighting_state_rests_when_hurt_and_out_of_sight)
{
    bring_to_rest_from(fighting_states[_i]);
    struct modifiers modifiers = brain_modifiers(enemy(FIRST));
    ck_assert_float_eq(modifiers.healing, 0.1F);
    ck_assert_float_eq(modifiers.damage, 1);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, 0);
}
END_TEST

START_TEST(no_fighting_state_rests_in_plain_sight)
{
    bring_to(fighting_states[_i]);
    set_health(FIRST, 49);
    stand_for(2000);
    ck_assert_int_eq(enemy(FIRST)->agent->mind.state, fighting_states[_i]);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).healing, 0);
}
END_TEST

START_TEST(every_fighting_state_returns_to_readiness_once_it_forgets)
{
    bring_to(fighting_states[_i]);
    move(HERO, mark('o'));
    stand_for(8000 - 2 * THOUGHT_MS);
    ck_assert_int_eq(enemy(FIRST)->agent->mind.state, fighting_states[_i]);
    stand_for(3 * THOUGHT_MS);
    assert_state(FIRST, READINESS);
}
END_TEST

START_TEST(every_fighting_state_returns_to_readiness_when_the_last_player_goes)
{
    bring_to(fighting_states[_i / 2]);
    if (_i % 2)
        set_health(HERO, 0);
    else
        remove_actor(HERO);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, READINESS);
}
END_TEST

START_TEST(restoration_turns_to_retreat_when_its_cover_fails)
{
    bring_to_rest_from(BRAIN_AGGRESSION);
    set_ground(mark('d'), GROUND_FLOOR);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, RETREAT);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).healing, 0);
}
END_TEST

START_TEST(restoration_turns_to_readiness_when_healed)
{
    bring_to_rest_from(BRAIN_AGGRESSION);
    set_health(FIRST, 94);
    stand_for(10000);
    assert_state(FIRST, RESTORATION);
    set_health(FIRST, 95);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, READINESS);
}
END_TEST

START_TEST(a_stunned_enemy_does_not_think)
{
    bring_to(BRAIN_AGGRESSION);
    stage_stun(&fight->stage, enemy(FIRST), fight->stage.now + 1000);
    set_health(FIRST, 10);
    stand_for(1000);
    assert_state(FIRST, AGGRESSION);
    stand_for(THOUGHT_MS);
    assert_state(FIRST, RETREAT);
}
END_TEST

START_TEST(a_request_overrides_the_brain_until_it_is_lifted)
{
    bring_to_rest_from(BRAIN_AGGRESSION);
    set_ground(mark('d'), GROUND_FLOOR);
    request(FIRST, REQUEST_ATTACK);
    set_health(FIRST, 10);
    play_for(3000);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).healing, 0);

    request(FIRST, REQUEST_NONE);
    stand_for(2 * THOUGHT_MS);
    assert_state(FIRST, RETREAT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, on_sight_a_melee_enemy_turns_to_aggression_and_a_ranged_one_to_approach);
    tcase_add_test(tests, a_player_beyond_its_sight_is_not_noticed);
    tcase_add_test(tests, a_blow_from_out_of_sight_rouses_it);
    tcase_add_test(tests, aggression_turns_to_rage_more_often_as_health_falls);
    tcase_add_test(tests, approach_never_turns_to_rage);
    tcase_add_loop_test(
        tests, aggression_and_approach_retreat_from_two_and_a_half_times_their_health, 0, 2);
    tcase_add_loop_test(tests, the_retreat_ratio_is_settable_and_zero_never_flees, 0, 3);
    tcase_add_test(tests, rage_never_retreats);
    tcase_add_loop_test(tests, every_fighting_state_rests_when_hurt_and_out_of_sight, 0, 4);
    tcase_add_loop_test(tests, no_fighting_state_rests_in_plain_sight, 0, 4);
    tcase_add_loop_test(tests, every_fighting_state_returns_to_readiness_once_it_forgets, 0, 4);
    tcase_add_loop_test(tests, every_fighting_state_returns_to_readiness_when_the_last_player_goes,
                        0, 8);
    tcase_add_test(tests, restoration_turns_to_retreat_when_its_cover_fails);
    tcase_add_test(tests, restoration_turns_to_readiness_when_healed);
    tcase_add_test(tests, a_stunned_enemy_does_not_think);
    tcase_add_test(tests, a_request_overrides_the_brain_until_it_is_lifted);
}
