/* Input past each limit is refused, by a daemon whose memory is capped. */
#include <stdlib.h>

#include "gate.h"
#include "sdk/game.h"

/* A sanitizer's shadow memory needs more address space than any cap leaves. */
#ifdef __SANITIZE_ADDRESS__
#define MEMORY_CAP "export ASAN_OPTIONS=quarantine_size_mb=16:hard_rss_limit_mb=400"
#else
#define MEMORY_CAP "ulimit -d 100000"
#endif

static void finish(const struct daemon *daemon, struct peer *peer)
{
    assert_answers(peer);
    peer_close(peer);
    daemon_stop(daemon, SIGTERM);
}

static bool is_error(const Pb__ServerMessage *reply)
{
    return reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR;
}

START_TEST(a_connection_past_the_limit_or_the_descriptors_is_told_so)
{
    struct daemon daemon =
        _i ? daemon_with("ulimit -n 56", "") : daemon_with(MEMORY_CAP, "--max-connections 8");
    struct peer peers[8];
    struct peer latecomers[100];
    for (size_t i = 0; i < COUNT(peers); i++)
        peers[i] = peer_greet(daemon.address);
    for (size_t i = 0; i < COUNT(latecomers); i++)
        latecomers[i] = peer_connect(daemon.address);
    for (size_t i = 0; i < COUNT(latecomers); i++) {
        const Pb__Error *error = EXPECT(ERROR, error, peer_receive(&latecomers[i]));
        ck_assert(error->retry);
        ck_assert_contains(error->message, "limit of 8 connections");
        peer_close(&latecomers[i]);
    }
    assert_reply(peer_call(&peers[0], PROFILE(.player = "alice", .action = ACTION(PIN))), PROFILE);

    for (size_t i = 1; i < COUNT(peers); i++)
        peer_close(&peers[i]);
    assert_answers(&peers[0]);
    assert_answers(&peers[0]);
    struct peer next = peer_greet(daemon.address);
    peer_close(&next);
    finish(&daemon, &peers[0]);
}
END_TEST

START_TEST(a_daemon_that_loses_its_descriptors_serves_those_it_has_and_recovers)
{
    struct daemon daemon = daemon_with("", "");
    struct peer peer = peer_greet(daemon.address);
    const char *pid = format("%d", (int)daemon.process.pid);
    succeeded(run_command(ARGUMENTS("prlimit", "--pid", pid, "--nofile=40:")));
    struct peer crowd[60];
    for (size_t i = 0; i < COUNT(crowd); i++)
        crowd[i] = peer_connect(daemon.address);
    ck_assert_ptr_null(peer_receive(&crowd[COUNT(crowd) - 1]));
    assert_reply(open_crowd(&peer, 1, 4), ORDERS);
    assert_reply(peer_call(&peer, PROFILE(.player = "alice", .action = ACTION(PIN))), PROFILE);

    succeeded(run_command(ARGUMENTS("prlimit", "--pid", pid, "--nofile=1000:")));
    struct peer next = peer_greet(daemon.address);
    peer_close(&next);
    for (size_t i = 0; i < COUNT(crowd); i++)
        peer_close(&crowd[i]);
    finish(&daemon, &peer);
}
END_TEST

START_TEST(encounters_are_limited)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "--max-encounters 2");
    struct peer peer = peer_greet(daemon.address);
    assert_reply(open_crowd(&peer, 1, 1), ORDERS);
    assert_reply(open_crowd(&peer, 2, 1), ORDERS);
    assert_refused(open_crowd(&peer, 3, 1), FULL, "encounter");
    finish(&daemon, &peer);
}
END_TEST

START_TEST(an_encounter_that_is_closing_makes_the_next_wait)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "--max-encounters 1");
    struct peer peer = peer_greet(daemon.address);
    assert_reply(open_crowd(&peer, 1, 1), ORDERS);
    assert_reply(peer_call(&peer, FRAME(.encounter = 1, .number = 2,
                                        LIST(Event, events,
                                             JOIN(.id = 9000, .name = "alice", .max_health = 1)))),
                 ORDERS);
    peer_queue(&peer, CLOSE(.encounter = 1, .result_id = "first"));
    assert_refused(peer_call(&peer, OPEN(.encounter = 2)), BUSY, "encounter");
    assert_reply(peer_receive(&peer), RECORDED);
    assert_reply(peer_call(&peer, OPEN(.encounter = 2)), OPENED);
    assert_refused(peer_call(&peer, OPEN(.encounter = 3)), FULL, "encounter");
    finish(&daemon, &peer);
}
END_TEST

START_TEST(a_frames_rows_and_arrivals_are_limited)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "");
    struct peer peer = peer_greet(daemon.address);
    assert_reply(open_crowd(&peer, 1, 1), ORDERS);
    static uint32_t ids[2177];
    assert_refused(
        peer_call(&peer, FRAME(.encounter = 1, .number = 2, .ids = ids, .n_ids = COUNT(ids))),
        INVALID, "ids");

    Pb__Event *pair[] = {_i ? JOIN(.id = 9000, .max_health = 1)
                            : SPAWN(.id = 9000, .type = "grunt"),
                         REMOVE(.id = 9000)};
    enum {
        LONGEST = 2 * 2048 + 1
    };
    static Pb__Event *churn[LONGEST];
    size_t count = _i ? 2 * 32 + 1 : LONGEST;
    for (size_t i = 0; i < count; i++)
        churn[i] = pair[i % 2];
    const Pb__Orders *orders = EXPECT(
        ORDERS, orders,
        peer_call(&peer, FRAME(.encounter = 1, .number = 2, .events = churn, .n_events = count)));
    ck_assert_uint_eq(orders->n_skipped, 1);
    assert_error(orders->skipped[0], FULL, format("events[%zu]", count - 1));
    finish(&daemon, &peer);
}
END_TEST

/* The map fits, but not with a crowd on it. */
START_TEST(a_game_is_told_once_that_its_fight_has_outgrown_the_memory)
{
    struct game game = {.daemon = daemon_with(MEMORY_CAP, "--max-memory 1")};
    rm_options options = patient_options();
    game.client = rm_connect(game.daemon.address, &options);
    static const uint8_t floor[1000 * 1000];
    rm_map map = {
        .size = sizeof map, .cells = floor, .width = 1000, .height = 1000, .cell_size = 1};
    game.fight =
        rm_open(game.client, &(rm_encounter_options){sizeof(rm_encounter_options), .map = &map});
    ck_assert_ok(rm_add_player(game.fight, HERO, NULL, 1));
    ck_assert_ok(rm_set_actor(game.fight, HERO, (rm_vec3){1, 1, 0}, 1));
    play(&game, FRAME_MS);
    ck_assert_int_eq(count_events(&game, RM_EVENT_OPENED), 1);

    for (rm_id enemy = FIRST; enemy < 500; enemy++)
        join(&game, enemy, "grunt", 10, 10);
    play(&game, FRAME_MS);
    ck_assert_int_eq(rm_next_event(game.client)->status, RM_ERROR_FULL);
    ck_assert_int_eq(rm_step(game.fight, game.now_ms), RM_ERROR_FULL);
    settle(&game);
    ck_assert_ptr_null(rm_next_event(game.client));
    game_end(&game);
}
END_TEST

static const Pb__ServerMessage *open_large_map(struct peer *peer, uint64_t encounter)
{
    static uint8_t floor[1024 * 1024 / 4];
    Pb__Grid *grid = MESSAGE(Grid, grid, .width = 1024, .height = 1024, .cell_size = 1,
                             .cells = {sizeof floor, floor});
    Pb__Map *map = MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_GRID, .grid = grid);
    return peer_call(peer, OPEN(.encounter = encounter, .map = map));
}

/* Without the limit, the maps would take more than the cap allows. */
START_TEST(a_connections_memory_is_limited_and_comes_back)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "--max-memory 4");
    struct peer peer = peer_greet(daemon.address);
    int admitted = 0;
    for (uint64_t id = 1; id <= (_i ? 150 : 40); id++) {
        const Pb__ServerMessage *reply =
            _i ? open_large_map(&peer, id) : open_crowd(&peer, id, 1024);
        if (is_error(reply))
            ck_assert_contains(reply->error->message, "past 4 MiB");
        admitted += !is_error(reply);
    }
    ck_assert_int_ge(admitted, 3);
    ck_assert_int_lt(admitted, _i ? 4 : 30);

    assert_reply(peer_call(&peer, CLOSE(.encounter = 1)), RECORDED);
    assert_reply(open_crowd(&peer, 1, 1024), ORDERS);
    struct peer other = peer_greet(daemon.address);
    assert_reply(open_large_map(&other, 1), OPENED);
    peer_close(&other);
    finish(&daemon, &peer);
}
END_TEST

START_TEST(a_message_too_large_to_take_or_to_decode_is_refused)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "");
    struct peer peer = peer_greet(daemon.address);
    const size_t count = 400000;
    Pb__Event **events = calloc(count, sizeof(Pb__Event *));
    Pb__Event empty = PB__EVENT__INIT;
    for (size_t i = 0; i < count; i++)
        events[i] = &empty;
    peer_queue(&peer, FRAME(.events = events, .n_events = count));
    peer_flush(&peer);
    free(events);
    assert_refused(peer_receive(&peer), TOO_LARGE, "");

    struct peer boaster = peer_greet(daemon.address);
    peer_queue_length(&boaster, UINT64_C(1) << 31);
    peer_flush(&boaster);
    assert_refused(peer_receive(&boaster), TOO_LARGE, "");
    peer_close(&boaster);
    finish(&daemon, &peer);
}
END_TEST

START_TEST(requests_past_the_rate_are_refused_until_it_has_passed)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "--max-rate 10");
    struct peer peer = peer_greet(daemon.address);
    int refused = 0;
    for (int i = 0; i < 1000; i++)
        peer_queue(&peer, OPEN(.encounter = i + 1));
    peer_flush(&peer);
    for (int i = 0; i < 1000; i++) {
        const Pb__ServerMessage *reply = peer_receive(&peer);
        ck_assert(i >= 9 || !is_error(reply));
        refused += is_error(reply) && reply->error->retry &&
                   strstr(reply->error->message, "10 requests a second");
    }
    ck_assert_int_gt(refused, 500);
    assert_answers(&peer);
    assert_reply(peer_call(&peer, CLOSE(.encounter = 1, .outcome = OUTCOME(ABANDONED))), RECORDED);
    while (is_error(peer_call(&peer, OPEN(.encounter = 1))))
        nap();
    peer_close(&peer);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(one_connection_cannot_fill_the_stores_queue)
{
    struct daemon daemon = daemon_with(MEMORY_CAP, "--max-jobs 8");
    struct peer peer = peer_greet(daemon.address);
    struct peer other = peer_greet(daemon.address);
    for (int i = 0; i < 3; i++)
        peer_queue(&peer, PROFILE(.player = "alice"));
    peer_flush(&peer);
    assert_reply(peer_call(&other, PROFILE(.player = "bob")), PROFILE);
    assert_refused(peer_receive(&peer), BUSY, "");
    assert_reply(peer_receive(&peer), PROFILE);
    assert_reply(peer_receive(&peer), PROFILE);
    peer_close(&other);
    finish(&daemon, &peer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_frames_rows_and_arrivals_are_limited, 0, 2);
    tcase_add_loop_test(tests, a_connection_past_the_limit_or_the_descriptors_is_told_so, 0, 2);
    tcase_add_loop_test(tests, a_connections_memory_is_limited_and_comes_back, 0, 2);
    tcase_add_test(tests, a_daemon_that_loses_its_descriptors_serves_those_it_has_and_recovers);
    tcase_add_test(tests, encounters_are_limited);
    tcase_add_test(tests, a_message_too_large_to_take_or_to_decode_is_refused);
    tcase_add_test(tests, requests_past_the_rate_are_refused_until_it_has_passed);
    tcase_add_test(tests, one_connection_cannot_fill_the_stores_queue);
    tcase_add_test(tests, an_encounter_that_is_closing_makes_the_next_wait);
    tcase_add_test(tests, a_game_is_told_once_that_its_fight_has_outgrown_the_memory);
}
