/* Joins the Improved Belgian AI and encounter-generation papers: a player's skill sets a fight's
 * starting capacities, and learning from the fight allows for the capacities that it had. */
#pragma once

#include "engine/difficulty/result.h"
#include "engine/rulebook.h"

/* Uses only plain arithmetic, since the result reaches orders, which must match across machines. */
struct capacities starting_capacities(const struct rulebook *rules,
                                      const struct stage_profile *stage, struct standing standing);

/* The mean of the weight that fits a capacity, as `count` enemies of this total weight fall one by
 * one. Plain arithmetic too. */
double dwindling_load(double weight, int count, double capacity);

/* In logits: how much harder the player's mean capacities made the fight than the stage's own
 * would have, with their mean tempo. Capacity that their share of the enemies could not fill counts
 * for nothing. */
double fight_pressure(const struct rulebook *rules, const struct stage_profile *stage,
                      const struct fight_result *fight, size_t player);

/* Call it after allow_for_setting. An estimate assumes the pressure of recent fights, and a group
 * that was generated on the strength of steering's help would need that help for ever. So this
 * moves a steered player's `pressure` to their allowance, where it bears on this fight alone. */
void allow_for_steering(struct fight_result *fight);
