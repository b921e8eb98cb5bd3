/* Turns the objects and tiles of a selection into doors, the start or spawn points. */
#pragma once

#include "formats/levels/selection.h"

/* Adds to the map's landmarks, and makes a door's cells wall. The start needs the map's ground and
 * doors to be in place. `shape` gives the size of the map's cells. */
bool add_landmarks(struct named_map *map, enum landmark_kind kind,
                   const struct selection *selection, const struct canvas *shape);
