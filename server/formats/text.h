/* Turns a file, however it was saved, into plain UTF-8. */
#pragma once

#include "formats/problem.h"

/* Valid UTF-8 with no byte-order mark and "\n" for every line break. Its one NUL ends it.
 * No-break spaces, which arrive unseen in pasted text, have become plain ones. */
struct text {
    char *bytes;
    size_t length;
};

#define TEXT_START ((struct text_position){1, 1})

/* On failure there is nothing to free. `path` in text_decode only names the bytes in problems. */
bool text_load(struct text *text, const char *path, size_t limit_mib, struct problem *problem);
bool text_decode(struct text *text, const char *path, const char *bytes, size_t size,
                 size_t limit_mib, struct problem *problem);
void text_free(struct text *text);

/* The position reached by reading `length` bytes from `position`. */
struct text_position text_advance(struct text_position position, const char *bytes, size_t length);
