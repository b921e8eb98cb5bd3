/* An enemy of a turn-based fight, where its order says nothing of what it does. */
#pragma once

#include "console/json.h"
#include "engine/view.h"

/* Puts its latest turn and its brain's state in the enemy's JSON, in place of its order. */
void show_turn(json_t **json, const struct enemy_view *enemy);
