/* Prints how well Generate's search does among 334 monsters, and the CPU time that it takes. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bestiary.h"
#include "support/suite.h"

enum {
    TRIES = 10000,
    RUNS = 3, /* of each try, so that an interrupt does not pass for the worst case */
    SHOWN = 4,
};

enum trial {
    NAMED_TARGETS,
    RANDOM_TARGETS,
    A_GROUPS_TARGET,
    EIGHT_TYPES,
    TEMPLATE,
    ONE_KIND,
    OUT_OF_REACH,
    TRIALS,
};

static const char *const titles[TRIALS] = {
    [NAMED_TARGETS] = "easy, normal and hard",     [RANDOM_TARGETS] = "random targets",
    [A_GROUPS_TARGET] = "a random group's target", [EIGHT_TYPES] = "8 types, mixed",
    [TEMPLATE] = "a leader with minions",          [ONE_KIND] = "one kind",
    [OUT_OF_REACH] = "targets out of reach",
};

static const char *bestiary_path;

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A party of 1 is an even match for a kobold, and one of 1,000 for a dragon. */
static struct attempt try_once(const struct rulebook *rules, enum trial trial,
                               struct random *random)
{
    if (trial == A_GROUPS_TARGET || trial == EIGHT_TYPES)
        return attempt_generation(rules, random, trial == EIGHT_TYPES ? 8 : 0, 0, RUNS);
    const struct difficulty_model *model = &rules->difficulty;
    struct generate_request request = {.most = MAX_ENEMIES_ASKED, .max_kinds = trial == ONE_KIND};
    request.seed = random_bits(random);
    request.target = trial == RANDOM_TARGETS ? random_between(random, 0, 1)
                                             : model->targets[random_below(random, 3)].difficulty;
    double party = pow(1000, random_between(random, 0, 1));
    if (trial == OUT_OF_REACH) {
        party = random_below(random, 2) ? 1e-5 : 1e8;
        request.mix_families = random_below(random, 2);
        request.max_kinds = random_below(random, 4);
    }
    if (trial == TEMPLATE || (trial == OUT_OF_REACH && request.max_kinds == 2))
        request.shape = model->templates;
    return attempt_request(rules, request, party, RUNS);
}

static void measure(const struct rulebook *rules, enum trial trial)
{
    static double times[TRIES];
    struct random random = {1};
    double sum = 0;
    int hits = 0;
    int mixed = 0;
    int of_one_family = 0;
    printf("%s\n", titles[trial]);
    for (int i = 0; i < TRIES; i++) {
        struct attempt attempt = try_once(rules, trial, &random);
        sum += times[i] = attempt.cpu_ms;
        hits += attempt.miss <= rules->difficulty.tolerance;
        mixed += attempt.kinds > 1;
        of_one_family += attempt.kinds > 1 && attempt.is_of_one_family;
        if (i < SHOWN)
            printf("    %s\n", attempt.enemies);
    }
    qsort(times, TRIES, sizeof *times, ascending);
    printf(
        "  %.2f%% on target; %d mixed, %d of one family; CPU ms: mean %.3f, p99 %.3f, worst %.3f\n",
        100.0 * hits / TRIES, mixed, of_one_family, sum / TRIES, times[TRIES * 99 / 100],
        times[TRIES - 1]);
}

START_TEST(generation)
{
    json_t *monsters = json_load_file(bestiary_path, 0, NULL);
    struct rulebook *rules = bestiary_rules(monsters, 1, 1);
    for (int trial = 0; trial < TRIALS; trial++)
        measure(rules, trial);
    rulebook_release(rules);
    json_decref(monsters);
}
END_TEST

void add_tests(TCase *tests)
{
    bestiary_path = outside_data(BESTIARY_FILE);
    tcase_add_test(tests, generation);
}
