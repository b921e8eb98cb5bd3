/* Whom a brain goes for, in a rage too. */
#include "brain/level.h"

/* From `e`, the hero is 4 m away and the ally 7 m: a quarter of its sight further. */
static const char field[] = ".............\n"
                            ".H.n.e......A\n"
                            ".............\n";

static void meet(const char *brain, bool turn_based)
{
    open_level((struct level){.drawing = field, .brain = brain, .turn_based = turn_based});
    spawn(FIRST, "orc", mark('e'));
}

/* Its target is then chosen by score alone: it holds no right that would commit it. */
static uint32_t choice_from_e(void)
{
    move(FIRST, mark('e'));
    struct turn turn = turn_of(FIRST);
    ck_assert_int_gt(turn.blow_count, 0);
    return turn.blows[0].target;
}

static void enrage(void)
{
    set_health(FIRST, 60);
    stand_for(60000);
    assert_state(FIRST, RAGE);
}

START_TEST(it_weighs_distance_against_health)
{
    static const struct {
        float bias, allys_health;
        uint32_t target;
    } cases[] = {
        {0.5F, 100, HERO}, {0.5F, 55, HERO}, {0.5F, 45, ALLY}, {0, 1, HERO}, {1, 70, ALLY}};
    meet(format("weakness_bias: %g", cases[_i].bias), false);
    set_health(ALLY, cases[_i].allys_health);
    stand_for(FRAME_MS);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, cases[_i].target);
}
END_TEST

START_TEST(a_player_behind_a_wall_is_not_scored)
{
    meet("", false);
    set_ground(mark('n'), GROUND_WALL);
    stand_for(FRAME_MS);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, ALLY);
}
END_TEST

START_TEST(it_changes_target_only_for_a_clearly_better_one)
{
    meet("", true);
    ck_assert_uint_eq(choice_from_e(), HERO);
    set_health(ALLY, 25);
    ck_assert_uint_eq(choice_from_e(), HERO);
    set_health(ALLY, 15);
    ck_assert_uint_eq(choice_from_e(), ALLY);
}
END_TEST

START_TEST(a_holder_keeps_its_target_until_they_fall)
{
    meet("", false);
    stand_for(THOUGHT_MS);
    assert_order(FIRST, ATTACK, GRANTED);
    set_health(ALLY, 1);
    stand_for(1000);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, HERO);
    set_health(HERO, 0);
    stand_for(THOUGHT_MS);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, ALLY);
}
END_TEST

START_TEST(a_taunt_outweighs_the_score)
{
    meet("", true);
    stage_taunt(&fight->stage, enemy(FIRST), player(ALLY), 1000);
    ck_assert_uint_eq(choice_from_e(), ALLY);
}
END_TEST

START_TEST(rage_hits_harder_and_has_less_armour)
{
    meet("rage_chance: 1, rage_damage: 3, rage_armour: 0.25", false);
    stand_for(1000);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).damage, 1);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).armour, 1);
    enrage();
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).damage, 3);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).armour, 0.25F);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).healing, 0);
}
END_TEST

START_TEST(rage_turns_on_a_nearer_fellow_until_that_falls)
{
    meet("rage_chance: 1", false);
    enrage();
    spawn(SECOND, "grunt", mark('n'));
    stand_for(THOUGHT_MS);
    ck_assert_uint_eq(enemy(FIRST)->agent->mind.victim, SECOND);
    assert_order(FIRST, ROAM, BRAIN);
    assert_near(post(FIRST), position(SECOND), 1 + 2.2);

    set_health(SECOND, 0);
    stand_for(THOUGHT_MS);
    ck_assert_uint_eq(enemy(FIRST)->agent->mind.victim, 0);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, HERO);
}
END_TEST

START_TEST(rage_spares_a_fellow_who_is_further_than_a_player)
{
    meet("rage_chance: 1", false);
    spawn(SECOND, "grunt", vec2_add(mark('e'), (struct vec2){4.5F, 0}));
    enrage();
    ck_assert_uint_eq(enemy(FIRST)->agent->mind.victim, 0);
}
END_TEST

START_TEST(a_request_ends_a_rage)
{
    meet("rage_chance: 1", false);
    spawn(SECOND, "grunt", mark('n'));
    enrage();
    request(FIRST, REQUEST_WITHDRAW);
    stand_for(FRAME_MS);
    ck_assert(enemy(FIRST)->sent.changed);
    ck_assert_uint_eq(enemy(FIRST)->agent->mind.victim, 0);
    ck_assert_float_eq(brain_modifiers(enemy(FIRST)).damage, 1);
}
END_TEST

START_TEST(in_turns_rage_strikes_the_nearest_however_weak_another_is)
{
    meet("rage_chance: 1, retreat_ratio: 0", true);
    set_health(FIRST, 1);
    set_health(ALLY, 1);
    ck_assert_uint_eq(choice_from_e(), ALLY);
    for (int i = 0; i < 5; i++)
        choice_from_e();
    assert_state(FIRST, RAGE);
    ck_assert_uint_eq(choice_from_e(), HERO);
    ck_assert_float_eq(turn_of(FIRST).blows[0].damage, 1.5F);

    spawn(SECOND, "grunt", mark('n'));
    ck_assert_uint_eq(choice_from_e(), SECOND);
}
END_TEST

START_TEST(a_turn_follows_the_games_request)
{
    const char *const types[] = {"grunt", "orc"};
    open_level((struct level){.drawing = field, .turn_based = true});
    set_ground(mark('n'), GROUND_WALL);
    set_health(ALLY, 0);
    spawn(FIRST, types[_i], mark('e'));
    request(FIRST, REQUEST_WITHDRAW);
    ck_assert_int_eq(turn_of(FIRST).points_left, 8);

    request(FIRST, REQUEST_PURSUE);
    struct turn turn = turn_of(FIRST);
    ck_assert_int_gt(turn.step_count, 0);
    ck_assert_int_eq(turn.blow_count, 0);

    request(FIRST, REQUEST_ATTACK);
    ck_assert_uint_eq(choice_from_e(), HERO);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_weighs_distance_against_health, 0, 5);
    tcase_add_test(tests, a_player_behind_a_wall_is_not_scored);
    tcase_add_test(tests, it_changes_target_only_for_a_clearly_better_one);
    tcase_add_test(tests, a_holder_keeps_its_target_until_they_fall);
    tcase_add_test(tests, a_taunt_outweighs_the_score);
    tcase_add_test(tests, rage_hits_harder_and_has_less_armour);
    tcase_add_test(tests, rage_turns_on_a_nearer_fellow_until_that_falls);
    tcase_add_test(tests, rage_spares_a_fellow_who_is_further_than_a_player);
    tcase_add_test(tests, a_request_ends_a_rage);
    tcase_add_test(tests, in_turns_rage_strikes_the_nearest_however_weak_another_is);
    tcase_add_loop_test(tests, a_turn_follows_the_games_request, 0, 2);
}
