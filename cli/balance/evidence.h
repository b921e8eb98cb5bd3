/* Past fights, reduced to the numbers that a fit of the types' strengths needs. */
#pragma once

#include "engine/difficulty/result.h"
#include "engine/rulebook.h"

enum {
    /* The fit's matrices are square in its columns, so only the most used get one. */
    MAX_FITTED_TYPES = 1000,
    MAX_FITTED_TERMS = 128,

    MAX_TYPES_IN_FIGHT = 64, /* a larger mix says next to nothing of any one */
    MAX_ENTRIES = MAX_TYPES_IN_FIGHT + MAX_FACTS + 8,
};

/* The fit's columns. The listed terms follow these, and then the types. */
enum {
    COLUMN_INTERCEPT,
    COLUMN_GAIN, /* on the baseline's whole logit */
    COLUMN_UNEVENNESS,
    COLUMN_STRENGTH, /* this and the next four add to the baseline's own slopes */
    COLUMN_PARTY,
    COLUMN_COUNT,
    COLUMN_PLAYERS,
    COLUMN_START_HEALTH,
    FIRST_LISTED_COLUMN,
};

#define NO_COLUMN UINT32_MAX

struct entry {
    uint32_t column;
    float value;
    float root_share; /* a type's share of the sum of each enemy's root of strength */
};

/* One player's part in one fight. */
struct observation {
    uint64_t player, matchup; /* hashes */
    /* Its entries are each type's share of the group's strength, and then its terms. */
    uint32_t first_entry;
    uint8_t share_count, term_count;
    float wound, wound_shift; /* as in struct wound */
    uint8_t party_size;
    uint8_t party_rows;                  /* how many observations may be of this same fight */
    float other_share, other_root_share; /* of the types that have no column */
    float logit, log_strength, pressure, difficulty;

    /* 0 for a group of equals. A mixed group costs less than the sum of its strengths says, since a
     * fight's cost is nearer to all the health times all the damage. */
    float unevenness;
};

/* Something that may shift a fight beyond what the baseline knows: a stage, a word or number of the
 * context, or an enemy that only helps others. Left out, it would be blamed on the types near it.
 */
struct listed_term {
    uint32_t id;     /* a hash; the list is sorted by it */
    uint32_t number; /* in order of first use; its entries have it until they are settled */
    bool is_scaled;
    double uses, mean, squares;
};

struct type_evidence {
    double fights;
    size_t players;
    uint64_t fights_hash; /* of which fights those were */
    uint32_t column;
    bool was_met; /* even if it took no part, or its fights were left out */
};

struct fight_evidence {
    const struct rulebook *rules;
    struct baseline baseline; /* that the types are measured against; only its types are its own */
    struct type_evidence *types; /* in the rulebook's order */

    struct observation *observations; /* by player, once settled */
    size_t count, capacity;
    struct entry *entries;
    size_t entry_count, entry_capacity;
    struct listed_term *terms;
    size_t term_count, term_capacity;

    /* The counts are of results: a party's fight has one for each player. */
    struct group unknown_types;
    size_t with_unknown_type, harmless, too_mixed; /* these are left out */
    size_t under_other_rules;

    /* Known once settled. */
    size_t first_type_column, column_count, players;
    double fights;
};

/* These return false when out of memory. Call evidence_free either way. */
bool evidence_begin(struct fight_evidence *evidence, const struct rulebook *rules);

/* Adds the result of the fight's first player. `players` must have room for its whole party. */
bool evidence_add(struct fight_evidence *evidence, struct fight_result *fight);

/* Call it after the last fight. It gives the types and terms their columns. */
bool evidence_settle(struct fight_evidence *evidence);

void evidence_free(struct fight_evidence *evidence);

/* The index after the last observation of the same player as this one. */
size_t evidence_end_of_player(const struct fight_evidence *evidence, size_t first);
