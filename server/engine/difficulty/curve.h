/* From a fight's logit to its difficulty, and back.
 *
 * At a sharpness of 1 the curve is logistic. A sharper one is nearer to min(1, exp(logit)), which
 * is what a fight would cost if it had no luck in it. */
#pragma once

#include <math.h>
#include <stddef.h>

#include "engine/difficulty/result.h"
#include "engine/numbers.h"

static inline double logistic(double logit)
{
    return 1 / (1 + exp(-logit));
}

/* The store's SQL has the same formula. */
static inline double curve_difficulty(double logit, double sharpness)
{
    return sharpness == 1 ? logistic(logit) : 1 / pow(1 + exp(-sharpness * logit), 1 / sharpness);
}

static inline double curve_logit(double difficulty, double sharpness)
{
    double held = clamp_double(difficulty, 1e-9, 1 - 1e-9);
    return log(held) - log1p(-pow(held, sharpness)) / sharpness;
}

/* Luck evens out over a party. */
static inline double party_sharpness(double sharpness, size_t party_size)
{
    return 1 + (sharpness - 1) * (double)party_size;
}

/* Less is left to chance for a player who is known. See adaptive_scatter. */
static inline double known_sharpness(double sharpness, double scatter)
{
    return 1 + (sharpness - 1) / scatter;
}

/* A player who starts hurt can lose only the health that they have, but a wipe costs all. */
double cost_at(struct cost_curve curve, double logit);

/* Its slope, over that of a logistic curve at the same cost. */
double steepness_at(struct cost_curve curve, double logit);

/* The logit of a fight that was found to cost `cost`, where this `logit` says otherwise. */
double logit_moved_to(struct cost_curve curve, double logit, double cost);
