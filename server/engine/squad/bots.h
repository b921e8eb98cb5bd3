/* One setting, from 0 to 1, that spans the three bots. */
#pragma once

#include "engine/squad/ranking.h"

/* The values are the protocol's. The three bots' strengths are 0, 0.5 and 1. */
enum bot {
    BOT_RANDOM,
    BOT_CLONALG,
    BOT_LOOKAHEAD,
    BOT_COUNT,
};

extern const char *const bot_names[BOT_COUNT];

struct decision {
    enum bot bot;           /* that made the decision */
    struct ranking ranking; /* every legal move, the chosen one first */
};

static inline double strength_of_bot(enum bot bot)
{
    return (double)bot / BOT_LOOKAHEAD;
}

/* Between two bots' strengths, each decision falls to one or the other by chance. The same battle,
 * strength and seed give the same decision. */
void bots_decide(const struct battle *battle, double strength, uint64_t seed,
                 struct decision *decision);

/* What facing this strength instead of Clonalg adds to the logit of a battle's difficulty. */
double bots_pressure(double strength);

/* The strength whose pressure cancels a player's skill. */
double bots_strength_for(double skill);
