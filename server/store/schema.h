/* The schema's versions, and the steps between them. */
#pragma once

#include "store/database.h"

/* How many migrations there are. Only ever append a migration, and to both drivers. */
enum {
    SCHEMA_VERSION = 5
};

/* How many migrations the database has had; 0 if it is empty. Fails if it is another program's
 * or a newer release's. Writes nothing. */
int schema_version(struct database *db);

/* A step that runs the migration after `version`. */
void schema_advance(struct database *db, int version);

/* Runs the migrations that the database lacks, each in a transaction. `migrated_from` is
 * SCHEMA_VERSION if this process ran none. */
bool schema_migrate(struct database *db, int *migrated_from);
