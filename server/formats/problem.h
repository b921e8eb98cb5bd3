#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Why a file was refused, as one line: `file:line:column: cause`, or `file: cause`. */
struct problem {
    char text[1024];
};

/* Both count from 1, and columns count characters. */
struct text_position {
    size_t line, column;
};

#define WHOLE_FILE ((struct text_position){0, 0})

/* These return false, so that a reader can report and fail in one statement. */
__attribute__((format(printf, 4, 5))) bool problem_at(struct problem *problem, const char *path,
                                                      struct text_position position,
                                                      const char *cause, ...);
__attribute__((format(printf, 4, 0))) bool problem_at_v(struct problem *problem, const char *path,
                                                        struct text_position position,
                                                        const char *cause, va_list arguments);
bool problem_out_of_memory(struct problem *problem, const char *path);

/* A cause quotes the file, which may hold line breaks or be cut in the middle of a character. */
void make_printable(char *text);
