/* The three routes that are promised. */
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "console/visitor.h"

#define MORE_THAN_IT_SERVES 140

static double metric(struct site site, const char *name)
{
    const char *line = strstr(get(site, "/metrics").body, format("\n%s ", name));
    ck_assert_msg(line, "there is no metric %s", name);
    return strtod(line + 1 + strlen(name), NULL);
}

START_TEST(promtool_finds_no_fault_with_the_metrics)
{
    struct site site = site_with("");
    struct peer game = peer_greet(site.daemon.address);
    open_crowd(&game, 1, 3);
    peer_call(&game, FRAME(.encounter = 1, .number = 2));
    struct page page = get(site, "/metrics");
    scratch_file("metrics", page.body);
    succeeded(run_command(ARGUMENTS("sh", "-c", "promtool check metrics <metrics")));

    ck_assert_contains(page.headers, "Content-Type: text/plain; version=0.0.4");
    ck_assert_contains(page.body, "# TYPE ringmaster_frames_total counter\n");
    ck_assert_contains(page.body, "# TYPE ringmaster_encounters gauge\n");
    ck_assert_double_eq(metric(site, "ringmaster_frames_total"), 2);
    ck_assert_double_eq(metric(site, "ringmaster_encounters"), 1);
    ck_assert_double_gt(metric(site, "process_cpu_seconds_total"), 0);
    ck_assert_double_gt(metric(site, "process_resident_memory_bytes"), 1e6);
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(it_stays_ready_while_the_store_fails)
{
    struct site site = site_with("");
    struct peer game = peer_greet(site.daemon.address);
    sqlite3 *admin;
    sqlite3_open(scratch_path("store.db"), &admin);
    ck_assert_int_eq(sqlite3_exec(admin, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    assert_reply(
        peer_call(&game, REPORT(.result_id = "a", .enemies = "grunt",
                                LIST(PlayerResult, players, PLAYER_RESULT(.name = "alice")))),
        ERROR);
    ck_assert_double_eq(metric(site, "ringmaster_store_failing"), 1);
    ck_assert_int_eq(get(site, "/readyz").status, 200);
    sqlite3_close(admin);
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

/* The game does not hang up, so the daemon waits for it. */
START_TEST(once_stopping_it_is_healthy_but_not_ready)
{
    struct site site = site_with("");
    struct peer game = peer_greet(site.daemon.address);
    ck_assert_str_eq(get(site, "/readyz").body, "ready\n");
    daemon_signal(&site.daemon, SIGTERM);
    assert_reply(peer_receive(&game), GO_AWAY);
    ck_assert_int_eq(get(site, "/readyz").status, 503);
    ck_assert_int_eq(get(site, "/healthz").status, 200);
    peer_close(&game);
    daemon_wait(&site.daemon);
}
END_TEST

START_TEST(it_answers_again_after_a_crowd_has_filled_it_and_left_at_once)
{
    struct site site = site_with("");
    struct peer game = peer_greet(site.daemon.address);
    int sockets[MORE_THAN_IT_SERVES];
    for (size_t i = 0; i < COUNT(sockets); i++) {
        sockets[i] = peer_connect(site.address).socket;
        assert_answers(&game);
    }
    daemon_signal(&site.daemon, SIGSTOP);
    for (size_t i = 0; i < COUNT(sockets); i++)
        close(sockets[i]);
    daemon_signal(&site.daemon, SIGCONT);
    ck_assert_int_eq(get(site, "/healthz").status, 200);
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(idle_connections_cannot_keep_a_health_check_out)
{
    struct site site = guarded_site();
    struct peer idlers[200];
    for (size_t i = 0; i < COUNT(idlers); i++)
        idlers[i] = peer_connect(site.address);
    ck_assert_int_eq(get(site, "/healthz").status, 200);
    char byte;
    ck_assert_int_eq(recv(idlers[0].socket, &byte, 1, 0), 0);
    ck_assert_int_eq(recv(idlers[COUNT(idlers) - 1].socket, &byte, 1, MSG_DONTWAIT), -1);
    ck_assert_int_eq(recv(idlers[COUNT(idlers) - 70].socket, &byte, 1, MSG_DONTWAIT), 0);
    for (size_t i = 0; i < COUNT(idlers); i++)
        peer_close(&idlers[i]);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, promtool_finds_no_fault_with_the_metrics);
    tcase_add_test(tests, it_stays_ready_while_the_store_fails);
    tcase_add_test(tests, once_stopping_it_is_healthy_but_not_ready);
    tcase_add_test(tests, it_answers_again_after_a_crowd_has_filled_it_and_left_at_once);
    tcase_add_test(tests, idle_connections_cannot_keep_a_health_check_out);
}
