/* Pets, levels and threat. */
#include "sdk/troupe.h"

static void surround_each_with_two(struct troupe *troupe)
{
    for (rm_id i = 0; i < 6; i++)
        enter(troupe, FIRST + i, "grunt", 6 * (float)(i % 3) - 6, i < 3 ? 2 : -2);
}

static void win(struct troupe *troupe)
{
    ck_assert_ok(rm_close(troupe->fight, RM_VICTORY));
    relay_mend(troupe->game.relay);
    await_event(&troupe->game, RM_EVENT_RECORDED);
}

static const char *results(void)
{
    return stored("SELECT group_concat(printf('%s %s %g %g', player, enemies, party, difficulty))"
                  " FROM fight_history");
}

START_TEST(two_pets_share_their_owners_budget_and_are_no_part_of_the_party)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    add_pet(troupe, DOG, -6, 0);
    add_pet(troupe, CAT, 6, 0);
    surround_each_with_two(troupe);
    perform(troupe, 1000);
    troupe->bodies[HERO].health -= 5;
    troupe->bodies[DOG].health -= 10;
    perform(troupe, 14000);

    ck_assert_int_eq(troupe->most_at_once, 2);
    ck_assert(count_swings_at(troupe, DOG) > 0 && count_swings_at(troupe, CAT) > 0);
    ck_assert_ptr_eq(rm_capacity_of(troupe->fight, DOG), rm_capacity_of(troupe->fight, HERO));
    if (_i == BROKEN)
        lose_link(troupe); /* so the SDK works the result out */
    win(troupe);
    ck_assert_str_eq(results(), "alice grunt:6 1 0.25");
    troupe_end(troupe);
}
END_TEST

START_TEST(two_guests_in_their_place_bring_budgets_of_their_own)
{
    struct troupe *troupe = troupe_start(PROMPT, NULL);
    add_friend(troupe, DOG, NULL, -6, 0);
    add_friend(troupe, CAT, NULL, 6, 0);
    surround_each_with_two(troupe);
    perform(troupe, 2000);
    ck_assert_int_eq(troupe->most_at_once, 6);
    win(troupe);
    ck_assert_str_eq(results(), "alice grunt:6 3 0");
    troupe_end(troupe);
}
END_TEST

START_TEST(a_fallen_pet_is_spared_at_once_and_its_owner_is_next)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    add_pet(troupe, DOG, 5, 0);
    enter(troupe, FIRST, "grunt", 7, 0);
    await_offer(troupe, FIRST, "jab");
    ck_assert_str_eq(words_for(troupe, FIRST),
                     "attacking: jab once in reach; going for ally 13 of player 1");

    troupe->bodies[DOG].health = 0;
    ck_assert_ok(rm_set_actor(troupe->fight, DOG, troupe->bodies[DOG].position, 0));
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 3000);
    ck_assert_int_eq(count_swings_at(troupe, DOG), 0);
    ck_assert_int_gt(count_swings_at(troupe, HERO), 0);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_pet_leaves_with_its_owner)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    add_friend(troupe, FRIEND, "bob", 0, 4);
    add_pet(troupe, DOG, 5, 0);
    enter(troupe, FIRST, "grunt", 7, 0);
    await_offer(troupe, FIRST, "jab");

    leave(troupe, HERO);
    troupe->bodies[DOG].is_present = false;
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    ck_assert_int_eq(rm_remove(troupe->fight, DOG), RM_ERROR_UNKNOWN_ACTOR);
    await_offer(troupe, FIRST, "jab");
    ck_assert_uint_eq(rm_begin_attack(troupe->fight, FIRST)->target, FRIEND);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_full_pack_of_pets_arrives_in_one_frame_and_one_more_is_refused)
{
    struct troupe *troupe = troupe_start(PROMPT, NULL);
    rm_ally pet = {.size = sizeof pet, .owner = HERO, .max_health = 1};
    for (rm_id i = 0; i < 48; i++)
        ck_assert_ok(rm_add_ally(troupe->fight, 100 + i, &pet));
    ck_assert_int_eq(rm_add_ally(troupe->fight, 99, &pet), RM_ERROR_FULL);
    enter(troupe, FIRST, "grunt", 2, 0);
    ck_assert_ok(rm_set_target(troupe->fight, FIRST, 147));
    troupe->bodies[FIRST].refrains = true;
    perform(troupe, 250);
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->target, 147);

    ck_assert_int_eq(rm_set_difficulty(troupe->fight, 147, 0.5), RM_ERROR_INVALID);
    pet.owner = 147;
    ck_assert_int_eq(rm_add_ally(troupe->fight, 99, &pet), RM_ERROR_INVALID);
    pet.owner = FIRST;
    ck_assert_int_eq(rm_add_ally(troupe->fight, 99, &pet), RM_ERROR_UNKNOWN_ACTOR);
    ck_assert_int_eq(rm_add_ally(troupe->fight, 99, NULL), RM_ERROR_INVALID);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_level_scales_the_damage_and_is_named_in_the_result)
{
    const rm_encounter_options roomy = {.size = sizeof roomy, .stage = "roomy"};
    struct troupe *troupe = troupe_start(_i, &roomy);
    enter_at_level(troupe, FIRST, "wolf", (rm_vec3){2, 0, 0}, 0);
    enter_at_level(troupe, SECOND, "wolf", (rm_vec3){-2, 0, 0}, 5);
    enter_at_level(troupe, THIRD, "wolf", (rm_vec3){0, 2, 0}, 5);
    ck_assert_int_eq(rm_spawn_at_level(troupe->fight, FOURTH, "wolf", ORIGIN, 1001),
                     RM_ERROR_INVALID);
    perform(troupe, 500);
    leave(troupe, THIRD);
    perform(troupe, 3000);

    ck_assert_float_eq(first_swing(troupe, FIRST, "jab", 2000)->attack.damage, 1);
    ck_assert_float_eq(first_swing(troupe, SECOND, "jab", 2000)->attack.damage, 8);
    if (_i == LATE)
        lose_link(troupe);
    win(troupe);
    ck_assert_str_eq(results(), "alice wolf+wolf:2@5 1 0");
    troupe_end(troupe);
}
END_TEST

/* FIRST stays nearer to the HERO than to their FRIEND. */
static struct troupe *between_two_players(enum link_quality quality)
{
    struct troupe *troupe = troupe_start(quality, NULL);
    add_friend(troupe, FRIEND, "bob", 6, 0);
    enter(troupe, FIRST, "grunt", 2, 0);
    troupe->bodies[FIRST].stays = true;
    perform(troupe, 875);
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->target, HERO);
    return troupe;
}

START_TEST(a_healer_draws_an_enemy_and_loses_it_by_vanishing)
{
    struct troupe *troupe = between_two_players(_i);
    ck_assert_ok(rm_adjust_threat(troupe->fight, 0, FRIEND, 1, ENEMY_HEALTH));
    perform(troupe, 2000);
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->target, FRIEND);

    troupe->bodies[FRIEND].position.x = 8;
    ck_assert_ok(rm_adjust_threat(troupe->fight, FIRST, FRIEND, 0, 0));
    perform(troupe, 1000);
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->target, HERO);

    ck_assert_int_eq(rm_adjust_threat(troupe->fight, 0, FRIEND, -1, 0), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_adjust_threat(troupe->fight, 0, FRIEND, 1, -1), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_adjust_threat(troupe->fight, 0, FIRST, 1, 1), RM_ERROR_UNKNOWN_ACTOR);
    troupe_end(troupe);
}
END_TEST

START_TEST(the_last_of_many_threats_in_an_outage_is_heard)
{
    struct troupe *troupe = between_two_players(PROMPT);
    lose_link(troupe);
    for (int i = 0; i < 600; i++)
        ck_assert_ok(rm_adjust_threat(troupe->fight, 0, HERO, 1, 0.001F));
    ck_assert_ok(rm_adjust_threat(troupe->fight, 0, FRIEND, 1, 2 * ENEMY_HEALTH));
    regain_link(troupe);
    perform(troupe, 1000);
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->target, FRIEND);
    troupe_end(troupe);
}
END_TEST

void add_tests(TCase *tests)
{
    add_story(tests, two_pets_share_their_owners_budget_and_are_no_part_of_the_party);
    tcase_add_test(tests, two_guests_in_their_place_bring_budgets_of_their_own);
    add_story(tests, a_fallen_pet_is_spared_at_once_and_its_owner_is_next);
    add_story(tests, a_pet_leaves_with_its_owner);
    tcase_add_test(tests, a_full_pack_of_pets_arrives_in_one_frame_and_one_more_is_refused);
    add_story(tests, a_level_scales_the_damage_and_is_named_in_the_result);
    add_story(tests, a_healer_draws_an_enemy_and_loses_it_by_vanishing);
    tcase_add_test(tests, the_last_of_many_threats_in_an_outage_is_heard);
}
