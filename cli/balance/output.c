#include "cli/balance/output.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

#include "engine/names.h"

#define LINE_WIDTH 80
#define MOST_LISTED 10

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
        width += length > 0 ? utf8proc_charwidth(letter) : 1;
        text += length > 0 ? length : 1;
    }
    return width;
}

void print_padded(const char *text, int width)
{
    int spaces = width - text_width(text);
    printf("%s%*s", text, spaces > 0 ? spaces : 0, "");
}

static void print_wrapped(const char *text)
{
    size_t column = 0;
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column > 0 && column + 1 + length > LINE_WIDTH) {
            fputs("\n ", stdout);
            column = 1;
        }
        column += (size_t)printf("%s%.*s", column > 0 ? " " : "", (int)length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

void print_notes(const json_t *notes)
{
    if (json_array_size(notes) > 0)
        putchar('\n');
    for (size_t i = 0; i < json_array_size(notes); i++)
        print_wrapped(json_string_value(json_array_get(notes, i)));
}

json_t *rounded_json(double number)
{
    return json_real(round(number * 1e4) / 1e4 + 0.0); /* the sum turns -0 into 0 */
}

void append_json(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

void note_names(json_t **notes, const char *lead, const json_t *names)
{
    size_t count = json_array_size(names);
    if (count == 0)
        return;
    char list[MOST_LISTED * (NAME_SIZE + 2) + 32];
    size_t length = 0;
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", i ? ", " : "",
                                   json_string_value(json_array_get(names, i)));
    if (count > MOST_LISTED)
        snprintf(list + length, sizeof list - length, " and %zu more", count - MOST_LISTED);
    append_json(notes, json_sprintf("%s: %s.", lead, list));
}
