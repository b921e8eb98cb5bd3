/* Finds the header of a table that a spreadsheet saved, whatever its separator and titles. */
#pragma once

#include "formats/csv_reader.h"

/* How one kind of table knows its header and its rows. */
struct csv_table_kind {
    /* How like the header the reader's row is: from 0, for not at all, to `sure_rank`. */
    int (*rank_header)(const struct csv_reader *reader, const void *context);
    int sure_rank;
    bool (*resembles_row)(const struct csv_reader *reader, const void *context);
    const char *row_name;       /* such as "fight" */
    const char *wanted_columns; /* ends the problem "found no header with" */
};

/* Sets `rows` to begin at the line, and with the delimiter, that rank highest, earliest first. */
bool csv_find_header(struct csv_source *rows, const char *path, const struct text *text,
                     const struct csv_table_kind *kind, const void *context,
                     struct problem *problem);

/* Sorting a sheet can move its header down. Rows above it are refused, not skipped as titles. */
bool csv_check_titles(const struct csv_source *rows, const struct text *text,
                      const struct csv_table_kind *kind, const void *context,
                      struct problem *problem);
