#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

/* The template starts on line 9. */
static struct rulebook *with_template(const char *parts, struct problem *problem)
{
    const char *text = format("enemies:\n"
                              "  goblin: {health: 3, tags: [goblinoid, minion]}\n"
                              "  chief: {health: 9, tags: [Goblinoid, leader], rarity: 5}\n"
                              "  king: {extends: chief, health: 20, tags: [royal]}\n"
                              "  wolf: {health: 4, tags: [beast, minion]}\n"
                              "difficulty:\n"
                              "  templates:\n"
                              "    band:\n"
                              "      %s\n",
                              parts);
    return rulebook_parse("f", text, strlen(text), problem);
}

START_TEST(a_family_is_the_first_tag_and_variants_inherit_it)
{
    struct problem problem;
    struct rulebook *rules = with_template("- {of: wolf}", &problem);
    ck_assert_msg(rules, "%s", problem.text);
    const struct baseline *baseline = &rules->difficulty.baseline;
    int goblinoid = baseline_type(baseline, "goblin")->family;
    ck_assert_int_eq(baseline_type(baseline, "king")->family, goblinoid);
    ck_assert_int_ne(baseline_type(baseline, "wolf")->family, goblinoid);
    ck_assert_double_eq(rarity_of(baseline_type(baseline, "king")), 5);
    ck_assert_double_eq(rarity_of(baseline_type(baseline, "wolf")), 1);
    rulebook_release(rules);
}
END_TEST

static const struct {
    const char *parts;
    bool mixes_families;
} sound[] = {
    {"[{of: leader, leads: true}, {of: minion, least: 2, most: 5}]", false},
    {"[{of: goblin}, {of: beast}]", true},
    {"[{of: goblin}, {of: beast, least: 0}]", false},
    /* The first two parts must leave the later ones their only types. */
    {"[{of: goblinoid}, {of: leader}, {of: chief}]", false},
    {"[{of: minion}, {of: leader}, {of: chief}, {of: goblin}]", true},
};

START_TEST(a_template_mixes_families_only_if_it_must)
{
    struct problem problem;
    struct rulebook *rules = with_template(sound[_i].parts, &problem);
    ck_assert_msg(rules, "%s", problem.text);
    ck_assert_int_eq(rules->difficulty.templates[0].mixes_families, sound[_i].mixes_families);
    rulebook_release(rules);
}
END_TEST

static const char *const mistakes[][3] = {
    {"- {of: leader}\n      - {of: minoin}", "f:10:", "named 'minoin'; did you mean 'minion'?"},
    {"- {of: cheif}", "f:9:", "did you mean 'chief'?"},
    {"[{of: minion, leads: true}, {of: leader}]", "f:9:", "the leader must be the strongest"},
    {"[{of: beast}, {of: wolf}]", "f:9:", "nothing can fill 'band'"},
    {"[{of: king, leads: true}, {of: chief, leads: true}]", "f:9:", "only one part"},
    {"- {of: king, leads: true, least: 0}", "f:9:", "cannot have a least of 0"},
    {"- {of: wolf, least: 3, most: 2}", "f:9:", "least (3) is more than most (2)"},
    {"- {of: wolf, least: 0}", "f:9:", "a part whose least is above 0"},
    {"[{of: wolf, least: 1000}, {of: goblin, least: 25}]", "f:9:", "needs at least 1025"},
    {"- {least: 2}", "f:9:", "needs `of`"},
    {"- {of: [wolf]}", "f:9:", "`of`"},
    {"- {of: wolf, mots: 2}", "f:9:", "did you mean 'most'?"},
    {"[]", "f:9:", "1 to 8 parts"},
    {"of: wolf", "f:9:", "a template"},
};

START_TEST(each_mistake_is_named_with_its_line)
{
    struct problem problem;
    ck_assert_ptr_null(with_template(mistakes[_i][0], &problem));
    ck_assert_contains(problem.text, mistakes[_i][1]);
    ck_assert_contains(problem.text, mistakes[_i][2]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_family_is_the_first_tag_and_variants_inherit_it);
    tcase_add_loop_test(tests, a_template_mixes_families_only_if_it_must, 0, COUNT_OF(sound));
    tcase_add_loop_test(tests, each_mistake_is_named_with_its_line, 0, COUNT_OF(mistakes));
}
