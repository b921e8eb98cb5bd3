/* Every query in docs/queries.md, on stores whose story is known. */
#include <math.h>
#include <stdlib.h>

#include "fixture.h"
#include "ready_queries.h"

static struct store *store;

static void begin_story(const struct difficulty_model *model)
{
    store = open_store_with(model);
    ck_assert(store_begin(store, STORE_WRITE));
}

/* Records the fight this many times, and frees it. */
static void tell(struct fight_result fight, int times)
{
    static int last_id;
    for (int i = 0; i < times; i++) {
        bool known;
        snprintf(fight.id, sizeof fight.id, "%d", ++last_id);
        ck_assert_msg(record_within(store, &fight, &known), "%s", store_error(store));
    }
    free_fight(&fight);
}

static void end_story(void)
{
    ck_assert(store_commit(store));
    store_close(store);
}

/* Numbers are written as %g has them, since only PostgreSQL keeps a rounded one's last zeros. */
static const char *answer(const char *heading, int index)
{
    const char *plain = "";
    for (const char *cell = query(ready_query(heading, index)); *cell;) {
        int length = (int)strcspn(cell, "|;");
        char *end;
        double number = strtod(cell, &end);
        plain = end == cell + length ? format("%s%g%.1s", plain, number + 0.0, end)
                                     : format("%s%.*s", plain, length + 1, cell);
        cell += length + (cell[length] != '\0');
    }
    return plain;
}

static void check_begins(const char *heading, int index, const char *start)
{
    const char *rows = answer(heading, index);
    ck_assert_msg(strncmp(rows, start, strlen(start)) == 0, "%s gave %s", heading, rows);
}

START_TEST(the_struggling_the_bored_and_the_hard_fights_are_found)
{
    struct difficulty_model model = test_model();
    store_close(open_store_with(&model));
    int count = 0;
    for (const char *sql; (sql = ready_query("Ready queries", count)); count++)
        ck_assert_str_eq(query(sql), "");
    ck_assert_msg(count == 12, "each query on the page needs a story here");

    static const char *const players[] = {"alice", "expert", "novice"};
    static const double handicaps[] = {0, -0.1, 0.3};
    begin_story(&model);
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 3; i++) {
            tell(fight_of(players[i], "", "grunt", 0.15 + handicaps[i]), 1);
            tell(fight_of(players[i], "", "brute", 0.55 + handicaps[i]), 1);
            tell(fight_of(players[i], "", "sniper", 0.7 + handicaps[i]), 1);
        }
    }
    end_story();
    admin_run("UPDATE fight_log SET recorded_at = 0");

    check_begins("Who struggles", 0, "novice|36|");
    check_begins("Who struggles", 1, "expert|36|0.33;");
    check_begins("Who struggles", 2, "alice|sniper|");
    check_begins("Which enemy is mis-tuned", 0, "sniper|36|");
    check_begins("Which enemy is mis-tuned", 1, "sniper|36|");
    check_begins("Whether predictions improve", 0, "1-10|30|");
    check_begins("Whether predictions improve", 1, "alice|36|");
    check_begins("Whether predictions improve", 2, "3|108|1970-01-01|");
}
END_TEST

START_TEST(a_types_share_of_its_group_counts_levels)
{
    struct type_strength types[] = {{"brute", .strength = 30, .level = 1},
                                    {"grunt", .strength = 5, .level = 1, .log_growth = logf(2)}};
    struct difficulty_model model = test_model();
    model.baseline.types = types;
    model.baseline.type_count = 2;
    begin_story(&model);
    tell(fight_of("alice", "", "brute+grunt:2+grunt:4@3", 0.5), 1);
    end_story();
    ck_assert_query("SELECT enemy, count, round(100 * share) FROM group_enemies"
                    " JOIN fight_history USING (enemies) ORDER BY enemy",
                    "brute|1|25;grunt|6|75");
}
END_TEST

/* Each grunt adds 0.06 to a fight, and the novice loses 0.2 more than the expert does. Only the
 * novice meets brutes, so the plain mean of the misses is highest for them. */
START_TEST(an_enemy_is_not_blamed_for_its_company_or_for_who_meets_it)
{
    struct difficulty_model model = test_model();
    begin_story(&model);
    static const char *const others[] = {"brute", "sniper", "sniper", "O'Hare"};
    for (int other = 0; other < 4; other++) {
        for (int grunts = 0; grunts <= 3; grunts++) {
            bool is_novice = other < 2;
            const char *enemies =
                grunts ? format("%s+grunt:%d", others[other], grunts) : others[other];
            struct fight_result fight = fight_of(is_novice ? "novice" : "expert", "", enemies, 0);
            fight.party = 4;
            struct estimate estimate;
            ck_assert(store_estimate(store, &fight, &estimate));
            fight.players[0].difficulty = estimate.baseline + 0.06 * grunts + 0.2 * is_novice;
            tell(fight, 8);
        }
    }
    end_story();
    ck_assert_query("SELECT enemy FROM enemy_summary"
                    " ORDER BY mean_difficulty - mean_baseline DESC LIMIT 1",
                    "brute");
    ck_assert_query(format("SELECT enemy FROM (%s) ranked WHERE surprise > margin",
                           ready_query("Which enemy is mis-tuned", 0)),
                    "grunt");
    check_begins("Which enemy is mis-tuned", 0, "grunt|96|");
}
END_TEST

static struct fight_result in_room(const char *label, double difficulty, struct harm harms[2])
{
    struct fight_result fight = fight_of("alice", "", "brute+sniper", difficulty);
    name_copy(fight.label, sizeof fight.label, label);
    fight.outcome = difficulty == 1 ? OUTCOME_DEFEAT : OUTCOME_VICTORY;
    fight.players[0].context.start_health = difficulty == 1 ? 0.5 : 1;
    fight.players[0].harms = harms;
    fight.players[0].harm_count = harms ? 2 : 0;
    return fight;
}

START_TEST(the_room_that_kills_and_the_blow_that_does_it_are_found)
{
    struct harm shot[] = {{"brute", "smash", 0.4, false}, {"sniper", "shot", 0.1, true}};
    struct harm fell[] = {{"brute", "smash", 0.3, false}, {"", "", 0.2, true}};
    struct harm survived[] = {{"brute", "kick", 0.4, false}, {"sniper", "shot", 0.4, false}};
    struct difficulty_model model = test_model();
    begin_story(&model);
    tell(in_room("gate", 1, shot), 3);
    tell(in_room("gate", 1, fell), 1);
    tell(in_room("gate", 0.25, NULL), 6);
    tell(in_room("long hall", 0.8, survived), 10);
    tell(in_room("seldom seen", 1, NULL), 2);
    tell(in_room("", 1, NULL), 10);
    end_story();
    ck_assert_str_eq(answer("Which room kills", 0),
                     "gate|NULL|10|0.4|0.55|0.8;long hall|NULL|10|0|0.8|1");
    ck_assert_str_eq(answer("What killed them", 0),
                     "sniper|shot|3|0.15;NULL|NULL|1|0.1;brute|smash|0|0.75");
}
END_TEST

static void fought_under(const char *rulebook, const char *enemies, double party, double difficulty,
                         int times)
{
    struct fight_result fight = fight_of("alice", "", enemies, difficulty);
    name_copy(fight.rulebook, sizeof fight.rulebook, rulebook);
    strcpy(fight.stage, "default");
    fight.party = party;
    fight.party_size = 1;
    tell(fight, times);
}

/* The second rulebook makes grunts harder, while easier fights bring the mean down. The third makes
 * brutes easier. */
START_TEST(a_patch_is_judged_on_the_fights_that_it_shares_with_the_one_before)
{
    struct difficulty_model model = test_model();
    begin_story(&model);
    fought_under("", "grunt", 1, 1, 1);
    fought_under("zebra", "grunt", 1, 0.2, 5);
    fought_under("zebra", "brute", 1, 0.8, 15);
    fought_under("apple", "grunt", 1.02, 0.4, 10);
    fought_under("apple", "brute", 1, 0.8, 10);
    fought_under("apple", "brute", 3, 0.1, 5);
    fought_under("mango", "grunt", 1, 0.4, 10);
    fought_under("mango", "brute", 1, 0.5, 10);
    end_story();
    admin_run("UPDATE fight_log SET recorded_at = CASE rulebook WHEN 'mango' THEN 60 ELSE 0 END");
    ck_assert_str_eq(answer("What a patch changed", 0),
                     "zebra|1970-01-01 00:00:00|20|0.65|NULL|NULL;"
                     "apple|1970-01-01 00:00:00|25|0.5|20|0.1;"
                     "mango|1970-01-01 00:01:00|20|0.45|20|-0.15");
    ck_assert_str_eq(answer("What a patch changed", 1), "brute|10|-0.3;grunt|10|0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_struggling_the_bored_and_the_hard_fights_are_found);
    tcase_add_test(tests, a_types_share_of_its_group_counts_levels);
    tcase_add_test(tests, an_enemy_is_not_blamed_for_its_company_or_for_who_meets_it);
    tcase_add_test(tests, the_room_that_kills_and_the_blow_that_does_it_are_found);
    tcase_add_test(tests, a_patch_is_judged_on_the_fights_that_it_shares_with_the_one_before);
}
