/* Several daemons' stores on one PostgreSQL database. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "engine/random.h"
#include "on_postgresql.h"
#include "store/location.h"
#include "worker/worker.h"

enum {
    NODES = 3,
    FIGHTS = 90,
    PLAYERS = 5,
    PATIENCE_MS = 120000,
};

struct opening {
    pthread_t thread;
    struct store *store;
    char error[1024];
};

static void *open_one(void *argument)
{
    struct opening *opening = argument;
    struct difficulty_model model = test_model();
    opening->store = location_open(store_path(), &model, opening->error, sizeof opening->error);
    return NULL;
}

START_TEST(of_those_that_start_at_once_one_creates_the_store)
{
    struct opening openings[6];
    test_server();
    for (int i = 0; i < 6; i++)
        ck_assert_int_eq(pthread_create(&openings[i].thread, NULL, open_one, &openings[i]), 0);
    int creators = 0;
    for (int i = 0; i < 6; i++) {
        pthread_join(openings[i].thread, NULL);
        ck_assert_msg(openings[i].store, "%s", openings[i].error);
        creators += store_is_new(openings[i].store);
        store_close(openings[i].store);
    }
    ck_assert_int_eq(creators, 1);
    ck_assert_query("SELECT count(*) FROM enemy_summary", "4");
}
END_TEST

/* The wait is longer than a starting daemon has for any other lock. */
START_TEST(a_daemon_outwaits_a_long_migration_by_another)
{
    struct pg_conn *migrating =
        postgres_session(test_server(), "BEGIN; SELECT pg_advisory_xact_lock(1382641255, 0)");
    struct opening opening;
    ck_assert_int_eq(pthread_create(&opening.thread, NULL, open_one, &opening), 0);
    sleep(32);
    postgres_end_session(migrating);
    pthread_join(opening.thread, NULL);
    ck_assert_msg(opening.store, "%s", opening.error);
    store_close(opening.store);
}
END_TEST

static struct fight_result numbered_fight(int number)
{
    struct fight_result fight =
        fight_of(format("player %d", number % PLAYERS), format("%d", number),
                 format("brute:%d+grunt", 1 + number % 17), (double)number / FIGHTS);
    add_player(&fight, format("player %d", (number + 1) % PLAYERS), 0.25);
    return fight;
}

static void submit_all_shuffled(struct worker *worker, struct job *jobs, struct random *random)
{
    for (int i = 0; i < FIGHTS; i++) {
        uint32_t place = random_below(random, i + 1);
        jobs[i] = jobs[place];
        jobs[place] = (struct job){.kind = JOB_RECORD, .fight = numbered_fight(i)};
    }
    struct job *list = NULL;
    for (int i = 0; i < FIGHTS; i++)
        DL_APPEND(list, &jobs[i]);
    worker_submit(worker, list);
}

/* Sends again what is refused for a lock, as the SDK would. Returns how many were new. */
static int see_through(struct worker *worker)
{
    int new_results = 0;
    for (struct job *jobs; (jobs = worker_collect(worker, PATIENCE_MS));) {
        struct job *job, *next, *refused = NULL;
        DL_FOREACH_SAFE (jobs, job, next) {
            if (job->failed) {
                ck_assert_contains(job->failure, "locked");
                DL_APPEND(refused, job);
            } else {
                new_results += !job->already_known;
                free_fight(&job->fight);
            }
        }
        worker_submit(worker, refused);
    }
    return new_results;
}

/* A lost update would make the player differ from one who had the same fights one by one. */
static void check_against_one_writer(struct store *shared, const struct difficulty_model *model,
                                     const char *player)
{
    char error[512];
    struct store *alone = store_open(":memory:", model, error, sizeof error);
    char *next = (char *)query(
        format("SELECT result_id FROM fight_history WHERE player = '%s' ORDER BY fight", player));
    while (*next)
        ck_assert(record(alone, numbered_fight((int)strtol(next + (*next == ';'), &next, 10))));
    struct estimate estimate = predict(shared, player, "brute+grunt");
    ck_assert_uint_eq(estimate.fights, 2 * FIGHTS / PLAYERS);
    ck_assert_double_eq(estimate.difficulty, predict(alone, player, "brute+grunt").difficulty);
    ck_assert_close(strtod(query(format("SELECT estimate FROM player_matrix WHERE player = '%s'"
                                        " AND enemies = 'brute+grunt'",
                                        player)),
                           NULL),
                    estimate.difficulty);
    store_close(alone);
}

START_TEST(nodes_that_race_count_each_result_once_and_lose_no_update)
{
    static struct job jobs[NODES][FIGHTS];
    struct random random = {1};
    struct difficulty_model model = test_model();
    model.learner = LEARNER_ADAPTIVE;
    struct store *stores[NODES];
    struct worker *workers[NODES];
    for (int i = 0; i < NODES; i++) {
        stores[i] = open_store_with(&model);
        workers[i] = worker_start(stores[i], NULL, NULL);
    }
    for (int i = 0; i < NODES; i++)
        submit_all_shuffled(workers[i], jobs[i], &random);
    int new_results = 0;
    for (int i = 0; i < NODES; i++) {
        new_results += see_through(workers[i]);
        ck_assert_ptr_null(worker_stop(workers[i]));
    }
    ck_assert_int_eq(new_results, FIGHTS);
    for (int i = 0; i < PLAYERS; i++)
        check_against_one_writer(stores[0], &model, format("player %d", i));
    for (int i = 0; i < NODES; i++)
        store_close(stores[i]);
}
END_TEST

static void check_has_to_wait(struct store *store, struct fight_result fight)
{
    bool already_known;
    ck_assert(store_begin(store, STORE_WRITE));
    ck_assert(!record_within(store, &fight, &already_known) && store_was_locked(store));
    store_rollback(store);
    free_fight(&fight);
}

START_TEST(a_writer_holds_up_only_what_it_touches)
{
    struct store *first = open_store();
    struct store *second = open_store();
    struct fight_result fight = fight_of("alice", "1", "grunt", 0.5);
    bool already_known;
    ck_assert(store_begin(first, STORE_WRITE) && record_within(first, &fight, &already_known));
    ck_assert(record(second, fight_of("bob", "2", "brute", 0.5)));
    check_has_to_wait(second, fight_of("alice", "3", "brute", 0.5));
    check_has_to_wait(second, fight_of("bob", "4", "grunt", 0.5)); /* the group is still new */
    ck_assert(store_commit(first));
    ck_assert(!record(second, fight));

    struct difficulty_model model = test_model();
    ck_assert(store_begin(first, STORE_WRITE) && store_publish_model(first, &model));
    check_has_to_wait(second, fight_of("carol", "5", "brute", 0.5));
    ck_assert_uint_eq(predict(second, "bob", "brute").fights, 1);
    store_close(first);
    store_close(second);
}
END_TEST

/* In opposite orders, two daemons could each wait for a group that the other had added. */
START_TEST(a_batch_adds_its_groups_in_the_order_of_their_names)
{
    struct store *store = open_store();
    struct fight_result first = fight_of("alice", "1", "sniper", 0.5);
    struct fight_result second = fight_of("alice", "2", "brute", 0.5);
    bool already_known[2];
    ck_assert(
        store_begin(store, STORE_WRITE) &&
        store_record(store, (const struct fight_result *[]){&first, &second}, 2, already_known) &&
        store_commit(store));
    ck_assert_query("SELECT enemies FROM enemy_groups ORDER BY id", "brute;sniper");
    free_fight(&first);
    free_fight(&second);
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, of_those_that_start_at_once_one_creates_the_store);
    tcase_add_test(tests, nodes_that_race_count_each_result_once_and_lose_no_update);
    tcase_add_test(tests, a_daemon_outwaits_a_long_migration_by_another);
    tcase_add_test(tests, a_writer_holds_up_only_what_it_touches);
    tcase_add_test(tests, a_batch_adds_its_groups_in_the_order_of_their_names);
}
