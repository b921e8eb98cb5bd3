/* Where enemies stand. */
#include "stage/scene.h"

START_TEST(a_chasing_pack_does_not_merge_into_one_point)
{
    set_stage("");
    for (uint32_t id = FIRST; id <= FIFTH; id++)
        attacker(id, "grunt", 10, 0);
    for (int stride = 1; stride <= 40; stride++) {
        move(HERO, -0.25F * (float)stride, 0);
        play_for(FRAME_MS);
        assert_places_apart();
    }
    play_for(5000);
    assert_places_apart();
    for (uint32_t id = FIRST; id <= FIFTH; id++) {
        ck_assert_int_eq(ring(id), RING_MELEE);
        ck_assert_float_le(vec2_length(order(id)->position) - 1, 2.2F);
    }
}
END_TEST

START_TEST(a_shaking_player_makes_nobody_twitch)
{
    set_stage("");
    attacker(FIRST, "grunt", 1.5F, 0);
    attacker(SECOND, "grunt", 0, 1.5F);
    attacker(THIRD, "grunt", -1.5F, 0);
    attacker(FOURTH, "grunt", 0, -1.5F);
    attacker(FIFTH, "grunt", 10, 0); /* on the buffer ring's edge */
    actors[FIFTH].speed = 0;
    step();
    for (uint32_t id = FIRST; id <= FIFTH; id++)
        actors[id].slot_changes = 0;

    for (int frame = 0; frame < 10000 / FRAME_MS; frame++) {
        move(HERO, frame % 2 ? 0.05F : -0.05F, 0);
        play_for(FRAME_MS);
        ck_assert_int_eq(holders(), 5);
    }
    for (uint32_t id = FIRST; id <= FIFTH; id++)
        ck_assert_int_eq(actors[id].slot_changes, 0);
    ck_assert_int_eq(actors[FIRST].swings, 5);
}
END_TEST

START_TEST(a_giant_reaches_from_its_edge_and_has_room)
{
    set_stage("");
    for (uint32_t id = SECOND; id <= 30; id++)
        attacker(id, id % 2 ? "grunt" : "archer", 4, 0);
    step();
    attacker(FIRST, "giant", 5.2F, 0);
    actors[FIRST].speed = 0;
    for (int frame = 0; frame < 20000 / FRAME_MS; frame++) {
        play_for(FRAME_MS);
        ck_assert_float_ge(vec2_length(order(FIRST)->position), 4.5F);
        assert_places_apart();
    }
    ck_assert_int_ge(actors[FIRST].swings, 5);
    ck_assert_float_le(vec2_length(order(FIRST)->position), 5.5F);
}
END_TEST

START_TEST(a_slot_is_kept_until_another_is_much_nearer)
{
    set_stage("");
    attacker(FIRST, "grunt", 1.5F, 0);
    step();
    int east = order(FIRST)->slot;
    move(FIRST, 1.1F, 1.1F);
    step();
    ck_assert_int_eq(order(FIRST)->slot, east);
    move(FIRST, -1.5F, 0);
    step();
    ck_assert_float_lt(place(FIRST).x, -1);
}
END_TEST

START_TEST(a_swinging_enemy_keeps_its_slot)
{
    set_stage("");
    attacker(FIRST, "grunt", 1.5F, 0);
    step();
    begin_swing(FIRST);
    move(HERO, 3, 0);
    step();
    ck_assert_float_gt(order(FIRST)->position.x, 1);
    end_swing(FIRST);
    step();
    ck_assert_float_lt(order(FIRST)->position.x, -1);
}
END_TEST

START_TEST(the_way_to_a_far_slot_leads_round_the_player)
{
    set_stage("");
    for (uint32_t id = FIRST; id <= 8; id++)
        attacker(id, "grunt", 5, 0.1F);
    step();
    int detours = 0;
    FOR_EACH_ENEMY (each, &stage)
        detours += !vec2_equal(each->sent.order.detour, each->sent.order.position);
    ck_assert_int_gt(detours, 0);

    for (int frame = 0; frame < 10000 / FRAME_MS; frame++) {
        play_for(FRAME_MS);
        FOR_EACH_ENEMY (each, &stage)
            ck_assert_float_ge(vec2_length(each->body.position), 0.95F);
    }
    FOR_EACH_ENEMY (each, &stage)
        ck_assert(vec2_within(each->body.position, place(each->id), 0.01F));
}
END_TEST

START_TEST(a_giant_gets_all_the_way_round_to_its_slot)
{
    set_stage("slot_loyalty_m: 0");
    attacker(FIRST, "giant", 5, 0);
    step();
    move(FIRST, -5, 0);
    step();
    for (int frame = 0; frame < 10000 / FRAME_MS; frame++) {
        play_for(FRAME_MS);
        ck_assert_float_ge(vec2_length(enemy(FIRST)->body.position), 4.2F);
    }
    ck_assert(vec2_within(enemy(FIRST)->body.position, place(FIRST), 0.01F));
}
END_TEST

START_TEST(a_ring_is_left_further_out_than_it_is_entered)
{
    set_stage("grid_capacity: 1, turn_s: 0, unused_s: 0");
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", 10.2F, 0);
    step();
    assert_order(SECOND, PURSUE, TOO_FAR);
    move(SECOND, 9.9F, 0);
    step();
    assert_order(SECOND, WAIT, GRID_FULL);
    move(SECOND, 10.4F, 0);
    step();
    assert_order(SECOND, WAIT, GRID_FULL);
    move(SECOND, 10.6F, 0);
    step();
    assert_order(SECOND, PURSUE, TOO_FAR);
}
END_TEST

START_TEST(a_crowd_queues_in_further_rings_and_all_get_a_turn)
{
    set_stage("turn_s: 1");
    for (uint32_t id = FIRST; id <= MOST_ENEMIES; id++)
        attacker(id, "grunt", 8, 0);
    step();
    assert_places_apart();
    ck_assert_int_ge(ring(MOST_ENEMIES), RING_QUEUE);
    play_for(60000);
    for (uint32_t id = FIRST; id <= MOST_ENEMIES; id++)
        ck_assert_int_gt(actors[id].swings, 0);
}
END_TEST

START_TEST(places_do_not_collide_across_players)
{
    set_stage("");
    join(ALLY, 20, 0);
    for (uint32_t id = FIRST; id <= 24; id++)
        attacker(id, id % 3 ? "grunt" : "archer", id % 2 ? 2 : 18, 0);
    for (int stride = 0; stride <= 90; stride++) {
        move(ALLY, 20 - 0.2F * (float)stride, 0);
        play_for(FRAME_MS);
        assert_places_apart();
        FOR_EACH_ENEMY (each, &stage)
            ck_assert(!vec2_within(place(each->id), player(ALLY)->body.position, 0.99F));
    }
}
END_TEST

START_TEST(a_blocked_slot_is_avoided_until_the_player_moves)
{
    set_stage("");
    attacker(FIRST, "grunt", 3, 0);
    step();
    int blocked = order(FIRST)->slot;
    stage_slot_blocked(&stage, enemy(FIRST), blocked);
    attacker(SECOND, "grunt", 3, 0);
    step();
    ck_assert_int_eq(holders(), 2);
    ck_assert_int_ne(order(FIRST)->slot, blocked);
    ck_assert_int_ne(order(SECOND)->slot, blocked);

    move(HERO, -2, 0);
    step();
    attacker(THIRD, "grunt", 0, 0);
    step();
    ck_assert(order(FIRST)->slot == blocked || order(SECOND)->slot == blocked ||
              order(THIRD)->slot == blocked);
}
END_TEST

START_TEST(a_holder_with_every_slot_blocked_waits_and_tries_again)
{
    set_stage("");
    attacker(FIRST, "grunt", 3, 0);
    for (int i = 0; i < SECTORS; i++) {
        step();
        stage_slot_blocked(&stage, enemy(FIRST), order(FIRST)->slot);
    }
    stand_for(1000);
    assert_order(FIRST, WAIT, RING_FULL);
    ck_assert_int_eq(player(HERO)->player->order.free.grid, 10);
    stand_for(5000);
    assert_order(FIRST, ATTACK, GRANTED);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_chasing_pack_does_not_merge_into_one_point);
    tcase_add_test(tests, a_shaking_player_makes_nobody_twitch);
    tcase_add_test(tests, a_giant_reaches_from_its_edge_and_has_room);
    tcase_add_test(tests, a_slot_is_kept_until_another_is_much_nearer);
    tcase_add_test(tests, a_swinging_enemy_keeps_its_slot);
    tcase_add_test(tests, the_way_to_a_far_slot_leads_round_the_player);
    tcase_add_test(tests, a_giant_gets_all_the_way_round_to_its_slot);
    tcase_add_test(tests, a_ring_is_left_further_out_than_it_is_entered);
    tcase_add_test(tests, a_crowd_queues_in_further_rings_and_all_get_a_turn);
    tcase_add_test(tests, places_do_not_collide_across_players);
    tcase_add_test(tests, a_blocked_slot_is_avoided_until_the_player_moves);
    tcase_add_test(tests, a_holder_with_every_slot_blocked_waits_and_tries_again);
}
