#include "store/database.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void database_fail(struct database *db, const char *pattern, ...)
{
    if (db->failed)
        return;
    db->failed = true;
    db->fault = FAULT_LASTING;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(db->error, sizeof db->error, pattern, arguments);
    va_end(arguments);
}

void *database_allocate(struct database *db, size_t count, size_t size)
{
    void *items = db->failed ? NULL : calloc(count ? count : 1, size);
    if (!items)
        database_fail(db, "out of memory");
    return items;
}

static struct row *statement_for(struct database *db, const char *sql, enum manner manner)
{
    for (size_t i = 0; i < db->statement_count; i++) {
        if (db->statements[i].sql == sql && db->statements[i].manner == manner)
            return &db->statements[i];
    }
    assert(db->statement_count < MAX_STATEMENTS);
    db->statements[db->statement_count] =
        (struct row){.driver = db->driver, .sql = sql, .manner = manner};
    return &db->statements[db->statement_count++];
}

struct row *database_run(struct database *db, const char *sql, const struct value *values)
{
    database_settle(db);
    if (db->failed)
        return NULL;
    struct row *row = statement_for(db, sql, AT_ONCE);
    db->driver->release(row);
    db->driver->run(db, row, values);
    return database_next(db, row);
}

struct row *database_next(struct database *db, struct row *row)
{
    return !db->failed && db->driver->step(db, row) ? row : NULL;
}

size_t database_change(struct database *db, const char *sql, const struct value *values)
{
    database_run(db, sql, values);
    return db->failed ? 0 : db->driver->rows_changed(db);
}

void database_run_script(struct database *db, const char *sql)
{
    database_settle(db);
    if (!db->failed)
        db->driver->run_script(db, sql);
}

static void queue(struct database *db, enum manner manner, const char *sql,
                  const struct value *values, row_taker *take, void *target)
{
    if (!db->driver->queue) {
        struct row *row = database_run(db, sql, values);
        while (row && take && take(db, row, target))
            row = database_next(db, row);
    } else if (!db->failed) {
        db->driver->queue(db, statement_for(db, sql, manner), values, take, target);
    }
}

void database_queue(struct database *db, const char *sql, const struct value *values)
{
    queue(db, QUEUED, sql, values, NULL, NULL);
}

void database_insert(struct database *db, const char *sql, const struct value *values)
{
    queue(db, MERGED_INSERT, sql, values, NULL, NULL);
}

void database_look_up(struct database *db, const char *sql, const struct value *values,
                      row_taker *take, void *target)
{
    queue(db, values ? MERGED_LOOKUP : QUEUED, sql, values, take, target);
}

void database_settle(struct database *db)
{
    if (db->driver->settle)
        db->driver->settle(db);
}

void database_lock_players(struct database *db, const char *const *names, size_t count)
{
    if (!db->failed && count > 0 && db->driver->lock_players)
        db->driver->lock_players(db, names, count);
}

void database_lock_everything(struct database *db)
{
    if (!db->failed && db->driver->lock_everything)
        db->driver->lock_everything(db);
}

bool database_finish(struct database *db)
{
    database_settle(db);
    for (size_t i = 0; i < db->statement_count; i++)
        db->driver->release(&db->statements[i]);
    bool worked = !db->failed;
    db->failed = false;
    return worked;
}

void database_begin(struct database *db, enum store_access access)
{
    if (!db->failed)
        db->driver->begin(db, access);
    if (!db->failed)
        db->fault = FAULT_LASTING;
}

bool database_commit(struct database *db)
{
    database_settle(db);
    if (!db->failed)
        db->driver->commit(db);
    if (database_finish(db))
        return true;
    database_rollback(db);
    return false;
}

void database_rollback(struct database *db)
{
    database_finish(db);
    db->driver->undo(db, "ROLLBACK");
}

void database_close(struct database *db)
{
    if (!db)
        return;
    database_finish(db);
    db->driver->close(db);
}
