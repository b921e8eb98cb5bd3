/* What the rulebook's keys become in an order: support, lingering, reach, pace and water. */
#include "sdk/troupe.h"

static const rm_encounter_options roomy = {.size = sizeof roomy, .stage = "roomy"};

/* FIRST holds no right, and is offered a heal for SECOND. */
static struct troupe *healer_at_work(enum link_quality quality)
{
    struct troupe *troupe = troupe_start(quality, &roomy);
    enter(troupe, FIRST, "healer", 6, 0);
    enter(troupe, SECOND, "grunt", 2, 0);
    enter(troupe, THIRD, "grunt", 0, 2);
    ck_assert_ok(rm_request_pursue(troupe->fight, FIRST));
    perform(troupe, 500);
    ck_assert_ptr_null(rm_order_for(troupe->fight, FIRST)->attack);
    troupe->bodies[SECOND].health = 2;
    troupe->bodies[THIRD].health = 5;
    await_offer(troupe, FIRST, "mend");
    return troupe;
}

START_TEST(a_healer_needs_no_right_to_mend_the_most_hurt)
{
    struct troupe *troupe = healer_at_work(_i);
    ck_assert_str_eq(words_for(troupe, FIRST),
                     "waiting: asked only to pursue; mend on enemy 3 once in reach");
    const rm_attack *mend = rm_begin_attack(troupe->fight, FIRST);
    ck_assert(mend->aims_at == RM_AIM_ALLY && mend->target == SECOND && mend->weight == 0);
    ck_assert_float_eq(mend->damage, 4);
    ck_assert_contains(words_for(troupe, FIRST), "; using mend on enemy 3");

    int64_t began_ms = time_of(troupe);
    troupe->bodies[FIRST].swing_ends_ms = began_ms + mend->duration_ms;
    troupe->bodies[FIRST].refrains = false;
    troupe->bodies[SECOND].health += mend->damage;
    perform(troupe, 3000);
    const struct swing *next = first_swing(troupe, FIRST, "mend", began_ms);
    ck_assert_uint_eq(next->attack.target, THIRD);
    ck_assert_int_eq(next->at_ms, began_ms + 2000);
    troupe_end(troupe);
}
END_TEST

/* A fresh ticket would be for THIRD, who is by then the most hurt. */
START_TEST(a_held_heal_keeps_its_beneficiary_across_a_resume)
{
    struct troupe *troupe = healer_at_work(PROMPT);
    int64_t not_before_ms = rm_order_for(troupe->fight, FIRST)->attack->not_before_ms;
    lose_link(troupe);
    troupe->bodies[THIRD].health = 1;
    perform(troupe, 250);
    regain_link(troupe);
    const rm_attack *mend = rm_begin_attack(troupe->fight, FIRST);
    ck_assert_ptr_nonnull(mend);
    ck_assert_uint_eq(mend->target, SECOND);
    ck_assert_int_eq(mend->not_before_ms, not_before_ms);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_heal_for_one_who_has_fallen_or_left_is_withheld_at_once)
{
    struct troupe *troupe = healer_at_work(_i);
    troupe->bodies[SECOND].health = 0;
    ck_assert_ok(rm_set_actor(troupe->fight, SECOND, troupe->bodies[SECOND].position, 0));
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    await_offer(troupe, FIRST, "mend");
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->attack->target, THIRD);

    leave(troupe, THIRD);
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 1500);
    ck_assert_int_eq(count_swings(troupe, FIRST, NULL, 0), 0);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_stun_takes_a_summons_away_at_once)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    enter(troupe, FIRST, "necromancer", 2, 0);
    await_offer(troupe, FIRST, "raise");
    ck_assert_str_eq(words_for(troupe, FIRST),
                     "attacking: raise on itself now; holding its ground");
    int64_t stunned_ms = time_of(troupe);
    ck_assert_ok(rm_stun(troupe->fight, FIRST, 1500));
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 3500);
    ck_assert_int_ge(first_swing(troupe, FIRST, NULL, stunned_ms)->at_ms, stunned_ms + 1500);
    const rm_attack *raise = &first_swing(troupe, FIRST, "raise", stunned_ms)->attack;
    ck_assert(raise->aims_at == RM_AIM_SELF && raise->target == FIRST);
    troupe_end(troupe);
}
END_TEST

START_TEST(fire_on_a_pet_keeps_its_weight_after_its_caster_has_gone)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    add_pet(troupe, DOG, 1, 0);
    enter(troupe, FIRST, "arsonist", 6, 0);
    perform(troupe, 750);
    const struct swing *first = first_swing(troupe, FIRST, "fire", 0);
    ck_assert(first->attack.lingers_ms == 3000 && first->attack.target == DOG);
    leave(troupe, FIRST);
    enter(troupe, SECOND, "arsonist", -6, 0);
    perform(troupe, 1500);
    ck_assert_contains(
        words_for(troupe, SECOND),
        "attacking: no attack is ready or in reach yet; lingering attacks take 3 attack capacity");
    perform(troupe, 2500);
    ck_assert_int_ge(first_swing(troupe, SECOND, "fire", 0)->at_ms, first->at_ms + 3500);
    troupe_end(troupe);
}
END_TEST

START_TEST(fire_from_outside_the_budget_holds_up_nobody)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    enter(troupe, FIRST, "dragon", 6, 0);
    perform(troupe, 1250);
    ck_assert_int_gt(count_swings(troupe, FIRST, "breath", 0), 0);
    enter(troupe, SECOND, "arsonist", -6, 0);
    perform(troupe, 750);
    ck_assert_int_eq(count_swings(troupe, SECOND, "fire", 0), 1);
    troupe_end(troupe);
}
END_TEST

START_TEST(a_throw_is_refused_as_soon_as_its_target_steps_inside_the_minimum)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    enter(troupe, FIRST, "spearman", 6, 0);
    troupe->bodies[FIRST].stays = true;
    await_offer(troupe, FIRST, "throw");
    ck_assert_float_eq(rm_order_for(troupe->fight, FIRST)->attack->min_reach, 3);
    ck_assert_str_eq(words_for(troupe, FIRST),
                     "attacking: throw once in reach, from no nearer than 3 m");

    troupe->bodies[HERO].position.x = 4;
    ck_assert_ok(rm_set_actor(troupe->fight, HERO, troupe->bodies[HERO].position, HERO_HEALTH));
    ck_assert_ptr_null(rm_begin_attack(troupe->fight, FIRST));
    ck_assert_contains(words_for(troupe, FIRST), "throw once it has backed off");
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 1500);
    ck_assert_str_eq(first_swing(troupe, FIRST, NULL, 0)->attack.name, "jab");
    troupe_end(troupe);
}
END_TEST

START_TEST(enemies_that_stop_at_the_arrival_radius_are_within_their_reach)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    enter(troupe, FIRST, "crow", 3, 0);
    enter(troupe, SECOND, "slinger", -1, 0);
    perform(troupe, 400);
    float radius = rm_order_for(troupe->fight, FIRST)->arrival_radius;
    ck_assert(radius > 0 && radius < 0.33F);
    perform(troupe, 3600);
    ck_assert_int_ge(count_swings(troupe, FIRST, "peck", 0), 2);
    ck_assert_int_ge(count_swings(troupe, SECOND, "throw", 0), 2);
    troupe_end(troupe);
}
END_TEST

START_TEST(lengths_are_in_the_games_units)
{
    rm_options options = patient_options();
    options.axes = RM_AXES_UNREAL;
    struct game game = game_start_under(project_path("tests/sdk/bestiary.yaml"), options);
    open_fight(&game, NULL);
    join(&game, FIRST, "slinger", 500, 0);
    join(&game, SECOND, "grunt", -200, 0);
    play(&game, FRAME_MS);
    const rm_order *order = order_of(&game, FIRST);
    ck_assert(order->may_attack && order->attack->min_reach == 300);
    ck_assert_float_eq(order_of(&game, SECOND)->arrival_radius, 25);
    game_end(&game);
}
END_TEST

START_TEST(a_turret_stands_a_patrol_strolls_and_an_attacker_runs)
{
    struct troupe *troupe = troupe_start(_i, NULL);
    enter(troupe, FIRST, "turret", 9, 0);
    enter(troupe, SECOND, "grunt", -9, 0);
    ck_assert_ok(rm_spawn(troupe->fight, THIRD, "sentry", (rm_vec3){0, 30, 0}));
    perform(troupe, 1500);
    ck_assert_int_eq(rm_order_for(troupe->fight, SECOND)->pace, RM_PACE_RUN);
    ck_assert_int_eq(rm_order_for(troupe->fight, THIRD)->pace, RM_PACE_STROLL);
    ck_assert_int_eq(rm_order_for(troupe->fight, FIRST)->pace, RM_PACE_STAND);
    ck_assert_int_eq(rm_order_for(troupe->fight, FIRST)->reason, RM_REASON_OUT_OF_REACH);
    ck_assert_contains(words_for(troupe, FIRST), "no attack would land from here");

    troupe->bodies[HERO].position.x = 3;
    perform(troupe, 2000);
    ck_assert_int_gt(count_swings(troupe, FIRST, "throw", 1500), 0);
    ck_assert_contains(words_for(troupe, FIRST), "; holding its ground");
    ck_assert_float_eq(troupe->bodies[FIRST].position.x, 9);
    troupe_end(troupe);
}
END_TEST

/* The stream runs between x = 2.5 and 5.5. The game floods its last row itself. */
static struct troupe *beside_a_stream(enum link_quality quality, bool turn_based)
{
    uint8_t cells[5][12] = {0};
    for (int row = 0; row < 4; row++)
        memset(&cells[row][4], RM_WATER, 3);
    const rm_map map = {.size = sizeof map,
                        .cells = (const uint8_t *)cells,
                        .width = 12,
                        .height = 5,
                        .cell_size = 1,
                        .origin = {-1.5F, -2.5F, 0}};
    const rm_encounter_options options = {
        .size = sizeof options, .stage = "roomy", .map = &map, .turn_based = turn_based};
    struct troupe *troupe = troupe_start(quality, &options);
    for (int x = 3; x <= 5; x++)
        ck_assert_ok(rm_set_ground(troupe->fight, (rm_vec3){(float)x, 2, 0}, RM_WATER));
    return troupe;
}

START_TEST(water_is_thrown_across_and_flown_over_but_not_walked)
{
    struct troupe *troupe = beside_a_stream(_i, false);
    enter(troupe, FIRST, "spearman", 7, 0);
    enter(troupe, SECOND, "wyvern", 7, -2);
    enter(troupe, THIRD, "grunt", 7, 2);
    perform(troupe, 4000);
    ck_assert_int_ge(count_swings(troupe, FIRST, "throw", 0), 3);
    ck_assert_int_gt(count_swings(troupe, SECOND, "jab", 0), 0);
    ck_assert_int_eq(count_swings(troupe, THIRD, NULL, 0), 0);
    ck_assert(troupe->bodies[FIRST].position.x > 5.5F && troupe->bodies[THIRD].position.x > 5.5F);
    troupe_end(troupe);
}
END_TEST

static rm_blow first_blow_of(struct troupe *troupe, rm_id enemy)
{
    ck_assert_ok(rm_take_turn(troupe->fight, enemy));
    step(&troupe->game, BEAT_MS);
    const rm_turn *turn = await_event(&troupe->game, RM_EVENT_TURN)->turn;
    ck_assert_uint_gt(turn->blow_count, 0);
    return *turn->blows[0];
}

START_TEST(in_turns_a_blow_may_heal_and_dodge_lowers_its_chance)
{
    const rm_player rogue = {.size = sizeof rogue, .max_health = 9, .dodge = 0.25};
    const rm_ally cat = {.size = sizeof cat, .owner = HERO, .max_health = 9, .dodge = 0.5F};
    struct troupe *troupe = beside_a_stream(PROMPT, true);
    ck_assert_ok(rm_add_player_with(troupe->fight, FRIEND, &rogue));
    ck_assert_ok(rm_add_ally(troupe->fight, CAT, &cat));
    ck_assert_ok(rm_set_actor(troupe->fight, FRIEND, (rm_vec3){0, 1, 0}, 9));
    ck_assert_ok(rm_set_actor(troupe->fight, CAT, (rm_vec3){0, -1, 0}, 9));
    const rm_id targets[] = {HERO, FRIEND, CAT};
    for (rm_id i = 0; i < 3; i++) {
        enter(troupe, FIRST + i, "slinger", 6, i == 2 ? -1 : (float)i);
        ck_assert_ok(rm_set_target(troupe->fight, FIRST + i, targets[i]));
    }
    enter(troupe, FOURTH, "healer", 8, 0);
    troupe->bodies[FIRST].health = 2;
    perform(troupe, BEAT_MS);
    if (_i) {
        lose_link(troupe);
        regain_link(troupe);
    }
    relay_mend(troupe->game.relay);

    float plain = first_blow_of(troupe, FIRST).hit_chance;
    float at_rogue = first_blow_of(troupe, SECOND).hit_chance;
    ck_assert_float_lt(at_rogue, plain);
    ck_assert_float_lt(first_blow_of(troupe, THIRD).hit_chance, at_rogue);
    rm_blow mend = first_blow_of(troupe, FOURTH);
    ck_assert(mend.aims_at == RM_AIM_ALLY && mend.target == FIRST && mend.damage == 4);
    troupe_end(troupe);
}
END_TEST

void add_tests(TCase *tests)
{
    add_story(tests, a_healer_needs_no_right_to_mend_the_most_hurt);
    tcase_add_test(tests, a_held_heal_keeps_its_beneficiary_across_a_resume);
    add_story(tests, a_heal_for_one_who_has_fallen_or_left_is_withheld_at_once);
    add_story(tests, a_stun_takes_a_summons_away_at_once);
    add_story(tests, fire_on_a_pet_keeps_its_weight_after_its_caster_has_gone);
    add_story(tests, fire_from_outside_the_budget_holds_up_nobody);
    add_story(tests, a_throw_is_refused_as_soon_as_its_target_steps_inside_the_minimum);
    add_story(tests, enemies_that_stop_at_the_arrival_radius_are_within_their_reach);
    tcase_add_test(tests, lengths_are_in_the_games_units);
    add_story(tests, a_turret_stands_a_patrol_strolls_and_an_attacker_runs);
    add_story(tests, water_is_thrown_across_and_flown_over_but_not_walked);
    tcase_add_loop_test(tests, in_turns_a_blow_may_heal_and_dodge_lowers_its_chance, 0, 2);
}
