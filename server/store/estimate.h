/* Estimates from the database's copy of the model. */
#pragma once

#include "store/model.h"
#include "store/player.h"

/* For the fight's player at `index`. It loads the edges that bear on the fight into their record.
 */
struct estimate estimate_for_player(struct database *db, const struct question *question,
                                    size_t index, struct player_record *player);

void estimate_for_fight(struct database *db, const struct fight_result *fight,
                        struct estimate *own);
