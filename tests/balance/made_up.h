/* Fight logs made from a formula, so that the truth about each type is known. */
#pragma once

#include <stdbool.h>

/* Its types are rat, imp, wolf, troll and giant, from the weakest. Zero is the default for each. */
struct made_up {
    int seed, fights;          /* default: 400 fights, of 20 players */
    double rat, wolf, giant;   /* their real strengths, over their stats' */
    double steepness, offset;  /* of the real logit, against the rulebook's */
    bool best_meet_giants;     /* and only the worst players meet rats */
    bool imp_follows_rat;      /* neither is ever met without the other */
    bool giants_live_in_caves; /* as does half of all else, and a cave is harder; it is context */
    int party_size;            /* each member has a row, with the same loss */
    const char *more_rows; /* with the columns player, enemies, difficulty, party, party_size and
                              context.place */
};

/* These write a scratch file, and return its path. */
const char *made_up_rules(void);
const char *made_up_log(struct made_up game);
