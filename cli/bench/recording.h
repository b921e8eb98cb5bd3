/* Plays fights through the SDK against the in-process engine, and records both sides. */
#pragma once

#include "cli/bench/fight.h"
#include "cli/bench/traffic.h"

struct recording {
    struct traffic traffic;
    struct track regular_frames, regular_replies; /* those of the traffic that are not interim */
    size_t swings;
};

/* `rules` is a path, or NULL. It fails, saying why, unless every actor was in every regular frame,
 * nothing was refused, and every fight was busy. Free the recording either way. */
bool record_traffic(struct recording *recording, const struct fight_plan *plan, const char *rules,
                    size_t fight_count, size_t seconds);
void recording_free(struct recording *recording);
