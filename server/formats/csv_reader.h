/* Pulls rows from CSV text, and says where each cell stands. */
#pragma once

#include <csv.h>

#include "formats/text.h"

struct csv_cell {
    size_t offset; /* of its text in the reader's buffer */
    struct text_position position;
};

struct csv_reader {
    const char *path;
    struct problem *problem;
    bool failed;

    struct csv_cell *cells; /* of the current row */
    size_t cell_count, cell_capacity;
    char *buffer;
    size_t buffer_length, buffer_capacity;

    struct csv_parser parser;
    const char *next, *end;
    struct text_position position, cell_start;
    bool cell_begun, row_ended, out_of_memory;
};

/* Where a table begins, and what separates its cells. */
struct csv_source {
    const char *path;
    const char *start, *end; /* within a struct text */
    size_t line;
    char delimiter;
};

void csv_reader_open(struct csv_reader *reader, const struct csv_source *source,
                     struct problem *problem);
void csv_reader_close(struct csv_reader *reader);

/* Moves to the next row that is not blank. False at the end, and when `failed` is set. */
bool csv_reader_next(struct csv_reader *reader);

/* A cell of the current row, without its quotes and padding. */
const char *csv_reader_text(const struct csv_reader *reader, size_t cell);

/* Refuses the current row unless it has as many cells as the header. */
bool csv_reader_check_width(struct csv_reader *reader, size_t width);

/* Reports a problem at a cell of the current row. Returns false. */
__attribute__((format(printf, 3, 4))) bool csv_reader_refuse(struct csv_reader *reader, size_t cell,
                                                             const char *cause, ...);
