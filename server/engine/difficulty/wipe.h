/* The chance that a whole party falls. */
#pragma once

#include "engine/difficulty/baseline.h"
#include "engine/difficulty/result.h"

/* `own` has an estimate for each of the party. Only their logits and luck are read. */
double wipe_chance(const struct wipe_curve *curve, const struct fight_result *fight,
                   const struct estimate *own);
