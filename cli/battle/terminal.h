/* Shows a battle to a person, on standard error so that the results can be piped. */
#pragma once

#include "engine/squad/battle.h"

/* Shows the field and the legal moves, and reads a choice. False if the person quits. */
bool terminal_ask(const struct battle *battle, struct move *move);

/* Call before the move is played. */
void terminal_tell_move(const struct battle *battle, struct move move, double luck);
void terminal_tell_verdict(const struct battle *battle);
