/* Stores keep these digests. Any change to what is hashed makes imported fights count again. */
#include "formats/fight_ids.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MADE_ID_SIZE 33

/* Abandoned fights count here: version 0.1.0 imported them, so later rows' digests cover them. */
static size_t rows_in(const struct fight_log *log)
{
    return log->count + log->abandoned;
}

static int compare_players(const void *a, const void *b)
{
    const struct fight_row *first = *(struct fight_row *const *)a;
    const struct fight_row *second = *(struct fight_row *const *)b;
    int order = strcmp(first->player, second->player);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

static int compare_ids(const void *a, const void *b)
{
    int order = strcmp((*(struct fight_row *const *)a)->id, (*(struct fight_row *const *)b)->id);
    return order ? order : compare_players(a, b);
}

/* For the caller to free. NULL when out of memory. */
static struct fight_row **sorted_rows(const struct fight_log *log,
                                      int (*compare)(const void *, const void *))
{
    struct fight_row **rows = calloc(rows_in(log) + 1, sizeof(struct fight_row *));
    if (!rows)
        return NULL;
    for (size_t i = 0; i < rows_in(log); i++)
        rows[i] = &log->fights[i];
    qsort((void *)rows, rows_in(log), sizeof(struct fight_row *), compare);
    return rows;
}

static void hash_integer(XXH3_state_t *state, uint64_t value)
{
    unsigned char bytes[sizeof value];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(value >> (8 * i));
    XXH3_128bits_update(state, bytes, sizeof bytes);
}

static void hash_double(XXH3_state_t *state, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    hash_integer(state, bits);
}

static void hash_member(XXH3_state_t *state, const struct group_member *member)
{
    char folded[NAME_SIZE];
    size_t size = strlen(member->name) + 1;
    for (size_t i = 0; i < size; i++)
        folded[i] = ascii_lower(member->name[i]);
    XXH3_128bits_update(state, folded, size);
    hash_integer(state, (uint64_t)member->level << 32 | member->count);
}

static XXH128_hash_t extend_chain(XXH128_hash_t chain, const struct fight_row *fight,
                                  const struct group *enemies)
{
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    hash_integer(&state, chain.high64);
    hash_integer(&state, chain.low64);
    XXH3_128bits_update(&state, fight->player, strlen(fight->player) + 1);
    hash_double(&state, fight->party);
    hash_double(&state, fight->difficulty);
    for (size_t i = 0; i < enemies->kinds; i++)
        hash_member(&state, &enemies->members[i]);
    return XXH3_128bits_digest(&state);
}

bool fight_ids_fill(struct fight_log *log)
{
    struct fight_row **rows = sorted_rows(log, compare_players);
    char *digest = log->digests = calloc(rows_in(log) + 1, MADE_ID_SIZE);
    struct group enemies = {0};
    XXH128_hash_t chain = {0};
    size_t done = 0;
    for (; rows && digest && done < rows_in(log) && fight_enemies(rows[done], &enemies); done++) {
        struct fight_row *fight = rows[done];
        if (done > 0 && strcmp(fight->player, rows[done - 1]->player) != 0)
            chain = (XXH128_hash_t){0};
        chain = extend_chain(chain, fight, &enemies);
        if (*fight->id)
            continue;
        snprintf(digest, MADE_ID_SIZE, "%016llx%016llx", (unsigned long long)chain.high64,
                 (unsigned long long)chain.low64);
        fight->id = digest;
        digest += MADE_ID_SIZE;
    }
    group_free(&enemies);
    free((void *)rows);
    return done == rows_in(log);
}

static bool clash(const struct fight_row *a, const struct fight_row *b)
{
    return *a->id && strcmp(a->id, b->id) == 0 && strcmp(a->player, b->player) == 0 &&
           (a->party != b->party || a->difficulty != b->difficulty ||
            name_compare(a->enemies, b->enemies) != 0);
}

bool fight_ids_check(const struct fight_log *log, const char *path, struct problem *problem)
{
    size_t first = 0;
    while (first < rows_in(log) && !*log->fights[first].id)
        first++;
    if (first == rows_in(log))
        return true;
    struct fight_row **rows = sorted_rows(log, compare_ids);
    if (!rows)
        return problem_out_of_memory(problem, path);
    size_t at = 1;
    while (at < rows_in(log) && !clash(rows[at - 1], rows[at]))
        at++;
    if (at < rows_in(log))
        problem_at(problem, path, (struct text_position){rows[at]->line, 1},
                   "'%s' has a different fight with the id '%s' on line %zu", rows[at]->player,
                   rows[at]->id, (size_t)rows[at - 1]->line);
    free((void *)rows);
    return at == rows_in(log);
}
