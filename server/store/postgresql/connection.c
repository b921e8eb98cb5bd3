#include "store/postgresql/connection.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/names.h"
#include "store/clock.h"
#include "store/postgresql/dialect.h"

/* Added to our deadline, so that the server's own timeout fires first and gives its reason. */
#define GRACE_MS 1000
#define RECONNECT_PAUSE_MS 100
#define MAX_PAUSE_MS 2000
#define UNPREPARED_USES 2

static void forget_statements(struct database *db)
{
    for (size_t i = 0; i < db->statement_count; i++) {
        db->statements[i].is_prepared = false;
        as_postgresql(db)->uses[i] = 0;
    }
}

void postgresql_disconnect(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    PQfinish(pg->connection);
    pg->connection = NULL;
    forget_statements(db);
}

/* After a slow failure, reconnecting pauses so that all the queued jobs can fail quickly. */
static void give_up(struct database *db, const char *cause, int64_t wasted_ms)
{
    database_fail(db, "PostgreSQL is unavailable: %.*s", (int)strcspn(cause, "\n"), cause);
    db->fault = FAULT_OUTAGE;
    as_postgresql(db)->next_attempt_ms =
        steady_ms() + (wasted_ms < MAX_PAUSE_MS ? wasted_ms : MAX_PAUSE_MS);
    postgresql_disconnect(db);
}

static bool state_is(const char *state, const char *start)
{
    return strncmp(state, start, strlen(start)) == 0;
}

/* The states are listed in appendix A of PostgreSQL's manual. */
static void fail_for(struct database *db, const PGresult *result, int64_t wasted_ms)
{
    PGconn *connection = as_postgresql(db)->connection;
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state || !message) {
        give_up(db, PQerrorMessage(connection), wasted_ms);
    } else if (state_is(state, "55P03") || state_is(state, "40P01")) {
        database_fail(db, "the database is locked by another program; end its transaction");
        db->fault = FAULT_LOCKED;
    } else if (PQstatus(connection) != CONNECTION_OK || state_is(state, "08") ||
               state_is(state, "53") || state_is(state, "57") || state_is(state, "58") ||
               state_is(state, "25006")) {
        /* 25006 is a primary that became a standby. Connecting again may find the new primary. */
        give_up(db, message, wasted_ms);
    } else {
        database_fail(db, "%.*s", (int)strcspn(message, "\n"), message);
    }
}

/* Returns why no result is ready, or NULL once one is. */
static const char *wait_for_result(PGconn *connection, int64_t deadline_ms)
{
    for (;;) {
        int unsent = PQflush(connection);
        if (unsent < 0)
            return PQerrorMessage(connection);
        if (!unsent && !PQisBusy(connection))
            return NULL;
        int64_t left_ms = deadline_ms - steady_ms();
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int ready = poll(&socket, 1, left_ms > 0 ? (int)left_ms : 0);
        if (ready == 0 || (ready < 0 && errno != EINTR))
            return "it did not answer in time";
        if (!PQconsumeInput(connection))
            return PQerrorMessage(connection);
    }
}

PGresult *postgresql_await(struct database *db, int sent)
{
    struct postgresql *pg = as_postgresql(db);
    int64_t start_ms = steady_ms();
    const char *trouble = sent ? NULL : PQerrorMessage(pg->connection);
    PGresult *last = NULL;
    while (!trouble && PQresultStatus(last) != PGRES_COPY_IN) {
        trouble = wait_for_result(pg->connection, start_ms + pg->limit_ms + GRACE_MS);
        PGresult *next = trouble ? NULL : PQgetResult(pg->connection);
        if (!next)
            break;
        PQclear(last);
        last = next;
    }

    /* A connection that merely broke may be made again at once. */
    int64_t waited_ms = steady_ms() - start_ms;
    int64_t wasted_ms = waited_ms < GRACE_MS ? 0 : waited_ms;
    if (trouble)
        give_up(db, trouble, wasted_ms);
    else if (PQresultStatus(last) == PGRES_FATAL_ERROR)
        fail_for(db, last, wasted_ms);
    else
        return last;
    PQclear(last);
    return NULL;
}

bool postgresql_can_send(struct database *db)
{
    PGconn *connection = as_postgresql(db)->connection;
    db->failed |= !connection || PQtransactionStatus(connection) == PQTRANS_INERROR;
    return !db->failed;
}

void postgresql_run_script(struct database *db, const char *sql)
{
    if (postgresql_can_send(db))
        PQclear(postgresql_await(db, PQsendQuery(as_postgresql(db)->connection, sql)));
}

static void ignore_notice(void *context, const char *notice)
{
    (void)context, (void)notice;
}

/* The idle limit frees the locks of a daemon that has frozen, or lost its network. */
static void run_with_settings(struct database *db, const char *sql, bool is_local)
{
    const char *set = is_local ? "SET LOCAL" : "SET";
    char script[MAX_SQL];
    snprintf(script, sizeof script,
             "%s; %s statement_timeout = %d; %s lock_timeout = '250ms';"
             "%s idle_in_transaction_session_timeout = '15s'; %s extra_float_digits = 3;"
             "SELECT set_config('synchronous_commit', 'on', %s)"
             " WHERE current_setting('synchronous_commit') = 'off'",
             sql, set, STATEMENT_LIMIT_MS, set, set, set, is_local ? "true" : "false");
    postgresql_run_script(db, script);
}

void postgresql_begin(struct database *db, const char *sql)
{
    if (!as_postgresql(db)->is_pooled) {
        postgresql_run_script(db, sql);
        return;
    }
    /* The session may be any, with statements that another daemon prepared under our names. */
    char script[MAX_SQL / 4];
    snprintf(script, sizeof script, "%s; DEALLOCATE ALL", sql);
    forget_statements(db);
    run_with_settings(db, script, true);
}

/* A pooler greets its client before it has chosen a server process, so it makes up the id. Asking
 * inside a transaction finds out at once a pooler that allows none. */
static void look_for_pooler(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    PGresult *result =
        postgresql_await(db, PQsendQuery(pg->connection, "BEGIN; SELECT pg_backend_pid()"));
    pg->is_pooled = PQntuples(result) != 1 ||
                    strtol(PQgetvalue(result, 0, 0), NULL, 10) != PQbackendPID(pg->connection);
    PQclear(result);
    postgresql_run_script(db, "ROLLBACK");
}

static void set_up_session(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    const char *encoding = PQparameterStatus(pg->connection, "server_encoding");
    if (!encoding || strcmp(encoding, "UTF8") != 0) {
        database_fail(db, "its encoding is not UTF8; create it with --encoding UTF8");
        return;
    }
    look_for_pooler(db);
    if (!pg->is_pooled)
        run_with_settings(db, "", false);
}

void postgresql_connect(struct database *db)
{
    struct postgresql *pg = as_postgresql(db);
    int64_t start_ms = steady_ms();
    if (start_ms < pg->next_attempt_ms) {
        db->failed = true;
        return;
    }

    /* The URL's parameters override those before it, and not the encoding. */
    const char *keywords[] = {"connect_timeout",           "target_session_attrs",
                              "fallback_application_name", "dbname",
                              "client_encoding",           NULL};
    const char *values[] = {"2", "read-write", "ringmaster", pg->url, "UTF8", NULL};
    pg->connection = PQconnectdbParams(keywords, values, true);
    pg->limit_ms = STATEMENT_LIMIT_MS;
    if (PQstatus(pg->connection) != CONNECTION_OK || PQsetnonblocking(pg->connection, true) != 0) {
        give_up(db, PQerrorMessage(pg->connection), steady_ms() - start_ms + RECONNECT_PAUSE_MS);
        return;
    }
    PQsetNoticeProcessor(pg->connection, ignore_notice, NULL);
    set_up_session(db);
    if (db->failed)
        postgresql_disconnect(db);
}

const char *postgresql_text_of(struct value value, struct number_text *room)
{
    switch (value.is_null ? END_OF_VALUES : value.type) {
    case INTEGER_VALUE:
        snprintf(room->text, sizeof room->text, "%" PRId64, value.integer);
        return room->text;
    case REAL_VALUE:
        snprintf(room->text, sizeof room->text, "%.17g", value.real);
        return isnan(value.real) ? NULL : room->text; /* as in SQLite, so that NOT NULL stops it */
    case TEXT_VALUE:
        return value.text;
    default:
        return NULL;
    }
}

size_t postgresql_check_values(struct database *db, const struct value *values)
{
    size_t count = 0;
    for (; values && values[count].type; count++) {
        assert(count < MAX_VALUES);
        struct value value = values[count];
        /* The server would refuse bad UTF-8 too, and abort the whole transaction. */
        if (value.type == TEXT_VALUE && !value.is_null &&
            utf8_valid_length(value.text, strlen(value.text)) < strlen(value.text))
            database_fail(db, "a name is not valid UTF-8");
    }
    return count;
}

struct statement_name postgresql_name_of(const struct database *db, const struct row *row)
{
    struct statement_name name;
    snprintf(name.text, sizeof name.text, "s%td", row - db->statements);
    return name;
}

/* Behind a pooler a statement lasts one transaction, so only a much repeated one repays it. */
bool postgresql_should_prepare(struct database *db, const struct row *row, bool in_transaction)
{
    struct postgresql *pg = as_postgresql(db);
    return !pg->is_pooled || (in_transaction && ++pg->uses[row - db->statements] > UNPREPARED_USES);
}

static PGresult *run_with(struct database *db, struct row *row, int count, const char *const *texts)
{
    PGconn *connection = as_postgresql(db)->connection;
    struct statement_name name = postgresql_name_of(db, row);
    if (!row->is_prepared) {
        char sql[MAX_SQL];
        dialect_translate(row, (size_t)count, sql);
        if (!postgresql_should_prepare(db, row, PQtransactionStatus(connection) == PQTRANS_INTRANS))
            return postgresql_await(
                db, PQsendQueryParams(connection, sql, count, NULL, texts, NULL, NULL, 0));
        PQclear(postgresql_await(db, PQsendPrepare(connection, name.text, sql, 0, NULL)));
        if (db->failed)
            return NULL;
        row->is_prepared = true;
    }
    return postgresql_await(
        db, PQsendQueryPrepared(connection, name.text, count, texts, NULL, NULL, 0));
}

void postgresql_run(struct database *db, struct row *row, const struct value *values)
{
    struct number_text numbers[MAX_VALUES];
    const char *texts[MAX_VALUES];
    size_t count = postgresql_check_values(db, values);
    for (size_t i = 0; i < count; i++)
        texts[i] = postgresql_text_of(values[i], &numbers[i]);
    if (!postgresql_can_send(db))
        return;
    row->handle = run_with(db, row, (int)count, texts);
    row->number = -1;
    as_postgresql(db)->rows_changed = strtoul(PQcmdTuples(row->handle), NULL, 10);
}
