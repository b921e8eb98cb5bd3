/* What fit, calibrate and evaluate share. Each call says why it failed. */
#pragma once

#include <stdio.h>

#include "engine/difficulty/fit.h"
#include "engine/rulebook.h"
#include "formats/fight_log.h"

#define DEFAULT_BASELINE "baseline.yaml"
#define OUT_FLAG(variable)                                                            \
    {                                                                                 \
        "out", "FILE", "where to write the baseline (default: " DEFAULT_BASELINE ")", \
            .text = &(variable)                                                       \
    }

#define RULES_FLAG(variable)                                                             \
    {                                                                                    \
        "rules", "FILE", "the rulebook that the fights had, for their stats and levels", \
            .text = &(variable)                                                          \
    }

/* With no path there are no rules, which is no failure. */
bool load_rules_if_named(struct rulebook **rules, const char *path);

/* Refuses a log with no fights, and prints any warnings. */
bool load_fights(struct fight_log *log, const char *path);

/* Refuses a level that the rules, which may be NULL, cannot weigh. */
bool check_levels(const struct fight_log *log, const char *path, const struct rulebook *rules);

/* A log as a fit reads it. */
struct logged_samples {
    const struct fight_log *log;
    struct fact facts[MAX_FACTS]; /* of the latest sample */
};

/* False when out of memory, which it does not report. */
bool sample_of_fight(struct sample *sample, struct logged_samples *from,
                     const struct fight_row *fight);
struct samples samples_in(struct logged_samples *from, const struct rulebook *rules);

/* Makes `fight` the sample's, as its first player met it. It borrows the sample's lists. */
void fight_of_sample(struct fight_result *fight, const struct sample *sample,
                     const struct baseline *baseline);

bool fit_to_samples(struct baseline *baseline, const struct samples *samples);

struct fitted {
    struct baseline baseline; /* for the caller to free, even after a failure */
    size_t fights;
    double error;       /* the root mean square, on those fights */
    size_t unexplained; /* fights that cost health against harmless enemies */
};

bool fit_and_measure(struct fitted *fitted, const struct samples *samples);

/* Also prints how well it fits. */
bool write_fitted(const struct fitted *fitted, FILE *to, const char *path);
