/* Moving a store from SQLite to PostgreSQL. */
#pragma once

#include "store/database.h"

/* Opens `path` read-only as `from`, and copies it. The database at fault holds any error. */
bool copy_store(struct database *from, const char *path, struct database *to, size_t *players);
