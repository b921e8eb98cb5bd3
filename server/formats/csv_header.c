#include "formats/csv_header.h"

#include <string.h>

#include "engine/names.h"

enum {
    MAX_TITLE_LINES = 100,
    MAX_HEADER_SIZE = 1 << 16,
};

static struct csv_source first_line(const char *path, const struct text *text)
{
    return (struct csv_source){
        .path = path,
        .start = text->bytes,
        .end = text->bytes + text->length,
        .line = 1,
    };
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

/* -1 when out of memory. */
static int rank_line(struct csv_source line, const struct csv_table_kind *kind, const void *context)
{
    struct csv_reader reader;
    struct problem ignored;
    int rank = probe_row(&reader, line, &ignored) ? kind->rank_header(&reader, context) : 0;
    csv_reader_close(&reader);
    return reader.out_of_memory ? -1 : rank;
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

bool csv_find_header(struct csv_source *rows, const char *path, const struct text *text,
                     const struct csv_table_kind *kind, const void *context,
                     struct problem *problem)
{
    struct csv_source line = first_line(path, text);
    const char delimiters[] = {declared_delimiter(line.start), ',', ';', '\t', '|'};
    int best = 0;
    for (; line.start < line.end && line.line <= MAX_TITLE_LINES + 1; skip_line(&line)) {
        for (size_t i = 0; i < sizeof delimiters && best < kind->sure_rank; i++) {
            line.delimiter = delimiters[i];
            int rank = line.delimiter ? rank_line(line, kind, context) : 0;
            if (rank < 0)
                return problem_out_of_memory(problem, path);
            if (rank > best) {
                best = rank;
                *rows = line;
            }
        }
    }
    return best > 0 ||
           problem_at(problem, path, TEXT_START, "found no header with %s", kind->wanted_columns);
}

bool csv_check_titles(const struct csv_source *rows, const struct text *text,
                      const struct csv_table_kind *kind, const void *context,
                      struct problem *problem)
{
    struct csv_source line = first_line(rows->path, text);
    line.delimiter = rows->delimiter;
    for (; line.start < rows->start; skip_line(&line)) {
        struct csv_reader reader;
        struct problem ignored;
        bool is_row = probe_row(&reader, line, &ignored) && kind->resembles_row(&reader, context);
        csv_reader_close(&reader);
        if (reader.out_of_memory)
            return problem_out_of_memory(problem, line.path);
        if (is_row)
            return problem_at(problem, line.path, (struct text_position){line.line, 1},
                              "this %s stands above the header, which is on line %zu",
                              kind->row_name, rows->line);
    }
    return true;
}
