/* A group's text, which people type and the store keeps. */
#include <stdlib.h>

#include "engine/difficulty/group.h"
#include "engine/numbers.h"
#include "support/suite.h"

static const char *text_of(struct group *group)
{
    char *text = group_text(group);
    const char *kept = format("%s", text);
    free(text);
    group_free(group);
    return kept;
}

static const struct {
    const char *typed, *canonical;
} spellings[] = {
    {"goblin:3@12", "goblin:3@12"},
    {"goblin:1@12", "goblin:1@12"},
    {" goblin : 03 @ 012 + bat ", "bat+goblin:3@12"},
    {"Orc:1@10+orc:2@9+ORC+orc:4@10", "Orc+Orc:2@9+Orc:5@10"},
    {"orc:1000000@1000", "orc:1000000@1000"},
    {"orc@home+orc@2:1@3", "orc@2:1@3+orc@home"},
};

START_TEST(every_spelling_of_a_group_has_one_text)
{
    struct group group = {0};
    ck_assert_pstr_eq(group_parse(&group, spellings[_i].typed, strlen(spellings[_i].typed)), NULL);
    ck_assert_str_eq(text_of(&group), spellings[_i].canonical);
}
END_TEST

static const struct {
    const char *typed, *fault;
} mistakes[] = {
    {"orc:2@0", "a level that is not a whole number from 1 to 1000"},
    {"orc:2@1001", "a level"},
    {"orc:2@4294967297", "a level"},
    {"orc:2@", "a level"},
    {"orc:2@-1", "a level"},
    {"orc:2@1.5", "a level"},
    {"orc:2@3@4", "a level"},
    {"orc:@3", "a count"},
    {":2@3", "lacks an enemy's name"},
};

START_TEST(a_bad_level_is_refused)
{
    struct group group = {0};
    const char *fault = group_parse(&group, mistakes[_i].typed, strlen(mistakes[_i].typed));
    ck_assert_ptr_nonnull(fault);
    ck_assert_contains(fault, mistakes[_i].fault);
}
END_TEST

START_TEST(a_full_tally_counts_a_new_level_as_the_nearest)
{
    struct group group = {0};
    group_tally(&group, "zombie", 1, 10);
    group_tally(&group, "zombie", 1, 20);
    for (uint32_t i = 0; group.kinds < MAX_GROUP_KINDS; i++)
        group_tally(&group, i % 2 ? "ant" : "bat", 1, 1 + i / 2);
    group_tally(&group, "zombie", 2, 3);
    group_tally(&group, "zombie", 10, 14);
    group_tally(&group, "zombie", 100, 16);
    group_tally(&group, "zombie", 1000, 99);
    group_tally(&group, "yeti", 1, 1);
    const char *text = text_of(&group);
    ck_assert_str_eq(strstr(text, "bat:1@511+"), "bat:1@511+zombie:13@10+zombie:1101@20");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_spelling_of_a_group_has_one_text, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_bad_level_is_refused, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_full_tally_counts_a_new_level_as_the_nearest);
}
