/* Gives each enemy of an encounter the way to where it has been sent, within a budget per frame. */
#pragma once

#include "engine/agent.h"

/* One search at a time runs to its end, so that many askers cannot starve each other. */
struct shared_search {
    struct search search;
    bool current;   /* with the map */
    uint32_t asker; /* who is waiting for it, or 0 */
    uint32_t asked_in;
};

/* Zeroed is ready. */
struct navigator {
    struct shared_search chases[MAX_PLAYERS];
    struct shared_search to_posts; /* to posts and homes */
};

/* After stage_allocate, on a stage with a grid. Returns how much of the budget it spent. */
int navigate(struct navigator *navigator, struct stage *stage, uint64_t seed);

/* After a cell has changed. */
void navigator_forget(struct navigator *navigator, struct stage *stage);

void navigator_free(struct navigator *navigator);
