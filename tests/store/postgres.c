#include "store/postgres.h"

#include <arpa/inet.h>
#include <libpq-fe.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/process.h"
#include "support/suite.h"

/* Changing user clears the signal that the harness asks for at the test's end. */
#define AS_NOBODY "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--pdeathsig=QUIT"
#define AS_ONESELF "setpriv", "--pdeathsig=QUIT"
#define START(...)                                                  \
    process_start(getuid() == 0 ? ARGUMENTS(AS_NOBODY, __VA_ARGS__) \
                                : ARGUMENTS(AS_ONESELF, __VA_ARGS__))

static pid_t running, its_parent;

const char *postgres_program(const char *name)
{
    return format("%s/%s", POSTGRES_PROGRAMS, name);
}

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_ge(probe, 0);
    ck_assert_int_eq(bind(probe, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}

static void run_or_fail(struct process process)
{
    struct finished finished = process_wait(&process);
    ck_assert_msg(finished.status == 0, "%.2000s", finished.errors);
}

static void hand_over(const char *path)
{
    if (getuid() == 0)
        run_or_fail(process_start(ARGUMENTS("chown", "-R", "65534:65534", path)));
}

/* Its locale sorts and folds text unlike the store, as a production server's would. */
static void create_cluster(const char *folder, int wal_segment_mib)
{
    const char *password = scratch_file("postgres-password", POSTGRES_PASSWORD);
    hand_over(folder);
    hand_over(password);
    run_or_fail(START(postgres_program("initdb"), "--no-sync", "--username=ringmaster", "--pwfile",
                      password, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C.UTF-8",
                      "--locale-provider=icu", "--icu-locale=en",
                      format("--wal-segsize=%d", wal_segment_mib), folder));
}

/* initdb takes longer than most tests, so what it made is kept in the build folder. */
static void provide_cluster(const char *folder)
{
    if (access(POSTGRES_CLUSTER, R_OK) == 0) {
        run_or_fail(process_start(ARGUMENTS("tar", "-xf", POSTGRES_CLUSTER, "-C", folder)));
        hand_over(folder);
        return;
    }
    create_cluster(folder, 1);
    const char *draft = format("%s.%d", POSTGRES_CLUSTER, getpid());
    if (run_command(ARGUMENTS("tar", "-cf", draft, "-C", folder, ".")).status == 0)
        rename(draft, POSTGRES_CLUSTER);
    unlink(draft);
}

/* Check would end it with SIGKILL, which leaks its shared memory. */
static void end_at_exit(void)
{
    if (running && getpid() == its_parent && kill(running, SIGQUIT) == 0)
        waitpid(running, NULL, 0);
}

const char *postgres_url_at(int port)
{
    return format("postgresql://ringmaster:" POSTGRES_PASSWORD "@127.0.0.1:%d/postgres", port);
}

static struct postgres start(bool is_durable)
{
    its_parent = getpid();
    atexit(end_at_exit);
    const char *folder = scratch_path("postgres");
    ck_assert_int_eq(chmod(scratch_path("."), 0711), 0);
    ck_assert_int_eq(mkdir(folder, 0700), 0);
    if (is_durable)
        create_cluster(folder, 16);
    else
        provide_cluster(folder);
    struct postgres server = {.port = free_port(), .is_durable = is_durable};
    server.url = postgres_url_at(server.port);
    postgres_restart(&server);
    return server;
}

struct postgres postgres_start(void)
{
    return start(false);
}

struct postgres postgres_start_durable(void)
{
    return start(true);
}

static void end_with(struct postgres *server, int signal)
{
    if (server->pid == 0)
        return;
    ck_assert_int_eq(kill(server->pid, signal), 0);
    ck_assert_int_eq(waitpid(server->pid, NULL, 0), server->pid);
    server->pid = running = 0;
}

void postgres_stop(struct postgres *server)
{
    end_with(server, SIGINT);
}

void postgres_crash(struct postgres *server)
{
    end_with(server, SIGQUIT);
}

static bool has_ended(pid_t pid)
{
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)pid, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid;
}

static void await_connections(const struct process *process, const char *url)
{
    while (PQping(url) != PQPING_OK) {
        if (has_ended(process->pid))
            ck_abort_msg("it did not start: %.2000s", process_wait(process).errors);
        for (int i = 0; i < 10; i++)
            nap();
    }
}

/* No test cuts the power, so none needs fsync. */
void postgres_restart(struct postgres *server)
{
    postgres_stop(server);
    struct process process = START(
        postgres_program("postgres"), "-D", scratch_path("postgres"),
        format("--port=%d", server->port), "--listen_addresses=127.0.0.1",
        "--unix_socket_directories=",
        server->is_durable ? "--shared_buffers=128MB" : "--shared_buffers=16MB",
        server->is_durable ? "--fsync=on" : "--fsync=off", "--dynamic_shared_memory_type=mmap");
    server->pid = running = process.pid;
    await_connections(&process, server->url);
}

struct postgres pgbouncer_start(const struct postgres *server, const char *mode, int connections)
{
    struct postgres pooler = {.port = free_port()};
    pooler.url = postgres_url_at(pooler.port);
    const char *users =
        scratch_file("pgbouncer-users", "\"ringmaster\" \"" POSTGRES_PASSWORD "\"\n");
    const char *settings = scratch_file(
        "pgbouncer.ini",
        format("[databases]\npostgres = host=127.0.0.1 port=%d\n"
               "[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\nunix_socket_dir =\n"
               "auth_type = scram-sha-256\nauth_file = %s\npool_mode = %s\n"
               "default_pool_size = %d\nserver_round_robin = 1\nserver_login_retry = 1\n",
               server->port, pooler.port, users, mode, connections));
    hand_over(users);
    hand_over(settings);
    /* Debian puts it where a user's PATH does not look. */
    setenv("PATH", format("%s:/usr/sbin", getenv("PATH")), 1);
    struct process process = START("pgbouncer", settings);
    pooler.pid = process.pid;
    await_connections(&process, pooler.url);
    return pooler;
}

static PGresult *run(PGconn *session, const char *sql)
{
    ck_assert_msg(PQstatus(session) == CONNECTION_OK, "%s", PQerrorMessage(session));
    PGresult *result = PQexec(session, sql);
    ck_assert_msg(PQresultStatus(result) != PGRES_FATAL_ERROR, "%s", PQerrorMessage(session));
    return result;
}

PGconn *postgres_session(const struct postgres *server, const char *sql)
{
    PGconn *session = PQconnectdb(server->url);
    PQclear(run(session, sql));
    return session;
}

void postgres_end_session(PGconn *session)
{
    PQclear(PQexec(session, "ROLLBACK")); /* Its locks are gone by the time this returns. */
    PQfinish(session);
}

const char *postgres_query(const struct postgres *server, const char *sql)
{
    PGconn *session = PQconnectdb(server->url);
    PGresult *result = run(session, sql);
    const char *text = "";
    for (int row = 0; row < PQntuples(result); row++) {
        for (int column = 0; column < PQnfields(result); column++) {
            const char *separator = column > 0 ? "|" : row > 0 ? ";" : "";
            text =
                format("%s%s%s", text, separator,
                       PQgetisnull(result, row, column) ? "NULL" : PQgetvalue(result, row, column));
        }
    }
    PQclear(result);
    PQfinish(session);
    return text;
}
