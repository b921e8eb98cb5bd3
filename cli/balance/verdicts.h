/* How strong each type plays against the typical one, and whether the fights prove it. */
#pragma once

#include "cli/balance/evidence.h"

enum {
    LEAST_FIGHTS = 10 /* of a type that is judged */
};

/* An interval that reaches this, or its inverse, has no end on that side. */
#define MOST_FACTOR 100.0

/* In the order in which they are listed. */
enum verdict {
    VERDICT_STRONGER,
    VERDICT_WEAKER,
    VERDICT_UNCLEAR,
    VERDICT_INSEPARABLE,
    VERDICT_AS_EXPECTED,
    /* These have no factor. */
    VERDICT_TOO_FEW,
    VERDICT_NOTHING_TO_COMPARE,
    VERDICT_NOT_FITTED,
    VERDICT_HARMLESS,
};

struct finding {
    size_t type; /* in the rulebook */
    enum verdict verdict;
    double factor, low, high; /* on its strength, with a 95% interval */
    double surprise;          /* how many standard errors the factor is from 1 */
};

static inline bool has_factor(const struct finding *finding)
{
    return finding->verdict < VERDICT_TOO_FEW;
}

/* A finding for each type that was met, most suspicious first, for the caller to free. The evidence
 * must be settled, and not empty. NULL when out of memory. */
struct finding *judge_types(const struct fight_evidence *evidence, size_t *count);
