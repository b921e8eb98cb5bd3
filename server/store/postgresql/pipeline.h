/* Queued statements, which go to the server together, in libpq's pipeline mode. */
#pragma once

#include "store/database.h"

void pipeline_queue(struct database *db, struct row *row, const struct value *values,
                    row_taker *take, void *target);
void pipeline_settle(struct database *db);
