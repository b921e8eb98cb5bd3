/* The model of one fight, and its sums over all of them. */
#include <math.h>
#include <string.h>

#include "cli/balance/regression_state.h"
#include "engine/difficulty/curve.h"

static double logit_of(const struct fitting *fitting, const struct observation *seen,
                       struct reading *read)
{
    const double *values = fitting->fit->values;
    const struct entry *entries = &fitting->evidence->entries[seen->first_entry];
    double growth = seen->other_share;
    double root_growth = seen->other_root_share;
    for (size_t i = 0; i < seen->share_count; i++) {
        double root = fitting->roots[entries[i].column];
        growth += entries[i].value * root * root;
        root_growth += entries[i].root_share * root;
    }
    for (read->count = 0; read->count < (size_t)seen->share_count + seen->term_count; read->count++)
        read->slopes[read->count] = entries[read->count];
    for (size_t i = 0; i < seen->share_count; i++) {
        double root = fitting->roots[entries[i].column];
        double share = entries[i].value * root * root / growth;
        double root_share = entries[i].root_share * root / root_growth;
        read->slopes[i].value =
            (float)(fitting->fit->slope * share + values[COLUMN_UNEVENNESS] * (share - root_share));
    }

    double log_growth = log(growth);
    double own = seen->logit - fitting->mean_logit + fitting->baseline->strength_slope * log_growth;
    double log_strength = seen->log_strength - fitting->mean_log_strength + log_growth;
    double unevenness = seen->unevenness + log_growth - 2 * log(root_growth);
    read->slopes[read->count++] = (struct entry){COLUMN_INTERCEPT, .value = 1};
    read->slopes[read->count++] = (struct entry){COLUMN_UNEVENNESS, .value = (float)unevenness};
    read->slopes[read->count++] = (struct entry){COLUMN_GAIN, .value = (float)own};
    read->slopes[read->count++] = (struct entry){COLUMN_STRENGTH, .value = (float)log_strength};

    /* DDA eases a fight because it is going badly, so a slope fitted to its pressure would be
     * backwards. */
    double logit = own + seen->pressure;
    for (size_t i = seen->share_count; i < read->count; i++)
        logit += values[read->slopes[i].column] * read->slopes[i].value;
    return logit;
}

void read_observation(const struct fitting *fitting, size_t index, size_t player,
                      struct reading *read)
{
    const struct observation *seen = &fitting->evidence->observations[index];
    const struct cost_curve curve = {
        party_sharpness(fitting->baseline->sharpness, seen->party_size),
        {seen->wound, seen->wound_shift}};
    double logit = logit_of(fitting, seen, read) + fitting->skills[player];
    double expected = cost_at(curve, logit);
    double rise = steepness_at(curve, logit) * expected * (1 - expected);
    double precision = 1 / ((expected + MARGIN) * (1 - expected + MARGIN) * seen->party_rows);
    double miss = seen->difficulty - expected;
    read->loss = -((seen->difficulty + MARGIN) * log(expected + MARGIN) +
                   (1 - seen->difficulty + MARGIN) * log(1 - expected + MARGIN)) /
                 ((1 + 2 * MARGIN) * seen->party_rows);
    read->score = miss * rise * precision;
    read->weight = rise * rise * precision;
    read->misfit = miss * miss * precision;
}

void add_square(double *matrix, size_t size, const struct reading *read, double weight)
{
    for (size_t i = 0; i < read->count; i++) {
        double *row = matrix + read->slopes[i].column * size;
        double scaled = weight * read->slopes[i].value;
        for (size_t j = 0; j < read->count; j++)
            row[read->slopes[j].column] += scaled * read->slopes[j].value;
    }
}

void start_sums(struct player_sums *sums, double skill)
{
    while (sums->count > 0)
        sums->of[sums->columns[--sums->count]] = (struct column_sums){0};
    sums->total = (struct column_sums){.weight = SKILL_PULL, .score = -SKILL_PULL * skill};
}

static void add_scaled(struct column_sums *to, struct column_sums more, double scale)
{
    to->weight += more.weight * scale;
    to->score += more.score * scale;
    to->squares += more.squares * scale;
}

void add_to_sums(struct player_sums *sums, const struct reading *read, double squares)
{
    const struct column_sums more = {read->weight, read->score, .squares = squares};
    add_scaled(&sums->total, more, 1);
    for (const struct entry *slope = read->slopes; slope < read->slopes + read->count; slope++) {
        if (!sums->of[slope->column].is_listed)
            sums->columns[sums->count++] = slope->column;
        sums->of[slope->column].is_listed = true;
        add_scaled(&sums->of[slope->column], more, slope->value);
    }
}

/* Takes out of the curvature and the step whatever this player's skill could explain. */
static void eliminate_skill(struct fitting *fitting)
{
    const struct player_sums *sums = &fitting->sums;
    for (size_t i = 0; i < sums->count; i++) {
        uint32_t column = sums->columns[i];
        double mean = sums->of[column].weight / sums->total.weight;
        double *row = fitting->fit->curvature + column * fitting->fit->size;
        fitting->step[column] += sums->of[column].score - mean * sums->total.score;
        for (size_t j = 0; j < sums->count; j++)
            row[sums->columns[j]] -= mean * sums->of[sums->columns[j]].weight;
    }
}

void find_curvature(struct fitting *fitting)
{
    const struct fight_evidence *evidence = fitting->evidence;
    struct regression *fit = fitting->fit;
    memset(fit->curvature, 0, fit->size * fit->size * sizeof *fit->curvature);
    for (size_t i = 0; i < fit->size; i++) {
        fit->curvature[i * fit->size + i] = fit->pulls[i];
        fitting->step[i] = -fit->pulls[i] * fit->values[i];
    }
    struct reading read;
    for (size_t i = 0, player = 0; i < evidence->count; player++) {
        start_sums(&fitting->sums, fitting->skills[player]);
        for (size_t end = evidence_end_of_player(evidence, i); i < end; i++) {
            read_observation(fitting, i, player, &read);
            add_square(fit->curvature, fit->size, &read, read.weight);
            add_to_sums(&fitting->sums, &read, 0);
        }
        eliminate_skill(fitting);
    }
}
