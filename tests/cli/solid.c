/* The arena's solid bodies. */
#include "cli/arena/solid.h"

#include "stand_in.h"

#define SPEED 4.0F
#define ROUNDING_M 0.005F
#define GOBLIN(x, y)                \
    {                               \
        {x, y}, 0.4F, MOBILITY_WALK \
    }

static const char *const passage[] = {"##########", "..........", "##########", NULL};

static void step(struct world *world, size_t enemy, struct vec2 goal)
{
    struct monster *monster = &world->monsters[enemy];
    struct vec2 to = slide_monster(world, monster, step_towards(monster->position, goal, SPEED));
    ck_assert_float_le(vec2_distance(monster->position, to), SPEED / FRAMES_PER_SECOND + 0.01F);
    crowd_move(world, monster, to);
}

/* Returns how near it came to a point. */
static float walk(struct world *world, size_t enemy, struct vec2 goal, struct vec2 point)
{
    float nearest_m = INFINITY;
    for (int frame = 0; frame < 4 * FRAMES_PER_SECOND; frame++) {
        step(world, enemy, goal);
        nearest_m = fminf(nearest_m, vec2_distance(world->monsters[enemy].position, point));
    }
    return nearest_m;
}

static void assert_at(const struct world *world, size_t enemy, struct vec2 place)
{
    ck_assert_float_le(vec2_distance(world->monsters[enemy].position, place), ROUNDING_M);
}

START_TEST(a_body_slides_round_one_that_it_meets_head_on)
{
    struct world *world = WORLD(GOBLIN(2, 5), GOBLIN(5, 5));
    ck_assert_float_eq_tol(walk(world, 0, (struct vec2){8, 5}, (struct vec2){5, 5}), 0.8F, 0.02F);
    assert_at(world, 0, (struct vec2){8, 5});
    assert_at(world, 1, (struct vec2){5, 5});
}
END_TEST

START_TEST(an_enemy_walks_round_a_player)
{
    struct world *world = WORLD(GOBLIN(-3, 0));
    ck_assert_float_eq_tol(walk(world, 0, (struct vec2){3, 0}, (struct vec2){0}), 0.4F, 0.02F);
    assert_at(world, 0, (struct vec2){3, 0});
}
END_TEST

START_TEST(flyers_points_and_the_dead_are_not_in_the_way)
{
    struct world *world =
        WORLD(GOBLIN(2, 5), {{4, 5}, 1, MOBILITY_FLY}, {{5, 5}, 0, MOBILITY_WALK}, GOBLIN(6, 5));
    world->monsters[3].health = 0;
    for (int frame = 0; frame < 2 * FRAMES_PER_SECOND; frame++) {
        step(world, 0, (struct vec2){8, 5});
        ck_assert_float_eq(world->monsters[0].position.y, 5);
    }
    assert_at(world, 0, (struct vec2){8, 5});
}
END_TEST

START_TEST(a_body_can_leave_an_overlap_in_any_direction)
{
    struct world *world = WORLD(GOBLIN(5, 5), GOBLIN(_i % 2 ? 5.2F : 5, 5));
    struct vec2 goal =
        vec2_add((struct vec2){5, 5}, vec2_scale(vec2_heading(_i * TURN_RADIANS / 7), 3));
    walk(world, 0, goal, goal);
    assert_at(world, 0, goal);
}
END_TEST

/* Each aims along its own wall, where two points would have room. */
START_TEST(two_cannot_pass_in_a_passage)
{
    struct world *world = WORLD_ON(passage, GOBLIN(2, 1.5F), GOBLIN(8, 1.5F));
    for (int frame = 0; frame < 20 * FRAMES_PER_SECOND; frame++) {
        step(world, 0, (struct vec2){9, 1.01F});
        step(world, 1, (struct vec2){1, 1.99F});
    }
    struct vec2 left = world->monsters[0].position;
    struct vec2 right = world->monsters[1].position;
    ck_assert_float_lt(left.x, right.x);
    ck_assert_float_eq_tol(vec2_distance(left, right), 0.8F, ROUNDING_M);
    ck_assert_float_ge(left.y, 1.4F - ROUNDING_M);
    ck_assert_float_le(right.y, 1.6F + ROUNDING_M);
}
END_TEST

START_TEST(a_wide_body_fits_a_passage_only_if_the_policy_says_so)
{
    static const char *const door[] = {"...#...", ".......", "...#...", NULL};
    struct world *world = WORLD_ON(door, {{1.5F, 1.5F}, 0.9F, MOBILITY_WALK});
    struct vec2 goal = {5.5F, 1.5F};
    ck_assert_float_gt(walk(world, 0, goal, goal), 3);
    world->real_widths = false;
    ck_assert_float_eq(walk(world, 0, goal, goal), 0);
}
END_TEST

START_TEST(a_body_slides_off_a_doorpost_and_along_the_maps_edge)
{
    static const char *const door[] = {"...#...", ".......", "...#...", NULL};
    struct world *world = WORLD_ON(door, GOBLIN(1.5F, 1.2F));
    walk(world, 0, (struct vec2){5.5F, 1.2F}, (struct vec2){0});
    assert_at(world, 0, (struct vec2){5.5F, 1.2F});
    walk(world, 0, (struct vec2){9, -1}, (struct vec2){0});
    assert_at(world, 0, (struct vec2){6.6F, 0.4F});
}
END_TEST

START_TEST(a_wedged_body_stands_still)
{
    struct world *world = WORLD(GOBLIN(2, 5.1F), GOBLIN(5, 4.5F), GOBLIN(5, 5.5F));
    walk(world, 0, (struct vec2){8, 5}, (struct vec2){0});
    struct vec2 wedged = world->monsters[0].position;
    ck_assert_float_lt(wedged.x, 4.4F);
    step(world, 0, (struct vec2){8, 5});
    assert_at(world, 0, wedged);
}
END_TEST

START_TEST(a_rolling_player_does_not_get_through_a_line_of_enemies)
{
    struct world *world = WORLD(GOBLIN(3, -0.35F), GOBLIN(3, 0.35F));
    struct vec2 at = {0, 0.1F};
    for (int frame = 0; frame < FRAMES_PER_SECOND; frame++)
        at = slide_hero(world, at, vec2_add(at, (struct vec2){0.33F, 0}));
    ck_assert_float_eq_tol(at.x, 2.8F, 0.02F);
}
END_TEST

/* The crowd is wider than the index's squares, which wrap round. */
START_TEST(the_index_finds_the_same_neighbours_as_a_look_at_everyone)
{
    static struct placed enemies[MAX_ENEMIES];
    struct random random = {1};
    for (size_t i = 0; i < MAX_ENEMIES; i++)
        enemies[i].radius_m = (float)random_between(&random, 0, 3);
    struct world *world = world_with(enemies, MAX_ENEMIES, NULL);
    for (size_t i = 0; i < (size_t)2 * MAX_ENEMIES; i++) {
        struct vec2 to = vec2_scale(vec2_heading((double)i), (float)random_between(&random, 0, 80));
        float within_m = (float)random_between(&random, 0, 40);
        crowd_move(world, &world->monsters[i % MAX_ENEMIES], to);
        size_t count = 0;
        for (size_t j = 0; j < MAX_ENEMIES; j++)
            count += vec2_within(world->monsters[j].position, to, within_m + enemies[j].radius_m);
        ck_assert_uint_eq(crowd_near(world, to, within_m).count, count);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_body_slides_round_one_that_it_meets_head_on);
    tcase_add_test(tests, an_enemy_walks_round_a_player);
    tcase_add_test(tests, flyers_points_and_the_dead_are_not_in_the_way);
    tcase_add_loop_test(tests, a_body_can_leave_an_overlap_in_any_direction, 0, 14);
    tcase_add_test(tests, two_cannot_pass_in_a_passage);
    tcase_add_test(tests, a_wide_body_fits_a_passage_only_if_the_policy_says_so);
    tcase_add_test(tests, a_body_slides_off_a_doorpost_and_along_the_maps_edge);
    tcase_add_test(tests, a_wedged_body_stands_still);
    tcase_add_test(tests, a_rolling_player_does_not_get_through_a_line_of_enemies);
    tcase_add_test(tests, the_index_finds_the_same_neighbours_as_a_look_at_everyone);
}
