/* An encounter as JSON, for page/types.d.ts. */
#pragma once

#include "console/json.h"
#include "service/inspect.h"

/* For a row of a list. */
json_t *describe_briefly(struct listed_encounter listed);

/* All but its map. */
json_t *describe_fight(const struct encounter_view *view);

json_t *describe_map(const struct grid *grid);

/* Keeps `copy` equal to a map, which may be NULL, so that a map is sent only when it changes. The
 * caller frees the copy's cells. */
enum map_change {
    MAP_SAME,
    MAP_CHANGED,
    MAP_OUT_OF_MEMORY,
};
enum map_change track_map(struct grid *copy, const struct grid *map);
