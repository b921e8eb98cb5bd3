/* How many results a second one daemon records, and what each costs. Every run imports a log into
 * an empty store that syncs its commits, so it also adds the players and the groups. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "daemon/process.h"
#include "engine/random.h"
#include "store/relay.h"
#include "support/suite.h"

enum {
    RESULTS = 20000,
    PLAYERS = 2000,
};

static const struct scenario {
    const char *name;
    enum {
        SQLITE,
        DIRECT,
        DISTANT,
        POOLED,
    } route;
    bool has_facts, has_new_groups, is_paper;
} scenarios[] = {
    {"SQLite", .route = SQLITE},
    {"SQLite, 3 facts", SQLITE, .has_facts = true},
    {"SQLite, new groups", SQLITE, .has_new_groups = true},
    {"SQLite, paper", SQLITE, .is_paper = true},
    {"PostgreSQL", .route = DIRECT},
    {"PostgreSQL, 3 facts", DIRECT, .has_facts = true},
    {"PostgreSQL, new groups", DIRECT, .has_new_groups = true},
    {"PostgreSQL, paper", DIRECT, .is_paper = true},
    {"PostgreSQL, PgBouncer", .route = POOLED},
    {"PostgreSQL, 1 ms away", .route = DISTANT},
};

/* Each fight is against two of the four types, in one of 600 groups unless all are to be new. */
static const char *write_log(const struct scenario *scenario)
{
    static const char *const types[] = {"brute", "grunt", "sniper", "wolf"};
    struct random random = {1};
    const char *path = scratch_path("log.csv");
    FILE *log = fopen(path, "w");
    ck_assert_ptr_nonnull(log);
    fprintf(log, "id,player,enemies,difficulty%s\n",
            scenario->has_facts ? ",context.class,context.floor,context.gear" : "");
    for (uint32_t i = 0; i < RESULTS; i++) {
        uint32_t first = random_below(&random, 4);
        uint32_t second = (first + 1 + random_below(&random, 3)) % 4;
        uint32_t id = random_below(&random, UINT32_MAX);
        uint32_t player = random_below(&random, PLAYERS);
        uint32_t firsts = scenario->has_new_groups ? 1 + i % 200 : 1 + random_below(&random, 10);
        uint32_t seconds = scenario->has_new_groups ? 201 + i / 200 : 1 + random_below(&random, 10);
        fprintf(log, "%08x-0000-4000-8000-%012u,player%u,%s:%u+%s:%u,%.3f", id, i, player,
                types[first], firsts, types[second], seconds, random_between(&random, 0, 1));
        if (scenario->has_facts)
            fprintf(log, ",class%u,%u,1.5", player % 5, i % 30);
        fputc('\n', log);
    }
    ck_assert_int_eq(fclose(log), 0);
    return path;
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? (double)now.tv_sec + (double)now.tv_nsec / 1e9 : 0;
}

static double process_cpu_s(pid_t pid)
{
    clockid_t clock;
    return clock_getcpuclockid(pid, &clock) == 0 ? seconds_on(clock) : 0;
}

static char *main_threads_file(pid_t pid, const char *name, char text[static 512])
{
    FILE *file = fopen(format("/proc/%d/task/%d/%s", pid, pid, name), "r");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, 511, file)] = '\0';
    fclose(file);
    return text;
}

static double children_cpu_s(pid_t pid)
{
    char text[512];
    char *next = main_threads_file(pid, "children", text);
    double total = 0;
    for (pid_t child; (child = (pid_t)strtol(next, &next, 10)) > 0;)
        total += process_cpu_s(child);
    return total;
}

struct meters {
    double wall_s, loop_s, daemon_s, server_s;
    long round_trips, statements;
};

static struct meters read_meters(pid_t daemon, pid_t server, const struct relay *relay)
{
    char text[512];
    return (struct meters){
        .wall_s = seconds_on(CLOCK_MONOTONIC),
        .loop_s = strtod(main_threads_file(daemon, "schedstat", text), NULL) / 1e9,
        .daemon_s = process_cpu_s(daemon),
        .server_s = server ? children_cpu_s(server) : 0,
        .round_trips = relay->round_trips,
        .statements = relay->statements,
    };
}

static void report(const struct scenario *scenario, struct meters start, struct meters end)
{
    double loop_us = (end.loop_s - start.loop_s) * 1e6 / RESULTS;
    double daemon_us = (end.daemon_s - start.daemon_s) * 1e6 / RESULTS;
    printf("%-23s %6.0f results/s. CPU for each, in us: loop %3.0f, store's threads %3.0f",
           scenario->name, RESULTS / (end.wall_s - start.wall_s), loop_us, daemon_us - loop_us);
    if (scenario->route != SQLITE)
        printf(", server %3.0f", (end.server_s - start.server_s) * 1e6 / RESULTS);
    if (scenario->route == DISTANT)
        printf(". For each: %.3f round trips, %.3f statements",
               (double)(end.round_trips - start.round_trips) / RESULTS,
               (double)(end.statements - start.statements) / RESULTS);
    printf("\n");
    fflush(stdout);
}

START_TEST(import_a_log)
{
    static struct relay relay;
    const struct scenario *scenario = &scenarios[_i];
    struct postgres server = {0};
    if (scenario->route != SQLITE)
        server = postgres_start_durable();
    const char *store = server.url;
    if (scenario->route == POOLED)
        store = pgbouncer_start(&server, "transaction", 2).url;
    if (scenario->route == DISTANT) {
        relay_start(&relay, &server, 1000);
        store = relay.url;
    }
    const char *rules = format("difficulty: {learner: %s}\n"
                               "enemies: {brute: {}, grunt: {}, sniper: {}, wolf: {}}",
                               scenario->is_paper ? "paper" : "adaptive");
    struct daemon daemon = daemon_start(
        (struct daemon_options){.rules = scratch_file("rules.yaml", rules), .store = store});
    const char *log = write_log(scenario);

    struct meters start = read_meters(daemon.process.pid, server.pid, &relay);
    struct finished import =
        run_command(ARGUMENTS(RINGMASTER, "import", log, "--server", daemon.address));
    struct meters end = read_meters(daemon.process.pid, server.pid, &relay);
    ck_assert_msg(import.status == 0, "%s", import.errors);
    ck_assert_contains(import.output, format(": %d new fights", RESULTS));
    report(scenario, start, end);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, import_a_log, 0, sizeof scenarios / sizeof *scenarios);
}
