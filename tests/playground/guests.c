/* The playground's WebSocket on the console's port, and the game's data beside it. */
#include <dirent.h>

#include "console/visitor.h"
#include "daemon/web_peer.h"

#define GUESTS_AT_ONCE 8
#define SOCKETS_AT_ONCE 16

#define GENERATE(...) CLIENT_MESSAGE(GENERATE, Generate, generate, __VA_ARGS__)
#define ANY_DIFFICULTY .wanted_case = PB__GENERATE__WANTED_TARGET, .target = 0.3

/* `early` leaves with the handshake, without waiting for its answer. */
static struct peer knock_and_send(struct site site, const char *early)
{
    struct peer peer = peer_connect(site.address);
    const char *request = format("GET /api/play HTTP/1.1\r\n%sUpgrade: websocket\r\n"
                                 "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                 "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n%s",
                                 site.headers, early);
    peer_write(&peer, request, strlen(request));
    return peer;
}

static struct peer knock(struct site site)
{
    return knock_and_send(site, "");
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

static void assert_fights_are_nameless(struct site site, struct peer *peer)
{
    Pb__Player *alice = PLAYER(.id = 1, .name = "alice", .max_health = 20);
    assert_reply(web_call(peer, OPEN(.encounter = 1, LIST(Player, players, alice))), OPENED);
    assert_reply(web_call(peer, FRAME(.encounter = 1, .number = 1,
                                      LIST(Event, events, SPAWN(.id = 2, .type = "grunt"),
                                           JOIN(.id = 3, .name = "bob", .max_health = 20)))),
                 ORDERS);
    json_t *players = at(get_json(site, "/api/encounters"), "encounters.0.players");
    ck_assert(json_is_null(at(players, "0")) && json_is_null(at(players, "1")));
    const Pb__ServerMessage *closed =
        web_call(peer, CLOSE(.encounter = 1, .result_id = "1", .outcome = OUTCOME(DEFEAT)));
    ck_assert_int_eq(EXPECT(RECORDED, recorded, closed)->status, RESULT_STATUS(NOTHING));
}

static void assert_reaches_no_record(struct peer *peer)
{
    queue_result(peer, "alice", NULL);
    web_flush(peer);
    assert_refused(web_receive(peer), FORBIDDEN, "players");
    queue_result(peer, "", NULL); /* A guest's own name is empty. */
    web_flush(peer);
    assert_reply(web_receive(peer), ERROR);
    for (Pb__ProfileAction action = ACTION(READ); action <= ACTION(ERASE); action++)
        assert_refused(web_call(peer, PROFILE(.player = "alice", .action = action)), FORBIDDEN,
                       "action");
    assert_refused(web_call(peer, PREDICT(.enemies = "grunt", VALUES(char *, players, "alice"))),
                   FORBIDDEN, "players[0]");
    assert_refused(web_call(peer, GENERATE(ANY_DIFFICULTY, VALUES(char *, players, "alice"))),
                   FORBIDDEN, "players[0]");
    assert_reply(web_call(peer, PREDICT(.enemies = "grunt")), ESTIMATE);
    assert_reply(web_call(peer, GENERATE(ANY_DIFFICULTY)), GENERATED);
}

static void assert_is_no_admin(struct peer *peer)
{
    void *commands[] = {
        ADMIN(STATUS, Status, status, ),
        ADMIN(RELOAD, Reload, reload, ),
        ADMIN(BACKUP, Backup, backup, ),
        ADMIN(FETCH_BACKUP, FetchBackup, fetch_backup, ),
        ADMIN(START_RECORDING, StartRecording, start_recording, .name = "mine"),
        ADMIN(STOP_RECORDING, StopRecording, stop_recording, ),
    };
    ck_assert_uint_eq(COUNT(commands), pb__admin__descriptor.n_fields);
    for (size_t i = 0; i < COUNT(commands); i++)
        assert_refused(web_call(peer, commands[i]), FORBIDDEN, "");
}

static void assert_is_only_a_guest(struct site site, struct peer *peer)
{
    assert_fights_are_nameless(site, peer);
    assert_reaches_no_record(peer);
    assert_is_no_admin(peer);
}

START_TEST(without_a_secret_it_is_a_guest_though_other_clients_are_admins)
{
    struct site site = site_with("");
    struct peer peer = greet(site, "");
    assert_reply(web_call(&peer, HELLO(.version = 1, .token = "any")), WELCOME);
    daemon_reload(&site.daemon);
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
    struct site forwarded = with_header(site, "X-Forwarded-Host: other.example");
    ck_assert_contains(answer_to(with_header(forwarded, "Origin: http://other.example")), " 403 ");
    site.headers = "Host: other.example\r\nOrigin: http://other.example\r\n";
    ck_assert_contains(answer_to(site), " 403 ");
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

START_TEST(a_request_behind_the_handshake_is_never_answered)
{
    struct site site = site_with("");
    struct peer peer =
        knock_and_send(site, format("GET /healthz HTTP/1.1\r\n%s\r\n", site.headers));
    ck_assert_contains(web_response(&peer), PROOF);
    assert_reply(web_call(&peer, HELLO(.version = 1)), WELCOME);
    web_send(&peer, WEB_LAST | WEB_CLOSE, "\x03\xe8", 2);
    ck_assert_contains(web_closed(&peer), "1000");
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

static size_t count_descriptors(const struct daemon *daemon)
{
    DIR *folder = opendir(format("/proc/%d/fd", (int)daemon->process.pid));
    ck_assert_ptr_nonnull(folder);
    size_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

START_TEST(a_guest_leaves_no_descriptor_behind_whenever_it_goes)
{
    struct site site = site_with("");
    size_t before = count_descriptors(&site.daemon);
    struct peer (*const arrivals[])(struct site) = {knock, open_socket};
    for (size_t i = 0; i < GUESTS_AT_ONCE; i++) {
        struct peer peer = i < COUNT(arrivals) ? arrivals[i](site) : greet(site, "");
        peer_close(&peer);
    }
    ck_assert_int_eq(get(with_header(site, "Upgrade: websocket"), "/api/play").status / 100, 4);
    while (count_descriptors(&site.daemon) > before)
        nap();
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(the_daemon_stops_though_its_guests_never_hang_up)
{
    struct site site = site_with("");
    struct peer peer = greet(site, "");
    assert_reply(web_call(&peer, OPEN(.encounter = 1)), OPENED);
    struct peer silent = open_socket(site);
    daemon_stop(&site.daemon, SIGTERM);
    assert_reply(web_receive(&peer), GO_AWAY);
    peer_close(&peer);
    peer_close(&silent);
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
    tcase_add_test(tests, a_request_behind_the_handshake_is_never_answered);
    tcase_add_test(tests, a_guest_leaves_no_descriptor_behind_whenever_it_goes);
    tcase_add_test(tests, the_daemon_stops_though_its_guests_never_hang_up);
    tcase_add_test(tests, the_rules_are_sent_only_to_a_page_that_lacks_them);
}
