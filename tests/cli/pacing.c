/* How the arena finds peaks and rests, in stories whose answers are known. */
#include "cli/arena/pacing.h"

#include "support/suite.h"

static struct pacing pacing;

static void start(void)
{
    pacing = (struct pacing){.least_rest_ms = 15000};
}

static void pass(int seconds, float intensity, bool is_calm, double loss_per_s)
{
    for (int i = 0; i < seconds; i++) {
        struct moment moment = {pacing.last.now + 1000, intensity, is_calm,
                                .losses = {pacing.last.losses[0] + loss_per_s}};
        pacing_watch(&pacing, &moment);
    }
}

static void fight(int seconds, float intensity)
{
    pass(seconds, intensity, false, 0.01);
}

static void calm(int seconds, float intensity)
{
    pass(seconds, intensity, true, 0);
}

START_TEST(a_cycle_counts_its_build_up_and_an_unfinished_one_counts_for_nothing)
{
    start();
    fight(10, 0.5F);
    calm(3, 0.4F);
    fight(20, 1);
    calm(32, 0);
    fight(7, 1);
    ck_assert_int_eq(pacing.peaks, 2);
    ck_assert_int_eq(pacing.rests, 1);
    ck_assert_int_eq(pacing.out_of_turn, 0);
    ck_assert_int_eq(pacing.ended_peaks.count, 1);
    ck_assert_int_eq(pacing.ended_peaks.longest_ms, 20000);
    ck_assert_int_eq(pacing.ended_rests.shortest_ms, 32000);
    ck_assert_double_eq_tol(pacing.losses_in_cycles[0], 0.3, 1e-9);
}
END_TEST

START_TEST(a_breath_does_not_make_two_peaks_of_one)
{
    start();
    fight(5, 1);
    calm(2, 0.9F);
    fight(5, 1);
    ck_assert_int_eq(pacing.peaks, 1);
    ck_assert_int_eq(pacing.calms_after_peaks.count, 0);
}
END_TEST

START_TEST(two_peaks_with_a_short_calm_between_are_out_of_turn)
{
    start();
    fight(5, 1);
    calm(8, 0.6F);
    fight(5, 1);
    ck_assert_int_eq(pacing.rests, 0);
    ck_assert_int_eq(pacing.out_of_turn, 1);
    ck_assert_int_eq(pacing.calms_after_peaks.shortest_ms, 8000);
}
END_TEST

START_TEST(two_rests_with_no_peak_between_are_out_of_turn)
{
    start();
    fight(5, 1);
    calm(40, 0);
    fight(5, 0.5F);
    calm(16, 0);
    fight(1, 0);
    ck_assert_int_eq(pacing.out_of_turn, 1);
    ck_assert_int_eq(pacing.ended_rests.shortest_ms, 16000);
    ck_assert_int_eq(pacing.calms_after_peaks.shortest_ms, 40000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_cycle_counts_its_build_up_and_an_unfinished_one_counts_for_nothing);
    tcase_add_test(tests, a_breath_does_not_make_two_peaks_of_one);
    tcase_add_test(tests, two_peaks_with_a_short_calm_between_are_out_of_turn);
    tcase_add_test(tests, two_rests_with_no_peak_between_are_out_of_turn);
}
