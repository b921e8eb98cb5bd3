#include "cli/balance/change.h"

#include <math.h>

#define LEAST_PAIRS 10
#define NORMAL_95 1.96

/* Most fights change little and a few swing widely, so a small sample may have missed those. The
 * variance allows for one such swing each way. */
#define UNSEEN_SWING 0.25

void change_add(struct change *change, double before, double after)
{
    change->pairs++;
    change->differing += before != after;
    change->before += before;
    change->after += after;
    change->squares += (after - before) * (after - before);
}

double change_mean(const struct change *change)
{
    return (change->after - change->before) / (double)change->pairs;
}

static struct interval interval_around(double middle, double reach)
{
    return (struct interval){true, fmax(middle - reach, -1), fmin(middle + reach, 1)};
}

struct interval interval_of_mean(const struct change *change)
{
    if (change->pairs < LEAST_PAIRS)
        return (struct interval){0};
    double pairs = (double)change->pairs;
    double freedom = pairs - 1;
    double mean = change_mean(change);
    double unseen = change->differing > 0 ? 2 * UNSEEN_SWING * UNSEEN_SWING : 0;
    double variance = (fmax(change->squares - pairs * mean * mean, 0) + unseen) / freedom;
    /* The start of the series for Student's t, which is within 0.01 from 9 degrees of freedom. */
    double t = NORMAL_95 + 2.372 / freedom + 2.823 / (freedom * freedom);
    return interval_around(mean, t * sqrt(variance / pairs));
}

/* Adds a pair that changed each way, or a rate that few fights changed would look certain. */
struct interval interval_of_rate(const struct change *change)
{
    if (change->pairs < LEAST_PAIRS)
        return (struct interval){0};
    double pairs = (double)change->pairs + 2;
    double mean = (change->after - change->before) / pairs;
    double variance = (double)(change->differing + 2) / pairs - mean * mean;
    return interval_around(mean, NORMAL_95 * sqrt(variance / pairs));
}
