/* What may be a name, and how names compare. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    NAME_SIZE = 64,   /* of a stage, attack or enemy type, with its NUL */
    LABEL_SIZE = 128, /* of a player's name or a result id, with its NUL */
    DIGEST_SIZE = 9,  /* of a rulebook's digest, with its NUL */
};

/* How many leading bytes are well-formed UTF-8 with no NUL. */
size_t utf8_valid_length(const char *text, size_t length);

/* Why the text cannot be a name that fits in `size` bytes, or NULL if it can. */
const char *name_fault(const char *text, size_t length, size_t size);

/* Enemy types are also written in groups, which rules out a few more names. */
const char *type_name_fault(const char *text, size_t length);

/* Orders as strcmp does, but blind to ASCII letter case whatever the locale. */
int name_compare(const char *a, const char *b);

/* Copies a name that is known to fit. */
void name_copy(char *to, size_t size, const char *name);

/* For arrays of structs that begin with their name. named_find needs them sorted. */
void named_sort(void *items, size_t count, size_t item_size);
void *named_find(const void *items, size_t count, size_t item_size, const char *name);

static inline char ascii_lower(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return (char)(letter - 'A' + 'a');
    return letter;
}
