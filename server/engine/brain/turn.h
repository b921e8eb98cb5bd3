/* Turn-based play: an enemy spends its action points on steps, and then on attacks. */
#pragma once

#include "engine/brain/brain.h"

#define SPOTS_PER_TURN 4000 /* that its search may look at */

/* On a stage with a map. The enemy's body is moved to its last step, for the turns that follow. */
void take_turn(struct brains *brains, struct stage *stage, struct enemy *enemy, struct turn *turn);
