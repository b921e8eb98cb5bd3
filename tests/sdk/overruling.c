/* The game disables, declines and reports attacks. */
#include "sdk/troupe.h"

static struct troupe *offered(enum link_quality quality, const char *type, const char *attack)
{
    struct troupe *troupe = troupe_start(quality, NULL);
    enter(troupe, FIRST, type, 2, 0);
    await_offer(troupe, FIRST, attack);
    troupe->bodies[FIRST].refrains = false;
    return troupe;
}

static void counter_attack(struct troupe *troupe, rm_id enemy)
{
    ck_assert_ok(rm_report_attack(troupe->fight, enemy, "riposte", HERO));
    troupe->bodies[enemy].swing_ends_ms = time_of(troupe) + 1000;
}

START_TEST(a_disabled_attack_is_withheld_at_once_and_until_it_is_enabled)
{
    struct troupe *troupe = offered(_i, "necromancer", "raise");
    int64_t disabled_ms = time_of(troupe);
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "Raise", false));
    ck_assert_ptr_null(rm_order_for(troupe->fight, FIRST)->attack);
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    perform(troupe, 4000);
    ck_assert_int_eq(count_swings(troupe, FIRST, "raise", disabled_ms), 0);
    ck_assert_int_ge(count_swings(troupe, FIRST, "jab", disabled_ms), 3);
    ck_assert_contains(words_for(troupe, FIRST), "; Raise is disabled");

    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "RAISE", true));
    perform(troupe, 2000);
    ck_assert_int_gt(count_swings(troupe, FIRST, "raise", disabled_ms), 0);
    troupe_end(troupe);
}
END_TEST

START_TEST(an_attack_that_is_enabled_again_within_the_frame_is_kept)
{
    struct troupe *troupe = offered(_i, "grunt", "jab");
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "jab", false));
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "jab", true));
    troupe->bodies[FIRST].refrains = true;
    perform(troupe, 500);
    ck_assert_ptr_nonnull(rm_begin_attack(troupe->fight, FIRST));
    troupe_end(troupe);
}
END_TEST

START_TEST(an_enemy_with_every_attack_disabled_gives_its_right_away)
{
    struct troupe *troupe = offered(_i, "grunt", "jab");
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "jab", false));
    perform(troupe, 1500);
    ck_assert_int_eq(rm_order_for(troupe->fight, FIRST)->reason, RM_REASON_NO_ATTACK);
    ck_assert_contains(words_for(troupe, FIRST),
                       ": has no attack that it may use on a foe now; jab is disabled");
    ck_assert_int_eq(rm_capacity_of(troupe->fight, HERO)->grid_free, 2);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_declined_attack_returns_after_its_pause_and_others_go_on)
{
    struct troupe *troupe = offered(_i, "necromancer", "raise");
    int64_t declined_ms = time_of(troupe);
    ck_assert_ok(rm_decline_attack(troupe->fight, FIRST, 3000));
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    ck_assert_contains(words_for(troupe, FIRST), "; raise is declined for 3000 ms more");
    ck_assert_ok(rm_decline_attack(troupe->fight, FIRST, 60000)); /* nothing is on offer */
    perform(troupe, 5000);

    ck_assert_int_ge(first_swing(troupe, FIRST, "raise", declined_ms)->at_ms, declined_ms + 3000);
    ck_assert_int_lt(first_swing(troupe, FIRST, "jab", declined_ms)->at_ms, declined_ms + 1500);
    ck_assert_ptr_null(strstr(words_for(troupe, FIRST), "declined"));
    troupe_end(troupe);
}
END_TEST

/* ibai hands a right over at once, so its daemon has forgotten the ticket when the decline comes.
 */
START_TEST(a_decline_holds_though_the_daemon_had_already_taken_that_ticket_back)
{
    const rm_encounter_options ibai = {.size = sizeof ibai, .policy = "ibai"};
    struct troupe *troupe = troupe_start(LATE, &ibai);
    enter(troupe, FIRST, "grunt", 2, 0);
    await_offer(troupe, FIRST, "jab");
    ck_assert_ok(rm_withdraw(troupe->fight, FIRST));
    perform(troupe, BEAT_MS);
    ck_assert_ok(rm_request_attack(troupe->fight, FIRST));
    perform(troupe, BEAT_MS);

    int64_t declined_ms = time_of(troupe);
    ck_assert_ok(rm_decline_attack(troupe->fight, FIRST, 2000));
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 3000);
    ck_assert_int_eq(first_swing(troupe, FIRST, "jab", 0)->at_ms, declined_ms + 2000);
    troupe_end(troupe);
}
END_TEST

START_TEST(what_the_game_says_during_an_outage_holds_after_it)
{
    struct troupe *troupe = offered(PROMPT, "grunt", "jab");
    enter(troupe, SECOND, "necromancer", -2, 0);
    troupe->bodies[FIRST].refrains = true;
    await_offer(troupe, SECOND, "raise");
    troupe->bodies[FIRST].refrains = troupe->bodies[SECOND].refrains = false;
    lose_link(troupe);
    int64_t lost_ms = time_of(troupe);
    ck_assert_ok(rm_decline_attack(troupe->fight, FIRST, 2000));
    ck_assert_ok(rm_enable_attack(troupe->fight, SECOND, "raise", false));
    perform(troupe, 500);
    regain_link(troupe);
    perform(troupe, 2500);

    ck_assert_int_eq(first_swing(troupe, FIRST, "jab", lost_ms)->at_ms, lost_ms + 2000);
    ck_assert_int_eq(count_swings(troupe, SECOND, "raise", lost_ms), 0);
    ck_assert_int_gt(count_swings(troupe, SECOND, "jab", lost_ms), 1);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_counter_attack_replaces_the_offer_and_starts_its_cooldown)
{
    struct troupe *troupe = offered(_i, "duellist", "jab");
    int64_t began_ms = time_of(troupe);
    counter_attack(troupe, FIRST);
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    ck_assert_str_eq(words_for(troupe, FIRST),
                     "attacking: using riposte, which the game began; holding its ground");
    perform(troupe, 8000);

    ck_assert_int_ge(first_swing(troupe, FIRST, NULL, began_ms)->at_ms, began_ms + 1000);
    ck_assert_int_ge(count_swings(troupe, FIRST, "jab", began_ms), 4);
    ck_assert_int_ge(first_swing(troupe, FIRST, "riposte", began_ms)->at_ms, began_ms + 6000);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_counter_attacks_weight_holds_up_the_others)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    enter(troupe, FIRST, "duellist", 2, 0);
    ck_assert_ok(rm_request_pursue(troupe->fight, FIRST));
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "riposte", false)); /* never scheduled */
    perform(troupe, 625);
    counter_attack(troupe, FIRST);
    enter(troupe, SECOND, "arsonist", -5, 0);
    perform(troupe, 500);
    ck_assert_contains(words_for(troupe, FIRST),
                       "waiting: asked only to pursue; using riposte, which the game began");
    perform(troupe, 1500);
    ck_assert_int_ge(first_swing(troupe, SECOND, "fire", 0)->at_ms, 625 + 1000);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_ticket_that_crosses_a_report_on_the_link_is_never_offered)
{
    struct troupe *troupe = troupe_start(LATE, NULL);
    enter(troupe, FIRST, "duellist", 2, 0);
    perform(troupe, BEAT_MS);
    ck_assert_ok(rm_report_attack(troupe->fight, FIRST, "riposte", HERO));
    ck_assert_ok(rm_end_attack(troupe->fight, FIRST));
    perform(troupe, 250);
    ck_assert_int_eq(rm_order_for(troupe->fight, FIRST)->role, RM_ROLE_ATTACK);
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    await_offer(troupe, FIRST, "jab");
    troupe_end(troupe);
}
END_TEST

START_TEST(a_report_before_the_first_step_counts_from_that_step)
{
    struct game game = game_start_under(project_path("tests/sdk/bestiary.yaml"), patient_options());
    open_fight(&game, NULL);
    join(&game, FIRST, "ogre", 2, 0);
    ck_assert_ok(rm_report_attack(game.fight, FIRST, "jab", HERO));
    play(&game, 90000);
    ck_assert_ok(rm_end_attack(game.fight, FIRST));
    play(&game, 1500);
    ck_assert_str_eq(explanation(&game, FIRST), "attacking: jab in 500 ms; resting after jab");
    game_end(&game);
}
END_TEST

START_TEST(an_attack_that_the_enemy_lacks_is_an_error_and_it_fights_on)
{
    struct troupe *troupe = offered(PROMPT, "grunt", "jab");
    ck_assert_ok(_i ? rm_report_attack(troupe->fight, FIRST, "riposte", HERO)
                    : rm_enable_attack(troupe->fight, FIRST, "riposte", false));
    relay_mend(troupe->game.relay);
    step(&troupe->game, BEAT_MS);
    const rm_event *error = await_event(&troupe->game, RM_EVENT_ERROR);
    ck_assert_int_eq(error->status, RM_ERROR_INVALID);
    ck_assert_uint_eq(error->actor, FIRST);
    ck_assert_contains(error->message, "\"grunt\" has no attack \"riposte\"");

    ck_assert_ok(rm_end_attack(troupe->fight, FIRST));
    await_offer(troupe, FIRST, "jab");
    ck_assert_int_eq(rm_report_attack(troupe->fight, FIRST, NULL, HERO), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_enable_attack(troupe->fight, FIRST, "", false), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_report_attack(troupe->fight, FIRST, "jab", DOG), RM_ERROR_UNKNOWN_ACTOR);
    ck_assert_int_eq(rm_decline_attack(troupe->fight, HERO, 0), RM_ERROR_UNKNOWN_ACTOR);
    troupe_end(troupe);
}
END_TEST

void add_tests(TCase *tests)
{
    add_story(tests, a_disabled_attack_is_withheld_at_once_and_until_it_is_enabled);
    add_story(tests, an_attack_that_is_enabled_again_within_the_frame_is_kept);
    add_story(tests, an_enemy_with_every_attack_disabled_gives_its_right_away);
    add_story(tests, a_declined_attack_returns_after_its_pause_and_others_go_on);
    tcase_add_test(tests, a_decline_holds_though_the_daemon_had_already_taken_that_ticket_back);
    tcase_add_test(tests, what_the_game_says_during_an_outage_holds_after_it);
    add_story(tests, a_counter_attack_replaces_the_offer_and_starts_its_cooldown);
    add_story(tests, a_counter_attacks_weight_holds_up_the_others);
    tcase_add_test(tests, a_ticket_that_crosses_a_report_on_the_link_is_never_offered);
    tcase_add_test(tests, a_report_before_the_first_step_counts_from_that_step);
    tcase_add_loop_test(tests, an_attack_that_the_enemy_lacks_is_an_error_and_it_fights_on, 0, 2);
}
