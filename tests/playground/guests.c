/* The playground's WebSocket on the console's port, and the game's data beside it. */
#include "console/visitor.h"
#include "daemon/web_peer.h"

#define GUESTS_AT_ONCE 8
#define SOCKETS_AT_ONCE 16

static struct peer knock(struct site site)
{
    struct peer peer = peer_connect(site.address);
    const char *request = format("GET /api/play HTTP/1.1\r\n%sUpgrade: websocket\r\n"
                                 "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                 "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
                                 site.headers);
    peer_write(&peer, request, strlen(request));
    return peer;
}

static const char *answer_to(struct site site)
{
    struct peer peer = knock(site);
    const char *response = web_response(&peer);
    peer_close(&peer);
    return response;
}

static struct peer open_socket(struct site site)
{
    struct peer peer = knock(site);
    ck_assert_contains(web_response(&peer), PROOF);
    return peer;
}

static struct peer greet(struct site site, const char *token)
{
    struct peer peer = open_socket(site);
    assert_reply(web_call(&peer, HELLO(.version = 1, .token = to_send(token))), WELCOME);
    return peer;
}

static void assert_is_only_a_guest(struct site site, struct peer *peer)
{
    assert_reply(web_call(peer, OPEN(.encounter = 1,
                                     LIST(Player, players,
                                          PLAYER(.id = 1, .name = "alice", .max_health = 20)))),
                 OPENED);
    assert_reply(web_call(peer, FRAME(.encounter = 1, .number = 1,
                                      LIST(Event, events, SPAWN(.id = 2, .type = "grunt")))),
                 ORDERS);
    ck_assert(json_is_null(at(get_json(site, "/api/encounters"), "encounters.0.players.0")));
    const Pb__ServerMessage *closed =
        web_call(peer, CLOSE(.encounter = 1, .result_id = "1", .outcome = OUTCOME(DEFEAT)));
    ck_assert_int_eq(EXPECT(RECORDED, recorded, closed)->status, RESULT_STATUS(NOTHING));

    queue_result(peer, "alice", NULL);
    web_flush(peer);
    assert_refused(web_receive(peer), FORBIDDEN, "players");
    assert_refused(web_call(peer, PROFILE(.player = "alice")), FORBIDDEN, "action");
    assert_refused(web_call(peer, PREDICT(.enemies = "grunt", VALUES(char *, players, "alice"))),
                   FORBIDDEN, "players[0]");
    assert_refused(web_call(peer, ADMIN(STATUS, Status, status, )), FORBIDDEN, "");
    assert_refused(web_call(peer, ADMIN(RELOAD, Reload, reload, )), FORBIDDEN, "");
    assert_reply(web_call(peer, PREDICT(.enemies = "grunt")), ESTIMATE);
}

START_TEST(without_a_secret_it_is_a_guest_though_other_clients_are_admins)
{
    struct site site = site_with("");
    struct peer peer = greet(site, "");
    assert_is_only_a_guest(site, &peer);
    daemon_signal(&site.daemon, SIGTERM);
    assert_reply(web_receive(&peer), GO_AWAY);
    ck_assert_contains(web_closed(&peer), "1001");
    daemon_wait(&site.daemon);
}
END_TEST

START_TEST(with_a_secret_it_takes_an_admin_and_makes_them_a_guest)
{
    struct site site = guarded_site();
    const char *admin = token_for("admin");
    ck_assert_contains(answer_to(site), " 401 ");
    ck_assert_contains(answer_to(bearing(site, token_for("server"))), " 401 ");

    struct peer peer = greet(bearing(site, admin), admin);
    assert_reply(web_call(&peer, HELLO(.version = 1, .token = to_send(admin))), WELCOME);
    assert_is_only_a_guest(bearing(site, admin), &peer);
    peer_close(&peer);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(it_ends_when_its_token_does)
{
    struct site site = guarded_site();
    struct peer peer = greet(bearing(site, token_for("admin")), "");
    scratch_file("secret", OLD_SECRET);
    daemon_signal(&site.daemon, SIGHUP);
    ck_assert_ptr_null(peer_receive(&peer));
    peer_close(&peer);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

static void assert_only_its_own_page_passes(struct site site)
{
    ck_assert_contains(answer_to(with_header(site, format("Origin: http://%s", site.address))),
                       PROOF);
    ck_assert_contains(answer_to(with_header(site, "Origin: http://other.example")), " 403 ");
    ck_assert_contains(answer_to(with_header(site, "Origin: http://127.0.0.1:1")), " 403 ");
    ck_assert_contains(answer_to(with_header(site, "Origin: null")), " 403 ");
}

START_TEST(no_other_sites_page_reaches_it)
{
    struct site site = site_with("--websocket 127.0.0.1:0 --origins http://other.example");
    assert_only_its_own_page_passes(site);
    daemon_stop(&site.daemon, SIGTERM);

    site = guarded_site();
    assert_only_its_own_page_passes(bearing(site, token_for("admin")));
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(a_proxy_keeps_the_host_or_says_what_it_was)
{
    struct site site = guarded_site();
    const char *admin = token_for("admin");
    struct site renamed = with_header(bearing(site, admin), "Origin: https://console.example");
    ck_assert_contains(answer_to(renamed), "a proxy must keep the Host");
    ck_assert_contains(answer_to(with_header(renamed, "X-Forwarded-Host: console.example")), PROOF);
    site.headers = "Host: console.example\r\nOrigin: https://console.example\r\n";
    ck_assert_contains(answer_to(bearing(site, admin)), PROOF);
    ck_assert_contains(get(bearing(site, admin), "/api/play").body, "only WebSockets");
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(guests_are_bounded_and_one_who_leaves_makes_room)
{
    struct site site = site_with("");
    struct peer peers[SOCKETS_AT_ONCE];
    for (size_t i = 0; i < GUESTS_AT_ONCE; i++)
        peers[i] = greet(site, "");
    for (size_t i = GUESTS_AT_ONCE; i < SOCKETS_AT_ONCE; i++)
        peers[i] = open_socket(site);
    ck_assert_contains(answer_to(site), " 503 ");
    const Pb__ServerMessage *refusal = web_call(&peers[GUESTS_AT_ONCE], HELLO(.version = 1));
    ck_assert_contains(EXPECT(ERROR, error, refusal)->message, "too many playgrounds");

    for (size_t i = 0; i < SOCKETS_AT_ONCE; i++)
        peer_close(&peers[i]);
    while (!strstr(answer_to(site), PROOF))
        nap();
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(the_rules_are_sent_only_to_a_page_that_lacks_them)
{
    struct site site = site_with("");
    json_t *rules = get_json(site, "/api/rules");
    ck_assert_str_eq(text_at(rules, "types.0.name"), "grunt");
    ck_assert_str_eq(text_at(rules, "types.0.attacks.0.name"), "strike");
    ck_assert_str_eq(text_at(rules, "stages.0.name"), "default");
    const char *again = format("/api/rules?unless=%s", text_at(rules, "digest"));
    ck_assert_str_eq(get(site, again).body, "null");

    scratch_file("yard.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
    scratch_file("rules.yaml", "enemies: {troll: {health: 500}}\nmaps: {yard: {file: yard.map}}");
    daemon_reload(&site.daemon);
    ck_assert(number_at(get_json(site, again), "types.0.health") == 500);
    ck_assert_str_eq(text_at(get_json(site, "/api/map?name=YARD"), "cells"), "010");
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, without_a_secret_it_is_a_guest_though_other_clients_are_admins);
    tcase_add_test(tests, with_a_secret_it_takes_an_admin_and_makes_them_a_guest);
    tcase_add_test(tests, it_ends_when_its_token_does);
    tcase_add_test(tests, no_other_sites_page_reaches_it);
    tcase_add_test(tests, a_proxy_keeps_the_host_or_says_what_it_was);
    tcase_add_test(tests, guests_are_bounded_and_one_who_leaves_makes_room);
    tcase_add_test(tests, the_rules_are_sent_only_to_a_page_that_lacks_them);
}
