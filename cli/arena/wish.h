/* Asks the daemon for a scenario's enemies; or, for a fixed group on a map, only for their places.
 */
#pragma once

#include <ringmaster.h>

#include "cli/arena/scenario.h"

/* Queues the request. Prints the cause of a failure. */
bool wish_for_enemies(rm_client *client, const struct scenario *scenario, const char *stage,
                      uint64_t seed);
