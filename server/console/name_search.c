#include "console/name_search.h"

#include <string.h>

#define SPACES " \t\r\n"

/* False if it does not fit. */
static bool fold(const char *text, char folded[FOLDED_SIZE], int *budget)
{
    --*budget;
    for (size_t i = 0; i < FOLDED_SIZE; i++)
        if (!(folded[i] = (char)ascii_lower(text[i])))
            return true;
    return false;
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
