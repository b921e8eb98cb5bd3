/* Every kind of token against every request. */
#include "gate.h"

enum role {
    PLAYER_TOKEN,
    SERVER_TOKEN,
    ADMIN_TOKEN,
};

static const char *const roles[] = {"player", "server", "admin"};

#define UNIT(...) MESSAGE(Unit, unit, .place = 1, .type = "page", __VA_ARGS__)
#define RESULT_OF(...) \
    REPORT(.result_id = "r", .enemies = "grunt", LIST(PlayerResult, players, __VA_ARGS__))
#define GENERATE_FOR(...)                                                                    \
    CLIENT_MESSAGE(GENERATE, Generate, generate, .wanted_case = PB__GENERATE__WANTED_TARGET, \
                   VALUES(char *, players, __VA_ARGS__))

START_TEST(each_request_needs_its_own_clearance)
{
    struct daemon daemon = guarded_daemon();
    struct peer peer = peer_as(&daemon, roles[_i]);
    const struct {
        enum role least;
        Pb__ClientMessage *request;
    } rules[] = {
        {PLAYER_TOKEN, HELLO(.version = 1, .token = to_send(token_for(roles[_i])))},
        {PLAYER_TOKEN, PING()},
        {PLAYER_TOKEN, OPEN(.encounter = 1, LIST(Player, players,
                                                 PLAYER(.id = 1, .name = "bob", .max_health = 1)))},
        {PLAYER_TOKEN, FRAME(.encounter = 1, .number = 1)},
        {PLAYER_TOKEN, CLOSE(.encounter = 1)},
        {PLAYER_TOKEN, CLIENT_MESSAGE(DECIDE, Decide, decide, .mover = 1,
                                      LIST(Unit, units, UNIT(.id = 1), UNIT(.id = 2, .side = 1)))},
        {PLAYER_TOKEN, RESULT_OF(PLAYER_RESULT(.name = "alice"))},
        {SERVER_TOKEN, RESULT_OF(PLAYER_RESULT(.name = "bob"))},
        {SERVER_TOKEN, RESULT_OF(PLAYER_RESULT(.name = "Alice"))},
        {PLAYER_TOKEN, PREDICT(.enemies = "grunt")},
        {PLAYER_TOKEN, PREDICT(.enemies = "grunt", VALUES(char *, players, "alice"))},
        {SERVER_TOKEN, PREDICT(.enemies = "grunt", VALUES(char *, players, "alice", "bob"))},
        {PLAYER_TOKEN, GENERATE_FOR("alice")},
        {SERVER_TOKEN, GENERATE_FOR("bob")},
        {PLAYER_TOKEN, PROFILE(.player = "alice")},
        {SERVER_TOKEN, PROFILE(.player = "bob")},
        {SERVER_TOKEN, PROFILE(.player = "alice", .action = ACTION(PIN))},
        {SERVER_TOKEN, PROFILE(.player = "alice", .action = ACTION(UNPIN))},
        {ADMIN_TOKEN, PROFILE(.player = "alice", .action = ACTION(RESET))},
        {ADMIN_TOKEN, PROFILE(.player = "alice", .action = ACTION(ERASE))},
        {ADMIN_TOKEN, ADMIN(STATUS, Status, status, )},
        {ADMIN_TOKEN, ADMIN(RELOAD, Reload, reload, )},
        {ADMIN_TOKEN, ADMIN(BACKUP, Backup, backup, .path = to_send(scratch_path("copy.db")))},
        {ADMIN_TOKEN, ADMIN(FETCH_BACKUP, FetchBackup, fetch_backup, )},
        {ADMIN_TOKEN, ADMIN(START_RECORDING, StartRecording, start_recording, .name = "all")},
        {ADMIN_TOKEN, ADMIN(STOP_RECORDING, StopRecording, stop_recording, )},
    };
    uint32_t tried = 0;
    for (size_t i = 0; i < COUNT(rules); i++) {
        const Pb__ServerMessage *reply = peer_call(&peer, rules[i].request);
        int code = reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR ? (int)reply->error->code : 0;
        ck_assert_msg(code == (_i < (int)rules[i].least ? CODE(FORBIDDEN) : 0),
                      "row %zu gave error %d", i, code);
        tried |= 1U << rules[i].request->body_case;
    }
    /* A new kind of request needs a row. The first field is the request's id. */
    for (unsigned i = 1; i < pb__client_message__descriptor.n_fields; i++)
        ck_assert_msg(tried & 1U << pb__client_message__descriptor.fields[i].id, "no row for %s",
                      pb__client_message__descriptor.fields[i].name);
    peer_close(&peer);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(nothing_is_answered_before_hello)
{
    struct daemon daemon = guarded_daemon();
    struct peer peer = peer_connect(daemon.address);
    assert_refused(peer_call(&peer, PROFILE(.player = "alice")), OUT_OF_ORDER, "");
    peer_close(&peer);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

static uint32_t fight_with_friends(struct peer *peer)
{
    peer_call(peer, OPEN(.encounter = 1,
                         LIST(Player, players, PLAYER(.id = 1, .name = "alice", .max_health = 9),
                              PLAYER(.id = 2, .name = "bob", .max_health = 9))));
    const Pb__ServerMessage *reply =
        peer_call(peer, FRAME(.encounter = 1, .number = 1,
                              LIST(Event, events, JOIN(.id = 3, .name = "carol", .max_health = 9),
                                   SPAWN(.id = 4, .type = "grunt"))));
    uint32_t bobs_capacity = EXPECT(ORDERS, orders, reply)->players[1]->grid_capacity;
    assert_reply(peer_call(peer, CLOSE(.encounter = 1, .result_id = "staged")), RECORDED);
    return bobs_capacity;
}

START_TEST(to_a_players_token_the_others_are_unrecorded_guests)
{
    struct daemon daemon = guarded_daemon();
    struct peer server = peer_as(&daemon, "server");
    struct peer player = peer_as(&daemon, "player");
    uint32_t for_a_stranger =
        EXPECT(PROFILE, profile, peer_call(&server, PROFILE(.player = "bob")))->grid_capacity;
    for (int i = 0; i < 10; i++)
        peer_call(&server, REPORT(.result_id = to_send(format("%d", i)), .enemies = "grunt:9",
                                  LIST(PlayerResult, players, PLAYER_RESULT(.name = "bob"))));

    ck_assert_uint_eq(fight_with_friends(&player), for_a_stranger);
    Pb__Harm *fall = MESSAGE(Harm, harm, .damage = 1);
    Pb__PlayerResult *dave = PLAYER_RESULT(.name = "dave", LIST(Harm, harm, fall));
    Pb__PlayerResult *alice = PLAYER_RESULT(.name = "alice", LIST(Harm, harm, fall));
    assert_reply(peer_call(&player, RESULT_OF(dave, alice)), RECORDED);
    ck_assert_str_eq(query("SELECT player, party_size"
                           " FROM fight_damage JOIN fight_details USING (player, fight)"),
                     "alice|2\n");
    ck_assert_str_eq(query("SELECT player, fights FROM player_summary ORDER BY 1"),
                     "alice|2\nbob|10\n");
    ck_assert_uint_gt(fight_with_friends(&server), for_a_stranger);
    peer_close(&server);
    peer_close(&player);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

static const Pb__Estimate *wave_for_friends(struct peer *peer)
{
    peer_call(peer, OPEN(.encounter = 1, .continuous = true));
    const Pb__ServerMessage *reply =
        peer_call(peer, CLIENT_MESSAGE(GENERATE, Generate, generate, .wave_for = 1, .revision = 1,
                                       VALUES(char *, players, "bob", "alice")));
    return EXPECT(GENERATED, generated, reply)->estimate;
}

START_TEST(a_wave_takes_them_for_strangers_too_and_is_only_for_a_level_of_its_own)
{
    struct daemon daemon = guarded_daemon();
    struct peer server = peer_as(&daemon, "server");
    struct peer player = peer_as(&daemon, "player");
    peer_call(&server, RESULT_OF(PLAYER_RESULT(.name = "bob"), PLAYER_RESULT(.name = "alice")));
    ck_assert_uint_eq(wave_for_friends(&server)->fights, 1);

    Pb__ClientMessage *wave = CLIENT_MESSAGE(GENERATE, Generate, generate, .wave_for = 1);
    assert_refused(peer_call(&player, wave), UNKNOWN_ENCOUNTER, "encounter");
    const Pb__Estimate *estimate = wave_for_friends(&player);
    ck_assert_uint_eq(estimate->fights, 0);
    ck_assert_uint_eq(estimate->n_players, 2);

    const Pb__Generated *at_revision_0 = EXPECT(GENERATED, generated, peer_call(&player, wave));
    ck_assert(at_revision_0->n_spawns > 0 && at_revision_0->n_levels == 0);

    peer_call(&player, OPEN(.encounter = 2));
    wave->generate->wave_for = 2;
    assert_refused(peer_call(&player, wave), INVALID, "wave_for");
    peer_close(&server);
    peer_close(&player);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_request_needs_its_own_clearance, 0, COUNT(roles));
    tcase_add_test(tests, nothing_is_answered_before_hello);
    tcase_add_test(tests, to_a_players_token_the_others_are_unrecorded_guests);
    tcase_add_test(tests, a_wave_takes_them_for_strangers_too_and_is_only_for_a_level_of_its_own);
}
