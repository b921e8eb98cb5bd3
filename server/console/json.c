#include "console/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/names.h"

#define FLOAT_DIGITS 7
#define DOUBLE_DIGITS 17

/* From here up, FLOAT_DIGITS are too few for the whole part. */
#define LARGE 1e7

void add_item(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

void add_member(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

static int write_part(const char *bytes, size_t size, void *out)
{
    return size == 0 || buffer_append(out, bytes, size) ? 0 : -1;
}

static bool write_with_digits(struct buffer *out, json_t *value, size_t digits)
{
    size_t style = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
    bool written = value && json_dump_callback(value, write_part, out, style) == 0;
    json_decref(value);
    return written;
}

static bool holds_large_real(json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (holds_large_real(json_array_get(value, i)))
            return true;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (holds_large_real(json_object_iter_value(at)))
            return true;
    return fabs(json_real_value(value)) >= LARGE;
}

/* Jansson has one precision for a whole document, and a snapshot is mostly floats. */
bool write_json(struct buffer *out, json_t *value)
{
    return write_with_digits(out, value, holds_large_real(value) ? DOUBLE_DIGITS : FLOAT_DIGITS);
}

bool write_exact_json(struct buffer *out, json_t *value)
{
    return write_with_digits(out, value, DOUBLE_DIGITS);
}

bool write_text(struct buffer *out, const char *text)
{
    return buffer_append(out, text, strlen(text));
}

json_t *lenient_string(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return NULL;
    size_t length = strlen(copy);
    for (size_t at = 0; (at += utf8_valid_length(copy + at, length - at)) < length;)
        copy[at] = '?';
    json_t *string = json_string(copy);
    free(copy);
    return string;
}
