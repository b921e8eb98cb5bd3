/* Least squares, pulled towards the curve and strengths that stats alone would give. */
#include "engine/difficulty/fit.h"

#include <stdlib.h>

#include "engine/difficulty/curve.h"
#include "engine/difficulty/descent.h"
#include "engine/difficulty/fit_table.h"
#include "engine/difficulty/fit_wipe.h"
#include "engine/random.h"

#define ROWS_A_STEP 100000 /* at most, so a longer log takes no longer to descend */
#define ROWS_FOR_WIPES 20000

/* A fight's variance is about 0.02. We expect 1 of most parameters, and less of a listed term. */
#define PULL (0.02 / 1.0)
#define LISTED_PULL (0.02 / 0.25)

/* As stages with tight limits give it. It must hold where a calibration's limits hardly bind, since
 * a designer may tighten them later. */
#define USUAL_LIMIT_SLOPE 0.7
#define LIMIT_PULL (0.02 / 0.01)

/* Knowing how much scripted players evade leaves this share of the variance of their fights. */
#define SCRIPTED_LUCK 0.35

/* More enemies must never look easier, or a search could not tell which way to go. */
#define LEAST_STRENGTH_SLOPE 0.1
#define MOST_SHARPNESS 8
#define HARMLESS_STRENGTH 1e-9

enum {
    INTERCEPT,
    RATIO_SLOPE, /* of the enemies' strength over the party's */
    PARTY_SLOPE, /* beyond that */
    COUNT_SLOPE,
    SHARPNESS,
    FIRST_TERM, /* and after the terms, the logarithm of each type's strength */
};

struct fitting {
    const struct samples *samples;
    struct baseline *baseline;
    struct parameter *parameters, *terms, *log_strengths;
    size_t parameter_count;
    struct fit_table table;
    size_t stride; /* a step heeds one row in this many */
    /* Measuring from these keeps the intercept steady. */
    double mean_log_party, mean_log_count, mean_log_strength;
};

static double strength_of(const struct fitting *fitting, const struct unpacked_row *row)
{
    double strength = 0;
    for (const struct fit_part *part = row->parts; part < row->parts + row->part_count; part++)
        strength += fitting->baseline->types[part->type].strength * part->worth;
    return strength;
}

static void find_means(struct fitting *fitting)
{
    const struct fit_table *table = &fitting->table;
    double rows = (double)table->row_count;
    struct unpacked_row unpacked;
    for (const struct fit_row *row = table->rows; row < table->rows + table->row_count; row++) {
        fit_table_unpack(table, row, &unpacked);
        fitting->mean_log_strength += log(strength_of(fitting, &unpacked)) / rows;
        fitting->mean_log_party += row->log_party / rows;
        fitting->mean_log_count += row->log_count / rows;
    }
}

/* A row, as the parameters now see it. */
struct reading {
    struct unpacked_row row;
    double strength;
    double features[SHARPNESS];
    double logit, player_offset; /* the logit is a stranger's */
};

static void read_row(const struct fitting *fitting, const struct fit_row *row, struct reading *read)
{
    fit_table_unpack(&fitting->table, row, &read->row);
    read->strength = strength_of(fitting, &read->row);
    double log_party = row->log_party - fitting->mean_log_party;
    read->features[INTERCEPT] = 1;
    read->features[RATIO_SLOPE] = log(read->strength) - fitting->mean_log_strength - log_party;
    read->features[PARTY_SLOPE] = fitting->samples->are_scripted ? 0 : log_party;
    read->features[COUNT_SLOPE] = row->log_count - fitting->mean_log_count;
    read->logit = read->player_offset = 0;
    for (int i = 0; i < SHARPNESS; i++)
        read->logit += fitting->parameters[i].value * read->features[i];
    for (size_t i = 0; i < read->row.term_count; i++) {
        const struct fit_term *term = &read->row.terms[i];
        *(is_player_term(&fitting->table.terms, term->index) ? &read->player_offset
                                                             : &read->logit) +=
            fitting->terms[term->index].value * term->value;
    }
}

static void add_gradient(struct fitting *fitting, const struct fit_row *row)
{
    struct parameter *p = fitting->parameters;
    struct reading read;
    read_row(fitting, row, &read);

    /* curve_difficulty, in the pieces that its derivatives share. */
    double sharpness = party_sharpness(p[SHARPNESS].value, row->party_size);
    double logit = fmax(read.logit + read.player_offset, -500 / sharpness);
    double odds_against = exp(-sharpness * logit);
    double log_expected = -log(1 + odds_against) / sharpness;
    double expected = exp(log_expected);
    double room = odds_against / (1 + odds_against);
    double error = (expected - row->difficulty) * expected * (double)fitting->stride;
    double slope = error * room;
    p[SHARPNESS].gradient += error * (room * logit - log_expected) / sharpness * row->party_size;
    for (int i = 0; i < SHARPNESS; i++)
        p[i].gradient += slope * read.features[i];
    for (size_t i = 0; i < read.row.term_count; i++)
        fitting->terms[read.row.terms[i].index].gradient += slope * read.row.terms[i].value;
    slope *= p[RATIO_SLOPE].value / read.strength;
    for (size_t i = 0; i < read.row.part_count; i++) {
        const struct fit_part *part = &read.row.parts[i];
        fitting->log_strengths[part->type].gradient +=
            slope * fitting->baseline->types[part->type].strength * part->worth;
    }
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

static void write_strengths(const struct fitting *fitting)
{
    for (size_t i = 0; i < fitting->baseline->type_count; i++)
        fitting->baseline->types[i].strength = exp(fitting->log_strengths[i].value);
}

/* As their stats say, on a scale where 1 is middling. */
static void expect_strengths(struct fitting *fitting)
{
    const struct baseline *baseline = fitting->baseline;
    double log_sum = 0;
    double armed = 0;
    for (size_t i = 0; i < baseline->type_count; i++) {
        if (baseline->types[i].stats > 0) {
            log_sum += log(baseline->types[i].stats);
            armed++;
        }
    }
    for (size_t i = 0; i < baseline->type_count; i++) {
        const struct type_strength *type = &baseline->types[i];
        double unarmed = type->menace == MENACE_NONE ? log(HARMLESS_STRENGTH) : 0;
        fitting->log_strengths[i] =
            parameter_near(type->stats > 0 ? log(type->stats) - log_sum / armed : unarmed, PULL);
    }
    write_strengths(fitting);
}

/* A slope whose subject the fights never state stays at 0. */
static void expect_curve(struct fitting *fitting)
{
    const struct baseline guess = baseline_before_any_fight();
    const struct fit_terms *terms = &fitting->table.terms;
    bool has_limits = fitting->samples->are_scripted && fitting->baseline->stage_count > 0;
    struct parameter *p = fitting->parameters;
    p[INTERCEPT] = parameter_near(0, 0);
    p[RATIO_SLOPE] = parameter_near(guess.strength_slope, PULL);
    p[PARTY_SLOPE] = parameter_near(0, PULL);
    p[COUNT_SLOPE] = parameter_near(guess.count_slope, PULL);
    p[SHARPNESS] = parameter_near(guess.sharpness, PULL);
    for (size_t i = 0; i < terms->count; i++)
        fitting->terms[i] = parameter_near(
            0, i < FIRST_LISTED_TERM || is_player_term(terms, i) ? PULL : LISTED_PULL);
    if (terms->has_party_size)
        fitting->terms[TERM_PLAYERS] = parameter_near(guess.players_slope, PULL);
    if (has_limits)
        fitting->terms[TERM_LIMITS] = parameter_near(USUAL_LIMIT_SLOPE, LIMIT_PULL);
    fitting->baseline->wipe = guess.wipe;
    fitting->baseline->luck = fitting->samples->are_scripted ? SCRIPTED_LUCK : guess.luck;
}

/* The intercept can stand in for a change to all the strengths, or to all the players' offsets.
 * Only the pull tells those apart, and it is too gentle to do so in time. */
static void centre(struct fitting *fitting)
{
    struct parameter *p = fitting->parameters;
    const struct vocabulary *players = &fitting->table.terms.players;
    p[INTERCEPT].value +=
        descent_centre(fitting->terms + players->first_term, players->list.count) +
        descent_centre(fitting->log_strengths, fitting->baseline->type_count) *
            p[RATIO_SLOPE].value;
}

static void descend(struct fitting *fitting, const struct fit_progress *progress)
{
    struct parameter *p = fitting->parameters;
    for (int step = 1; step <= DESCENT_STEPS; step++) {
        add_gradients(fitting, step);
        descent_step(p, fitting->parameter_count, step);
        p[RATIO_SLOPE].value = fmax(p[RATIO_SLOPE].value, LEAST_STRENGTH_SLOPE);
        p[COUNT_SLOPE].value = fmax(p[COUNT_SLOPE].value, 0);
        p[SHARPNESS].value = clamp_double(p[SHARPNESS].value, 1, MOST_SHARPNESS);
        centre(fitting);
        write_strengths(fitting);
        report_progress(progress, 1 - (1 - PACKING_SHARE) * (DESCENT_STEPS - step) / DESCENT_STEPS);
    }
}

static bool write_wipe_curve(const struct fitting *fitting)
{
    const struct fit_table *table = &fitting->table;
    size_t stride = (table->row_count + ROWS_FOR_WIPES - 1) / ROWS_FOR_WIPES;
    size_t count = table->row_count / stride;
    struct wipe_sample *samples = calloc(count, sizeof *samples);
    if (!samples)
        return false;
    struct random random = {1};
    struct reading read;
    for (size_t i = 0; i < count; i++) {
        const struct fit_row *row =
            &table->rows[i * stride + random_below(&random, (uint32_t)stride)];
        read_row(fitting, row, &read);
        samples[i] = (struct wipe_sample){(float)read.logit, row->log_start_health,
                                          logf(row->party_size), row->wiped};
    }
    /* At first, half the health bears half the fight. */
    fitting->baseline->wipe.health_slope = fitting->terms[TERM_START_HEALTH].value != 0;
    fit_wipe(&fitting->baseline->wipe, samples, count);
    free(samples);
    return true;
}

static bool write_curve(struct fitting *fitting)
{
    const struct parameter *p = fitting->parameters;
    struct baseline *baseline = fitting->baseline;
    baseline->is_fitted = true;
    baseline->strength_slope = p[RATIO_SLOPE].value;
    baseline->party_slope = p[PARTY_SLOPE].value - p[RATIO_SLOPE].value;
    baseline->count_slope = p[COUNT_SLOPE].value;
    baseline->sharpness = p[SHARPNESS].value;
    baseline->intercept = p[INTERCEPT].value - baseline->party_slope * fitting->mean_log_party -
                          baseline->strength_slope * fitting->mean_log_strength -
                          baseline->count_slope * fitting->mean_log_count;

    struct fit_terms *terms = &fitting->table.terms;
    double *values = calloc(terms->count, sizeof *values);
    for (size_t i = 0; values && i < terms->count; i++)
        values[i] = fitting->terms[i].value;
    bool written = values && fit_terms_write(terms, values);
    free(values);
    return written;
}

static bool fit(struct fitting *fitting, const struct fit_progress *progress)
{
    size_t first_strength = FIRST_TERM + fitting->table.terms.count;
    fitting->stride = (fitting->table.row_count + ROWS_A_STEP - 1) / ROWS_A_STEP;
    fitting->parameter_count = first_strength + fitting->baseline->type_count;
    fitting->parameters = calloc(fitting->parameter_count, sizeof *fitting->parameters);
    if (!fitting->parameters)
        return false;
    fitting->terms = fitting->parameters + FIRST_TERM;
    fitting->log_strengths = fitting->parameters + first_strength;
    expect_curve(fitting);
    expect_strengths(fitting);
    find_means(fitting);
    descend(fitting, progress);
    return write_wipe_curve(fitting) && write_curve(fitting);
}

const char *baseline_fit(struct baseline *baseline, const struct samples *samples,
                         const struct fit_progress *progress)
{
    struct fitting fitting = {.samples = samples, .baseline = baseline};
    const char *fault = fit_table_pack(&fitting.table, baseline, samples, progress);
    if (!fault && !fit(&fitting, progress))
        fault = "out of memory";
    if (fault)
        baseline_free(baseline);
    free(fitting.parameters);
    fit_table_free(&fitting.table);
    return fault;
}
