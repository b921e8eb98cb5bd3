#include "worker/batch.h"

#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

#include "worker/store_task.h"

#define MAX_RUN 256

static bool any_writes(const struct job *jobs)
{
    const struct job *job;
    DL_FOREACH (jobs, job) {
        if (job_writes(job))
            return true;
    }
    return false;
}

static bool load_standings(struct store *store, struct job *job)
{
    for (size_t i = 0; i < job->fight.player_count; i++) {
        if (!store_load_standing(store, job->fight.players[i].name, &job->standings[i]))
            return false;
    }
    return true;
}

static bool answer_profile(struct store *store, struct job *job)
{
    const char *player = job->fight.players[0].name;
    knowledge_free(&job->knowledge); /* a job runs again if its batch fails to commit */
    return (!job_writes(job) || store_change_profile(store, player, job->action)) &&
           store_load_knowledge(store, player, WITHOUT_LESSONS, &job->knowledge,
                                &job->player_known);
}

static bool load_records(struct store *store, const struct job *job, struct party_records *records)
{
    const struct difficulty_model *model = &job->rules->difficulty;
    enum store_depth depth = model->learner == LEARNER_PAPER ? WITH_LESSONS : WITHOUT_LESSONS;
    for (size_t i = 0; i < job->fight.player_count; i++) {
        const char *name = job->fight.players[i].name;
        struct group *recent = &records->recent[records->recent_count];
        bool known;
        records->recent_count += (size_t)model->no_repeat;
        if (!store_load_knowledge(store, name, depth, &records->players[records->player_count++],
                                  &known) ||
            !store_load_recent_groups(store, name, recent, (size_t)model->no_repeat))
            return false;
    }
    while (records->player_count < party_size_of(&job->fight))
        records->players[records->player_count++] = knowledge_of_stranger();
    return true;
}

/* Returns why the job failed, or NULL. */
static const char *answer(struct store *store, struct job *job)
{
    bool worked = false;
    switch (job->kind) {
    case JOB_LOAD:
        worked = load_standings(store, job);
        break;
    case JOB_PREDICT:
        worked = store_estimate(store, &job->fight, job->estimates);
        break;
    case JOB_PROFILE:
        worked = answer_profile(store, job);
        break;
    case JOB_GENERATE:
        job_free_records(job); /* a job runs again if its batch fails to commit */
        job->records = calloc(1, sizeof *job->records);
        if (!job->records)
            return "out of memory";
        worked = load_records(store, job, job->records);
        break;
    case JOB_STORE_READ:
    case JOB_STORE_WRITE:
    case JOB_STORE_OVERHAUL:
        worked = ((struct store_task *)job)->run((struct store_task *)job, store);
        break;
    case JOB_RECORD:
        return "results are recorded in runs";
    case JOB_SEARCH:
    case JOB_DECIDE:
    case JOB_ADMIN:
        return "this job needs no store";
    }
    return worked ? NULL : store_error(store);
}

static void set_outcome(struct job *job, const char *failure)
{
    job->failed = failure;
    job->already_known &= !failure;
    snprintf(job->failure, sizeof job->failure, "%s", failure ? failure : "");
}

static bool reserve_players(struct store *store, const struct job *jobs)
{
    size_t count;
    const struct job *job;
    DL_COUNT(jobs, job, count);
    const char **players = count ? malloc(count * MAX_PLAYERS * sizeof *players) : NULL;
    if (!players)
        return true; /* Each write still locks its own players, but the batch may have to rerun. */
    count = 0;
    DL_FOREACH (jobs, job) {
        for (size_t i = 0; job_writes(job) && i < job->fight.player_count; i++)
            players[count++] = job->fight.players[i].name;
    }
    bool reserved = store_reserve(store, players, count);
    free((void *)players);
    return reserved;
}

/* Records up to `*most` results in a row as one, and returns the job to go on with. If they fail
 * together, they are tried in ever shorter runs, until the bad one fails alone. */
static struct job *record_run(struct store *store, struct job *first, size_t *most)
{
    const struct fight_result *fights[MAX_RUN] = {0};
    bool already_known[MAX_RUN];
    size_t count = 0;
    struct job *end = first;
    for (; end && end->kind == JOB_RECORD && count < *most; end = end->next)
        fights[count++] = &end->fight;

    if (store_record(store, fights, count, already_known)) {
        for (size_t i = 0; i < count; i++, first = first->next) {
            first->already_known = already_known[i];
            set_outcome(first, NULL);
        }
        *most = *most < MAX_RUN / 2 ? *most * 2 : MAX_RUN;
    } else if (count > 1) {
        *most = count / 2;
        return first;
    } else {
        set_outcome(first, store_error(store));
    }
    return end;
}

/* A job that meets another daemon's lock is not at fault, so the whole batch backs off. */
static bool commit_all(struct store *store, struct job *jobs)
{
    bool may_go_on = store_begin(store, STORE_WRITE) && reserve_players(store, jobs);
    size_t run_length = MAX_RUN;
    for (struct job *job = jobs; job && may_go_on;) {
        if (job->kind == JOB_RECORD) {
            job = record_run(store, job, &run_length);
        } else {
            set_outcome(job, answer(store, job));
            job = job->next;
        }
        may_go_on = !store_was_locked(store);
    }
    if (may_go_on)
        return store_commit(store);
    store_rollback(store);
    return false;
}

static void fail_writes(const struct store *store, struct job *jobs)
{
    struct job *job;
    DL_FOREACH (jobs, job) {
        if (job_writes(job))
            set_outcome(job, store_error(store));
    }
}

static void answer_reads(struct store *store, struct job *jobs)
{
    bool began = store_begin(store, STORE_READ);
    struct job *job;
    DL_FOREACH (jobs, job) {
        if (!job_writes(job))
            set_outcome(job, began ? answer(store, job) : store_error(store));
    }
    store_rollback(store);
}

enum batch_end batch_run(struct store *store, struct job *jobs)
{
    if (!any_writes(jobs)) {
        answer_reads(store, jobs);
        return BATCH_READ;
    }
    if (commit_all(store, jobs))
        return BATCH_TRIED;
    if (store_was_locked(store))
        return BATCH_LOCKED;
    fail_writes(store, jobs);
    /* Reads that ran in a failed transaction run again: they may have seen what it wrote. */
    answer_reads(store, jobs);
    return BATCH_TRIED;
}

void batch_fail(struct job *jobs, const char *failure)
{
    struct job *job;
    DL_FOREACH (jobs, job)
        set_outcome(job, failure);
}
