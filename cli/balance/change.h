/* The change in some quantity, over fights that were each played twice. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Zeroed is empty. */
struct change {
    size_t pairs, differing;
    double before, after; /* sums */
    double squares;       /* of the differences */
};

struct interval {
    bool is_known; /* false with too few pairs */
    double low, high;
};

void change_add(struct change *change, double before, double after);
double change_mean(const struct change *change);

/* 95% intervals on that mean, for a quantity from 0 to 1, and for one that is always 0 or 1. */
struct interval interval_of_mean(const struct change *change);
struct interval interval_of_rate(const struct change *change);
