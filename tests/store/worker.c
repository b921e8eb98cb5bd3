/* The worker thread: order, group commits, and batches that cannot be written. */
#include "worker/worker.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>
#include <utlist.h>

#include "fixture.h"

#define PATIENCE_MS 120000

static struct job record_job(const char *id, const char *enemies)
{
    return (struct job){.kind = JOB_RECORD, .fight = fight_of("alice", id, enemies, 0.9)};
}

static struct job read_job(enum job_kind kind)
{
    return (struct job){.kind = kind,
                        .fight = fight_of("alice", "", "grunt", 0),
                        .estimates = calloc(1, sizeof(struct estimate))};
}

static void submit(struct worker *worker, struct job *jobs, int count)
{
    struct job *list = NULL;
    for (int i = 0; i < count; i++)
        DL_APPEND(list, &jobs[i]);
    worker_submit(worker, list);
}

static void check_in_order(const struct job *list, const struct job *jobs, int count)
{
    for (int i = 0; i < count; i++) {
        ck_assert_ptr_eq(list, &jobs[i]);
        list = jobs[i].next;
    }
    ck_assert_ptr_null(list);
}

/* Jobs that are submitted together make one batch. */
static void run_batch(struct store *store, struct job *jobs, int count)
{
    struct worker *worker = worker_start(store, NULL, NULL);
    submit(worker, jobs, count);
    check_in_order(worker_collect(worker, PATIENCE_MS), jobs, count);
    ck_assert_ptr_null(worker_stop(worker));
}

static void free_jobs(struct job *jobs, int count)
{
    for (int i = 0; i < count; i++) {
        free_fight(&jobs[i].fight);
        free(jobs[i].estimates);
    }
}

START_TEST(each_job_sees_those_before_it)
{
    struct store *store = open_store();
    struct job jobs[] = {read_job(JOB_PREDICT), record_job("1", "grunt"), record_job("1", "grunt"),
                         read_job(JOB_PREDICT)};
    run_batch(store, jobs, 4);
    ck_assert_uint_eq(jobs[0].estimates->fights, 0);
    ck_assert(!jobs[1].failed && !jobs[1].already_known);
    ck_assert(!jobs[2].failed && jobs[2].already_known);
    ck_assert_uint_eq(jobs[3].estimates->fights, 1);
    ck_assert_query("SELECT count(*) FROM fight_history", "1");
    free_jobs(jobs, 4);
    store_close(store);
}
END_TEST

START_TEST(a_bad_job_fails_alone)
{
    struct store *store = open_store();
    struct job jobs[] = {record_job("1", "grunt"), record_job("2", "dragon"),
                         record_job("3", "brute")};
    run_batch(store, jobs, 3);
    ck_assert(!jobs[0].failed && jobs[1].failed && !jobs[2].failed);
    ck_assert_contains(jobs[1].failure, "dragon");
    ck_assert_query("SELECT result_id FROM receipts ORDER BY 1", "1;3");
    free_jobs(jobs, 3);
    store_close(store);
}
END_TEST

START_TEST(a_held_write_lock_fails_records_but_not_reads)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt", 0.5));
    admin_run("UPDATE abilities SET skill = 1.5");
    struct job jobs[] = {record_job("2", "grunt"), read_job(JOB_PREDICT), read_job(JOB_LOAD)};

    const char *cause = lock_out_writers();
    struct worker *worker = worker_start(store, NULL, NULL);
    submit(worker, jobs, 3);
    ck_assert_ptr_eq(worker_collect(worker, PATIENCE_MS), &jobs[1]);
    worker_stop(worker);
    ck_assert(jobs[0].failed && !jobs[1].failed && !jobs[2].failed);
    ck_assert_contains(jobs[0].failure, cause);
    ck_assert_uint_eq(jobs[1].estimates->fights, 1);
    ck_assert_double_eq(jobs[2].standings[0].skill, 1.5);

    let_writers_in();
    run_batch(store, jobs, 3);
    ck_assert(!jobs[0].failed && !jobs[0].already_known);
    ck_assert_uint_eq(jobs[1].estimates->fights, 2);
    free_jobs(jobs, 3);
    store_close(store);
}
END_TEST

START_TEST(reads_do_not_see_a_batch_that_failed_to_commit)
{
    struct store *store = open_store();
    struct job jobs[] = {record_job("1", "grunt"), record_job("1", "grunt"), read_job(JOB_PREDICT)};

    const char *cause = break_commits();
    run_batch(store, jobs, 3);
    mend_commits();

    ck_assert(jobs[0].failed && jobs[1].failed && !jobs[1].already_known && !jobs[2].failed);
    ck_assert_contains(jobs[0].failure, cause);
    ck_assert_uint_eq(jobs[2].estimates->fights, 0);

    run_batch(store, jobs, 3);
    ck_assert(!jobs[0].failed && !jobs[0].already_known);
    free_jobs(jobs, 3);
    store_close(store);
}
END_TEST

START_TEST(nothing_is_written_after_a_transaction_is_lost)
{
    struct store *store = open_store();
    const char *cause = lose_transaction_at("2");
    struct job jobs[] = {record_job("1", "grunt"), record_job("2", "grunt"),
                         record_job("3", "grunt")};
    run_batch(store, jobs, 3);
    for (int i = 0; i < 3; i++)
        ck_assert_contains(jobs[i].failure, cause);
    ck_assert_query("SELECT count(*) FROM receipts", "0");
    free_jobs(jobs, 3);
    store_close(store);
}
END_TEST

static void count_wake_with_signals_blocked(void *context)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    if (sigismember(&blocked, SIGINT) && sigismember(&blocked, SIGTERM))
        atomic_fetch_add((atomic_int *)context, 1);
}

START_TEST(stopping_finishes_what_is_queued)
{
    enum {
        COUNT = 1000
    };
    static struct job jobs[COUNT];
    for (int i = 0; i < COUNT; i++)
        jobs[i] = record_job(format("%d", i), "grunt");
    atomic_int wakes = 0;
    struct store *store = open_store();
    struct worker *worker = worker_start(store, count_wake_with_signals_blocked, &wakes);

    worker_submit(worker, NULL);
    ck_assert_ptr_null(worker_collect(worker, INT32_MAX));
    submit(worker, jobs, COUNT);
    check_in_order(worker_stop(worker), jobs, COUNT);

    int commits = atomic_load(&wakes);
    ck_assert(commits > 1 && commits <= COUNT / store_batch_limits(store).requests + 1 &&
              commits < COUNT / 10);
    ck_assert_query("SELECT fights FROM player_summary", "1000");
    free_jobs(jobs, COUNT);
    store_close(store);
}
END_TEST

static void dawdle(void *context)
{
    (void)context;
    sleep(1);
}

START_TEST(stopping_drops_questions_that_are_still_queued)
{
    enum {
        COUNT = 1000
    };
    static struct job jobs[COUNT];
    for (int i = 0; i < COUNT; i++)
        jobs[i] = read_job(JOB_PREDICT);
    struct store *store = open_store();
    struct worker *worker = worker_start(store, dawdle, NULL);
    submit(worker, jobs, COUNT);

    int returned;
    const struct job *job;
    DL_COUNT(worker_stop(worker), job, returned);
    ck_assert_int_eq(returned, COUNT);
    ck_assert_contains(jobs[COUNT - 1].failure, "stopping");
    free_jobs(jobs, COUNT);
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_job_sees_those_before_it);
    tcase_add_test(tests, a_bad_job_fails_alone);
    tcase_add_test(tests, a_held_write_lock_fails_records_but_not_reads);
    tcase_add_test(tests, reads_do_not_see_a_batch_that_failed_to_commit);
    tcase_add_test(tests, nothing_is_written_after_a_transaction_is_lost);
    tcase_add_test(tests, stopping_finishes_what_is_queued);
    tcase_add_test(tests, stopping_drops_questions_that_are_still_queued);
}
