#include "formats/problem.h"

#include <stdio.h>
#include <string.h>

#include "engine/names.h"

void make_printable(char *text)
{
    size_t length = strlen(text);
    for (size_t at = 0; (at += utf8_valid_length(text + at, length - at)) < length;)
        text[at] = '?';
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7f)
            *text = ' ';
}

bool problem_at_v(struct problem *problem, const char *path, struct text_position position,
                  const char *cause, va_list arguments)
{
    char *text = problem->text;
    if (position.line > 0)
        snprintf(text, sizeof problem->text, "%.512s:%zu:%zu: ", path, position.line,
                 position.column);
    else
        snprintf(text, sizeof problem->text, "%.512s: ", path);
    size_t used = strlen(text);
    vsnprintf(text + used, sizeof problem->text - used, cause, arguments);
    make_printable(text);
    return false;
}

bool problem_at(struct problem *problem, const char *path, struct text_position position,
                const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    problem_at_v(problem, path, position, cause, arguments);
    va_end(arguments);
    return false;
}

bool problem_out_of_memory(struct problem *problem, const char *path)
{
    return problem_at(problem, path, WHOLE_FILE, "out of memory");
}
