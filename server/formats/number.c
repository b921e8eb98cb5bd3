#include "formats/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/numbers.h"

#define DIGITS "0123456789"
#define NARROW_SPACE "\xe2\x80\xaf"
#define CURLY_APOSTROPHE "\xe2\x80\x99"

enum {
    MAX_LENGTH = 100,
    MAX_EXPONENT_DIGITS = 4,
};

/* The number as digits times a power of ten, a form that strtod reads alike in every locale. */
struct scan {
    const char *next;
    char digits[MAX_LENGTH + 1];
    size_t digit_count;
    long exponent;
};

static bool take(struct scan *scan, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(scan->next, word, length) != 0)
        return false;
    scan->next += length;
    return true;
}

static size_t take_digits(struct scan *scan)
{
    size_t count = strspn(scan->next, DIGITS);
    memcpy(scan->digits + scan->digit_count, scan->next, count);
    scan->digit_count += count;
    scan->next += count;
    return count;
}

static int take_sign(struct scan *scan)
{
    if (take(scan, "-"))
        return -1;
    take(scan, "+");
    return 1;
}

static bool take_group(struct scan *scan, const char *separator)
{
    const char *start = scan->next;
    if (take(scan, separator) && strspn(scan->next, DIGITS) == 3)
        return take_digits(scan) > 0;
    scan->next = start;
    return false;
}

/* A number must use the same thousands separator throughout. */
static void take_thousands(struct scan *scan, char decimal_mark)
{
    const char *const separators[] = {
        decimal_mark == '.' ? "," : ".", " ", "'", NARROW_SPACE, CURLY_APOSTROPHE,
    };
    size_t leading = scan->digit_count;
    if (leading == 0 || leading > 3 || scan->digits[0] == '0')
        return;
    for (size_t i = 0; i < COUNT_OF(separators) && scan->digit_count == leading; i++)
        while (take_group(scan, separators[i]))
            continue;
}

static bool take_exponent(struct scan *scan)
{
    if (!take(scan, "e") && !take(scan, "E"))
        return true;
    int sign = take_sign(scan);
    size_t count = strspn(scan->next, DIGITS);
    if (count == 0 || count > MAX_EXPONENT_DIGITS)
        return false;
    scan->exponent += sign * strtol(scan->next, NULL, 10);
    scan->next += count;
    return true;
}

static bool take_percent(struct scan *scan)
{
    return take(scan, "%") || take(scan, " %") || take(scan, NARROW_SPACE "%");
}

/* With few digits, they and the power of ten are both exact doubles, so one division rounds just as
 * strtod does, and is much quicker. */
static double magnitude_of(const struct scan *scan)
{
    if (FLT_EVAL_METHOD == 0 && scan->digit_count <= DBL_DIG && scan->exponent <= 0 &&
        scan->exponent >= -DBL_DIG) {
        double whole = 0;
        double divisor = 1;
        for (size_t i = 0; i < scan->digit_count; i++)
            whole = 10 * whole + (scan->digits[i] - '0');
        for (long i = scan->exponent; i < 0; i++)
            divisor *= 10;
        return whole / divisor;
    }
    char plain[2 * MAX_LENGTH];
    snprintf(plain, sizeof plain, "%se%ld", scan->digits, scan->exponent);
    return strtod(plain, NULL);
}

bool number_parse(const char *text, struct number_style style, double *value)
{
    if (strlen(text) > MAX_LENGTH)
        return false;

    struct scan scan = {.next = text};
    int sign = take_sign(&scan);
    take_digits(&scan);
    if (style.grouped)
        take_thousands(&scan, style.decimal_mark);
    if (take(&scan, style.decimal_mark == '.' ? "." : ","))
        scan.exponent -= (long)take_digits(&scan);
    if (scan.digit_count == 0 || !take_exponent(&scan))
        return false;
    if (style.percent && take_percent(&scan))
        scan.exponent -= 2;
    if (*scan.next)
        return false;

    double magnitude = magnitude_of(&scan);
    *value = magnitude == 0 ? 0 : sign * magnitude;
    return isfinite(magnitude);
}
