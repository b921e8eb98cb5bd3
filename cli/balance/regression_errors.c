/* How far the regression's values may be from the truth, by sandwich estimates. */
#include <math.h>
#include <string.h>

#include "cli/balance/matrix.h"
#include "cli/balance/regression_state.h"

static void add_players_scatter(struct fitting *fitting)
{
    const struct player_sums *sums = &fitting->sums;
    struct regression *fit = fitting->fit;
    for (size_t i = 0; i < sums->count; i++) {
        struct column_sums own = sums->of[sums->columns[i]];
        double mean = own.weight / sums->total.weight;
        for (size_t j = 0; j < sums->count; j++) {
            struct column_sums other = sums->of[sums->columns[j]];
            double other_mean = other.weight / sums->total.weight;
            size_t at = sums->columns[i] * fit->size + sums->columns[j];
            fit->scatters[SCATTER_BY_PLAYER][at] += own.score * other.score;
            /* Measures each fight from the player's mean one. */
            fit->scatters[SCATTER_BY_FIGHT][at] += sums->total.squares * mean * other_mean -
                                                   own.squares * other_mean - mean * other.squares;
        }
    }
}

/* Until the last observation, `usual_shares` holds a weighted sum and `step` its weights. */
static void add_usual_shares(struct fitting *fitting, const struct reading *read, size_t count)
{
    for (const struct entry *slope = read->slopes; slope < read->slopes + count; slope++) {
        double share = slope->value / fitting->fit->slope;
        fitting->fit->usual_shares[slope->column] += read->weight * share * share * share;
        fitting->step[slope->column] += read->weight * share * share;
    }
}

/* Residuals understate the noise by as much as was fitted to them, so `scales` makes that up. */
static void measure_scatters(struct fitting *fitting, double scales[static SCATTER_KINDS])
{
    const struct fight_evidence *evidence = fitting->evidence;
    struct regression *fit = fitting->fit;
    double misfit = 0;
    double freedom = (double)evidence->count;
    struct reading read;
    memset(fitting->step, 0, fit->size * sizeof *fitting->step);
    for (size_t i = 0, player = 0; i < evidence->count; player++) {
        start_sums(&fitting->sums, fitting->skills[player]);
        for (size_t end = evidence_end_of_player(evidence, i); i < end; i++) {
            read_observation(fitting, i, player, &read);
            double squares = read.score * read.score * evidence->observations[i].party_rows;
            add_square(fit->scatters[SCATTER_BY_FIGHT], fit->size, &read, squares);
            add_to_sums(&fitting->sums, &read, squares);
            add_usual_shares(fitting, &read, evidence->observations[i].share_count);
            misfit += read.misfit;
        }
        add_players_scatter(fitting);
        freedom -= 1 - SKILL_PULL / fitting->sums.total.weight;
    }
    for (size_t i = 0; i < fit->size; i++)
        fit->usual_shares[i] = fitting->step[i] > 0 ? fit->usual_shares[i] / fitting->step[i] : 1;

    double players = (double)evidence->players;
    double left = fmax(freedom - (double)fit->size, 1);
    scales[SCATTER_BY_FIGHT] = (double)evidence->count / left;
    scales[SCATTER_MODELLED] = misfit / evidence->fights * (double)evidence->count / left;
    scales[SCATTER_BY_PLAYER] = players > 1 ? players / (players - 1) * freedom / left : 0;
}

static double scatter_between(const struct regression *fit, enum scatter_kind kind, const double *a,
                              const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < fit->size; i++)
        sum += a[i] * dot_product(fit->scatters[kind] + i * fit->size, b, fit->size);
    return sum;
}

void prepare_errors(struct fitting *fitting)
{
    struct regression *fit = fitting->fit;
    size_t cells = fit->size * fit->size;
    double scales[SCATTER_KINDS];
    find_curvature(fitting);
    memcpy(fit->scatters[SCATTER_MODELLED], fit->curvature, cells * sizeof *fit->curvature);
    for (size_t i = 0; i < fit->size; i++)
        fit->scatters[SCATTER_MODELLED][i * fit->size + i] -= fit->pulls[i];
    measure_scatters(fitting, scales);

    matrix_factor(fit->curvature, fit->size);
    fit->slope_response[COLUMN_GAIN] = fitting->baseline->strength_slope / fit->slope;
    fit->slope_response[COLUMN_STRENGTH] = 1 / fit->slope;
    matrix_solve(fit->curvature, fit->slope_response, fit->size);
    for (enum scatter_kind kind = 0; kind < SCATTER_KINDS; kind++) {
        for (size_t i = 0; i < cells; i++)
            fit->scatters[kind][i] *= scales[kind];
        /* What only a pull settled is as uncertain as the pull supposed. */
        for (size_t i = 0; i < fit->size; i++)
            fit->scatters[kind][i * fit->size + i] += USUAL_DISPERSION * fit->pulls[i];
        fit->slope_variances[kind] =
            scatter_between(fit, kind, fit->slope_response, fit->slope_response);
    }
}

struct sum_error regression_error(const struct regression *fit, double *weights, size_t own)
{
    matrix_solve(fit->curvature, weights, fit->size);
    struct sum_error error = {0};
    enum scatter_kind largest = 0;
    for (enum scatter_kind kind = 0; kind < SCATTER_KINDS; kind++) {
        double variance = scatter_between(fit, kind, weights, weights);
        if (variance > error.variance) {
            error.variance = variance;
            largest = kind;
        }
    }
    error.slope_variance = fit->slope_variances[largest];
    double covariance = scatter_between(fit, largest, weights, fit->slope_response);
    error.tilt = covariance / error.slope_variance;
    error.variance = fmax(error.variance - error.tilt * covariance, 0);
    for (size_t i = fit->evidence->first_type_column; i < fit->size; i++)
        if (i != own)
            error.from_other_types += pow(weights[i] - error.tilt * fit->slope_response[i], 2) *
                                      USUAL_DISPERSION * fit->pulls[i];
    return error;
}
