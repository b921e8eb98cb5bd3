/* How an enemy carries itself between its attacks. All of it stays 0 under the older policies. */
#pragma once

#include "engine/orders.h"

struct bearing {
    /* calls.c */
    bool called;   /* it is soon to have a right, and edges closer */
    bool shut_out; /* by a holder who fills the passage */
    bool fills_passage;
    bool answers; /* it got its right out of turn, for being struck */
    game_ms near_until, cuts_in_until, hopeful_until;

    /* staying.c */
    bool stays; /* where it is, with no slot */
    game_ms confronted_until;

    /* posts.c */
    bool has_post, strolls;
    bool turned; /* it circles the other way from the one that it began with */
    struct vec2 post;
    game_ms sent_at, moves_at;
    struct vec2 resting_place;
    game_ms resting_since;

    /* lanes.c */
    bool awaits_clear_line;
};
