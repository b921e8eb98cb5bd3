/* Close, Report and Predict, checked in the database as an admin would read it. */
#include <sqlite3.h>

#include "daemon/scene.h"
#include "daemon/table3.h"

#define GROUP M1 ":2+" R2
#define HISTORY "SELECT player, result_id, outcome, enemies, difficulty FROM fight_history"

static sqlite3 *open_store(void)
{
    sqlite3 *store;
    ck_assert_int_eq(sqlite3_open(scratch_path("store.db"), &store), SQLITE_OK);
    sqlite3_busy_timeout(store, 60000);
    return store;
}

static int append_row(void *context, int count, char **values, char **names)
{
    (void)names;
    const char **text = context;
    for (int i = 0; i < count; i++)
        *text = format("%s%s%c", *text, values[i] ? values[i] : "", i + 1 < count ? '|' : ';');
    return 0;
}

static const char *execute(sqlite3 *store, const char *sql)
{
    const char *rows = "";
    int status = sqlite3_exec(store, sql, append_row, &rows, NULL);
    ck_assert_msg(status == SQLITE_OK, "%s", sqlite3_errmsg(store));
    return rows;
}

static const char *query(const char *sql)
{
    sqlite3 *store = open_store();
    const char *rows = execute(store, sql);
    sqlite3_close(store);
    return rows;
}

#define assert_recorded(reply, how) \
    ck_assert_int_eq(EXPECT(RECORDED, recorded, reply)->status, RESULT_STATUS(how))

/* The hero starts hurt, loses 3, heals, and loses 2 more: a quarter of their health. */
static struct scene *fight_as(const char *hero)
{
    struct scene *scene = SCENE(.hero = hero);
    attacker(scene, R2, 5, 0);
    attacker(scene, M1, 2, 0);
    uint32_t fallen = attacker(scene, M1, -2, 0);
    const float healths[] = {18, 15, 19, 17};
    for (size_t i = 0; i < COUNT(healths); i++) {
        set_health(scene, HERO, healths[i]);
        step(scene, 1000);
    }
    tell(scene, REMOVE(.id = fallen));
    step(scene, 1000);
    return scene;
}

static const Pb__ServerMessage *close_as(struct scene *scene, Pb__Outcome outcome)
{
    return peer_call(&scene->peer,
                     CLOSE(.encounter = ENCOUNTER, .outcome = outcome, .result_id = "r1"));
}

static const Pb__ServerMessage *report(struct peer *peer, const char *id, double difficulty)
{
    Pb__PlayerResult *alice = PLAYER_RESULT(.name = "alice", .difficulty = difficulty);
    return peer_call(peer, REPORT(.result_id = to_send(id), .enemies = GROUP,
                                  LIST(PlayerResult, players, alice)));
}

static Pb__Estimate predict(struct peer *peer, const char *player)
{
    Pb__ClientMessage *request =
        PREDICT(VALUES(char *, players, to_send(player)), .enemies = GROUP);
    return *EXPECT(ESTIMATE, estimate, peer_call(peer, request));
}

START_TEST(closing_records_the_telemetry)
{
    struct scene *scene = fight_as("alice");
    assert_recorded(close_as(scene, OUTCOME(VICTORY)), NEW);
    ck_assert_str_eq(query(HISTORY), "alice|r1|victory|" GROUP "|0.25;");
    ck_assert_str_eq(query("SELECT grid_capacity, attack_capacity, duration_ms FROM fight_history"),
                     "10.0|10.0|4000;");
    assert_refused(close_as(scene, OUTCOME(VICTORY)), UNKNOWN_ENCOUNTER, "encounter");
    assert_recorded(report(&scene->peer, "r1", 0.25), ALREADY_KNOWN);
    scene_end(scene);
}
END_TEST

START_TEST(only_a_question_of_revision_1_gets_more_than_the_released_answer)
{
    struct scene *scene = SCENE(.hero = "alice");
    Pb__ClientMessage *request = PREDICT(.enemies = GROUP, .revision = (uint32_t)_i);
    const Pb__Estimate *estimate = EXPECT(ESTIMATE, estimate, peer_call(&scene->peer, request));
    ck_assert_double_gt(estimate->difficulty, 0);
    ck_assert_int_eq(estimate->n_players, _i);
    ck_assert_int_eq(estimate->wipe_chance > 0, _i);
    scene_end(scene);
}
END_TEST

/* It can say neither its stage in a question, nor its party's size in a report. */
START_TEST(a_released_clients_estimates_follow_from_its_own_results)
{
    struct scene *scene = SCENE(.hero = "alice", .stage = "duel",
                                .rules = "{stages: {duel: {policy: kungfu}}, enemies: {imp: }}");
    char *party[] = {"alice", "bob", "cy", "di"};
    Pb__ClientMessage *question = PREDICT(.players = party, .n_players = 4, .enemies = "imp:5");
    double expected = EXPECT(ESTIMATE, estimate, peer_call(&scene->peer, question))->difficulty;
    for (int i = 0; i < 5; i++)
        attacker(scene, "imp", 2, (float)i);
    step(scene, 100);
    assert_recorded(close_as(scene, OUTCOME(VICTORY)), NEW);
    Pb__PlayerResult *bob = PLAYER_RESULT(.name = "bob");
    assert_recorded(
        peer_call(&scene->peer, REPORT(.result_id = "r", .enemies = "imp:5", .stage = "duel",
                                       LIST(PlayerResult, players, bob))),
        NEW);
    ck_assert_str_eq(query(format("SELECT stage, abs(baseline - %.12f) < 1e-9 FROM fight_history"
                                  " JOIN fight_details USING (player, fight)",
                                  expected)),
                     "duel|1;duel|1;");
    scene_end(scene);
}
END_TEST

START_TEST(a_reports_party_defaults_to_the_sum_of_its_members)
{
    struct scene *scene = SCENE(.hero = "alice");
    Pb__Member member = PB__MEMBER__INIT;
    member.strength = 3;
    Pb__PlayerResult *bob = PLAYER_RESULT(.name = "bob", .member = &member);
    assert_recorded(
        peer_call(&scene->peer, REPORT(.result_id = "r", .enemies = GROUP, .party_size = 3,
                                       LIST(PlayerResult, players, bob))),
        NEW);
    ck_assert_str_eq(query("SELECT party FROM fight_history"), "5.0;");
    scene_end(scene);
}
END_TEST

START_TEST(a_defeat_costs_everything)
{
    struct scene *scene = fight_as("alice");
    assert_recorded(close_as(scene, OUTCOME(DEFEAT)), NEW);
    ck_assert_str_eq(query(HISTORY), "alice|r1|defeat|" GROUP "|1.0;");
    scene_end(scene);
}
END_TEST

START_TEST(the_games_own_figure_replaces_one_players_telemetry)
{
    struct scene *scene = fight_as("alice");
    tell(scene, JOIN(.id = HERO + 1, .name = "bob", .max_health = 10, .party = 2));
    step(scene, 100);
    Pb__PlayerDifficulty *given = PLAYER_DIFFICULTY(.player = HERO + 1, .difficulty = 0.75);
    assert_recorded(peer_call(&scene->peer, CLOSE(.encounter = ENCOUNTER, .result_id = "r1",
                                                  LIST(PlayerDifficulty, difficulties, given))),
                    NEW);
    ck_assert_str_eq(query("SELECT player, party, difficulty FROM fight_history ORDER BY player"),
                     "alice|3.0|0.25;bob|3.0|0.75;");
    scene_end(scene);
}
END_TEST

static const struct {
    const char *hero;
    Pb__Outcome outcome;
} uninstructive[] = {{"alice", OUTCOME(ABANDONED)}, {"", OUTCOME(VICTORY)}};

START_TEST(an_abandoned_fight_or_a_guests_teaches_nothing)
{
    struct scene *scene = fight_as(uninstructive[_i].hero);
    assert_recorded(close_as(scene, uninstructive[_i].outcome), NOTHING);
    assert_refused(close_as(scene, OUTCOME(VICTORY)), UNKNOWN_ENCOUNTER, "encounter");
    ck_assert_str_eq(query(HISTORY), "");
    scene_end(scene);
}
END_TEST

START_TEST(a_fight_that_is_never_closed_teaches_nothing)
{
    scene_end(fight_as("alice"));
    ck_assert_str_eq(query(HISTORY), "");
}
END_TEST

START_TEST(a_report_teaches_once_and_only_its_player)
{
    struct scene *scene = SCENE(.rules = "{difficulty: {learner: paper}, enemies: "
                                         "{EnemyMelee1: , EnemyMelee2: , EnemyRanged2: }}");
    Pb__Estimate before = predict(&scene->peer, "alice");
    ck_assert_double_eq(before.difficulty, before.baseline);
    assert_recorded(report(&scene->peer, "r1", 0.9), NEW);
    assert_recorded(report(&scene->peer, "r1", 0.1), ALREADY_KNOWN);

    Pb__Estimate after = predict(&scene->peer, "alice");
    ck_assert_uint_eq(after.fights, 1);
    ck_assert_double_eq_tol(after.difficulty, 0.25 * before.baseline + 0.75 * 0.9, 1e-9);
    ck_assert_double_eq(predict(&scene->peer, "bob").difficulty, before.baseline);
    scene_end(scene);
}
END_TEST

START_TEST(what_was_recorded_survives_a_crash)
{
    struct daemon daemon = daemon_start((struct daemon_options){0});
    struct peer peer = peer_greet(daemon.address);
    assert_recorded(report(&peer, "r1", 0.9), NEW);
    assert_recorded(report(&peer, "r2", 0.4), NEW);
    Pb__Estimate before = predict(&peer, "alice");
    daemon_kill(&daemon);
    peer_close(&peer);

    daemon = daemon_start((struct daemon_options){.address = daemon.address});
    peer = peer_greet(daemon.address);
    assert_recorded(report(&peer, "r2", 0.4), ALREADY_KNOWN);
    ck_assert_double_eq(predict(&peer, "alice").difficulty, before.difficulty);
    ck_assert_str_eq(query("SELECT printf('%.9f', estimate), fights FROM player_matrix"),
                     format("%.9f|2;", before.difficulty));
    peer_close(&peer);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(a_locked_store_leaves_the_encounter_open_for_a_retry)
{
    struct scene *scene = fight_as("alice");
    sqlite3 *admin = open_store();
    execute(admin, "BEGIN IMMEDIATE");
    assert_refused(close_as(scene, OUTCOME(VICTORY)), STORE, "");
    assert_refused(report(&scene->peer, "r2", 0.5), STORE, "");
    set_health(scene, HERO, 12);
    step(scene, 100);
    sqlite3_close(admin);

    assert_recorded(close_as(scene, OUTCOME(VICTORY)), NEW);
    ck_assert_str_eq(query(HISTORY), "alice|r1|victory|" GROUP "|0.5;");
    scene_end(scene);
}
END_TEST

START_TEST(a_fight_opens_on_defaults_if_records_cannot_be_read)
{
    struct scene *scene = SCENE(0);
    query("ALTER TABLE players RENAME TO mislaid");
    Pb__Player *alice = PLAYER(.id = 1, .name = "alice", .max_health = 1);
    const Pb__ServerMessage *reply =
        peer_call(&scene->peer, OPEN(.encounter = 2, LIST(Player, players, alice)));
    ck_assert(EXPECT(OPENED, opened, reply)->on_defaults);
    scene_end(scene);
}
END_TEST

START_TEST(messages_sent_straight_after_open_wait_their_turn)
{
    struct scene *scene = SCENE(0);
    struct peer *peer = &scene->peer;
    Pb__Player *alice = PLAYER(.id = HERO, .name = "alice", .max_health = 20);
    peer_queue(peer, OPEN(.encounter = 2, LIST(Player, players, alice)));
    peer_queue(peer,
               FRAME(.encounter = 2, .number = 1, VALUES(uint32_t, ids, HERO),
                     VALUES(float, health, 20), LIST(Event, events, SPAWN(.id = 1, .type = M1))));
    peer_queue(peer, FRAME(.encounter = 2, .number = 2,
                           LIST(Event, events, JOIN(.id = 2, .name = "bob", .max_health = 20))));
    peer_queue(peer, FRAME(.encounter = 2, .number = 3, VALUES(uint32_t, ids, HERO),
                           VALUES(float, health, 10)));
    peer_queue(peer, CLOSE(.encounter = 2, .result_id = "r1"));
    peer_flush(peer);

    assert_reply(peer_receive(peer), OPENED);
    for (uint32_t number = 1; number <= 3; number++)
        ck_assert_uint_eq(EXPECT(ORDERS, orders, peer_receive(peer))->frame, number);
    assert_recorded(peer_receive(peer), NEW);
    ck_assert_str_eq(query("SELECT player, difficulty FROM fight_history ORDER BY player"),
                     "alice|0.5;bob|0.0;");
    scene_end(scene);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, closing_records_the_telemetry);
    tcase_add_loop_test(tests, only_a_question_of_revision_1_gets_more_than_the_released_answer, 0,
                        2);
    tcase_add_test(tests, a_released_clients_estimates_follow_from_its_own_results);
    tcase_add_test(tests, a_reports_party_defaults_to_the_sum_of_its_members);
    tcase_add_test(tests, a_defeat_costs_everything);
    tcase_add_test(tests, the_games_own_figure_replaces_one_players_telemetry);
    tcase_add_loop_test(tests, an_abandoned_fight_or_a_guests_teaches_nothing, 0,
                        COUNT(uninstructive));
    tcase_add_test(tests, a_fight_that_is_never_closed_teaches_nothing);
    tcase_add_test(tests, a_report_teaches_once_and_only_its_player);
    tcase_add_test(tests, what_was_recorded_survives_a_crash);
    tcase_add_test(tests, a_locked_store_leaves_the_encounter_open_for_a_retry);
    tcase_add_test(tests, a_fight_opens_on_defaults_if_records_cannot_be_read);
    tcase_add_test(tests, messages_sent_straight_after_open_wait_their_turn);
}
