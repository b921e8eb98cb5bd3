/* Where an enemy that has no way to its target can attack it from, as across a stream. */
#pragma once

#include "engine/encounter/ways.h"

/* Whether some attack of the enemy's would land on the trip's target from this point. */
bool is_firing_spot(const struct trip *trip, struct vec2 point);

/* Searches the ground that the enemy can reach, towards its target. SEARCH_NO_PATH says that there
 * is no spot in as much of it as one search may cover. */
enum search_status find_firing_spot(struct spot_search *spots, const struct trip *trip,
                                    struct search_budget *budget, struct vec2 *spot);
