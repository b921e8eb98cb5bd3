/* What a sheet's rows become. */
#include <stdio.h>

#include "engine/numbers.h"
#include "formats/rulebook_section.h"
#include "sheets/load.h"

#define NEAR 1e-6

static const char *const savings[] = {
    "name,grid_weight,health,outside_budget,attacks,brain.rage_chance\n"
    "orc,2,1200.5,true,\"strike, shot\",0.25\nimp,,,,,\n",

    "\xef\xbb\xbfsep=;\r\nBestiary;;;;;;\r\n\r\n"
    "Name;Grid Weight;HEALTH;OutsideBudget;Attacks;Brain.Rage_Chance;\r\n"
    "orc;2;1.200,5;TRUE;strike, shot,;0,25;\r\nimp;;;;;;\r\n;;;;;;\r\n",

    "Attacks\nExported;today\n"
    "Brain rage-chance\tattacks\toutside budget\thealth\tGrid (weight)\tname\t\t\n"
    "25 %\tstrike|shot\tTRUE\t\"1,200.5\"\t2.0\t orc \t\t\n\t\t\t\t\t\t\t\n\t\t\t\t\timp\t\t\n\n",

    "name|grid_weight|health|outside_budget|attacks|brain.rage_chance\r"
    "imp|||||\r"
    "name|grid_weight|health|outside_budget|attacks|brain.rage_chance\r"
    "orc|2|1'200.5|yes|\"strike\nshot\"|2.5E-01",

    "name,grid_weight,health,outside_budget,attacks,brain.rage_chance\n"
    "or\ufeffc,2,12\ufeff00.5,true,\ufeff\"strike, shot\",0.25\nimp,,,,,\n",

    /* As LibreOffice saves in German and in French, and then with unformatted switches. */
    "Name;Grid Weight;Health;Outside Budget;Attacks;Brain;Brain Rage Chance;Speed (m/s)\n"
    "orc;2;1.200,5;WAHR;strike, shot;WAHR;25,0%;3,33333333333333\nimp;;;;;FALSCH;;\n",

    "Name;Grid Weight;Health;Outside Budget;Attacks;Brain;Brain Rage Chance\n"
    "orc;2;1\u202f200,5;VRAI;strike, shot;VRAI;25,0\u00a0%\nimp;;;;;FAUX;\n",

    "name,grid_weight,health,outside_budget,attacks,brain,brain.rage_chance,tags\n"
    "orc,2,1200.5,1,strike|shot,1,0.25,#1 foe!\nimp,,,0,,0,,#small\n",

    "name,grid_weight,health,outside_budget,attacks,brain\n"
    "orc,2,1 200.5,true,\"[strike, shot]\",{rage_chance: 0.25}\nimp,,,,,\n",
};

static void assert_orc_and_imp(struct rulebook *rules)
{
    const struct enemy_type *orc = rulebook_type(rules, "orc");
    const struct enemy_type *imp = rulebook_type(rules, "imp");
    ck_assert_uint_eq(rules->type_count, 2);
    ck_assert_int_eq(orc->grid_weight, 2);
    ck_assert_float_eq(orc->health, 1200.5F);
    ck_assert(orc->outside_budget && orc->brain.enabled);
    ck_assert_int_eq(orc->attack_count, 2);
    ck_assert_float_eq(orc->brain.rage_chance, 0.25F);
    ck_assert(imp->health == 10 && imp->attack_count == 1 && !imp->brain.enabled);
    rulebook_release(rules);
}

START_TEST(a_sheet_reads_alike_however_it_was_saved)
{
    assert_orc_and_imp(load(ENEMY_SHEET, savings[_i], NULL));
}
END_TEST

START_TEST(a_sheet_may_be_utf16)
{
    FILE *file = fopen(scratch_path("e.csv"), "wb");
    fputs("\xff\xfe", file);
    for (const char *letter = savings[0]; *letter; letter++)
        fprintf(file, "%c%c", *letter, 0);
    fclose(file);
    assert_orc_and_imp(load(ENEMY_SHEET, NULL, NULL));
}
END_TEST

static const struct {
    const char *sheet;
    double health, radius_m;
} numbers[] = {
    {"name;health;radius_m\norc;1,200;\nimp;0,5;", 1.2, 0.5},
    {"name;health;radius_m\norc;1,200;\nimp;0.5;", 1200, 0.5},
    {"name;health;radius_m\norc;1.200;0,75", 1200, 0.75},
    {"name;health;radius_m\norc;1,234,567;", 1234567, 0.5},
    {"name;health;radius_m\norc;;1,125", 10, 1.125},
    {"name;health;radius_m\norc;;1.125", 10, 1.125},
};

START_TEST(a_doubtful_number_goes_by_the_others_or_by_its_range)
{
    struct rulebook *rules = load(ENEMY_SHEET, numbers[_i].sheet, NULL);
    ck_assert_double_eq_tol(rulebook_type(rules, "orc")->health, numbers[_i].health, NEAR);
    ck_assert_double_eq_tol(rulebook_type(rules, "orc")->radius_m, numbers[_i].radius_m, NEAR);
    rulebook_release(rules);
}
END_TEST

START_TEST(rows_and_entries_mix)
{
    scratch_file("more.csv", "extends,name\nking,null\nnull,<<");
    struct rulebook *rules = load(
        "sheets: [{enemies: e.csv}, {attacks: a.csv}, {enemies: ./more.csv}]\n"
        "attacks: {jab: {damage: 7}}\n"
        "enemies: {base: {health: 4, tags: [old]}, king: {extends: orc, attacks: [hex, jab]}}\n"
        "difficulty: {templates: {court: [{of: king}, {of: green}]}}",
        "name,extends,tags,attacks\norc,base,green; big one,\"jab, {use: hex, damage: 9}\"",
        "name,weight,damage\nhex,2,3\nstrike,,5");
    const struct enemy_type *orc = rulebook_type(rules, "orc");
    ck_assert_int_eq(orc->tag_count, 3);
    ck_assert_str_eq(orc->tags[2], "big one");
    ck_assert_float_eq(orc->attacks[type_attack_index(orc, "hex")]->damage, 9);
    ck_assert_float_eq(orc->attacks[type_attack_index(orc, "jab")]->damage, 7);
    ck_assert_float_eq(rulebook_attack(rules, "hex")->damage, 3);
    ck_assert_float_eq(rulebook_attack(rules, "strike")->damage, 5);
    ck_assert_float_eq(rulebook_type(rules, "<<")->health, 4);
    rulebook_release(rules);
}
END_TEST

START_TEST(a_key_is_one_value_in_some_rows_and_a_mapping_in_others)
{
    struct rulebook *rules =
        load(BOTH_SHEETS,
             "name,brain.sight_m,brain,per_level.health\non,,TRUE,\nkeen,9,,110%\npawn,9,FALSE,",
             "name;power;power.level;power.damage\nplain;0,5;;\nscored;;2;1");
    ck_assert(rulebook_type(rules, "on")->brain.enabled);
    ck_assert(rulebook_type(rules, "keen")->brain.enabled);
    ck_assert_float_eq(rulebook_type(rules, "keen")->per_level.health, 1.1F);
    ck_assert(!rulebook_type(rules, "pawn")->brain.enabled);
    ck_assert_float_eq(rulebook_type(rules, "pawn")->brain.sight_m, 9);
    ck_assert_int_eq(rulebook_attack(rules, "plain")->power_ms, 500);
    ck_assert_int_eq(rulebook_attack(rules, "scored")->power_ms, 300);
    rulebook_release(rules);
}
END_TEST

static const char *headings_for(const struct field *fields)
{
    const char *header = "name";
    for (; fields->key; fields++) {
        header = format("%s,%s", header, fields->key);
        const struct shape *mapping = shape_form(fields->shape, SHAPE_MAPPING);
        for (size_t i = 0; mapping && mapping->fields[i].key; i++)
            header = format("%s,%s.%s", header, fields->key, mapping->fields[i].key);
    }
    return header;
}

/* Two keys that differed only in punctuation would be refused as one column given twice. */
START_TEST(every_key_has_a_column_of_its_own)
{
    rulebook_release(load(BOTH_SHEETS "enemies: {orc: }", headings_for(enemy_fields),
                          headings_for(ATTACK_FIELDS)));
}
END_TEST

START_TEST(ignored_columns_say_nothing)
{
    struct rulebook *rules = load(
        IGNORING("notes, drop_rate, rarity"),
        "Notes,name,Drop Rate,health,notes,Rarity\n\"a,\nb\",orc,\"0,5\",2.5,c,epic\nTo do,,,,,\n",
        NULL);
    ck_assert_uint_eq(rules->type_count, 1);
    ck_assert_float_eq(rules->types[0].health, 2.5F);
    rulebook_release(rules);
}
END_TEST

START_TEST(rows_do_not_leak_through_an_alias_of_their_section)
{
    struct rulebook *rules =
        load(ENEMY_SHEET "enemies: &none {}\nattacks: *none", "name\norc", NULL);
    ck_assert_ptr_null(rulebook_attack(rules, "orc"));
    rulebook_release(rules);
}
END_TEST

START_TEST(the_digest_follows_the_sheet)
{
    struct rulebook *first = load(ENEMY_SHEET, "name,health\norc,2\n", NULL);
    struct rulebook *same = load(ENEMY_SHEET, "name,health\r\norc,2\r\n", NULL);
    struct rulebook *other = load(ENEMY_SHEET, "name,health\norc,3\n", NULL);
    ck_assert_str_eq(first->digest, same->digest);
    ck_assert_str_ne(first->digest, other->digest);
    rulebook_release(first);
    rulebook_release(same);
    rulebook_release(other);
}
END_TEST

START_TEST(a_section_holds_4096_names_from_all_of_its_files)
{
    FILE *file = fopen(scratch_path("e.csv"), "w");
    fputs("name,extends,level\n", file);
    for (int i = 1; i < MAX_NAMES; i++)
        fprintf(file, "e%d,e%d,\n", i, i + 1);
    fprintf(file, "e%d,,7\n", MAX_NAMES);
    fclose(file);
    struct rulebook *rules = load(ENEMY_SHEET, NULL, NULL);
    ck_assert_int_eq(rulebook_type(rules, "e1")->level, 7);
    rulebook_release(rules);

    struct problem problem;
    ck_assert(!try_loading((struct files){.rules = ENEMY_SHEET "enemies: {orc: }"}, &problem));
    ck_assert_contains(problem.text, "e.csv:4097:1: there are more than 4096 enemies");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sheet_reads_alike_however_it_was_saved, 0, COUNT_OF(savings));
    tcase_add_test(tests, a_sheet_may_be_utf16);
    tcase_add_loop_test(tests, a_doubtful_number_goes_by_the_others_or_by_its_range, 0,
                        COUNT_OF(numbers));
    tcase_add_test(tests, rows_and_entries_mix);
    tcase_add_test(tests, a_key_is_one_value_in_some_rows_and_a_mapping_in_others);
    tcase_add_test(tests, every_key_has_a_column_of_its_own);
    tcase_add_test(tests, ignored_columns_say_nothing);
    tcase_add_test(tests, rows_do_not_leak_through_an_alias_of_their_section);
    tcase_add_test(tests, the_digest_follows_the_sheet);
    tcase_add_test(tests, a_section_holds_4096_names_from_all_of_its_files);
}
