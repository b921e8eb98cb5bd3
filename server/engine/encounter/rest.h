/* What decides whether an enemy can sleep with no effect on the fight. A step that comes to heed
 * idle enemies, or that keeps a clock running for them, must be allowed for here. */
#pragma once

#include "engine/stage/stage.h"

/* Whether frames would pass it by, but for a patrol, until something disturbed it. */
bool is_at_rest(const struct stage *stage, const struct enemy *enemy);

/* From its centre to the edge of a target that it might notice; NO_EXTENT if it notices none. */
float notices_within(const struct enemy *enemy);

/* From its centre to the edge of an idle enemy that it might heed in a fight; or NO_EXTENT. */
float heeds_within(const struct stage *stage, const struct enemy *enemy);
