/* Whether an enemy has a way again to the targets that it has passed over or left. The navigator
 * asks only about the target that an enemy is after. */
#pragma once

#include "engine/encounter/navigator.h"

/* After navigate, with a search budget of its own. */
void look_out_for_ways(struct navigator *navigator, struct stage *stage);
