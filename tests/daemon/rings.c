/* Rings and their slots, and what an enemy's ring and request mean for it. */
#include <math.h>

#include "daemon/scene.h"
#include "daemon/table3.h"

#define SECTORS 8
#define SECTOR_RADIANS 0.785398163

static const float melee_radii[] = {3, 1.2F};

START_TEST(sectors_hold_one_three_and_five_by_equation_1)
{
    float radius = melee_radii[_i];
    struct scene *scene =
        SCENE(.rules =
                  format("stages:\n"
                         "  default: {policy: ibai, grid_capacity: 100, melee_ring_m: %g,\n"
                         "            ranged_ring_m: %g, buffer_ring_m: %g}\n"
                         "enemies: {sword: {radius_m: 0}, bow: {class: ranged, radius_m: 0}}\n",
                         radius, 2 * radius, 3 * radius));
    while (scene->last_enemy < 100)
        attacker(scene, scene->last_enemy % 2 ? "sword" : "bow", 2.5F * radius, 0);
    step(scene, 0);

    int slotted[4][SECTORS] = {0};
    for (uint32_t id = 1; id <= scene->last_enemy; id++) {
        const struct seen *order = &scene->enemies[id];
        ck_assert_uint_lt(order->ring, COUNT(slotted));
        long sector = lround(atan2f(order->y, order->x) / SECTOR_RADIANS);
        slotted[order->ring][(sector + SECTORS) % SECTORS]++;
        if (order->ring > 0) {
            ck_assert_float_gt(hypotf(order->x, order->y), radius * (float)(order->ring - 1));
            ck_assert_float_lt(hypotf(order->x, order->y), radius * (float)order->ring);
        }
    }
    for (int sector = 0; sector < SECTORS; sector++) {
        ck_assert_int_eq(slotted[1][sector], 1);
        ck_assert_int_eq(slotted[2][sector], 3);
        ck_assert_int_eq(slotted[3][sector], 5);
    }
    scene_end(scene);
}
END_TEST

/* A distance in each of the melee, ranged, buffer, pursuit and outer areas. */
static const float areas_m[] = {2.5F, 5, 8, 12, 20};

/* Rows: where it was. Columns: where it is now. */
static const char *const table_2[] = {"AABCE", "AABCE", "AABCE", "AABFE", "AABCD"};

static void assert_case(const struct scene *scene, uint32_t enemy, char letter)
{
    static const struct seen cases[] = {
        ['A'] = {ROLE(ATTACK), REASON(OVERLOAD), HERO, .ring = 1},
        ['B'] = {ROLE(WAIT), REASON(GRID_FULL), HERO, .ring = 3},
        ['C'] = {ROLE(PURSUE), REASON(TOO_FAR), HERO, .ring = 0},
        ['D'] = {ROLE(IDLE), REASON(OUT_OF_RANGE), .ring = 0},
        ['E'] = {ROLE(IDLE), REASON(GAVE_UP), .ring = 0},
        ['F'] = {ROLE(PURSUE), REASON(TOO_FAR), HERO, .ring = 0},
    };
    const struct seen *expected = &cases[(int)letter];
    const struct seen *order = &scene->enemies[enemy];
    ck_assert_int_eq(order->role, expected->role);
    ck_assert_int_eq(order->reason, expected->reason);
    ck_assert_uint_eq(order->target, expected->target);
    ck_assert_uint_eq(order->ring, expected->ring);
    ck_assert_int_eq(scene->hero.grid_free, letter == 'A' ? -1 : 0);
}

START_TEST(moving_between_areas_follows_table_2)
{
    struct scene *scene = SCENE(.policy = "ibai");
    while (scene->last_enemy < 5)
        attacker(scene, M2, 1, 0); /* They fill the grid. */

    for (size_t to = 0; to < COUNT(areas_m); to++) {
        uint32_t enemy = attacker(scene, M1, areas_m[_i], 0);
        step(scene, 100);
        move(scene, enemy, areas_m[to] + 0.1F, 0);
        step(scene, 100);
        assert_case(scene, enemy, table_2[_i][to]);
        tell(scene, REMOVE(.id = enemy));
    }
    scene_end(scene);
}
END_TEST

START_TEST(a_full_buffer_ring_turns_enemies_away)
{
    struct scene *scene = SCENE(.policy = "ibai");
    while (scene->last_enemy < 8 + 40)
        attacker(scene, M1, 8, 0);
    step(scene, 0);
    ck_assert_uint_eq(count_in_role(scene, ROLE(WAIT)), 40);

    uint32_t waiter = attacker(scene, M1, 8.5F, 0);
    uint32_t pursuer = attacker(scene, M1, 12, 0);
    step(scene, 100);
    assert_order(scene, waiter, IDLE, CROWDED_OUT);
    assert_order(scene, pursuer, IDLE, CROWDED_OUT);
    ck_assert_uint_eq(count_in_role(scene, ROLE(WAIT)), 40);
    scene_end(scene);
}
END_TEST

static const char *const policies[] = {"kungfu", "bai", "ibai", "steady"};

START_TEST(a_pursuer_never_takes_the_right)
{
    struct scene *scene = SCENE(.policy = policies[_i]);
    uint32_t enemy = spawn(scene, M1, 12, 0);
    ask(scene, enemy, KIND(PURSUE));
    step(scene, 0);
    assert_order(scene, enemy, PURSUE, TOO_FAR);

    move(scene, enemy, 1, 0);
    step(scene, 100);
    step(scene, 60000);
    assert_order(scene, enemy, WAIT, ONLY_PURSUING);
    ck_assert_uint_eq(scene->enemies[enemy].ticket, 0);
    ck_assert_int_eq(scene->hero.grid_free, 10);

    ask(scene, enemy, KIND(ATTACK));
    step(scene, 100);
    assert_order(scene, enemy, ATTACK, GRANTED);
    scene_end(scene);
}
END_TEST

START_TEST(an_aggro_radius_makes_the_request)
{
    struct scene *scene =
        SCENE(.policy = policies[_i],
              .rules = "enemies: {guard: {aggro_radius_m: 5, radius_m: 0}, statue: {}}\n");
    uint32_t guard = spawn(scene, "guard", 5.1F, 0);
    uint32_t statue = spawn(scene, "statue", 0, 2);
    step(scene, 0);
    assert_order(scene, guard, IDLE, NO_REQUEST);

    move(scene, HERO, 0.2F, 0);
    step(scene, 100);
    assert_order(scene, guard, ATTACK, GRANTED);
    assert_order(scene, statue, IDLE, NO_REQUEST);

    move(scene, HERO, -2, 0);
    step(scene, 100);
    assert_order(scene, guard, ATTACK, GRANTED);

    ask(scene, guard, KIND(WITHDRAW));
    move(scene, HERO, 4, 0);
    step(scene, 100);
    assert_order(scene, guard, IDLE, NO_REQUEST);
    scene_end(scene);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sectors_hold_one_three_and_five_by_equation_1, 0,
                        COUNT(melee_radii));
    tcase_add_loop_test(tests, moving_between_areas_follows_table_2, 0, COUNT(table_2));
    tcase_add_test(tests, a_full_buffer_ring_turns_enemies_away);
    tcase_add_loop_test(tests, a_pursuer_never_takes_the_right, 0, COUNT(policies));
    tcase_add_loop_test(tests, an_aggro_radius_makes_the_request, 0, COUNT(policies));
}
