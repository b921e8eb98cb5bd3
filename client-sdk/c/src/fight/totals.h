#pragma once

#include "fight/state.h"

/* Takes in what the game has set since the last step: damage, falls and progress along routes. */
void keep_totals(rm_encounter *fight, int64_t elapsed_ms);
