/* The details that Close and Report bring to the store's views, and their limits. */
#include <math.h>

#include "daemon/scene.h"

#define RULES                                               \
    "stages: {default: {}, Boss: {}}\nattacks: {Jab: {}}\n" \
    "enemies: {Orc: {attacks: [Jab]}}\n"                    \
    "maps: {Hall: {file: hall.map}}\n"
#define DETAILS                                                                    \
    "SELECT player, stage, map, label, party_size, strength, start_health, damage" \
    " FROM fight_details ORDER BY player, fight"

#define MEMBER(...) MESSAGE(Member, member, __VA_ARGS__)
#define HARM(...) MESSAGE(Harm, harm, __VA_ARGS__)
#define PLAYER_DETAILS(...) MESSAGE(PlayerDetails, player_details, __VA_ARGS__)
#define NUMBER(key, value) \
    MESSAGE(Fact, fact, .name = (key), .value_case = PB__FACT__VALUE_NUMBER, .number = (value))
#define WORD(key, value) \
    MESSAGE(Fact, fact, .name = (key), .value_case = PB__FACT__VALUE_WORD, .word = (value))
#define TOOK(share) .measured_case = PB__PLAYER_RESULT__MEASURED_DAMAGE, .damage = (share)
#define ALICE(...) LIST(PlayerResult, players, PLAYER_RESULT(.name = "alice", __VA_ARGS__))

static const char *query(const char *sql)
{
    struct finished shell = run_command(ARGUMENTS("sqlite3", "-newline", ";", "store.db", sql));
    ck_assert_msg(shell.status == 0, "%s", shell.errors);
    return shell.output;
}

static struct scene *start(void)
{
    scratch_file("hall.map", "height 1\nwidth 3\nmap\n...\n");
    return SCENE(.rules = RULES, .stage = "boss", .hero = "alice");
}

/* Alice loses 15 of her 20, heals, and loses 15 more. */
static struct scene *fight(void)
{
    struct scene *scene = start();
    spawn(scene, "orc", 1, 0);
    const float healths[] = {20, 5, 20, 5};
    for (size_t i = 0; i < COUNT(healths); i++) {
        set_health(scene, HERO, healths[i]);
        step(scene, 100);
    }
    return scene;
}

static void send_result(struct scene *scene, Pb__ClientMessage *result)
{
    const Pb__Recorded *recorded = EXPECT(RECORDED, recorded, peer_call(&scene->peer, result));
    ck_assert_int_eq(recorded->status, RESULT_STATUS(NEW));
}

START_TEST(a_plain_close_keeps_what_the_engine_knows)
{
    struct scene *scene = fight();
    tell(scene, JOIN(.id = HERO + 1, .name = "bob", .max_health = 10, .party = 2));
    tell(scene, JOIN(.id = HERO + 2, .max_health = 10));
    step(scene, 100);
    send_result(scene, CLOSE(.encounter = ENCOUNTER, .result_id = "1"));
    ck_assert_str_eq(query(DETAILS), "alice|Boss|||3|1.0||1.5;bob|Boss|||3|2.0||;");
    scene_end(scene);
}
END_TEST

START_TEST(a_named_map_is_kept_and_disowned_telemetry_is_not)
{
    struct scene *scene = start();
    Pb__Map *map = MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_NAME, .name = "hall");
    Pb__Player *bob = PLAYER(.id = 9, .name = "bob", .max_health = 1);
    assert_reply(
        peer_call(&scene->peer, OPEN(.encounter = 2, .map = map, LIST(Player, players, bob))),
        OPENED);
    assert_reply(peer_call(&scene->peer,
                           FRAME(.encounter = 2, .number = 1, VALUES(uint32_t, ids, 9),
                                 VALUES(float, x, 0), VALUES(float, y, 0), VALUES(float, health, 1),
                                 LIST(Event, events, SPAWN(.id = 1, .type = "orc", .x = 2)))),
                 ORDERS);
    send_result(scene, CLOSE(.encounter = 2, .result_id = "1",
                             LIST(PlayerDifficulty, difficulties, PLAYER_DIFFICULTY(.player = 9))));
    ck_assert_str_eq(query(DETAILS), "bob|default|Hall||1|1.0||;");
    scene_end(scene);
}
END_TEST

#define close_with(scene, ...) \
    peer_call(&(scene)->peer, CLOSE(.encounter = ENCOUNTER, .result_id = "1", __VA_ARGS__))

START_TEST(a_close_adds_what_only_the_game_knows_once_it_is_well_formed)
{
    struct scene *scene = fight();
    tell(scene, JOIN(.id = HERO + 1, .max_health = 10));
    step(scene, 100);
    Pb__PlayerDetails *alice =
        PLAYER_DETAILS(.player = HERO,
                       .member = MEMBER(.strength = -1, .start_health = 0.5,
                                        LIST(Fact, context, WORD("class", "mage"))),
                       LIST(Harm, harm,
                            HARM(.enemy = "orc", .attack = "jab", .damage = 1, .fatal = true),
                            HARM(.enemy = "ORC", .attack = "Jab", .damage = 0.25),
                            HARM(.damage = 0.25)));
    Pb__PlayerDetails *guest = PLAYER_DETAILS(.player = HERO + 1, LIST(Harm, harm, HARM()));

    assert_refused(close_with(scene, LIST(PlayerDetails, details, alice, alice)), INVALID,
                   "details[1].player");
    assert_refused(close_with(scene, LIST(PlayerDetails, details, PLAYER_DETAILS(.player = 77))),
                   UNKNOWN_ACTOR, "details[0].player");
    assert_refused(close_with(scene, .label = "\n", LIST(PlayerDetails, details, alice)), INVALID,
                   "label");
    assert_reply(close_with(scene, .label = "gate", LIST(PlayerDetails, details, guest, alice)),
                 RECORDED);

    ck_assert_str_eq(query(DETAILS), "alice|Boss||gate|2|1.0|0.5|1.5;");
    ck_assert_str_eq(query("SELECT * FROM fight_context"), "alice|1|class||mage;");
    ck_assert_str_eq(query("SELECT * FROM fight_damage ORDER BY damage"),
                     "alice|1|||0.25|0;alice|1|Orc|Jab|1.25|1;");
    scene_end(scene);
}
END_TEST

START_TEST(a_report_is_spelt_as_the_rulebook_is_and_keeps_what_that_lacks)
{
    struct scene *scene = start();
    send_result(scene, REPORT(.result_id = "1", .enemies = "orc", ALICE()));
    send_result(scene, REPORT(.result_id = "2", .enemies = "orc", .stage = "BOSS", .map = "hall",
                              .label = "gate", .party_size = 4, .party = 5,
                              ALICE(TOOK(0), .member = MEMBER(.strength = 2, .start_health = 1))));
    send_result(scene, REPORT(.result_id = "3", .enemies = "orc", .stage = "gone", .map = "cellar",
                              .party_size = 1, .played_at_s = 86400,
                              LIST(PlayerResult, players, PLAYER_RESULT(.name = "bob", TOOK(2.5)),
                                   PLAYER_RESULT(.name = "carol",
                                                 LIST(Harm, harm, HARM(.enemy = "imp"))))));
    ck_assert_str_eq(query(DETAILS), "alice|default|||1|||;alice|Boss|Hall|gate|4|2.0|1.0|0.0;"
                                     "bob|gone|cellar||2|||2.5;carol|gone|cellar||2|||;");
    ck_assert_str_eq(query("SELECT player, enemy FROM fight_damage"), "carol|imp;");
    ck_assert_str_eq(query("SELECT DISTINCT played_at FROM fight_details WHERE rulebook IS NULL"),
                     "1970-01-02 00:00:00;");
    scene_end(scene);
}
END_TEST

#define refuses(code, field, ...)                                                               \
    assert_refused(                                                                             \
        peer_call(&scene->peer, REPORT(.result_id = "1", .enemies = "orc", __VA_ARGS__)), code, \
        field)

START_TEST(a_bad_detail_is_named)
{
    struct scene *scene = start();
    char *long_name = to_send(format("%064d", 0));
    refuses(INVALID, "party_size", ALICE(), .party_size = 17);
    refuses(INVALID, "played_at_s", ALICE(), .played_at_s = -1);
    refuses(INVALID, "played_at_s", ALICE(), .played_at_s = 1700000000000);
    refuses(INVALID, "stage", ALICE(), .stage = long_name);
    refuses(INVALID, "map", ALICE(), .map = "\xff");
    refuses(INVALID, "label", ALICE(), .label = to_send(format("%0128d", 0)));
    refuses(INVALID, "players[0].damage", ALICE(TOOK(NAN)));
    refuses(INVALID, "players[0].member.start_health", ALICE(.member = MEMBER(.start_health = 2)));
    refuses(INVALID, "players[0].member.context[1].name",
            ALICE(.member = MEMBER(LIST(Fact, context, NUMBER("a", 1), WORD("A", "b")))));
    refuses(INVALID, "players[0].harm[0].enemy", ALICE(LIST(Harm, harm, HARM(.enemy = long_name))));
    refuses(INVALID, "players[0].harm[0].attack", ALICE(LIST(Harm, harm, HARM(.attack = "\t"))));
    refuses(INVALID, "players[0].harm[1].damage",
            ALICE(LIST(Harm, harm, HARM(), HARM(.damage = -1))));
    ck_assert_str_eq(query("SELECT count(*) FROM fight_details"), "0;");
    scene_end(scene);
}
END_TEST

START_TEST(the_largest_report_is_taken_whole_and_one_harm_more_is_not)
{
    Pb__Fact facts[16], *context[16];
    Pb__Harm harms[65], *harm[65];
    Pb__PlayerResult results[16], *players[16];
    Pb__Member *member = MEMBER(.context = context, .n_context = 16);
    for (int i = 0; i < 65; i++) {
        char *name = to_send(format("%063d", i));
        harms[i] = *HARM(.enemy = name, .attack = name, .damage = 1);
        harm[i] = &harms[i];
    }
    for (int i = 0; i < 16; i++) {
        char *name = harms[i].enemy;
        facts[i] = *WORD(name, name);
        context[i] = &facts[i];
        results[i] = *PLAYER_RESULT(.name = name, .member = member, .harm = harm, .n_harm = 64);
        players[i] = &results[i];
    }
    struct scene *scene = start();
    send_result(scene,
                REPORT(.result_id = "1", .enemies = "orc", .players = players, .n_players = 16));
    ck_assert_str_eq(query("SELECT count(*) FROM fight_context; SELECT count(*) FROM fight_damage"),
                     "256;1024;");
    refuses(FULL, "players[0].harm", ALICE(.harm = harm, .n_harm = 65));
    scene_end(scene);
}
END_TEST

static const char *digest_of_fight(int number)
{
    const char *row = query(format("SELECT rulebook FROM fight_details WHERE fight = %d", number));
    ck_assert_uint_eq(strlen(row), 9);
    return format("%.8s", row);
}

START_TEST(a_fight_has_the_digest_of_the_rules_that_it_ended_under_as_the_log_names_it)
{
    struct scene *scene = fight();
    send_result(scene, REPORT(.result_id = "before", .enemies = "orc", ALICE()));
    scratch_file("rules.yaml", RULES "policy: lively\n");
    daemon_reload(&scene->daemon);
    if (_i == 1)
        step(scene, 100);
    send_result(scene, CLOSE(.encounter = ENCOUNTER, .result_id = "across"));
    send_result(scene, REPORT(.result_id = "after", .enemies = "orc", ALICE()));

    ck_assert_str_ne(digest_of_fight(1), digest_of_fight(3));
    ck_assert_str_eq(digest_of_fight(2), digest_of_fight(_i == 1 ? 3 : 1));
    const char *log = run_command(ARGUMENTS("cat", scene->daemon.process.errors_path)).output;
    ck_assert_contains(log, digest_of_fight(1));
    ck_assert_contains(log, digest_of_fight(3));
    scene_end(scene);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_plain_close_keeps_what_the_engine_knows);
    tcase_add_test(tests, a_named_map_is_kept_and_disowned_telemetry_is_not);
    tcase_add_test(tests, a_close_adds_what_only_the_game_knows_once_it_is_well_formed);
    tcase_add_test(tests, a_report_is_spelt_as_the_rulebook_is_and_keeps_what_that_lacks);
    tcase_add_test(tests, a_bad_detail_is_named);
    tcase_add_test(tests, the_largest_report_is_taken_whole_and_one_harm_more_is_not);
    tcase_add_loop_test(
        tests, a_fight_has_the_digest_of_the_rules_that_it_ended_under_as_the_log_names_it, 0, 2);
}
