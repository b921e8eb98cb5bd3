/* Reading a player waits for nothing but its own connection's results for that player. */
#include <math.h>
#include <poll.h>

#include "engine/random.h"
#include "gate.h"
#include "sdk/game.h"

static void assert_opens_with_record(struct peer *peer, const char *player)
{
    const Pb__ServerMessage *reply = peer_call(
        peer,
        OPEN(.encounter = peer->last_request_id + 1,
             LIST(Player, players, PLAYER(.id = 1, .name = to_send(player), .max_health = 1))));
    ck_assert(!EXPECT(OPENED, opened, reply)->on_defaults);
}

static uint64_t fights_of(struct peer *peer, const char *player)
{
    return EXPECT(PROFILE, profile, peer_call(peer, PROFILE(.player = to_send(player))))->fights;
}

static void queue_distant_placement(struct peer *peer)
{
    static uint8_t floor[1024 * 1024 / 4];
    Pb__Grid *grid = MESSAGE(Grid, grid, .width = 1024, .height = 1024, .cell_size = 1,
                             .cells = {sizeof floor, floor});
    Pb__Placement *far_away =
        MESSAGE(Placement, placement, .nearest = 990, .furthest = 1000,
                .party_position = MESSAGE(Point, point, .x = 1, .y = 1),
                .map = MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_GRID, .grid = grid));
    peer_queue(peer, CLIENT_MESSAGE(GENERATE, Generate, generate, .placement = far_away,
                                    .wanted_case = PB__GENERATE__WANTED_TARGET));
}

START_TEST(fights_open_while_groups_are_placed_on_a_huge_map)
{
    cap_memory(200);
    struct daemon daemon = daemon_with("", "");
    struct peer designer = peer_greet(daemon.address);
    struct peer game = peer_greet(daemon.address);
    for (int i = 0; i < 8; i++)
        queue_distant_placement(&designer);
    peer_flush(&designer);
    for (int i = 0; i < 8; i++) {
        assert_opens_with_record(&game, "bob");
        const Pb__Generated *group = EXPECT(GENERATED, generated, peer_receive(&designer));
        ck_assert_uint_eq(group->n_points, group->n_spawns);
    }
    peer_close(&designer);
    peer_close(&game);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_result_does_not_wait_for_a_search_for_its_player)
{
    struct daemon daemon = daemon_with("", "");
    struct peer game = peer_greet(daemon.address);
    for (int i = 0; i < 40; i++)
        queue_distant_placement(&game);
    uint64_t search = peer_queue(&game, CLIENT_MESSAGE(GENERATE, Generate, generate,
                                                       VALUES(char *, players, "bob"),
                                                       .wanted_case = PB__GENERATE__WANTED_TARGET));
    uint64_t result = queue_result(&game, "bob", NULL);
    peer_flush(&game);
    for (uint64_t answered = 0; answered != result; answered = peer_receive(&game)->request_id)
        ck_assert_uint_ne(answered, search);
    peer_close(&game);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

/* The searches of a client that has gone are dropped, so its neighbour waits for only a few. */
START_TEST(hanging_up_after_each_search_gets_no_more_of_them_run)
{
    struct daemon daemon = daemon_with("", "");
    struct peer admin = peer_greet(daemon.address);
    for (int i = 0; i < 100; i++) {
        struct peer flooder = peer_greet(daemon.address);
        queue_distant_placement(&flooder);
        peer_queue(&flooder, PROFILE(.player = "bob"));
        peer_flush(&flooder);
        peer_receive(&flooder);
        peer_queue(&flooder, HELLO(.version = 1, .token = to_send(format("%9000s", "too long"))));
        peer_flush(&flooder);
        while (peer_receive(&flooder))
            continue;
        peer_close(&flooder);
    }
    const Pb__Administered *status =
        EXPECT(ADMINISTERED, administered, peer_call(&admin, ADMIN(STATUS, Status, status, )));
    double jobs = INFINITY;
    for (size_t i = 0; i < status->n_figures; i++)
        if (strcmp(status->figures[i]->name, "jobs") == 0)
            jobs = status->figures[i]->value;
    ck_assert_double_le(jobs, 8);
    peer_close(&admin);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

static bool has_reply(const struct peer *peer)
{
    return poll(&(struct pollfd){.fd = peer->socket, .events = POLLIN}, 1, 0) > 0;
}

static bool store_is_being_written(void)
{
    return run_command(ARGUMENTS("sqlite3", "store.db", "BEGIN IMMEDIATE")).status != 0;
}

START_TEST(reads_go_on_while_a_new_baseline_is_applied_to_every_player)
{
    cap_memory(200);
    struct daemon daemon = daemon_with("", "");
    edit_store("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)"
               " INSERT INTO players (id, name) SELECT i, 'player ' || i FROM n;"
               "INSERT INTO abilities SELECT id, 0, 0.1, 0, 0.1, 0, 0, 0, 0 FROM players;"
               "INSERT INTO enemy_groups SELECT id, 'grunt:' || id, id, id, 0 FROM players LIMIT 8;"
               "INSERT INTO group_members (group_id, type_id, count)"
               " SELECT g.id, t.id, g.size FROM enemy_groups g, enemy_types t"
               " WHERE t.name = 'grunt';"
               "INSERT INTO cells SELECT p.id, g.id, 1, 1 FROM players p, enemy_groups g");
    scratch_file("fitted.yaml", "{intercept: -2, strength_slope: 1.5, party_slope: -1,"
                                " count_slope: 0.1, strengths: {grunt: 1}}");
    scratch_file("rules.yaml", "{enemies: {grunt: {}}, difficulty: {baseline: fitted.yaml}}");
    struct peer admin = peer_greet(daemon.address);
    struct peer game = peer_greet(daemon.address);
    peer_queue(&admin, ADMIN(RELOAD, Reload, reload, ));
    peer_flush(&admin);
    while (!store_is_being_written())
        ck_assert(!has_reply(&admin));

    /* These do not even wait for the player's own result, which is held up. */
    queue_result(&game, "player 7", NULL);
    assert_opens_with_record(&game, "player 7");
    ck_assert_uint_eq(fights_of(&game, "player 7"), 0);
    ck_assert(!has_reply(&admin));

    assert_reply(peer_receive(&admin), ADMINISTERED);
    assert_reply(peer_receive(&game), RECORDED);
    ck_assert_uint_eq(fights_of(&game, "player 7"), 1);
    peer_close(&admin);
    peer_close(&game);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_read_passes_its_own_connections_results_for_other_players)
{
    struct daemon daemon = daemon_with("", "");
    slow_down_results_of("alice");
    struct peer game = peer_greet(daemon.address);
    for (int i = 0; i < 1000; i++)
        queue_result(&game, "alice", NULL);
    uint64_t question = peer_queue(&game, PROFILE(.player = "bob"));
    peer_flush(&game);
    int results_before = 0;
    while (peer_receive(&game)->request_id != question)
        results_before++;
    ck_assert_int_lt(results_before, 700);
    peer_close(&game);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

/* The loop's index is the seed. */
START_TEST(a_read_sees_just_the_results_that_were_sent_before_it)
{
    enum {
        PLAYERS = 12,
        REQUESTS = 1200
    };
    struct random random = {_i};
    struct daemon daemon = daemon_with("", "");
    struct peer game = peer_greet(daemon.address);
    uint64_t fights[PLAYERS] = {0};
    uint64_t expected[REQUESTS + 2];
    for (int i = 0; i < REQUESTS; i++) {
        uint32_t one = random_below(&random, PLAYERS);
        uint32_t other = (one + 1 + random_below(&random, PLAYERS - 1)) % PLAYERS;
        char *names[] = {to_send(format("%u", one)), to_send(format("%u", other))};
        size_t count = 1 + random_below(&random, 2);
        uint64_t fewest = count == 2 && fights[other] < fights[one] ? fights[other] : fights[one];
        uint32_t kind = random_below(&random, 4);
        if (kind < 2) {
            queue_result(&game, names[0], count == 2 ? names[1] : NULL);
            fights[one]++;
            fights[other] += count == 2;
        } else if (kind == 2) {
            peer_queue(&game, PREDICT(.enemies = "grunt", .players = names, .n_players = count));
        } else {
            peer_queue(&game, CLIENT_MESSAGE(GENERATE, Generate, generate, .players = names,
                                             .n_players = count,
                                             .wanted_case = PB__GENERATE__WANTED_TARGET));
        }
        expected[game.last_request_id] = fewest;
    }
    peer_flush(&game);
    for (int i = 0; i < REQUESTS; i++) {
        const Pb__ServerMessage *reply = peer_receive(&game);
        if (reply->body_case == PB__SERVER_MESSAGE__BODY_GENERATED)
            ck_assert_uint_eq(reply->generated->estimate->fights, expected[reply->request_id]);
        else if (reply->body_case != PB__SERVER_MESSAGE__BODY_RECORDED)
            ck_assert_uint_eq(EXPECT(ESTIMATE, estimate, reply)->fights,
                              expected[reply->request_id]);
    }
    peer_close(&game);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, fights_open_while_groups_are_placed_on_a_huge_map);
    tcase_add_test(tests, a_result_does_not_wait_for_a_search_for_its_player);
    tcase_add_test(tests, hanging_up_after_each_search_gets_no_more_of_them_run);
    tcase_add_test(tests, reads_go_on_while_a_new_baseline_is_applied_to_every_player);
    tcase_add_test(tests, a_read_passes_its_own_connections_results_for_other_players);
    tcase_add_loop_test(tests, a_read_sees_just_the_results_that_were_sent_before_it, 0, 3);
}
