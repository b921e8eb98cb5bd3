/* The store's statements as PostgreSQL takes them. */
#pragma once

#include "store/database.h"

enum {
    MAX_SQL = 2048
};

/* A statement that merges its uses takes an array for each of its `count` parameters. The rows of
 * a merged lookup end with one more column: the number of the use that found them, from 1. */
void dialect_translate(const struct row *row, size_t count, char text[static MAX_SQL]);
