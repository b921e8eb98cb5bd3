/* What was wrong with a file that was accepted all the same. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Zeroed is empty. */
struct warnings {
    char *text; /* lines of `file: warning: cause`, or NULL */
    size_t length, capacity;
    bool out_of_memory; /* so some are missing */
};

__attribute__((format(printf, 3, 4))) void warnings_add(struct warnings *warnings, const char *path,
                                                        const char *cause, ...);

/* Adds to the end of the last warning. */
__attribute__((format(printf, 2, 3))) void warnings_extend(struct warnings *warnings,
                                                           const char *more, ...);

void warnings_free(struct warnings *warnings);
