/* Who may use the console. */
#include "console/visitor.h"

static const char *const guarded_paths[] = {
    "/",
    "/main.js",
    "/metrics",
    "/api/encounters",
    "/api/fight?number=1",
    "/api/players",
    "/api/recordings",
    "/api/rules",
};

static const char *const paths_to_nothing[] = {
    "/nowhere",
    "/api/player?name=nobody",
    "/api/map?name=nowhere",
    "/api/recording?name=none.rmrec",
    "/api/frames?name=none.rmrec&encounter=1",
};

static struct site as_password(struct site site, const char *token)
{
    scratch_file("login", format("anyone:%s", token));
    const char *encoded = succeeded(run_command(ARGUMENTS("base64", "-w0", "login")));
    return with_header(site, format("Authorization: Basic %s", encoded));
}

static struct site under_host(struct site site, const char *host)
{
    site.headers = format("Host: %s\r\n", host);
    return site;
}

static void assert_all_give(struct site site, int status, int status_for_nothing)
{
    for (size_t i = 0; i < COUNT(guarded_paths); i++)
        ck_assert_msg(get(site, guarded_paths[i]).status == status, "%s did not give %d under %s",
                      guarded_paths[i], status, site.headers);
    for (size_t i = 0; i < COUNT(paths_to_nothing); i++)
        ck_assert_int_eq(get(site, paths_to_nothing[i]).status, status_for_nothing);
}

START_TEST(it_is_off_unless_asked_for)
{
    struct daemon daemon = daemon_with("", "");
    ck_assert_ptr_null(strstr(daemon_stop(&daemon, SIGTERM), "console"));
}
END_TEST

START_TEST(it_does_not_start_on_an_address_that_it_may_not_or_cannot_have)
{
#define start_on(address) \
    failed(run_command(ARGUMENTS(RINGMASTERD, "--listen", "127.0.0.1:0", "--console", address)))
    struct site site = site_with("");
    ck_assert_contains(start_on("0.0.0.0:0"), "0.0.0.0:0 is not loopback, so it needs a secret");
    ck_assert_contains(start_on("7451"), "write it as HOST:PORT");
    ck_assert_contains(start_on(site.address), "already in use");
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(with_a_secret_all_but_health_needs_an_admins_token)
{
    struct site site = guarded_site();
    const char *admin = token_for("admin");
    ck_assert_int_eq(get(site, "/healthz").status, 200);
    ck_assert_int_eq(get(site, "/readyz").status, 200);
    assert_all_give(site, 401, 401);
    assert_all_give(bearing(site, token_for("server")), 401, 401);
    assert_all_give(as_password(site, token_for("player")), 401, 401);
    assert_all_give(bearing(site, format("%.*s", (int)strlen(admin) - 4, admin)), 401, 401);
    assert_all_give(with_header(site, "Authorization: Basic !"), 401, 401);
    assert_all_give(bearing(site, admin), 200, 404);
    assert_all_give(as_password(under_host(site, "console.example"), admin), 200, 404);

    struct page refusal = get(site, format("/metrics?token=%s", admin));
    ck_assert_contains(refusal.body, "needs an admin's token");
    ck_assert_contains(refusal.headers, "WWW-Authenticate: Basic");
    ck_assert_ptr_null(strstr(daemon_stop(&site.daemon, SIGTERM), admin));
}
END_TEST

START_TEST(a_stream_ends_when_its_token_expires)
{
    struct site site = guarded_site();
    struct peer game = peer_as(&site.daemon, "server");
    open_crowd(&game, 1, 1);
    const char *line =
        succeeded(ringmaster("token", "admin", "--secret-file", "secret", "--expires", "8"));
    FILE *stream = watch(bearing(site, format("%.*s", (int)strcspn(line, "\n"), line)), 1);
    ck_assert_str_eq(await_ending(stream, "cut"), "the token has expired");
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(a_reload_that_drops_a_secret_shuts_out_its_tokens_and_their_streams)
{
    struct site site = guarded_site();
    struct site before = bearing(site, token_for("admin"));
    struct peer game = peer_as(&site.daemon, "server");
    open_crowd(&game, 1, 1);
    FILE *stream = watch(before, 1);
    next_snapshot(stream);

    scratch_file("secret", OLD_SECRET);
    daemon_signal(&site.daemon, SIGHUP);
    ck_assert_contains(await_ending(stream, "cut"), "this server's secret");
    ck_assert_int_eq(get(before, "/metrics").status, 401);
    ck_assert_int_eq(get(bearing(site, token_for("admin")), "/metrics").status, 200);
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(without_a_secret_the_host_must_be_loopback)
{
    const char *const own[] = {"localhost", "LocalHost:9", "127.0.0.1", "[::1]", "[::1]:7451"};
    const char *const foreign[] = {"evil.example",           "127.0.0.1.evil.example:80",
                                   "localhost.evil.example", "evil.example:localhost",
                                   "192.0.2.1:7451",         ""};
    struct site site = site_with("");
    for (size_t i = 0; i < COUNT(own); i++)
        assert_all_give(under_host(site, own[i]), 200, 404);
    for (size_t i = 0; i < COUNT(foreign); i++)
        assert_all_give(under_host(site, foreign[i]), 403, 403);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(another_site_may_link_to_the_page_and_no_more)
{
    struct site site = site_with("");
    assert_all_give(with_header(site, format("Origin: http://%s", site.address)), 200, 404);
    assert_all_give(with_header(site, "Origin: http://evil.example"), 403, 403);
    assert_all_give(with_header(site, "Origin: http://127.0.0.1:1"), 403, 403);
    assert_all_give(with_header(site, "Origin: null"), 403, 403);

    struct site elsewhere = with_header(site, "Sec-Fetch-Site: cross-site");
    struct site by_link = with_header(elsewhere, "Sec-Fetch-Dest: document");
    assert_all_give(with_header(elsewhere, "Sec-Fetch-Dest: image"), 403, 403);
    ck_assert_int_eq(get(by_link, "/").status, 200);
    ck_assert_int_eq(get(by_link, "/api/fight?number=1").status, 403);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

START_TEST(it_only_reads_and_lets_the_page_run_nothing_foreign)
{
    struct site site = site_with("");
    ck_assert_int_eq(read_page(send_request(site, "POST /api/players")).status, 405);
    ck_assert_int_eq(read_page(send_request(site, "DELETE /healthz")).status, 405);
    ck_assert_str_eq(read_page(send_request(site, "HEAD /api/fight?number=1")).body, "");

    const char *headers = get(site, "/").headers;
    ck_assert_contains(
        headers,
        "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
    ck_assert_contains(headers, "frame-ancestors 'none'");
    ck_assert_contains(headers, "X-Content-Type-Options: nosniff");
    ck_assert_ptr_null(strstr(headers, "Access-Control"));
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_is_off_unless_asked_for);
    tcase_add_test(tests, it_does_not_start_on_an_address_that_it_may_not_or_cannot_have);
    tcase_add_test(tests, with_a_secret_all_but_health_needs_an_admins_token);
    tcase_add_test(tests, a_stream_ends_when_its_token_expires);
    tcase_add_test(tests, a_reload_that_drops_a_secret_shuts_out_its_tokens_and_their_streams);
    tcase_add_test(tests, without_a_secret_the_host_must_be_loopback);
    tcase_add_test(tests, another_site_may_link_to_the_page_and_no_more);
    tcase_add_test(tests, it_only_reads_and_lets_the_page_run_nothing_foreign);
}
