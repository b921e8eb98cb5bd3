#include "fixture.h"

#include <stdlib.h>

#include "store/location.h"

enum {
    MOST_PLAYERS = 4
};

struct difficulty_model test_model(void)
{
    static struct type_strength types[] = {
        {"brute", .strength = 30},
        {"grunt", .strength = 5},
        {"O'Hare", .strength = 8},
        {"sniper", .strength = 12},
    };
    return (struct difficulty_model){
        .learner = LEARNER_PAPER,
        .learning_rate = 0.75,
        .baseline.intercept = -3,
        .baseline.strength_slope = 1,
        .baseline.party_slope = -1,
        .baseline.count_slope = 0.5,
        .baseline.sharpness = 1,
        .baseline.luck = 1,
        .baseline.types = types,
        .baseline.type_count = sizeof types / sizeof *types,
    };
}

struct store *open_store_with(const struct difficulty_model *model)
{
    char error[512] = "";
    struct store *store = location_open(store_path(), model, error, sizeof error);
    ck_assert_msg(store, "%s", error);
    return store;
}

struct store *open_store(void)
{
    struct difficulty_model model = test_model();
    return open_store_with(&model);
}

struct fight_result fight_of(const char *player, const char *id, const char *enemies,
                             double difficulty)
{
    struct fight_result fight = {.outcome = OUTCOME_VICTORY, .party = 1};
    name_copy(fight.id, sizeof fight.id, id);
    ck_assert_ptr_null(group_parse(&fight.enemies, enemies, strlen(enemies)));
    fight.players = calloc(MOST_PLAYERS, sizeof *fight.players);
    if (!fight.players)
        abort();
    if (player)
        add_player(&fight, player, difficulty);
    return fight;
}

void add_player(struct fight_result *fight, const char *player, double difficulty)
{
    ck_assert_uint_lt(fight->player_count, MOST_PLAYERS);
    struct player_result *result = &fight->players[fight->player_count++];
    name_copy(result->name, sizeof result->name, player);
    result->difficulty = difficulty;
}

void free_fight(struct fight_result *fight)
{
    group_free(&fight->enemies);
    free(fight->players);
}

bool record_within(struct store *store, const struct fight_result *fight, bool *already_known)
{
    return store_record(store, &fight, 1, already_known);
}

bool record(struct store *store, struct fight_result fight)
{
    bool already_known = false;
    bool worked = store_begin(store, STORE_WRITE) && record_within(store, &fight, &already_known) &&
                  store_commit(store);
    free_fight(&fight);
    ck_assert_msg(worked, "%s", store_error(store));
    return !already_known;
}

/* As calibrate makes them: grunts weigh 1 and brutes 3, a priest only helps, and a dummy does
 * nothing. */
struct difficulty_model calibrated_model(struct crowd_limits limits)
{
    static struct type_strength types[] = {
        {"brute", 4, .stats = 30, .grid_weight = 3},
        {"dummy", 1e-9, .menace = MENACE_NONE, .grid_weight = 1},
        {"grunt", 1, .stats = 5, .grid_weight = 1},
        {"priest", 0.5, .menace = MENACE_SUPPORT, .grid_weight = 2},
    };
    static struct stage_terms stage = {.name = DEFAULT_STAGE};
    struct difficulty_model model = test_model();
    stage.limits = limits;
    model.baseline = (struct baseline){-3,
                                       1.1,
                                       -1.1,
                                       0.6,
                                       .variety_slope = 0.1,
                                       .limit_slope = 0.7,
                                       .sharpness = 2,
                                       .luck = 0.35,
                                       .is_fitted = true,
                                       .types = types,
                                       .type_count = 4,
                                       .stages = &stage,
                                       .stage_count = 1};
    return model;
}

struct fight_result fight_with_facts(struct fact *facts, size_t count, int id, double difficulty)
{
    struct fight_result fight = fight_of("alice", format("%d", id), "brute", difficulty);
    fight.players->context = (struct context){.facts = facts, .count = count};
    return fight;
}

struct estimate estimate_of(struct store *store, struct fight_result fight)
{
    struct estimate own[MOST_PLAYERS] = {0};
    bool worked =
        store_begin(store, STORE_READ) && store_estimate(store, &fight, own) && store_commit(store);
    free_fight(&fight);
    ck_assert_msg(worked, "%s", store_error(store));
    return estimate_for_party(own, party_size_of(&fight));
}

struct estimate predict(struct store *store, const char *player, const char *enemies)
{
    return estimate_of(store, fight_of(player, "", enemies, 0));
}
