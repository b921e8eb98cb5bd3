/* The columns of a fight log that no log is refused for. */
#include "engine/numbers.h"
#include "formats/fight_log.h"
#include "support/suite.h"

#define HEADER "player;enemies;difficulty;"
#define ROW "\nann;orc;1;"

static struct fight_log fights;

/* Returns the warnings. */
static const char *parse(const char *text)
{
    struct problem problem;
    fight_log_free(&fights);
    ck_assert_msg(fight_log_parse(&fights, "f", text, strlen(text), &problem), "%s", problem.text);
    return fights.warnings.text ? fights.warnings.text : "";
}

static const char *context_of(size_t row)
{
    struct fact room[MAX_FACTS];
    struct context context = fight_context(&fights, &fights.fights[row], room);
    const char *text = format("%g", context.start_health);
    for (size_t i = 0; i < context.count; i++) {
        const struct fact *fact = &context.facts[i];
        text = *fact->word ? format("%s %s='%s'", text, fact->name, fact->word)
                           : format("%s %s=%g", text, fact->name, fact->number);
    }
    return text;
}

START_TEST(every_detail_is_read_and_may_be_empty)
{
    ck_assert_str_eq(parse("Context.Class;LABEL;" HEADER
                           "Date;Outcome;Stage;Party_Size;Start_Health;context.floor;id\n"
                           "mage;Room 3;ann;orc;1;2026-12-31;Wipe;cave;4;85%;-2,5;x\n"
                           ";;ann;orc;1;;;;;;;"),
                     "");
    const struct fight_row *full = &fights.fights[0];
    ck_assert_str_eq(full->id, "x");
    ck_assert_str_eq(full->stage, "cave");
    ck_assert_str_eq(full->label, "Room 3");
    ck_assert_int_eq(full->outcome, OUTCOME_DEFEAT);
    ck_assert_int_eq(full->party_size, 4);
    ck_assert_int_eq(full->played_at_s, 1798675200);
    ck_assert_str_eq(context_of(0), "0.85 Class='mage' floor=-2.5");

    const struct fight_row *empty = &fights.fights[1];
    ck_assert(!*empty->stage && !*empty->label && !empty->outcome && !empty->party_size &&
              !empty->played_at_s);
    ck_assert_str_eq(context_of(1), "0");
}
END_TEST

#define LONG_NAME "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static const struct {
    const char *column, *good, *bad, *fault;
} faults[] = {
    {"date", "2026-12-31", "soon", "is not a date such as 2026-12-31"},
    {"outcome", "won", "draw", "is not victory, defeat or abandoned"},
    {"stage", "cave", LONG_NAME, "is longer than 63 bytes"},
    {"label", LONG_NAME, "a\tb", "holds a control character"},
    {"party_size", "16", "17", "is not a whole number from 1 to 16"},
    {"party_size", "2.0", "2.5", "is not a whole number from 1 to 16"},
    {"start_health", "0,5", "85", "is not a number from 0 to 1, or 0% to 100%"},
    {"context.gold", "12", "N/A", "is not a number from -1e12 to 1e12"},
    {"context.gold", "12", "1e13", "is not a number from -1e12 to 1e12"},
    {"context.gold", "12", "4,742", "may have a decimal mark or a thousands separator"},
    {"context.class", "none", LONG_NAME, "is longer than 63 bytes"},
};

START_TEST(a_cell_that_cannot_be_read_is_left_out_with_one_warning)
{
    const char *warnings = parse(format(HEADER "%s" ROW "%s" ROW "%s" ROW "%s", faults[_i].column,
                                        faults[_i].good, faults[_i].bad, faults[_i].bad));
    ck_assert_contains(warnings, format("f: warning: %s is left out of 2 rows: '%c",
                                        faults[_i].column, *faults[_i].bad));
    ck_assert_contains(warnings, format("' on line 3 %s", faults[_i].fault));
    ck_assert_str_eq(strchr(warnings, '\n'), "\n");
    const struct fight_row *row = &fights.fights[2];
    ck_assert(!*row->stage && !*row->label && !row->outcome && !row->party_size &&
              !row->played_at_s);
    ck_assert_str_eq(context_of(2), "0");
}
END_TEST

START_TEST(a_word_among_numbers_makes_words_of_them_and_says_so)
{
    ck_assert_contains(parse(HEADER "context.floor" ROW "1" ROW "2" ROW "boss"),
                       "context.floor is read as words, though 2 of its cells are numbers, "
                       "because 'boss' on line 4 is not");
    ck_assert_str_eq(context_of(0), "0 floor='1'");

    ck_assert_str_eq(parse(HEADER "context.gun" ROW "1911" ROW "none" ROW "uzi" ROW "colt"), "");
    ck_assert_str_eq(context_of(1), "0 gun='none'");
}
END_TEST

START_TEST(a_fact_takes_the_decimal_mark_of_the_file)
{
    parse(HEADER "context.gold" ROW "4,742\nann;orc;0.5;1,5");
    ck_assert_str_eq(context_of(0), "0 gold=4742");
    ck_assert_str_eq(context_of(1), "0 gold=1.5");
    parse(HEADER "context.gold" ROW "4,742" ROW "1,5");
    ck_assert_str_eq(context_of(0), "0 gold=4.742");
}
END_TEST

START_TEST(a_fact_does_not_change_how_a_party_is_read)
{
    parse(HEADER "party;context.luck\nann;orc;0.5;4,742;0,5");
    ck_assert_double_eq(fights.fights[0].party, 4742);
}
END_TEST

START_TEST(ignored_columns_are_named_together)
{
    ck_assert_str_eq(parse(HEADER
                           "data;players;;label;Label;context_class;context.;Start Health" ROW
                           "1;2;3;4;5;6;7;8"),
                     "f: warning: ignored columns: 'data' (did you mean 'date'?), 'players', "
                     "number 6 (it has no name), 'Label' (the first of that name is read), "
                     "'context_class' (did you mean 'context.class'?), 'context.' (its name is "
                     "empty), 'Start Health' (did you mean 'start_health'?)\n");
    ck_assert_str_eq(fights.fights[0].label, "4");
}
END_TEST

START_TEST(a_seventeenth_fact_is_ignored)
{
    const char *header = HEADER "state";
    const char *row = ROW "x";
    for (int i = 1; i <= MAX_FACTS + 1; i++) {
        header = format("%s;context.c%d", header, i);
        row = format("%s;%d", row, i);
    }
    ck_assert_contains(parse(format("%s%s", header, row)),
                       "?), 'context.c17' (a log has at most 16 context columns)\n");
    ck_assert_str_eq(strstr(context_of(0), "c15"), "c15=15 c16=16");
}
END_TEST

START_TEST(abandoned_fights_are_counted_and_left_out)
{
    ck_assert_str_eq(parse(HEADER "outcome" ROW "win" ROW "Abandoned" ROW "quit" ROW "" ROW "loss"),
                     "f: warning: 2 abandoned fights are left out, the first on line 3\n");
    ck_assert_uint_eq(fights.count, 3);
    ck_assert_uint_eq(fights.abandoned, 2);
    ck_assert_uint_eq(fights.fights[1].line, 5);
    ck_assert_uint_eq(fights.fights[2].line, 6);
}
END_TEST

START_TEST(a_joined_log_may_have_its_details_elsewhere)
{
    ck_assert_contains(parse(HEADER "stage;label" ROW "cave;a\n" HEADER "label;stage" ROW
                                    "b;pit\n" HEADER "outcome;label" ROW "won;c"),
                       "the header on line 5 has other columns than the first");
    ck_assert_str_eq(fights.fights[1].stage, "pit");
    ck_assert_str_eq(fights.fights[2].stage, "");
    ck_assert_str_eq(fights.fights[2].label, "c");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_detail_is_read_and_may_be_empty);
    tcase_add_loop_test(tests, a_cell_that_cannot_be_read_is_left_out_with_one_warning, 0,
                        COUNT_OF(faults));
    tcase_add_test(tests, a_word_among_numbers_makes_words_of_them_and_says_so);
    tcase_add_test(tests, a_fact_takes_the_decimal_mark_of_the_file);
    tcase_add_test(tests, a_fact_does_not_change_how_a_party_is_read);
    tcase_add_test(tests, ignored_columns_are_named_together);
    tcase_add_test(tests, a_seventeenth_fact_is_ignored);
    tcase_add_test(tests, abandoned_fights_are_counted_and_left_out);
    tcase_add_test(tests, a_joined_log_may_have_its_details_elsewhere);
}
