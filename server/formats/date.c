/* The C library does the calendar. The fields are split here, since Windows has no strptime. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for timegm */
#include "formats/date.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "engine/names.h"
#include "engine/numbers.h"
#include "formats/number.h"

#ifdef _WIN32
#define timegm _mkgmtime
#endif

#define DIGITS "0123456789"
#define NARROW_SPACE "\xe2\x80\xaf" /* newer spreadsheets put it before AM and PM */

/* A smaller number, from before 1973, is more likely some other count than a Unix time. */
#define LEAST_UNIX_S 1e8
#define LEAST_UNIX_MS (1000 * LEAST_UNIX_S)
#define END_OF_9999_S 253402300799

/* A spreadsheet's cell that has lost its format holds the days since the end of 1899. */
#define SHEET_DAY_OF_1970 25569
#define SHEET_DAY_OF_2000 36526
#define SHEET_DAY_OF_2100 73051

enum {
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S,
    SHORT_NAME = 3,
};

static const char *const months[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};

struct day {
    int year, month, day;
    bool may_swap; /* the text does not show which is the month */
};

static size_t common_length(const char *text, const char *lower_case)
{
    size_t length = 0;
    while (lower_case[length] && ascii_lower(text[length]) == lower_case[length])
        length++;
    return length;
}

static bool take(const char **next, const char *lower_case)
{
    size_t length = common_length(*next, lower_case);
    if (lower_case[length])
        return false;
    *next += length;
    return true;
}

static void skip_any(const char **next, const char *characters)
{
    do
        *next += strspn(*next, characters);
    while (take(next, NARROW_SPACE));
}

static bool take_digits(const char **next, size_t least, size_t most, int *value)
{
    size_t count = strspn(*next, DIGITS);
    if (count < least)
        return false;
    *value = 0;
    for (size_t i = 0; i < count && i < most; i++)
        *value = 10 * *value + *(*next)++ - '0';
    return true;
}

/* Its number from 1, or 0. A name may be cut short. */
static int take_name(const char **next, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t length = common_length(*next, names[i]);
        if (length >= SHORT_NAME) {
            *next += length;
            return (int)i + 1;
        }
    }
    return 0;
}

static bool take_year(const char **next, bool may_be_short, int *year)
{
    size_t digits = strspn(*next, DIGITS);
    if (digits != 4 && !(digits == 2 && may_be_short))
        return false;
    take_digits(next, digits, digits, year);
    if (digits == 2)
        *year += *year < 69 ? 2000 : 1900; /* as strptime has it */
    return true;
}

/* 2026-12-31, 2026/12/31 or 20261231. */
static bool take_year_first(const char **next, struct day *day)
{
    take_digits(next, 4, 4, &day->year);
    if (strspn(*next, DIGITS) == 4)
        return take_digits(next, 2, 2, &day->month) && take_digits(next, 2, 2, &day->day);
    const char separator[] = {**next, '\0'};
    return strspn(separator, "-/.") && take(next, separator) &&
           take_digits(next, 1, 2, &day->month) && take(next, separator) &&
           take_digits(next, 1, 2, &day->day);
}

/* 31.12.2026, 12/31/26 or 31-Dec-26. Not 26-12-31, which may begin with its year. */
static bool take_year_last(const char **next, struct day *day)
{
    if (!take_digits(next, 1, 2, &day->day))
        return false;
    const char separator[] = {**next, '\0'};
    skip_any(next, "-/. ");
    day->month = take_name(next, months, COUNT_OF(months));
    if (day->month) {
        skip_any(next, "-/., ");
        return take_year(next, true, &day->year);
    }
    day->may_swap = true;
    return strspn(separator, "-/.") && take_digits(next, 1, 2, &day->month) &&
           take(next, separator) && take_year(next, *separator != '-', &day->year);
}

static bool take_day(const char **next, struct day *day)
{
    if (take_name(next, weekdays, COUNT_OF(weekdays)))
        skip_any(next, ", ");
    if (strspn(*next, DIGITS) >= 4)
        return take_year_first(next, day);
    day->month = take_name(next, months, COUNT_OF(months));
    if (!day->month)
        return take_year_last(next, day);
    skip_any(next, ". ");
    if (!take_digits(next, 1, 2, &day->day))
        return false;
    skip_any(next, ", ");
    return take_year(next, false, &day->year);
}

/* 14:05, 14:05:09.250, 140509 or 2:05 PM. Parts of a second are dropped. */
static bool take_clock(const char **next, int *since_midnight_s)
{
    int hour = 0;
    int minute = 0;
    int second = 0;
    bool compact = strspn(*next, DIGITS) >= 4;
    if (!take_digits(next, 1, 2, &hour) ||
        ((compact || take(next, ":")) && !take_digits(next, 2, 2, &minute)))
        return false;
    if (compact ? strspn(*next, DIGITS) > 0 : take(next, ":")) {
        if (!take_digits(next, 2, 2, &second))
            return false;
        if (take(next, ".") || take(next, ","))
            *next += strspn(*next, DIGITS);
    }
    skip_any(next, " ");
    bool afternoon = take(next, "pm") || take(next, "p.m.");
    if (afternoon || take(next, "am") || take(next, "a.m.")) {
        if (hour > 12)
            return false;
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    *since_midnight_s = hour * HOUR_S + minute * MINUTE_S + second;
    return minute < 60 && second <= 60 && *since_midnight_s <= DAY_S;
}

/* Nothing, Z, UTC, +01, +0100 or GMT+01:00. Other names, such as CST, mean several zones. */
static bool take_zone(const char **next, int *ahead_s)
{
    skip_any(next, " ");
    if (take(next, "z"))
        return true;
    if (!take(next, "utc"))
        take(next, "gmt");
    bool behind = take(next, "-");
    if (!behind && !take(next, "+"))
        return true;
    int hours = 0;
    int minutes = 0;
    if (!take_digits(next, 1, 2, &hours) ||
        ((take(next, ":") || **next) && !take_digits(next, 2, 2, &minutes)))
        return false;
    *ahead_s = (behind ? -1 : 1) * (hours * HOUR_S + minutes * MINUTE_S);
    return hours <= 14 && minutes < 60;
}

static int64_t in_range(int64_t time_s)
{
    return time_s > 0 && time_s <= END_OF_9999_S ? time_s : 0;
}

static int64_t time_of(int year, int month, int day, int later_s)
{
    struct tm fields = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    int64_t midnight_s = timegm(&fields);
    /* timegm turns 30 February into a day of March. */
    bool exists = midnight_s >= 0 && fields.tm_mon == month - 1 && fields.tm_mday == day;
    return exists ? in_range(midnight_s + later_s) : 0;
}

static int64_t parse_number(const char *text)
{
    double number = 0;
    /* A spreadsheet that writes 1.79873E+12 has lost the hour. */
    if (strpbrk(text, "eE") ||
        !(number_parse(text, (struct number_style){'.', .grouped = true}, &number) ||
          number_parse(text, (struct number_style){',', .grouped = true}, &number)))
        return 0;
    if (number >= SHEET_DAY_OF_2000 && number < SHEET_DAY_OF_2100)
        return llround((number - SHEET_DAY_OF_1970) * DAY_S);
    double seconds = number >= LEAST_UNIX_MS ? number / 1000 : number;
    return seconds >= LEAST_UNIX_S && seconds <= END_OF_9999_S ? (int64_t)seconds : 0;
}

static bool take_time(const char **next, int *since_utc_midnight_s)
{
    const char *end_of_day = *next;
    int clock_s = 0;
    int ahead_s = 0;
    if (!take(next, "t"))
        skip_any(next, ", ");
    if (*next > end_of_day && strspn(*next, DIGITS) > 0 && !take_clock(next, &clock_s))
        return false;
    bool fine = take_zone(next, &ahead_s);
    *since_utc_midnight_s = clock_s - ahead_s;
    return fine;
}

struct date_readings date_parse(const char *text)
{
    const char *next = text;
    struct day day = {0};
    int later_s = 0;
    if (!take_day(&next, &day) || !take_time(&next, &later_s) || *next) {
        int64_t time_s = parse_number(text);
        return (struct date_readings){time_s, time_s};
    }
    int64_t time_s = time_of(day.year, day.month, day.day, later_s);
    int64_t swapped_s = day.may_swap ? time_of(day.year, day.day, day.month, later_s) : time_s;
    return (struct date_readings){time_s, swapped_s};
}
