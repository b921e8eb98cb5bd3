#include "cli/balance/verdicts.h"

#include <math.h>

#include "cli/balance/regression.h"
#include "cli/balance/typical.h"
#include "engine/numbers.h"

#define FALSE_ALARMS 0.05 /* of one interval, and of all a table's verdicts together */

/* In the logarithm of a factor. No curve is exact, so no number of fights narrows an error past it.
 */
#define MODEL_ERROR 0.04

#define NOTABLE_FACTOR 1.2   /* a smaller one is never called mis-tuned */
#define TOLERATED_FACTOR 1.4 /* an interval within it clears a type */

#define LEAST_SHARE 0.01
#define SCAN_STEP 0.05
#define BISECTIONS 24

/* A type that has enough fights. */
struct judged {
    struct finding *finding;
    size_t column;
    double say; /* in the mean that errors are measured from */
    bool has_twin, is_inseparable;
};

struct panel {
    const struct regression *fit;
    struct judged *types;
    struct measured_type *measured; /* in the same order */
    size_t count;
    double slope_variance;
    double *room; /* for a number for each column */
};

/* Only differences between types are known, so each error is of a type's value less the mean. */
static void measure_types(struct panel *panel)
{
    const struct regression *fit = panel->fit;
    double says = 0;
    for (size_t i = 0; i < panel->count; i++)
        says += panel->types[i].say;
    panel->slope_variance = 0;
    for (size_t i = 0; i < panel->count; i++) {
        struct judged *type = &panel->types[i];
        for (size_t column = 0; column < fit->size; column++)
            panel->room[column] = column == type->column;
        for (size_t other = 0; other < panel->count; other++)
            panel->room[panel->types[other].column] -= panel->types[other].say / says;
        struct sum_error error = regression_error(fit, panel->room, type->column);
        type->is_inseparable = error.from_other_types > error.variance / 4 || type->has_twin;
        /* Its own part in the mean hides as much of its error. */
        panel->measured[i] = (struct measured_type){
            fit->values[type->column], error.variance / (1 - type->say / says), .tilt = error.tilt};
        panel->slope_variance += error.slope_variance / (double)panel->count;
    }
}

/* The fit's answer for one type. */
struct measure {
    double log_factor, share;
    double own_variance;
    struct typical typical;
};

/* How many standard errors the measure is from this factor. Errors are nearest to normal in the
 * logit, to which a type with a small share of its groups adds by its factor and not by its
 * logarithm. A larger slope would explain the same fights with a factor nearer 1 (as in Fieller's
 * interval for a ratio), so the variance depends on the factor that is supposed. */
static double surprise_at(const struct measure *measure, double log_factor)
{
    double gap = measure->log_factor - log_factor;
    const struct typical *typical = &measure->typical;
    double variance = measure->own_variance + typical->variance +
                      2 * gap * typical->slope_covariance + gap * gap * typical->slope_variance;
    double effect = log1p(measure->share * expm1(-gap)) / measure->share;
    return fabs(effect) / sqrt(fmax(variance, 0) + MODEL_ERROR * MODEL_ERROR);
}

/* The nearest factor on one side that is too surprising. `side` is 1 or -1. */
static double end_of_interval(const struct measure *measure, double side, double most_surprise)
{
    double inside = measure->log_factor;
    double outside = inside;
    while (surprise_at(measure, outside) <= most_surprise) {
        if (side * outside >= log(MOST_FACTOR))
            return pow(MOST_FACTOR, side);
        inside = outside;
        outside += side * SCAN_STEP;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (inside + outside) / 2;
        *(surprise_at(measure, middle) > most_surprise ? &outside : &inside) = middle;
    }
    return exp(inside);
}

/* How many standard errors a normal error exceeds, either way, with this chance. */
static double surprise_with_chance(double chance)
{
    double low = 0;
    double high = 10;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(erfc(middle / sqrt(2)) > chance ? &low : &high) = middle;
    }
    return high;
}

static enum verdict verdict_on(const struct finding *finding, bool is_inseparable, size_t types)
{
    if (finding->low > 1 / TOLERATED_FACTOR && finding->high < TOLERATED_FACTOR &&
        fabs(log(finding->factor)) < log(NOTABLE_FACTOR))
        return VERDICT_AS_EXPECTED;
    if (is_inseparable)
        return VERDICT_INSEPARABLE;
    if (finding->surprise > surprise_with_chance(FALSE_ALARMS / (double)types)) {
        if (finding->factor >= NOTABLE_FACTOR && finding->low > 1)
            return VERDICT_STRONGER;
        if (finding->factor <= 1 / NOTABLE_FACTOR && finding->high < 1)
            return VERDICT_WEAKER;
    }
    return VERDICT_UNCLEAR;
}

/* Whether some other type is in exactly the same fights. */
static bool has_twin(const struct fight_evidence *evidence, size_t type)
{
    for (size_t i = 0; i < evidence->rules->type_count; i++)
        if (i != type && evidence->types[i].fights_hash == evidence->types[type].fights_hash)
            return true;
    return false;
}

static bool judge(struct panel *panel)
{
    /* The first errors show which types to measure from. */
    measure_types(panel);
    for (size_t i = 0; i < panel->count; i++)
        panel->types[i].say = 1 / (panel->measured[i].variance + MODEL_ERROR * MODEL_ERROR);
    measure_types(panel);
    if (!find_typical(panel->measured, panel->count, panel->slope_variance))
        return false;

    double most_surprise = surprise_with_chance(FALSE_ALARMS);
    for (size_t i = 0; i < panel->count; i++) {
        const struct judged *type = &panel->types[i];
        const struct measured_type *measured = &panel->measured[i];
        /* An error that is mostly a guess was guessed in logarithms. */
        double share = type->is_inseparable ? 1 : panel->fit->usual_shares[type->column];
        const struct measure measure = {measured->value - measured->typical.value,
                                        clamp_double(share, LEAST_SHARE, 1), measured->variance,
                                        measured->typical};
        struct finding *finding = type->finding;
        finding->factor = fmax(fmin(exp(measure.log_factor), MOST_FACTOR), 1 / MOST_FACTOR);
        finding->low = end_of_interval(&measure, -1, most_surprise);
        finding->high = end_of_interval(&measure, 1, most_surprise);
        finding->surprise = surprise_at(&measure, 0);
        finding->verdict = verdict_on(finding, type->is_inseparable, panel->count);
        if (type->has_twin) {
            /* Whatever was measured may be all the twin's doing. */
            finding->low = fmin(finding->low, 1);
            finding->high = fmax(finding->high, 1);
            finding->verdict = VERDICT_INSEPARABLE;
        }
    }
    return true;
}

/* The verdict that a type keeps unless it is judged. */
static enum verdict first_verdict(const struct fight_evidence *evidence, size_t type)
{
    if (evidence->baseline.types[type].menace != MENACE_DAMAGE)
        return VERDICT_HARMLESS;
    if (round(evidence->types[type].fights) < LEAST_FIGHTS)
        return VERDICT_TOO_FEW;
    return evidence->types[type].column == NO_COLUMN ? VERDICT_NOT_FITTED
                                                     : VERDICT_NOTHING_TO_COMPARE;
}

static size_t list_types(struct panel *panel, struct finding *findings)
{
    const struct fight_evidence *evidence = panel->fit->evidence;
    size_t count = 0;
    for (size_t i = 0; i < evidence->rules->type_count; i++) {
        const struct type_evidence *type = &evidence->types[i];
        if (!type->was_met)
            continue;
        struct finding *finding = &findings[count++];
        *finding = (struct finding){.type = i, .verdict = first_verdict(evidence, i)};
        if (finding->verdict == VERDICT_NOTHING_TO_COMPARE)
            panel->types[panel->count++] = (struct judged){
                finding, type->column, .say = type->fights, .has_twin = has_twin(evidence, i)};
    }
    return count;
}

static int by_suspicion(const void *a, const void *b)
{
    const struct finding *first = a;
    const struct finding *second = b;
    bool both_mistuned = first->verdict <= VERDICT_WEAKER && second->verdict <= VERDICT_WEAKER;
    if (first->verdict != second->verdict && !both_mistuned)
        return first->verdict < second->verdict ? -1 : 1;
    if (first->surprise != second->surprise)
        return first->surprise > second->surprise ? -1 : 1;
    return (first->type > second->type) - (first->type < second->type);
}

struct finding *judge_types(const struct fight_evidence *evidence, size_t *count)
{
    struct regression fit;
    struct finding *findings = calloc(evidence->rules->type_count, sizeof *findings);
    struct panel panel = {
        .fit = &fit,
        .types = calloc(evidence->rules->type_count, sizeof *panel.types),
        .measured = calloc(evidence->rules->type_count, sizeof *panel.measured),
        .room = calloc(evidence->column_count, sizeof *panel.room),
    };
    bool fine =
        regression_fit(&fit, evidence) && findings && panel.types && panel.measured && panel.room;
    *count = fine ? list_types(&panel, findings) : 0;
    if (fine && (panel.count < 2 || judge(&panel))) {
        qsort(findings, *count, sizeof *findings, by_suspicion);
    } else {
        free(findings);
        findings = NULL;
    }
    regression_free(&fit);
    free(panel.types);
    free(panel.measured);
    free(panel.room);
    return findings;
}
