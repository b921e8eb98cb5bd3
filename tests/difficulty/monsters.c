/* A large rulebook that somebody else designed, and no fights. */
#include <math.h>
#include <stdio.h>

#include "bestiary.h"
#include "engine/numbers.h"
#include "support/suite.h"

enum {
    MONSTERS = 334,
    TRIES = 3000,
    PARTY = 10,
};

static const char *bestiary_path;

static json_t *load_monsters(void)
{
    json_t *monsters = json_load_file(bestiary_path, 0, NULL);
    ck_assert_uint_eq(json_array_size(monsters), MONSTERS);
    return monsters;
}

static void estimate_each(double estimates[], double health_factor, double damage_factor)
{
    json_t *monsters = load_monsters();
    struct rulebook *rules = bestiary_rules(monsters, health_factor, damage_factor);
    for (size_t i = 0; i < MONSTERS; i++) {
        struct group alone = {0};
        group_add(&alone, json_string_value(json_object_get(json_array_get(monsters, i), "index")),
                  1);
        estimates[i] = stranger_estimate(rules, &alone, PARTY);
        group_free(&alone);
    }
    rulebook_release(rules);
    json_decref(monsters);
}

/* Measured from the middle rank. Ties share theirs. */
static double centred_rank(const double values[], size_t of)
{
    double rank = 0;
    for (size_t i = 0; i < MONSTERS; i++)
        rank += (values[i] < values[of]) - (values[i] > values[of]);
    return rank / 2;
}

static double spearman(const double a[], const double b[])
{
    double both = 0;
    double a_alone = 0;
    double b_alone = 0;
    for (size_t i = 0; i < MONSTERS; i++) {
        both += centred_rank(a, i) * centred_rank(b, i);
        a_alone += pow(centred_rank(a, i), 2);
        b_alone += pow(centred_rank(b, i), 2);
    }
    return both / sqrt(a_alone * b_alone);
}

START_TEST(the_baseline_ranks_them_as_their_designers_do)
{
    double estimates[MONSTERS];
    double ratings[MONSTERS];
    json_t *monsters = load_monsters();
    for (size_t i = 0; i < MONSTERS; i++)
        ratings[i] =
            json_number_value(json_object_get(json_array_get(monsters, i), "challenge_rating"));
    json_decref(monsters);
    estimate_each(estimates, 1, 1);
    printf("Spearman against challenge rating: %.3f\n", spearman(estimates, ratings));
    ck_assert_double_ge(spearman(estimates, ratings), 0.9);
}
END_TEST

START_TEST(the_baseline_responds_to_damage_as_to_health)
{
    double plain[MONSTERS];
    double tougher[MONSTERS];
    double fiercer[MONSTERS];
    estimate_each(plain, 1, 1);
    estimate_each(tougher, 2, 1);
    estimate_each(fiercer, 1, 2);
    int harmless = 0;
    for (size_t i = 0; i < MONSTERS; i++) {
        harmless += plain[i] < 1e-6;
        ck_assert(plain[i] < 1e-6 || (tougher[i] > plain[i] && fiercer[i] > plain[i]));
    }
    ck_assert_int_le(harmless, MONSTERS / 20);
}
END_TEST

static const struct {
    size_t allowed;
    double party;
} settings[] = {{0, 0}, {8, 0}, {3, 0}, {0, 1}, {8, 1}};

START_TEST(a_target_that_some_group_has_is_met)
{
    json_t *monsters = load_monsters();
    struct rulebook *rules = bestiary_rules(monsters, 1, 1);
    struct random random = {1};
    int hits = 0;
    for (int i = 0; i < TRIES; i++)
        hits +=
            attempt_generation(rules, &random, settings[_i].allowed, settings[_i].party, 1).miss <=
            0.03;
    printf("allowed %zu, party %g: %d of %d within 0.03\n", settings[_i].allowed,
           settings[_i].party, hits, TRIES);
    ck_assert_int_ge(hits, TRIES * 99 / 100);
    rulebook_release(rules);
    json_decref(monsters);
}
END_TEST

START_TEST(a_bugbear_is_not_paired_with_a_killer_whale)
{
    json_t *monsters = load_monsters();
    struct rulebook *rules = bestiary_rules(monsters, 1, 1);
    int mixed = 0;
    int on_target = 0;
    int strangers_if_asked = 0;
    for (int seed = 0; seed < TRIES; seed++) {
        const struct named_target *target = &rules->difficulty.targets[seed % 3];
        struct generate_request request = {target->difficulty, seed, .most = MAX_ENEMIES_ASKED};
        double party = pow(4, seed % 5);
        struct attempt attempt = attempt_request(rules, request, party, 1);
        ck_assert_msg(attempt.is_of_one_family, "seed %d: %s", seed, attempt.enemies);
        mixed += attempt.kinds > 1;
        on_target += attempt.miss <= rules->difficulty.tolerance;
        request.mix_families = true;
        strangers_if_asked += !attempt_request(rules, request, party, 1).is_of_one_family;
    }
    ck_assert_int_ge(on_target, TRIES * 9 / 10);
    ck_assert_int_ge(mixed, TRIES / 4);
    ck_assert_int_ge(strangers_if_asked, TRIES / 4);
    rulebook_release(rules);
    json_decref(monsters);
}
END_TEST

void add_tests(TCase *tests)
{
    bestiary_path = outside_data(BESTIARY_FILE);
    tcase_add_test(tests, the_baseline_ranks_them_as_their_designers_do);
    tcase_add_test(tests, the_baseline_responds_to_damage_as_to_health);
    tcase_add_test(tests, a_bugbear_is_not_paired_with_a_killer_whale);
    tcase_add_loop_test(tests, a_target_that_some_group_has_is_met, 0, COUNT_OF(settings));
}
