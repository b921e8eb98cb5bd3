/* What the log keeps of a fight beyond its cost, and for how long. */
#include <stdio.h>

#include "fixture.h"

#define COUNTS "SELECT (SELECT count(*) FROM logged_facts), (SELECT count(*) FROM logged_harm)"

START_TEST(the_views_show_each_players_own_details)
{
    struct fact facts[] = {{"class", .word = "mage"}, {"floor", .number = 0}};
    struct harm harms[] = {{"grunt", "jab", 0.75, false}, {"", "", 0.5, true}};
    struct fight_result fight = fight_of("alice", "1", "grunt", 1);
    add_player(&fight, "bob", 0);
    strcpy(fight.stage, "boss");
    strcpy(fight.map, "crypt");
    strcpy(fight.label, "Room 7");
    strcpy(fight.rulebook, "00123e45");
    fight.party_size = 3;
    fight.players[0].strength = 2;
    fight.players[0].context = (struct context){0.5, facts, 2};
    fight.players[0].has_damage = fight.players[1].has_damage = true;
    fight.players[0].damage = 1.25;
    fight.players[0].tempo = 0.75;
    fight.players[0].harms = harms;
    fight.players[0].harm_count = 2;
    struct store *store = open_store();
    record(store, fight);
    store_close(store);

    ck_assert_query("SELECT player, fight, rulebook, stage, map, label, party_size, strength,"
                    " start_health, damage, tempo FROM fight_details ORDER BY player",
                    "alice|1|00123e45|boss|crypt|Room 7|3|2|0.5|1.25|0.75;"
                    "bob|1|00123e45|boss|crypt|Room 7|3|NULL|NULL|0|NULL");
    ck_assert_query("SELECT * FROM fight_context ORDER BY name",
                    "alice|1|class|NULL|mage;alice|1|floor|0|NULL");
    ck_assert_query("SELECT * FROM fight_damage ORDER BY damage",
                    "alice|1|NULL|NULL|0.5|1;alice|1|grunt|jab|0.75|0");
    ck_assert_query("SELECT count(*) FROM fight_details JOIN fight_history USING (player, fight)"
                    " WHERE played_at = recorded_at",
                    "2");
}
END_TEST

START_TEST(a_fight_from_the_past_shows_its_own_time_but_is_kept_as_a_new_one)
{
    struct store *store = open_store();
    const int64_t times[] = {1700000000, 253402300799};
    for (int i = 0; i < 2; i++) {
        struct fight_result fight = fight_of("alice", format("%d", i), "grunt", 0.5);
        fight.played_at_s = times[i];
        record(store, fight);
    }
    size_t deleted;
    ck_assert(store_begin(store, STORE_WRITE) &&
              store_prune_log(store, times[0] + 1, 9, &deleted) && store_commit(store));
    ck_assert_query("SELECT played_at FROM fight_details ORDER BY fight",
                    "2023-11-14 22:13:20;9999-12-31 23:59:59");
    store_close(store);
}
END_TEST

START_TEST(what_the_game_wrote_stays_text)
{
    const char *odd = "Zoë\"'); DROP TABLE players; -- ?1 \\N";
    struct fact facts[] = {{"007", .word = "1e3"}, {.number = 0.1 + 0.2}};
    struct harm harm = {.attack = "NULL"};
    struct fight_result fight = fight_of("alice", "1", "grunt", 0.5);
    name_copy(fight.label, LABEL_SIZE, odd);
    name_copy(facts[1].name, NAME_SIZE, odd);
    name_copy(harm.enemy, NAME_SIZE, odd);
    fight.players[0].context = (struct context){.facts = facts, .count = 2};
    fight.players[0].harms = &harm;
    fight.players[0].harm_count = 1;
    struct store *store = open_store();
    record(store, fight);
    store_close(store);

    ck_assert_query("SELECT label FROM fight_details", odd);
    ck_assert_query("SELECT name, word FROM fight_context WHERE number IS NULL", "007|1e3");
    ck_assert_query("SELECT name FROM fight_context WHERE number > 0.3", odd);
    ck_assert_query("SELECT enemy FROM fight_damage WHERE attack = 'NULL'", odd);
}
END_TEST

/* Fact n is the number n, and harm n does n damage, each from 1. */
static struct fight_result fight_with(const char *player, const char *id, size_t fact_count,
                                      size_t harm_count)
{
    static struct fact facts[MAX_FACTS];
    static struct harm harms[MAX_HARMS];
    for (int i = 0; i < MAX_FACTS; i++) {
        snprintf(facts[i].name, NAME_SIZE, "fact %d", i);
        facts[i].number = i + 1;
    }
    for (int i = 0; i < MAX_HARMS; i++) {
        snprintf(harms[i].attack, NAME_SIZE, "attack %d", i);
        harms[i].damage = i + 1;
    }
    struct fight_result fight = fight_of(player, id, "grunt", 0.5);
    fight.players[0].context = (struct context){.facts = facts, .count = fact_count};
    fight.players[0].harms = harms;
    fight.players[0].harm_count = harm_count;
    return fight;
}

START_TEST(every_fact_and_harm_is_kept_once_however_many_there_are)
{
    struct store *store = open_store();
    const size_t harm_counts[] = {MAX_HARMS, 17, 16, 1};
    for (size_t i = 0; i < 4; i++) {
        const char *id = format("%zu", i);
        ck_assert(record(store, fight_with("alice", id, MAX_FACTS - 5 * i, harm_counts[i])));
        ck_assert(!record(store, fight_with("alice", id, MAX_FACTS, MAX_HARMS)));
    }
    store_close(store);
    ck_assert_query("SELECT count(*), sum(number) FROM fight_context GROUP BY fight ORDER BY fight",
                    "16|136;11|66;6|21;1|1");
    ck_assert_query("SELECT count(*), sum(damage) FROM fight_damage GROUP BY fight ORDER BY fight",
                    "64|2080;17|153;16|136;1|1");
}
END_TEST

static void change(struct store *store, const char *player, enum profile_action action)
{
    bool changed = store_begin(store, STORE_WRITE) && store_change_profile(store, player, action) &&
                   store_commit(store);
    ck_assert_msg(changed, "%s", store_error(store));
}

START_TEST(details_go_with_their_fight_and_take_no_estimate_along)
{
    struct store *store = open_store();
    for (int i = 0; i < 3; i++)
        record(store, fight_with("alice", format("%d", i), 1, 2));
    record(store, fight_with("bob", "1", 1, 2));
    change(store, "bob", PROFILE_RESET);
    ck_assert_query(COUNTS, "4|8");
    change(store, "bob", PROFILE_ERASE);
    ck_assert_query(COUNTS, "3|6");

    double learned = predict(store, "alice", "grunt").difficulty;
    size_t deleted;
    ck_assert(store_begin(store, STORE_WRITE) && store_prune_log(store, INT64_MAX, 1, &deleted) &&
              store_commit(store));
    ck_assert_uint_eq(deleted, 1);
    ck_assert_query(COUNTS, "2|4");
    admin_run("DELETE FROM fight_log");
    ck_assert_query(COUNTS, "0|0");
    ck_assert_double_eq(predict(store, "alice", "grunt").difficulty, learned);
    store_close(store);
}
END_TEST

START_TEST(a_player_deleted_by_hand_leaves_nothing_in_the_views)
{
    struct store *store = open_store();
    record(store, fight_with("alice", "1", 1, 2));
    admin_run("DELETE FROM players");
    record(store, fight_of("alice", "1", "grunt", 0.5));
    store_close(store);
    ck_assert_query("SELECT count(*), (SELECT count(*) FROM fight_context),"
                    " (SELECT count(*) FROM fight_damage) FROM fight_details",
                    "1|0|0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_views_show_each_players_own_details);
    tcase_add_test(tests, a_fight_from_the_past_shows_its_own_time_but_is_kept_as_a_new_one);
    tcase_add_test(tests, what_the_game_wrote_stays_text);
    tcase_add_test(tests, every_fact_and_harm_is_kept_once_however_many_there_are);
    tcase_add_test(tests, details_go_with_their_fight_and_take_no_estimate_along);
    tcase_add_test(tests, a_player_deleted_by_hand_leaves_nothing_in_the_views);
}
