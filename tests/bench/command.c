/* The benchmark runs and counts. How fast it finds the daemon is no business of a test. */
#include <stdlib.h>
#include <unistd.h>

#include "cli/tool.h"

/* The allocation counter is loaded ahead of AddressSanitizer, and passes each call on to it. */
static void allow_preloading(void)
{
    const char *options = getenv("ASAN_OPTIONS");
    setenv("ASAN_OPTIONS", format("%s:verify_asan_link_order=0", options ? options : ""), 1);
}

START_TEST(a_quick_run_gives_every_figure)
{
    allow_preloading();
    struct finished run = ringmaster("bench", "--quick", "--json");
    const char *json = succeeded(run);
    const char *const keys[] = {"cpu_vs_echo",        "growth_10x",    "p99_ms",
                                "lag_p99_ms",         "batched_us",    "second_us",
                                "coop_second_us",     "map_second_us", "unpaced_second_us",
                                "encounters_per_core"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        ck_assert_msg(figure(json, keys[i]) > 0, "%s in %s", keys[i], json);
    if (!strstr(run.errors, "redis-server is not installed")) {
        ck_assert_double_gt(figure(json, "step_vs_redis"), 0);
        ck_assert_double_gt(figure(json, "cpu_vs_redis"), figure(json, "step_vs_redis"));
    }

    ck_assert_double_ge(figure(json, "p99_ms"), figure(json, "lag_p99_ms"));
    ck_assert_double_gt(figure(json, "bytes_per_encounter"), 1024);
    ck_assert_double_gt(figure(json, "frame_bytes"), sizeof(float) * 17 * 3); /* positions */
    ck_assert_double_gt(figure(json, "bytes_in_per_second"), 10 * figure(json, "frame_bytes"));
    ck_assert_double_gt(figure(json, "bytes_per_second"), figure(json, "bytes_in_per_second"));
    ck_assert_double_gt(figure(json, "swings_per_second"), 1);
    ck_assert_double_eq(figure(json, "results_recorded"), 21); /* 625 encounters, for 1 s of 30 */
}
END_TEST

START_TEST(the_daemon_allocates_nothing_in_a_steady_frame)
{
    allow_preloading();
    const char *json = succeeded(
        ringmaster("bench", "--quick", "--only", "lock_step", "--seconds", "20", "--json"));
    /* Ten regular frames a second and some interim ones, but far from one for each step. */
    ck_assert_double_gt(figure(json, "allocation_frames"), 64 * 20 * 10);
    ck_assert_double_lt(figure(json, "allocation_frames"), 64 * 20 * 30);
    ck_assert_double_eq(figure(json, "allocations"), 0);
    ck_assert_double_eq(figure(json, "allocations_per_frame"), 0);
}
END_TEST

START_TEST(without_redis_that_comparison_is_skipped)
{
    setenv("PATH", scratch_path("nothing"), 1);
    struct finished run = ringmaster("bench", "--quick", "--only", "redis", "--json");
    ck_assert_contains(succeeded(run), "\"redis_us\": null");
    ck_assert_contains(run.errors, "redis-server is not installed");
}
END_TEST

START_TEST(callgrind_counts_the_sdk_and_leaves_its_profile)
{
    allow_preloading();
    ck_assert_int_eq(chdir(scratch_path(".")), 0);
    struct finished run = ringmaster("bench", "--quick", "--only", "sdk", "--json");
    const char *json = succeeded(run);
    if (strstr(run.errors, "skipping the counts of instructions"))
        return;
    ck_assert_double_gt(figure(json, "sdk_instructions_per_step"), 1000);
    ck_assert_int_eq(access("callgrind.out.sdk", R_OK), 0);
}
END_TEST

START_TEST(without_valgrind_the_counts_are_skipped)
{
    setenv("PATH", scratch_path("nothing"), 1);
    struct finished run = ringmaster("bench", "--quick", "--only", "rates", "--json");
    ck_assert_contains(succeeded(run), "\"instructions_144_vs_30\": null");
    ck_assert_contains(run.errors, "skipping the counts of instructions");
}
END_TEST

START_TEST(an_unknown_run_is_refused)
{
    ck_assert_contains(failed(ringmaster("bench", "--only", "fast")), "--only takes batched");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_quick_run_gives_every_figure);
    tcase_add_test(tests, the_daemon_allocates_nothing_in_a_steady_frame);
    tcase_add_test(tests, without_redis_that_comparison_is_skipped);
    tcase_add_test(tests, callgrind_counts_the_sdk_and_leaves_its_profile);
    tcase_add_test(tests, without_valgrind_the_counts_are_skipped);
    tcase_add_test(tests, an_unknown_run_is_refused);
}
