/* A libpq connection that never waits without a deadline, and can be made again once lost. */
#pragma once

#include <libpq-fe.h>

#include "store/database.h"

enum {
    STATEMENT_LIMIT_MS = 3000,
    /* For a statement that may touch every player. */
    OVERHAUL_LIMIT_MS = 30000,
    STARTING_OVERHAUL_LIMIT_MS = 600000,
};

struct postgresql {
    struct database db;
    char *url;
    PGconn *connection;      /* NULL while there is none */
    int64_t next_attempt_ms; /* the earliest time to connect again */
    int limit_ms;            /* the server's statement timeout in this transaction */
    bool is_pooled;          /* so each transaction may get another session, shared with others */
    size_t uses[MAX_STATEMENTS]; /* of each statement in this transaction, if pooled */
    size_t rows_changed;
    struct queued *queue; /* see pipeline.c */
    size_t queued_uses;
};

static inline struct postgresql *as_postgresql(struct database *db)
{
    return (struct postgresql *)db;
}

/* Soon after a failed attempt, this fails at once with that attempt's cause. */
void postgresql_connect(struct database *db);
void postgresql_disconnect(struct database *db);

/* Once the connection or its transaction is lost, every statement fails with the first cause. */
bool postgresql_can_send(struct database *db);

/* `sent` is what a PQsend call just returned. Returns the last result, or fails with NULL. */
PGresult *postgresql_await(struct database *db, int sent);

void postgresql_run_script(struct database *db, const char *sql);

/* Runs a BEGIN of some kind, and sees that the store's settings hold in the transaction. */
void postgresql_begin(struct database *db, const char *sql);

/* Runs the statement, prepared where that pays, and leaves its result in the row. */
void postgresql_run(struct database *db, struct row *row, const struct value *values);

/* Counts the values, and fails if the server would refuse one. */
size_t postgresql_check_values(struct database *db, const struct value *values);

/* Counts a use of a statement that is not prepared yet. */
bool postgresql_should_prepare(struct database *db, const struct row *row, bool in_transaction);

struct statement_name {
    char text[24];
};

struct statement_name postgresql_name_of(const struct database *db, const struct row *row);

struct number_text {
    char text[32];
};

/* The value as PostgreSQL reads it back exactly, or NULL for NULL. */
const char *postgresql_text_of(struct value value, struct number_text *room);
