/* A game that asks for more than the daemon or the network allows, at 50 frames a second. */
#include "formats/rulebook_file.h"
#include "simulation/cable.h"
#include "simulation/clock.h"
#include "simulation/records.h"
#include "support/suite.h"
#include "wire/arena.h"
#include "wire/framing.h"

enum {
    HERO = 1,
    GRUNT,
    TICK_MS = 20,
    RESULTS = 1000,
};

static struct {
    struct rulebook *rules;
    struct host host;
    struct cable cable;
    struct transport direct; /* the cable's own calls */
    rm_client *client;

    size_t bytes_per_tick; /* 0 for any number */
    struct buffer uplink;  /* takes all that is sent, as a socket's buffer does for a while */
    bool is_silent;
    struct buffer replies;
    int dials, refusals;
    int events[RM_EVENT_ERROR + 1];
} world;

static enum dialling dial(struct transport *transport)
{
    world.dials++;
    buffer_clear(&world.uplink);
    buffer_clear(&world.replies);
    return world.direct.dial(transport);
}

static ptrdiff_t send_bytes(struct transport *transport, const uint8_t *bytes, size_t size)
{
    if (world.bytes_per_tick == 0)
        return world.direct.send(transport, bytes, size);
    return buffer_append(&world.uplink, bytes, size) ? (ptrdiff_t)size : -1;
}

static void count_refusals(bool from_client, const uint8_t *bytes, size_t size)
{
    struct arena arena = {0};
    struct framed framed;
    buffer_append(&world.replies, bytes, from_client ? 0 : size);
    while (framing_peek(buffer_front(&world.replies), buffer_length(&world.replies),
                        MAX_MESSAGE_BYTES, &framed) == FRAMING_WHOLE) {
        const Pb__ServerMessage *reply =
            arena_decode(&arena, &pb__server_message__descriptor, framed.body, framed.body_size);
        world.refusals += reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR;
        buffer_consume(&world.replies, framed.size);
    }
    arena_free(&arena);
}

static void start_daemon(struct service_settings settings)
{
    struct problem problem;
    world.rules = rulebook_load(project_path("tests/sdk/rules.yaml"), &problem);
    clock_reset(1);
    records_follow();
    ck_assert(host_start_with(&world.host, world.rules, ":memory:", settings));
    world.cable = cable_to(&world.host);
    world.cable.overhear = count_refusals;
    world.direct = world.cable.transport;
    world.cable.transport.dial = dial;
    world.cable.transport.send = send_bytes;
}

static void start_game(void)
{
    const rm_options options = {.size = sizeof options, .engine = (rm_engine *)&world.cable};
    world.client = rm_connect(RM_IN_PROCESS, &options);
}

static void finish(void)
{
    rm_disconnect(world.client);
    host_stop(&world.host);
    rulebook_release(world.rules);
    buffer_free(&world.uplink);
    buffer_free(&world.replies);
}

static void tick(void)
{
    clock_advance(TICK_MS);
    service_tick(world.host.service, clock_now_ms());
    size_t length = world.is_silent ? 0 : buffer_length(&world.uplink);
    length = length < world.bytes_per_tick ? length : world.bytes_per_tick;
    world.direct.send(&world.cable.transport, buffer_front(&world.uplink), length);
    buffer_consume(&world.uplink, length);
    rm_pump(world.client);
    for (const rm_event *event; (event = rm_next_event(world.client));) {
        ck_assert_msg(event->kind != RM_EVENT_ERROR, "%s", event->message);
        world.events[event->kind]++;
    }
}

static void await_events(rm_event_kind kind, int count, int within_ms)
{
    for (int elapsed_ms = 0; world.events[kind] < count; elapsed_ms += TICK_MS) {
        ck_assert_msg(elapsed_ms < within_ms, "%d events of %d", world.events[kind], count);
        tick();
    }
}

static rm_encounter *open_duel(const rm_map *map)
{
    rm_encounter *fight =
        rm_open(world.client, &(rm_encounter_options){sizeof(rm_encounter_options), .map = map});
    rm_add_player(fight, HERO, NULL, 20);
    rm_set_actor(fight, HERO, (rm_vec3){5, 5, 0}, 20);
    rm_spawn(fight, GRUNT, "grunt", (rm_vec3){6, 5, 0});
    rm_step(fight, 0);
    return fight;
}

static void queue_results(int count)
{
    for (int i = 0; i < count; i++) {
        const rm_result result = {
            .size = sizeof result, .id = format("%d", i), .player = "alice", .enemies = "grunt"};
        ck_assert_int_eq(rm_report(world.client, &result, NULL), RM_OK);
    }
}

static void expect_results_in_order(int count)
{
    char found[64];
    records_query(found, sizeof found,
                  "SELECT sum(place = 0 + result_id) FROM (SELECT result_id,"
                  " row_number() OVER (ORDER BY fight) - 1 AS place FROM fight_history)");
    ck_assert_str_eq(found, format("%d", count));
}

/* 100 fights want 5,000 frames a second, and may send 200. Shared evenly with the results, that
 * opens them all and gives each a frame within 3 s. */
START_TEST(under_a_rate_every_fight_and_result_gets_its_turn)
{
    struct service_settings settings = service_defaults();
    settings.max_rate = 200;
    start_daemon(settings);
    start_game();
    rm_encounter *fights[100];
    for (int i = 0; i < 100; i++)
        fights[i] = open_duel(NULL);
    queue_results(600);

    int64_t now_ms = 0;
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 100; i++)
            (round % 2 ? rm_withdraw : rm_request_attack)(fights[i], GRUNT);
        for (int elapsed_ms = 0; elapsed_ms < 3000; elapsed_ms += TICK_MS) {
            now_ms += TICK_MS;
            for (int i = 0; i < 100; i++)
                rm_step(fights[i], now_ms);
            tick();
        }
        for (int i = 0; i < 100; i++)
            ck_assert_int_eq(rm_order_for(fights[i], GRUNT)->role,
                             round % 2 ? RM_ROLE_IDLE : RM_ROLE_ATTACK);
    }
    expect_results_in_order(600);
    ck_assert_int_eq(world.refusals, 0);
    ck_assert_int_eq(world.events[RM_EVENT_OPENED], 100);
    finish();
}
END_TEST

START_TEST(even_one_request_a_second_is_enough)
{
    struct service_settings settings = service_defaults();
    settings.max_rate = 1;
    start_daemon(settings);
    start_game();
    rm_encounter *fight = open_duel(NULL);
    rm_request_attack(fight, GRUNT);
    rm_step(fight, 0);
    queue_results(3);
    await_events(RM_EVENT_RECORDED, 3, 10000);
    ck_assert_int_eq(rm_order_for(fight, GRUNT)->role, RM_ROLE_ATTACK);
    finish();
}
END_TEST

START_TEST(a_resume_that_repeats_many_hits_is_not_made_again)
{
    struct service_settings settings = service_defaults();
    settings.max_rate = 3;
    start_daemon(settings);
    start_game();
    rm_encounter *fight = open_duel(NULL);
    for (int i = 0; i < 1100; i++)
        ck_assert_int_eq(rm_enemy_hurt(fight, GRUNT, HERO, 0.001F), RM_OK);
    rm_request_attack(fight, GRUNT);
    rm_step(fight, 0);
    for (int i = 0; i < 500; i++)
        tick();
    ck_assert_int_eq(world.events[RM_EVENT_OPENED], 1);
    ck_assert_int_eq(rm_order_for(fight, GRUNT)->role, RM_ROLE_ATTACK);
    finish();
}
END_TEST

START_TEST(a_fight_that_waits_its_turn_to_open_is_behind)
{
    start_daemon(service_defaults());
    start_game();
    await_events(RM_EVENT_CONNECTED, 1, 1000);
    for (int i = 0; i < 400; i++)
        ck_assert_uint_eq(rm_frames_behind(open_duel(NULL)), 1);
    finish();
}
END_TEST

START_TEST(results_drain_in_order_through_a_few_jobs)
{
    struct service_settings settings = service_defaults();
    settings.max_jobs = 16;
    start_daemon(settings);
    start_game();
    queue_results(RESULTS);
    await_events(RM_EVENT_RECORDED, RESULTS, 15000);
    expect_results_in_order(RESULTS);
    ck_assert_int_gt(world.refusals, 0);
    ck_assert_int_lt(world.refusals, RESULTS / 10);
    finish();
}
END_TEST

static const char *admit_as_alice(void *verifier, const char *token,
                                  struct credentials *credentials)
{
    (void)verifier, (void)token;
    *credentials = (struct credentials){
        .clearance = CLEARANCE_PLAYER, .player = "alice", .valid_for_ms = 1000000, .holder = 1};
    return NULL;
}

/* A player may send 100 results at once and then 10 a second, so these take at least 90 s. */
START_TEST(a_players_results_drain_at_their_rate_and_hold_nothing_up)
{
    struct service_settings settings = service_defaults();
    settings.verify = admit_as_alice;
    start_daemon(settings);
    start_game();
    world.bytes_per_tick = _i ? 2000 : 0;
    queue_results(RESULTS);
    await_events(RM_EVENT_RECORDED, 200, 12000);

    const char *const players[] = {"alice"};
    const rm_question question = {sizeof question, players, 1, "grunt", .party = 1};
    rm_predict(world.client, &question, NULL);
    await_events(RM_EVENT_ESTIMATE, 1, 100);
    rm_encounter *fight = open_duel(NULL);
    rm_add_player(fight, GRUNT + 1, "alice", 20);
    await_events(RM_EVENT_OPENED, 1, 100);
    ck_assert_int_eq(rm_close(fight, RM_VICTORY), RM_OK);

    await_events(RM_EVENT_RECORDED, RESULTS + 1, 82000);
    expect_results_in_order(RESULTS);
    ck_assert_int_lt(world.refusals, RESULTS / 2);
    ck_assert_int_eq(world.dials, 1);
    finish();
}
END_TEST

/* The first map alone takes twice the time that a ping is given. */
START_TEST(a_slow_uplink_is_not_taken_for_a_dead_one)
{
    static const uint8_t cells[1024 * 1024];
    start_daemon(service_defaults());
    start_game();
    world.bytes_per_tick = (size_t)40 * TICK_MS;
    for (uint32_t side = 1024; side > 700; side -= 100)
        open_duel(&(rm_map){sizeof(rm_map), .cells = cells, side, side, 1});
    await_events(RM_EVENT_OPENED, 4, 30000);
    ck_assert_int_eq(world.dials, 1);

    for (int i = 0; i < 10; i++)
        tick();
    world.is_silent = true;
    await_events(RM_EVENT_DISCONNECTED, 1, 4000);
    finish();
}
END_TEST

START_TEST(a_busy_hello_is_tried_again_less_and_less_often)
{
    struct service_settings settings = service_defaults();
    settings.max_connections = 1;
    settings.hello_ms = 0;
    start_daemon(settings);
    struct connection *other = connection_accept(world.host.service, &world);
    start_game();
    queue_results(1);
    for (int elapsed_ms = 0; elapsed_ms < 30000; elapsed_ms += TICK_MS)
        tick();
    ck_assert_contains(rm_last_error(world.client), "limit of 1 connections");
    ck_assert_int_eq(world.events[RM_EVENT_DISCONNECTED], 1);
    ck_assert_int_lt(world.dials, 20);

    connection_drop(other);
    await_events(RM_EVENT_RECORDED, 1, 5100);
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, under_a_rate_every_fight_and_result_gets_its_turn);
    tcase_add_test(tests, even_one_request_a_second_is_enough);
    tcase_add_test(tests, a_resume_that_repeats_many_hits_is_not_made_again);
    tcase_add_test(tests, a_fight_that_waits_its_turn_to_open_is_behind);
    tcase_add_test(tests, results_drain_in_order_through_a_few_jobs);
    tcase_add_loop_test(tests, a_players_results_drain_at_their_rate_and_hold_nothing_up, 0, 2);
    tcase_add_test(tests, a_slow_uplink_is_not_taken_for_a_dead_one);
    tcase_add_test(tests, a_busy_hello_is_tried_again_less_and_less_often);
}
