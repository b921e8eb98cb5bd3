/* One rulebook taking over from another while fights go on. */
#pragma once

#include "engine/encounter.h"

/* Before `new_rules` is put to use: gives it, as retired, each stage, attack, map and enemy type
 * that only the old rulebook has. False when out of memory. */
bool rulebook_inherit(struct rulebook *new_rules, const struct rulebook *old);

/* Just after encounter_begin_frame, with rules that have inherited from its own. Without memory it
 * stays on the old ones. */
void encounter_adopt(struct encounter *encounter, struct rulebook *rules);

/* Whether opening it afresh under its present rules would give another stage, map or cast. */
bool encounter_is_outdated(const struct encounter *encounter);
