/* What a new baseline does to the estimates of a player who is known. */
#include <math.h>

#include "engine/difficulty/setting.h"
#include "engine/numbers.h"
#include "fixture.h"

/* Alice has found brutes far easier than the stats said. */
static double estimate_after_refit(double patch)
{
    struct difficulty_model model = calibrated_model((struct crowd_limits){0});
    model.learner = LEARNER_ADAPTIVE;
    model.baseline.sharpness = 1;
    model.baseline.intercept = -1;
    struct store *store = open_store_with(&model);
    for (int i = 0; i < 60; i++)
        record(store, fight_of("alice", format("%d", i), "brute", 0.25));
    store_close(store);

    model.baseline.sharpness = 2;
    model.baseline.intercept = -2.5;
    model.baseline.types[0].stats *= patch;
    model.baseline.types[0].strength *= patch;
    store = open_store_with(&model);
    double difficulty = predict(store, "alice", "brute").difficulty;
    store_close(store);
    return difficulty;
}

START_TEST(a_refit_keeps_a_known_players_estimate_but_not_against_a_patch_that_comes_with_it)
{
    /* By the old curve, twice the strength multiplies the odds by 2 to the power of 1.1. */
    double expected = _i ? 0.417 : 0.25;
    ck_assert_double_eq_tol(estimate_after_refit(1 + _i), expected, 0.04);
}
END_TEST

/* She loses 0.5 to a brute as a mage, and 0.2 as a thief, in one of these. */
static const struct {
    const char *stage;
    size_t party_size;
    double floor;
} settings[] = {{"default", 1, 0}, {"cave", 1, 0}, {"default", 4, 0}, {"default", 1, 2}};

static struct fight_result in_setting(const struct difficulty_model *model, int setting, int id)
{
    static struct fact facts[] = {{.name = "Class"}, {.name = "floor"}};
    name_copy(facts[0].word, NAME_SIZE, id % 2 ? "MAGE" : "thief");
    facts[1].number = settings[setting].floor;
    struct fight_result fight = fight_with_facts(facts, 2, id, id % 2 ? 0.5 : 0.2);
    fight.party_size = settings[setting].party_size;
    name_copy(fight.stage, sizeof fight.stage, settings[setting].stage);
    allow_for_setting(&model->baseline, &fight);
    return fight;
}

static double own_estimate(struct store *store, struct fight_result fight)
{
    struct estimate own[4];
    ck_assert(store_begin(store, STORE_READ) && store_estimate(store, &fight, own) &&
              store_commit(store));
    free_fight(&fight);
    return own->difficulty;
}

START_TEST(a_refit_that_learns_a_setting_does_not_count_it_twice)
{
    struct difficulty_model model = test_model();
    model.learner = LEARNER_ADAPTIVE;
    struct store *store = open_store_with(&model);
    for (int i = 0; i < 100; i++)
        record(store, in_setting(&model, _i, i));
    store_close(store);

    struct stage_terms stages[] = {{"cave", .offset = -1}, {.name = DEFAULT_STAGE}};
    struct number_effect floor = {"floor", .spread = 2, .slope = -1};
    struct word_effect classes[] = {{"mage", log(2)}, {"thief", -log(2)}};
    struct word_effects words = {"class", classes, .count = 2};
    model.baseline.intercept += 0.5;
    model.baseline.players_slope = -1;
    model.baseline.stages = stages;
    model.baseline.stage_count = 2;
    model.baseline.numbers = &floor;
    model.baseline.number_count = 1;
    model.baseline.words = &words;
    model.baseline.word_count = 1;
    for (int refits = 0; refits < 2; refits++) {
        store = open_store_with(&model);
        ck_assert_double_eq_tol(own_estimate(store, in_setting(&model, _i, 0)), 0.2, 0.04);
        ck_assert_double_eq_tol(own_estimate(store, in_setting(&model, _i, 1)), 0.5, 0.04);
        store_close(store);
        model.baseline.intercept -= 0.5;
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, a_refit_keeps_a_known_players_estimate_but_not_against_a_patch_that_comes_with_it, 0,
        2);
    tcase_add_loop_test(tests, a_refit_that_learns_a_setting_does_not_count_it_twice, 0,
                        COUNT_OF(settings));
}
