/* A program's options, declared once. Parsing, checking and help all follow from the list. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    EXIT_USAGE = 2
};

/* The values of a flag that may be repeated. */
struct words {
    const char *list[1024];
    size_t count;
};

/* Exactly one of the pointers to a value is set. A list of flags ends with a zeroed flag. */
struct flag {
    const char *name;
    const char *value_name;
    const char *help;
    bool *on;
    const char **text;
    struct words *words;
    int *number;
    double *real;
    double least, most;
};

/* Sets the flags, and returns the index of the first operand. --help prints `usage` and the flags.
 * It exits after that, or after a mistake, which it reports under the name argv[0]. */
int flags_parse(const char *usage, const struct flag *flags, int argc, char **argv);
