#include "worker/worker.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <utlist.h>

#include "store/clock.h"
#include "worker/batch.h"

/* Once a lock has lasted this long, writes are refused, so that they cannot fill the queue. */
#define LOCK_PATIENCE_MS 1000

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

enum {
    STORE_LANE,
    BATTLE_LANE,
    LANE_COUNT,
};

struct lane {
    struct worker *worker;
    void (*run)(struct lane *lane, struct job *batch);
    int batch_size;
    pthread_t thread;
    bool started;
    struct job *queued;
};

struct worker {
    struct store *store;
    int64_t refuse_at_ms; /* only for the store's lane; 0 unless its latest write met a lock */
    void (*wake)(void *context);
    void *context;

    pthread_mutex_t lock;   /* guards what follows, and is never held while a job runs */
    pthread_cond_t changed; /* shared by all threads, for every change of state */
    struct lane lanes[LANE_COUNT];
    struct job *finished;
    size_t unfinished;
    bool stopping;
};

static bool any_job(const struct job *job)
{
    (void)job;
    return true;
}

static bool only_asks(const struct job *job)
{
    return !job_writes(job);
}

/* Removes up to `most` wanted jobs from the list, earliest first, and returns them. */
static struct job *extract(struct job **list, bool (*wanted)(const struct job *job), int most)
{
    struct job *taken = NULL;
    for (struct job *job = *list, *next; job && most > 0; job = next) {
        next = job->next;
        if (wanted(job)) {
            DL_DELETE(*list, job);
            DL_APPEND(taken, job);
            most--;
        }
    }
    return taken;
}

/* Waits for work. NULL once it is time to stop and none is left. */
static struct job *take_batch(struct lane *lane)
{
    struct worker *worker = lane->worker;
    pthread_mutex_lock(&worker->lock);
    while (!lane->queued && !worker->stopping)
        pthread_cond_wait(&worker->changed, &worker->lock);
    struct job *batch = extract(&lane->queued, any_job, lane->batch_size);
    pthread_mutex_unlock(&worker->lock);
    return batch;
}

static void hand_back(struct worker *worker, struct job *batch)
{
    if (!batch)
        return;
    pthread_mutex_lock(&worker->lock);
    for (const struct job *job = batch; job; job = job->next)
        worker->unfinished--;
    DL_CONCAT(worker->finished, batch);
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    if (worker->wake)
        worker->wake(worker->context);
}

static void decide(struct lane *lane, struct job *job)
{
    struct deliberation *task = job->deliberation;
    if (battle_verdict(&task->battle) == UNDECIDED)
        bots_decide(&task->battle, task->strength, task->seed, &task->decision);
    hand_back(lane->worker, job);
}

/* Puts a locked-out batch back at the head of the queue, and answers queued reads meanwhile. */
static void work_around_lock(struct lane *lane, struct job *batch)
{
    struct worker *worker = lane->worker;
    if (worker->refuse_at_ms == 0)
        worker->refuse_at_ms = steady_ms() + LOCK_PATIENCE_MS;
    bool overdue = steady_ms() >= worker->refuse_at_ms;

    pthread_mutex_lock(&worker->lock);
    DL_CONCAT(batch, lane->queued);
    lane->queued = batch;
    struct job *reads = extract(&lane->queued, only_asks, lane->batch_size);
    struct job *refused = overdue ? extract(&lane->queued, job_writes, INT_MAX) : NULL;
    pthread_mutex_unlock(&worker->lock);

    batch_fail(refused, store_error(worker->store));
    batch_run(worker->store, reads);
    DL_CONCAT(reads, refused);
    hand_back(worker, reads);
}

static void use_store(struct lane *lane, struct job *batch)
{
    enum batch_end end = batch_run(lane->worker->store, batch);
    if (end == BATCH_TRIED)
        lane->worker->refuse_at_ms = 0;
    if (end == BATCH_LOCKED)
        work_around_lock(lane, batch);
    else
        hand_back(lane->worker, batch);
}

static void *work(void *argument)
{
    struct lane *lane = argument;
    for (struct job *batch; (batch = take_batch(lane));)
        lane->run(lane, batch);
    return NULL;
}

/* On the monotonic clock, so that setting the time cannot stretch a wait. */
static bool init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0)
        return false;
    bool made = pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC) == 0 &&
                pthread_cond_init(condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return made;
}

/* The thread inherits a full signal mask: signals are for the program that hosts it. */
static bool start_lane(struct lane *lane)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    lane->started = pthread_create(&lane->thread, NULL, work, lane) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return lane->started;
}

struct worker *worker_start(struct store *store, void (*wake)(void *context), void *context)
{
    struct worker *worker = malloc(sizeof *worker);
    if (!worker)
        return NULL;
    *worker = (struct worker){
        .store = store,
        .wake = wake,
        .context = context,
        .lanes[STORE_LANE] = {.worker = worker,
                              .run = use_store,
                              .batch_size = store_batch_size(store)},
        .lanes[BATTLE_LANE] = {.worker = worker, .run = decide, .batch_size = 1},
    };
    if (pthread_mutex_init(&worker->lock, NULL) != 0)
        goto free_worker;
    if (!init_condition(&worker->changed))
        goto destroy_lock;
    if (start_lane(&worker->lanes[STORE_LANE]) && start_lane(&worker->lanes[BATTLE_LANE]))
        return worker;
    worker_stop(worker);
    return NULL;

destroy_lock:
    pthread_mutex_destroy(&worker->lock);
free_worker:
    free(worker);
    return NULL;
}

void worker_submit(struct worker *worker, struct job *jobs)
{
    if (!jobs)
        return;
    pthread_mutex_lock(&worker->lock);
    for (struct job *next; jobs; jobs = next) {
        next = jobs->next;
        struct lane *lane = &worker->lanes[needs_store(jobs->kind) ? STORE_LANE : BATTLE_LANE];
        DL_APPEND(lane->queued, jobs);
        worker->unfinished++;
    }
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

static struct timespec deadline_in(int wait_ms)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t ns = now.tv_nsec + wait_ms * NS_PER_MS;
    return (struct timespec){.tv_sec = now.tv_sec + ns / NS_PER_S, .tv_nsec = ns % NS_PER_S};
}

static void await_finished_jobs(struct worker *worker, int wait_ms)
{
    struct timespec deadline = deadline_in(wait_ms);
    while (!worker->finished && worker->unfinished > 0) {
        if (pthread_cond_timedwait(&worker->changed, &worker->lock, &deadline) != 0)
            return;
    }
}

struct job *worker_collect(struct worker *worker, int wait_ms)
{
    pthread_mutex_lock(&worker->lock);
    if (wait_ms > 0)
        await_finished_jobs(worker, wait_ms);
    struct job *jobs = worker->finished;
    worker->finished = NULL;
    pthread_mutex_unlock(&worker->lock);
    return jobs;
}

/* On stopping, nobody is left to hear answers, and thousands of searches could take minutes. */
static void drop_questions(struct lane *lane)
{
    struct job *dropped = extract(&lane->queued, only_asks, INT_MAX);
    batch_fail(dropped, "the server is stopping");
    DL_CONCAT(lane->worker->finished, dropped);
}

struct job *worker_stop(struct worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    for (struct lane *lane = worker->lanes; lane < worker->lanes + LANE_COUNT; lane++)
        drop_questions(lane);
    worker->stopping = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    for (struct lane *lane = worker->lanes; lane < worker->lanes + LANE_COUNT; lane++)
        if (lane->started)
            pthread_join(lane->thread, NULL);

    struct job *jobs = worker->finished;
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
    return jobs;
}
