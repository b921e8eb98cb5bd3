/* Writing down fights, and what they teach. */
#pragma once

#include "engine/difficulty/result.h"
#include "store/database.h"

/* As store_record. It may leave statements queued. */
void record_fights(struct database *db, const struct fight_result *const *fights, size_t count,
                   bool *already_known);
