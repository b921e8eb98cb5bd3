/* YAML's `<<`, in every kind of file that is read as YAML. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/numbers.h"
#include "formats/baseline_file.h"
#include "formats/rulebook_file.h"
#include "formats/yaml_file.h"
#include "support/suite.h"

static struct problem problem;

static struct rulebook *parse(const char *text)
{
    return rulebook_parse("f", text, strlen(text), &problem);
}

/* The pairs of the mapping under `it`, as "key=value ". */
static const char *pairs_of_it(const char *text)
{
    struct yaml_file file;
    ck_assert_msg(yaml_file_parse(&file, "f", text, strlen(text), &problem), "%s", problem.text);
    const yaml_node_t *it = yaml_find(&file, file.root, "it");
    const char *pairs = "";
    for (size_t i = 0; i < yaml_count(it); i++)
        pairs = format("%s%s=%s ", pairs, yaml_text(yaml_key_at(&file, it, i)),
                       yaml_text(yaml_value_at(&file, it, i)));
    yaml_file_close(&file);
    return pairs;
}

#define BASES "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\n"

static const char *const merges[][2] = {
    {BASES "it: {<<: *a}", "x=1 y=1 "},
    {BASES "it: {<<: *a, y: 9}", "y=9 x=1 "},
    {BASES "it:\n  Y: 9\n  <<: *a", "Y=9 x=1 "},
    {BASES "it: {<<: [*a, *b]}", "x=1 y=1 z=2 "},
    {BASES "it: {<<: [*b, *a, *b]}", "y=2 z=2 x=1 "},
    {BASES "c: &c {<<: *a, x: 3}\nit: {<<: [*c, *b]}", "x=3 y=1 z=2 "},
    {BASES "both: &both [*a, *b]\nit: {<<: *both}", "x=1 y=1 z=2 "},
    {BASES "it: {<<: {<<: *b, z: 4}}", "z=4 y=2 "},
    {BASES "it: {!!merge <<: *a}", "x=1 y=1 "},
    {BASES "it: {<<: []}", ""},
    {BASES "c: {<<: *a, x: 3}\nit: *a", "x=1 y=1 "},
    {"it: {own: &own {x: 1}, <<: *own}", "own= x=1 "},
    {"<<: {it: {x: 1}}", "x=1 "},
    {"it: {'<<': 1, \"<<\": 2, x: <<}", "<<=1 <<=2 x=<< "},
    {"{\"it\": {\"<<\": {\"x\": 1}}}", "<<= "},
};

START_TEST(own_keys_win_and_then_earlier_ones)
{
    ck_assert_str_eq(pairs_of_it(merges[_i][0]), merges[_i][1]);
}
END_TEST

START_TEST(a_rulebook_merges_entries_settings_and_sections)
{
    struct rulebook *rules = parse("stages:\n"
                                   "  cave: &cave {grid_capacity: 3, attack_capacity: 4}\n"
                                   "  pit: {<<: *cave, grid_capacity: 5}\n"
                                   "enemies:\n"
                                   "  <<: {imp: {health: 2}, ORC: {health: 99}}\n"
                                   "  orc: &orc {health: 7, brain: &wits {sight_m: 9}}\n"
                                   "  chief: {<<: *orc, brain: {<<: *wits, patrol_m: 1}}\n");
    ck_assert_msg(rules, "%s", problem.text);
    ck_assert_int_eq(rulebook_stage(rules, "pit")->capacity.grid, 5);
    ck_assert_int_eq(rulebook_stage(rules, "pit")->capacity.attack, 4);
    ck_assert_uint_eq(rules->type_count, 3);
    ck_assert_float_eq(rulebook_type(rules, "imp")->health, 2);
    const struct enemy_type *chief = rulebook_type(rules, "chief");
    ck_assert(chief->health == 7 && chief->brain.sight_m == 9 && chief->brain.patrol_m == 1);
    rulebook_release(rules);
}
END_TEST

START_TEST(a_baseline_merges)
{
    const char *text = "<<: {intercept: 3, strength_slope: 1, party_slope: -1, count_slope: 0}\n"
                       "strengths: &all {orc: 2, imp: 1}\nstats: {<<: *all, orc: 5}";
    struct baseline baseline;
    ck_assert_msg(baseline_parse(&baseline, "f", text, strlen(text), &problem), "%s", problem.text);
    ck_assert_double_eq(baseline.intercept, 3);
    ck_assert(baseline.types[0].fitted_stats == 1 && baseline.types[1].fitted_stats == 5);
    baseline_free(&baseline);
}
END_TEST

static const char *const faults[][2] = {
    {"attacks: {jab: &jab {damage: 2}}\nenemies: {orc: {<<: *jab}}",
     "f:1:22: an enemy has no key 'damage'"},
    {"enemies: {orc: {<<: {health: 1, Health: 2}}}", "f:1:33: 'Health' is already set"},
    {"enemies: {orc: {<<: {level: 1}, level: 2, level: 3}}", "f:1:43: 'level' is already set"},
    {"enemies: {orc: {'<<': {health: 1}}}", "f:1:17: an enemy has no key '<<'"},
    {"enemies:\n  imp: &imp {}\n  orc: {<<: imp}", "f:3:9: '<<' takes a mapping or a list"},
    {"enemies:\n  imp: &imp {}\n  orc: {<<: [[*imp]]}", "f:3:9: '<<' takes a mapping or a list"},
    {"enemies:\n  orc:\n    <<:", "f:3:5: '<<' takes a mapping or a list"},
    {"enemies:\n  orc:\n    <<: {}\n    <<: {}", "f:4:5: '<<' is already set on line 3"},
    {"enemies:\n  orc: &orc {<<: *orc}", "f:2:14: '<<' cannot merge the mapping on line 2"},
    {"enemies: &all\n  orc: {<<: [{}, *all]}", "f:2:9: '<<' cannot merge the mapping on line 1"},
    {"enemies: {<<: &list [{<<: *list}]}", "f:1:23: '<<' cannot merge the mapping on line 1"},
    {"enemies: {orc: {<<: {[a]: 1}}}", "f:1:22: a key must be a word"},
};

START_TEST(a_fault_is_refused_where_it_was_written)
{
    ck_assert_ptr_null(parse(faults[_i][0]));
    ck_assert_contains(problem.text, faults[_i][1]);
}
END_TEST

static char *text;
static size_t size;

START_TEST(a_long_chain_that_doubles_at_each_link_stays_small)
{
    FILE *to = open_memstream(&text, &size);
    fputs("m0: &m0 {x: 1}\n", to);
    for (int i = 1; i < 1000; i++)
        fprintf(to, "m%d: &m%d {<<: [*m%d, *m%d]}\n", i, i, i - 1, i - 1);
    fputs("it: *m999", to);
    fclose(to);
    ck_assert_str_eq(pairs_of_it(text), "x=1 ");
    free(text);
}
END_TEST

START_TEST(merges_that_multiply_a_file_are_refused)
{
    static const char *const large[][3] = {{"{", "key", "}"}, {"[", "{}, #", "]"}};
    FILE *to = open_memstream(&text, &size);
    fprintf(to, "- &large %s", large[_i][0]);
    for (int i = 0; i < 1000; i++)
        fprintf(to, " %s%d,\n", large[_i][1], i);
    fprintf(to, " %s\n", large[_i][2]);
    for (int i = 0; i < 1000; i++)
        fputs("- <<: *large\n", to);
    fclose(to);
    ck_assert_ptr_null(parse(text));
    ck_assert_contains(problem.text, "f:1502:3: the file's merges involve more than 500000 keys");
    free(text);
}
END_TEST

START_TEST(the_deepest_file_merges)
{
    const char *nested = "{x: 1}";
    for (int depth = 2; depth < MAX_DEPTH; depth++)
        nested = format("{<<: %s}", nested);
    ck_assert_str_eq(pairs_of_it(format("it: %s", nested)), "x=1 ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, own_keys_win_and_then_earlier_ones, 0, COUNT_OF(merges));
    tcase_add_test(tests, a_rulebook_merges_entries_settings_and_sections);
    tcase_add_test(tests, a_baseline_merges);
    tcase_add_loop_test(tests, a_fault_is_refused_where_it_was_written, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_long_chain_that_doubles_at_each_link_stays_small);
    tcase_add_loop_test(tests, merges_that_multiply_a_file_are_refused, 0, 2);
    tcase_add_test(tests, the_deepest_file_merges);
}
