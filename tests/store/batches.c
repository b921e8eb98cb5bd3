/* Recording many results at once leaves just what recording them one by one does. */
#include <math.h>
#include <stdlib.h>
#include <utlist.h>

#include "engine/random.h"
#include "fixture.h"
#include "worker/worker.h"

enum {
    FIGHTS = 300,
    WORDS = 8, /* in each context */
};

/* Two teams have the same fights: "all" in runs, and "one" one by one. */
#define OF_TEAM(columns, tables)                         \
    "SELECT substr(player, 4), " columns " FROM " tables \
    " WHERE player LIKE '%s %%' ORDER BY 1, 2, 3"
#define WITH_PLAYERS(table) \
    table " JOIN (SELECT id, name AS player FROM players) p ON id = player_id"
#define CHECK_SAME(columns, tables)                                            \
    ck_assert_msg(strcmp(query(format(OF_TEAM(columns, tables), "all")),       \
                         query(format(OF_TEAM(columns, tables), "one"))) == 0, \
                  "they differ in %s", tables)

static const char *const roles[] = {"regular", "friend", "pinned"};

/* Ids, groups and cells repeat, in either letter case, and there are more words than a player
 * keeps. Few fights are alike, so the `paper` learner reads past its first page. */
static struct fight_result varied_fight(const char *team, int number)
{
    static struct fact facts[FIGHTS][WORDS];
    struct random random = {(uint64_t)number + 1};
    const char *type = (const char *[]){"brute", "BRUTE", "sniper"}[random_below(&random, 3)];
    int id = number % 20 == 11 || number % 20 == 19 ? number - 3 : number;
    struct fight_result fight =
        fight_of(format("%s %s", team, roles[0]), format("%d", id),
                 format("%s+grunt:%u", type, 1 + random_below(&random, 3)), number / 400.0);
    fight.party = pow(3, random_below(&random, 20));
    if (number % 5 > 2)
        add_player(&fight, format("%s %s", team, roles[number % 5 - 2]), 0.5);
    fight.players->allowance.is_harmless = number % 50 == 7;
    for (int i = 0; i < WORDS; i++) {
        const char *spelling = random_below(&random, 2) ? "word" : "Word";
        name_copy(facts[number][i].name, NAME_SIZE, format("fact%d", i));
        name_copy(facts[number][i].word, NAME_SIZE,
                  format("%s%u", spelling, random_below(&random, 12)));
    }
    fight.players->context =
        (struct context){.facts = facts[number], .count = number % 2 ? WORDS : 0};
    return fight;
}

static void record_in_runs(struct store *store, const char *team, int count, int run,
                           bool *already_known)
{
    struct fight_result fights[FIGHTS];
    const struct fight_result *listed[FIGHTS];
    for (int i = 0; i < count; i++) {
        fights[i] = varied_fight(team, i);
        listed[i] = &fights[i];
    }
    ck_assert(store_begin(store, STORE_WRITE));
    ck_assert(store_change_profile(store, format("%s pinned", team), PROFILE_PIN));
    for (int i = 0; i < count; i += run)
        ck_assert_msg(store_record(store, listed + i, run, already_known + i), "%s",
                      store_error(store));
    ck_assert(store_commit(store));
    for (int i = 0; i < count; i++)
        free_fight(&fights[i]);
}

START_TEST(a_run_of_results_leaves_what_they_would_one_by_one)
{
    struct difficulty_model model = test_model();
    model.learner = _i;
    struct store *store = open_store_with(&model);
    int count = model.learner == LEARNER_PAPER ? FIGHTS : 80;
    bool known_together[FIGHTS] = {0}, known_singly[FIGHTS] = {0};
    record_in_runs(store, "all", count, count / 2, known_together);
    record_in_runs(store, "one", count, 1, known_singly);
    store_close(store);

    ck_assert(known_together[11] && !known_together[19]); /* which is new to its second player */
    ck_assert_mem_eq(known_together, known_singly, sizeof known_singly);
    CHECK_SAME("fight, result_id, party, lower(enemies), baseline, predicted", "fight_history");
    CHECK_SAME("party, lower(enemies), fights", "player_matrix");
    CHECK_SAME("fights, skill", "player_summary");
    CHECK_SAME("type_id, edge, variance", WITH_PLAYERS("edges"));
    CHECK_SAME("fact, lower(word), edge, variance", WITH_PLAYERS("word_edges"));
    ck_assert_query("SELECT count(*) FROM word_edges", format("%d", 2 * MAX_WORD_EDGES));
    ck_assert_query("SELECT count(*) FROM group_members", "12");
}
END_TEST

/* The database refuses three and the store one. They have more harms than one pipeline holds. */
START_TEST(bad_results_anywhere_in_a_batch_fail_alone)
{
    static struct job jobs[100];
    static struct harm harms[MAX_HARMS];
    for (int i = 0; i < MAX_HARMS; i++)
        name_copy(harms[i].attack, NAME_SIZE, format("%d", i));
    struct job *list = NULL;
    for (int i = 0; i < 100; i++) {
        jobs[i] = (struct job){.kind = JOB_RECORD,
                               .fight = fight_of(format("player %d", i % 7), format("%d", i),
                                                 i == 41 ? "dragon" : "grunt", i % 40 ? 0.5 : 2)};
        jobs[i].fight.players->harms = harms;
        jobs[i].fight.players->harm_count = MAX_HARMS;
        DL_APPEND(list, &jobs[i]);
    }
    struct store *store = open_store();
    struct worker *worker = worker_start(store, NULL, NULL);
    worker_submit(worker, list);
    ck_assert_ptr_eq(worker_stop(worker), jobs);
    for (int i = 0; i < 100; i++) {
        ck_assert_int_eq(jobs[i].failed, i % 40 == 0 || i == 41);
        ck_assert(!jobs[i].already_known);
        free_fight(&jobs[i].fight);
    }
    ck_assert_contains(jobs[41].failure, "dragon");
    ck_assert_query("SELECT count(*), (SELECT sum(fights) FROM players) FROM fight_history",
                    "96|96");
    ck_assert_query("SELECT count(*) FROM fight_damage", format("%d", 96 * MAX_HARMS));
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_run_of_results_leaves_what_they_would_one_by_one, LEARNER_PAPER,
                        LEARNER_COUNT);
    tcase_add_test(tests, bad_results_anywhere_in_a_batch_fail_alone);
}
