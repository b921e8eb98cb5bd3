/* Short ways to read a baseline. */
#pragma once

#include "engine/difficulty/baseline.h"
#include "engine/difficulty/curve.h"

static inline double baseline_strength(const struct baseline *baseline, const char *type)
{
    return baseline_type(baseline, type)->strength;
}

/* Before anything that a fight's setting adds. */
static inline double baseline_difficulty(const struct baseline *baseline, struct matchup matchup)
{
    return curve_difficulty(baseline_logit(baseline, matchup), baseline->sharpness);
}
