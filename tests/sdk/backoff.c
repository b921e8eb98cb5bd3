/* The pause between tries. It is tested from inside, so that no test has to watch a clock. */
#include "link/backoff.h"

#include "support/suite.h"

#define LONGEST_MS 5000

static const struct {
    uint32_t failures, ceiling_ms;
} pauses[] = {{0, 50}, {1, 100}, {2, 200}, {6, 3200}, {7, LONGEST_MS}, {UINT32_MAX, LONGEST_MS}};

START_TEST(pauses_double_up_to_the_longest_and_spread_over_their_upper_half)
{
    uint32_t least_ms = UINT32_MAX;
    uint32_t most_ms = 0;
    for (int draw = 0; draw < 1000; draw++) {
        uint32_t pause_ms = backoff_ms(LONGEST_MS, pauses[_i].failures);
        least_ms = pause_ms < least_ms ? pause_ms : least_ms;
        most_ms = pause_ms > most_ms ? pause_ms : most_ms;
    }
    ck_assert_uint_ge(least_ms, pauses[_i].ceiling_ms / 2);
    ck_assert_uint_le(most_ms, pauses[_i].ceiling_ms);
    ck_assert_uint_gt(most_ms - least_ms, pauses[_i].ceiling_ms / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pauses_double_up_to_the_longest_and_spread_over_their_upper_half, 0,
                        sizeof pauses / sizeof *pauses);
}
