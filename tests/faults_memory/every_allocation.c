/* Each allocation fails in turn: alone, and as the first of several. */
#include <stdio.h>
#include <stdlib.h>

#include "faults_memory/shortage.h"
#include "formats/fight_log.h"
#include "formats/rulebook_file.h"
#include "simulation/cable.h"
#include "simulation/clock.h"
#include "simulation/records.h"
#include "simulation/tour.h"
#include "support/suite.h"

static const long lengths[] = {1, 12};
#define LENGTHS 2

/* The SDK's allocations join the service's, in one sequence. */
static void *reallocate(void *context, void *block, size_t size)
{
    (void)context;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

struct visit {
    struct tour tour;
    char records[1024];
    char unclear_failure[160];
};

static struct visit play_through(struct shortage *shortage, struct rulebook *rules, enum leg leg)
{
    struct host host;
    struct cable cable = cable_to(&host);
    struct visit visit = {.tour = {.transport = &cable.transport,
                                   .options.reallocate = reallocate,
                                   .patience_ms = 1000}};
    clock_reset(1);
    shortage_watch(shortage);
    while (!host_start(&host, rules, ":memory:") && strstr(host.failure, "out of memory"))
        continue;
    tour_play(&visit.tour, leg);
    if (!strstr(host.failure, "memory"))
        snprintf(visit.unclear_failure, sizeof visit.unclear_failure, "%s", host.failure);
    records_query(visit.records, sizeof visit.records,
                  "SELECT group_concat(printf('%s %s %g %.3f', player, enemies, party, difficulty))"
                  " FROM fight_history");
    host_stop(&host);
    shortage_watch(NULL);
    return visit;
}

static int answers_in(const struct tour *tour)
{
    return tour->events[RM_EVENT_RECORDED] + tour->events[RM_EVENT_ESTIMATE] +
           tour->events[RM_EVENT_GENERATED] + tour->events[RM_EVENT_PROFILE] +
           tour->events[RM_EVENT_DECISION] + tour->events[RM_EVENT_TURN];
}

static struct rulebook *tour_rules(void)
{
    struct problem problem;
    struct rulebook *rules = rulebook_load(project_path("tests/simulation/rules.yaml"), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

/* Migrating a new store takes many times as long as a tour. */
static void migrate_once(struct rulebook *rules)
{
    struct host host;
    records_follow();
    ck_assert_msg(host_start(&host, rules, ":memory:"), "%s", host.failure);
    ck_assert(records_start_copying());
    host_stop(&host);
}

START_TEST(a_game_loses_nothing_whichever_allocation_fails)
{
    enum leg leg = _i / LENGTHS;
    struct rulebook *rules = tour_rules();
    migrate_once(rules);
    struct shortage shortage = {0};
    const struct visit plenty = play_through(&shortage, rules, leg);
    ck_assert_int_gt(shortage.requests, 10);
    ck_assert_int_gt(answers_in(&plenty.tour), 0);

    do {
        shortage = (struct shortage){.first = shortage.first + 1, .length = lengths[_i % LENGTHS]};
        const struct visit visit = play_through(&shortage, rules, leg);
        const char *when = format("leg %d, %ld from %ld", leg, shortage.length, shortage.first);
        ck_assert_msg(shortage.blocks == 0, "%s: %ld blocks leaked", when, shortage.blocks);
        ck_assert_msg(visit.tour.mishaps == 0, "%s: %s", when, visit.tour.mishap);
        ck_assert_msg(!*visit.unclear_failure, "%s: %s", when, visit.unclear_failure);
        ck_assert_msg(strcmp(visit.records, plenty.records) == 0, "%s: %s, not %s", when,
                      visit.records, plenty.records);
        ck_assert_msg(answers_in(&visit.tour) == answers_in(&plenty.tour), "%s: %d answers of %d",
                      when, answers_in(&visit.tour), answers_in(&plenty.tour));
        ck_assert_msg(visit.tour.swings > 0 || plenty.tour.swings == 0, "%s: no swings", when);
    } while (shortage_struck(&shortage));
    records_stop_copying();
    rulebook_release(rules);
}
END_TEST

START_TEST(a_new_store_opens_or_says_that_memory_ran_out)
{
    struct rulebook *rules = tour_rules();
    struct shortage shortage = {0};
    do {
        struct host host;
        shortage = (struct shortage){.first = shortage.first + 1, .length = lengths[_i]};
        shortage_watch(&shortage);
        bool has_started = host_start(&host, rules, ":memory:");
        if (has_started)
            host_stop(&host);
        shortage_watch(NULL);
        ck_assert(has_started != shortage_struck(&shortage));
        ck_assert_int_eq(shortage.blocks, 0);
        if (!has_started)
            ck_assert_contains(host.failure, "out of memory");
    } while (shortage_struck(&shortage));
    ck_assert_int_gt(shortage.first, 3);
    rulebook_release(rules);
}
END_TEST

static bool load_rules(const char *path, struct problem *problem)
{
    struct rulebook *rules = rulebook_load(path, problem);
    rulebook_release(rules);
    return rules;
}

static bool load_log(const char *path, struct problem *problem)
{
    struct fight_log log;
    bool loaded = fight_log_load(&log, path, problem);
    fight_log_free(&log);
    return loaded;
}

static void starve(bool (*load)(const char *path, struct problem *problem), const char *path)
{
    struct shortage shortage = {0};
    do {
        struct problem problem = {""};
        shortage = (struct shortage){.first = shortage.first + 1, .length = 1};
        shortage_watch(&shortage);
        bool loaded = load(path, &problem);
        shortage_watch(NULL);
        ck_assert_msg(loaded != shortage_struck(&shortage), "at %ld: %s", shortage.first,
                      problem.text);
        ck_assert_int_eq(shortage.blocks, 0);
        if (!loaded)
            ck_assert_contains(problem.text, "memory");
    } while (shortage_struck(&shortage));
    ck_assert_int_gt(shortage.first, 3);
}

START_TEST(a_file_is_refused_for_want_of_memory_and_never_half_read)
{
    starve(load_rules, project_path("tests/simulation/rules.yaml"));
    starve(load_rules, project_path("examples/fleet.yaml"));
    scratch_file("fitted.yaml",
                 "{intercept: 0, strength_slope: 1, party_slope: -1, count_slope: 0,"
                 " strengths: {orc: 2}, stats: {orc: 1}, stages: {cave: {offset: 1}},"
                 " numbers: {floor: {slope: 1}}, words: {class: {mage: 1}, gear: {axe: 1}}}");
    starve(load_rules, scratch_file("rules.yaml", "enemies: {orc: , imp: }\n"
                                                  "difficulty: {baseline: fitted.yaml}"));
    starve(load_log, scratch_file("log.csv", "player,enemies,difficulty,id\n"
                                             "alice,orc:2+imp,0.5,\nbob,orc,1,a\nalice,imp,0,\n"));
    starve(load_log, scratch_file("log.csv", "player,enemies,difficulty,date,notes,score\n"
                                             "alice,orc,0.5,soon,,\n"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_game_loses_nothing_whichever_allocation_fails, 0,
                        LEG_COUNT * LENGTHS);
    tcase_add_loop_test(tests, a_new_store_opens_or_says_that_memory_ran_out, 0, LENGTHS);
    tcase_add_test(tests, a_file_is_refused_for_want_of_memory_and_never_half_read);
}
