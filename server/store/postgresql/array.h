/* An array in PostgreSQL's binary format, which needs no escapes and keeps every bit of a double.
 */
#pragma once

#include <libpq-fe.h>

#include "store/database.h"

/* Zeroed is empty. The owner frees the bytes. */
struct binary_array {
    char *bytes;
    size_t size, capacity;
    uint32_t count;
    enum value_type type;
};

struct parameter {
    Oid type;
    const char *bytes; /* NULL for NULL */
    int size;
};

/* All of an array's values have one type. False when out of memory. */
bool binary_array_add(struct binary_array *array, struct value value);

/* These are for an array that is not empty. The second is for one with a single value. */
struct parameter binary_array_whole(struct binary_array *array);
struct parameter binary_array_element(const struct binary_array *array);
