/* What recording a fight leaves behind. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/random.h"
#include "fixture.h"

START_TEST(a_result_counts_once_even_after_the_log_is_pruned)
{
    struct store *store = open_store();
    ck_assert(record(store, fight_of("alice", "1", "grunt", 0.9)));
    double learned = predict(store, "alice", "grunt").difficulty;
    ck_assert(!record(store, fight_of("alice", "1", "grunt", 0.9)));
    ck_assert_query("SELECT count(*) FROM fight_history", "1");

    admin_run("DELETE FROM fight_log");
    ck_assert(!record(store, fight_of("alice", "1", "brute", 0.1)));
    ck_assert_close(predict(store, "alice", "grunt").difficulty, learned);
    ck_assert_query("SELECT enemies, fights FROM player_matrix", "grunt|1");
    ck_assert_query("SELECT fights, mean_difficulty FROM player_summary", "1|NULL");
    store_close(store);
}
END_TEST

START_TEST(a_shared_result_reaches_only_those_who_lack_it)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt", 0.25));
    struct fight_result both = fight_of("alice", "1", "grunt", 1);
    add_player(&both, "bob", 0.5);
    ck_assert(record(store, both));
    ck_assert_query("SELECT player, difficulty FROM fight_history ORDER BY 1",
                    "alice|0.25;bob|0.5");
    store_close(store);
}
END_TEST

START_TEST(the_history_holds_the_fight_and_what_was_expected_of_it)
{
    struct store *store = open_store();
    struct fight_result reported = fight_of("alice", "a", "sniper+grunt:2", 0.5);
    reported.outcome = OUTCOME_UNSTATED;
    record(store, reported);
    struct estimate expected = predict(store, "alice", "brute");

    struct fight_result staged = fight_of("alice", "b", "brute", 1);
    staged.outcome = OUTCOME_DEFEAT;
    staged.duration_ms = 9000;
    staged.players[0].grid_capacity = 9.5;
    staged.players[0].attack_capacity = 8;
    record(store, staged);

    ck_assert_query("SELECT fight, result_id, outcome, party, enemies, difficulty, grid_capacity,"
                    " attack_capacity, duration_ms FROM fight_history ORDER BY fight",
                    "1|a|NULL|1|grunt:2+sniper|0.5|NULL|NULL|NULL;"
                    "2|b|defeat|1|brute|1|9.5|8|9000");
    ck_assert_close(strtod(query("SELECT predicted FROM fight_history WHERE fight = 2"), NULL),
                    expected.difficulty);
    ck_assert_close(strtod(query("SELECT baseline FROM fight_history WHERE fight = 2"), NULL),
                    expected.baseline);
    store_close(store);
}
END_TEST

START_TEST(the_summaries_give_the_means_by_player_and_by_type)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt:3", 0.25));
    record(store, fight_of("alice", "2", "grunt+brute", 0.75));
    store_close(store);

    ck_assert_query("SELECT player, fights, pinned, mean_difficulty FROM player_summary",
                    "alice|2|0|0.5");
    ck_assert_query("SELECT enemy, fights, players, mean_difficulty FROM enemy_summary"
                    " ORDER BY lower(enemy)",
                    "brute|1|1|0.75;grunt|2|1|0.5;O'Hare|0|0|NULL;sniper|0|0|NULL");
}
END_TEST

START_TEST(a_pinned_players_fights_are_logged_but_teach_nothing)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt", 0.2));
    double learned = predict(store, "alice", "grunt").difficulty;
    admin_run("UPDATE players SET pinned = 1;"
              "UPDATE abilities SET skill = 1.5");

    record(store, fight_of("alice", "2", "grunt", 1));
    ck_assert_close(predict(store, "alice", "grunt").difficulty, learned);
    ck_assert_query("SELECT count(*) FROM fight_history", "2");

    struct standing standing;
    ck_assert(store_begin(store, STORE_READ));
    ck_assert(store_load_standing(store, "alice", &standing));
    ck_assert(standing.pinned && standing.skill == 1.5);
    ck_assert(store_load_standing(store, "Alice", &standing));
    ck_assert(!standing.pinned && standing.skill == 0);
    store_close(store);
}
END_TEST

START_TEST(names_stay_text)
{
    const char *name = "Zoë\"'); DROP TABLE players; --";
    struct store *store = open_store();
    record(store, fight_of(name, "' OR 1 = 1 --", "O'Hare:2", 0.5));
    ck_assert_query("SELECT player, result_id, enemies FROM fight_history",
                    format("%s|' OR 1 = 1 --|O'Hare:2", name));
    ck_assert_uint_eq(predict(store, name, "O'Hare").fights, 1);
    ck_assert_uint_eq(predict(store, "%", "O'Hare").fights, 0);
    store_close(store);
}
END_TEST

START_TEST(players_are_listed_in_the_order_of_their_bytes)
{
    struct store *store = open_store();
    const char *names[] = {"Zoe", "_x", "alice", "bob", "Émile"};
    for (int i = 4; i >= 0; i--)
        record(store, fight_of(names[i], "1", "grunt", 0.5));
    struct listed_player players[5];
    size_t count;
    ck_assert(store_begin(store, STORE_READ));
    ck_assert(store_list_players(store, "B", players, 5, &count));
    ck_assert_uint_eq(count, 5);
    for (int i = 0; i < 5; i++)
        ck_assert_str_eq(players[i].name, names[i]);
    store_close(store);
}
END_TEST

START_TEST(enemy_names_ignore_ascii_case_and_no_other)
{
    struct type_strength types[] = {
        {"Ogre", .strength = 1}, {"Élan", .strength = 2}, {"élan", .strength = 3}};
    struct difficulty_model model = test_model();
    model.baseline.types = types;
    model.baseline.type_count = 3;
    struct store *store = open_store_with(&model);
    const char *groups[] = {"Ogre", "oGRE", "ÉLAN", "élan"};
    for (int i = 0; i < 4; i++)
        record(store, fight_of("alice", groups[i], groups[i], 0.5));
    ck_assert_query("SELECT strength, fights FROM enemy_summary ORDER BY 1", "1|2;2|1;3|1");
    ck_assert_query("SELECT count(*) FROM player_matrix", "3");
    store_close(store);
}
END_TEST

START_TEST(numbers_come_back_exactly)
{
    const double values[] = {0.1 + 0.2, 1.0 / 3, 0x1.fffffffffffffp-1, 0x1p-1074, 0};
    struct store *store = open_store();
    for (int i = 0; i < 5; i++) {
        record(store, fight_of("alice", format("%d", i), "grunt", values[i]));
        struct logged_fight fight;
        size_t count;
        ck_assert(store_begin(store, STORE_READ));
        ck_assert(store_load_history(store, "alice", &fight, 1, &count) && count == 1);
        store_rollback(store);
        ck_assert_double_eq(fight.difficulty, values[i]);
        group_free(&fight.enemies);
    }
    ck_assert_close(strtod(query("SELECT estimate FROM player_matrix"), NULL),
                    predict(store, "alice", "grunt").difficulty);
    store_close(store);
}
END_TEST

START_TEST(pruning_resetting_and_erasing_each_remove_their_own)
{
    struct store *store = open_store();
    const char *names[] = {"alice", "bob", "carol"};
    for (int i = 0; i < 3; i++)
        record(store, fight_of(names[i], "1", "grunt", 0.5));
    size_t deleted;
    ck_assert(store_begin(store, STORE_WRITE));
    ck_assert(store_change_profile(store, "alice", PROFILE_RESET));
    ck_assert(store_change_profile(store, "bob", PROFILE_ERASE));
    ck_assert(store_change_profile(store, "dave", PROFILE_PIN));
    ck_assert(store_prune_log(store, INT64_MAX, 1, &deleted) && deleted == 1);
    ck_assert(store_commit(store));
    ck_assert_query("SELECT player, pinned FROM player_summary ORDER BY 1",
                    "alice|0;carol|0;dave|1");
    ck_assert_query("SELECT player FROM player_matrix", "carol");
    ck_assert_query("SELECT length(recorded_at) FROM fight_history", "19");
    store_close(store);
}
END_TEST

START_TEST(a_record_that_fails_halfway_leaves_nothing)
{
    struct store *store = open_store();
    struct fight_result fight = fight_of("alice", "1", "grunt", 0.5);
    add_player(&fight, "bob", NAN);
    bool already_known;
    ck_assert(store_begin(store, STORE_WRITE));
    ck_assert(!record_within(store, &fight, &already_known));
    ck_assert_contains(store_error(store), "difficulty");
    ck_assert(store_commit(store));
    ck_assert_query("SELECT count(*) FROM players", "0");
    free_fight(&fight);
    store_close(store);
}
END_TEST

static const char *varied_group(struct random *random)
{
    return format("brute:%u+grunt:%u+O'Hare:%u+sniper:%u", 1 + random_below(random, 9),
                  1 + random_below(random, 9), 1 + random_below(random, 9),
                  1 + random_below(random, 9));
}

/* By how many bytes the store grows. Each fight has `details`' context and harms. */
static long room_for_200_fights(enum learner learner, struct player_result details)
{
    struct random random = {1};
    struct difficulty_model model = test_model();
    model.learner = learner;
    struct store *store = open_store_with(&model);
    long empty = store_size();
    for (int i = 0; i < 200; i++) {
        const char *id = format("%08x-0000-4000-8000-%012d", random_below(&random, UINT32_MAX), i);
        struct fight_result fight = fight_of("alice", id, varied_group(&random), 0.37);
        fight.party = random_between(&random, 1, 2);
        fight.party_size = 1;
        fight.duration_ms = 60000;
        strcpy(fight.stage, "default");
        strcpy(fight.rulebook, "0123abcd");
        struct player_result *alice = fight.players;
        alice->grid_capacity = alice->attack_capacity = 9.7;
        alice->strength = fight.party;
        alice->has_damage = true;
        alice->damage = 0.37;
        alice->context = details.context;
        alice->harms = details.harms;
        alice->harm_count = details.harm_count;
        record(store, fight);
    }
    long growth = store_size() - empty;
    store_close(store);
    return growth;
}

START_TEST(two_hundred_varied_fights_take_little_room)
{
    long growth = room_for_200_fights(_i, (struct player_result){0});
    printf("200 fights take %ld bytes under %s\n", growth, learner_names[_i]);
    ck_assert_int_lt(growth, size_limit());
}
END_TEST

START_TEST(a_few_facts_and_harms_do_not_double_that)
{
    struct fact facts[] = {
        {"class", .word = "mage"}, {"floor", .number = 3}, {"gear", .number = 1.5}};
    struct harm harms[] = {{"brute", "smash", 0.1, false},
                           {"brute", "kick", 0.1, false},
                           {"grunt", "strike", 0.1, false},
                           {"sniper", "shot", 0.07, false}};
    long growth = room_for_200_fights(
        LEARNER_ADAPTIVE,
        (struct player_result){.context = {0.9, facts, 3}, .harms = harms, .harm_count = 4});
    printf("200 fights take %ld bytes with 3 facts and 4 harms each\n", growth);
    ck_assert_int_lt(growth, 2 * size_limit());
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_result_counts_once_even_after_the_log_is_pruned);
    tcase_add_test(tests, a_shared_result_reaches_only_those_who_lack_it);
    tcase_add_test(tests, the_history_holds_the_fight_and_what_was_expected_of_it);
    tcase_add_test(tests, the_summaries_give_the_means_by_player_and_by_type);
    tcase_add_test(tests, a_pinned_players_fights_are_logged_but_teach_nothing);
    tcase_add_test(tests, names_stay_text);
    tcase_add_test(tests, players_are_listed_in_the_order_of_their_bytes);
    tcase_add_test(tests, enemy_names_ignore_ascii_case_and_no_other);
    tcase_add_test(tests, numbers_come_back_exactly);
    tcase_add_test(tests, pruning_resetting_and_erasing_each_remove_their_own);
    tcase_add_test(tests, a_record_that_fails_halfway_leaves_nothing);
    tcase_add_loop_test(tests, two_hundred_varied_fights_take_little_room, 0, LEARNER_COUNT);
    tcase_add_test(tests, a_few_facts_and_harms_do_not_double_that);
}
