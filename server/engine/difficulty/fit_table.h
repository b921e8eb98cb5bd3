/* The samples of a fit, packed so that it can go over them many times. */
#pragma once

#include "engine/difficulty/fit.h"

/* The share of a fit's progress that packing stands for. */
#define PACKING_SHARE 0.3

static inline void report_progress(const struct fit_progress *progress, double share)
{
    if (progress)
        progress->report(progress->context, share);
}

struct fit_row {
    double log_party, difficulty;
    uint32_t size;  /* of its group */
    uint32_t start; /* of its parts, in the table's bytes */
};

struct fit_table {
    struct fit_row *rows; /* with one more, whose start ends the last */
    size_t row_count;
    uint8_t *bytes;
};

struct fit_part {
    uint32_t type; /* an index in the baseline */
    float worth;   /* in enemies of the type's own level */
};

/* Also lists the types in the baseline. Returns NULL, or why it failed. Free both either way. */
const char *fit_table_pack(struct fit_table *table, struct baseline *baseline,
                           const struct samples *samples, const struct fit_progress *progress);
void fit_table_free(struct fit_table *table);

/* Returns how many parts the row has. */
size_t fit_table_unpack(const struct fit_table *table, const struct fit_row *row,
                        struct fit_part parts[static MAX_GROUP_KINDS]);
