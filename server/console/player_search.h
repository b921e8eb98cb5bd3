/* Finds players by the start of their name, whatever its letter case or Unicode form. */
#pragma once

#include "store/store.h"

enum {
    PLAYERS_PER_PAGE = 25,
    PAGE_START_SIZE = LABEL_SIZE + 4, /* a name and one more character */
    MAX_FOLDED = 1024,                /* code points; more than any name folds to */
};

/* A text without its case and leading spaces, in Unicode's NFKD. */
struct folded_name {
    int32_t codes[MAX_FOLDED];
    size_t length;
};

struct player_page {
    struct listed_player players[PLAYERS_PER_PAGE];
    size_t count;
    char next[PAGE_START_SIZE]; /* the `from` of the next page, or empty */
};

/* False if no name can begin with the search, which is too long or not UTF-8. */
bool fold_player_search(const char *search, struct folded_name *start);

/* In the byte order of their names, beginning at `from`. The work is bounded, so among very many
 * near misses a page may be short, or empty, and still have a next. */
bool find_players(struct store *store, const struct folded_name *start, const char *from,
                  struct player_page *page);
