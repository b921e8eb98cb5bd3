#include "console/name_search.h"

#include <string.h>
#include <utf8proc.h>

#define SPACES " \t\r\n"

/* Blind to letter case, to how accents are composed, to width and to invisible characters. */
#define FOLDING \
    (UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)

static bool fold_unicode(const char *text, char folded[FOLDED_SIZE], int *budget)
{
    utf8proc_int32_t codes[FOLDED_SIZE + 1]; /* which become bytes where they are */
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)text, 0, codes, FOLDED_SIZE, FOLDING);
    if (count < 0 || count > FOLDED_SIZE)
        return false;
    *budget -= (int)count;
    utf8proc_ssize_t length = utf8proc_reencode(codes, count, FOLDING);
    if (length < 0 || length >= FOLDED_SIZE)
        return false;
    memcpy(folded, codes, (size_t)length + 1);
    return true;
}

/* False if it is not UTF-8, or does not fit. Most names are ASCII, which is far quicker. */
static bool fold(const char *text, char folded[FOLDED_SIZE], int *budget)
{
    --*budget;
    for (size_t i = 0; i < FOLDED_SIZE && !(text[i] & 0x80); i++)
        if (!(folded[i] = (char)ascii_lower(text[i])))
            return true;
    return fold_unicode(text, folded, budget);
}

void name_search_set(struct name_search *search, const char *text)
{
    char folded[FOLDED_SIZE];
    *search = (struct name_search){.is_hopeless = !fold(text, folded, &(int){0})};
    if (search->is_hopeless)
        return;
    const char *start = folded + strspn(folded, SPACES);
    size_t length = strlen(start);
    while (length > 0 && strchr(SPACES, start[length - 1]))
        length--;
    memcpy(search->folded, start, length);
}

bool name_search_is_blank(const struct name_search *search)
{
    return !search->is_hopeless && !*search->folded;
}

bool name_search_finds(const struct name_search *search, const char *name, int *budget)
{
    char folded[FOLDED_SIZE];
    return !search->is_hopeless && fold(name, folded, budget) && strstr(folded, search->folded);
}
