/* Gradient descent (Adam), with each parameter pulled gently towards a prior. That pull settles
 * what the fights leave open, such as the strength of a type that was met once. */
#pragma once

#include <stddef.h>

enum {
    DESCENT_STEPS = 600
};

struct parameter {
    double value, gradient;
    double prior, pull; /* the pull is a fight's variance over the parameter's expected variance */
    double momentum, scale;
};

static inline struct parameter parameter_near(double prior, double pull)
{
    return (struct parameter){.value = prior, .prior = prior, .pull = pull};
}

/* Steps count from 1. It zeroes the gradients. */
void descent_step(struct parameter *parameters, size_t count, int step);

/* Moves them all alike, until they lie around their priors. Returns how much it took off each. */
double descent_centre(struct parameter *parameters, size_t count);
