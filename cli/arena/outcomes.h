/* How each fight to the death ended. They are printed as they end, so none is kept. */
#pragma once

#include "cli/arena/match.h"

const char *outcome_name(rm_outcome outcome);
void outcome_print(int seed, const struct match_result *result);

/* NULL when out of memory. */
struct json_t *outcome_as_json(const struct scenario *scenario, const struct group *enemies,
                               const struct match_result *result);

/* The JSON object begins with the first fight, and ends with the figures of them all. Each prints
 * the cause of a failure. */
bool outcome_print_json(const struct scenario *scenario, int seed, const struct group *enemies,
                        const struct match_result *result, bool is_first);
bool outcomes_end_json(const struct scores *total);
