/* The figures for how a fight looks, in set-ups whose right values are known. */
#include "cli/arena/looks.h"

#include "stand_in.h"

#define POINT(x, y)              \
    {                            \
        {x, y}, 0, MOBILITY_WALK \
    }

static const struct attack shot = {.reach_m = 6};

/* Ten frames to the second make the sums plain. */
static struct scores pass(struct world *world, double seconds)
{
    struct scores scores = {0};
    for (long frame = 0; frame < lround(seconds * 10); frame++) {
        world->now += 100;
        looks_frame(world);
    }
    looks_scores(world, &scores);
    return scores;
}

static void put(struct world *world, size_t enemy, float x, float y)
{
    crowd_move(world, &world->monsters[enemy], (struct vec2){x, y});
}

START_TEST(a_shuffle_does_not_end_a_motionless_spell_and_a_step_does)
{
    struct world *world = WORLD(POINT(5, 0));
    pass(world, 2);
    put(world, 0, 5.2F, 0);
    pass(world, 2);
    put(world, 0, 5.4F, 0);
    ck_assert_double_eq(pass(world, 3).longest_motionless_s, 3.9);
}
END_TEST

START_TEST(the_static_the_swinging_and_the_idle_are_not_motionless)
{
    struct world *world = WORLD({{5, 0}, 0, MOBILITY_STATIC}, POINT(0, 5), POINT(-5, 0));
    world->monsters[1].swing = &shot;
    order_of(2)->target = 0;
    ck_assert_double_eq(pass(world, 3).longest_motionless_s, 0);
}
END_TEST

START_TEST(an_idle_spell_in_reach_ends_with_a_swing)
{
    struct world *world = WORLD(POINT(2.1F, 0));
    ck_assert_double_eq(pass(world, 5).longest_idle_in_reach_s, 0);
    put(world, 0, 1.9F, 0);
    pass(world, 3);
    world->monsters[0].swing = &shot;
    pass(world, 1);
    world->monsters[0].swing = NULL;
    ck_assert_double_eq(pass(world, 2).longest_idle_in_reach_s, 3);
}
END_TEST

START_TEST(nobody_is_in_reach_through_a_wall)
{
    static const char *const rows[] = {".#.", NULL};
    struct world *world = WORLD_ON(rows, POINT(2.2F, 0.5F));
    world->heroes[0].position = (struct vec2){0.8F, 0.5F};
    ck_assert_double_eq(pass(world, 1).longest_idle_in_reach_s, 0);
}
END_TEST

START_TEST(only_holders_count_as_out_of_reach)
{
    struct world *world = WORLD(POINT(5, 0), POINT(0, 9));
    order_of(0)->role = RM_ROLE_ATTACK;
    pass(world, 1);
    put(world, 0, 1, 0);
    ck_assert_double_eq(pass(world, 3).holders_out_of_reach_percent, 25);
}
END_TEST

START_TEST(a_shot_crosses_an_ally_that_is_between_and_near_the_line)
{
    static const struct vec2 allies[] = {{3, 0.35F}, {3, 0.45F}, {6, 0}, {-1, 0}};
    struct world *world = WORLD(POINT(5, 0), POINT(0, 0));
    struct monster *archer = &world->monsters[0];
    archer->victim = &world->heroes[0];
    pass(world, 1);
    for (size_t i = 0; i < COUNT_OF(allies); i++) {
        put(world, 1, allies[i].x, allies[i].y);
        archer->swing = &shot;
        looks_strike(world, archer);
    }
    archer->swing = archer->type->attacks[0]; /* no shot */
    looks_strike(world, archer);
    ck_assert_double_eq(pass(world, 0).shots_crossing_percent, 25);
}
END_TEST

START_TEST(overlap_counts_pairs_that_more_than_touch)
{
    struct world *world =
        WORLD(POINT(5, 0), POINT(5, 0.3F), POINT(5, 0.6F), POINT(5, 1.38F),
              {{5, 0}, 1, MOBILITY_FLY}, {{-5, 0}, 2, MOBILITY_WALK}, POINT(-7, 0));
    ck_assert_double_eq(pass(world, 1).overlap, 4);
    world->monsters[1].health = 0;
    ck_assert_double_eq(pass(world, 1).overlap, 3);
}
END_TEST

static void stroll(uint32_t slot, float x, float y)
{
    *order_of(0) = (rm_order){.role = RM_ROLE_WAIT,
                              .target = PLAYER,
                              .pace = RM_PACE_STROLL,
                              .ring = 3,
                              .slot = slot,
                              .destination = {x, y, 0}};
}

static long slot_changes(struct world *world)
{
    return lround(pass(world, 0.1).slot_changes_per_s * warm_s(world));
}

START_TEST(a_new_stroll_is_a_slot_change_only_if_it_cuts_the_last_short)
{
    struct world *world = WORLD(POINT(7, 0));
    stroll(1, 7, 2);
    pass(world, 1);
    stroll(2, 7, 4); /* the drift */
    ck_assert_int_eq(slot_changes(world), 0);
    stroll(2, 7, -2);
    ck_assert_int_eq(slot_changes(world), 1);
    stroll(3, 7, 3); /* once, though the slot changes too */
    ck_assert_int_eq(slot_changes(world), 2);
    put(world, 0, 7, 2.9F);
    pass(world, 0.1);
    stroll(3, 7, 5); /* it had got there */
    ck_assert_int_eq(slot_changes(world), 2);
    stroll(4, 7, 5); /* a new slot, with no new stroll */
    ck_assert_int_eq(slot_changes(world), 3);
}
END_TEST

START_TEST(a_players_motion_begins_no_stroll)
{
    struct world *world = WORLD(POINT(7, 0));
    for (int frame = 0; frame < 10; frame++) {
        world->heroes[0].position.y = (float)frame;
        stroll(1, 9, _i ? (float)frame : 0); /* to a slot that moves along, or to a post */
        ck_assert_int_eq(slot_changes(world), 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_shuffle_does_not_end_a_motionless_spell_and_a_step_does);
    tcase_add_test(tests, the_static_the_swinging_and_the_idle_are_not_motionless);
    tcase_add_test(tests, an_idle_spell_in_reach_ends_with_a_swing);
    tcase_add_test(tests, nobody_is_in_reach_through_a_wall);
    tcase_add_test(tests, only_holders_count_as_out_of_reach);
    tcase_add_test(tests, a_shot_crosses_an_ally_that_is_between_and_near_the_line);
    tcase_add_test(tests, overlap_counts_pairs_that_more_than_touch);
    tcase_add_test(tests, a_new_stroll_is_a_slot_change_only_if_it_cuts_the_last_short);
    tcase_add_loop_test(tests, a_players_motion_begins_no_stroll, 0, 2);
}
