#include <stdio.h>
#include <stdlib.h>

#include "engine/numbers.h"
#include "formats/number.h"
#include "support/suite.h"

static struct number_style spreadsheet(char decimal_mark)
{
    return (struct number_style){decimal_mark, .grouped = true, .percent = true};
}

static const struct {
    const char *text;
    char decimal_mark;
    double value;
} numbers[] = {
    {"0.0735", '.', 0.0735},   {"0,0735", ',', 0.0735},
    {"7.35%", '.', 0.0735},    {"7,35 %", ',', 0.0735},
    {"7.35E-02", '.', 0.0735}, {"+.5", '.', 0.5},
    {"-2.", '.', -2},          {"4,742", '.', 4742},
    {"4,742", ',', 4.742},     {"1.234.567,5", ',', 1234567.5},
    {"1 234,5", ',', 1234.5},  {"1'234.5", '.', 1234.5},
};

START_TEST(every_spelling_gives_the_exact_value)
{
    double value = 0;
    ck_assert(number_parse(numbers[_i].text, spreadsheet(numbers[_i].decimal_mark), &value));
    ck_assert_double_eq(value, numbers[_i].value);
}
END_TEST

static const char *const not_numbers[] = {
    "",    ".",     "-",      "NaN",      "inf",       "0x10",  "1e", "1e999",
    "2,5", "0,742", "1,2345", "1234,567", "1,234 567", "1.2.3", "5m",
};

START_TEST(anything_else_is_no_number)
{
    double value = 0;
    ck_assert(!number_parse(not_numbers[_i], spreadsheet('.'), &value));
}
END_TEST

START_TEST(a_plain_number_has_no_groups_or_percent_sign)
{
    double value = 0;
    ck_assert(!number_parse("1,000", PLAIN_NUMBER, &value));
    ck_assert(!number_parse("50%", PLAIN_NUMBER, &value));
    ck_assert(!number_parse(format("%0200d", 1), PLAIN_NUMBER, &value));
}
END_TEST

/* Fight logs' digests cover these bits. */
START_TEST(every_length_of_number_rounds_as_strtod_does)
{
    uint64_t digits = 1;
    for (int i = 0; i < 5000; i++) {
        digits = digits * 6364136223846793005U + 1442695040888963407U;
        char text[64];
        snprintf(text, sizeof text, "%llue-%d", (unsigned long long)(digits >> i % 60), i % 23);
        double value = 0;
        if (!number_parse(text, PLAIN_NUMBER, &value) || value != strtod(text, NULL))
            ck_abort_msg("%s was read as %.17g", text, value);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_length_of_number_rounds_as_strtod_does);
    tcase_add_loop_test(tests, every_spelling_gives_the_exact_value, 0, COUNT_OF(numbers));
    tcase_add_loop_test(tests, anything_else_is_no_number, 0, COUNT_OF(not_numbers));
    tcase_add_test(tests, a_plain_number_has_no_groups_or_percent_sign);
}
