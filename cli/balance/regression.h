/* Fits a multiplier for each type's strength, together with whatever else could explain the fights:
 * a baseline that is wrong for every type alike, stages, context, and each player's skill. */
#pragma once

#include "cli/balance/evidence.h"

/* Each catches errors that the others miss, so the largest is believed. */
enum scatter_kind {
    SCATTER_MODELLED,  /* as the curve expects, which is steady with few fights */
    SCATTER_BY_FIGHT,  /* as measured, since some types are more a matter of luck */
    SCATTER_BY_PLAYER, /* since a player may be bad against one type, in all their fights */
    SCATTER_KINDS,
};

struct regression {
    const struct fight_evidence *evidence;
    size_t size;    /* the evidence's column_count */
    double *values; /* by column. A type's is the logarithm of its multiplier */
    double *pulls;  /* by column: how hard each value is drawn towards 0 */
    double slope;   /* of the logit, by the logarithm of a group's strength */

    /* By column: the part of their groups' strength that each type has, where that tells most. */
    double *usual_shares;

    /* For regression_error. Each matrix is `size` square. */
    double *curvature;               /* of the loss, factored */
    double *scatters[SCATTER_KINDS]; /* the variance of the loss's gradient */
    double *slope_response;
    double slope_variances[SCATTER_KINDS];
};

/* The evidence must be settled, and not empty. False when out of memory. Free it either way. */
bool regression_fit(struct regression *fit, const struct fight_evidence *evidence);
void regression_free(struct regression *fit);

/* The sampling error of a weighted sum of the values. */
struct sum_error {
    double variance; /* if the slope is right */
    double tilt;     /* how far the sum moves with the slope's error, as a share of the slope */
    double slope_variance; /* of that share */
    /* The part of the variance that is there because the fights leave other types' values open. */
    double from_other_types;
};

/* `weights` has one for each column, and is overwritten. `own` is the column of chief interest. */
struct sum_error regression_error(const struct regression *fit, double *weights, size_t own);
