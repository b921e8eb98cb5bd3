#include "formats/csv_numbers.h"

#include <string.h>

#include "formats/number.h"

static bool parse_in_range(const char *text, struct number_range range, char decimal_mark,
                           double *value)
{
    struct number_style style = {decimal_mark, .grouped = true, .percent = range.percent};
    return number_parse(text, style, value) && *value >= range.least && *value <= range.most;
}

struct readings read_both_ways(const char *text, struct number_range range)
{
    struct readings readings = {0};
    if (parse_in_range(text, range, '.', &readings.with_point))
        readings.marks |= MARK_POINT;
    if (!strpbrk(text, ".,")) {
        readings.with_comma = readings.with_point;
        readings.marks = readings.marks ? BOTH_MARKS : 0;
    } else if (parse_in_range(text, range, ',', &readings.with_comma)) {
        readings.marks |= MARK_COMMA;
    }
    return readings;
}

int readings_mark(struct readings readings)
{
    return readings.marks == BOTH_MARKS ? 0 : readings.marks;
}

bool readings_choose(struct readings readings, int file_marks, double *value)
{
    bool two = readings.marks == BOTH_MARKS && readings.with_point != readings.with_comma;
    int marks = two ? file_marks : readings.marks;
    if (marks == 0 || (two && marks == BOTH_MARKS))
        return false;
    *value = marks & MARK_POINT ? readings.with_point : readings.with_comma;
    return true;
}

bool readings_refuse(struct readings readings, struct csv_reader *reader, size_t cell,
                     const char *name)
{
    return csv_reader_refuse(reader, cell,
                             "%s '%s' could be %g or %g; leave out the thousands separator, or add "
                             "a fourth decimal",
                             name, csv_reader_text(reader, cell), readings.with_point,
                             readings.with_comma);
}
