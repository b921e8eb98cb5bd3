#include "formats/csv_reader.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/numbers.h"

enum {
    MAX_CELLS = 16384 /* as wide as a spreadsheet gets */
};

/* Pasted cells bring zero-width spaces and byte-order marks with them. */
static const char *const paddings[] = {" ", "\t", "\n", "\xe2\x80\x8b", "\xef\xbb\xbf"};

static bool trim_once(const char **text, size_t *length)
{
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        size_t size = strlen(paddings[i]);
        if (size > *length)
            continue;
        bool leads = memcmp(*text, paddings[i], size) == 0;
        if (leads || memcmp(*text + *length - size, paddings[i], size) == 0) {
            *text += leads ? size : 0;
            *length -= size;
            return true;
        }
    }
    return false;
}

static bool make_room(struct csv_reader *reader, size_t length)
{
    if (!ARRAY_RESERVE(reader->cells, reader->cell_capacity, reader->cell_count + 1))
        return false;
    if (!ARRAY_RESERVE(reader->buffer, reader->buffer_capacity, reader->buffer_length + length + 1))
        return false;
    return true;
}

static void on_cell(void *bytes, size_t length, void *context)
{
    struct csv_reader *reader = context;
    const char *text = bytes ? bytes : "";
    while (trim_once(&text, &length))
        continue;
    if (!make_room(reader, length)) {
        reader->out_of_memory = true;
        return;
    }
    reader->cells[reader->cell_count++] =
        (struct csv_cell){reader->buffer_length, reader->cell_start};
    memcpy(reader->buffer + reader->buffer_length, text, length);
    reader->buffer_length += length;
    reader->buffer[reader->buffer_length++] = '\0';
    reader->cell_begun = false;
}

static void on_row_end(int terminator, void *context)
{
    (void)terminator;
    struct csv_reader *reader = context;
    reader->row_ended = true;
}

static bool fail(struct csv_reader *reader, const char *cause)
{
    reader->failed = true;
    if (reader->out_of_memory)
        return problem_out_of_memory(reader->problem, reader->path);
    return problem_at(reader->problem, reader->path, reader->cell_start, "%s", cause);
}

/* libcsv reports no positions, so we feed it one byte at a time and count them. */
static bool feed_byte(struct csv_reader *reader)
{
    const char *byte = reader->next++;
    if (!reader->cell_begun) {
        reader->cell_start = reader->position;
        reader->cell_begun = !strchr(" \t\n", *byte);
    }
    bool parsed = csv_parse(&reader->parser, byte, 1, on_cell, on_row_end, reader) == 1;
    reader->position = text_advance(reader->position, byte, 1);
    reader->out_of_memory |= !parsed && csv_error(&reader->parser) != CSV_EPARSE;
    if (!parsed || reader->out_of_memory)
        return fail(reader, "this cell has a stray or unclosed quote; to keep a quote, double it "
                            "and put the whole cell in quotes");
    return reader->cell_count <= MAX_CELLS || fail(reader, "this row has too many cells");
}

static bool finish(struct csv_reader *reader)
{
    if (!reader->cell_begun)
        reader->cell_start = reader->position;
    if (csv_fini(&reader->parser, on_cell, on_row_end, reader) != 0 || reader->out_of_memory)
        return fail(reader, "this quote is never closed");
    return reader->row_ended;
}

static bool read_row(struct csv_reader *reader)
{
    reader->cell_count = 0;
    reader->buffer_length = 0;
    reader->row_ended = false;
    while (!reader->row_ended) {
        if (reader->next == reader->end)
            return finish(reader);
        if (!feed_byte(reader))
            return false;
    }
    return true;
}

bool csv_reader_next(struct csv_reader *reader)
{
    while (!reader->failed && read_row(reader)) {
        bool blank = reader->buffer_length == reader->cell_count; /* only the cells' NULs */
        if (!blank)
            return true;
    }
    return false;
}

void csv_reader_open(struct csv_reader *reader, const struct csv_source *source,
                     struct problem *problem)
{
    *reader = (struct csv_reader){
        .path = source->path,
        .problem = problem,
        .next = source->start,
        .end = source->end,
        .position = {source->line, 1},
    };
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&reader->parser, (unsigned char)source->delimiter);
}

void csv_reader_close(struct csv_reader *reader)
{
    csv_free(&reader->parser);
    free(reader->cells);
    free(reader->buffer);
}

const char *csv_reader_text(const struct csv_reader *reader, size_t cell)
{
    return reader->buffer + reader->cells[cell].offset;
}

bool csv_reader_check_width(struct csv_reader *reader, size_t width)
{
    size_t count = reader->cell_count;
    if (count == width)
        return true;
    bool split = count > width && csv_get_delim(&reader->parser) == ',';
    return csv_reader_refuse(reader, count > width ? width : count - 1,
                             "the header has %zu cells and this row has %zu%s", width, count,
                             split ? "; put quotes around a cell that holds a comma" : "");
}

bool csv_reader_refuse(struct csv_reader *reader, size_t cell, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    problem_at_v(reader->problem, reader->path, reader->cells[cell].position, cause, arguments);
    va_end(arguments);
    reader->failed = true;
    return false;
}
