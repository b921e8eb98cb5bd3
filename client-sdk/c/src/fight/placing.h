#pragma once

#include "fight/state.h"

/* The daemon's own limit on health and the like. */
#define MAX_AMOUNT 1e12

rm_status read_position(rm_encounter *fight, rm_id id, rm_vec3 position, struct spot *spot);
