/* One CSV sheet, whose rows become entries of the rulebook's document. The rulebook's own readers
 * then check them, and the keys come from those readers' tables. */
#pragma once

#include <stdint.h>

#include "formats/csv_reader.h"
#include "formats/rulebook_section.h"

enum {
    MAX_SHEET_KEYS = 64,
    KEY_PATH_SIZE = 2 * NAME_SIZE,
};

#define NO_COLUMN SIZE_MAX

struct sheet_kind {
    const char *section;  /* "enemies" */
    const char *row_name; /* "enemy" */
    const struct field *fields;
};

/* Something that a column may give. */
struct sheet_key {
    char path[KEY_PATH_SIZE]; /* such as "brain.sight_m" */
    const struct field *field;
    struct sheet_key *parent; /* such as the key `brain`, or NULL */
    size_t column;            /* or NO_COLUMN */
    int node;                 /* of the key's name, which all rows share; 0 until one needs it */
};

struct sheet {
    struct yaml_file *file; /* the rulebook */
    const struct sheet_kind *kind;
    struct csv_source rows; /* from the header itself to the end */
    struct text_position header_position;
    size_t width;
    int marks; /* the decimal marks that its numbers show */

    struct sheet_key keys[MAX_SHEET_KEYS];
    size_t key_count;
    struct sheet_key *columns[MAX_SHEET_KEYS]; /* the keys that have one, from left to right */
    size_t column_count;
    const struct sheet_key *name;
    enum column_use {
        COLUMN_READ,
        COLUMN_IGNORED,
        COLUMN_UNNAMED,
    } * uses; /* one for each column; the caller frees them */
};

/* columns.c. `ignore` is the rulebook's list of the sheet's own columns. */
bool sheet_read_header(struct sheet *sheet, const char *path, const struct text *text,
                       const yaml_node_t *ignore);

/* Whether two headings are the same but for letter case, spaces and the like. */
bool headings_match(const char *a, const char *b);

/* rows.c. Adds a pair to the mapping `section` for each row. */
bool sheet_graft_rows(struct sheet *sheet, int section);

/* cells.c. These take the key's cell in the reader's current row. */
int sheet_graft_cell(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key);

/* Refuses what a broken formula leaves in its cell. */
bool cell_check_formula(struct csv_reader *reader, const struct sheet_key *key);

/* The decimal mark that the cell's number can only have been written with, or 0. */
int cell_decimal_mark(const struct csv_reader *reader, const struct sheet_key *key);

/* Whether the cell is filled with the kind of thing that the key takes. */
bool cell_suits_key(const struct csv_reader *reader, const struct sheet_key *key);
