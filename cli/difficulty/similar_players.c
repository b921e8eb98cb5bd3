#include "cli/difficulty/similar_players.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cli/command.h"
#include "engine/numbers.h"

enum {
    MAX_PAIRS_SHOWN = 10,
    LONGEST_DECOMPOSITION = 18, /* of one character, U+FDFA */
};

struct appearance {
    uint64_t folded; /* a hash, since a million folded names would not fit in memory */
    const struct fight_row *row;
};

/* The first row of a name, and the first of another spelling of it. */
struct pair {
    const struct fight_row *first, *other;
};

struct pairs {
    struct pair earliest[MAX_PAIRS_SHOWN + 1]; /* the last is room for one to be sorted in */
    size_t count;
};

static bool is_ascii(const char *name)
{
    while (*name && !(*name & 0x80))
        name++;
    return !*name;
}

/* Blind to letter case, to how accents are composed, to width and to invisible characters. */
static uint64_t hash_folded(const char *name)
{
    utf8proc_int32_t codes[LABEL_SIZE * LONGEST_DECOMPOSITION];
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)name, 0, codes, COUNT_OF(codes),
                           UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                               UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    assert(count >= 0 && (size_t)count <= COUNT_OF(codes));
    return XXH3_64bits(codes, (size_t)count * sizeof *codes);
}

static int compare_appearances(const void *a, const void *b)
{
    const struct appearance *first = a;
    const struct appearance *second = b;
    if (first->folded != second->folded)
        return first->folded < second->folded ? -1 : 1;
    int order = strcmp(first->row->player, second->row->player);
    return order ? order : (first->row > second->row) - (first->row < second->row);
}

static void add_pair(struct pairs *pairs, struct pair pair)
{
    size_t at = pairs->count < MAX_PAIRS_SHOWN ? pairs->count : MAX_PAIRS_SHOWN;
    for (; at > 0 && pairs->earliest[at - 1].other > pair.other; at--)
        pairs->earliest[at] = pairs->earliest[at - 1];
    pairs->earliest[at] = pair;
    pairs->count++;
}

/* Takes the sorted appearances of one folded name. */
static void pair_spellings(struct pairs *pairs, const struct appearance *alike, size_t count)
{
    const struct fight_row *first = alike[0].row;
    for (size_t i = 1; i < count; i++)
        if (alike[i].row < first)
            first = alike[i].row;
    for (size_t i = 0; i < count; i++) {
        bool is_new = i == 0 || strcmp(alike[i].row->player, alike[i - 1].row->player) != 0;
        if (is_new && alike[i].row != first)
            add_pair(pairs, (struct pair){first, alike[i].row});
    }
}

/* Two forms of a name may look the same, so characters beyond ASCII are given by number too. */
static void print_player(const struct fight_row *row)
{
    fprintf(stderr, "'%s'", row->player);
    if (!is_ascii(row->player)) {
        fputs(" (", stderr);
        utf8proc_int32_t code = 0;
        for (const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)row->player; *next;) {
            next += utf8proc_iterate(next, -1, &code);
            if (code < 0x80)
                fputc(code, stderr);
            else
                fprintf(stderr, "<U+%04X>", (unsigned)code);
        }
        fputc(')', stderr);
    }
    fprintf(stderr, " on line %zu", (size_t)row->line);
}

static void print_pairs(const struct pairs *pairs, const char *path)
{
    for (size_t i = 0; i < pairs->count && i < MAX_PAIRS_SHOWN; i++) {
        fprintf(stderr, "%s: warning: ", path);
        print_player(pairs->earliest[i].first);
        fputs(" and ", stderr);
        print_player(pairs->earliest[i].other);
        fputs(" count as two players; if they are one, spell them alike\n", stderr);
    }
    if (pairs->count > MAX_PAIRS_SHOWN)
        fprintf(stderr, "%s: warning: and %zu more such pair%s of names\n", path,
                pairs->count - MAX_PAIRS_SHOWN, plural(pairs->count - MAX_PAIRS_SHOWN));
}

bool warn_of_similar_players(const struct fight_log *log, const char *path)
{
    struct appearance *all = calloc(log->count + 1, sizeof *all);
    if (!all)
        return complain("out of memory");
    for (size_t i = 0; i < log->count; i++)
        all[i] = (struct appearance){hash_folded(log->fights[i].player), &log->fights[i]};
    qsort(all, log->count, sizeof *all, compare_appearances);

    struct pairs pairs = {0};
    for (size_t start = 0, end = 0; start < log->count; start = end) {
        while (end < log->count && all[end].folded == all[start].folded)
            end++;
        pair_spellings(&pairs, &all[start], end - start);
    }
    free(all);
    print_pairs(&pairs, path);
    return true;
}
