/* A limit on the work that one pass over the enemies does in a frame. Those whom it leaves out go
 * on as they were, and the next survey's pass starts with them, so all get their turn. That pass
 * does not wrap round: those before them wait a frame, even if they come first in the pass's order.
 *
 * An ordinary fight stays far below every limit. */
#pragma once

#include "engine/stage/stage.h"

#define WORK_PER_PASS ((size_t)200000)

/* Once a frame has done this much, by its events or its passes, the later ones do less. */
#define HEAVY_FRAME_WORK (4 * WORK_PER_PASS)

static inline size_t work_allowed(const struct stage *stage, size_t wanted)
{
    return stage->work < HEAVY_FRAME_WORK ? wanted : wanted / 4;
}

struct pass {
    struct stage *stage;
    enum pass_kind kind;
    size_t work_limit;
    size_t first, reached; /* positions in the pass's order; it admitted none from `reached` on */
};

static inline struct pass begin_pass(struct stage *stage, enum pass_kind kind, size_t work)
{
    size_t first = stage->resumes_at[kind];
    stage->resumes_at[kind] = 0;
    return (struct pass){stage, kind, stage->work + work_allowed(stage, work), first, first};
}

/* Ask just before the costly part of the work for the enemy at this position. */
static inline bool pass_admits(struct pass *pass, size_t position)
{
    if (position < pass->first)
        return false;
    bool admits = pass->stage->work < pass->work_limit || pass->reached == pass->first;
    if (position < pass->reached)
        return admits;
    if (admits)
        pass->reached = position + 1;
    else
        pass->stage->resumes_at[pass->kind] = (uint16_t)pass->reached;
    return admits;
}

/* For a pass in the order of stage.enemies. */
static inline bool pass_admits_enemy(struct pass *pass, const struct enemy *enemy)
{
    return pass_admits(pass, (size_t)(enemy - pass->stage->enemies));
}
