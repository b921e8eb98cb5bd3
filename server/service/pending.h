/* A job's way from its request to the host, and whom it is charged to.
 *
 * It waits first for its connection's earlier jobs on the same players (job_order.c), and then for
 * its turn among its token holder's jobs (backlogs.c). The host must run writes in the order given,
 * and may run the other jobs in any order. */
#pragma once

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#include "service/credentials.h"
#include "service/job.h"

struct call;
struct connection;
struct service;

/* Jobs of one queue never wait for their turn behind those of another. */
enum queue {
    QUEUE_LOADS,
    QUEUE_QUESTIONS,
    QUEUE_WRITES,
    QUEUE_SEARCHES,
    QUEUE_BATTLES,
    QUEUE_ADMIN,
    QUEUE_COUNT,
};

/* One connection's jobs of one queue, which the host has not been given yet. */
struct backlog {
    struct job *waiting;
    int running;
    struct backlog *prev, *next; /* among its holder's that have a job ready */
};

/* Loads are counted apart, so that no backlog of other jobs can get one refused. */
struct job_tally {
    size_t loads, others;
};

/* A bucket that leaks at a steady rate. */
struct rate_meter {
    uint64_t debt, counted_at_ms; /* in thousandths of a request */
};

/* Whoever a token was issued to. It lasts while it has a connection, a job or a debt. */
struct holder {
    uint64_t id; /* 0 is everybody, where there is no secret */
    bool is_player;
    size_t connections;
    struct job_tally jobs;
    struct rate_meter writes;
    struct {
        struct backlog *ready;
        int running;
    } queues[QUEUE_COUNT];
    UT_hash_handle hh;
};

/* A job's place in the line for one of its players. */
struct player_claim {
    struct player_line *line;
    struct pending_job *pending;
    bool granted;
    struct player_claim *prev, *next;
};

/* A job that is under way, and whom its answer is for. */
struct pending_job {
    struct job job;
    struct connection *connection;
    uint64_t request_id;
    uint32_t revision;         /* of the reply that the client reads */
    size_t bytes;              /* charged to its connection */
    size_t player_room;        /* in its job's fight */
    uint64_t closes;           /* the encounter that ends with it, or 0 */
    struct deferred *deferred; /* that waits for it, or NULL */
    struct player_claim claims[MAX_PLAYERS];
    size_t claim_count, claims_awaited;
};

/* pending_jobs.c. A new job has room for MAX_PLAYERS players, and a load for its own. One that is
 * not sent is freed. */
struct pending_job *pending_new(struct call *call, enum job_kind kind);
struct pending_job *pending_new_load(struct call *call, size_t player_count);
bool pending_send_if(struct call *call, bool well_formed, struct pending_job *pending);
void pending_free(struct pending_job *pending);
void abandon_questions(struct connection *connection);

/* job_order.c. False when out of memory, with nothing changed. */
bool order_job(struct pending_job *pending);
void drop_claims(struct pending_job *pending);
void let_read_overtake(struct pending_job *pending);

/* backlogs.c */
void backlog_add(struct pending_job *pending);
void backlog_hand_out_due(struct pending_job *pending);
void backlog_note_finished(struct pending_job *pending);
struct job *backlog_take_questions(struct connection *connection);

/* holders.c. Each check fills in the call's refusal. */
bool join_holder(struct call *call, const struct credentials *credentials);
bool check_holder_room(struct call *call, enum job_kind kind);
bool check_write_rate(struct call *call);
void forget_idle_holders(struct service *service);
void free_holders(struct service *service);

/* Counts one request, unless that would put it more than `burst` ahead of its rate. */
bool rate_allows(struct rate_meter *meter, uint64_t now_ms, uint32_t per_second, uint32_t burst);

static inline size_t *tally_for(struct job_tally *tally, enum job_kind kind)
{
    return kind == JOB_LOAD ? &tally->loads : &tally->others;
}

static inline size_t tally_total(struct job_tally tally)
{
    return tally.loads + tally.others;
}
