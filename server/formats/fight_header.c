#include "formats/fight_header.h"

#include <string.h>

#include "engine/names.h"
#include "formats/number.h"
#include "formats/spelling.h"

enum {
    MAX_TITLE_LINES = 100,
    MAX_HEADER_SIZE = 1 << 16,
    REQUIRED_COLUMNS = COLUMN_PARTY,
};

const char *const log_column_names[COLUMN_COUNT] = {
    [COLUMN_PLAYER] = "player", [COLUMN_ENEMIES] = "enemies", [COLUMN_DIFFICULTY] = "difficulty",
    [COLUMN_PARTY] = "party",   [COLUMN_ID] = "id",
};

static size_t find_cell(const struct csv_reader *reader, size_t from, enum log_column column)
{
    for (size_t cell = from; cell < reader->cell_count; cell++)
        if (name_compare(csv_reader_text(reader, cell), log_column_names[column]) == 0)
            return cell;
    return NO_CELL;
}

static void skip_line(struct csv_source *source)
{
    source->start += strcspn(source->start, "\n");
    source->start += source->start < source->end;
    source->line++;
}

/* Reads a row that may be no CSV at all, such as a title. The caller closes the reader. */
static bool probe_row(struct csv_reader *reader, struct csv_source source, struct problem *ignored)
{
    if (source.end - source.start > MAX_HEADER_SIZE)
        source.end = source.start + MAX_HEADER_SIZE;
    csv_reader_open(reader, &source, ignored);
    return csv_reader_next(reader) && reader->cells[0].position.line == source.line;
}

/* How many of the required columns the row names, or -1 when out of memory. */
static int count_required(const struct csv_source *source)
{
    struct csv_reader reader;
    struct problem ignored;
    int found = 0;
    if (probe_row(&reader, *source, &ignored))
        for (enum log_column column = 0; column < COLUMN_PARTY; column++)
            found += find_cell(&reader, 0, column) != NO_CELL;
    csv_reader_close(&reader);
    return reader.out_of_memory ? -1 : found;
}

/* The delimiter that a spreadsheet's first line `sep=;` declares, or NUL. */
static char declared_delimiter(const char *line)
{
    char start[sizeof "sep="];
    line += *line == '"';
    name_copy(start, sizeof start, line);
    if (name_compare(start, "sep=") != 0 || line[strlen(start)] == '\n')
        return '\0';
    return line[strlen(start)];
}

/* Finds the header: the line and delimiter that give the most required columns, earliest first. */
static bool locate(struct csv_source *best, struct csv_source line, struct problem *problem)
{
    const char delimiters[] = {declared_delimiter(line.start), ',', ';', '\t', '|'};
    int most = 0;
    for (; line.start < line.end && line.line <= MAX_TITLE_LINES + 1; skip_line(&line)) {
        for (size_t i = 0; i < sizeof delimiters && most < REQUIRED_COLUMNS; i++) {
            line.delimiter = delimiters[i];
            int found = line.delimiter ? count_required(&line) : 0;
            if (found < 0)
                return problem_out_of_memory(problem, line.path);
            if (found > most) {
                most = found;
                *best = line;
            }
        }
    }
    return most > 0 ||
           problem_at(problem, line.path, TEXT_START,
                      "found no header with the columns player, enemies and difficulty");
}

static bool check_absent(struct csv_reader *reader, enum log_column column)
{
    const char *name = log_column_names[column];
    for (size_t cell = 0; cell < reader->cell_count; cell++) {
        struct spelling spelling = {.typed = csv_reader_text(reader, cell)};
        spelling_offer(&spelling, name);
        if (spelling.likely)
            return csv_reader_refuse(reader, cell, "unknown column '%s'%s", spelling.typed,
                                     spelling.hint);
    }
    return column >= COLUMN_PARTY ||
           csv_reader_refuse(reader, 0, "the header has no column '%s'", name);
}

static bool map_columns(struct fight_header *header, struct csv_reader *reader)
{
    header->width = reader->cell_count;
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        size_t cell = find_cell(reader, 0, column);
        header->cell_of[column] = cell;
        if (cell == NO_CELL && !check_absent(reader, column))
            return false;
        size_t again = cell == NO_CELL ? NO_CELL : find_cell(reader, cell + 1, column);
        if (again != NO_CELL)
            return csv_reader_refuse(reader, again, "the column '%s' appears twice",
                                     log_column_names[column]);
    }
    return true;
}

static bool resembles_fight(const struct fight_header *header, const struct csv_reader *reader)
{
    if (reader->cell_count != header->width ||
        !*csv_reader_text(reader, header->cell_of[COLUMN_PLAYER]) ||
        !*csv_reader_text(reader, header->cell_of[COLUMN_ENEMIES]))
        return false;
    const char *text = csv_reader_text(reader, header->cell_of[COLUMN_DIFFICULTY]);
    struct number_style style = {.decimal_mark = strchr(text, ',') ? ',' : '.', .percent = true};
    double difficulty = 0;
    return number_parse(text, style, &difficulty) && difficulty <= 1;
}

/* Sorting a sheet can move its header down. Fights above it are refused, not skipped as titles. */
static bool check_titles(const struct fight_header *header, struct csv_source line,
                         struct problem *problem)
{
    line.delimiter = header->rows.delimiter;
    for (; line.start < header->rows.start; skip_line(&line)) {
        struct csv_reader reader;
        struct problem ignored;
        bool is_fight = probe_row(&reader, line, &ignored) && resembles_fight(header, &reader);
        csv_reader_close(&reader);
        if (is_fight)
            return problem_at(problem, line.path, (struct text_position){line.line, 1},
                              "this fight stands above the header, which is on line %zu",
                              header->rows.line);
    }
    return true;
}

bool fight_header_find(struct fight_header *header, const char *path, const struct text *text,
                       struct problem *problem)
{
    struct csv_source top = {
        .path = path,
        .start = text->bytes,
        .end = text->bytes + text->length,
        .line = 1,
    };
    if (!locate(&header->rows, top, problem))
        return false;

    struct csv_reader reader;
    csv_reader_open(&reader, &header->rows, problem);
    bool mapped = csv_reader_next(&reader) && map_columns(header, &reader);
    csv_reader_close(&reader);
    return mapped && check_titles(header, top, problem);
}

bool fight_header_matches(const struct fight_header *header, const struct csv_reader *reader)
{
    if (reader->cell_count != header->width)
        return false;
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        size_t cell = header->cell_of[column];
        if (cell != NO_CELL &&
            name_compare(csv_reader_text(reader, cell), log_column_names[column]) != 0)
            return false;
    }
    return true;
}
