/* The samples of a fit, packed so that it can go over them many times. */
#pragma once

#include "engine/difficulty/fit_terms.h"

/* The share of a fit's progress that packing stands for. */
#define PACKING_SHARE 0.3

static inline void report_progress(const struct fit_progress *progress, double share)
{
    if (progress)
        progress->report(progress->context, share);
}

struct fit_row {
    float log_party, log_count, log_start_health, difficulty;
    uint32_t start; /* of its terms and parts, in the table's bytes */
    uint8_t party_size;
    bool wiped;
};

struct fit_table {
    struct fit_row *rows; /* with one more, whose start ends the last */
    size_t row_count;     /* fights against a harmless group have none */
    uint8_t *bytes;
    struct fit_terms terms;
};

struct fit_part {
    uint32_t type; /* an index in the baseline */
    float worth;   /* in enemies of the type's own level */
};

struct unpacked_row {
    struct fit_term terms[MAX_FIT_TERMS];
    struct fit_part parts[MAX_GROUP_KINDS];
    size_t term_count, part_count;
};

/* Also makes the baseline's lists. Returns NULL, or why it failed. Free both either way. */
const char *fit_table_pack(struct fit_table *table, struct baseline *baseline,
                           const struct samples *samples, const struct fit_progress *progress);
void fit_table_free(struct fit_table *table);

void fit_table_unpack(const struct fit_table *table, const struct fit_row *row,
                      struct unpacked_row *unpacked);
