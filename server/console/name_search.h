/* Looking for a part of a name, as a person would type it. */
#pragma once

#include <stdbool.h>

#include "engine/names.h"

enum {
    /* NFKC makes text at most 11 times as long, as with U+FDFA. */
    FOLDED_SIZE = 11 * LABEL_SIZE,
};

struct name_search {
    char folded[FOLDED_SIZE];
    bool is_hopeless; /* it is not UTF-8, or longer than any name */
};

/* Spaces around the text count for nothing. */
void name_search_set(struct name_search *search, const char *text);
bool name_search_is_blank(const struct name_search *search);

/* Takes its cost from `budget`, on which a plain name costs 1. */
bool name_search_finds(const struct name_search *search, const char *name, int *budget);
