/* What a type would be measured at if it were typical, going by all the other types.
 *
 * Fights seldom tell a wrong slope from types that are each wrong in step with their size. What
 * does is that most types agree. So this weighs each level and slope by how well the types line up
 * under it, allowing that any few may be mis-tuned. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Values are logarithms of factors. A slope's error is a share of the slope. */
struct measured_type {
    double value;
    double variance; /* if the slope is right */
    double tilt;     /* how far the value moves with the slope's error */

    /* Filled in from the other types. */
    struct typical {
        double value, variance;
        double slope_covariance, slope_variance;
    } typical;
};

/* There must be two types or more. False when out of memory. */
bool find_typical(struct measured_type *types, size_t count, double slope_variance);
