#include "formats/query_file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/numbers.h"
#include "formats/words.h"

#define LIMIT_MIB 64

static bool read_number(struct span *line, const char *name, int *value, const char *path,
                        struct problem *problem)
{
    struct span word = span_take_word(line);
    if (word.length == 0)
        return problem_at(problem, path, word.position, "the line ends before the %s", name);
    return span_to_int(word, INT_MIN, INT_MAX, value) ||
           problem_at(problem, path, word.position, "the %s must be a whole number, not '%.*s'",
                      name, span_shown(word), word.start);
}

/* A name may have spaces in it. It ends at a tab, or else before the first number. */
static void skip_map_name(struct span *line)
{
    span_take_word(line);
    bool tabbed = memchr(line->start, '\t', line->length) != NULL;
    while (line->length > 0 && *line->start != '\t') {
        struct span rest = *line;
        int number;
        if (span_to_int(span_take_word(&rest), INT_MIN, INT_MAX, &number) && !tabbed)
            return;
        *line = rest;
    }
}

static bool read_query(struct span line, struct path_query *query, const char *path,
                       struct problem *problem)
{
    const struct {
        const char *name;
        int *value;
    } columns[] = {
        {"map's width", &query->map_width}, {"map's height", &query->map_height},
        {"start's x", &query->from_x},      {"start's y", &query->from_y},
        {"goal's x", &query->to_x},         {"goal's y", &query->to_y},
    };
    query->line = line.position.line;
    int bucket;
    if (!read_number(&line, "bucket", &bucket, path, problem))
        return false;
    skip_map_name(&line);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (!read_number(&line, columns[i].name, columns[i].value, path, problem))
            return false;

    /* The length is not used, but is required so that a missing column is noticed. */
    struct span length = span_take_word(&line);
    if (length.length == 0)
        return problem_at(problem, path, length.position, "the line ends before the length");
    struct span extra = span_take_word(&line);
    return extra.length == 0 ||
           problem_at(problem, path, extra.position, "expected the end of the line, not '%.*s'",
                      span_shown(extra), extra.start);
}

static bool read_queries(struct query_list *list, const struct text *text, const char *path,
                         struct problem *problem)
{
    struct lines lines = {.next = text->bytes};
    struct span line;
    if (!lines_next_filled(&lines, &line))
        return problem_at(problem, path, WHOLE_FILE, "is empty");
    do {
        /* The version comes again where files were joined. */
        struct span rest = line;
        if (span_is(span_take_word(&rest), "version"))
            continue;
        if (!ARRAY_RESERVE(list->queries, list->capacity, list->count + 1))
            return problem_out_of_memory(problem, path);
        if (!read_query(line, &list->queries[list->count++], path, problem))
            return false;
    } while (lines_next_filled(&lines, &line));
    return true;
}

bool queries_load(struct query_list *list, const char *path, struct problem *problem)
{
    *list = (struct query_list){0};
    struct text text;
    if (!text_load(&text, path, LIMIT_MIB, problem))
        return false;
    bool read = read_queries(list, &text, path, problem);
    text_free(&text);
    if (!read) {
        free(list->queries);
        *list = (struct query_list){0};
    }
    return read;
}
