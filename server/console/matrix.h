/* A sample of a player's matrix: parties against enemy groups, each from the weakest up. */
#pragma once

#include "console/json.h"
#include "engine/rulebook.h"
#include "store/store.h"

/* It has the parties and groups of the latest fights, which come newest first. Others are added
 * only if those are few. Each cell is what Predict would answer. */
json_t *describe_matrix(const struct rulebook *rules, const struct knowledge *knowledge,
                        const struct logged_fight *fights, size_t fight_count);

json_t *describe_group(const struct group *group);
