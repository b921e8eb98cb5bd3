#include "simulation/records.h"

#include <sqlite3.h>
#include <stdio.h>

static sqlite3 *latest, *original;

static int copy_database(sqlite3 *to, sqlite3 *from)
{
    sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
    if (!backup)
        return sqlite3_errcode(to);
    sqlite3_backup_step(backup, -1);
    return sqlite3_backup_finish(backup);
}

static int note_connection(sqlite3 *connection, char **error, const sqlite3_api_routines *routines)
{
    (void)error, (void)routines;
    latest = connection;
    return original ? copy_database(connection, original) : SQLITE_OK;
}

void records_follow(void)
{
    sqlite3_auto_extension((void (*)(void))note_connection);
}

bool records_start_copying(void)
{
    sqlite3 *from = latest;
    sqlite3 *copy;
    bool is_copied =
        sqlite3_open(":memory:", &copy) == SQLITE_OK && copy_database(copy, from) == SQLITE_OK;
    latest = from;
    original = copy;
    return is_copied;
}

void records_stop_copying(void)
{
    sqlite3_close(original);
    original = NULL;
}

const char *records_query(char *text, size_t size, const char *sql)
{
    sqlite3_stmt *query;
    sqlite3_prepare_v2(latest, sql, -1, &query, NULL);
    const char *value = sqlite3_step(query) == SQLITE_ROW
                            ? (const char *)sqlite3_column_text(query, 0)
                            : sqlite3_errmsg(latest);
    snprintf(text, size, "%s", value ? value : "");
    sqlite3_finalize(query);
    return text;
}
