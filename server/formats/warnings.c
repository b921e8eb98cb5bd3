#include "formats/warnings.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "formats/problem.h"

enum {
    PIECE_SIZE = 2048
};

/* Writes the piece from `at`, and ends the line. */
static void write_at(struct warnings *warnings, size_t at, char *piece)
{
    make_printable(piece);
    size_t length = at + strlen(piece) + 1;
    if (warnings->out_of_memory || !ARRAY_RESERVE(warnings->text, warnings->capacity, length + 1)) {
        warnings->out_of_memory = true;
        return;
    }
    snprintf(warnings->text + at, warnings->capacity - at, "%s\n", piece);
    warnings->length = length;
}

void warnings_add(struct warnings *warnings, const char *path, const char *cause, ...)
{
    char piece[PIECE_SIZE];
    size_t used = (size_t)snprintf(piece, sizeof piece, "%.512s: warning: ", path);
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(piece + used, sizeof piece - used, cause, arguments);
    va_end(arguments);
    write_at(warnings, warnings->length, piece);
}

void warnings_extend(struct warnings *warnings, const char *more, ...)
{
    assert(warnings->length > 0 || warnings->out_of_memory);
    char piece[PIECE_SIZE];
    va_list arguments;
    va_start(arguments, more);
    vsnprintf(piece, sizeof piece, more, arguments);
    va_end(arguments);
    write_at(warnings, warnings->length - 1, piece);
}

void warnings_free(struct warnings *warnings)
{
    free(warnings->text);
    *warnings = (struct warnings){0};
}
