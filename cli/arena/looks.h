/* The figures for how a fight looks: who stands about, who is in the way, and who dithers. */
#pragma once

#include "cli/arena/scores.h"
#include "cli/arena/world.h"

/* NULL when out of memory. */
struct looks *looks_new(const struct world *world);
void looks_free(struct looks *looks);

/* A swing at a foe has come to its blow. */
void looks_strike(struct world *world, const struct monster *monster);

/* Once a frame, when every enemy has acted. */
void looks_frame(struct world *world);

/* Fills in its own figures, and leaves the rest. */
void looks_scores(const struct world *world, struct scores *scores);
