/* What the regression's files share while it is being fitted. */
#pragma once

#include "cli/balance/regression.h"

/* Keeps a fight that went against a near certainty from outweighing all the others. */
#define MARGIN 0.03

/* Each value is pulled gently towards 0, which settles what the fights leave open. The pull is a
 * fight's usual dispersion over the square of how far the value may well be from 0. */
#define USUAL_DISPERSION 0.08
#define SKILL_SPREAD 1.0
#define SKILL_PULL (USUAL_DISPERSION / (SKILL_SPREAD * SKILL_SPREAD))

/* One player's observations, summed by column. Only the listed columns are other than 0. */
struct player_sums {
    uint32_t *columns;
    size_t count;
    struct column_sums {
        double weight, score, squares;
        bool is_listed;
    } * of;
    struct column_sums total;
};

struct fitting {
    struct regression *fit;
    const struct fight_evidence *evidence;
    const struct baseline *baseline;
    double mean_logit, mean_log_strength;
    double *roots, *step;         /* by column; the roots are of the types' multipliers */
    double *skills, *skill_steps; /* by player; a higher one makes fights harder */
    struct player_sums sums;
};

/* An observation, as the values now see it. */
struct reading {
    struct entry slopes[MAX_ENTRIES]; /* of its logit, by each value; the types' come first */
    size_t count;
    double loss, score, weight; /* and the loss's fall and curvature, by the logit */
    double misfit;              /* its squared error, over the variance that the curve expects */
};

/* regression_sums.c */
void read_observation(const struct fitting *fitting, size_t index, size_t player,
                      struct reading *read);

/* Adds each product of two of the reading's slopes, times the weight. */
void add_square(double *matrix, size_t size, const struct reading *read, double weight);

void start_sums(struct player_sums *sums, double skill);
void add_to_sums(struct player_sums *sums, const struct reading *read, double squares);

/* Leaves the loss's curvature in the fit, and its fall in `step`. */
void find_curvature(struct fitting *fitting);

/* regression_errors.c. Call it once the values are final. */
void prepare_errors(struct fitting *fitting);
