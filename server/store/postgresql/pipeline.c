#include "store/postgresql/pipeline.h"

#include <assert.h>
#include <stdlib.h>
#include <utlist.h>

#include "engine/array.h"
#include "store/postgresql/array.h"
#include "store/postgresql/connection.h"
#include "store/postgresql/dialect.h"

/* Bounds the queue's memory, and keeps a pipeline far inside a statement's time limit. */
#define MAX_QUEUED_USES 4096

#define BINARY_FORMAT 1

/* A statement, with the values of all the uses that it has merged. */
struct queued {
    struct queued *prev, *next;
    struct row *row;
    row_taker *take;
    void **targets; /* one for each use */
    size_t uses, target_capacity;
    bool is_being_prepared;
    size_t parameter_count;
    struct binary_array parameters[];
};

static bool merges(const struct row *row)
{
    return row->manner == MERGED_INSERT || row->manner == MERGED_LOOKUP;
}

static struct queued *queued_for(struct postgresql *pg, struct row *row, size_t parameter_count)
{
    struct queued *queued = NULL;
    if (merges(row))
        DL_SEARCH_SCALAR(pg->queue, queued, row, row);
    if (queued)
        return queued;
    queued = calloc(1, sizeof *queued + parameter_count * sizeof *queued->parameters);
    if (!queued)
        return NULL;
    queued->row = row;
    queued->parameter_count = parameter_count;
    DL_APPEND(pg->queue, queued);
    return queued;
}

static bool add_use(struct queued *queued, const struct value *values, row_taker *take,
                    void *target)
{
    if (!array_reserve((void *)&queued->targets, &queued->target_capacity, queued->uses + 1,
                       sizeof target))
        return false;
    queued->take = take;
    queued->targets[queued->uses++] = target;
    for (size_t i = 0; i < queued->parameter_count; i++)
        if (!binary_array_add(&queued->parameters[i], values[i]))
            return false;
    return true;
}

void pipeline_queue(struct database *db, struct row *row, const struct value *values,
                    row_taker *take, void *target)
{
    struct postgresql *pg = as_postgresql(db);
    struct queued *queued = queued_for(pg, row, postgresql_check_values(db, values));
    if (!queued || !add_use(queued, values, take, target))
        database_fail(db, "out of memory");
    if (++pg->queued_uses == MAX_QUEUED_USES)
        pipeline_settle(db);
}

static bool send_statement(struct database *db, struct queued *queued, bool in_transaction)
{
    PGconn *connection = as_postgresql(db)->connection;
    struct row *row = queued->row;
    int count = (int)queued->parameter_count;
    Oid types[MAX_VALUES];
    const char *bytes[MAX_VALUES];
    int sizes[MAX_VALUES], formats[MAX_VALUES];
    for (int i = 0; i < count; i++) {
        struct binary_array *array = &queued->parameters[i];
        struct parameter parameter =
            merges(row) ? binary_array_whole(array) : binary_array_element(array);
        types[i] = parameter.type;
        bytes[i] = parameter.bytes;
        sizes[i] = parameter.size;
        formats[i] = BINARY_FORMAT;
    }

    struct statement_name name = postgresql_name_of(db, row);
    if (!row->is_prepared) {
        char sql[MAX_SQL];
        dialect_translate(row, queued->parameter_count, sql);
        if (!postgresql_should_prepare(db, row, in_transaction))
            return PQsendQueryParams(connection, sql, count, types, bytes, sizes, formats, 0);
        if (!PQsendPrepare(connection, name.text, sql, count, types))
            return false;
        row->is_prepared = queued->is_being_prepared = true;
    }
    return PQsendQueryPrepared(connection, name.text, count, bytes, sizes, formats, 0);
}

/* With a single Sync, the server skips all that follows a failure, and a pooler keeps one session
 * for the whole pipeline. */
static bool send_all(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    bool in_transaction = PQtransactionStatus(pg->connection) == PQTRANS_INTRANS;
    bool sent = PQenterPipelineMode(pg->connection);
    for (struct queued *queued = pg->queue; queued && sent; queued = queued->next)
        sent = send_statement(db, queued, in_transaction);
    return sent && PQpipelineSync(pg->connection);
}

static PGresult *next_result(struct database *db)
{
    return as_postgresql(db)->connection ? postgresql_await(db, true) : NULL;
}

static void hand_out_rows(struct database *db, struct queued *queued, PGresult *result)
{
    struct row row = {.driver = db->driver, .handle = result};
    for (; row.number < PQntuples(result) && !db->failed; row.number++) {
        int64_t use = merges(queued->row) ? row_integer(&row, PQnfields(result) - 1) : 1;
        assert(use >= 1 && (size_t)use <= queued->uses);
        void **target = &queued->targets[use - 1];
        if (*target && !queued->take(db, &row, *target))
            *target = NULL;
    }
}

/* A skipped statement has a result too, and all must be read before the connection is used again.
 */
static void receive_all(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    for (struct queued *queued = pg->queue; queued; queued = queued->next) {
        if (queued->is_being_prepared) {
            PGresult *prepared = next_result(db);
            queued->row->is_prepared = PQresultStatus(prepared) == PGRES_COMMAND_OK;
            PQclear(prepared);
        }
        PGresult *result = next_result(db);
        hand_out_rows(db, queued, result);
        PQclear(result);
    }
    PQclear(next_result(db)); /* the Sync's */
    if (pg->connection && !PQexitPipelineMode(pg->connection))
        postgresql_await(db, false);
}

static void empty_queue(struct postgresql *pg)
{
    for (struct queued *queued = pg->queue, *next; queued; queued = next) {
        next = queued->next;
        for (size_t i = 0; i < queued->parameter_count; i++)
            free(queued->parameters[i].bytes);
        free((void *)queued->targets);
        free(queued);
    }
    pg->queue = NULL;
    pg->queued_uses = 0;
}

void pipeline_settle(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    if (pg->queue && postgresql_can_send(db)) {
        if (send_all(db))
            receive_all(db);
        else
            postgresql_await(db, false);
    }
    empty_queue(pg);
}
