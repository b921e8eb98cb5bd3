/* Least squares by gradient descent (Adam), pulled gently towards the curve that stats alone would
 * give. That pull settles what the fights leave open, such as the party's slope when it never
 * varies, or the strength of a type that was met once. */
#include "engine/difficulty/fit.h"

#include <math.h>
#include <stdlib.h>

#include "engine/difficulty/fit_table.h"
#include "engine/random.h"

#define STEPS 600
#define ROWS_A_STEP 100000 /* at most, so a longer log takes no longer to descend */
#define FIRST_RATE 0.1
#define MOMENTUM 0.9
#define SCALE_MEMORY 0.99

/* A fight's variance, over the variance that we expect of a parameter. */
#define PULL (0.02 / 1.0)

/* More enemies must never look easier, or a search could not tell which way to go. */
#define LEAST_STRENGTH_SLOPE 0.1

enum {
    INTERCEPT,
    STRENGTH_SLOPE,
    PARTY_SLOPE,
    COUNT_SLOPE,
    FIRST_LOG_STRENGTH,
};

struct parameter {
    double value, prior, gradient, momentum, scale;
};

struct fitting {
    struct baseline *baseline;
    struct parameter *parameters;
    size_t parameter_count;
    struct fit_table table;
    size_t stride; /* a step heeds one row in this many */
    /* Measuring from these keeps the intercept steady. */
    double mean_log_party, mean_log_count, mean_log_worth;
};

static void find_means(struct fitting *fitting)
{
    const struct fit_table *table = &fitting->table;
    struct fit_part parts[MAX_GROUP_KINDS];
    for (size_t i = 0; i < table->row_count; i++) {
        double worth = 0;
        for (size_t left = fit_table_unpack(table, &table->rows[i], parts); left > 0; left--)
            worth += parts[left - 1].worth;
        fitting->mean_log_worth += log(worth) / (double)table->row_count;
        fitting->mean_log_party += table->rows[i].log_party / (double)table->row_count;
        fitting->mean_log_count += log(table->rows[i].size) / (double)table->row_count;
    }
}

static void add_gradient(struct fitting *fitting, const struct fit_row *row)
{
    struct parameter *p = fitting->parameters;
    const struct type_strength *types = fitting->baseline->types;
    struct fit_part parts[MAX_GROUP_KINDS];
    const struct fit_part *end = parts + fit_table_unpack(&fitting->table, row, parts);
    double strength = 0;
    for (const struct fit_part *part = parts; part < end; part++)
        strength += types[part->type].strength * part->worth;

    const double features[FIRST_LOG_STRENGTH] = {1, log(strength) - fitting->mean_log_worth,
                                                 row->log_party - fitting->mean_log_party,
                                                 log(row->size) - fitting->mean_log_count};
    double logit = 0;
    for (int i = 0; i < FIRST_LOG_STRENGTH; i++)
        logit += p[i].value * features[i];
    double expected = logistic(logit);
    double slope =
        (expected - row->difficulty) * expected * (1 - expected) * (double)fitting->stride;

    for (int i = 0; i < FIRST_LOG_STRENGTH; i++)
        p[i].gradient += slope * features[i];
    slope *= p[STRENGTH_SLOPE].value / strength;
    for (const struct fit_part *part = parts; part < end; part++)
        p[FIRST_LOG_STRENGTH + part->type].gradient +=
            slope * types[part->type].strength * part->worth;
}

/* Takes one row from each run of `stride`, and each of them in turn. Every run starts its turns at
 * a place of its own, so that no pattern in the log can line up with the steps. */
static void add_gradients(struct fitting *fitting, int step)
{
    const struct fit_table *table = &fitting->table;
    struct random random = {1};
    for (size_t run = 0; run < table->row_count; run += fitting->stride) {
        size_t turn = random_below(&random, (uint32_t)fitting->stride) + (size_t)step;
        size_t row = run + turn % fitting->stride;
        if (row < table->row_count)
            add_gradient(fitting, &table->rows[row]);
    }
}

static void write_baseline(const struct fitting *fitting)
{
    const struct parameter *p = fitting->parameters;
    struct baseline *baseline = fitting->baseline;
    baseline->strength_slope = p[STRENGTH_SLOPE].value;
    baseline->party_slope = p[PARTY_SLOPE].value;
    baseline->count_slope = p[COUNT_SLOPE].value;
    baseline->intercept = p[INTERCEPT].value - baseline->party_slope * fitting->mean_log_party -
                          baseline->strength_slope * fitting->mean_log_worth -
                          baseline->count_slope * fitting->mean_log_count;
    for (size_t i = 0; i < baseline->type_count; i++)
        baseline->types[i].strength = exp(p[FIRST_LOG_STRENGTH + i].value);
}

static void take_step(struct fitting *fitting, int step)
{
    double rate = FIRST_RATE * (STEPS + 1 - step) / STEPS;
    double momentum_weight = 1 - pow(MOMENTUM, step);
    double scale_weight = 1 - pow(SCALE_MEMORY, step);
    for (size_t i = 0; i < fitting->parameter_count; i++) {
        struct parameter *p = &fitting->parameters[i];
        double gradient = p->gradient + (i == INTERCEPT ? 0 : PULL * (p->value - p->prior));
        p->momentum = gradient + MOMENTUM * (p->momentum - gradient);
        p->scale = gradient * gradient + SCALE_MEMORY * (p->scale - gradient * gradient);
        p->value -= rate * p->momentum / momentum_weight / (sqrt(p->scale / scale_weight) + 1e-6);
        p->gradient = 0;
    }
    struct parameter *p = fitting->parameters;
    p[STRENGTH_SLOPE].value = fmax(p[STRENGTH_SLOPE].value, LEAST_STRENGTH_SLOPE);
    p[COUNT_SLOPE].value = fmax(p[COUNT_SLOPE].value, 0);
}

static void descend(struct fitting *fitting, const struct fit_progress *progress)
{
    struct parameter *p = fitting->parameters;
    p[STRENGTH_SLOPE].value = p[STRENGTH_SLOPE].prior = 1;
    p[PARTY_SLOPE].value = p[PARTY_SLOPE].prior = -1;
    p[COUNT_SLOPE].value = p[COUNT_SLOPE].prior = CROWD_SLOPE;
    write_baseline(fitting);
    for (int step = 1; step <= STEPS; step++) {
        add_gradients(fitting, step);
        take_step(fitting, step);
        write_baseline(fitting);
        report_progress(progress, 1 - (1 - PACKING_SHARE) * (STEPS - step) / STEPS);
    }
}

const char *baseline_fit(struct baseline *baseline, const struct samples *samples,
                         const struct fit_progress *progress)
{
    struct fitting fitting = {.baseline = baseline,
                              .stride = (samples->count + ROWS_A_STEP - 1) / ROWS_A_STEP};
    const char *fault = fit_table_pack(&fitting.table, baseline, samples, progress);
    if (!fault) {
        fitting.parameter_count = FIRST_LOG_STRENGTH + baseline->type_count;
        fitting.parameters = calloc(fitting.parameter_count, sizeof *fitting.parameters);
        fault = fitting.parameters ? NULL : "out of memory";
    }
    if (fault) {
        baseline_free(baseline);
    } else {
        find_means(&fitting);
        descend(&fitting, progress);
    }
    free(fitting.parameters);
    fit_table_free(&fitting.table);
    return fault;
}
