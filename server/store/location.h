/* Stores of either kind: a location is a SQLite file's path, or a PostgreSQL URL. Only programs
 * that use this link libpq. No name or error from here holds a URL's password. */
#pragma once

#include <string.h>

#include "store/store.h"

/* Any scheme counts, or a misspelt URL would pass for a path and have its password logged. */
static inline bool location_is_url(const char *location)
{
    const char *slash = strchr(location, '/');
    return slash && slash > location && slash[-1] == ':' && slash[1] == '/';
}

struct location_name {
    char text[512];
};

/* The location as it may be shown. */
struct location_name location_name(const char *location);

/* As store_open. */
struct store *location_open(const char *location, const struct difficulty_model *model, char *error,
                            size_t error_size);

/* Copies the SQLite store at `path`, as of one moment, into the empty database at `url`: all of
 * it, or nothing. */
bool location_copy(const char *path, const char *url, size_t *players, char *error,
                   size_t error_size);

struct fight_visitor {
    /* Gets one player's result as the fight's first, with room for its whole party. It has what a
     * baseline needs, and lasts for the call. False when out of memory. */
    bool (*visit)(void *context, struct fight_result *fight);
    void *context;
};

/* Visits every logged fight, as of one moment. It only reads, so the store may be in use, or from
 * an older release. */
bool location_read_fights(const char *location, const struct fight_visitor *visitor, char *error,
                          size_t error_size);
