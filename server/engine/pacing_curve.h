/* A director's last few minutes, a point to the second, for the console to draw. */
#pragma once

#include "engine/orders.h"

enum {
    CURVE_SECONDS = 300
};

/* Zeroed is empty. */
struct pacing_curve {
    int64_t last_second; /* of game time */
    int length;
    struct curve_point {
        enum phase phase;  /* at the second's end */
        uint8_t intensity; /* the highest of any player's, in hundredths */
        bool has_wave;
    } points[CURVE_SECONDS];
};

/* Call it for each player. Seconds that had no frame repeat the point before them. */
void pacing_curve_add(struct pacing_curve *curve, game_ms now, enum phase phase, float intensity,
                      bool wave_due);

/* Index 0 is the oldest. */
struct curve_point pacing_curve_at(const struct pacing_curve *curve, int index);
