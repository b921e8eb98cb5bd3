/* What a party's size, a stage, wounds and harmless enemies do to an estimate. */
#include <math.h>
#include <stdlib.h>

#include "campaign.h"
#include "engine/numbers.h"

/* An orc is an even fight for a stranger. */
#define RULES                                                                           \
    "stages: {default: , duel: {policy: kungfu}, old: {policy: bai},\n"                 \
    "  tight: {grid_capacity: 1, dda: false}, rising: {grid_capacity: 1, dda: true}}\n" \
    "attacks: {mend: {aims_at: ally}}\n"                                                \
    "enemies:\n"                                                                        \
    "  imp: {health: 4}\n"                                                              \
    "  orc: {health: 40, grid_weight: 2}\n"                                             \
    "  archer: {health: 4, class: ranged}\n"                                            \
    "  priest: {attacks: [mend]}\n"                                                     \
    "  dummy: {attacks: [{use: strike, damage: 0}]}\n"

static struct daemon server;

static void start(const char *difficulty)
{
    const char *rules = scratch_file("rules.yaml", format(RULES "difficulty: {%s}", difficulty));
    server = daemon_start((struct daemon_options){.rules = rules});
}

#define ASK(...) succeeded(ringmaster(__VA_ARGS__, "--server", server.address))
#define PREDICTED(key, ...) figure(ASK("predict", __VA_ARGS__, "--json"), key)
#define COST(...) PREDICTED("difficulty", __VA_ARGS__)

static double odds(double difficulty)
{
    return difficulty / (1 - difficulty);
}

START_TEST(the_rulebook_alone_knows_parties_and_stages)
{
    start("");
    ck_assert_close(COST("orc"), 0.5);
    ck_assert_close(odds(COST("orc", "--party-size", "4")), 1 / 16.0);
    ck_assert_close(odds(COST("orc", "--party-size", "2", "--party", "1")), 1 / 2.0);

    /* Five attack, then four, and so on, against one at a time. */
    ck_assert_close(odds(COST("imp:5", "--stage", "duel")), odds(COST("imp:5")) * 5 / 15);
    ck_assert_close(COST("imp:5", "--stage", "tight"), COST("imp:5", "--stage", "duel"));
    ck_assert_close(COST("imp+orc", "--stage", "tight"), COST("imp"));
    ck_assert_close(COST("imp+archer:3", "--stage", "old"), COST("imp"));
    ck_assert_contains(
        failed(ringmaster("predict", "imp", "--stage", "moon", "--server", server.address)),
        "no stage \"moon\"");
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(enemies_that_deal_no_damage_cost_nothing_and_never_come_alone)
{
    start("no_repeat: 0");
    ck_assert_close(COST("dummy:300+priest:300"), 0);
    ck_assert_double_eq_tol(COST("dummy:300+orc"), 0.5, 1e-5);
    ck_assert_double_gt(COST("priest+orc"), 0.55);
    ck_assert_contains(ASK("generate", "0", "--allow", "dummy+priest+orc"), "orc\n");
    ck_assert_contains(ASK("generate", "0", "--require", "dummy:2", "--allow", "imp"),
                       "dummy:2+imp\n");
    ck_assert_contains(failed(ringmaster("generate", "0.9", "--allow", "dummy+priest", "--server",
                                         server.address)),
                       "none of the allowed enemy types deals damage");
    ck_assert_ptr_null(strstr(ASK("generate", "0.9", "--stage", "tight"), "orc"));
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(a_group_has_one_healer_unless_it_is_asked_for_more)
{
    start("");
    ck_assert_contains(ASK("generate", "1", "--allow", "imp+priest", "--limit", "imp"),
                       "imp+priest\n");
    ck_assert_contains(ASK("generate", "1", "--allow", "imp+priest", "--limit", "imp+priest:3"),
                       "imp+priest:3\n");
    ck_assert_contains(
        ASK("generate", "1", "--allow", "imp+priest", "--limit", "imp", "--require", "priest:2"),
        "imp+priest:2\n");
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(each_of_a_party_may_have_a_strength_of_their_own)
{
    start("");
    ck_assert_close(COST("orc", "--party-size", "2", "--party", "3", "--party", "3"),
                    COST("orc", "--party-size", "2", "--party", "6"));
    /* The second has half of the first's health, and so twice their odds of 1 to 12. */
    const char *answer = ASK("predict", "orc", "--party-size", "2", "--party", "4", "--party", "1");
    ck_assert_contains(strstr(answer, "\n  0.077 "), "\n  0.143 ");
    ck_assert_contains(
        ringmaster("predict", "orc", "--player", "a", "--player", "b", "--server", server.address)
            .errors,
        "add --party 2");
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(seeds_give_other_groups_under_a_cap_that_binds)
{
    start("");
    const char *first = ASK("generate", "0.9", "--max-wipe-chance", "0.05", "--party", "2");
    ck_assert_contains(first, "under the cap on a wipe");
    int others = 0;
    for (int seed = 2; seed <= 11; seed++) {
        const char *group = ASK("generate", "0.9", "--max-wipe-chance", "0.05", "--party", "2",
                                "--seed", format("%d", seed));
        others += strcmp(group, first) != 0;
    }
    ck_assert_int_ge(others, 5);
    ck_assert_contains(ASK("generate", "0.9", "--max-wipe-chance", "0.01", "--require", "orc:9"),
                       "over the cap on a wipe");
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(an_enemy_that_only_dda_lets_attack_is_priced_but_not_generated)
{
    start("");
    ck_assert_close(COST("orc", "--stage", "rising"), 0.5);
    ck_assert_ptr_null(strstr(ASK("generate", "0.9", "--stage", "rising"), "orc"));
    daemon_stop(&server, SIGTERM);
}
END_TEST

/* The priests are as strong as the imps, so `paper` finds the two groups alike. */
START_TEST(a_trap_among_harmless_enemies_teaches_nothing_and_no_lesson_prices_them)
{
    scratch_file("fitted.yaml", "{intercept: 0, strength_slope: 1, party_slope: -1, count_slope: 0,"
                                " strengths: {imp: 1, priest: 1}, stats: {imp: 2, priest: 0}}");
    start(format("baseline: fitted.yaml, learner: %s", _i ? "paper" : "adaptive"));
    ASK("import", scratch_file("log.csv", "player,enemies,difficulty\nann,imp:3,0.4"));
    double before = COST("imp:3", "--player", "ann");
    ck_assert_close(COST("priest:3", "--player", "ann"), 0);
    ASK("import", scratch_file("log.csv", "player,enemies,difficulty\nann,priest:3,0.9"));
    ck_assert_str_eq(query("SELECT count(*) FROM fight_history"), "2\n");
    ck_assert_close(COST("imp:3", "--player", "ann"), before);
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(a_fit_says_when_harmless_enemies_cost_health)
{
    scratch_file("rules.yaml", RULES);
    scratch_file("log.csv", "player,enemies,difficulty\nann,imp,0.2\nann,dummy,0.5\nann,dummy,0");
    struct finished run = ringmaster("fit", "log.csv", "--rules", "rules.yaml");
    succeeded(run);
    ck_assert_contains(run.errors, "left out 1 fight that cost health");
}
END_TEST

START_TEST(a_released_baseline_gives_one_estimate_for_any_party_and_stage)
{
    scratch_file("old.yaml", "{intercept: -1, strength_slope: 1.3, party_slope: -0.9,"
                             " count_slope: 0.2, strengths: {imp: 0.5, orc: 2, dummy: 1}}");
    start("baseline: old.yaml");
    double expected = exp(-1) * pow(10, 1.3) * pow(8, -0.9) * pow(8, 0.2);
    ck_assert_close(odds(COST("imp:2+orc:3+dummy:3", "--party", "8")), expected);
    ck_assert_close(odds(COST("imp:2+orc:3+dummy:3", "--party", "8", "--player", "ann", "--player",
                              "bo", "--stage", "tight")),
                    expected);
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(wounds_raise_the_chance_of_a_wipe_and_a_healthy_friend_lowers_it)
{
    start("");
    ck_assert_double_lt(PREDICTED("wipe_chance", "orc"), 0.05);
    ck_assert_double_gt(PREDICTED("wipe_chance", "orc", "--start-health", "20%"), 0.7);

    /* An easy fight costs a hurt player what it costs any. A deadly one costs them all. */
    ck_assert_double_eq_tol(COST("imp", "--party", "4", "--start-health", "0.5"),
                            COST("imp", "--party", "4"), 0.001);
    ck_assert_double_gt(COST("orc:20", "--start-health", "0.2"), 0.98);

    double both = PREDICTED("wipe_chance", "orc:2", "--party-size", "2", "--start-health", "0.2");
    double one = PREDICTED("wipe_chance", "orc:2", "--party-size", "2", "--start-health", "0.2",
                           "--start-health", "1");
    ck_assert_double_gt(both, 0.5);
    ck_assert_double_lt(one, 0.1);
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(a_cap_on_a_wipe_comes_before_the_target)
{
    start("");
    const char *capped = ASK("generate", "0.8", "--max-wipe-chance", "0.05", "--json");
    ck_assert_contains(capped, "\"on_target\": false");
    ck_assert_double_le(figure(capped, "wipe_chance"), 0.05);
    ck_assert_double_gt(figure(capped, "wipe_chance"), 0.01);
    ck_assert_contains(ASK("generate", "0.25", "--max-wipe-chance", "0.05", "--json"),
                       "\"on_target\": true");
    ck_assert_contains(ASK("generate", "0.8", "--max-wipe-chance", "0.01", "--allow", "orc",
                           "--start-health", "0.1"),
                       "orc\n");
    daemon_stop(&server, SIGTERM);
}
END_TEST

/* Ann loses just what a stranger would, alone on one stage and in a party of four on another. */
START_TEST(a_result_is_judged_by_its_own_setting)
{
    start("");
    double alone = COST("imp:6");
    double together = COST("imp:6", "--stage", "duel", "--party-size", "4", "--party", "1");
    ck_assert_double_lt(together, alone / 2);
    const char *log = "player,enemies,difficulty,stage,party_size\n";
    for (int i = 0; i < 20; i++)
        log = format("%sann,imp:6,%.12f,duel,4\n", log, together);
    ASK("import", scratch_file("log.csv", log));
    ck_assert_close(COST("imp:6", "--player", "ann"), alone);
    daemon_stop(&server, SIGTERM);
}
END_TEST

START_TEST(the_paper_learner_files_a_party_as_the_lone_player_that_it_equals)
{
    start("learner: paper");
    ASK("import",
        scratch_file("log.csv", "player,enemies,difficulty,party,party_size\nann,orc,0.9,4,4"));
    double learned = 0.75 * 0.9 + 0.25 / 17;
    ck_assert_close(COST("orc", "--player", "ann", "--party", "16"), learned);
    ck_assert_close(COST("orc", "--player", "ann", "--party-size", "4"), (learned + 3.0 / 17) / 4);
    daemon_stop(&server, SIGTERM);
}
END_TEST

/* Both grunts go for ann, who loses more than the pair's estimate and less than twice that. In the
 * second run the result arrives as a Report, after a restart. */
START_TEST(whoever_draws_the_enemies_is_not_rated_worse_for_it)
{
    struct game game = campaign_start("");
    stage_fight(&game, ON_STAGE("plain"), ARGUMENTS("ann", "bo"), 2);
    ck_assert_ok(rm_set_target(game.fight, FIRST, ALLY));
    ck_assert_ok(rm_set_target(game.fight, FIRST + 1, ALLY));
    play(&game, 1000);
    ck_assert_ptr_nonnull(rm_begin_attack(game.fight, FIRST));
    set_health(&game, ALLY, HERO_HEALTH * 0.8F);
    if (_i) {
        daemon_stop(&game.daemon, SIGTERM);
        game.daemon = daemon_start((struct daemon_options){.rules = scratch_path("rules.yaml"),
                                                           .address = game.daemon.address});
    }
    close_fight(&game, RM_VICTORY);
    ck_assert_str_eq(query("SELECT difficulty > predicted FROM fight_history WHERE player = 'ann'"),
                     "1\n");
    ck_assert_double_gt(profile_of(&game, "ann")->skill, 0);
    ck_assert_double_lt(profile_of(&game, "bo")->skill, 0.15);
    game_end(&game);
}
END_TEST

static const struct {
    const char *flag, *value, *again, *error;
} mistakes[] = {
    {"--start-health", "0", "1", "above 0 and up to 1, not '0'"},
    {"--context", "mage", "a=1", "NAME=VALUE, not 'mage'"},
    {"--context", "a=1", "A=x", "twice"},
    {"--context", "a=", "b=1", "word"},
};

START_TEST(a_mistaken_party_is_named)
{
    start("");
    ck_assert_contains(failed(ringmaster("predict", "imp", "--party-size", "2", mistakes[_i].flag,
                                         mistakes[_i].value, mistakes[_i].flag, mistakes[_i].again,
                                         "--server", server.address)),
                       mistakes[_i].error);
    daemon_stop(&server, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_rulebook_alone_knows_parties_and_stages);
    tcase_add_test(tests, enemies_that_deal_no_damage_cost_nothing_and_never_come_alone);
    tcase_add_test(tests, a_group_has_one_healer_unless_it_is_asked_for_more);
    tcase_add_test(tests, each_of_a_party_may_have_a_strength_of_their_own);
    tcase_add_test(tests, seeds_give_other_groups_under_a_cap_that_binds);
    tcase_add_test(tests, an_enemy_that_only_dda_lets_attack_is_priced_but_not_generated);
    tcase_add_loop_test(
        tests, a_trap_among_harmless_enemies_teaches_nothing_and_no_lesson_prices_them, 0, 2);
    tcase_add_test(tests, a_fit_says_when_harmless_enemies_cost_health);
    tcase_add_test(tests, a_released_baseline_gives_one_estimate_for_any_party_and_stage);
    tcase_add_test(tests, wounds_raise_the_chance_of_a_wipe_and_a_healthy_friend_lowers_it);
    tcase_add_test(tests, a_cap_on_a_wipe_comes_before_the_target);
    tcase_add_test(tests, a_result_is_judged_by_its_own_setting);
    tcase_add_test(tests, the_paper_learner_files_a_party_as_the_lone_player_that_it_equals);
    tcase_add_loop_test(tests, whoever_draws_the_enemies_is_not_rated_worse_for_it, 0, 2);
    tcase_add_loop_test(tests, a_mistaken_party_is_named, 0, COUNT_OF(mistakes));
}
