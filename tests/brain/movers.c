/* In real time: brains in turrets, flyers and healers, and brains that meet pets. */
#include "brain/level.h"

#define TURRET "turret: {movement: static, class: ranged, health: 100, brain: true},"

static const char *ticket_of(uint32_t id)
{
    const struct enemy *holder = enemy(id);
    return holder->sent.order.ticket ? holder->type->attacks[holder->ticket.attack]->name : "none";
}

START_TEST(a_turret_neither_patrols_nor_flees_nor_seeks_cover)
{
    open_level((struct level){.drawing = "H..............a...=.1\n", .enemies = TURRET});
    spawn(FIRST, "turret", mark('1'));
    stand_for(3000);
    assert_order(FIRST, IDLE, BRAIN);

    set_health(FIRST, 10);
    move(HERO, mark('a'));
    stand_for(1000);
    assert_state(FIRST, APPROACH);
    ck_assert(!enemy(FIRST)->wants.has_post);
    ck_assert_str_eq(ticket_of(FIRST), "shot");
}
END_TEST

START_TEST(a_turret_that_is_found_resting_fights_again)
{
    open_level((struct level){.drawing = "h#H..1\n", .enemies = TURRET});
    spawn(FIRST, "turret", mark('1'));
    set_health(FIRST, 10);
    stand_for(THOUGHT_MS);
    move(HERO, mark('h'));
    stand_for(THOUGHT_MS);
    assert_state(FIRST, RESTORATION);
    move(HERO, mark('H'));
    stand_for(THOUGHT_MS);
    assert_state(FIRST, APPROACH);
}
END_TEST

START_TEST(a_turret_prefers_whom_it_can_hit_to_the_weakest)
{
    open_level((struct level){.drawing = "A........1.....H\n", .enemies = TURRET});
    set_health(ALLY, 1);
    spawn(FIRST, "turret", mark('1'));
    stand_for(1000);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, HERO);
}
END_TEST

START_TEST(a_hurt_flyer_hides_beyond_the_water)
{
    open_level(
        (struct level){.drawing = "########c#\n"
                                  "H..1~~~~..\n",
                       .enemies = "bat: {movement: fly, health: 100, brain: {rage_chance: 0}},"});
    spawn(FIRST, "bat", mark('1'));
    set_health(FIRST, 20);
    play_for(4000);
    assert_state(FIRST, RESTORATION);
    assert_near(position(FIRST), mark('c'), 0.01);
}
END_TEST

START_TEST(a_shooter_takes_no_cover_that_is_too_near_for_its_shot)
{
    open_level((struct level){.drawing = "H.=a.=b.\n"
                                         "...1....\n"
                                         "........\n"
                                         "........\n"
                                         "........\n"
                                         "........\n",
                              .enemies = "mortar: {class: ranged, health: 100, brain: true,"
                                         " attacks: [{use: shot, min_reach_m: 4}]},"});
    spawn(FIRST, "mortar", mark('1'));
    play_for(2000);
    assert_near(post(FIRST), mark('b'), 0.01);
    assert_near(position(FIRST), mark('b'), 0.01);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_str_eq(ticket_of(FIRST), "shot");
}
END_TEST

START_TEST(a_healer_goes_to_the_hurt_and_never_rages)
{
    open_level((struct level){.drawing = "H2.........1\n",
                              .enemies = TURRET "healer: {health: 100, attacks: [mend],"
                                                " brain: {rage_chance: 1, retreat_ratio: 0}},",
                              .open_ground = _i});
    spawn(FIRST, "healer", mark('1'));
    spawn(SECOND, "turret", mark('2'));
    set_health(FIRST, 10);
    set_health(SECOND, 60);
    play_for(6000);
    assert_state(FIRST, AGGRESSION);
    assert_order(FIRST, WAIT, NO_ATTACK);
    ck_assert_str_eq(ticket_of(FIRST), "mend");
    ck_assert_uint_eq(enemy(FIRST)->ticket.beneficiary, SECOND);
}
END_TEST

START_TEST(a_brain_fights_a_pet_and_turns_to_its_owner_when_it_falls)
{
    open_level((struct level){.drawing = "H......p.1\n"});
    apply(
        (struct event){.kind = EVENT_ALLY, .actor = ALLY, .player = HERO, .ally = {100, 0.5F, 0}});
    move(ALLY, mark('p'));
    spawn(FIRST, "orc", mark('1'));
    stand_for(1000);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, ALLY);
    set_health(ALLY, 0);
    stand_for(1000);
    ck_assert_uint_eq(enemy(FIRST)->sent.order.target, HERO);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_turret_neither_patrols_nor_flees_nor_seeks_cover);
    tcase_add_test(tests, a_turret_that_is_found_resting_fights_again);
    tcase_add_test(tests, a_turret_prefers_whom_it_can_hit_to_the_weakest);
    tcase_add_test(tests, a_hurt_flyer_hides_beyond_the_water);
    tcase_add_test(tests, a_shooter_takes_no_cover_that_is_too_near_for_its_shot);
    tcase_add_loop_test(tests, a_healer_goes_to_the_hurt_and_never_rages, 0, 2);
    tcase_add_test(tests, a_brain_fights_a_pet_and_turns_to_its_owner_when_it_falls);
}
