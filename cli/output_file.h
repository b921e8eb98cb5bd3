/* A file that appears whole or not at all, so that a failed run leaves an older file intact. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

struct output_file {
    FILE *stream;
    const char *path;
    char draft[4096]; /* empty when writing straight to a device or pipe */
};

/* False, having said so, if writing to `path` would replace `input`. */
bool output_spares(const char *path, const char *input);

/* Both say why they failed. Closing keeps the file only if it was `written` in full. */
bool output_file_open(struct output_file *file, const char *path);
bool output_file_close(struct output_file *file, bool written);
