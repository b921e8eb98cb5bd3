/* The format is that of array_recv, in PostgreSQL's arrayfuncs.c: a header, and then each element's
 * size and bytes. Numbers are big-endian. */
#include "store/postgresql/array.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "engine/array.h"

enum {
    WORD = 4,
    HEADER_SIZE = 5 * WORD,
};

#define SIZE_OF_NULL UINT32_MAX

/* The ids of built-in types never change. */
static const struct {
    Oid element, array;
} types[] = {
    [INTEGER_VALUE] = {20, 1016},
    [REAL_VALUE] = {701, 1022},
    [TEXT_VALUE] = {25, 1009},
};

static char *put_number(char *to, uint64_t number, size_t size)
{
    while (size-- > 0)
        *to++ = (char)(number >> (8 * size));
    return to;
}

bool binary_array_add(struct binary_array *array, struct value value)
{
    assert(array->count == 0 || array->type == value.type);
    /* NaN is NULL as in SQLite, so that NOT NULL stops it. */
    bool is_null = value.is_null || (value.type == REAL_VALUE && isnan(value.real));
    size_t size = is_null ? 0 : value.type == TEXT_VALUE ? strlen(value.text) : sizeof(int64_t);
    size_t start = array->count ? array->size : HEADER_SIZE;
    if (!ARRAY_RESERVE(array->bytes, array->capacity, start + WORD + size))
        return false;

    char *next = put_number(array->bytes + start, is_null ? SIZE_OF_NULL : size, WORD);
    if (value.type != TEXT_VALUE)
        put_number(next, (uint64_t)value.integer, size); /* or the real's bits, in the same union */
    else if (!is_null)
        memcpy(next, value.text, size);
    array->size = start + WORD + size;
    array->type = value.type;
    array->count++;
    return true;
}

struct parameter binary_array_whole(struct binary_array *array)
{
    char *next = put_number(array->bytes, 1, WORD); /* dimensions */
    next = put_number(next, 1, WORD);               /* it may have NULLs */
    next = put_number(next, types[array->type].element, WORD);
    next = put_number(next, array->count, WORD);
    put_number(next, 1, WORD); /* the first element's index */
    return (struct parameter){types[array->type].array, array->bytes, (int)array->size};
}

struct parameter binary_array_element(const struct binary_array *array)
{
    const char *size = array->bytes + HEADER_SIZE;
    bool is_null = memcmp(size, &(uint32_t){SIZE_OF_NULL}, WORD) == 0;
    return (struct parameter){types[array->type].element, is_null ? NULL : size + WORD,
                              (int)array->size - HEADER_SIZE - WORD};
}
