/* A level's intensity, phases and waves over time, drawn as text. */
#pragma once

#include "cli/arena/pacing.h"

struct curve {
    struct column *columns;
    size_t count;
};

/* False when out of memory. */
bool curve_start(struct curve *curve, game_ms length_ms);
void curve_free(struct curve *curve);

/* `spawned` is how many enemies came in this frame. */
void curve_add(struct curve *curve, const struct moment *moment, int spawned);
void curve_print(const struct curve *curve);
