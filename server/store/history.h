/* The log of fights, which is history for people. No estimate depends on it. */
#pragma once

#include "engine/difficulty/result.h"
#include "store/database.h"

/* One player's part in a fight. */
struct history_entry {
    const struct fight_result *fight;
    const struct player_result *result;
    int64_t player_id, group_id;
    int64_t number;            /* among the player's fights, from 1 */
    struct estimate predicted; /* before the fight was learned */
};

void history_add(struct database *db, const struct history_entry *entry);
