/* Turns each row of a sheet into a name and a mapping. */
#include "engine/numbers.h"
#include "formats/sheets/sheet.h"
#include "formats/yaml_graft.h"

/* What a spreadsheet calls a row that sums up the others. */
static const char *const summaries[] = {"total",       "totals", "subtotal",
                                        "grand total", "sum",    "average"};

struct row {
    struct sheet *sheet;
    struct csv_reader *reader;
    int mapping;
    int nested[MAX_SHEET_KEYS]; /* each key's mapping, or 0 while the row has given it none */
};

static const char *text_of(const struct row *row, const struct sheet_key *key)
{
    return key->column == NO_COLUMN ? "" : csv_reader_text(row->reader, key->column);
}

static bool add_pair(struct row *row, int mapping, struct sheet_key *key, int value)
{
    struct sheet *sheet = row->sheet;
    if (!key->node)
        key->node = yaml_graft_text(sheet->file, key->field->key, sheet->header_position);
    return yaml_graft_pair(sheet->file, mapping, key->node, value);
}

/* Adds the value under its key, with whichever mappings around it the row still lacks. */
static bool set_key(struct row *row, struct sheet_key *key, int value,
                    struct text_position position)
{
    for (; key->parent; key = key->parent) {
        int *mapping = &row->nested[key->parent - row->sheet->keys];
        if (*mapping)
            return add_pair(row, *mapping, key, value);
        *mapping = yaml_graft_mapping(row->sheet->file, position);
        if (!add_pair(row, *mapping, key, value))
            return false;
        value = *mapping;
    }
    return add_pair(row, row->mapping, key, value);
}

/* A key within `whole` whose cell is filled, or NULL. */
static const struct sheet_key *filled_part(const struct row *row, const struct sheet_key *whole)
{
    for (size_t i = 0; whole->field->shape && i < row->sheet->column_count; i++) {
        const struct sheet_key *part = row->sheet->columns[i];
        for (const struct sheet_key *above = part->parent; above; above = above->parent)
            if (above == whole && *text_of(row, part))
                return part;
    }
    return NULL;
}

/* Beside `brain.sight_m`, a filled `brain` stands for `brain.enabled`. NULL if it cannot. */
static struct sheet_key *free_switch(const struct row *row, const struct sheet_key *whole)
{
    for (size_t i = 0; i < row->sheet->key_count; i++) {
        struct sheet_key *key = &row->sheet->keys[i];
        if (key->parent == whole && name_compare(key->field->key, "enabled") == 0)
            return *text_of(row, key) || *text_of(row, whole) == '{' ? NULL : key;
    }
    return NULL;
}

static bool add_cell(struct row *row, struct sheet_key *column)
{
    const struct sheet_key *part = filled_part(row, column);
    struct sheet_key *key = part ? free_switch(row, column) : column;
    if (!key)
        return csv_reader_refuse(row->reader, column->column,
                                 "this row gives both %s and %s; leave one empty", column->path,
                                 part->path);
    int value = sheet_graft_cell(row->sheet, row->reader, column);
    return value && set_key(row, key, value, row->reader->cells[column->column].position);
}

static bool check_name(const struct row *row)
{
    const struct sheet *sheet = row->sheet;
    const char *name = text_of(row, sheet->name);
    size_t cell = sheet->name->column;
    if (!*name)
        return csv_reader_refuse(row->reader, cell,
                                 "this row has values but no name; name the %s, or delete the row",
                                 sheet->kind->row_name);
    if (headings_match(name, sheet->name->path))
        return csv_reader_refuse(row->reader, cell,
                                 "this header differs from the one on line %zu; give its rows a "
                                 "sheet of their own",
                                 sheet->rows.line);
    for (size_t i = 0; i < COUNT_OF(summaries); i++)
        if (headings_match(name, summaries[i]))
            return csv_reader_refuse(row->reader, cell,
                                     "'%.80s' looks like a row of totals; delete it, or if it is "
                                     "an %s, define it in the rulebook",
                                     name, sheet->kind->row_name);
    return true;
}

/* Whether the row says nothing: it repeats the header, or fills only columns that are ignored. */
static bool is_filler(const struct row *row)
{
    bool is_header = true;
    bool is_empty = true;
    for (size_t i = 0; i < row->sheet->column_count; i++) {
        const struct sheet_key *key = row->sheet->columns[i];
        is_header &= headings_match(text_of(row, key), key->path);
        is_empty &= !*text_of(row, key);
    }
    return is_header || is_empty;
}

static bool check_unnamed_columns(const struct row *row)
{
    for (size_t cell = 0; cell < row->sheet->width; cell++)
        if (row->sheet->uses[cell] == COLUMN_UNNAMED && *csv_reader_text(row->reader, cell))
            return csv_reader_refuse(row->reader, cell,
                                     "column number %zu holds '%.80s' but has no heading; give it "
                                     "a key, or a name to list under `ignore`",
                                     cell + 1, csv_reader_text(row->reader, cell));
    return true;
}

static bool add_row(struct sheet *sheet, struct csv_reader *reader, int section)
{
    struct yaml_file *file = sheet->file;
    struct row row = {.sheet = sheet, .reader = reader};
    if (!csv_reader_check_width(reader, sheet->width) || !check_unnamed_columns(&row))
        return false;
    if (is_filler(&row))
        return true;
    for (size_t i = 0; i < sheet->column_count; i++)
        if (!cell_check_formula(reader, sheet->columns[i]))
            return false;
    if (!check_name(&row))
        return false;
    if (yaml_count(yaml_document_get_node(&file->document, section)) >= MAX_NAMES)
        return csv_reader_refuse(reader, sheet->name->column, "there are more than %d %s",
                                 MAX_NAMES, sheet->kind->section);

    struct text_position position = reader->cells[sheet->name->column].position;
    int name = yaml_graft_text(file, text_of(&row, sheet->name), position);
    row.mapping = yaml_graft_mapping(file, position);
    bool added = yaml_graft_pair(file, section, name, row.mapping);
    for (size_t i = 0; added && i < sheet->column_count; i++)
        if (sheet->columns[i] != sheet->name && *text_of(&row, sheet->columns[i]))
            added = add_cell(&row, sheet->columns[i]);
    return added;
}

/* The number that shows how to read `1,200` may come after it. Other faults are left to the main
 * pass, which reports them in the file's order. */
static bool survey_marks(struct sheet *sheet)
{
    struct csv_reader reader;
    struct problem ignored;
    csv_reader_open(&reader, &sheet->rows, &ignored);
    while (csv_reader_next(&reader))
        for (size_t i = 0; reader.cell_count == sheet->width && i < sheet->column_count; i++)
            sheet->marks |= cell_decimal_mark(&reader, sheet->columns[i]);
    csv_reader_close(&reader);
    return !reader.out_of_memory || problem_out_of_memory(sheet->file->problem, reader.path);
}

bool sheet_graft_rows(struct sheet *sheet, int section)
{
    struct csv_reader reader;
    bool added = survey_marks(sheet);
    csv_reader_open(&reader, &sheet->rows, sheet->file->problem);
    while (added && csv_reader_next(&reader))
        added = add_row(sheet, &reader, section);
    csv_reader_close(&reader);
    return added && !reader.failed;
}
