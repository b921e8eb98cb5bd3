/* Counting a program's instructions with valgrind's callgrind.
 *
 * Each call of a chosen function, the mark, ends one part of the profile. The program is made to
 * call it three times: as it starts, when it is warm, and when it has done. The last part counts.
 */
#pragma once

#include <stdint.h>

#include "cli/bench/folder.h"

struct callgrind_command {
    char mark[64], output[PATH_SIZE + 32];
    const char *words[8]; /* to go before the program's own, and ended by NULL */
};

void callgrind_command(struct callgrind_command *command, const char *mark, const char *profile);

struct instructions {
    uint64_t all;
    uint64_t in_sdk; /* in the program's calls of the SDK, with all that those call */
};

/* These two read the last part, once the program has ended. Each prints the cause of a failure. */
bool callgrind_collect(const char *profile, struct instructions *instructions);
bool callgrind_keep(const char *profile, const char *copy_path);
