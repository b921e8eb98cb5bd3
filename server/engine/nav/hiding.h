/* Whether a body is hidden from watchers who may move a little. */
#pragma once

#include "engine/nav/marks.h"

/* How far a watcher may walk before a hidden body could come into view. */
#define WATCHER_STEP_M 2

/* Set the first three fields, and zero the rest. */
struct hiding {
    const struct grid *grid;
    const struct vec2 *watchers;
    size_t watcher_count;

    struct marks marks; /* for each cell, the latest flood that reached it */
    uint64_t floods;
    struct cell *stack;
    size_t stack_count, stack_capacity;
    bool out_of_memory;
};

/* It errs towards "seen", as where two walls overlap without meeting. It adds to `work` for the
 * cells that it looks at, and gives up with "seen" once that passes `most_work`. */
bool is_hidden(struct hiding *hiding, struct vec2 position, float radius_m, size_t *work,
               size_t most_work);

void hiding_free(struct hiding *hiding);
