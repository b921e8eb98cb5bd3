/* PostgreSQL as the store's database, which many daemons may share.
 *
 * Writers keep out of each other's way with advisory locks, which also cover players who have no
 * row yet. Whoever changes players shares the store's lock and holds each player's, taken in one
 * order. Whoever changes the model or the schema holds the store's lock alone. */
#include "store/postgresql/driver.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "store/postgresql/connection.h"
#include "store/postgresql/pipeline.h"
#include "store/postgresql/url.h"
#include "store/schema.h"

#define STORE_LOCK "1382641255, 0" /* "Ring". Players' locks have one key, so never clash. */

#define STARTING_LOCK_PATIENCE "SET LOCAL lock_timeout = '30s'"

static const unsigned char tables[] = {
#include "001_tables.sql.inc"
};

static const unsigned char views[] = {
#include "002_views.sql.inc"
};

static const unsigned char bounds[] = {
#include "003_levels_and_bounds.sql.inc"
};

static const unsigned char details[] = {
#include "004_fight_details.sql.inc"
};

static const unsigned char settings[] = {
#include "005_settings.sql.inc"
};

static const unsigned char *const migrations[] = {tables, views, bounds, details, settings};
_Static_assert(sizeof migrations / sizeof *migrations == SCHEMA_VERSION, "a migration is missing");

/* Hosted databases come with extensions' tables and views, which are nobody's data. */
static int read_version(struct database *db)
{
    struct row *row = database_run(
        db,
        "SELECT count(*), count(*) FILTER (WHERE relname = 'ringmaster_schema')"
        " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
        " WHERE n.nspname = current_schema() AND c.relkind IN ('r', 'p', 'v', 'm', 'f')"
        " AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass"
        "  AND objid = c.oid AND deptype = 'e')",
        NULL);
    if (!row || row_integer(row, 0) == 0)
        return 0;
    if (row_integer(row, 1) == 0)
        return -1;
    row = database_run(db, "SELECT version FROM ringmaster_schema WHERE version > 0", NULL);
    return row ? (int)row_integer(row, 0) : -1;
}

static void write_version(struct database *db, int version)
{
    database_run(db, "UPDATE ringmaster_schema SET version = ?", WITH(INTEGER(version)));
}

/* While we were away, the database may have been upgraded or replaced. */
static void reconnect(struct database *db)
{
    postgresql_connect(db);
    if (schema_version(db) != SCHEMA_VERSION && !db->is_starting)
        database_fail(db, "the database no longer has this release's schema; restart");
    if (db->failed)
        postgresql_disconnect(db);
}

static void begin(struct database *db, enum store_access access)
{
    /* A writer must see what was committed while it waited for a lock. */
    const char *sql = access == STORE_WRITE ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                                            : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
    struct postgresql *pg = as_postgresql(db);
    pg->limit_ms = STATEMENT_LIMIT_MS;
    postgresql_begin(db, sql);
    if (!pg->connection) {
        /* A connection that died while idle is only found out by using it. */
        database_finish(db);
        reconnect(db);
        postgresql_begin(db, sql);
    }
    if (db->is_starting)
        postgresql_run_script(db, STARTING_LOCK_PATIENCE);
}

static void commit(struct database *db)
{
    postgresql_run_script(db, "COMMIT");
}

static bool in_transaction(struct database *db)
{
    return PQtransactionStatus(as_postgresql(db)->connection) == PQTRANS_INTRANS;
}

static bool undo(struct database *db, const char *sql)
{
    PGconn *connection = as_postgresql(db)->connection;
    if (!connection || PQtransactionStatus(connection) == PQTRANS_IDLE)
        return false;
    db->failed = true; /* keeps the first cause */
    PGresult *result = postgresql_await(db, PQsendQuery(connection, sql));
    db->failed = false;
    bool undone = result;
    PQclear(result);
    return undone;
}

static void lock_players(struct database *db, const char *const *names, size_t count)
{
    size_t size = count * sizeof "-9223372036854775808";
    char *keys = malloc(size);
    if (!keys) {
        database_fail(db, "out of memory");
        return;
    }
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(keys + length, size - length, "%s%" PRIu64, i ? "," : "",
                                   XXH64(names[i], strlen(names[i]), 0) >> 1);

    /* PostgreSQL calls a volatile function in the order of ORDER BY. */
    database_queue(db,
                   "SELECT pg_advisory_xact_lock_shared(" STORE_LOCK "), pg_advisory_xact_lock(key)"
                   " FROM unnest(string_to_array(?, ',')::bigint[]) AS key ORDER BY key",
                   WITH(TEXT(keys)));
    free(keys);
}

static void lock_everything(struct database *db)
{
    int limit_ms = db->is_starting ? STARTING_OVERHAUL_LIMIT_MS : OVERHAUL_LIMIT_MS;
    char setting[64];
    snprintf(setting, sizeof setting, "SET LOCAL statement_timeout = %d", limit_ms);
    database_run_script(db, setting);
    as_postgresql(db)->limit_ms = limit_ms;
    /* At start, another daemon may hold this lock for as long as its migration is allowed. */
    if (db->is_starting)
        database_run_script(db, "SET LOCAL lock_timeout = 0");
    database_run(db, "SELECT pg_advisory_xact_lock(" STORE_LOCK ")", NULL);
    if (db->is_starting)
        database_run_script(db, STARTING_LOCK_PATIENCE);
}

static bool step(struct database *db, struct row *row)
{
    (void)db;
    return ++row->number < PQntuples(row->handle);
}

static size_t rows_changed(struct database *db)
{
    return as_postgresql(db)->rows_changed;
}

static void release(struct row *row)
{
    PQclear(row->handle);
    row->handle = NULL;
}

static bool is_null(const struct row *row, int column)
{
    return PQgetisnull(row->handle, row->number, column);
}

static const char *text(const struct row *row, int column)
{
    return PQgetvalue(row->handle, row->number, column);
}

static int64_t integer(const struct row *row, int column)
{
    return strtoll(text(row, column), NULL, 10);
}

static double real(const struct row *row, int column)
{
    return strtod(text(row, column), NULL);
}

static struct database *open_reader(struct database *db)
{
    struct database *reader = postgresql_open(as_postgresql(db)->url);
    if (!reader)
        database_fail(db, "out of memory");
    return reader;
}

static void close_and_free(struct database *db)
{
    postgresql_disconnect(db);
    free(as_postgresql(db)->url);
    free(db);
}

static const struct driver driver = {
    .migrations = migrations,
    /* Other daemons wait for a batch's locks, and by default the server has room for 64 of them for
     * each connection, of which a daemon has two. Past 64 savepoints it slows down. */
    .batch_limits = {.requests = 128, .players = 128, .others = 32},
    .read_version = read_version,
    .write_version = write_version,
    .begin = begin,
    .commit = commit,
    .in_transaction = in_transaction,
    .undo = undo,
    .lock_players = lock_players,
    .lock_everything = lock_everything,
    .run_script = postgresql_run_script,
    .run = postgresql_run,
    .step = step,
    .rows_changed = rows_changed,
    .release = release,
    .queue = pipeline_queue,
    .settle = pipeline_settle,
    .is_null = is_null,
    .integer = integer,
    .real = real,
    .text = text,
    .open_reader = open_reader,
    .close = close_and_free,
};

struct database *postgresql_open(const char *url)
{
    struct postgresql *pg = calloc(1, sizeof *pg);
    if (!pg)
        return NULL;
    pg->db.driver = &driver;
    pg->url = strdup(url);
    const char *fault = pg->url ? url_fault(url) : "out of memory";
    if (fault)
        database_fail(&pg->db, "%s", fault);
    else
        postgresql_connect(&pg->db);
    return &pg->db;
}
