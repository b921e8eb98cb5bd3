/* A level's report. */
#pragma once

#include <jansson.h>

#include "cli/arena/level.h"

void pacing_print(const struct scenario *scenario, int seed, const struct level_result *result);

/* NULL when out of memory. */
json_t *pacing_as_json(const struct scenario *scenario, const struct level_result *result);
