/* The search behind Generate, on random small rulebooks, against trying every group. */
#include <math.h>

#include "engine/difficulty/generate.h"
#include "engine/random.h"
#include "support/suite.h"

enum {
    TYPES = 4,
    MOST = 6,
    RECENT = 3,
    PUZZLES = 3000,
};

struct puzzle {
    struct type_strength types[TYPES];
    struct quota quotas[TYPES];
    struct difficulty_model model;
    struct generate_request request;
    struct knowledge player;
    struct group recent[RECENT];
    struct player_result result;
    struct fight_result fight;
    struct party players;
};

static uint32_t count_in(const struct group *group, const char *name)
{
    const struct group_member *member =
        named_find(group->members, group->kinds, sizeof *member, name);
    return member ? member->count : 0;
}

static bool is_allowed(const struct puzzle *puzzle, const struct group *group)
{
    unsigned families = 0;
    for (size_t i = 0; i < TYPES; i++) {
        uint32_t count = count_in(group, puzzle->types[i].name);
        families |= (unsigned)(count > 0) << puzzle->types[i].family;
        if (count < puzzle->quotas[i].least || count > puzzle->quotas[i].most)
            return false;
    }
    return (puzzle->request.mix_families || (families & (families - 1)) == 0) &&
           group->kinds <= puzzle->request.max_kinds && group_size(group) > 0 &&
           group_size(group) <= puzzle->request.most;
}

static bool is_recent(const struct puzzle *puzzle, const struct group *group)
{
    for (size_t i = 0; i < puzzle->players.recent_count; i++) {
        bool same = true;
        for (size_t j = 0; j < TYPES; j++)
            same &= count_in(group, puzzle->types[j].name) ==
                    count_in(&puzzle->recent[i], puzzle->types[j].name);
        if (same)
            return true;
    }
    return false;
}

static double miss_of(const struct puzzle *puzzle, const struct group *group)
{
    struct fight_result fight = puzzle->fight;
    fight.enemies = *group;
    return fabs(knowledge_estimate(&puzzle->player, &puzzle->model, &fight, 0).difficulty -
                puzzle->request.target);
}

/* Of the allowed groups that are not recent; infinite if there is none. */
static double least_miss(const struct puzzle *puzzle)
{
    double least = INFINITY;
    for (int code = 0; code < (int)pow(MOST + 1, TYPES); code++) {
        uint32_t counts[TYPES];
        uint32_t size = 0;
        for (int i = 0, rest = code; i < TYPES; i++, rest /= MOST + 1)
            size += counts[i] = rest % (MOST + 1);
        if (size > puzzle->request.most)
            continue;
        struct group group = {0};
        for (int i = 0; i < TYPES; i++)
            if (counts[i] > 0)
                group_add(&group, puzzle->types[i].name, counts[i]);
        if (is_allowed(puzzle, &group) && !is_recent(puzzle, &group))
            least = fmin(least, miss_of(puzzle, &group));
        group_free(&group);
    }
    return least;
}

static struct group solve(const struct puzzle *puzzle)
{
    struct group group = {0};
    ck_assert(generate_group(&group, &(struct shortfall){0}, &puzzle->model, &puzzle->request,
                             &puzzle->players));
    return group;
}

/* The player has just fought what the search chose, so its favourites are the ones ruled out. */
static void set_puzzle(struct puzzle *puzzle, uint64_t seed)
{
    struct random random = {seed};
    *puzzle = (struct puzzle){
        .model = difficulty_model_defaults(),
        .request = {random_between(&random, 0, 1), seed, .quotas = puzzle->quotas},
        .player = knowledge_of_stranger(),
        .fight = {.party = exp(random_between(&random, -1, 4)), .players = &puzzle->result},
        .players = {&puzzle->fight, &puzzle->player, puzzle->recent, 0},
    };
    puzzle->model.learner = random_below(&random, LEARNER_COUNT);
    puzzle->model.baseline = baseline_before_any_fight();
    puzzle->model.baseline.intercept = -3;
    puzzle->model.baseline.types = puzzle->types;
    puzzle->model.baseline.type_count = TYPES;
    uint32_t required = 0;
    for (int i = 0; i < TYPES; i++) {
        puzzle->types[i] = (struct type_strength){{(char)('a' + i)},
                                                  .strength = exp(random_between(&random, 0, 4))};
        puzzle->quotas[i].most = (i == 0) + random_below(&random, MOST);
        puzzle->quotas[i].least = puzzle->quotas[i].most > 0 && random_below(&random, 5) == 0;
        puzzle->types[i].family = random_below(&random, 4) == 0;
        required += puzzle->quotas[i].least;
    }
    puzzle->request.most = (uint32_t)fmax(required, 1 + random_below(&random, MOST));
    puzzle->request.max_kinds = (uint32_t)fmax(required, 1 + random_below(&random, 2 * TYPES));
    puzzle->request.mix_families = required > 0;

    for (uint32_t fights = random_below(&random, RECENT + 1); fights > 0; fights--) {
        puzzle->fight.enemies = solve(puzzle);
        puzzle->result.difficulty = random_between(&random, 0, 1);
        ck_assert(knowledge_learn(&puzzle->player, &puzzle->model.baseline, &puzzle->fight, 0));
        puzzle->recent[puzzle->players.recent_count++] = puzzle->fight.enemies;
    }
}

static void free_puzzle(struct puzzle *puzzle)
{
    knowledge_free(&puzzle->player);
    for (size_t i = 0; i < RECENT; i++)
        group_free(&puzzle->recent[i]);
}

START_TEST(every_constraint_holds_and_a_miss_is_the_nearest_group)
{
    for (int seed = 0; seed < PUZZLES; seed++) {
        struct puzzle puzzle;
        set_puzzle(&puzzle, seed);
        struct group group = solve(&puzzle);
        double least = least_miss(&puzzle);
        ck_assert_msg(is_allowed(&puzzle, &group), "seed %d: a constraint is broken", seed);
        ck_assert_msg(isinf(least) || !is_recent(&puzzle, &group), "seed %d: a repeat", seed);

        ck_assert_msg(miss_of(&puzzle, &group) <= fmax(least, puzzle.model.tolerance) + 1e-9,
                      "seed %d: another group is nearer", seed);
        group_free(&group);
        free_puzzle(&puzzle);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_constraint_holds_and_a_miss_is_the_nearest_group);
}
