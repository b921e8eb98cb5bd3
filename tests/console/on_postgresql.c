/* The search for players leaps through the store's index, so it needs names in the order of their
 * bytes, whatever the database's own collation. */
#include "console/visitor.h"
#include "store/postgres.h"

START_TEST(a_search_leaps_through_postgresqls_names)
{
    struct postgres server = postgres_start();
    struct site site = site_with(format("--store %s", server.url));
    postgres_query(&server, "INSERT INTO players (name) "
                            "SELECT start || n FROM generate_series(10, 39) n, "
                            "unnest(ARRAY['A', 'Ea', 'ea', 'Éa', 'z', '中']) start "
                            "UNION SELECT unnest(ARRAY['émir', 'Émile', 'Emily'])");

    json_t *page = get_json(site, "/api/players?search=+%C3%89MI+");
    ck_assert_uint_eq(count_at(page, "players"), 2);
    ck_assert_str_eq(text_at(page, "players.0.name"), "Émile");
    ck_assert_str_eq(text_at(page, "players.1.name"), "émir");

    ck_assert_str_eq(text_at(get_json(site, "/api/players?search=ea"), "next"), "Ea35");
    page = get_json(site, "/api/players?search=ea&from=Ea35");
    ck_assert_str_eq(text_at(page, "players.5.name"), "ea10");
    ck_assert_str_eq(text_at(page, "next"), "ea30");
    daemon_stop(&site.daemon, SIGTERM);
    postgres_stop(&server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_search_leaps_through_postgresqls_names);
}
