/* A learner whose step shrinks as it grows sure: a Kalman filter on the baseline's logit.
 *
 * A player is a slowly drifting skill, a short-lived form, and an edge against each enemy type
 * and with each word of a context. All are in logits, and a higher one makes fights cost less. */
#pragma once

#include <stddef.h>

#include "engine/difficulty/result.h"

struct ability {
    double skill, skill_variance;
    double form, form_variance;
    double covariance;
    double misses, chances; /* fading sums, whose ratio is how much of a fight is luck */
    double usual_pressure;  /* DDA's mean pressure in recent fights; see fight_pressure */
};

struct edge {
    char name[NAME_SIZE]; /* of the enemy type, or the word */
    double mean, variance;
};

/* The edges that bear on a fight. A type's is weighed by its share of the group's strength. */
struct group_edge {
    double mean, variance;
};

/* What one fight teaches, per unit of a term's variance. */
struct correction {
    double shift, shrink;
};

/* A fight that is over. */
struct evidence {
    double baseline_logit;
    struct cost_curve curve;
    double pressure, difficulty;
};

struct ability ability_of_stranger(void);
struct edge edge_of_stranger(const char *type);

double adaptive_logit(const struct ability *ability, double baseline_logit, double edge);
double adaptive_variance(const struct ability *ability, double edge_variance);

/* The variance of their fights around an estimate, over a stranger's. `luck` is the share of that
 * which no knowledge removes. The view player_matrix has the same formula. */
double adaptive_scatter(const struct ability *ability, double luck);

/* Updates the ability. Pass the result to edge_learn for each edge that bore on the fight. */
struct correction ability_learn(struct ability *ability, struct group_edge edge,
                                struct evidence fight);
void edge_learn(struct edge *edge, double share, struct correction correction);
