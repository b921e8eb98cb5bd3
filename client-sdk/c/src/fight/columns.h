/* A frame's columns: which actors the daemon must hear of, and what of them. */
#pragma once

#include "fight/state.h"

/* For an Open, after which the daemon knows nobody's position or health. */
void mark_all_unsent(rm_encounter *fight);
bool has_unsent_rows(const rm_encounter *fight);

/* They are in the client's arena for encoding. False when out of memory. */
bool add_columns(rm_encounter *fight, Pb__Frame *frame);

/* Whether the healths that were sent add up to each player's damage, to the last bit. */
bool daemon_has_all_damage(const rm_encounter *fight);
