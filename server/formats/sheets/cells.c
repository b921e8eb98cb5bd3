/* Turns a cell into the node that a rulebook would have had in its place. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine/numbers.h"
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

/* What a spreadsheet saves for TRUE and FALSE: a number if the cell is formatted as one, and
 * otherwise a word of its own language. */
static const char *const switch_words[][2] = {
    {"true", "false"},      {"1", "0"},        {"wahr", "falsch"},      {"vrai", "faux"},
    {"verdadero", "falso"}, {"vero", "falso"}, {"verdadeiro", "falso"}, {"waar", "onwaar"},
};

/* "true" or "false", or NULL if the text is neither. */
static const char *switch_in_english(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(switch_words); i++)
        for (size_t j = 0; j < COUNT_OF(switch_words[i]); j++)
            if (name_compare(text, switch_words[i][j]) == 0)
                return switch_words[0][j];
    return NULL;
}

/* Such as #REF!, #NAME?, #N/A or Err:502, in any language. It would pass for a name or a tag. */
static bool is_formula_error(const char *text)
{
    if (strchr(text, ' '))
        return false;
    if (*text != '#')
        return strncmp(text, "Err:", strlen("Err:")) == 0;
    return strchr("!?#", text[strlen(text) - 1]) || strncmp(text, "#N/", strlen("#N/")) == 0 ||
           strcmp(text, "#NV") == 0;
}

bool cell_check_formula(struct csv_reader *reader, const struct sheet_key *key)
{
    const char *text = csv_reader_text(reader, key->column);
    return !is_formula_error(text) ||
           csv_reader_refuse(reader, key->column,
                             "%s holds the spreadsheet's error '%.80s'; mend its formula, or "
                             "empty the cell",
                             key->path, text);
}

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

/* The range is left open, so that a number outside it is refused as that, and not as text. */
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
        return switch_in_english(text);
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

/* The rulebook's reader would call per_level.health plain "health", and 10% "0.1". */
static int refuse_range(struct csv_reader *reader, const struct sheet_key *key, double value)
{
    const struct field *field = scalar_field(key);
    const char *unit = strchr(csv_reader_text(reader, key->column), '%') ? "%" : "";
    double scale = *unit ? 100 : 1;
    return csv_reader_refuse(reader, key->column, "%s must be from %.10g%s to %.10g%s, not %.15g%s",
                             key->path, field->least * scale, unit, field->most * scale, unit,
                             value * scale, unit);
}

static int graft_number(struct sheet *sheet, struct csv_reader *reader, const struct sheet_key *key,
                        struct readings readings)
{
    const struct field *field = scalar_field(key);
    double value = 0;
    if (!readings_choose(readings, sheet->marks, &value)) {
        bool by_comma = allows(field, readings.with_comma);
        if (by_comma && allows(field, readings.with_point))
            return readings_refuse(readings, reader, key->column, key->path);
        value = by_comma ? readings.with_comma : readings.with_point;
    }
    if (value < field->least || value > field->most)
        return refuse_range(reader, key, value);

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
    if (scalar_field(key)->kind == FIELD_BOOL && switch_in_english(text))
        text = switch_in_english(text);

    struct readings readings = readings_of(text, scalar_field(key));
    return readings.marks ? graft_number(sheet, reader, key, readings)
                          : yaml_graft_text(sheet->file, text, reader->cells[key->column].position);
}
