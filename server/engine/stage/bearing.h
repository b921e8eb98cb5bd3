/* How an enemy carries itself between its attacks. It is 0 on joining a fight. */
#pragma once

#include "engine/orders.h"

struct bearing {
    /* gait.c: how its target is moving, as it sees that */
    float fleeing_mps; /* 0 unless the target is running */
    bool has_runner, is_approached;
    bool gives_chase; /* from when the target flees from it, until they stop or turn on it */

    /* calls.c */
    bool called;           /* it is soon to have a right, and edges closer */
    bool shut_out;         /* by a holder who fills the passage */
    game_ms near_until;    /* it counts as near enough to take over */
    game_ms cuts_in_until; /* it goes first, in place of a holder that lagged */
    game_ms lags_from;     /* as a holder, unless it makes progress */
    bool fills_passage;    /* as a holder: nobody can get past it */
    bool answers;          /* it got its right out of turn, for being struck */

    /* lanes.c */
    bool awaits_clear_line;

    /* jams.c */
    bool is_halted;          /* by the navigator, and so not stuck */
    game_ms backs_off_until; /* to its post */

    /* staying.c */
    game_ms confronted_until; /* its target has come for it, or struck it */
    bool stays;               /* where it is, though it may have a slot */

    /* prowling.c, and lanes.c for a shooter that steps aside */
    bool has_post, strolls;
    bool turned; /* it circles the other way from the one that it began with */
    struct vec2 post, resting_place;
    game_ms sent_at, moves_at; /* to this post, and on to the next */
    game_ms resting_since;
};
