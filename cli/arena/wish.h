/* Asks the daemon for a scenario's enemies; or, for a fixed group on a map, only for their places.
 */
#pragma once

#include "cli/arena/world.h"

/* Queues the request. Prints the cause of a failure. */
bool wish_for_enemies(rm_client *client, const struct scenario *scenario, const char *stage,
                      uint64_t seed);

/* The same for a level on a timer: strangers' group of the director's difficulty, anywhere in its
 * band. */
bool wish_for_timed_group(rm_client *client, struct world *world, struct vec2 around);
