/* What is wrong with a sheet, and where. */
#include <stdio.h>

#include "engine/numbers.h"
#include "faults_memory/shortage.h"
#include "sheets/load.h"

static void assert_refused(struct files files, const char *expected)
{
    struct problem problem;
    ck_assert_ptr_null(try_loading(files, &problem));
    ck_assert_contains(problem.text, expected);
}

static const char *const in_one_sheet[][2] = {
    /* The header */
    {"", "e.csv:1:1: found no header with the column 'name'"},
    {"Bestiary\nmonster,health\norc,1", "e.csv:2:1: the header has no column 'name'"},
    {"name,health", "e.csv:1:1: a rulebook needs at least one entry"},
    {"name,helth\norc,", "e.csv:1:6: an enemy has no key 'helth'; did you mean 'health'? If the "
                         "column is your own, list it under this sheet's `ignore`"},
    {"name,Speed\norc,1", "no key 'Speed'; did you mean 'speed_mps'?"},
    {"name,Speed (km/h)\norc,1", "no key 'Speed (km/h)'; did you mean 'speed_mps'?"},
    {"name,Health [HP]\norc,1", "did you mean 'health'?"},
    {"name,HP\norc,1", "no key 'HP'; its keys are class, grid_weight, attack_priority, health,"},
    {"name,HP\norc,1", "extends. If the column is your own"},
    {"name,sight_m\norc,1", "no key 'sight_m'; did you mean 'brain.sight_m'?"},
    {"name,brain.sigth_m\norc,1", "did you mean 'brain.sight_m'?"},
    {"name,loot,xp,level,notes", "`ignore` in the rulebook. Also unknown: 'xp', 'notes'"},
    {"name,grid_weight,Grid Weight", "e.csv:1:18: the column 'grid_weight' appears twice"},
    {"imp,3\nname,health\norc,2", "e.csv:1:1: this enemy stands above the header"},
    {"imp,ranged\nname,class\norc,", "e.csv:1:1: this enemy stands above the header"},
    {"name,health\norc,2\nname,level\nimp,3", "e.csv:3:1: this header differs from the one on"},

    /* Rows */
    {"name,,health\norc,,1\nimp,x,1", "e.csv:3:5: column number 2 holds 'x' but has no heading"},
    {"name,health\norc,1\n,5", "e.csv:3:1: this row has values but no name"},
    {"name,health\norc,1\nTOTAL,1", "e.csv:3:1: 'TOTAL' looks like a row of totals"},
    {"name,attacks\norc,strike,shot", "e.csv:2:12: the header has 2 cells and this row has 3; put"},
    {"name,health,level\norc,1", "e.csv:2:5: the header has 3 cells and this row has 2"},
    {"name,tags\norc,\"big", "e.csv:2:5: this quote is never closed"},
    {"name\nb\norc\nOrc\nb", "e.csv:4:1: 'Orc' is already defined on line 3; names ignore"},
    {"name\nOgre: big", "e.csv:2:1: the name 'Ogre: big' holds '+' or ':'"},
    {"name\norc\xe9", "e.csv:2:4: this is not UTF-8 text"},

    /* Cells */
    {"name;health\norc;1,200", "e.csv:2:5: health '1,200' could be 1200 or 1.2"},
    {"name;health\norc;1,200\na;0,5\nb;0.5", "e.csv:2:5: health '1,200' could be"},
    {"name;radius_m\norc;1,200\nimp;0.5", "e.csv:2:5: radius_m must be from 0 to 50, not 1200"},
    {"name,health\norc,50%", "e.csv:2:5: health must be a number, not '50%'"},
    {"name,radius_m\norc,50%", "e.csv:2:5: radius_m must be a number, not '50%'"},
    {"name,health\norc,#DIV/0!", "e.csv:2:5: health holds the spreadsheet's error '#DIV/0!'"},
    {"name,health\n#REF!,1", "e.csv:2:1: name holds the spreadsheet's error '#REF!'"},
    {"name,tags\norc,#N/A", "e.csv:2:5: tags holds the spreadsheet's error '#N/A'"},
    {"name,tags\norc,#NV", "e.csv:2:5: tags holds the spreadsheet's error"},
    {"name,tags\norc,#NOM?", "e.csv:2:5: tags holds the spreadsheet's error"},
    {"name,tags\norc,Err:502", "e.csv:2:5: tags holds the spreadsheet's error"},
    {"name,Per Level Health\norc,10%", "per_level.health must be from 100% to 1000%, not 10%"},
    {"name,per_level.health\norc,0", "e.csv:2:5: per_level.health must be from 1 to 10, not 0"},
    {"name,brain\norc,2", "e.csv:2:5: brain must be one of true, false"},
    {"name,level\norc,2.5", "e.csv:2:5: level must be a whole number, not 2.5"},
    {"name,brain.healing\norc,150%", "e.csv:2:5: brain.healing must be from 0% to 100%, not 150%"},
    {"name,class\norc,rangd", "e.csv:2:5: class must be one of melee, ranged"},
    {"name,per_level\norc,2", "e.csv:2:5: per_level must be a mapping"},
    {"name,brain,brain.enabled\norc,true,true", "e.csv:2:5: this row gives both brain and"},
    {"name,attacks\norc,{use: shot", "e.csv:2:5: attacks has brackets or braces, but cannot be"},
    {"name;attacks\norc;{use: shot, dmage: 1}", "e.csv:2:5: an attack has no key 'dmage'"},
    {"name;tags\norc;[&loop [*loop]]", "e.csv:2:5: a tag must be one value"},
    {"name;tags\norc;a,b,c,d,e,f,g,h,i", "e.csv:2:5: an enemy may have at most 8 tags"},

    /* What shows only once all are read */
    {"name,attacks\nimp,\norc,strik", "e.csv:3:5: no attack is named 'strik'; did you mean"},
    {"name,extends\na,b\nb,a", "e.csv:2:3: 'a' extends itself: a -> b -> a"},
    {"name,movement,speed_mps\norc,static,2", "e.csv:2:12: 'orc' is static"},
    {"name,level,brain.attack_cost\norc,1,9", "e.csv:2:7: an attack_cost of 9 is more than"},
};

START_TEST(a_fault_names_its_cell)
{
    assert_refused((struct files){ENEMY_SHEET, in_one_sheet[_i][0], NULL}, in_one_sheet[_i][1]);
}
END_TEST

#define ORC "name,notes,level\norc,,1"

static const struct {
    struct files files;
    const char *problem;
} among_files[] = {
    {{IGNORING("note"), ORC, NULL}, "e.csv has no column 'note' to ignore; did you mean 'notes'?"},
    {{IGNORING("notes, loot"), ORC, NULL}, "rules.yaml:1:43: "},
    {{IGNORING("[notes]"), ORC, NULL}, "rules.yaml:1:36: a column to ignore must be one value"},
    {{"sheets: {enemies: e.csv}", ORC, NULL}, "rules.yaml:1:9: sheets must be a list, such as [{"},
    {{"sheets: [e.csv]", ORC, NULL}, "rules.yaml:1:10: each sheet names one file"},
    {{"sheets: [{enemies: e.csv, attacks: a.csv}]", ORC, NULL}, "each sheet names one file"},
    {{"sheets: [{enemys: e.csv}]", ORC, NULL}, "rules.yaml:1:11: a sheet has no key 'enemys'"},
    {{"sheets: [{enemies: e.XLSX}]", NULL, NULL}, "rules.yaml:1:20: a sheet must be CSV"},
    {{ENEMY_SHEET, NULL, NULL}, "e.csv: cannot be read"},
    {{ENEMY_SHEET "enemies: [imp]", "name\norc", NULL}, "rules.yaml:2:10: enemies must be a map"},
    {{ENEMY_SHEET "enemies: {orc: }", "name\norc", NULL}, "e.csv:2:1: 'orc' is already defined on"},
    {{ENEMY_SHEET "enemies: {orc: }", "name\nORC", NULL}, "rules.yaml; names ignore letter case"},
    {{ENEMY_SHEET "enemies: {a: {extends: ork}}", "name\norc", NULL}, "rules.yaml:2:24: no enemy"},
    {{BOTH_SHEETS, "name,level\norc,0", "name\njab"}, "e.csv:2:5: level must be"},
    {{BOTH_SHEETS, "name\norc", "name,min_reach_m\njab,9"}, "a.csv:2:5: 'jab' could never land"},
    {{BOTH_SHEETS, "name\norc", "name,use\njab,shot"}, "a.csv:1:6: an attack has no key 'use'"},
    {{BOTH_SHEETS, "name\norc", "name,power,power.area\njab,1,2"}, "a.csv:2:5: this row gives"},
    {{BOTH_SHEETS, "name,attacks\norc,jab", "name,weight\njab,1"}, "e.csv:2:5: 'orc' needs an"},
};

START_TEST(a_fault_names_the_file_that_has_it)
{
    assert_refused(among_files[_i].files, among_files[_i].problem);
}
END_TEST

START_TEST(a_huge_cell_or_sheet_is_refused)
{
    const char *cause[] = {"e.csv:2:5: this cell holds too much for tags",
                           "e.csv: is larger than 4 MiB"};
    FILE *file = fopen(scratch_path("e.csv"), "w");
    fputs("name,tags\norc,", file);
    for (int i = 0; i < (_i == 0 ? 600 : 2 << 20); i++)
        fputs("a;", file);
    fclose(file);
    assert_refused((struct files){.rules = ENEMY_SHEET}, cause[_i]);
}
END_TEST

START_TEST(sheets_and_merges_are_refused_for_want_of_memory_and_never_half_read)
{
    rulebook_release(load(BOTH_SHEETS "enemies: {a: &a {level: 2}, b: {<<: *a}}",
                          "Title\nname,attacks,brain.sight_m\norc,{use: jab},2", "name\njab"));
    const char *path = scratch_path("rules.yaml");
    struct shortage shortage = {0};
    do {
        struct problem problem = {""};
        shortage = (struct shortage){.first = shortage.first + 1, .length = 1};
        shortage_watch(&shortage);
        struct rulebook *rules = rulebook_load(path, &problem);
        bool loaded = rules;
        rulebook_release(rules);
        shortage_watch(NULL);
        ck_assert_msg(loaded != shortage_struck(&shortage), "at %ld", shortage.first);
        ck_assert_int_eq(shortage.blocks, 0);
        if (!loaded)
            ck_assert_contains(problem.text, "memory");
    } while (shortage_struck(&shortage));
    ck_assert_int_gt(shortage.first, 20);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_names_its_cell, 0, COUNT_OF(in_one_sheet));
    tcase_add_loop_test(tests, a_fault_names_the_file_that_has_it, 0, COUNT_OF(among_files));
    tcase_add_loop_test(tests, a_huge_cell_or_sheet_is_refused, 0, 2);
    tcase_add_test(tests, sheets_and_merges_are_refused_for_want_of_memory_and_never_half_read);
}
