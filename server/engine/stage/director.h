/* Pacing, after Left 4 Dead's director: build up, sustain the peak, let it fade, and rest. It only
 * says when a wave is due. The wave itself needs the players' records, so Generate makes it. */
#pragma once

#include "engine/stage/stage.h"

struct director {
    enum phase phase;
    bool wave_due;         /* in this frame */
    game_ms phase_ends_at; /* a peak or a rest */
    game_ms next_wave_at;
    struct memory_state memory;
};

/* Before an enemy's health falls to 0, or it is removed in mid-fight. */
void feel_kill(const struct stage *stage, const struct enemy *enemy);

/* Not one that cannot get at its target, or is caught on a corner: it would hold up the level. */
bool is_fighting(const struct stage *stage, const struct enemy *enemy);

/* After the allocation. It adds each player's intensity to their order. */
void direct(struct director *director, const struct stage *stage);
