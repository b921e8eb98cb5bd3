/* Turns a cell into the node that a rulebook would have had in its place. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/csv_numbers.h"
#include "formats/number.h"
#include "formats/sheets/sheet.h"
#include "formats/yaml_graft.h"

#define BETWEEN_ITEMS ",;|\n"
#define SPACES " \t"

enum {
    LARGEST_FACTOR = 1000,
    MAX_LIST_SIZE = 4096, /* in bytes */
    MAX_CELL_NODES = 512,
};

/* The row that describes the key's value when that is one scalar, as `power` may be. */
static const struct field *scalar_field(const struct sheet_key *key)
{
    const struct shape *value = shape_form(key->field->shape, SHAPE_VALUE);
    return value ? value->fields : key->field;
}

static bool is_number(const struct field *field)
{
    return field->kind == FIELD_INT || field->kind == FIELD_FLOAT || field->kind == FIELD_DOUBLE ||
           field->kind == FIELD_SECONDS;
}

/* A health of 50% is surely not meant as 0.5, so only shares and factors may be percentages. */
static bool takes_percent(const struct field *field)
{
    const char *unit = field->key ? strrchr(field->key, '_') : NULL;
    bool has_unit = unit && (strcmp(unit, "_m") == 0 || strcmp(unit, "_mps") == 0);
    return (field->kind == FIELD_FLOAT || field->kind == FIELD_DOUBLE) && !has_unit &&
           field->most <= LARGEST_FACTOR;
}

/* The range is left open: the rulebook's reader words that refusal. */
static struct readings readings_of(const char *text, const struct field *field)
{
    if (!is_number(field))
        return (struct readings){0};
    return read_both_ways(text, (struct number_range){-INFINITY, INFINITY, takes_percent(field)});
}

int cell_decimal_mark(const struct csv_reader *reader, const struct sheet_key *key)
{
    return readings_mark(readings_of(csv_reader_text(reader, key->column), scalar_field(key)));
}

bool cell_suits_key(const struct csv_reader *reader, const struct sheet_key *key)
{
    const char *text = csv_reader_text(reader, key->column);
    const struct field *field = scalar_field(key);
    if (is_number(field))
        return readings_of(text, field).marks != 0;
    if (field->kind == FIELD_BOOL)
        return name_compare(text, "true") == 0 || name_compare(text, "false") == 0;
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        if (name_compare(text, field->choices[i]) == 0)
            return true;
    return *text && !field->choices;
}

static bool allows(const struct field *field, double value)
{
    return value >= field->least && value <= field->most &&
           (field->kind != FIELD_INT || value == floor(value));
}

static int graft_number(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key,
                        struct readings readings)
{
    double value = 0;
    if (!readings_choose(readings, sheet->marks, &value)) {
        bool by_comma = allows(scalar_field(key), readings.with_comma);
        if (by_comma && allows(scalar_field(key), readings.with_point))
            return readings_refuse(readings, reader, key->column, key->path);
        value = by_comma ? readings.with_comma : readings.with_point;
    }

    /* A spreadsheet keeps 15 digits. A game that embeds the engine may have set a locale. */
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    return yaml_graft_text(sheet->file, text, reader->cells[key->column].position);
}

static int refuse_long(struct csv_reader *reader, const struct sheet_key *key)
{
    return csv_reader_refuse(reader, key->column, "this cell holds too much for %s", key->path);
}

static int graft_items(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key,
                       char *text)
{
    struct text_position position = reader->cells[key->column].position;
    int list = yaml_graft_list(sheet->file, position);
    for (int count = 1; *(text += strspn(text, SPACES BETWEEN_ITEMS)); count++) {
        if (count == MAX_CELL_NODES)
            return refuse_long(reader, key);
        char *item = text;
        char *end = item + strcspn(item, BETWEEN_ITEMS);
        text = *end ? end + 1 : end;
        while (strchr(SPACES, end[-1]))
            end--;
        *end = '\0';
        if (!yaml_graft_item(sheet->file, list, yaml_graft_text(sheet->file, item, position)))
            return 0;
    }
    return list;
}

static int graft_yaml(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key,
                      const char *text)
{
    struct yaml_file cell;
    struct problem problem;
    if (!yaml_file_parse_unmerged(&cell, "cell", text, strlen(text), &problem))
        return csv_reader_refuse(reader, key->column,
                                 "%s has brackets or braces, but cannot be read as YAML: %s",
                                 key->path, problem.text);
    int node = yaml_node_count(&cell) > MAX_CELL_NODES
                   ? refuse_long(reader, key)
                   : yaml_graft_document(sheet->file, &cell, reader->cells[key->column].position);
    yaml_file_close(&cell);
    return node;
}

/* `a, b`, `[a, b]` or `a, {use: b, damage: 2}`. */
static int graft_list(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key,
                      const char *text)
{
    char copy[MAX_LIST_SIZE + sizeof "[]"];
    bool lacks_brackets = *text != '[' && strchr(text, '{');
    snprintf(copy, sizeof copy, lacks_brackets ? "[%s]" : "%s", text);
    return *copy == '[' ? graft_yaml(sheet, reader, key, copy)
                        : graft_items(sheet, reader, key, copy);
}

int sheet_graft_cell(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key)
{
    const char *text = csv_reader_text(reader, key->column);
    bool is_list = shape_form(key->field->shape, SHAPE_LIST);
    bool is_mapping = shape_form(key->field->shape, SHAPE_MAPPING) && *text == '{';
    if ((is_list || is_mapping) && strlen(text) > MAX_LIST_SIZE)
        return refuse_long(reader, key);
    if (is_mapping)
        return graft_yaml(sheet, reader, key, text);
    if (is_list)
        return graft_list(sheet, reader, key, text);

    struct readings readings = readings_of(text, scalar_field(key));
    return readings.marks ? graft_number(sheet, reader, key, readings)
                          : yaml_graft_text(sheet->file, text, reader->cells[key->column].position);
}
