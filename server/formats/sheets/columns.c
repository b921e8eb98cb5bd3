/* Finds a sheet's header, and what each column gives. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/csv_header.h"
#include "formats/sheets/sheet.h"
#include "formats/spelling.h"

#define BETWEEN_WORDS " \t\n_-.()[]"

enum {
    HINT_SIZE = 320
};

enum header_rank {
    NO_KEY,
    SOME_KEY,
    NAME_ALONE,
    NAME_AND_KEY,
};

static const struct field name_field = NESTED_FIELD("name");

/* A slash stands for "per", so that "Speed (m/s)" is speed_mps. */
static int heading_letter(char letter)
{
    return letter == '/' ? 'p' : ascii_lower(letter);
}

bool headings_match(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, BETWEEN_WORDS);
        b += strspn(b, BETWEEN_WORDS);
        if (!*a || heading_letter(*a) != heading_letter(*b))
            return !*a && !*b;
    }
}

static struct sheet_key *add_key(struct sheet *sheet, const struct field *field,
                                 struct sheet_key *parent)
{
    assert(sheet->key_count < MAX_SHEET_KEYS);
    struct sheet_key key = {.field = field, .parent = parent, .column = NO_COLUMN};
    snprintf(key.path, sizeof key.path, "%.63s%s%.63s", parent ? parent->path : "",
             parent ? "." : "", field->key);
    sheet->keys[sheet->key_count] = key;
    return &sheet->keys[sheet->key_count++];
}

static void list_keys(struct sheet *sheet)
{
    sheet->name = add_key(sheet, &name_field, NULL);
    for (const struct field *field = sheet->kind->fields; field->key; field++)
        add_key(sheet, field, NULL);
    for (struct sheet_key *key = sheet->keys; key < sheet->keys + sheet->key_count; key++) {
        const struct shape *mapping = shape_form(key->field->shape, SHAPE_MAPPING);
        for (size_t i = 0; mapping && mapping->fields[i].key; i++)
            add_key(sheet, &mapping->fields[i], key);
    }
}

static const struct sheet_key *key_for(const struct sheet *sheet, const char *heading)
{
    for (size_t i = 0; i < sheet->key_count; i++)
        if (headings_match(sheet->keys[i].path, heading))
            return &sheet->keys[i];
    return NULL;
}

static int rank_header(const struct csv_reader *reader, const void *context)
{
    const struct sheet *sheet = context;
    bool has_name = false;
    bool has_other = false;
    for (size_t cell = 0; cell < reader->cell_count; cell++) {
        const char *heading = csv_reader_text(reader, cell);
        const struct sheet_key *key = *heading ? key_for(sheet, heading) : NULL;
        has_name |= key == sheet->name;
        has_other |= key && key != sheet->name;
    }
    if (has_name)
        return has_other ? NAME_AND_KEY : NAME_ALONE;
    return has_other ? SOME_KEY : NO_KEY;
}

static bool resembles_row(const struct csv_reader *reader, const void *context)
{
    const struct sheet *sheet = context;
    if (reader->cell_count != sheet->width || !*csv_reader_text(reader, sheet->name->column))
        return false;
    for (size_t i = 0; i < sheet->column_count; i++)
        if (sheet->columns[i] != sheet->name && cell_suits_key(reader, sheet->columns[i]))
            return true;
    return false;
}

/* A heading may also lack its key's unit, as "Speed" does, or have another, as "Speed (km/h)" does.
 * Or it may lack what the key is nested in. */
static const struct sheet_key *nearest_key(const struct sheet *sheet, const char *heading)
{
    const struct sheet_key *nearest = NULL;
    struct spelling spelling = {.typed = heading};
    char bare[NAME_SIZE];
    snprintf(bare, sizeof bare, "%.*s", (int)strcspn(heading, "(["), heading);
    for (const struct sheet_key *key = sheet->keys; key < sheet->keys + sheet->key_count; key++) {
        char stem[NAME_SIZE];
        name_copy(stem, sizeof stem, key->field->key);
        char *last_word = strrchr(stem, '_');
        if (last_word)
            *last_word = '\0';

        struct spelling before = spelling;
        spelling_offer(&spelling, key->path);
        spelling_offer(&spelling, key->field->key);
        if (headings_match(stem, bare) || headings_match(key->path, bare))
            spelling_offer(&spelling, heading);
        if (spelling.likely && (!before.likely || spelling.edits < before.edits))
            nearest = key;
    }
    return nearest;
}

static void name_outer_keys(char hint[HINT_SIZE], const struct sheet *sheet)
{
    snprintf(hint, HINT_SIZE, "its keys are");
    for (const struct field *field = sheet->kind->fields; field->key; field++) {
        size_t used = strlen(hint);
        snprintf(hint + used, HINT_SIZE - used, " %s%c", field->key, field[1].key ? ',' : '.');
    }
}

static bool is_listed(struct yaml_file *file, const yaml_node_t *ignore, const char *heading)
{
    for (size_t i = 0; i < yaml_count(ignore); i++)
        if (headings_match(yaml_text(yaml_value_at(file, ignore, i)), heading))
            return true;
    return false;
}

/* Names the later unknown columns too, so that one edit can mend them all. */
static bool refuse_unknown(const struct sheet *sheet, struct csv_reader *reader, size_t cell,
                           const yaml_node_t *ignore)
{
    char others[320] = "";
    for (size_t i = cell + 1, used = 0; i < reader->cell_count; i++, used = strlen(others)) {
        const char *other = csv_reader_text(reader, i);
        if (!*other || key_for(sheet, other) || is_listed(sheet->file, ignore, other))
            continue;
        bool is_full = used + 2 * (size_t)NAME_SIZE > sizeof others;
        snprintf(others + used, sizeof others - used, is_full ? "%s..." : "%s'%.63s'",
                 used ? ", " : ". Also unknown: ", other);
        if (is_full)
            break;
    }

    const char *heading = csv_reader_text(reader, cell);
    const struct sheet_key *nearest = nearest_key(sheet, heading);
    char hint[HINT_SIZE];
    if (nearest)
        snprintf(hint, sizeof hint, "did you mean '%s'?", nearest->path);
    else
        name_outer_keys(hint, sheet);
    return csv_reader_refuse(
        reader, cell,
        "an %s has no key '%.80s'; %s If the column is your own, list it under "
        "this sheet's `ignore` in the rulebook%s",
        sheet->kind->row_name, heading, hint, others);
}

/* Even a key may be ignored: a game's "rarity" need not be ours, and a release may add "loot". */
static bool place_keys(struct sheet *sheet, struct csv_reader *reader, const yaml_node_t *ignore)
{
    for (size_t cell = 0; cell < reader->cell_count; cell++) {
        const char *heading = csv_reader_text(reader, cell);
        const struct sheet_key *found = key_for(sheet, heading);
        if (!found || is_listed(sheet->file, ignore, heading)) {
            sheet->uses[cell] = *heading ? COLUMN_IGNORED : COLUMN_UNNAMED;
            continue;
        }
        struct sheet_key *key = &sheet->keys[found - sheet->keys];
        if (key->column != NO_COLUMN)
            return csv_reader_refuse(reader, cell,
                                     "the column '%s' appears twice, as number %zu and number %zu",
                                     key->path, key->column + 1, cell + 1);
        key->column = cell;
        sheet->uses[cell] = COLUMN_READ;
        sheet->columns[sheet->column_count++] = key;
    }
    return sheet->name->column != NO_COLUMN ||
           csv_reader_refuse(reader, 0, "the header has no column 'name', for each %s's name",
                             sheet->kind->row_name);
}

/* An entry that names no column is a slip. */
static bool check_ignore_entry(const struct sheet *sheet, const struct csv_reader *reader,
                               const yaml_node_t *entry)
{
    if (!yaml_expect_scalar(sheet->file, entry, "a column to ignore"))
        return false;
    struct spelling spelling = {.typed = yaml_text(entry)};
    for (size_t cell = 0; cell < reader->cell_count; cell++)
        if (sheet->uses[cell] == COLUMN_IGNORED &&
            headings_match(csv_reader_text(reader, cell), spelling.typed))
            return true;
    for (size_t cell = 0; cell < reader->cell_count; cell++)
        if (sheet->uses[cell] == COLUMN_IGNORED)
            spelling_offer(&spelling, csv_reader_text(reader, cell));
    return yaml_refuse(sheet->file, entry, "%.512s has no column '%.80s' to ignore%s", reader->path,
                       spelling.typed, spelling.hint);
}

static bool check_ignored(const struct sheet *sheet, struct csv_reader *reader,
                          const yaml_node_t *ignore)
{
    for (size_t i = 0; i < yaml_count(ignore); i++)
        if (!check_ignore_entry(sheet, reader, yaml_value_at(sheet->file, ignore, i)))
            return false;
    for (size_t cell = 0; cell < reader->cell_count; cell++)
        if (sheet->uses[cell] == COLUMN_IGNORED &&
            !is_listed(sheet->file, ignore, csv_reader_text(reader, cell)))
            return refuse_unknown(sheet, reader, cell, ignore);
    return true;
}

static bool read_columns(struct sheet *sheet, struct csv_reader *reader, const yaml_node_t *ignore)
{
    sheet->header_position = reader->cells[0].position;
    sheet->width = reader->cell_count;
    sheet->uses = calloc(sheet->width, sizeof *sheet->uses);
    if (!sheet->uses)
        return problem_out_of_memory(reader->problem, reader->path);
    return place_keys(sheet, reader, ignore) && check_ignored(sheet, reader, ignore);
}

bool sheet_read_header(struct sheet *sheet, const char *path, const struct text *text,
                       const yaml_node_t *ignore)
{
    const struct csv_table_kind table = {
        .rank_header = rank_header,
        .sure_rank = NAME_AND_KEY,
        .resembles_row = resembles_row,
        .row_name = sheet->kind->row_name,
        .wanted_columns = "the column 'name'",
    };
    struct problem *problem = sheet->file->problem;
    list_keys(sheet);
    if (!csv_find_header(&sheet->rows, path, text, &table, sheet, problem))
        return false;

    struct csv_reader reader;
    csv_reader_open(&reader, &sheet->rows, problem);
    bool read = csv_reader_next(&reader) && read_columns(sheet, &reader, ignore);
    csv_reader_close(&reader);
    return read && csv_check_titles(&sheet->rows, text, &table, sheet, problem);
}
