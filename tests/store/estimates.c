/* What the store estimates, in C and in the player_matrix view. */
#include <math.h>
#include <stdlib.h>

#include "engine/difficulty/setting.h"
#include "engine/random.h"
#include "fixture.h"
#include "support/baselines.h"

enum {
    GROUPS = 6,
    PARTIES = 3,
    CELLS = GROUPS * PARTIES
};

static const char *const groups[GROUPS] = {
    "grunt", "grunt:2", "sniper", "brute", "brute+grunt:2", "brute:9+sniper:3",
};
static const double parties[PARTIES] = {1, 1.25, 4};

/* The matrix as the paper keeps it: a value in every cell, and all updated after each fight. */
struct cell {
    const char *enemies;
    struct matchup matchup;
    double baseline, value;
    int fights;
};

static void fill_with_baseline(struct cell *cells, const struct baseline *baseline)
{
    for (int i = 0; i < CELLS; i++) {
        struct cell *cell = &cells[i];
        *cell = (struct cell){.enemies = groups[i / PARTIES]};
        struct fight_result fight = fight_of(NULL, "", cell->enemies, 0);
        cell->matchup = baseline_matchup(baseline, &fight.enemies, parties[i % PARTIES]);
        cell->value = cell->baseline = baseline_difficulty(baseline, cell->matchup);
        free_fight(&fight);
    }
}

static void update_every_cell(struct cell *cells, struct matchup fought, double difficulty,
                              double rate)
{
    for (struct cell *cell = cells; cell < cells + CELLS; cell++) {
        struct matchup own = cell->matchup;
        double enemies = fabs(own.strength - fought.strength) / fmax(own.strength, fought.strength);
        double party = fabs(own.party - fought.party) / fmax(own.party, fought.party);
        cell->value += rate * fmax(0, 1 - enemies - party) * (difficulty - cell->value);
    }
}

static struct fight_result fight_in(const struct cell *cell, int number, double difficulty)
{
    struct fight_result fight = fight_of("alice", format("%d", number), cell->enemies, difficulty);
    fight.party = cell->matchup.party;
    return fight;
}

static void check_cell(struct store *store, const struct cell *cell)
{
    struct estimate estimate = estimate_of(store, fight_in(cell, 0, 0));
    ck_assert_close(estimate.difficulty, cell->value);
    ck_assert_close(estimate.baseline, cell->baseline);

    const char *row = format("FROM player_matrix WHERE player = 'alice' AND enemies = '%s'"
                             " AND party = %g",
                             cell->enemies, cell->matchup.party);
    ck_assert_query(format("SELECT fights %s", row),
                    cell->fights ? format("%d", cell->fights) : "");
    if (cell->fights) {
        ck_assert_close(strtod(query(format("SELECT estimate %s", row)), NULL), cell->value);
        ck_assert_close(strtod(query(format("SELECT baseline %s", row)), NULL), cell->baseline);
    }
}

static const struct {
    int fights;
    double rate;
} histories[] = {{1, 0.75}, {12, 0.75}, {600, 0.75}, {200, 0.05}, {200, 0.999}};

/* The loop's index, which Check prints on failure, is also the seed. */
START_TEST(fold_and_view_equal_an_update_of_every_cell)
{
    struct random random = {(uint64_t)_i};
    struct difficulty_model model = test_model();
    model.learning_rate = histories[_i].rate;
    struct store *store = open_store_with(&model);
    struct cell cells[CELLS];
    fill_with_baseline(cells, &model.baseline);

    for (int number = 0; number < histories[_i].fights; number++) {
        struct cell *cell = &cells[random_below(&random, CELLS)];
        double difficulty = random_between(&random, 0, 1);
        struct fight_result fight = fight_in(cell, number, difficulty);
        update_every_cell(cells, cell->matchup, difficulty, model.learning_rate);
        cell->fights++;
        add_player(&fight, "bob", 1 - difficulty);
        record(store, fight);
    }
    for (int i = 0; i < CELLS; i++)
        check_cell(store, &cells[i]);
    store_close(store);
}
END_TEST

START_TEST(the_static_learner_answers_the_baseline_but_keeps_the_lessons)
{
    struct difficulty_model model = test_model();
    model.learner = LEARNER_STATIC;
    struct store *store = open_store_with(&model);
    record(store, fight_of("alice", "1", "grunt", 1));
    struct estimate before = predict(store, "alice", "grunt");
    ck_assert_close(before.difficulty, before.baseline);
    ck_assert_query("SELECT CAST(estimate = baseline AS INTEGER) FROM player_matrix", "1");
    store_close(store);

    store = open_store();
    ck_assert_close(predict(store, "alice", "grunt").difficulty, 0.75 + 0.25 * before.baseline);
    store_close(store);
}
END_TEST

START_TEST(a_party_gets_the_mean_of_its_players)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "brute", 0.1));
    record(store, fight_of("alice", "2", "brute", 0.2));
    record(store, fight_of("bob", "3", "brute", 0.9));
    double alice = predict(store, "alice", "brute").difficulty;
    double bob = predict(store, "bob", "brute").difficulty;

    struct fight_result both = fight_of("alice", "", "brute", 0);
    add_player(&both, "bob", 0);
    struct estimate estimate = estimate_of(store, both);
    ck_assert_close(estimate.difficulty, (alice + bob) / 2);
    ck_assert_uint_eq(estimate.fights, 1);
    store_close(store);
}
END_TEST

START_TEST(nobody_and_strangers_get_the_baseline_and_leave_no_trace)
{
    struct store *store = open_store();
    double baseline = logistic(-3 + log(30));
    ck_assert_close(predict(store, NULL, "brute").difficulty, baseline);
    ck_assert_close(predict(store, "stranger", "brute").difficulty, baseline);
    ck_assert_uint_eq(predict(store, "stranger", "brute").fights, 0);
    ck_assert_query("SELECT name FROM players UNION ALL SELECT enemies FROM enemy_groups", "");
    store_close(store);
}
END_TEST

START_TEST(a_new_baseline_keeps_what_is_known_even_of_a_removed_type)
{
    struct store *store = open_store();
    record(store, fight_of("alice", "1", "grunt+sniper", 1));
    store_close(store);

    /* The sniper has gone. With its last strength, 12, the pair now weighs as much as a brute. */
    struct type_strength types[] = {{"brute", .strength = 20}, {"GRUNT", .strength = 8}};
    struct difficulty_model model = test_model();
    model.baseline.intercept = -5;
    model.baseline.types = types;
    model.baseline.type_count = 2;
    store = open_store_with(&model);

    ck_assert_close(predict(store, "alice", "brute").difficulty,
                    0.75 + 0.25 * logistic(-5 + log(20)));
    ck_assert_close(strtod(query("SELECT estimate FROM player_matrix"), NULL),
                    0.75 + 0.25 * logistic(-5 + log(20) + 0.5 * log(2)));
    ck_assert_query("SELECT enemy, strength FROM enemy_summary WHERE fights > 0 ORDER BY 1",
                    "GRUNT|8;sniper|12");

    record(store, fight_of("alice", "2", "GRUNT+sniper", 1));
    ck_assert_query("SELECT fights FROM player_matrix", "2");
    store_close(store);
}
END_TEST

START_TEST(an_extreme_baseline_is_still_a_number)
{
    struct difficulty_model model = test_model();
    model.baseline.intercept = _i ? 5000 : -5000;
    struct store *store = open_store_with(&model);
    record(store, fight_of("alice", "1", "grunt", 0.5));
    ck_assert_close(predict(store, "alice", "grunt").difficulty, _i ? 0.625 : 0.375);
    ck_assert_query("SELECT estimate FROM player_matrix", _i ? "0.625" : "0.375");
    store_close(store);
}
END_TEST

/* A grunt has a strength of 5 at level 3, and each level multiplies it by this factor. */
static struct store *open_store_with_growth(float factor)
{
    static struct type_strength types[] = {{"brute", .strength = 30}, {"grunt", 5, .level = 3}};
    struct difficulty_model model = test_model();
    types[1].log_growth = logf(factor);
    model.learner = LEARNER_ADAPTIVE;
    model.baseline.types = types;
    model.baseline.type_count = 2;
    return open_store_with(&model);
}

START_TEST(levels_count_alike_in_the_view_and_follow_a_new_growth)
{
    const char *mixed = "brute+grunt+grunt:4@1+grunt:2@5";
    struct store *store = open_store_with_growth(2);
    record(store, fight_of("alice", "1", mixed, 0.1));
    record(store, fight_of("alice", "2", "grunt:1@1000", 1));
    ck_assert_query("SELECT fights FROM enemy_summary ORDER BY enemy", "1;2");
    store_close(store);

    for (int factor = 2; factor <= 4; factor += 2) {
        store = open_store_with_growth((float)factor);
        double strength = 30 + 5 + 20 / pow(factor, 2) + 10 * pow(factor, 2);
        struct estimate estimate = predict(store, "alice", mixed);
        ck_assert_double_eq_tol(estimate.baseline, logistic(-3 + log(strength) + 0.5 * log(8)),
                                1e-6);
        ck_assert_double_lt(estimate.difficulty, estimate.baseline);
        const char *row = format("FROM player_matrix WHERE enemies = '%s'", mixed);
        ck_assert_close(strtod(query(format("SELECT baseline %s", row)), NULL), estimate.baseline);
        ck_assert_close(strtod(query(format("SELECT estimate %s", row)), NULL),
                        estimate.difficulty);
        store_close(store);
    }
}
END_TEST

static struct fight_result set_fight(const struct difficulty_model *model, const char *enemies,
                                     double difficulty)
{
    struct fight_result fight = fight_of("alice", enemies, enemies, difficulty);
    allow_for_setting(&model->baseline, &fight);
    return fight;
}

START_TEST(the_view_knows_a_calibrated_baseline_and_follows_its_limits)
{
    static const char *const fought[] = {"grunt",         "brute:4+grunt:5", "dummy:3",
                                         "dummy:9+grunt", "priest:2",        "brute+priest:3"};
    static const struct crowd_limits limits[] = {
        {.grid = 4}, {.grid = 10, .attackers = 2}, {.grid = 9, .party_grid = 2}, {0}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct difficulty_model model = calibrated_model(limits[i]);
        model.learner = (enum learner)_i;
        struct store *store = open_store_with(&model);
        for (size_t j = 0; j < COUNT_OF(fought); j++)
            record(store, fight_of("alice", fought[j], fought[j], 0.3)); /* as if all were armed */
        for (size_t j = 0; j < COUNT_OF(fought); j++) {
            struct estimate estimate = estimate_of(store, set_fight(&model, fought[j], 0));
            const char *row = format("FROM player_matrix WHERE enemies = '%s'", fought[j]);
            ck_assert_close(strtod(query(format("SELECT baseline %s", row)), NULL),
                            estimate.baseline);
            ck_assert_close(strtod(query(format("SELECT estimate %s", row)), NULL),
                            estimate.difficulty);
        }
        store_close(store);
    }
}
END_TEST

START_TEST(a_players_words_are_bounded_and_those_that_recur_stay)
{
    struct difficulty_model model = test_model();
    model.learner = LEARNER_ADAPTIVE;
    struct store *store = open_store_with(&model);
    struct fact facts[] = {{"class", .word = "mage"}, {.name = "seed"}, {"floor", .number = 3}};
    for (int i = 0; i < 3 * MAX_WORD_EDGES; i++) {
        name_copy(facts[0].word, NAME_SIZE, i % 2 ? "mage" : i % 4 ? "Thief" : "thief");
        name_copy(facts[1].word, NAME_SIZE, format("run %d", i));
        record(store, fight_with_facts(facts, 3, i, i % 2 ? 0.8 : 0.3));
    }
    ck_assert_query("SELECT count(*) FROM word_edges", format("%d", MAX_WORD_EDGES));
    ck_assert_query("SELECT word FROM word_edges WHERE fact = 'class' ORDER BY 1", "mage;thief");
    ck_assert_double_eq_tol(estimate_of(store, fight_with_facts(facts, 1, 0, 0)).difficulty, 0.8,
                            0.1);
    name_copy(facts[0].word, NAME_SIZE, "THIEF");
    ck_assert_double_eq_tol(estimate_of(store, fight_with_facts(facts, 1, 0, 0)).difficulty, 0.3,
                            0.1);
    ck_assert_close(strtod(query("SELECT estimate FROM player_matrix"), NULL),
                    predict(store, "alice", "brute").difficulty);

    ck_assert(store_begin(store, STORE_WRITE) &&
              store_change_profile(store, "alice", _i ? PROFILE_ERASE : PROFILE_RESET) &&
              store_commit(store));
    ck_assert_query("SELECT count(*) FROM word_edges", "0");
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fold_and_view_equal_an_update_of_every_cell, 0,
                        sizeof histories / sizeof *histories);
    tcase_add_test(tests, the_static_learner_answers_the_baseline_but_keeps_the_lessons);
    tcase_add_test(tests, a_party_gets_the_mean_of_its_players);
    tcase_add_test(tests, nobody_and_strangers_get_the_baseline_and_leave_no_trace);
    tcase_add_test(tests, a_new_baseline_keeps_what_is_known_even_of_a_removed_type);
    tcase_add_test(tests, levels_count_alike_in_the_view_and_follow_a_new_growth);
    tcase_add_loop_test(tests, the_view_knows_a_calibrated_baseline_and_follows_its_limits, 0,
                        LEARNER_COUNT);
    tcase_add_loop_test(tests, a_players_words_are_bounded_and_those_that_recur_stay, 0, 2);
    tcase_add_loop_test(tests, an_extreme_baseline_is_still_a_number, 0, 2);
}
