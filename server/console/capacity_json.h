/* Players' capacities as JSON, with what made each differ from the stage's own. */
#pragma once

#include "console/json.h"
#include "engine/view.h"

json_t *describe_grid_load(const struct encounter_view *view, const struct player_view *player);
json_t *describe_attack_load(const struct encounter_view *view, const struct player_view *player);

/* What else lets enemies in or keeps them out. */
json_t *describe_limits(const struct encounter_view *view);
