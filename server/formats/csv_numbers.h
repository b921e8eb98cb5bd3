/* Reads a spreadsheet's numbers, whose decimal mark may be a point or a comma. */
#pragma once

#include "formats/csv_reader.h"

/* A set of decimal marks. */
enum {
    MARK_POINT = 1,
    MARK_COMMA = 2,
    BOTH_MARKS = MARK_POINT | MARK_COMMA,
};

struct number_range {
    double least, most;
    bool percent; /* is allowed */
};

/* A number, read with each decimal mark. */
struct readings {
    int marks; /* the decimal marks that give a value in range */
    double with_point, with_comma;
};

struct readings read_both_ways(const char *text, struct number_range range);

/* The mark that the number can only have been written with, or 0. */
int readings_mark(struct readings readings);

/* False if there is no reading, or there are two and `file_marks` is not just one mark. */
bool readings_choose(struct readings readings, int file_marks, double *value);

/* Reports that a cell of the column `name` has two readings. Returns false. */
bool readings_refuse(struct readings readings, struct csv_reader *reader, size_t cell,
                     const char *name);
