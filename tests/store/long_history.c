/* A player with tens of thousands of fights, each against a group of its own. */
#include <stdlib.h>

#include "fixture.h"

/* Fight n is against n grunts, with a party of n / 25, and costs half the player's health. */
static struct store *store_with_history(int fights)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "first", "grunt", 0.5));
    admin_run(format(
        "WITH RECURSIVE fight (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM fight WHERE n < %d)"
        " INSERT INTO enemy_groups SELECT 1000000 + n, 'grunt:' || n, n, 5 * n, 0 FROM fight;"
        "INSERT INTO group_members (group_id, type_id, count)"
        " SELECT g.id, t.id, g.size FROM enemy_groups g, enemy_types t"
        " WHERE g.size > 1 AND t.name = 'grunt';"
        "INSERT INTO lessons SELECT 1, size, size / 25.0, id, 0.5 FROM enemy_groups WHERE size > 1;"
        "INSERT INTO cells SELECT 1, group_id, party, 1 FROM lessons WHERE number > 1;"
        "INSERT INTO fight_log (player_id, number, recorded_at, result_id, party, group_id,"
        " difficulty, baseline, predicted) SELECT 1, number, number, number, party, group_id,"
        " difficulty, 0.5, 0.5 FROM lessons WHERE number > 1;"
        "UPDATE players SET fights = %d",
        fights, fights));
    return store;
}

static void change(struct store *store, const char *player, enum profile_action action)
{
    bool changed = store_begin(store, STORE_WRITE) && store_change_profile(store, player, action) &&
                   store_commit(store);
    ck_assert_msg(changed, "%s", store_error(store));
}

static void prune_everything(struct store *store)
{
    size_t deleted;
    ck_assert(store_begin(store, STORE_WRITE) &&
              store_prune_log(store, INT64_MAX, 1000, &deleted) && store_commit(store));
}

#define ck_assert_groups(expected)                                         \
    ck_assert_query("SELECT enemies, (SELECT count(*) FROM group_members)" \
                    " FROM enemy_groups ORDER BY enemies LIMIT 5",         \
                    expected)

START_TEST(erasing_a_player_removes_the_groups_that_nobody_else_fought)
{
    cap_memory(256);
    struct store *store = store_with_history(50000);
    record(store, fight_of("bob", "1", "grunt:7", 0.5));
    change(store, "alice", PROFILE_ERASE);
    ck_assert_groups("grunt:7|1");
    ck_assert_query("SELECT player, enemies FROM fight_history", "bob|grunt:7");
    store_close(store);
}
END_TEST

START_TEST(a_group_goes_with_the_last_row_that_names_it)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "brute", 0.5));
    record(store, fight_of("bob", "1", "grunt", 0.5));
    record(store, fight_of("carol", "1", "sniper", 0.5));

    change(store, "alice", PROFILE_RESET);
    ck_assert_groups("brute|3;grunt|3;sniper|3");
    prune_everything(store);
    ck_assert_groups("grunt|2;sniper|2");
    change(store, "bob", PROFILE_RESET);
    ck_assert_groups("sniper|1");

    ck_assert(record(store, fight_of("alice", "2", "brute", 0.5)));
    ck_assert_query("SELECT player, enemies FROM player_matrix ORDER BY 1",
                    "alice|brute;carol|sniper");
    store_close(store);
}
END_TEST

static struct estimate estimate_for_fight_number(struct store *store, int number)
{
    struct fight_result fight = fight_of("alice", "", "grunt", 0);
    fight.enemies.members[0].count = number;
    fight.party = number / 25.0;
    return estimate_of(store, fight);
}

START_TEST(the_paper_learner_reads_only_the_latest_lessons)
{
    cap_memory(256);
    struct store *store = store_with_history(50000);
    struct knowledge knowledge;
    bool known;
    ck_assert(store_begin(store, STORE_READ) &&
              store_load_knowledge(store, "alice", WITH_LESSONS, &knowledge, &known) &&
              store_commit(store));
    ck_assert_uint_eq(knowledge.lesson_count, 1000);
    ck_assert_close(knowledge.lessons[0].strength, 5 * 49001);
    ck_assert_close(knowledge.lessons[999].strength, 5 * 50000);
    knowledge_free(&knowledge);

    struct estimate forgotten = estimate_for_fight_number(store, 100);
    ck_assert_close(forgotten.difficulty, forgotten.baseline);
    ck_assert_close(estimate_for_fight_number(store, 49990).difficulty, 0.5);
    store_close(store);
}
END_TEST

/* Fight n is alike only to those from n / 2 to 2n, so these straddle the oldest lesson read. */
START_TEST(the_view_stops_at_the_same_lesson)
{
    struct store *store = store_with_history(2500);
    for (int number = 745; number <= 760; number++) {
        struct estimate estimate = estimate_for_fight_number(store, number);
        const char *viewed =
            query(format("SELECT estimate FROM player_matrix WHERE enemies = 'grunt:%d'", number));
        ck_assert_close(strtod(viewed, NULL), estimate.difficulty);
        ck_assert_int_eq(estimate.difficulty != estimate.baseline, number > 750);
    }
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, erasing_a_player_removes_the_groups_that_nobody_else_fought);
    tcase_add_test(tests, a_group_goes_with_the_last_row_that_names_it);
    tcase_add_test(tests, the_paper_learner_reads_only_the_latest_lessons);
    tcase_add_test(tests, the_view_stops_at_the_same_lesson);
}
