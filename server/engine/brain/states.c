#include "engine/brain/states.h"

enum brain_state attacking_state(bool ranged)
{
    return ranged ? BRAIN_APPROACH : BRAIN_AGGRESSION;
}

static enum brain_state next_in_fight(enum brain_state state, const struct situation *situation)
{
    if (situation->hurt && !situation->exposed)
        return BRAIN_RESTORATION;
    if (!situation->has_quarry)
        return BRAIN_READINESS;
    if (state == BRAIN_AGGRESSION && situation->loses_temper)
        return BRAIN_RAGE;
    if (situation->is_static)
        return state == BRAIN_RETREAT ? attacking_state(situation->ranged) : state;
    if (state != BRAIN_RAGE && situation->outmatched && !situation->cornered)
        return BRAIN_RETREAT;
    return state;
}

enum brain_state next_state(enum brain_state state, const struct situation *situation)
{
    switch (state) {
    case BRAIN_NONE:
        return state;
    case BRAIN_READINESS:
        return situation->has_quarry ? attacking_state(situation->ranged) : state;
    case BRAIN_RESTORATION:
        if (situation->exposed)
            return situation->is_static ? attacking_state(situation->ranged) : BRAIN_RETREAT;
        return situation->healed ? BRAIN_READINESS : state;
    default:
        return next_in_fight(state, situation);
    }
}
