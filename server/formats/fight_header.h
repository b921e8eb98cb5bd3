/* Finds a fight log's header, and learns from it how the rows are laid out. */
#pragma once

#include <stdint.h>

#include "engine/difficulty/result.h"
#include "formats/csv_reader.h"
#include "formats/warnings.h"

enum log_column {
    COLUMN_PLAYER,
    COLUMN_ENEMIES,
    COLUMN_DIFFICULTY,
    COLUMN_PARTY, /* the first optional one */
    COLUMN_ID,

    /* Version 0.1.0 ignored the rest, so a fault in one of them is only ever a warning. */
    COLUMN_FIRST_DETAIL,
    COLUMN_START_HEALTH = COLUMN_FIRST_DETAIL,
    COLUMN_FIRST_FACT,
    COLUMN_DATE = COLUMN_FIRST_FACT + MAX_FACTS,
    COLUMN_OUTCOME,
    COLUMN_STAGE,
    COLUMN_LABEL,
    COLUMN_PARTY_SIZE,
    COLUMN_COUNT,
};

#define ABSENT_CELL SIZE_MAX
#define FACT_PREFIX "context."

struct fight_header {
    struct csv_source rows; /* from the header itself to the end */
    size_t width;
    size_t cell_of[COLUMN_COUNT];
    char names[COLUMN_COUNT][sizeof FACT_PREFIX + NAME_SIZE]; /* empty for one that is absent */
    size_t fact_count;
    bool warned_of_change;
};

static inline bool fight_header_has(const struct fight_header *header, enum log_column column)
{
    return header->names[column][0] != '\0';
}

static inline bool is_fact_column(enum log_column column)
{
    return column >= COLUMN_FIRST_FACT && column < COLUMN_FIRST_FACT + MAX_FACTS;
}

/* The header starts zeroed. */
bool fight_header_find(struct fight_header *header, const char *path, const struct text *text,
                       struct warnings *warnings, struct problem *problem);

/* Whether the current row is the header, which comes again where logs were joined. */
bool fight_header_matches(const struct fight_header *header, const struct csv_reader *reader);

/* For such a row: finds the details again, since the log that was joined may have others. */
void fight_header_follow(struct fight_header *header, const struct csv_reader *reader,
                         struct warnings *warnings);
