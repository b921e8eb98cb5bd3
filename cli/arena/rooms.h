/* A run of rooms: one fight after another, with the party's health carried over. */
#pragma once

#include "cli/arena/match.h"

struct json_t;

/* Prints each room as it ends; or, given `json`, leaves the run there for the caller to free. Only
 * the first room is drawn. Prints the cause of a failure. */
bool rooms_play(const struct scenario *scenario, const struct match_settings *settings, int seed,
                struct json_t **json);
