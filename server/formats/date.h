/* Reads dates and times as programs and spreadsheets write them, whatever the process's locale. */
#pragma once

#include <stdint.h>

/* Unix times, each 0 if the text is no date from 1970 to 9999 when read that way. They differ only
 * for a date such as 01/02/2026. A time with no zone is in UTC. */
struct date_readings {
    int64_t day_first_s, month_first_s;
};

struct date_readings date_parse(const char *text);
