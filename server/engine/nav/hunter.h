/* Metric pursuit: step to the free neighbour that seems nearest to the target, give or take that
 * cell's noise. It plans nothing, so it blunders as a creature would.
 *
 * Every cell that it has stood in is tabu, and from a dead end it retraces its steps. So it always
 * finds a target that stands still. */
#pragma once

#include "engine/nav/lattice.h"
#include "engine/nav/marks.h"

struct hunting_style {
    enum pursuit metric; /* Euclidean, Manhattan, Chebyshev or river */
    struct river river;
    uint64_t seed; /* of the cells' noise */
    struct mover_kind kind;
};

/* Zeroed is ready for hunter_start. It serves grids of one size. */
struct hunter {
    struct cell at;
    struct cell quarry_then; /* where the target was when the tabu list was begun */
    struct marks tabu;
};

void hunter_start(struct hunter *hunter, struct cell at);
void hunter_free(struct hunter *hunter);

/* Moves one cell, unless it has arrived. False if it has tried every cell that it can reach. */
bool hunter_step(struct hunter *hunter, const struct grid *grid, const struct hunting_style *style,
                 struct cell quarry);

/* In cells. */
float metric_distance(const struct grid *grid, const struct hunting_style *style, struct cell a,
                      struct cell b);

/* The better the player, the surer the pursuit, up to A*. Skill is in logits. */
enum pursuit pursuit_for_skill(double skill);
