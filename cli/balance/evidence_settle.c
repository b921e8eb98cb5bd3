/* What can be worked out only once every fight is in: parties, counts and columns. */
#include <math.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cli/balance/evidence.h"
#include "engine/difficulty/setting.h"

#define LEAST_TERM_USES 3 /* a rarer word is more likely a serial number than a kind of fight */

static int compare_keys(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_matchup(const void *a, const void *b)
{
    const struct observation *first = a;
    const struct observation *second = b;
    int order = compare_keys(first->matchup, second->matchup);
    return order ? order : compare_keys(first->player, second->player);
}

static int by_player(const void *a, const void *b)
{
    const struct observation *first = a;
    const struct observation *second = b;
    int order = compare_keys(first->player, second->player);
    return order ? order : compare_keys(first->first_entry, second->first_entry);
}

/* A party shares its luck, so its rows count as one fight between them. */
static void find_parties(struct fight_evidence *evidence)
{
    struct observation *all = evidence->observations;
    qsort(all, evidence->count, sizeof *all, by_matchup);
    for (size_t first = 0, end; first < evidence->count; first = end) {
        size_t players = 1;
        for (end = first + 1; end < evidence->count && all[end].matchup == all[first].matchup;
             end++)
            players += all[end].player != all[end - 1].player;
        for (size_t i = first; i < end; i++)
            all[i].party_rows = players < all[i].party_size ? (uint8_t)players : all[i].party_size;
    }
}

size_t evidence_end_of_player(const struct fight_evidence *evidence, size_t first)
{
    size_t end = first + 1;
    while (end < evidence->count &&
           evidence->observations[end].player == evidence->observations[first].player)
        end++;
    return end;
}

static bool count_meetings(struct fight_evidence *evidence)
{
    size_t *latest_player = calloc(evidence->rules->type_count + 1, sizeof *latest_player);
    if (!latest_player)
        return false;
    for (size_t i = 0; i < evidence->count; i++) {
        const struct observation *seen = &evidence->observations[i];
        evidence->players += i == 0 || seen->player != seen[-1].player;
        evidence->fights += 1.0 / seen->party_rows;
        for (size_t share = 0; share < seen->share_count; share++) {
            uint32_t type = evidence->entries[seen->first_entry + share].column;
            evidence->types[type].fights += 1.0 / seen->party_rows;
            evidence->types[type].players += latest_player[type] != evidence->players;
            evidence->types[type].fights_hash += XXH64(&i, sizeof i, 0);
            latest_player[type] = evidence->players;
        }
    }
    free(latest_player);
    return true;
}

struct candidate {
    double uses;
    size_t index;
};

static int by_uses(const void *a, const void *b)
{
    const struct candidate *first = a;
    const struct candidate *second = b;
    if (first->uses != second->uses)
        return first->uses > second->uses ? -1 : 1;
    return compare_keys(first->index, second->index);
}

/* How the entries of a listed term are rewritten. */
struct settled_term {
    uint32_t column;
    struct number_effect scale; /* its spread is 0 if the values stay as they are */
};

static void choose_terms(struct fight_evidence *evidence, struct candidate *candidates,
                         struct settled_term *settled)
{
    for (size_t i = 0; i < evidence->term_count; i++)
        candidates[i] = (struct candidate){evidence->terms[i].uses, i};
    qsort(candidates, evidence->term_count, sizeof *candidates, by_uses);
    for (size_t i = 0; i < evidence->term_count; i++) {
        const struct listed_term *term = &evidence->terms[candidates[i].index];
        double spread = term->is_scaled ? sqrt(term->squares / term->uses) : 0;
        bool is_kept = i < MAX_FITTED_TERMS && term->uses >= LEAST_TERM_USES &&
                       (spread > 0 || !term->is_scaled);
        settled[term->number] =
            (struct settled_term){is_kept ? (uint32_t)evidence->column_count++ : NO_COLUMN,
                                  {.mean = term->mean, .spread = spread}};
    }
}

static void choose_types(struct fight_evidence *evidence, struct candidate *candidates)
{
    size_t count = evidence->rules->type_count;
    for (size_t i = 0; i < count; i++)
        candidates[i] = (struct candidate){evidence->types[i].fights, i};
    qsort(candidates, count, sizeof *candidates, by_uses);
    evidence->first_type_column = evidence->column_count;
    for (size_t i = 0; i < count; i++)
        evidence->types[candidates[i].index].column = i < MAX_FITTED_TYPES && candidates[i].uses > 0
                                                          ? (uint32_t)evidence->column_count++
                                                          : NO_COLUMN;
}

static void settle_entries(const struct fight_evidence *evidence, struct observation *seen,
                           const struct settled_term *settled)
{
    struct entry *entries = &evidence->entries[seen->first_entry];
    size_t kept = 0;
    double other_share = 1;
    double other_root_share = 1;
    for (size_t i = 0; i < seen->share_count; i++) {
        uint32_t column = evidence->types[entries[i].column].column;
        if (column == NO_COLUMN)
            continue;
        other_share -= entries[i].value;
        other_root_share -= entries[i].root_share;
        entries[kept++] = (struct entry){column, entries[i].value, entries[i].root_share};
    }
    size_t shares = kept;
    for (size_t i = seen->share_count; i < (size_t)seen->share_count + seen->term_count; i++) {
        struct entry entry = entries[i];
        if (entry.column >= FIRST_LISTED_COLUMN) {
            const struct settled_term *term = &settled[entry.column - FIRST_LISTED_COLUMN];
            entry.column = term->column;
            if (term->scale.spread > 0)
                entry.value = (float)standard_score(&term->scale, entry.value);
        }
        if (entry.column != NO_COLUMN)
            entries[kept++] = entry;
    }
    seen->other_share = (float)fmax(other_share, 0);
    seen->other_root_share = (float)fmax(other_root_share, 0);
    seen->share_count = (uint8_t)shares;
    seen->term_count = (uint8_t)(kept - shares);
}

bool evidence_settle(struct fight_evidence *evidence)
{
    if (evidence->count > 0) {
        find_parties(evidence);
        qsort(evidence->observations, evidence->count, sizeof *evidence->observations, by_player);
    }
    struct candidate *candidates =
        calloc(evidence->rules->type_count + evidence->term_count + 1, sizeof *candidates);
    struct settled_term *settled = calloc(evidence->term_count + 1, sizeof *settled);
    bool fine = candidates && settled && count_meetings(evidence);
    if (fine) {
        evidence->column_count = FIRST_LISTED_COLUMN;
        choose_terms(evidence, candidates, settled);
        choose_types(evidence, candidates);
        for (size_t i = 0; i < evidence->count; i++)
            settle_entries(evidence, &evidence->observations[i], settled);
    }
    free(candidates);
    free(settled);
    return fine;
}
