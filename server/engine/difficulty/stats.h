/* The baseline that a rulebook gives by itself. */
#pragma once

#include "engine/rulebook.h"

/* Each type's strength is its health times its damage per second, or a unit's cost. One enemy of
 * `even_strength` costs one player of strength 1 half their health. False when out of memory. */
bool baseline_from_stats(struct baseline *baseline, const struct rulebook *rules,
                         double even_strength);
