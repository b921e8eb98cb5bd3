/* Bad parts of a frame are skipped while the rest applies, and ordinary races are not faults. */
#include <math.h>

#include "daemon/scene.h"
#include "daemon/table3.h"

#define HOLDER 1
#define NOBODY 777

static struct scene *scene;

static void set_up(void)
{
    scene = SCENE(.hero = "alice");
    attacker(scene, M1, 2, 0);
    step(scene, 1000);
}

static void tear_down(void)
{
    scene_end(scene);
}

/* Sends the event between two good ones, which alone must have any effect. */
static const Pb__Error *fault_in(const Pb__Event *event)
{
    uint32_t before = spawn(scene, M1, 30, 0);
    tell(scene, event);
    uint32_t after = spawn(scene, M1, 30, 0);
    const Pb__Orders *orders = step_leniently(scene, 0);
    ck_assert_uint_eq(orders->n_skipped, 1);
    ck_assert_uint_eq(orders->n_players, 0);
    ck_assert_uint_eq(orders->n_enemies, 2);
    ck_assert_uint_eq(orders->enemies[0]->id, before);
    ck_assert_uint_eq(orders->enemies[1]->id, after);
    return orders->skipped[0];
}

#define skips(event, code, field) assert_error(fault_in(event), code, "events[1]." field)

START_TEST(bad_arrivals)
{
    skips(SPAWN(.id = 0, .type = M1), INVALID, "id");
    skips(SPAWN(.id = HOLDER, .type = M1), ID_IN_USE, "id");
    skips(SPAWN(.id = HERO, .type = M1), ID_IN_USE, "id");
    skips(SPAWN(.id = NOBODY, .type = "dragon"), UNKNOWN_NAME, "type");
    skips(SPAWN(.id = NOBODY, .type = "\xff"), INVALID, "type");
    skips(SPAWN(.id = NOBODY, .type = M1, .x = NAN), INVALID, "x");
    skips(SPAWN(.id = NOBODY, .type = M1, .y = 2e6F), INVALID, "y");
    skips(SPAWN(.id = NOBODY, .type = M1, .height = INFINITY), INVALID, "height");
    skips(JOIN(.id = NOBODY), INVALID, "max_health");
    skips(JOIN(.id = NOBODY, .max_health = 1, .name = "alice"), ID_IN_USE, "name");
}
END_TEST

START_TEST(unknown_actors)
{
    skips(REMOVE(.id = NOBODY), UNKNOWN_ACTOR, "id");
    skips(STUN(.enemy = HERO), UNKNOWN_ACTOR, "enemy");
    skips(REQUEST(.enemy = HOLDER, .target = NOBODY), UNKNOWN_ACTOR, "target");
    skips(TAUNT(.enemy = HOLDER, .player = NOBODY), UNKNOWN_ACTOR, "player");
    skips(UNREACHABLE(.enemy = HOLDER, .player = HOLDER), UNKNOWN_ACTOR, "player");
    ck_assert_uint_eq(fault_in(REQUEST(.enemy = NOBODY))->actor, NOBODY);
}
END_TEST

START_TEST(bad_values)
{
    uint32_t ticket = scene->enemies[HOLDER].ticket;
    skips(MESSAGE(Event, event, ), MALFORMED, "kind");
    skips(REQUEST(.enemy = HOLDER, .kind = 9), INVALID, "kind");
    skips(ATTACK_STARTED(.enemy = HOLDER, .ticket = ticket + 1), INVALID, "ticket");
    skips(ATTACK_STARTED(.enemy = HOLDER, .ticket = ticket, .time_ms = 1001), INVALID, "time_ms");
    skips(ATTACK_ENDED(.enemy = HOLDER), INVALID, "ticket");
    skips(DAMAGE(.enemy = HOLDER, .player = HERO, .amount = NAN), INVALID, "amount");
    skips(SLOT_BLOCKED(.enemy = HOLDER, .ring = 1, .slot = 8), INVALID, "slot");
    skips(SLOT_BLOCKED(.enemy = HOLDER, .ring = UINT32_MAX), INVALID, "slot");
}
END_TEST

START_TEST(a_bad_row_is_skipped_whole)
{
    uint32_t other = attacker(scene, M1, -2, 0);
    move(scene, HOLDER, NAN, 0);
    set_health(scene, HOLDER, 0);
    set_health(scene, other, 0);
    move(scene, NOBODY, 1, 1);
    set_health(scene, HERO, NAN);

    const Pb__Orders *orders = step_leniently(scene, 100);
    ck_assert_uint_eq(orders->n_skipped, 3);
    assert_error(orders->skipped[0], INVALID, "ids[0].x");
    assert_error(orders->skipped[1], UNKNOWN_ACTOR, "ids[2]");
    assert_error(orders->skipped[2], INVALID, "ids[3].health");
    ck_assert_uint_eq(orders->skipped[0]->actor, HOLDER);
    assert_order(scene, HOLDER, ATTACK, GRANTED);
    assert_order(scene, other, IDLE, DOWN);
}
END_TEST

START_TEST(only_the_first_32_faults_are_listed)
{
    for (int i = 0; i < 100; i++)
        tell(scene, REMOVE(.id = NOBODY));
    uint32_t enemy = attacker(scene, M1, -2, 0);
    ck_assert_uint_eq(step_leniently(scene, 100)->n_skipped, 32);
    assert_order(scene, enemy, ATTACK, GRANTED);
    ck_assert_uint_eq(step_leniently(scene, 100)->n_skipped, 0);
}
END_TEST

START_TEST(an_encounter_holds_1024_enemies)
{
    while (scene->last_enemy < 1024)
        attacker(scene, M1, 8, 0);
    step(scene, 100);
    spawn(scene, M1, 8, 0);
    const Pb__Orders *orders = step_leniently(scene, 100);
    ck_assert_uint_eq(orders->n_skipped, 1);
    assert_error(orders->skipped[0], FULL, "events[0]");

    tell(scene, REMOVE(.id = HOLDER));
    uint32_t replacement = attacker(scene, M1, 8, 0);
    step(scene, 100);
    ck_assert_uint_eq(scene->enemies[replacement].target, HERO);
}
END_TEST

START_TEST(an_event_about_an_enemy_that_just_left_is_ignored)
{
    tell(scene, REMOVE(.id = HOLDER));
    step(scene, 100);
    end_swing(scene, HOLDER, swing(scene, HOLDER));
    tell(scene, DAMAGE(.enemy = HOLDER, .player = HERO, .amount = 1));
    tell(scene, REMOVE(.id = HOLDER));
    move(scene, HOLDER, 1, 1);
    ck_assert_uint_eq(step(scene, 9900)->n_enemies, 0);
    ck_assert_int_eq(scene->hero.grid_free, 10);

    step(scene, 200);
    skips(STUN(.enemy = HOLDER), UNKNOWN_ACTOR, "enemy");
}
END_TEST

START_TEST(an_event_about_a_ticket_that_has_gone_is_ignored)
{
    uint32_t ticket = scene->enemies[HOLDER].ticket;
    tell(scene, STUN(.enemy = HOLDER, .duration_ms = 5000));
    step(scene, 100);
    tell(scene, ATTACK_STARTED(.enemy = HOLDER, .ticket = ticket));
    step(scene, 100);
    ck_assert_int_eq(scene->hero.grid_free, 10);
    end_swing(scene, HOLDER, ticket);
    step(scene, 100);
    assert_order(scene, HOLDER, IDLE, STUNNED);
}
END_TEST

START_TEST(an_event_about_a_player_who_just_left_is_ignored)
{
    tell(scene, REMOVE(.id = HERO));
    step(scene, 100);
    tell(scene, DAMAGE(.enemy = HOLDER, .player = HERO, .amount = 1));
    tell(scene, REQUEST(.enemy = HOLDER, .kind = KIND(ATTACK), .target = HERO));
    set_health(scene, HERO, 1);
    step(scene, 100);
    assert_order(scene, HOLDER, IDLE, NO_TARGET);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, bad_arrivals);
    tcase_add_test(tests, unknown_actors);
    tcase_add_test(tests, bad_values);
    tcase_add_test(tests, a_bad_row_is_skipped_whole);
    tcase_add_test(tests, only_the_first_32_faults_are_listed);
    tcase_add_test(tests, an_encounter_holds_1024_enemies);
    tcase_add_test(tests, an_event_about_an_enemy_that_just_left_is_ignored);
    tcase_add_test(tests, an_event_about_a_ticket_that_has_gone_is_ignored);
    tcase_add_test(tests, an_event_about_a_player_who_just_left_is_ignored);
}
