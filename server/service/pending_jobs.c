/* Jobs on their way to the store and back. */
#include "service/state.h"

#include <stdlib.h>

static size_t bytes_of_records(const struct party_records *records)
{
    size_t bytes = sizeof *records;
    for (const struct knowledge *player = records->players;
         player < records->players + records->player_count; player++)
        bytes += player->edge_capacity * sizeof *player->edges +
                 player->word_capacity * sizeof *player->words +
                 player->lesson_capacity * sizeof *player->lessons;
    for (size_t i = 0; i < records->recent_count; i++)
        bytes += records->recent[i].kinds * sizeof *records->recent[i].members;
    return bytes;
}

static size_t bytes_of_players(const struct player_result *players, size_t room)
{
    size_t bytes = room * sizeof *players;
    for (size_t i = 0; i < room; i++)
        bytes += players[i].context.count * sizeof *players[i].context.facts +
                 players[i].harm_count * sizeof *players[i].harms;
    return bytes;
}

static size_t bytes_of(const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    return sizeof *pending + bytes_of_players(job->fight.players, pending->player_room) +
           job->fight.enemies.kinds * sizeof *job->fight.enemies.members +
           (job->estimates ? party_size_of(&job->fight) * sizeof *job->estimates : 0) +
           (job->request.quotas ? job->rules->type_count * sizeof *job->request.quotas : 0) +
           (job->placement.points ? job->request.most * sizeof *job->placement.points : 0) +
           (job->placement.owns_cells ? grid_cell_count(&job->placement.grid) : 0) +
           (job->records ? bytes_of_records(job->records) : 0) +
           (job->deliberation ? sizeof *job->deliberation : 0) +
           (job->command ? sizeof *job->command : 0);
}

/* Players' tokens may fill half the room and servers' three quarters. With nothing waiting, each
 * may use a quarter more. */
static size_t room_in_service(struct connection *connection, enum job_kind kind)
{
    struct holder *holder = connection->holder;
    size_t all = connection->service->settings.max_jobs;
    if (holder->is_player)
        return *tally_for(&holder->jobs, kind) == 0 ? all - all / 4 : all / 2;
    return *tally_for(&connection->jobs, kind) == 0 ? all : all - all / 4;
}

/* With none waiting there is always room, or a full connection could never close a fight. */
static bool check_memory(struct connection *connection, enum job_kind kind, struct refusal *refusal)
{
    size_t most = connection->service->settings.max_bytes;
    return *tally_for(&connection->jobs, kind) == 0 || connection->bytes < most ||
           REFUSE(refusal, BUSY, "", "this connection is at its limit of %zu MiB", most >> 20);
}

static bool check_room(struct call *call, enum job_kind kind)
{
    struct connection *connection = call->connection;
    size_t own = *tally_for(&connection->jobs, kind);
    size_t all = *tally_for(&call->service->jobs, kind);
    if (own >= call->service->settings.max_jobs / 4)
        return REFUSE(&call->refusal, BUSY, "",
                      "%zu of this connection's requests are still waiting", own);
    if (all >= room_in_service(connection, kind))
        return REFUSE(&call->refusal, BUSY, "", "%zu requests are waiting for the store", all);
    return check_memory(connection, kind, &call->refusal) && check_holder_room(call, kind);
}

static struct pending_job *new_with_room(struct call *call, enum job_kind kind, size_t player_room)
{
    struct service *service = call->service;
    if (needs_store(kind) && !service->settings.has_store) {
        REFUSE(&call->refusal, STORE, "", "this engine keeps no store");
        return NULL;
    }
    if (!check_room(call, kind))
        return NULL;
    struct pending_job *pending = calloc(1, sizeof *pending);
    struct player_result *players = calloc(player_room, sizeof *players);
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
    pending->player_room = player_room;
    return pending;
}

struct pending_job *pending_new(struct call *call, enum job_kind kind)
{
    return new_with_room(call, kind, MAX_PLAYERS);
}

/* Thousands of fights may open at once, and the heap keeps the holes that their loads leave. */
struct pending_job *pending_new_load(struct call *call, size_t player_count)
{
    return new_with_room(call, JOB_LOAD, player_count);
}

void pending_free(struct pending_job *pending)
{
    rulebook_release(pending->job.rules);
    group_free(&pending->job.fight.enemies);
    for (size_t i = 0; i < pending->player_room; i++)
        player_result_free(&pending->job.fight.players[i]);
    free(pending->job.fight.players);
    free(pending->job.estimates);
    free(pending->job.request.quotas);
    free(pending->job.deliberation);
    free(pending->job.command);
    free(pending->job.placement.points);
    if (pending->job.placement.owns_cells)
        free(pending->job.placement.grid.cells);
    job_free_records(&pending->job);
    knowledge_free(&pending->job.knowledge);
    free(pending);
}

static void count(struct pending_job *pending)
{
    struct connection *connection = pending->connection;
    enum job_kind kind = pending->job.kind;
    ++*tally_for(&connection->jobs, kind);
    ++*tally_for(&connection->holder->jobs, kind);
    ++*tally_for(&connection->service->jobs, kind);
    pending->bytes = bytes_of(pending);
    connection->bytes += pending->bytes;
}

static void uncount(struct pending_job *pending)
{
    struct connection *connection = pending->connection;
    enum job_kind kind = pending->job.kind;
    --*tally_for(&connection->jobs, kind);
    --*tally_for(&connection->holder->jobs, kind);
    --*tally_for(&connection->service->jobs, kind);
    connection->bytes -= pending->bytes;
    drop_claims(pending);
}

bool pending_send_if(struct call *call, bool well_formed, struct pending_job *pending)
{
    bool sent = well_formed && (!job_writes(&pending->job) || check_write_rate(call)) &&
                (order_job(pending) || refuse_for_memory(&call->refusal));
    if (sent)
        count(pending);
    else
        pending_free(pending);
    return sent;
}

static void abandon(struct job **list, struct job *job)
{
    DL_DELETE(*list, job);
    uncount((struct pending_job *)job);
    pending_free((struct pending_job *)job);
}

/* Results that were received are still recorded, though nobody is left to be told. */
void abandon_questions(struct connection *connection)
{
    while (connection->parked_reads)
        abandon(&connection->parked_reads, connection->parked_reads);
    for (struct job *questions = backlog_take_questions(connection); questions;)
        abandon(&questions, questions);
}

static bool send_answer(const struct pending_job *pending)
{
    switch (pending->job.kind) {
    case JOB_PREDICT:
        return send_estimate(pending);
    case JOB_SEARCH:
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

/* A search claims no player, so no result waits for one. False if the job ends here. */
static bool start_search(struct pending_job *pending)
{
    struct connection *connection = pending->connection;
    struct refusal why = {0};
    if (connection->state >= CONNECTION_BROKEN)
        return false;
    if (!check_memory(connection, JOB_SEARCH, &why)) {
        send_refusal(connection, pending->request_id, &why);
        return false;
    }
    pending->job.kind = JOB_SEARCH;
    count(pending);
    backlog_add(pending);
    return true;
}

static void finish(struct service *service, struct pending_job *pending)
{
    struct connection *connection = pending->connection;
    struct deferred *deferred = pending->deferred;
    if (job_writes(&pending->job))
        service->counts.store_failing = pending->job.failed;
    uncount(pending);
    backlog_note_finished(pending);
    if (pending->job.kind == JOB_GENERATE && !pending->job.failed && start_search(pending))
        return;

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
