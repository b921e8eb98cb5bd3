/* Least squares by gradient descent (Adam), pulled gently towards the curve that stats alone would
 * give. That pull settles what the fights leave open, such as the party's slope when it never
 * varies, or the strength of a type that was met once. */
#include "engine/difficulty/fit.h"

#include <math.h>
#include <stdlib.h>

#include "engine/array.h"

#define STEPS 600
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

struct part {
    size_t type;
    double count;
};

struct row {
    const struct part *parts, *end;
    double log_party, log_count, difficulty;
};

struct fitting {
    struct baseline *baseline;
    struct parameter *parameters;
    size_t parameter_count;
    struct row *rows;
    size_t row_count;
    struct part *parts;
    double mean_log_party, mean_log_count; /* measuring from these keeps the intercept steady */
};

static bool collect_types(struct baseline *baseline, const struct sample *samples, size_t count,
                          size_t *parts)
{
    size_t capacity = 0;
    for (const struct sample *sample = samples; sample < samples + count; sample++) {
        *parts += sample->enemies->kinds;
        for (size_t i = 0; i < sample->enemies->kinds; i++) {
            const char *name = sample->enemies->members[i].name;
            if (named_find(baseline->types, baseline->type_count, sizeof *baseline->types, name))
                continue;
            if (!ARRAY_RESERVE(baseline->types, capacity, baseline->type_count + 1))
                return false;
            size_t at = baseline->type_count;
            while (at > 0 && name_compare(baseline->types[at - 1].name, name) > 0)
                at--;
            array_open_gap(baseline->types, baseline->type_count++, at, sizeof *baseline->types);
            name_copy(baseline->types[at].name, NAME_SIZE, name);
        }
    }
    return true;
}

static void lay_out_rows(struct fitting *fitting, const struct sample *samples)
{
    const struct baseline *baseline = fitting->baseline;
    struct part *part = fitting->parts;
    for (size_t i = 0; i < fitting->row_count; i++) {
        const struct group *enemies = samples[i].enemies;
        fitting->rows[i] = (struct row){part, part + enemies->kinds, log(samples[i].party),
                                        log(group_size(enemies)), samples[i].difficulty};
        fitting->mean_log_party += fitting->rows[i].log_party / (double)fitting->row_count;
        fitting->mean_log_count += fitting->rows[i].log_count / (double)fitting->row_count;
        for (size_t j = 0; j < enemies->kinds; j++) {
            const struct type_strength *type = named_find(baseline->types, baseline->type_count,
                                                          sizeof *type, enemies->members[j].name);
            *part++ = (struct part){(size_t)(type - baseline->types), enemies->members[j].count};
        }
    }
}

static void add_gradient(struct fitting *fitting, const struct row *row)
{
    struct parameter *p = fitting->parameters;
    const struct type_strength *types = fitting->baseline->types;
    double strength = 0;
    for (const struct part *part = row->parts; part < row->end; part++)
        strength += types[part->type].strength * part->count;

    const double features[FIRST_LOG_STRENGTH] = {1, log(strength) - fitting->mean_log_count,
                                                 row->log_party - fitting->mean_log_party,
                                                 row->log_count - fitting->mean_log_count};
    double logit = 0;
    for (int i = 0; i < FIRST_LOG_STRENGTH; i++)
        logit += p[i].value * features[i];
    double expected = logistic(logit);
    double slope = (expected - row->difficulty) * expected * (1 - expected);

    for (int i = 0; i < FIRST_LOG_STRENGTH; i++)
        p[i].gradient += slope * features[i];
    slope *= p[STRENGTH_SLOPE].value / strength;
    for (const struct part *part = row->parts; part < row->end; part++)
        p[FIRST_LOG_STRENGTH + part->type].gradient +=
            slope * types[part->type].strength * part->count;
}

static void write_baseline(const struct fitting *fitting)
{
    const struct parameter *p = fitting->parameters;
    struct baseline *baseline = fitting->baseline;
    baseline->strength_slope = p[STRENGTH_SLOPE].value;
    baseline->party_slope = p[PARTY_SLOPE].value;
    baseline->count_slope = p[COUNT_SLOPE].value;
    baseline->intercept =
        p[INTERCEPT].value - baseline->party_slope * fitting->mean_log_party -
        (baseline->strength_slope + baseline->count_slope) * fitting->mean_log_count;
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

static void descend(struct fitting *fitting)
{
    struct parameter *p = fitting->parameters;
    p[STRENGTH_SLOPE].value = p[STRENGTH_SLOPE].prior = 1;
    p[PARTY_SLOPE].value = p[PARTY_SLOPE].prior = -1;
    p[COUNT_SLOPE].value = p[COUNT_SLOPE].prior = CROWD_SLOPE;
    write_baseline(fitting);
    for (int step = 1; step <= STEPS; step++) {
        for (size_t i = 0; i < fitting->row_count; i++)
            add_gradient(fitting, &fitting->rows[i]);
        take_step(fitting, step);
        write_baseline(fitting);
    }
}

bool baseline_fit(struct baseline *baseline, const struct sample *samples, size_t count)
{
    struct fitting fitting = {.baseline = baseline, .row_count = count};
    size_t parts = 0;
    *baseline = (struct baseline){0};
    if (collect_types(baseline, samples, count, &parts) && parts > 0) {
        fitting.parameter_count = FIRST_LOG_STRENGTH + baseline->type_count;
        fitting.parameters = calloc(fitting.parameter_count, sizeof *fitting.parameters);
        fitting.rows = calloc(count, sizeof *fitting.rows);
        fitting.parts = calloc(parts, sizeof *fitting.parts);
    }
    bool fitted = fitting.parameters && fitting.rows && fitting.parts;
    if (fitted) {
        lay_out_rows(&fitting, samples);
        descend(&fitting);
    } else {
        baseline_free(baseline);
    }
    free(fitting.parameters);
    free(fitting.rows);
    free(fitting.parts);
    return fitted;
}
