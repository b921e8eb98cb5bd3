/* A private PostgreSQL server in the test's scratch folder, on a free loopback port. It does not
 * outlive the test. Under root it runs as nobody. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define POSTGRES_PASSWORD "s3cr3t-w0rd"

struct postgres {
    pid_t pid;
    int port;
    const char *url; /* of an empty database, with the password */
    bool is_durable;
};

/* Both return once it takes connections. A restart keeps the data and the URL, and first stops
 * the server if it is running. */
struct postgres postgres_start(void);
void postgres_restart(struct postgres *server);

/* For measuring: one with PostgreSQL's default settings, so it syncs each commit. */
struct postgres postgres_start_durable(void);

/* The URL of that database, for whatever listens on this loopback port. */
const char *postgres_url_at(int port);

/* PgBouncer in front of the server, in this pool_mode and with so many connections to it. */
struct postgres pgbouncer_start(const struct postgres *server, const char *mode, int connections);

/* As `pg_ctl stop` does, or as a crash would. */
void postgres_stop(struct postgres *server);
void postgres_crash(struct postgres *server);

/* Columns joined by '|', and rows by ';'. Fails the test on an error. */
const char *postgres_query(const struct postgres *server, const char *sql);

/* A connection that has just run `sql` and is still open, with any transaction that it began. */
struct pg_conn *postgres_session(const struct postgres *server, const char *sql);
void postgres_end_session(struct pg_conn *session);

/* The path of one of PostgreSQL's programs, such as "pg_dump". */
const char *postgres_program(const char *name);
