#include "store/postgresql/dialect.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *pattern, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, pattern);
    length += (size_t)vsnprintf(text + length, MAX_SQL - length, pattern, arguments);
    va_end(arguments);
    assert(length < MAX_SQL);
}

/* Turns ? and ?N into N between two texts. No statement has a question mark in a literal. */
static void append_numbered(char *text, const char *sql, const char *before, const char *after)
{
    long count = 0;
    for (const char *mark; (mark = strchr(sql, '?'));) {
        char *end;
        long number = strtol(mark + 1, &end, 10);
        append(text, "%.*s%s%ld%s", (int)(mark - sql), sql, before, number ? number : ++count,
               after);
        sql = end;
    }
    append(text, "%s", sql);
}

/* OFFSET keeps the planner from making a join of it, which might scan a table that was small when
 * the plan was made. Each (SELECT $N) hides an array's length, or the statement would be planned
 * again for every short one. */
static void append_lookup(char *text, const char *sql, size_t count)
{
    append(text, "SELECT found.*, given.use FROM unnest(");
    for (size_t i = 1; i <= count; i++)
        append(text, "%s(SELECT $%zu)", i > 1 ? ", " : "", i);
    append(text, ") WITH ORDINALITY given (");
    for (size_t i = 1; i <= count; i++)
        append(text, "v%zu, ", i);
    append(text, "use), LATERAL (");
    append_numbered(text, sql, "given.v", "");
    append(text, " OFFSET 0) found");
}

void dialect_translate(const struct row *row, size_t count, char text[static MAX_SQL])
{
    text[0] = '\0';
    if (row->manner == MERGED_LOOKUP)
        append_lookup(text, row->sql, count);
    else if (row->manner == MERGED_INSERT)
        append_numbered(text, row->sql, "unnest($", ")"); /* these give their rows in step */
    else
        append_numbered(text, row->sql, "$", "");
}
