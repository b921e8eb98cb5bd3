/* SQLite as the store's database. */
#include "store/sqlite/driver.h"

#include <stdio.h>
#include <stdlib.h>

#include "store/location.h"
#include "store/schema.h"
#include "store/sqlite/file.h"

#define APPLICATION_ID 0x52696e67 /* "Ring" */

/* Short, since reads may queue behind a wait for the lock. The caller retries if it can wait
 * longer. */
#define LOCK_WAIT_MS 20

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

/* A statement left on a row would hold its snapshot open, and keep the WAL growing. */
static void release(struct row *row)
{
    sqlite3_reset(row->handle);
}

static int read_version(struct database *db)
{
    struct row *row =
        database_run(db,
                     "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                     " FROM pragma_application_id, pragma_user_version",
                     NULL);
    if (!row)
        return 0;
    int64_t application = row_integer(row, 0);
    int version = (int)row_integer(row, 1);
    bool is_empty = application == 0 && version == 0 && row_integer(row, 2) == 0;
    release(row);
    return is_empty || (application == APPLICATION_ID && version > 0) ? version : -1;
}

static void write_version(struct database *db, int version)
{
    char stamp[80];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, version);
    database_run_script(db, stamp);
}

static void begin(struct database *db, enum store_access access)
{
    sqlite3_busy_timeout(connection_of(db), db->is_starting ? OPENING_PATIENCE_MS : LOCK_WAIT_MS);
    if (access == STORE_WRITE) {
        file_check_writable(db);
        db->failed = !database_finish(db); /* lets go of the check's rows */
    }
    database_run(db, access == STORE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

static void commit(struct database *db)
{
    if (as_sqlite(db)->damaged)
        sqlite_fail_as(db, SQLITE_CORRUPT);
    database_run(db, "COMMIT", NULL);
}

static bool in_transaction(struct database *db)
{
    sqlite3 *connection = connection_of(db);
    return connection && !sqlite3_get_autocommit(connection);
}

static bool undo(struct database *db, const char *sql)
{
    return in_transaction(db) &&
           sqlite3_exec(connection_of(db), sql, NULL, NULL, NULL) == SQLITE_OK;
}

static void run_script(struct database *db, const char *sql)
{
    sqlite_check(db, sqlite3_exec(connection_of(db), sql, NULL, NULL, NULL));
}

static bool step(struct database *db, struct row *row)
{
    int status = sqlite3_step(row->handle);
    sqlite_check(db, status);
    return status == SQLITE_ROW;
}

static size_t rows_changed(struct database *db)
{
    return (size_t)sqlite3_changes(connection_of(db));
}

static bool is_null(const struct row *row, int column)
{
    return sqlite3_column_type(row->handle, column) == SQLITE_NULL;
}

static int64_t integer(const struct row *row, int column)
{
    return sqlite3_column_int64(row->handle, column);
}

static double real(const struct row *row, int column)
{
    return sqlite3_column_double(row->handle, column);
}

static const char *text(const struct row *row, int column)
{
    const unsigned char *bytes = sqlite3_column_text(row->handle, column);
    return bytes ? (const char *)bytes : "";
}

static struct database *open_reader(struct database *db)
{
    if (!as_sqlite(db)->is_on_disk)
        return NULL;
    struct database *reader = sqlite_new();
    if (reader)
        file_open_reader(reader, db);
    else
        database_fail(db, "out of memory");
    return reader;
}

static void close_and_free(struct database *db)
{
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i].handle);
    file_disconnect(db);
    free(db);
}

static const struct driver driver = {
    .migrations = migrations,
    /* Enough to make a commit's cost small, yet few enough that the first answer is not late. */
    .batch_limits = {.requests = 256, .players = 1024, .others = 256},
    .read_version = read_version,
    .write_version = write_version,
    .begin = begin,
    .commit = commit,
    .in_transaction = in_transaction,
    .undo = undo,
    .run_script = run_script,
    .run = sqlite_run,
    .step = step,
    .rows_changed = rows_changed,
    .release = release,
    .is_null = is_null,
    .integer = integer,
    .real = real,
    .text = text,
    .open_reader = open_reader,
    .close = close_and_free,
};

struct database *sqlite_new(void)
{
    struct sqlite *sqlite = calloc(1, sizeof *sqlite);
    if (!sqlite)
        return NULL;
    sqlite->db.driver = &driver;
    return &sqlite->db;
}

struct store *store_open(const char *path, const struct difficulty_model *model, char *error,
                         size_t error_size)
{
    if (location_is_url(path)) {
        snprintf(error, error_size, "cannot open the store: only ringmasterd takes a URL");
        return NULL;
    }
    struct database *db = sqlite_new();
    if (db)
        file_open(db, path);
    return store_on(db, path, model, error, error_size);
}

struct store *store_open_copy(const char *name, const void *bytes, size_t size,
                              const struct difficulty_model *model, char *error, size_t error_size)
{
    struct database *db = sqlite_new();
    if (db)
        file_open_copy(db, bytes, size);
    return store_on(db, name, model, error, error_size);
}

size_t store_copy_out(struct store *store, void *bytes, size_t room)
{
    sqlite3_int64 size = 0;
    unsigned char *copy = sqlite3_serialize(connection_of(store_database(store)), "main", &size, 0);
    if (!copy)
        return 0;
    if ((size_t)size <= room)
        memcpy(bytes, copy, (size_t)size);
    sqlite3_free(copy);
    return (size_t)size;
}
