/* A result's label, context and damage, on each of its ways to the store. */
#include <math.h>

#include "sdk/game.h"

#define TRAP 0

static const char *details(void)
{
    return stored("SELECT printf('%s %s %s %d %g %g %g', stage, map, label, party_size, strength,"
                  " start_health, damage) FROM fight_details");
}

static const char *context(void)
{
    return stored("SELECT group_concat(name || '=' || coalesce(word, number), ' ')"
                  " FROM (SELECT * FROM fight_context ORDER BY name)");
}

/* Such as "brute.slam 0.5 fatal, grunt.strike 0.1". */
static const char *harm(void)
{
    return stored("SELECT group_concat(printf('%s.%s %g%s', enemy, attack, damage,"
                  " iif(fatal, ' fatal', '')), ', ')"
                  " FROM (SELECT * FROM fight_damage ORDER BY enemy, attack)");
}

static void set_health(struct game *game, float health)
{
    ck_assert_ok(rm_set_actor(game->fight, HERO, ORIGIN, health));
}

static void hurt(struct game *game, rm_id enemy, const char *attack, float damage)
{
    ck_assert_ok(rm_player_hurt(game->fight, HERO, enemy, attack, damage));
}

static struct game start_brawl(void)
{
    struct game game = game_start(patient_options());
    open_fight(&game, "default");
    join(&game, FIRST, "grunt", 2, 0);
    join(&game, SECOND, "brute", -2, 0);
    play(&game, FRAME_MS);
    return game;
}

static void finish(struct game *game, rm_outcome outcome)
{
    ck_assert_ok(rm_close(game->fight, outcome));
    await_event(game, RM_EVENT_RECORDED);
}

static const char *rules_with_a_map(void)
{
    return scratch_file("rules.yaml", format("{maps: {hall: {file: '%s'}}, stages: {wide: {}},"
                                             " enemies: {grunt: {}, archer: {class: ranged}}}",
                                             project_path("tests/maps/hall.map")));
}

/* She starts wounded, is healed, and so takes more than her maximum. */
static void play_gatehouse(struct game *game)
{
    char word[] = "mage";
    const rm_fact facts[] = {{"class", word, 0}, {"floor", NULL, 3}};
    const rm_player alice = {.size = sizeof alice,
                             .name = "alice",
                             .party = 2.5,
                             .max_health = HERO_HEALTH,
                             .context = facts,
                             .context_count = 2};
    const rm_map hall = {.size = sizeof hall, .name = "hall"};
    const rm_encounter_options options = {
        .size = sizeof options, .stage = "wide", .map = &hall, .label = "gatehouse"};
    game->fight = rm_open(game->client, &options);
    ck_assert_ok(rm_add_player_with(game->fight, HERO, &alice));
    word[0] = 'r'; /* the SDK has its own copy */
    ck_assert_ok(rm_add_player(game->fight, ALLY, NULL, 10));
    join(game, FIRST, "grunt", 2, 2);
    join(game, SECOND, "archer", 3, 3);
    set_health(game, 15);
    play(game, FRAME_MS);

    hurt(game, FIRST, "strike", 4);
    hurt(game, FIRST, "Strike", 4);
    hurt(game, TRAP, NULL, 2);
    set_health(game, 5);
    play(game, FRAME_MS);
    set_health(game, 20);
    ck_assert_ok(rm_remove(game->fight, SECOND));
    play(game, FRAME_MS);
    hurt(game, SECOND, "shot", 20);
    set_health(game, 0);
}

enum way {
    BY_CLOSE,
    BY_REPORT,
    BY_FILE,
    WAYS
};

START_TEST(the_details_reach_the_store_whichever_way_the_result_goes)
{
    const rm_options options = patient_options();
    struct game game = game_start_under(rules_with_a_map(), options);
    if (_i == BY_FILE)
        ck_assert_ok(rm_keep_results(game.client, scratch_path("results")));
    play_gatehouse(&game);
    if (_i != BY_CLOSE)
        cut_link(&game);
    const char *earlier_error = format("%s", rm_last_error(game.client));
    ck_assert_ok(rm_close(game.fight, RM_DEFEAT));
    relay_mend(game.relay);
    if (_i == BY_FILE) {
        rm_disconnect(game.client);
        game.client = rm_connect(game.daemon.address, &options);
        ck_assert_ok(rm_keep_results(game.client, scratch_path("results")));
    }
    await_event(&game, RM_EVENT_RECORDED);
    if (_i == BY_CLOSE) /* a refused Close would have left its cause here, and gone as a Report */
        ck_assert_str_eq(rm_last_error(game.client), earlier_error);

    ck_assert_str_eq(details(), "wide hall gatehouse 2 2.5 0.75 1.5");
    ck_assert_str_eq(context(), "class=mage floor=3.0");
    ck_assert_str_eq(harm(), ". 0.1, archer.shot 1 fatal, grunt.strike 0.4");
    game_end(&game);
}
END_TEST

START_TEST(the_fatal_blow_is_the_one_that_used_up_their_health)
{
    enum {
        HEALTH_FIRST,
        HEALTH_LAST,
        HEALTH_A_STEP_LATE
    };
    struct game game = start_brawl();
    if (_i == HEALTH_FIRST)
        set_health(&game, -5);
    rm_pump(game.client);
    hurt(&game, FIRST, "strike", 16);
    hurt(&game, SECOND, "slam", 5);
    hurt(&game, TRAP, "spikes", 4);
    if (_i == HEALTH_A_STEP_LATE)
        play(&game, FRAME_MS);
    set_health(&game, -5);
    play(&game, FRAME_MS);
    hurt(&game, TRAP, "spikes", 4);
    finish(&game, RM_DEFEAT);
    ck_assert_str_eq(harm(), ".spikes 0.4, brute.slam 0.25 fatal, grunt.strike 0.8");
    game_end(&game);
}
END_TEST

START_TEST(an_earlier_blow_is_not_blamed_for_an_unexplained_fall)
{
    struct game game = start_brawl();
    hurt(&game, FIRST, "strike", 2);
    set_health(&game, 18);
    play(&game, FRAME_MS);
    set_health(&game, 0);
    finish(&game, RM_DEFEAT);
    ck_assert_str_eq(harm(), "grunt.strike 0.1");
    game_end(&game);
}
END_TEST

START_TEST(past_64_attacks_the_total_the_largest_and_the_fatal_blow_stay)
{
    struct game game = start_brawl();
    hurt(&game, SECOND, "slam", 10);
    for (int i = 0; i < 100; i++)
        hurt(&game, FIRST, format("curse %d", i), 0.0625F);
    set_health(&game, 0.015625F);
    step(&game, FRAME_MS);
    hurt(&game, FIRST, "prick", 0.015625F);
    set_health(&game, 0);
    for (int i = 0; i < 100; i++)
        hurt(&game, FIRST, format("hex %d", i), 0.125F);
    finish(&game, RM_DEFEAT);
    ck_assert_str_eq(stored("SELECT printf('%d %.6f', count(*), 20 * sum(damage))"
                            " FROM fight_damage"),
                     "64 28.765625");
    ck_assert_contains(harm(), "brute.slam 0.5,");
    ck_assert_contains(harm(), "grunt.prick 0.00078125 fatal");
    ck_assert_int_eq(strncmp(harm(), ".other ", 7), 0);
    game_end(&game);
}
END_TEST

START_TEST(no_odd_blow_costs_the_result)
{
    struct game game = start_brawl();
    const rm_ally dog = {.size = sizeof dog, .owner = HERO, .max_health = 5};
    ck_assert_ok(rm_add_ally(game.fight, ALLY, &dog));
    ck_assert_ok(rm_player_hurt(game.fight, ALLY, FIRST, "strike", 5));
    hurt(&game, FIRST, "miss", 0);
    join(&game, THIRD, "dragon", 0, 2);
    join(&game, FOURTH, "\xff", 0, -2);
    play(&game, FRAME_MS);
    ck_assert_int_ge(count_events(&game, RM_EVENT_ERROR), 2); /* both spawns are refused */
    hurt(&game, THIRD, "fire", 1);
    hurt(&game, FOURTH, "bite", 2);

    ck_assert_ok(rm_remove(game.fight, FIRST));
    join(&game, FIRST, "archer", 5, 0);
    hurt(&game, FIRST, "shot", 4);
    finish(&game, RM_VICTORY);
    ck_assert_str_eq(harm(), ".bite 0.1, archer.shot 0.2, dragon.fire 0.05");
    game_end(&game);
}
END_TEST

START_TEST(only_the_latest_removed_enemies_are_remembered)
{
    struct game game = {.client = rm_connect(RM_IN_PROCESS, NULL)};
    open_fight(&game, NULL);
    for (rm_id id = FIRST; id <= FIRST + 1024; id++)
        ck_assert(rm_spawn(game.fight, id, "grunt", ORIGIN) == RM_OK &&
                  rm_remove(game.fight, id) == RM_OK);
    hurt(&game, SECOND, NULL, 1);
    ck_assert_int_eq(rm_player_hurt(game.fight, HERO, FIRST, NULL, 1), RM_ERROR_UNKNOWN_ACTOR);
    rm_disconnect(game.client);
}
END_TEST

START_TEST(starting_health_is_at_most_whole_and_may_be_unknown)
{
    struct game game = start_brawl();
    ck_assert_ok(rm_add_player(game.fight, ALLY, "buffed", 10));
    ck_assert_ok(rm_add_player(game.fight, ALLY + 1, "down", 10));
    ck_assert_ok(rm_add_player(game.fight, ALLY + 2, "unseen", 10));
    ck_assert_ok(rm_set_actor(game.fight, ALLY, ORIGIN, 15));
    ck_assert_ok(rm_set_actor(game.fight, ALLY + 1, ORIGIN, -1));
    play(&game, FRAME_MS);
    ck_assert_ok(rm_set_actor(game.fight, ALLY + 1, ORIGIN, 5));
    finish(&game, RM_VICTORY);
    ck_assert_str_eq(stored("SELECT group_concat(player || ' ' || quote(start_health), ', ')"
                            " FROM (SELECT * FROM fight_details ORDER BY player)"),
                     "alice 1.0, buffed 1.0, down NULL, unseen NULL");
    game_end(&game);
}
END_TEST

START_TEST(a_reported_fight_has_details_too)
{
    const rm_fact floor = {"floor", NULL, -2};
    const rm_member member = {sizeof member, 4, 0.5, &floor, 1};
    const rm_result result = {.size = sizeof result,
                              .player = "alice",
                              .enemies = "grunt",
                              .stage = "wide",
                              .label = "cellar",
                              .party_size = 3,
                              .played_at_s = 86400,
                              .member = &member};
    struct game game = game_start(patient_options());
    ck_assert_ok(rm_report(game.client, &result, NULL));
    await_event(&game, RM_EVENT_RECORDED);
    ck_assert_str_eq(details(), "wide  cellar 3 4 0.5 0");
    ck_assert_str_eq(context(), "floor=-2.0");
    ck_assert_str_eq(stored("SELECT played_at FROM fight_details"), "1970-01-02 00:00:00");
    ck_assert_str_eq(stored("SELECT party FROM fight_history"), "6.0");
    game_end(&game);
}
END_TEST

static void expect_refusal(const rm_client *client, rm_status status, const char *cause)
{
    ck_assert_int_eq(status, RM_ERROR_INVALID);
    ck_assert_contains(rm_last_error(client), cause);
}

START_TEST(a_bad_context_fails_the_call_that_gives_it)
{
    const char *too_long = format("%064d", 0);
    const struct {
        rm_fact facts[17];
        size_t count;
        const char *cause;
    } mistakes[] = {
        {{{NULL, "mage", 0}}, 1, "context[0].name is empty"},
        {{{"class", "", 0}}, 1, "context[0].word is empty"},
        {{{"a", NULL, 0}, {too_long, NULL, 0}}, 2, "context[1].name is longer than 63 bytes"},
        {{{"class", "a\nb", 0}}, 1, "word holds a control character"},
        {{{"class", "\xed\xa0\x80", 0}}, 1, "word is not valid UTF-8"},
        {{{"caf\xc3", NULL, 0}}, 1, "name is not valid UTF-8"},
        {{{"floor", NULL, 1}, {"FLOOR", NULL, 2}}, 2, "has \"FLOOR\" twice"},
        {{{"gold", NULL, 2e12}}, 1, "must be within 1e12 of 0"},
        {{{"gold", NULL, NAN}}, 1, "must be within 1e12 of 0"},
        {{{0}}, 17, "may have at most 16"},
    };
    rm_client *client = rm_connect(RM_IN_PROCESS, NULL);
    rm_encounter *fight = rm_open(client, NULL);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const rm_member member = {sizeof member, 0, 0, mistakes[i].facts, mistakes[i].count};
        const rm_player player = {.size = sizeof player,
                                  .max_health = 1,
                                  .context = member.context,
                                  .context_count = member.context_count};
        const rm_result result = {sizeof result, NULL, "alice", "grunt", .member = &member};
        const rm_wish wish = {.size = sizeof wish, .members = &member, .member_count = 1};
        expect_refusal(client, rm_add_player_with(fight, HERO, &player), mistakes[i].cause);
        expect_refusal(client, rm_report(client, &result, NULL), mistakes[i].cause);
        expect_refusal(client, rm_generate(client, &wish, NULL), mistakes[i].cause);
        ck_assert_contains(rm_last_error(client), "members[0].context");
    }
    rm_disconnect(client);
}
END_TEST

START_TEST(any_other_bad_detail_does_too)
{
    struct game game = {.client = rm_connect(RM_IN_PROCESS, NULL)};
    rm_client *client = game.client;
    const rm_encounter_options options = {.size = sizeof options, .label = "tab\t"};
    ck_assert_ptr_null(rm_open(client, &options));
    ck_assert_str_eq(rm_last_error(client), "the label holds a control character");

    open_fight(&game, NULL);
    expect_refusal(client, rm_player_hurt(game.fight, HERO, TRAP, "\xc0\x80", 1), "UTF-8");
    expect_refusal(client, rm_player_hurt(game.fight, HERO, TRAP, NULL, -1), "damage is -1");
    expect_refusal(client, rm_player_hurt(game.fight, HERO, TRAP, NULL, NAN), "damage is");
    ck_assert_int_eq(rm_player_hurt(game.fight, FIRST, TRAP, NULL, 1), RM_ERROR_UNKNOWN_ACTOR);
    ck_assert_int_eq(rm_player_hurt(game.fight, HERO, HERO, NULL, 1), RM_ERROR_UNKNOWN_ACTOR);
    ck_assert_int_eq(rm_player_hurt(NULL, HERO, TRAP, NULL, 1), RM_ERROR_INVALID);

    const struct {
        rm_result result;
        const char *cause;
    } mistakes[] = {
        {{.label = format("%0128d", 0)}, "the label is longer than 127 bytes"},
        {{.party_size = 17}, "party_size is 17"},
        {{.played_at_s = 1700000000000}, "must be in seconds"},
        {{.member = &(rm_member){0}}, "member.size is not set"},
        {{.member = &(rm_member){sizeof(rm_member), .strength = -1}}, "member.strength is -1"},
        {{.member = &(rm_member){sizeof(rm_member), .start_health = 20}}, "start_health is 20"},
        {{.member = &(rm_member){sizeof(rm_member), .context_count = 1}}, "context is NULL"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        rm_result result = mistakes[i].result;
        result.size = sizeof result;
        result.player = "alice";
        result.enemies = "grunt";
        expect_refusal(client, rm_report(client, &result, NULL), mistakes[i].cause);
    }
    rm_question question = {.size = sizeof question, .enemies = "grunt", .member_count = 1};
    expect_refusal(client, rm_predict(client, &question, NULL), "members is NULL");
    question.member_count = 17;
    expect_refusal(client, rm_predict(client, &question, NULL), "member_count is 17");
    rm_disconnect(client);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_details_reach_the_store_whichever_way_the_result_goes, 0, WAYS);
    tcase_add_loop_test(tests, the_fatal_blow_is_the_one_that_used_up_their_health, 0, 3);
    tcase_add_test(tests, an_earlier_blow_is_not_blamed_for_an_unexplained_fall);
    tcase_add_test(tests, past_64_attacks_the_total_the_largest_and_the_fatal_blow_stay);
    tcase_add_test(tests, no_odd_blow_costs_the_result);
    tcase_add_test(tests, only_the_latest_removed_enemies_are_remembered);
    tcase_add_test(tests, starting_health_is_at_most_whole_and_may_be_unknown);
    tcase_add_test(tests, a_reported_fight_has_details_too);
    tcase_add_test(tests, a_bad_context_fails_the_call_that_gives_it);
    tcase_add_test(tests, any_other_bad_detail_does_too);
}
