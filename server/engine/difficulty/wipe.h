/* The chance that a whole party falls. */
#pragma once

#include <math.h>

#include "engine/difficulty/baseline.h"
#include "engine/difficulty/result.h"

/* How far a party is past its limit, from how many such fights it could bear. It falls faster than
 * it rises, since bad luck has a bound, in which every blow lands, and good luck has none. */
static inline double peril(double bearable)
{
    return (1 - bearable * bearable) / 4 - log(bearable) / 2;
}

/* `own` has an estimate for each of the party. Only their logits and scatters are read. */
double wipe_chance(const struct wipe_curve *curve, const struct fight_result *fight,
                   const struct estimate *own);
