#include "formats/map_file.h"

#include <stdlib.h>
#include <string.h>

#include "formats/words.h"

struct map_reader {
    const char *path;
    struct problem *problem;
    struct lines lines;
    struct grid grid;
};

#define refuse(reader, ...) problem_at((reader)->problem, (reader)->path, __VA_ARGS__)

static struct text_position after_last_line(const struct map_reader *reader)
{
    return (struct text_position){reader->lines.taken + 1, 1};
}

static bool read_side(struct map_reader *reader, const char *name, struct span value, int *side)
{
    if (*side)
        return refuse(reader, value.position, "the %s is given twice", name);
    return span_to_int(value, 1, MAX_GRID_SIDE, side) ||
           refuse(reader, value.position, "the %s must be a whole number from 1 to %d, not '%.*s'",
                  name, MAX_GRID_SIDE, span_shown(value), value.start);
}

static bool read_setting(struct map_reader *reader, struct span key, struct span value)
{
    if (span_is(key, "height"))
        return read_side(reader, "height", value, &reader->grid.height);
    if (span_is(key, "width"))
        return read_side(reader, "width", value, &reader->grid.width);
    if (span_is(key, "type"))
        return span_is(value, "octile") ||
               refuse(reader, value.position, "the type must be 'octile', not '%.*s'",
                      span_shown(value), value.start);
    return refuse(reader, key.position, "expected 'type', 'height', 'width' or 'map', not '%.*s'",
                  span_shown(key), key.start);
}

static bool read_header(struct map_reader *reader)
{
    for (struct span line; lines_next_filled(&reader->lines, &line);) {
        struct span key = span_take_word(&line);
        bool last = span_is(key, "map");
        if (!last && !read_setting(reader, key, span_take_word(&line)))
            return false;
        struct span extra = span_take_word(&line);
        if (extra.length > 0)
            return refuse(reader, extra.position, "expected the end of the line, not '%.*s'",
                          span_shown(extra), extra.start);
        if (last)
            return (reader->grid.height && reader->grid.width) ||
                   refuse(reader, key.position, "the %s must come before 'map'",
                          reader->grid.height ? "width" : "height");
    }
    return refuse(reader, after_last_line(reader), "the file ends before the line 'map'");
}

static bool ground_of(char letter, uint8_t *ground)
{
    if (strchr(".GS", letter))
        *ground = GROUND_FLOOR;
    else if (strchr("@OT", letter))
        *ground = GROUND_WALL;
    else if (letter == 'L')
        *ground = GROUND_LOW_COVER;
    else if (letter == 'W')
        *ground = GROUND_WATER;
    else
        return false;
    return true;
}

static bool refuse_letter(struct map_reader *reader, struct span row, size_t x)
{
    int bytes = 1;
    while ((row.start[x + (size_t)bytes] & 0xc0) == 0x80)
        bytes++;
    return refuse(
        reader, (struct text_position){row.position.line, x + 1},
        "unknown letter '%.*s'; floor is one of .GS, wall one of @OT, low cover L, and water W",
        bytes, row.start + x);
}

static bool read_row(struct map_reader *reader, struct span row, uint8_t *cells)
{
    size_t width = (size_t)reader->grid.width;
    for (size_t x = 0; x < row.length; x++) {
        uint8_t beyond;
        if (!ground_of(row.start[x], x < width ? &cells[x] : &beyond))
            return refuse_letter(reader, row, x);
    }
    size_t sound = row.length < width ? row.length : width;
    return row.length == width ||
           refuse(reader, (struct text_position){row.position.line, sound + 1},
                  "this row's length is %zu, but the width is %zu", row.length, width);
}

static bool read_rows(struct map_reader *reader)
{
    struct grid *grid = &reader->grid;
    grid->cells = malloc((size_t)grid->width * (size_t)grid->height);
    if (!grid->cells)
        return problem_out_of_memory(reader->problem, reader->path);

    /* No row is blank, so passing over blank lines cannot hide a missing one. */
    struct span row;
    for (int y = 0; y < grid->height; y++) {
        if (!lines_next_filled(&reader->lines, &row))
            return refuse(reader, after_last_line(reader), "the map ends after %d of its %d rows",
                          y, grid->height);
        if (!read_row(reader, row, grid->cells + (size_t)y * (size_t)grid->width))
            return false;
    }
    return !lines_next_filled(&reader->lines, &row) ||
           refuse(reader, row.position, "there are more rows than the height of %d", grid->height);
}

static bool consume_text(struct grid *grid, const char *path, struct text *text,
                         struct problem *problem)
{
    struct map_reader reader = {path, problem, {.next = text->bytes}, {.cell_m = 1}};
    bool read = read_header(&reader) && read_rows(&reader);
    text_free(text);
    if (read)
        *grid = reader.grid;
    else
        free(reader.grid.cells);
    return read;
}

bool map_load(struct grid *grid, const char *path, struct problem *problem)
{
    struct text text;
    *grid = (struct grid){0};
    return text_load(&text, path, MAP_LIMIT_MIB, problem) &&
           consume_text(grid, path, &text, problem);
}

bool map_parse(struct grid *grid, const char *path, const char *bytes, size_t size,
               struct problem *problem)
{
    struct text text;
    *grid = (struct grid){0};
    return text_decode(&text, path, bytes, size, MAP_LIMIT_MIB, problem) &&
           consume_text(grid, path, &text, problem);
}
