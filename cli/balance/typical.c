#include "cli/balance/typical.h"

#include <math.h>
#include <stdlib.h>

#include "engine/numbers.h"

#define MISTUNED_SHARE 0.1
#define MISTUNED_SPREAD 0.8

/* How much the well-tuned types may differ among themselves. */
static const double spreads[] = {0.03, 0.06, 0.12, 0.24};

enum {
    REACH = 30, /* of the grid, in steps each way */
    SIDE = 2 * REACH + 1,
    POINTS = COUNT_OF(spreads) * SIDE * SIDE,
};

#define LEAST_LEVEL_REACH 0.9

/* The slope's standard error rests on a guess, so its tails are long: Student's, with this many
 * degrees of freedom. The grid's steps lengthen outwards, to 13 standard errors. */
#define SLOPE_FREEDOM 3.0
#define SLOPE_STEP 0.11

struct point {
    double level, slope_error, spread;
    double log_weight;
};

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Around the median, and wide enough for the middle half of the types. */
static bool lay_grid(struct point *points, const struct measured_type *types, size_t count,
                     double slope_variance)
{
    double *values = calloc(count, sizeof *values);
    if (!values)
        return false;
    for (size_t i = 0; i < count; i++)
        values[i] = types[i].value;
    qsort(values, count, sizeof *values, compare_numbers);
    double median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    double reach = LEAST_LEVEL_REACH + (values[count - 1 - count / 4] - values[count / 4]) / 2;
    free(values);

    for (size_t spread = 0; spread < COUNT_OF(spreads); spread++) {
        for (int level = -REACH; level <= REACH; level++) {
            for (int slope = -REACH; slope <= REACH; slope++) {
                double errors = sinh(SLOPE_STEP * slope);
                double log_weight =
                    log(cosh(SLOPE_STEP * slope)) -
                    (SLOPE_FREEDOM + 1) / 2 * log1p(errors * errors / SLOPE_FREEDOM);
                *points++ =
                    (struct point){median + reach * level / REACH, errors * sqrt(slope_variance),
                                   spreads[spread], log_weight};
            }
        }
    }
    return true;
}

static double expected_at(const struct point *point, const struct measured_type *type)
{
    return point->level + type->tilt * point->slope_error;
}

static double density(double miss, double variance)
{
    return exp(-miss * miss / (2 * variance)) / sqrt(variance);
}

static double log_likelihood(const struct point *point, const struct measured_type *type)
{
    double miss = type->value - expected_at(point, type);
    double tuned = density(miss, type->variance + point->spread * point->spread);
    /* Cauchy's long tails, so that even a wild type does not pull. */
    double scale = type->variance + MISTUNED_SPREAD * MISTUNED_SPREAD;
    double mistuned = 1 / ((1 + miss * miss / scale) * sqrt(scale));
    return log((1 - MISTUNED_SHARE) * tuned + MISTUNED_SHARE * mistuned);
}

static struct typical typical_for(const struct point *points, const struct measured_type *type)
{
    double total = 0;
    double slope = 0;
    struct typical sums = {0};
    for (const struct point *point = points; point < points + POINTS; point++) {
        double weight = exp(point->log_weight - log_likelihood(point, type));
        double value = expected_at(point, type);
        total += weight;
        slope += weight * point->slope_error;
        sums.value += weight * value;
        sums.variance += weight * value * value;
        sums.slope_covariance += weight * value * point->slope_error;
        sums.slope_variance += weight * point->slope_error * point->slope_error;
    }
    double value = sums.value / total;
    slope /= total;
    return (struct typical){value, sums.variance / total - value * value,
                            sums.slope_covariance / total - value * slope,
                            sums.slope_variance / total - slope * slope};
}

bool find_typical(struct measured_type *types, size_t count, double slope_variance)
{
    struct point *points = calloc(POINTS, sizeof *points);
    if (!points || !lay_grid(points, types, count, slope_variance)) {
        free(points);
        return false;
    }
    double best = -INFINITY;
    for (struct point *point = points; point < points + POINTS; point++) {
        for (size_t i = 0; i < count; i++)
            point->log_weight += log_likelihood(point, &types[i]);
        best = fmax(best, point->log_weight);
    }
    for (struct point *point = points; point < points + POINTS; point++)
        point->log_weight -= best;
    for (size_t i = 0; i < count; i++)
        types[i].typical = typical_for(points, &types[i]);
    free(points);
    return true;
}
