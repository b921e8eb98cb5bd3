/* Fisher scoring on a binomial quasi-likelihood. The players' skills are
 * eliminated from each step, so the matrices do not grow with the players. */
#include "cli/balance/regression.h"

#include <math.h>

#include "cli/balance/matrix.h"
#include "cli/balance/regression_state.h"
#include "engine/difficulty/curve.h"

#define MOST_STEPS 50
#define MOST_HALVINGS 12
#define LONGEST_STEP 1.0
#define SETTLED_STEP 1e-3
#define LEAST_SLOPE 0.1

#define TYPE_SPREAD 1.5
#define TERM_SPREAD 0.5

/* Where no level varies, only the party's slope shows the strength's, so the two are held close. */
static const double own_spreads[FIRST_LISTED_COLUMN] = {
    [COLUMN_INTERCEPT] = 1000, [COLUMN_GAIN] = 0.4,         [COLUMN_UNEVENNESS] = 1,
    [COLUMN_STRENGTH] = 0.1,   [COLUMN_PARTY] = 0.06,       [COLUMN_COUNT] = 0.4,
    [COLUMN_PLAYERS] = 0.5,    [COLUMN_START_HEALTH] = 0.5,
};

/* The further off a baseline proves as a whole, the less its strength's slope is trusted. */
#define DISTRUST_PER_GAIN 0.25

static double pull_of(double spread)
{
    return USUAL_DISPERSION / (spread * spread);
}

static double total_loss(const struct fitting *fitting)
{
    const struct fight_evidence *evidence = fitting->evidence;
    if (!(fitting->fit->slope >= LEAST_SLOPE))
        return INFINITY;
    double loss = 0;
    for (size_t i = 0; i < fitting->fit->size; i++)
        loss += fitting->fit->pulls[i] * pow(fitting->fit->values[i], 2) / 2;
    struct reading read;
    for (size_t i = 0, player = 0; i < evidence->count; player++) {
        loss += SKILL_PULL * pow(fitting->skills[player], 2) / 2;
        for (size_t end = evidence_end_of_player(evidence, i); i < end; i++) {
            read_observation(fitting, i, player, &read);
            loss += read.loss;
        }
    }
    return loss;
}

static void find_skill_steps(struct fitting *fitting)
{
    const struct fight_evidence *evidence = fitting->evidence;
    struct reading read;
    for (size_t i = 0, player = 0; i < evidence->count; player++) {
        double score = -SKILL_PULL * fitting->skills[player];
        double weight = SKILL_PULL;
        for (size_t end = evidence_end_of_player(evidence, i); i < end; i++) {
            read_observation(fitting, i, player, &read);
            score += read.score;
            weight += read.weight;
            for (size_t j = 0; j < read.count; j++)
                score -= read.weight * read.slopes[j].value * fitting->step[read.slopes[j].column];
        }
        fitting->skill_steps[player] = score / weight;
    }
}

static void move(struct fitting *fitting, double share_of_step)
{
    struct regression *fit = fitting->fit;
    for (size_t i = 0; i < fit->size; i++) {
        fit->values[i] += share_of_step * fitting->step[i];
        fitting->roots[i] = exp(fit->values[i] / 2);
    }
    for (size_t i = 0; i < fitting->evidence->players; i++)
        fitting->skills[i] += share_of_step * fitting->skill_steps[i];
    fit->slope = fitting->baseline->strength_slope * (1 + fit->values[COLUMN_GAIN]) +
                 fit->values[COLUMN_STRENGTH];
}

/* False once there is nothing more to gain. */
static bool improve(struct fitting *fitting, double *loss)
{
    struct regression *fit = fitting->fit;
    find_curvature(fitting);
    matrix_factor(fit->curvature, fit->size);
    matrix_solve(fit->curvature, fitting->step, fit->size);
    find_skill_steps(fitting);

    /* The intercept's step may be long only to offset a slope's. */
    double longest = 0;
    for (size_t i = COLUMN_INTERCEPT + 1; i < fit->size; i++)
        longest = fmax(longest, fabs(fitting->step[i]));
    double share = fmin(1, LONGEST_STEP / longest);
    move(fitting, share);
    for (int i = 0; i < MOST_HALVINGS; i++) {
        double reached = total_loss(fitting);
        if (reached < *loss) {
            *loss = reached;
            return longest > SETTLED_STEP;
        }
        share /= 2;
        move(fitting, -share);
    }
    move(fitting, -share);
    return false;
}

/* The start does not depend on the baseline's scale. */
static void start(struct fitting *fitting)
{
    const struct fight_evidence *evidence = fitting->evidence;
    double count = (double)evidence->count;
    double difficulty = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        fitting->mean_logit += evidence->observations[i].logit / count;
        fitting->mean_log_strength += evidence->observations[i].log_strength / count;
        difficulty += evidence->observations[i].difficulty / count;
    }
    fitting->fit->values[COLUMN_INTERCEPT] =
        curve_logit(clamp_double(difficulty, MARGIN, 1 - MARGIN), fitting->baseline->sharpness);
    fitting->fit->values[COLUMN_STRENGTH] =
        fmax(2 * LEAST_SLOPE - fitting->baseline->strength_slope, 0);
    move(fitting, 0);
    for (size_t i = 0; i < fitting->fit->size; i++) {
        double listed = i < evidence->first_type_column ? TERM_SPREAD : TYPE_SPREAD;
        fitting->fit->pulls[i] = pull_of(i < FIRST_LISTED_COLUMN ? own_spreads[i] : listed);
    }
}

static void descend(struct fitting *fitting)
{
    double loss = total_loss(fitting);
    for (int steps = 0; steps < MOST_STEPS && improve(fitting, &loss);)
        steps++;
}

bool regression_fit(struct regression *fit, const struct fight_evidence *evidence)
{
    size_t size = evidence->column_count;
    *fit = (struct regression){
        .evidence = evidence,
        .size = size,
        .values = calloc(size, sizeof *fit->values),
        .pulls = calloc(size, sizeof *fit->pulls),
        .usual_shares = calloc(size, sizeof *fit->usual_shares),
        .curvature = calloc(size * size, sizeof *fit->curvature),
        .slope_response = calloc(size, sizeof *fit->slope_response),
    };
    struct fitting fitting = {
        .fit = fit,
        .evidence = evidence,
        .baseline = &evidence->baseline,
        .roots = calloc(size, sizeof *fitting.roots),
        .step = calloc(size, sizeof *fitting.step),
        .skills = calloc(evidence->players, sizeof *fitting.skills),
        .skill_steps = calloc(evidence->players, sizeof *fitting.skill_steps),
        .sums = {.columns = calloc(size, sizeof *fitting.sums.columns),
                 .of = calloc(size, sizeof *fitting.sums.of)},
    };
    bool fine = fit->values && fit->pulls && fit->usual_shares && fit->curvature &&
                fit->slope_response && fitting.roots && fitting.step && fitting.skills &&
                fitting.skill_steps && fitting.sums.columns && fitting.sums.of;
    for (enum scatter_kind kind = 0; kind < SCATTER_KINDS; kind++) {
        fit->scatters[kind] = calloc(size * size, sizeof *fit->scatters[kind]);
        fine = fine && fit->scatters[kind];
    }
    if (fine) {
        start(&fitting);
        descend(&fitting);
        fit->pulls[COLUMN_STRENGTH] = pull_of(
            hypot(own_spreads[COLUMN_STRENGTH], DISTRUST_PER_GAIN * fit->values[COLUMN_GAIN]));
        descend(&fitting);
        prepare_errors(&fitting);
    }
    free(fitting.roots);
    free(fitting.step);
    free(fitting.skills);
    free(fitting.skill_steps);
    free(fitting.sums.columns);
    free(fitting.sums.of);
    return fine;
}

void regression_free(struct regression *fit)
{
    free(fit->values);
    free(fit->pulls);
    free(fit->usual_shares);
    free(fit->curvature);
    free(fit->slope_response);
    for (enum scatter_kind kind = 0; kind < SCATTER_KINDS; kind++)
        free(fit->scatters[kind]);
    *fit = (struct regression){0};
}
