/* Fits a baseline to fights that were really fought. */
#pragma once

#include "engine/difficulty/baseline.h"

struct sample {
    const struct group *enemies;
    double party, difficulty;
};

/* Needs at least one sample. The baseline gets a type for each enemy name in the samples; any other
 * type counts as of middling strength. False when out of memory. */
bool baseline_fit(struct baseline *baseline, const struct sample *samples, size_t count);
