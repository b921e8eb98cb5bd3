/* What `check` says of a rulebook's maps. */
#pragma once

#include "engine/rulebook.h"

/* Prints what was read from it, for a designer to compare with their editor. */
void describe_map(const char *path, const struct named_map *map);

/* False when out of memory. */
bool warn_of_map(const char *path, const struct named_map *map);
