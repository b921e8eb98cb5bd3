/* The store's index has names in the order of their bytes, so the spellings of one start lie
 * scattered. The search reads a few names, and leaps over all that begin as wrongly as the last. */
#include "console/player_search.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#define FOLDING (UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_IGNORE)

enum {
    NAMES_PER_READ = PLAYERS_PER_PAGE + 1,
    MAX_READS = 500,     /* games' reads wait meanwhile */
    LONGEST_LEAP = 8192, /* in code points, each of which is folded */
    LONGEST_DECOMPOSITION = 18,
    LAST_CODE = 0x10FFFF,
};

static bool fold(const char *text, size_t size, struct folded_name *folded)
{
    utf8proc_ssize_t count = utf8proc_decompose(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, folded->codes, MAX_FOLDED, FOLDING);
    if (count < 0 || count > MAX_FOLDED)
        return false;
    size_t spaces = 0;
    while (spaces < (size_t)count && folded->codes[spaces] == ' ')
        spaces++;
    folded->length = (size_t)count - spaces;
    memmove(folded->codes, folded->codes + spaces, folded->length * sizeof *folded->codes);
    return true;
}

bool fold_player_search(const char *search, struct folded_name *start)
{
    if (!fold(search, strlen(search), start))
        return false;
    while (start->length > 0 && start->codes[start->length - 1] == ' ')
        start->length--;
    return true;
}

/* As far as the shorter goes. */
static bool agree(const struct folded_name *a, const struct folded_name *b)
{
    size_t length = a->length < b->length ? a->length : b->length;
    return memcmp(a->codes, b->codes, length * sizeof *a->codes) == 0;
}

static bool begins_with(const char *name, const struct folded_name *start)
{
    struct folded_name folded;
    return start->length == 0 || (fold(name, strlen(name), &folded) &&
                                  folded.length >= start->length && agree(&folded, start));
}

static bool is_accent(int32_t code)
{
    return utf8proc_get_property(code)->combining_class != 0;
}

/* Whether no name that begins with these bytes can match. Final accents prove nothing, since one
 * that follows may be sorted before them. */
static bool is_dead_end(const char *name, size_t size, const struct folded_name *start)
{
    struct folded_name folded;
    if (!fold(name, size, &folded))
        return false;
    while (folded.length > 0 && is_accent(folded.codes[folded.length - 1]))
        folded.length--;
    return !agree(&folded, start);
}

/* False only for a character that has no place anywhere in the start. */
static bool might_belong(int32_t code, const struct folded_name *start)
{
    int32_t parts[LONGEST_DECOMPOSITION];
    if (!utf8proc_codepoint_valid(code))
        return false;
    if (utf8proc_decompose_char(code, parts, LONGEST_DECOMPOSITION, FOLDING, NULL) <= 0 ||
        parts[0] == ' ' || is_accent(parts[0]))
        return true;
    for (size_t i = 0; i < start->length; i++)
        if (start->codes[i] == parts[0])
            return true;
    return false;
}

static int32_t next_worth_trying(int32_t code, const struct folded_name *start)
{
    int32_t far = code + LONGEST_LEAP;
    do
        code++;
    while (code < LAST_CODE && !might_belong(code, start) &&
           (code < far || !utf8proc_codepoint_valid(code)));
    return code;
}

/* Sets `next` to a text after the name, with no match between the two. */
static void leap_past(const char *name, const struct folded_name *start, struct player_page *page)
{
    utf8proc_uint8_t *next = (utf8proc_uint8_t *)page->next;
    snprintf(page->next, sizeof page->next, "%s\x01", name);
    for (size_t at = 0; name[at];) {
        int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate(next + at, -1, &code);
        if (size < 0)
            return;
        if (code < LAST_CODE && is_dead_end(name, at + (size_t)size, start)) {
            next += at;
            next[utf8proc_encode_char(next_worth_trying(code, start), next)] = '\0';
            return;
        }
        at += (size_t)size;
    }
}

bool find_players(struct store *store, const struct folded_name *start, const char *from,
                  struct player_page *page)
{
    page->count = 0;
    snprintf(page->next, sizeof page->next, "%s", from);
    for (int reads = 0; reads < MAX_READS; reads++) {
        struct listed_player players[NAMES_PER_READ];
        size_t count;
        if (!store_list_players(store, page->next, players, NAMES_PER_READ, &count))
            return false;
        for (size_t i = 0; i < count; i++) {
            if (!begins_with(players[i].name, start))
                continue;
            if (page->count == PLAYERS_PER_PAGE) {
                name_copy(page->next, sizeof page->next, players[i].name);
                return true;
            }
            page->players[page->count++] = players[i];
        }
        if (count < NAMES_PER_READ) {
            page->next[0] = '\0';
            return true;
        }
        leap_past(players[count - 1].name, start, page);
    }
    return true;
}
