/* Fits a baseline to fights that were really fought. */
#pragma once

#include "engine/difficulty/baseline.h"
#include "engine/difficulty/context.h"

/* Its texts and facts last until the next sample is read. */
struct sample {
    struct group enemies;
    double party, difficulty;
    bool wiped;

    /* Each is NULL, empty or 0 if unknown. */
    const char *player, *stage;
    size_t party_size;
    struct context context;
};

/* Fights, asked for one at a time, since a million groups would not fit in memory. */
struct samples {
    size_t count; /* from 1 to a few million */
    /* Fills in a sample whose group is empty. False when out of memory. */
    bool (*read)(void *context, size_t index, struct sample *sample);
    void *context;
    const struct baseline *rules; /* has the types' stats and levels; or NULL */

    /* They are the arena's: twice the party's strength exactly offsets twice the enemies', and each
     * stage had the limits that `rules` gives it. */
    bool are_scripted;
};

/* Reuses the sample's group, which the caller frees in the end. */
static inline bool samples_read(const struct samples *samples, size_t index, struct sample *sample)
{
    sample->enemies.kinds = 0;
    return samples->read(samples->context, index, sample);
}

struct fit_progress {
    void (*report)(void *context, double share); /* from 0 to exactly 1 */
    void *context;
};

/* These return NULL, or why they failed, and then leave nothing to free. */

/* Makes a baseline that has only the samples' types, each as it is first spelled. Their
 * strengths are above 0, and mean nothing. */
const char *baseline_list_types(struct baseline *baseline, const struct samples *samples);

/* The baseline gets a type for each enemy name in the samples; any other type counts as of middling
 * strength. `progress` may be NULL. */
const char *baseline_fit(struct baseline *baseline, const struct samples *samples,
                         const struct fit_progress *progress);
