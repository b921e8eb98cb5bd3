/* Queries for the console's lists. Each reads only the rows that it returns. */
#pragma once

#include "store/database.h"
#include "store/store.h"

/* Both return how many items they filled in. */
size_t browse_players(struct database *db, const char *from, struct listed_player *players,
                      size_t most);
size_t browse_history(struct database *db, const char *player, struct logged_fight *fights,
                      size_t most);
