#include "engine/numbers.h"
#include "formats/date.h"
#include "formats/fight_log.h"
#include "support/suite.h"

#define MIDNIGHT 1798675200  /* 2026-12-31T00:00:00Z */
#define AFTERNOON 1798725900 /* 2026-12-31T14:05:00Z */
#define SECOND_OF_JANUARY 1767312000
#define FIRST_OF_FEBRUARY 1769904000

static const struct {
    const char *text;
    int64_t time_s;
} spellings[] = {
    {"2026-12-31", MIDNIGHT},
    {"2026/12/31", MIDNIGHT},
    {"20261231", MIDNIGHT},
    {"31.12.2026", MIDNIGHT},
    {"31-Dec-26", MIDNIGHT},
    {"12/31/26 12:00 AM", MIDNIGHT},
    {"2026-12-30T24:00", MIDNIGHT},
    {"2026-12-31 14:05", AFTERNOON},
    {"2026-12-31T14:05:09.999Z", AFTERNOON + 9},
    {"2026-12-31T19:35:00+05:30", AFTERNOON},
    {"2026-12-31 09:05:00 -0500", AFTERNOON},
    {"2026-12-31 15:05:00+01", AFTERNOON},
    {"20261231T140500Z", AFTERNOON},
    {"12/31/2026 14:05", AFTERNOON},
    {"31/12/2026, 2:05:00\xe2\x80\xafpm", AFTERNOON},
    {"December 31, 2026 12:05 PM", AFTERNOON - 7200},
    {"Thu, 31 Dec 2026 14:05:00 GMT", AFTERNOON},
    {"1798725900", AFTERNOON},
    {"1798725900.25", AFTERNOON},
    {"1798725900999", AFTERNOON},
    {"46387", MIDNIGHT},
    {"46387,586805556", AFTERNOON},
    {"2024-02-29", 1709164800},

    {"2026-02-29", 0},
    {"2026-13-01", 0},
    {"2026-12-31 14:60", 0},
    {"2026-12-31 14:05 CST", 0},
    {"2026-12-311", 0},
    {"12/31/2026 14:05 PM", 0},
    {"26-12-31", 0},
    {"1969-12-31", 0},
    {"365", 0},
    {"1.79873E+12", 0},
    {"1798725900000000", 0},
    {"yesterday", 0},
};

START_TEST(a_date_is_read_however_it_is_spelt)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        struct date_readings date = date_parse(spellings[i].text);
        int64_t time_s = date.day_first_s ? date.day_first_s : date.month_first_s;
        ck_assert_msg(time_s == spellings[i].time_s, "%s was read as %lld", spellings[i].text,
                      (long long)time_s);
    }
}
END_TEST

static const struct {
    const char *second, *third;
    int64_t first_s;
} orders[] = {
    {"31/12/2026", "", FIRST_OF_FEBRUARY},
    {"12/31/2026", "2026-12-31", SECOND_OF_JANUARY},
    {"03/03/2026", "2026-12-31", 0},
    {"31/12/2026", "12/31/2026", 0},
};

START_TEST(the_whole_column_says_whether_the_day_comes_first)
{
    const char *text = format("player,enemies,difficulty,date\n"
                              "ann,orc,1,01/02/2026\nann,orc,1,%s\nann,orc,1,%s\n",
                              orders[_i].second, orders[_i].third);
    struct fight_log log;
    struct problem problem;
    ck_assert(fight_log_parse(&log, "f", text, strlen(text), &problem));
    ck_assert_int_eq(log.fights[0].played_at_s, orders[_i].first_s);
    ck_assert_int_gt(log.fights[1].played_at_s, 0);
    if (orders[_i].first_s)
        ck_assert_ptr_null(log.warnings.text);
    else
        ck_assert_contains(log.warnings.text, "date is left out of 1 row: '01/02/2026' on line 2 "
                                              "may have its day or its month first");
    fight_log_free(&log);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_date_is_read_however_it_is_spelt);
    tcase_add_loop_test(tests, the_whole_column_says_whether_the_day_comes_first, 0,
                        COUNT_OF(orders));
}
