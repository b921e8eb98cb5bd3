/* The list of players, and one player's matrix and history. */
#include "console/visitor.h"

static struct site site;
static struct peer game;

static void start_under(const char *rules)
{
    site = site_with(format("--rules %s", scratch_file("own.yaml", rules)));
    game = peer_greet(site.daemon.address);
}

static void stop(void)
{
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}

static void report(const char *player, const char *enemies, double party, double difficulty)
{
    Pb__PlayerResult *result = PLAYER_RESULT(.name = to_send(player), .difficulty = difficulty);
    char *id = to_send(format("%ju", (uintmax_t)game.last_request_id));
    assert_reply(
        peer_call(&game, REPORT(.result_id = id, .enemies = to_send(enemies), .party = party,
                                .outcome = OUTCOME(VICTORY), LIST(PlayerResult, players, result))),
        RECORDED);
}

static const Pb__Estimate *predict(const char *enemies, double party)
{
    return EXPECT(ESTIMATE, estimate,
                  peer_call(&game, PREDICT(VALUES(char *, players, AWKWARD_NAME),
                                           .enemies = to_send(enemies), .party = party)));
}

static json_t *dossier(void)
{
    return get_json(site, "/api/player?name=" AWKWARD_NAME_IN_URL);
}

static const char *const learners[] = {"adaptive", "paper", "static"};

START_TEST(each_cell_of_the_matrix_is_what_predict_answers)
{
    start_under(
        format("difficulty: {learner: %s}\nenemies: {grunt: , ogre: {health: 60}}", learners[_i]));
    report(AWKWARD_NAME, "ogre:7", 3, 0.2);
    report(AWKWARD_NAME, "grunt:2", 1, 0.9);
    json_t *matrix = at(dossier(), "matrix");
    ck_assert_uint_eq(count_at(matrix, "rows"), 4);
    ck_assert_uint_eq(count_at(matrix, "parties"), 7);

    int fought = 0;
    double weaker = 0;
    for (size_t y = 0; y < count_at(matrix, "rows"); y++) {
        json_t *row = at(matrix, format("rows.%zu", y));
        ck_assert_double_ge(number_at(row, "strength"), weaker);
        weaker = number_at(row, "strength");
        for (size_t x = 0; x < count_at(matrix, "parties"); x++) {
            double party = number_at(matrix, format("parties.%zu", x));
            json_t *cell = at(row, format("cells.%zu", x));
            const Pb__Estimate *answer = predict(text_at(row, "enemies"), party);
            ck_assert_double_eq_tol(number_at(cell, "estimate"), answer->difficulty, 1e-6);
            ck_assert_double_eq_tol(number_at(cell, "baseline"), answer->baseline, 1e-6);
            fought += party == 3 && strcmp(text_at(row, "enemies"), "ogre:7") == 0;
        }
    }
    ck_assert_int_eq(fought, 1);
    stop();
}
END_TEST

START_TEST(the_history_has_the_latest_fights_and_what_was_predicted_before_each)
{
    start_under("enemies: {grunt: }");
    for (int i = 0; i < 204; i++)
        report(AWKWARD_NAME, format("grunt:%d", 1 + i % 20), 1 + i % 7, 0.5);
    double predicted = predict("grunt:3", 2)->difficulty;
    report(AWKWARD_NAME, "grunt:3", 2, 0.125);

    json_t *history = at(dossier(), "history");
    ck_assert_uint_eq(json_array_size(history), 200);
    ck_assert_double_eq(number_at(history, "0.number"), 6);
    ck_assert_str_eq(text_at(history, "199.enemies"), "grunt:3");
    ck_assert_str_eq(text_at(history, "199.outcome"), "victory");
    ck_assert_double_eq(number_at(history, "199.difficulty"), 0.125);
    ck_assert_double_eq_tol(number_at(history, "199.predicted"), predicted, 1e-6);
    stop();
}
END_TEST

START_TEST(a_type_that_has_left_the_rulebook_stays_in_the_history_but_not_the_matrix)
{
    start_under("enemies: {grunt: , ogre: }");
    report(AWKWARD_NAME, "ogre", 1, 0.5);
    scratch_file("own.yaml", "enemies: {grunt: }");
    assert_reply(peer_call(&game, ADMIN(RELOAD, Reload, reload, )), ADMINISTERED);
    json_t *player = dossier();
    ck_assert_str_eq(text_at(player, "history.0.enemies"), "ogre");
    for (size_t y = 0; y < count_at(player, "matrix.rows"); y++)
        ck_assert_ptr_null(strstr(text_at(player, format("matrix.rows.%zu.enemies", y)), "ogre"));
    stop();
}
END_TEST

/* Each is followed by a comma. */
static const char *names_found(const char *search)
{
    const char *path = "/api/players?search=";
    for (; *search; search++)
        path = format("%s%%%02X", path, (unsigned char)*search);
    json_t *page = get_json(site, path);
    const char *names = "";
    for (size_t i = 0; i < count_at(page, "players"); i++)
        names = format("%s%s,", names, text_at(page, format("players.%zu.name", i)));
    return names;
}

START_TEST(players_are_paged_and_found_by_the_start_of_their_names)
{
    start_under("enemies: {grunt: }");
    report("%' OR 1 --", "grunt", 1, 0.5);
    report("zed", "grunt", 1, 0.5);
    for (int i = 10; i < 40; i++)
        report(format("p%d", i), "grunt", 1, 0.5);

    json_t *page = get_json(site, "/api/players?search=p");
    ck_assert_uint_eq(count_at(page, "players"), 25);
    ck_assert_str_eq(text_at(page, "next"), "p35");
    page = get_json(site, "/api/players?search=p&from=p35");
    ck_assert_uint_eq(count_at(page, "players"), 5);
    ck_assert(json_is_null(at(page, "next")));
    page = get_json(site, "/api/players?search=%25");
    ck_assert_uint_eq(count_at(page, "players"), 1);
    ck_assert_str_eq(text_at(page, "players.0.name"), "%' OR 1 --");

    ck_assert_contains(get(site, "/api/player?name=p").body, "no record yet");
    ck_assert_int_eq(get(site, "/api/player?name=%FF").status, 400);
    ck_assert_int_eq(get(site, "/api/players?from=%FF").status, 400);
    ck_assert_int_eq(get(site, format("/api/players?from=%0200d", 0)).status, 400);
    ck_assert_uint_eq(count_at(get_json(site, format("/api/players?search=%02000d", 0)), "players"),
                      0);
    ck_assert_str_eq(names_found("\xFF"), "");
    stop();
}
END_TEST

static const struct {
    const char *search, *found;
} searches[] = {
    {" ÉMI ", "E\u0301MILIE,Émile,émir,"},
    {"e\u0301mil", "E\u0301MILIE,Émile,"},
    {"emi", " emil,Emily,ｅｍｉｔ,"},
    {"STRASS", "Straße,"},
    {"οδυσσευς", "ΟΔΥΣΣΕΥΣ,"},
    {"việt", "Vie\u0302\u0323t,"},
    {"\u1112\u1161\u11AB", "한솔,"},
    {"𐐨", "𐐀,"},
    {"\U0010FFFF", "\U0010FFFF,"},
    {"émix", ""},
};

/* The crowds are longer than one read, so the search must leap over each. */
START_TEST(a_search_minds_neither_case_nor_unicode_form)
{
    static const char *const names[] = {
        "E\u0301MILIE",     "Émile", "émir", " emil",     "Emily", "ｅｍｉｔ", "Straße", "ΟΔΥΣΣΕΥΣ",
        "Vie\u0302\u0323t", "한솔",  "𐐀",    "\U0010FFFF"};
    static const char *const crowds[] = {" a",        "A",  "E\u0301A", "Ea",     "Stra",
                                         "Vie\u0302", "Éa", "中",       "\uD7FB", "😀"};
    start_under("enemies: {grunt: }");
    for (size_t i = 0; i < COUNT(crowds); i++)
        for (int member = 0; member < 30; member++)
            report(format("%s%d", crowds[i], member), "grunt", 1, 0.5);
    for (size_t i = 0; i < COUNT(names); i++)
        report(names[i], "grunt", 1, 0.5);
    for (size_t i = 0; i < COUNT(searches); i++)
        ck_assert_str_eq(names_found(searches[i].search), searches[i].found);
    stop();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_cell_of_the_matrix_is_what_predict_answers, 0, COUNT(learners));
    tcase_add_test(tests, the_history_has_the_latest_fights_and_what_was_predicted_before_each);
    tcase_add_test(tests,
                   a_type_that_has_left_the_rulebook_stays_in_the_history_but_not_the_matrix);
    tcase_add_test(tests, players_are_paged_and_found_by_the_start_of_their_names);
    tcase_add_test(tests, a_search_minds_neither_case_nor_unicode_form);
}
