/* An enemy's order in words, for a game's overlay and the console alike. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Leave at zero whatever does not apply. */
struct circumstances {
    size_t role, reason, brain, pace; /* the protocol's values, or a later release's */
    uint32_t victim, in_line;
    int32_t grid_weight;
    int32_t grid_capacity, grid_free; /* its target's, or the owner's */
    uint32_t ally, ally_owner;        /* if its target is an ally */
    const char *swing, *next_attack;  /* each NULL if there is none */
    int64_t wait_ms;                  /* until the next attack may begin */
    bool awaits_ticket; /* it has no next attack only because the daemon has yet to answer */
    bool halted;

    /* Of the swing, or else of the next attack. */
    size_t aims_at;
    uint32_t beneficiary;
    float min_reach_m;
    bool too_near;    /* its target is inside that */
    bool is_reported; /* the game began the swing by itself */

    int32_t lingering;         /* the weight that lingering attacks keep counted on its target */
    const char *declined;      /* an attack that the game has declined, */
    int64_t declined_ms;       /* and how much of its pause is left */
    const char *resting_after; /* the attack that it is recovering from */
    const char *disabled;      /* one of the attacks that the game has disabled, */
    size_t disabled_count;     /* and how many there are */
};

/* Cuts the words to fit. `size` is at least 1. */
void explain_order(const struct circumstances *enemy, char *text, size_t size);
