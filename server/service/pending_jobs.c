/* Jobs on their way to the store and back. */
#include "service/state.h"

#include <stdlib.h>

/* A connection's running jobs weigh at most this, where a quick one weighs 1. The rest wait. */
#define MAX_WEIGHT_OUT 256

static int weight_of(const struct job *job)
{
    if (!needs_store(job->kind) || job->placement.points)
        return MAX_WEIGHT_OUT / 4;
    return job->kind == JOB_GENERATE ? MAX_WEIGHT_OUT / 16 : 1;
}

static size_t bytes_of(const struct job *job)
{
    return sizeof(struct pending_job) + MAX_PLAYERS * sizeof *job->fight.players +
           job->fight.enemies.kinds * sizeof *job->fight.enemies.members +
           (job->request.quotas ? job->rules->type_count * sizeof *job->request.quotas : 0) +
           (job->placement.points ? job->request.most * sizeof *job->placement.points : 0) +
           (job->placement.owns_cells ? grid_cell_count(&job->placement.grid) : 0) +
           (job->deliberation ? sizeof *job->deliberation : 0) +
           (job->command ? sizeof *job->command : 0);
}

static bool check_room(struct call *call)
{
    const struct service *service = call->service;
    const struct connection *connection = call->connection;
    if (connection->pending_jobs >= service->settings.max_jobs / 4)
        return REFUSE(&call->refusal, BUSY, "",
                      "%zu of this connection's requests are still waiting",
                      connection->pending_jobs);
    /* The last quarter is kept for connections that have nothing waiting. */
    uint32_t most = service->settings.max_jobs;
    if (service->pending_jobs >= (connection->pending_jobs == 0 ? most : most - most / 4))
        return REFUSE(&call->refusal, BUSY, "", "%zu requests are waiting for the store",
                      service->pending_jobs);
    /* With none waiting there is always room, or a full connection could never close a fight. */
    return connection->pending_jobs == 0 || connection->bytes < service->settings.max_bytes ||
           REFUSE(&call->refusal, BUSY, "", "this connection is at its limit of %zu MiB",
                  service->settings.max_bytes >> 20);
}

/* The job has room for MAX_PLAYERS players. */
struct pending_job *pending_new(struct call *call, enum job_kind kind)
{
    struct service *service = call->service;
    if (needs_store(kind) && !service->settings.has_store) {
        REFUSE(&call->refusal, STORE, "", "this engine keeps no store");
        return NULL;
    }
    if (!check_room(call))
        return NULL;
    struct pending_job *pending = calloc(1, sizeof *pending);
    struct player_result *players = calloc(MAX_PLAYERS, sizeof *players);
    if (!pending || !players) {
        free(pending);
        free(players);
        refuse_for_memory(&call->refusal);
        return NULL;
    }
    pending->job.kind = kind;
    pending->job.rules = rulebook_retain(service->rules);
    pending->job.fight.players = players;
    pending->connection = call->connection;
    pending->request_id = call->id;
    return pending;
}

void pending_free(struct pending_job *pending)
{
    rulebook_release(pending->job.rules);
    group_free(&pending->job.fight.enemies);
    free(pending->job.fight.players);
    free(pending->job.request.quotas);
    free(pending->job.deliberation);
    free(pending->job.command);
    free(pending->job.placement.points);
    if (pending->job.placement.owns_cells)
        free(pending->job.placement.grid.cells);
    knowledge_free(&pending->job.knowledge);
    free(pending);
}

static void hand_out(struct service *service, struct backlog *backlog)
{
    struct job *job = backlog->waiting;
    DL_DELETE(backlog->waiting, job);
    DL_APPEND(service->new_jobs, job);
    backlog->weight_out += weight_of(job);
}

static void hand_out_what_fits(struct service *service, struct backlog *backlog)
{
    while (backlog->waiting && backlog->weight_out < MAX_WEIGHT_OUT)
        hand_out(service, backlog);
}

static void enqueue(struct service *service, struct backlog *backlog, struct pending_job *pending)
{
    pending->backlog = backlog;
    DL_APPEND(backlog->waiting, &pending->job);
    hand_out_what_fits(service, backlog);
}

void pending_send(struct pending_job *pending)
{
    struct connection *connection = pending->connection;
    struct job *job = &pending->job;
    pending->bytes = bytes_of(job);
    connection->service->pending_jobs++;
    connection->pending_jobs++;
    connection->bytes += pending->bytes;
    enqueue(connection->service,
            needs_store(job->kind) ? &connection->for_store : &connection->for_others, pending);
}

static void uncount(const struct pending_job *pending)
{
    pending->connection->service->pending_jobs--;
    pending->connection->pending_jobs--;
    pending->connection->bytes -= pending->bytes;
}

/* Results that were received are recorded, even if nobody is left to be told. */
void abandon_backlog(struct service *service, struct backlog *backlog)
{
    while (backlog->waiting) {
        struct job *job = backlog->waiting;
        DL_DELETE(backlog->waiting, job);
        if (job_writes(job)) {
            enqueue(service, &service->orphans, (struct pending_job *)job);
        } else {
            uncount((struct pending_job *)job);
            pending_free((struct pending_job *)job);
        }
    }
}

/* Sends a well-formed job to the store, and frees any other. */
bool pending_send_if(bool well_formed, struct pending_job *pending)
{
    if (well_formed)
        pending_send(pending);
    else
        pending_free(pending);
    return well_formed;
}

struct job *service_take_jobs(struct service *service)
{
    struct job *jobs = service->new_jobs;
    service->new_jobs = NULL;
    return jobs;
}

struct job *service_take_last_jobs(struct service *service)
{
    while (service->orphans.waiting)
        hand_out(service, &service->orphans);
    return service_take_jobs(service);
}

static bool send_answer(const struct pending_job *pending)
{
    switch (pending->job.kind) {
    case JOB_PREDICT:
        return send_estimate(pending);
    case JOB_GENERATE:
        return send_generated(pending);
    case JOB_PROFILE:
        return send_profile(pending);
    case JOB_DECIDE:
        return send_decision(pending);
    case JOB_ADMIN:
        return send_administered(pending);
    default:
        return true;
    }
}

static void answer_job(const struct pending_job *pending)
{
    struct refusal why = {0};
    if (pending->job.kind == JOB_RECORD)
        finish_recording(pending);
    if (pending->job.failed)
        REFUSE(&why, STORE, "", "%s", pending->job.failure);
    else if (send_answer(pending))
        return;
    else
        refuse_for_memory(&why);
    send_refusal(pending->connection, pending->request_id, &why);
}

static void finish(struct service *service, struct pending_job *pending)
{
    struct connection *connection = pending->connection;
    struct deferred *deferred = pending->deferred;
    if (job_writes(&pending->job))
        service->counts.store_failing = pending->job.failed;
    uncount(pending);
    pending->backlog->weight_out -= weight_of(&pending->job);
    hand_out_what_fits(service, pending->backlog);

    if (deferred)
        release_deferred(connection, deferred);
    else if (pending->job.kind != JOB_LOAD)
        answer_job(pending);
    if (deferred && !pending->job.failed)
        deferred->pending = pending;
    else
        pending_free(pending);

    if (connection_is_finished(connection))
        mark_for_flush(connection);
    free_connection_if_unused(connection);
}

void service_finish_jobs(struct service *service, struct job *jobs)
{
    while (jobs) {
        struct job *next = jobs->next;
        finish(service, (struct pending_job *)jobs);
        jobs = next;
    }
}
