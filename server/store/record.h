/* Writing down a fight, and what it teaches. */
#pragma once

#include "engine/difficulty/result.h"
#include "store/database.h"

/* Returns how many of the fight's players already had its result id, and so were skipped. */
size_t record_fight(struct database *db, const struct fight_result *fight);
