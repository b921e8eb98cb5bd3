/* Stands in for location.c in a build without libpq. */
#include <stdio.h>

#include "store/location.h"
#include "store/past_fights.h"

#define ABSENT \
    "this build has no PostgreSQL support; install libpq and build with -Dpostgresql=enabled"

struct location_name location_name(const char *location)
{
    struct location_name name;
    snprintf(name.text, sizeof name.text, "%s", location_is_url(location) ? "a URL" : location);
    return name;
}

struct store *location_open(const char *location, const struct difficulty_model *model, char *error,
                            size_t error_size)
{
    if (!location_is_url(location))
        return store_open(location, model, error, error_size);
    snprintf(error, error_size, "cannot open the store: " ABSENT);
    return NULL;
}

bool location_copy(const char *path, const char *url, size_t *players, char *error,
                   size_t error_size)
{
    (void)path, (void)url;
    *players = 0;
    snprintf(error, error_size, ABSENT);
    return false;
}

bool location_read_fights(const char *location, const struct fight_visitor *visitor, char *error,
                          size_t error_size)
{
    if (!location_is_url(location))
        return past_fights_read_file(location, visitor, error, error_size);
    snprintf(error, error_size, "cannot read the store: " ABSENT);
    return false;
}
