/* Plays fights through the SDK against the in-process engine, and records both sides. */
#pragma once

#include "cli/bench/traffic.h"

struct recording {
    struct traffic traffic;
    size_t swings;
};

/* It fails, saying why, unless every actor was in every frame, nothing was refused, every enemy
 * always had a slot, and every fight saw swings. Free the traffic either way. */
bool record_fights(struct recording *recording, size_t enemies, size_t frames);
