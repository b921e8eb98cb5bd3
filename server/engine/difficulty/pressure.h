/* Joins the Improved Belgian AI and encounter-generation papers: a player's skill sets a fight's
 * starting capacities, and learning from the fight allows for the capacities that it had. */
#pragma once

#include "engine/difficulty/result.h"
#include "engine/rulebook.h"

/* Uses only plain arithmetic, since the result reaches orders, which must match across machines. */
struct capacities starting_capacities(const struct rulebook *rules,
                                      const struct stage_profile *stage, struct standing standing);

/* In logits: how much harder the player's mean capacities made the fight than the stage's own
 * would have. Capacity that their share of the enemies could not fill counts for nothing. */
double fight_pressure(const struct rulebook *rules, const struct stage_profile *stage,
                      const struct fight_result *fight, size_t player);
