/* Writes a set of new files into a folder: all of them, or none. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct new_file {
    const char *name;
    const char *text;
    const char *purpose; /* for the caller to show */
};

/* Makes the folder, and any above it, if need be. It replaces no file. On failure it says why, and
 * removes all that it made. */
bool write_new_files(const char *folder, const struct new_file *files, size_t count);
