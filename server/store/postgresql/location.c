#include "store/location.h"

#include <stdio.h>

#include "store/past_fights.h"
#include "store/postgresql/copy.h"
#include "store/postgresql/driver.h"
#include "store/postgresql/url.h"
#include "store/sqlite/driver.h"

struct location_name location_name(const char *location)
{
    struct location_name name;
    if (location_is_url(location))
        url_describe(location, name.text, sizeof name.text);
    else
        snprintf(name.text, sizeof name.text, "%s", location);
    return name;
}

struct store *location_open(const char *location, const struct difficulty_model *model, char *error,
                            size_t error_size)
{
    if (!location_is_url(location))
        return store_open(location, model, error, error_size);
    return store_on(postgresql_open(location), location_name(location).text, model, error,
                    error_size);
}

bool location_copy(const char *path, const char *url, size_t *players, char *error,
                   size_t error_size)
{
    if (location_is_url(path)) {
        snprintf(error, error_size, "the store to copy must be a SQLite file, not a URL");
        return false;
    }
    struct database *from = sqlite_new();
    struct database *to = postgresql_open(url);
    bool copied = from && to && copy_store(from, path, to, players);
    if (!from || !to)
        snprintf(error, error_size, "out of memory");
    else if (*from->error)
        snprintf(error, error_size, "cannot read \"%s\": %s", path, from->error);
    else if (!copied)
        snprintf(error, error_size, "cannot copy to \"%s\": %s",
                 location_is_url(url) ? location_name(url).text : "...", to->error);
    database_close(from);
    database_close(to);
    return copied;
}

bool location_read_fights(const char *location, const struct fight_visitor *visitor, char *error,
                          size_t error_size)
{
    if (!location_is_url(location))
        return past_fights_read_file(location, visitor, error, error_size);
    return past_fights_read(postgresql_open(location), location_name(location).text, visitor, error,
                            error_size);
}
