/* Reading a store's whole fight log, from any schema so far, without writing to it. */
#pragma once

#include "store/database.h"
#include "store/location.h"

/* As location_read_fights. The first takes over `db`, which a driver has opened or failed to open,
 * and which is NULL if the driver ran out of memory. */
bool past_fights_read(struct database *db, const char *name, const struct fight_visitor *visitor,
                      char *error, size_t error_size);
bool past_fights_read_file(const char *path, const struct fight_visitor *visitor, char *error,
                           size_t error_size);
