#include "store/postgresql/copy.h"

#include <stdio.h>
#include <string.h>

#include "store/postgresql/connection.h"
#include "store/schema.h"
#include "store/sqlite/file.h"

/* OF_PLAYERS skips the rows left behind by a player deleted by hand with foreign keys off. */
#define WHOLE(name) name, "SELECT * FROM " name
#define OF_PLAYERS(name) WHOLE(name) " WHERE player_id IN (SELECT id FROM players)"

/* Each table comes after the tables that it refers to. */
static const struct table {
    int since; /* the first version of the schema that has it */
    const char *name, *select;
} tables[] = {
    {1, WHOLE("model")},
    {1, WHOLE("enemy_types")},
    {1, WHOLE("enemy_groups")},
    {1, WHOLE("group_members")},
    {1, WHOLE("players")},
    {1, OF_PLAYERS("receipts")},
    {1, OF_PLAYERS("fight_log")},
    {1, OF_PLAYERS("cells")},
    {1, OF_PLAYERS("lessons")},
    {1, OF_PLAYERS("abilities")},
    {1, OF_PLAYERS("edges")},
    {4, OF_PLAYERS("logged_facts")},
    {4, OF_PLAYERS("logged_harm")},
    {5, WHOLE("model_terms")},
    {5, OF_PLAYERS("word_edges")},
};

static bool put(PGconn *connection, const char *bytes, size_t length)
{
    return PQputCopyData(connection, bytes, (int)length) == 1;
}

/* In COPY's text format, a backslash makes the next character stand for itself. */
static bool put_field(PGconn *connection, const char *text)
{
    if (!text)
        return put(connection, "\\N", 2);
    for (;;) {
        size_t plain = strcspn(text, "\\\t\r\n");
        if (!put(connection, text, plain))
            return false;
        if (text[plain] == '\0')
            return true;
        if (!put(connection, (char[]){'\\', text[plain]}, 2))
            return false;
        text += plain + 1;
    }
}

static struct value value_in(const struct row *row, int column)
{
    switch (sqlite3_column_type(row->handle, column)) {
    case SQLITE_NULL:
        return only_if(false, TEXT(""));
    case SQLITE_FLOAT:
        return REAL(row_real(row, column)); /* SQLite's own text for it has only 15 digits. */
    default:
        return TEXT(row_text(row, column));
    }
}

static bool put_row(PGconn *connection, const struct row *row)
{
    int columns = sqlite3_column_count(row->handle);
    for (int i = 0; i < columns; i++) {
        struct number_text room;
        if (!put_field(connection, postgresql_text_of(value_in(row, i), &room)) ||
            !put(connection, i + 1 < columns ? "\t" : "\n", 1))
            return false;
    }
    return true;
}

/* Both schemas list their columns in one order. */
static void copy_table(struct database *from, struct database *to, const struct table *table)
{
    char sql[64];
    snprintf(sql, sizeof sql, "COPY %s FROM STDIN", table->name);
    database_run_script(to, sql);
    if (to->failed)
        return;

    /* In blocking mode libpq sends as it goes, and does not hold the table in memory. */
    PGconn *connection = as_postgresql(to)->connection;
    bool sent = PQsetnonblocking(connection, false) == 0;
    struct row *row = database_run(from, table->select, NULL);
    for (; row && sent; row = database_next(from, row))
        sent = put_row(connection, row);
    PQclear(postgresql_await(to, sent && PQputCopyEnd(connection, NULL) == 1));
}

static void continue_ids(struct database *from, struct database *to, const char *table,
                         const char *select_last)
{
    struct row *row = database_run(from, select_last, NULL);
    database_run(to, "SELECT setval(pg_get_serial_sequence(?, 'id'), ?, false)",
                 WITH(TEXT(table), INTEGER(row ? row_integer(row, 0) + 1 : 1)));
}

/* Returns its schema's version. */
static int open_source(struct database *from, const char *path)
{
    file_connect(from, path, SQLITE_OPEN_READONLY);
    database_begin(from, STORE_READ);
    int version = schema_version(from);
    if (version == 0)
        database_fail(from, "it is empty");
    file_look_for_damage(from);
    return version;
}

static void create_target(struct database *to, int version)
{
    database_begin(to, STORE_WRITE);
    database_lock_everything(to);
    database_run_script(to, "SET LOCAL idle_in_transaction_session_timeout = 0");
    if (schema_version(to) > 0)
        database_fail(to, "it holds a store already; copy into an empty database");
    for (int step = 0; step < version; step++)
        schema_advance(to, step);
}

bool copy_store(struct database *from, const char *path, struct database *to, size_t *players)
{
    from->is_starting = to->is_starting = true;
    int version = open_source(from, path);
    if (from->failed)
        return false;

    create_target(to, version);
    for (size_t i = 0; i < sizeof tables / sizeof *tables && !from->failed; i++)
        if (tables[i].since <= version)
            copy_table(from, to, &tables[i]);
    continue_ids(from, to, "enemy_types", "SELECT max(id) FROM enemy_types");
    continue_ids(from, to, "enemy_groups", "SELECT max(id) FROM enemy_groups");
    continue_ids(from, to, "players", "SELECT seq FROM sqlite_sequence WHERE name = 'players'");
    while (version < SCHEMA_VERSION)
        schema_advance(to, version++);
    struct row *row = database_run(to, "SELECT count(*) FROM players", NULL);
    *players = row ? (size_t)row_integer(row, 0) : 0;
    return !from->failed && database_commit(to);
}
