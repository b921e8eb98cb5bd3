/* The six states, and what leads from each to the next. */
#pragma once

#include "engine/orders.h"

struct situation {
    bool ranged;
    bool is_static;  /* so it cannot retreat */
    bool exposed;    /* an opponent is in sight, so it is not in full cover */
    bool has_quarry; /* it sees a player, has lately seen one, or has been provoked */
    bool hurt, healed;
    bool outmatched, cornered;
    bool loses_temper;
};

enum brain_state attacking_state(bool ranged);
enum brain_state next_state(enum brain_state state, const struct situation *situation);
