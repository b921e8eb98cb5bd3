/* Asking the navigator's searches whether an enemy has a way, within a frame's budget. */
#pragma once

#include "engine/encounter/navigator.h"

struct trip {
    struct stage *stage;
    struct enemy *enemy;
    const struct grid *grid;
    struct path *path;
    struct mover mover;
    struct mover_kind kind;
    struct vec2 destination;
    target_index target; /* whom it is heading for, or NOBODY */
    struct vec2 goal; /* that target, from whom every slot is a straight walk; or the destination */
    struct cell start, goal_cell;
    bool only_asks; /* it has no slot, and stays where it is unless there is no way to its target */
};

/* The cells that a frame's searches may still settle. */
struct search_budget {
    int per_search;
    int routes, probes, glances, spots;
};

static inline int cells_left(struct search_budget budget)
{
    return budget.routes + budget.probes + budget.glances + budget.spots;
}

#define LEAST_CELLS_PER_SEARCH 16 /* what starting one costs */

struct search_budget search_budget_for(const struct stage *stage);

/* The search for this trip's target and kind of mover. NULL if there is none to spare for now. It
 * lasts until the next call. */
struct shared_search *search_for(struct navigator *navigator, const struct trip *trip);

/* Keeps that search, if there is one, from being freed. */
void keep_search_for(struct navigator *navigator, const struct trip *trip);

/* The cells at which the trip may end. */
void find_goals(const struct trip *trip, struct approaches *goals);

/* With SEARCH_FOUND, the route can be read off the shared search. */
enum search_status find_way(struct navigator *navigator, struct shared_search *shared,
                            const struct trip *trip, struct search_budget *budget);

/* Whether a way to this point will do for the trip. */
bool is_near_enough(const struct trip *trip, struct vec2 point);

/* Each is for all the navigator's searches. */
void ways_forget(struct navigator *navigator);
void ways_make_room(struct navigator *navigator, uint32_t survey);
void ways_tidy(struct navigator *navigator, game_ms now);
void ways_free(struct navigator *navigator);
size_t ways_bytes(const struct navigator *navigator);
