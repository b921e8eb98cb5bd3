/* Who sleeps in a continuous encounter, and each thing that wakes them. */
#include <stdlib.h>

#include "brain/world.h"
#include "engine/encounter/state.h"

static struct world *world;
static bool is_memory_short;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return is_memory_short ? NULL : __real_malloc(size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return is_memory_short ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void start_with_sleeper(const char *policy, const char *type, float x)
{
    world = open_world((struct setting){.policy = policy});
    spawn(world, FIRST, type, x, 0);
    stand_for(world, BEDTIME_MS);
    assert_asleep(world, FIRST);
}

static void start_with_sleepers(uint32_t count)
{
    world = open_world((struct setting){.policy = "lively", .settings = "leash_m: 0"});
    for (uint32_t id = 1; id <= count; id++)
        spawn(world, id, "guard", 100, (float)id);
    stand_for(world, 2 * BEDTIME_MS);
    ck_assert_uint_eq(count_sleepers(world), count);
}

static void end(void)
{
    close_world(world);
}

static uint32_t target_after_a_frame(uint32_t id)
{
    stand_for(world, FRAME_MS);
    return world->latest[id].target;
}

START_TEST(nobody_sleeps_in_an_ordinary_encounter)
{
    world = open_world((struct setting){.is_ordinary = true});
    spawn(world, FIRST, "grunt", 30, 0);
    stand_for(world, BEDTIME_MS);
    assert_awake(world, FIRST);
}
END_TEST

START_TEST(a_request_wakes_a_sleeper_with_its_cooldowns)
{
    start_with_sleeper("lively", "knight", 30);
    tell(world, (struct event){EVENT_ATTACK_REPORTED, FIRST, .attack.name = "smash"});
    game_ms ready_at = world->now + FRAME_MS + 60000;
    stand_for(world, 10000);
    assert_asleep(world, FIRST);
    ck_assert_int_eq(look_at(world, FIRST).ready_at[0], ready_at);

    join(world, FRIEND, -5, 0); /* which widens the stage's rows */
    send_to_attack(world, FIRST);
    ck_assert_uint_eq(target_after_a_frame(FIRST), HERO);
    ck_assert_int_eq(look_at(world, FIRST).ready_at[0], ready_at);
}
END_TEST

START_TEST(a_guard_notices_a_player_who_appears_beside_it)
{
    start_with_sleeper("steady", "guard", 30);
    move(world, HERO, 21.1F, 0);
    ck_assert_uint_eq(target_after_a_frame(FIRST), HERO);
}
END_TEST

START_TEST(a_sleeper_is_moved_in_its_sleep_until_it_nears_a_player)
{
    start_with_sleeper("steady", "guard", 30);
    move(world, FIRST, 20, 0);
    ck_assert_uint_eq(target_after_a_frame(FIRST), 0);
    assert_asleep(world, FIRST);
    ck_assert_float_eq(look_at(world, FIRST).position.x, 20);
    move(world, FIRST, 8, 0);
    ck_assert_uint_eq(target_after_a_frame(FIRST), HERO);
}
END_TEST

START_TEST(a_sleeper_dies_and_a_corpse_sleeps_underfoot_and_rises)
{
    start_with_sleeper("lively", "guard", 30);
    move(world, FIRST, 1, 0);
    set_health(world, FIRST, 0);
    stand_for(world, BEDTIME_MS);
    ck_assert_int_eq(world->latest[FIRST].reason, REASON_DOWN);
    assert_asleep(world, FIRST);
    set_health(world, FIRST, 50);
    ck_assert_uint_eq(target_after_a_frame(FIRST), HERO);
}
END_TEST

/* In the second round the blow is the caller's last. */
START_TEST(an_alert_reaches_a_sleeper)
{
    start_with_sleeper("steady", "grunt", 30);
    spawn(world, SECOND, "crier", 20, 0);
    stand_for(world, BEDTIME_MS);
    hit(world, SECOND, HERO, 10);
    if (_i == 1)
        remove_actor(world, SECOND);
    ck_assert_uint_eq(target_after_a_frame(FIRST), HERO);
}
END_TEST

START_TEST(a_healer_finds_a_hurt_sleeper)
{
    start_with_sleeper("steady", "grunt", 22);
    set_health(world, FIRST, 50);
    stand_for(world, BEDTIME_MS);
    assert_asleep(world, FIRST);
    spawn(world, SECOND, "healer", 5, 0);
    send_to_attack(world, SECOND);
    stand_for(world, FRAME_MS);
    ck_assert_uint_eq(world->latest[SECOND].attack.beneficiary, FIRST);
}
END_TEST

START_TEST(a_body_in_a_long_line_of_fire_is_woken)
{
    start_with_sleeper("lively", "grunt", 4);
    spawn(world, SECOND, "sniper", 20, 0);
    send_to_attack(world, SECOND);
    stand_for(world, 500);
    ck_assert_int_eq(world->latest[SECOND].role, ROLE_ATTACK);
    assert_awake(world, FIRST);
}
END_TEST

START_TEST(a_sleeper_forgets_what_it_knew_of_a_map_that_has_changed)
{
    world = open_world((struct setting){.has_map = true});
    spawn(world, FIRST, "grunt", 30, 1);
    stand_for(world, FRAME_MS);
    struct path *path = stage_enemy(&world->encounter->stage, FIRST)->agent->path;
    path->is_cramped = true;
    stand_for(world, BEDTIME_MS);
    tell(world, (struct event){EVENT_CELL_CHANGED, .cell = {{4.5F, 4.5F}, GROUND_FLOOR}});
    stand_for(world, FRAME_MS);
    assert_asleep(world, FIRST);
    set_health(world, FIRST, 99);
    stand_for(world, FRAME_MS);
    ck_assert(!path->is_cramped);
}
END_TEST

START_TEST(a_raging_brain_turns_on_a_sleeper)
{
    start_with_sleeper("steady", "grunt", 35);
    spawn(world, SECOND, "berserker", 20, 0);
    set_health(world, SECOND, 60);
    stand_for(world, 20000);
    ck_assert_uint_eq(world->latest[SECOND].directions.victim, FIRST);
}
END_TEST

START_TEST(a_brain_stands_while_it_sleeps_and_patrols_when_a_player_nears)
{
    world = open_world((struct setting){.has_map = _i == 1});
    spawn(world, FIRST, "orc", 40, 1);
    stand_for(world, BEDTIME_MS);
    assert_asleep(world, FIRST);
    const struct enemy_order *order = &world->latest[FIRST];
    ck_assert_int_eq(order->role, ROLE_IDLE);
    ck_assert(!order->directions.has_post && order->directions.route_length == 0);

    move(world, HERO, 27, 1);
    stand_for(world, 1000);
    ck_assert_int_eq(order->role, ROLE_ROAM);
    move(world, HERO, 31, 1);
    stand_for(world, 200);
    ck_assert_uint_eq(order->target, HERO);
}
END_TEST

/* Its memory names them, and is sent afresh. */
START_TEST(a_sleeper_forgets_a_target_that_leaves)
{
    start_with_sleeper("steady", "grunt", 30);
    add_pet(world);
    hit(world, FIRST, PET, 10);
    stand_for(world, 8000);
    assert_asleep(world, FIRST);
    remove_actor(world, HERO); /* and their pet */
    stand_for(world, FRAME_MS);
    ck_assert_uint_gt(world->orders.memory_count, 0);
    ck_assert_uint_eq(world->orders.memories[0].actor, FIRST);
}
END_TEST

START_TEST(a_reload_reaches_a_sleeper)
{
    start_with_sleeper("steady", "guard", 30);
    reload(world, "", 35);
    ck_assert_uint_eq(target_after_a_frame(FIRST), HERO);
}
END_TEST

START_TEST(sleepers_keep_their_ids_and_count_towards_the_limit)
{
    start_with_sleepers(MAX_ENEMIES);
    spawn(world, FIRST, "grunt", 0, 0);
    tell(world, (struct event){EVENT_JOIN, .join = {SECOND, "", .max_health = 1}});
    tell(world, (struct event){EVENT_ALLY, THIRD, HERO, .ally.max_health = 1});
    spawn(world, MAX_ENEMIES + 1, "grunt", 0, 0);
    ck_assert_uint_eq(step(world), 4);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(world->orders.skipped.first[i].code,
                         i < 3 ? REFUSED_ID_IN_USE : REFUSED_FULL);

    remove_actor(world, 500);
    spawn(world, MAX_ENEMIES + 1, "grunt", 0, 0);
    stand_for(world, FRAME_MS);
    struct encounter_view *view = encounter_view(world->encounter);
    ck_assert_uint_eq(encounter_summarize(world->encounter).enemy_count, MAX_ENEMIES);
    ck_assert_uint_eq(view->enemy_count, MAX_ENEMIES);
    for (uint32_t i = 0; i < MAX_ENEMIES; i++)
        ck_assert_uint_eq(view->enemies[i].order.id, i + 1 + (i + 1 >= 500));
    encounter_view_free(view);
}
END_TEST

START_TEST(sleepers_are_counted_in_memory_and_give_it_back)
{
    start_with_sleepers(1000);
    size_t asleep = encounter_bytes(world->encounter);
    reload(world, "leash_m: 0", 8);
    stand_for(world, FRAME_MS);
    ck_assert_uint_gt(asleep, encounter_bytes(world->encounter));
    for (uint32_t id = 1; id <= 1000; id++)
        remove_actor(world, id);
    stand_for(world, 15000);
    ck_assert_uint_lt(encounter_bytes(world->encounter), asleep / 10);
}
END_TEST

START_TEST(with_no_memory_all_can_wake_and_none_is_lost)
{
    start_with_sleepers(300);
    join(world, FRIEND, 0, 1);
    stand_for(world, FRAME_MS);
    for (uint32_t id = 1; id <= 300; id++)
        set_health(world, id, 90);
    send_to_attack(world, FIRST);
    is_memory_short = true;
    stand_for(world, BEDTIME_MS);
    is_memory_short = false;
    ck_assert_uint_ne(world->latest[FIRST].target, 0);
    ck_assert_uint_eq(count_sleepers(world), 0);
    stand_for(world, BEDTIME_MS);
    assert_asleep(world, 300);
    ck_assert_float_eq(look_at(world, 300).health, 90);
}
END_TEST

/* Each needs a search of its own, which is more than a frame makes. */
START_TEST(many_scattered_alerts_reach_every_sleeper)
{
    world = open_world((struct setting){.settings = "leash_m: 0"});
    for (uint32_t id = 1; id <= 400; id += 2) {
        spawn(world, id, "crier", 50 * (float)id, 0);
        spawn(world, id + 1, "grunt", 50 * (float)id, 5);
    }
    stand_for(world, BEDTIME_MS);
    ck_assert_uint_eq(count_sleepers(world), 400);
    for (uint32_t id = 1; id <= 400; id += 2)
        hit(world, id, HERO, 10);
    stand_for(world, FRAME_MS);
    for (uint32_t id = 1; id <= 400; id++)
        ck_assert_uint_eq(world->latest[id].target, HERO);
}
END_TEST

START_TEST(a_resumed_sleeper_sleeps_again_and_still_keeps_watch)
{
    start_with_sleeper("lively", "orc", 40);
    const struct enemy_order order = world->latest[FIRST];
    const struct event arrival = {EVENT_SPAWN, FIRST, .spawn = {"orc", {40, 0}}};
    struct resumed_enemy known = {.spawn = &arrival, .order = &order};
    const struct resume resume = {world->now, world->now, .departed = "", .enemies = {&known, 1}};
    close_world(world);
    world = open_world((struct setting){.policy = "lively", .resume = &resume});
    stand_for(world, BEDTIME_MS);
    assert_asleep(world, FIRST);
    ck_assert(!world->latest[FIRST].directions.has_post);
    move(world, HERO, 32, 0);
    stand_for(world, 300); /* until its brain's next thought, in a survey */
    ck_assert_uint_eq(world->latest[FIRST].target, HERO);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, end);
    tcase_add_test(tests, nobody_sleeps_in_an_ordinary_encounter);
    tcase_add_test(tests, a_request_wakes_a_sleeper_with_its_cooldowns);
    tcase_add_test(tests, a_guard_notices_a_player_who_appears_beside_it);
    tcase_add_test(tests, a_sleeper_is_moved_in_its_sleep_until_it_nears_a_player);
    tcase_add_test(tests, a_sleeper_dies_and_a_corpse_sleeps_underfoot_and_rises);
    tcase_add_loop_test(tests, an_alert_reaches_a_sleeper, 0, 2);
    tcase_add_test(tests, a_healer_finds_a_hurt_sleeper);
    tcase_add_test(tests, a_body_in_a_long_line_of_fire_is_woken);
    tcase_add_test(tests, a_sleeper_forgets_what_it_knew_of_a_map_that_has_changed);
    tcase_add_test(tests, a_raging_brain_turns_on_a_sleeper);
    tcase_add_loop_test(tests, a_brain_stands_while_it_sleeps_and_patrols_when_a_player_nears, 0,
                        2);
    tcase_add_test(tests, a_sleeper_forgets_a_target_that_leaves);
    tcase_add_test(tests, a_reload_reaches_a_sleeper);
    tcase_add_test(tests, sleepers_keep_their_ids_and_count_towards_the_limit);
    tcase_add_test(tests, sleepers_are_counted_in_memory_and_give_it_back);
    tcase_add_test(tests, with_no_memory_all_can_wake_and_none_is_lost);
    tcase_add_test(tests, many_scattered_alerts_reach_every_sleeper);
    tcase_add_test(tests, a_resumed_sleeper_sleeps_again_and_still_keeps_watch);
}
