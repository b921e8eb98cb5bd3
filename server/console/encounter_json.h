/* An encounter as JSON, for page/types.js. Any thread may describe one that is not changing. */
#pragma once

#include "console/json.h"
#include "service/inspect.h"

/* For a row of a list. */
json_t *describe_briefly(struct listed_encounter listed);

/* All but its map. */
json_t *describe_fight(const struct encounter *encounter);

json_t *describe_map(const struct grid *grid);
