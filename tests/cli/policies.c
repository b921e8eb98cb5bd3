/* What `steady` and `lively` promise, in each scenario at each latency, over five seeds. */
#include "tool.h"

enum {
    SCENARIOS = 4,
    LATENCIES = 3
};

static const char *const scenarios[SCENARIOS] = {"still", "strafe", "dodge", "coop"};
static const char *const latencies[LATENCIES] = {"0", "100", "250"};

#define play(run, ...)                                                                         \
    succeeded(ringmaster("arena", example_scenario(scenarios[(run) / LATENCIES]), "--latency", \
                         latencies[(run) % LATENCIES], "--seeds", "5", __VA_ARGS__))

static void assert_no_rule_is_broken(const char *figures)
{
    ck_assert_double_eq(figure(figures, "cancelled_swings"), 0);
    ck_assert_double_eq(figure(figures, "cooldown_violations"), 0);
    ck_assert_double_eq(figure(figures, "frames_over_capacity"), 0);
    ck_assert_double_eq(figure(figures, "never_attacked"), 0);
}

static void assert_fair_within_capacity(const char *figures)
{
    assert_no_rule_is_broken(figures);
    ck_assert_double_le(figure(figures, "peak_grid_load"), 10);
    ck_assert_double_le(figure(figures, "peak_attack_load"), 10);
    ck_assert_double_le(figure(figures, "longest_wait_s"), 25);
}

START_TEST(fights_are_fair_busy_and_calm)
{
    const char *figures = play(_i, "--json");
    assert_fair_within_capacity(figures);
    ck_assert_double_ge(figure(figures, "hits_per_s"), 2);
    ck_assert_double_le(figure(figures, "target_switches_per_s"), 3);
    if (strcmp(scenarios[_i / LATENCIES], "coop") != 0)
        ck_assert_double_le(figure(figures, "slot_changes_per_s"), 4);
}
END_TEST

START_TEST(they_stay_fair_when_the_link_keeps_dropping)
{
    const char *figures = play(_i, "--json", "--cut-every", "3000");
    assert_fair_within_capacity(figures);
    ck_assert_double_ge(figure(figures, "resumes"), 20);
}
END_TEST

/* Against a still player two enemies hardly ever overlap under either policy, hence the allowance.
 */
static void assert_looks_alive(const char *lively, const char *steady)
{
    assert_fair_within_capacity(lively);
    ck_assert_double_le(figure(lively, "longest_wait_s"), 16);
    ck_assert_double_le(figure(lively, "longest_motionless_s"), 4);
    ck_assert_double_ge(figure(lively, "hits_per_s"), 0.9 * figure(steady, "hits_per_s"));
    ck_assert_double_le(figure(lively, "overlap"), figure(steady, "overlap") + 0.03);
    ck_assert_double_le(figure(lively, "slot_changes_per_s"), 4);
    ck_assert_double_le(figure(lively, "target_switches_per_s"), 3);
}

START_TEST(lively_fights_are_as_fair_and_look_alive)
{
    assert_looks_alive(play(_i, "--json", "--policy", "lively"), play(_i, "--json"));
}
END_TEST

START_TEST(they_look_alive_when_the_link_keeps_dropping)
{
    assert_looks_alive(play(_i, "--json", "--cut-every", "3000", "--policy", "lively"),
                       play(_i, "--json", "--cut-every", "3000"));
}
END_TEST

/* Nobody is hurt in these scenarios, so DDA only presses. */
START_TEST(loads_follow_a_rising_capacity)
{
    const char *figures = play(_i, "--json", "--stage", "with-dda");
    assert_no_rule_is_broken(figures);
    ck_assert_double_gt(figure(figures, "peak_grid_load"), 10);
}
END_TEST

START_TEST(loads_follow_a_falling_capacity)
{
    scratch_file(
        "dying.yaml",
        format("rules: %s\nstage: with-dda\nmortal: true\n"
               "enemies: EnemyMelee1:5+EnemyMelee3:2+EnemyRanged1:5+EnemyRanged2:2\n"
               "players: [{name: ann, moves: dodge, health: 200, damage: 0}]\nduration_s: 300\n",
               project_path("examples/paper.yaml")));
    struct daemon daemon = daemon_start((struct daemon_options){0});
    assert_no_rule_is_broken(
        succeeded(ringmaster("arena", "dying.yaml", "--server", daemon.address, "--latency",
                             latencies[_i], "--seeds", "5", "--json")));
    ck_assert_str_eq(query("SELECT count(*) FROM fight_history WHERE grid_capacity < 9.5"), "5\n");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fights_are_fair_busy_and_calm, 0, SCENARIOS * LATENCIES);
    tcase_add_loop_test(tests, they_stay_fair_when_the_link_keeps_dropping, 0,
                        SCENARIOS * LATENCIES);
    tcase_add_loop_test(tests, lively_fights_are_as_fair_and_look_alive, 0, SCENARIOS * LATENCIES);
    tcase_add_loop_test(tests, they_look_alive_when_the_link_keeps_dropping, 0,
                        SCENARIOS * LATENCIES);
    tcase_add_loop_test(tests, loads_follow_a_rising_capacity, 0, SCENARIOS * LATENCIES);
    tcase_add_loop_test(tests, loads_follow_a_falling_capacity, 0, LATENCIES);
}
