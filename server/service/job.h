/* Work that the service cannot do itself, because it is slow or waits for a disk. The service makes
 * and frees a job; whoever runs it reads the question and fills in the answer, on any thread. */
#pragma once

#include <stdlib.h>

#include "engine/difficulty/generate.h"
#include "engine/nav/spawns.h"
#include "engine/orders.h"
#include "engine/squad/bots.h"

enum job_kind {
    JOB_LOAD,     /* fight.players' names -> standings */
    JOB_RECORD,   /* fight -> already_known */
    JOB_PREDICT,  /* fight -> estimates */
    JOB_GENERATE, /* fight.players' names -> records. The service then makes it a JOB_SEARCH */
    JOB_PROFILE,  /* action, the one player's name -> knowledge, player_known */
    JOB_SEARCH,   /* request, records, fight -> fight.enemies, shortfall, estimates, placement */
    JOB_DECIDE,   /* deliberation -> its decision */

    JOB_ADMIN,      /* for the host itself: command -> its outcome */
    JOB_STORE_READ, /* the host's own: see worker/store_task.h */
    JOB_STORE_WRITE,
    JOB_STORE_OVERHAUL, /* a write that may touch every player */
};

/* What is known of the players whom a group is generated for. */
struct party_records {
    struct knowledge players[MAX_PLAYERS];
    size_t player_count;
    struct group recent[MAX_PLAYERS * MAX_NO_REPEAT];
    size_t recent_count;
};

/* Where to put a generated group, if `points` is set. */
struct placement {
    struct grid grid;
    bool owns_cells;
    struct spawn_band band;
    struct vec2 *points; /* room for the largest group */
    size_t point_count;
    enum spawn_obstacle obstacle;
};

struct deliberation {
    struct battle battle;
    double strength;
    uint64_t seed;
    struct decision decision; /* empty for a draw */
};

/* With neither a player nor an encounter, it takes them all. */
struct recording_scope {
    char player[LABEL_SIZE];
    uint64_t encounter; /* its number */
    uint64_t max_bytes;
};

#define BACKUP_PART_BYTES (128 << 10)

struct admin_command {
    enum {
        ADMIN_RELOAD,
        ADMIN_BACKUP,
        ADMIN_FETCH_BACKUP,
        ADMIN_START_RECORDING,
        ADMIN_STOP_RECORDING,
    } kind;
    char name[1024]; /* of the backup or recording */
    struct recording_scope scope;
    uint64_t ticket; /* of the backup's part that is wanted, and then of the next */

    bool done, lacks_room;
    char outcome[2048];
    size_t part_size;
    uint8_t part[]; /* BACKUP_PART_BYTES for ADMIN_FETCH_BACKUP */
};

struct job {
    struct job *prev, *next; /* for the one list that it is in, with utlist's DL macros */
    enum job_kind kind;
    struct rulebook *rules;
    struct fight_result fight;
    struct generate_request request;
    struct placement placement;
    enum profile_action action;
    struct deliberation *deliberation;
    struct admin_command *command;
    struct party_records *records;

    bool failed;
    char failure[160];
    struct shortfall shortfall;
    struct standing standings[MAX_PLAYERS];
    bool already_known;         /* every player had this result id on record */
    struct estimate *estimates; /* for each of the party */
    struct knowledge knowledge;
    bool player_known;
};

static inline bool needs_store(enum job_kind kind)
{
    return kind != JOB_SEARCH && kind != JOB_DECIDE && kind != JOB_ADMIN;
}

static inline bool job_writes(const struct job *job)
{
    return job->kind == JOB_RECORD || job->kind == JOB_STORE_WRITE ||
           job->kind == JOB_STORE_OVERHAUL ||
           (job->kind == JOB_PROFILE && job->action != PROFILE_READ);
}

static inline void job_free_records(struct job *job)
{
    struct party_records *records = job->records;
    for (size_t i = 0; records && i < records->player_count; i++)
        knowledge_free(&records->players[i]);
    for (size_t i = 0; records && i < records->recent_count; i++)
        group_free(&records->recent[i]);
    free(records);
    job->records = NULL;
}
