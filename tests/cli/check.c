#include <stdbool.h>

#include "tool.h"

START_TEST(the_papers_rulebook_is_sound)
{
    ck_assert_contains(succeeded(ringmaster("check", project_path("examples/paper.yaml"))),
                       "6 enemy types, 3 stages");
}
END_TEST

START_TEST(a_mistake_is_named_by_file_line_and_column)
{
    scratch_file("rules.yaml", "enemies:\n  goblin:\n    helth: 3\n");
    const char *errors = failed(ringmaster("check", "rules.yaml"));
    ck_assert_contains(errors, "rules.yaml:3:5: ");
    ck_assert_contains(errors, "'health'");
}
END_TEST

START_TEST(an_enemy_that_could_never_attack_gets_a_warning)
{
    scratch_file(
        "rules.yaml",
        "enemies: {giant: {grid_weight: 11}, boss: {grid_weight: 11, outside_budget: true}}");
    const char *output = succeeded(ringmaster("check", "rules.yaml"));
    ck_assert_contains(output, "warning: giant weighs 11");
    ck_assert_ptr_null(strstr(output, "boss"));
}
END_TEST

static const struct {
    const char *stage, *enemy, *warning;
} slips[] = {
    {"party_grid_capacity: 2", "grid_weight: 3",
     "orc weighs 3, more than the grid capacity of stage default (2)"},
    {"attack_capacity: 3", "attacks: [strike, {use: shot, weight: 4}]",
     "orc's shot weighs 4, more than the attack capacity of stage default (3)"},
    {"policy: bai", "class: ranged", "orc can never attack on stage default: its policy gives"},
    {"policy: ibai", "attacks: [{use: shot, min_reach_m: 16, reach_m: 30}]", "pursuit_ring_m"},
    {"", "movement: static, brain: {sight_m: 4}, attacks: [{use: shot, min_reach_m: 5}]",
     "orc notices players only within its sight_m"},
    {"", "attacks: [{use: strike, above_health: 0.6}, {use: shot, below_health: 0.4}]",
     "orc has no attack on a foe between 40% and 60% of its health"},
    {"", "attacks: [{use: strike, aims_at: self}, {use: shot, below_health: 0.5}]",
     "orc has no attack on a foe between 50% and 100% of its health"},
};

START_TEST(a_slip_gets_one_warning)
{
    scratch_file("rules.yaml", format("stages: {default: {%s}}\nenemies: {orc: {%s}, imp: }",
                                      slips[_i].stage, slips[_i].enemy));
    const char *output = succeeded(ringmaster("check", "rules.yaml"));
    ck_assert_contains(output, slips[_i].warning);
    ck_assert_ptr_null(strstr(strchr(output, '\n'), "warning"));
}
END_TEST

START_TEST(the_bestiary_gets_no_warning)
{
    const char *output = succeeded(ringmaster("check", project_path("examples/bestiary.yaml")));
    ck_assert_ptr_null(strstr(output, "warning"));
}
END_TEST

static const struct {
    const char *rules;
    bool suggests;
} policies[] = {
    {"", true},
    {"stages: {boss: {policy: ibai}}", true}, /* the built-in default has none */
    {"stages: {default: {policy: lively}, boss: }", true},
    {"stages: {default: {policy: steady}}", false},
    {"policy: steady", false},
    {"policy: lively\nstages: {boss: }", false},
};

START_TEST(lively_is_suggested_only_where_no_policy_was_chosen)
{
    scratch_file("rules.yaml", format("enemies: {orc: }\n%s", policies[_i].rules));
    const char *output = succeeded(ringmaster("check", "rules.yaml"));
    const char *second_line = strchr(output, '\n') + 1;
    if (policies[_i].suggests) {
        ck_assert_contains(second_line, "'policy: lively'");
        ck_assert_str_eq(strchr(second_line, '\n'), "\n");
    } else {
        ck_assert_str_eq(second_line, "");
    }
}
END_TEST

START_TEST(misuse_says_what_was_meant)
{
    ck_assert_contains(failed(ringmaster("chek")), "did you mean 'check'?");
    ck_assert_contains(failed(ringmaster("check")), "takes one RULEBOOK");
    ck_assert_contains(failed(ringmaster("arena", "a.yaml", "--seeds", "0")),
                       "--seeds takes a whole number from 1");
    ck_assert_contains(succeeded(ringmaster("arena", "--help")), "--latency MS");
}
END_TEST

static const struct {
    const char *baseline, *said;
} stale_baselines[] = {
    {"strengths: {orc: 1}, stats: {orc: 2}",
     "stale: orc's health times damage per second was 2 and is now 5"},
    {"strengths: {orc: 1}, stats: {orc: 5}", "stale: it lacks imp"},
    {"strengths: {orc: 1}, limit_slope: 1, stages: {default: {policy: kungfu}}",
     "stale: it never saw stage default under steady"},
    {"strengths: {orc: 1, imp: 1}", "note: the baseline records no stats"},
    {"strengths: {orc: 1, imp: 1}", "note: the baseline does not know how many players"},
};

START_TEST(a_baseline_that_is_behind_its_rulebook_is_named)
{
    scratch_file("rules.yaml", "{enemies: {orc: , imp: }, difficulty: {baseline: fitted.yaml}}");
    scratch_file("fitted.yaml",
                 format("{intercept: 0, strength_slope: 1, party_slope: -1, count_slope: 0, %s}",
                        stale_baselines[_i].baseline));
    ck_assert_contains(succeeded(ringmaster("check", "rules.yaml")), stale_baselines[_i].said);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_baseline_that_is_behind_its_rulebook_is_named, 0,
                        sizeof stale_baselines / sizeof *stale_baselines);
    tcase_add_test(tests, the_papers_rulebook_is_sound);
    tcase_add_test(tests, a_mistake_is_named_by_file_line_and_column);
    tcase_add_test(tests, an_enemy_that_could_never_attack_gets_a_warning);
    tcase_add_loop_test(tests, a_slip_gets_one_warning, 0, sizeof slips / sizeof *slips);
    tcase_add_test(tests, the_bestiary_gets_no_warning);
    tcase_add_loop_test(tests, lively_is_suggested_only_where_no_policy_was_chosen, 0,
                        sizeof policies / sizeof *policies);
    tcase_add_test(tests, misuse_says_what_was_meant);
}
