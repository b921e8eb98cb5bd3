/* Counts what the arena's own bodies did, with the rulebook's numbers and not the daemon's. */
#pragma once

#include "cli/arena/scores.h"
#include "cli/arena/world.h"

/* NULL when out of memory. */
struct meter *meter_new(const struct world *world);
void meter_free(struct meter *meter);

/* These five do nothing in a world with no meter. Call the first just after the swing has begun. */
void meter_swing(struct world *world, const struct monster *monster, uint32_t global_cooldown_ms);

/* A swing at a foe has come to its blow, whether or not that hits. */
void meter_strike(struct world *world, const struct monster *monster);

void meter_cancelled_swing(struct world *world);
void meter_hit(struct world *world);
void meter_step_into_wall(struct world *world);

/* Counts an attack that has no cooldowns to check, as in turn-based play. */
void meter_blow(struct world *world, const struct monster *monster);

/* Once a frame, when every body has acted. */
void meter_frame(struct world *world);

/* False if memory ran out during the fight. */
bool meter_scores(const struct world *world, struct scores *scores);
