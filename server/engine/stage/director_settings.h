/* How the director paces a continuous encounter. */
#pragma once

#include <stdbool.h>

#include "engine/names.h"

enum {
    MAX_WAVE_NAMES = 16
};

struct director_settings {
    bool enabled;

    /* Each of these two takes a player's intensity from 0 to 1, where it peaks. */
    float peak_damage; /* A share of their health. */
    int peak_kills;    /* Enemies that fall beside them. */
    float kill_m;      /* A kill counts for less with distance, and for nothing beyond this. */
    int fade_ms;       /* How long intensity takes to fall from 1 to 0, in calm. */
    int sustain_ms;    /* How long waves still come after a peak is reached. */
    int rest_ms;       /* The calm between a peak's fading and the next wave. */

    double wave_target;                      /* The difficulty of each wave. */
    int wave_gap_ms;                         /* The least time between two. */
    int max_enemies;                         /* In one. */
    float nearest_m, furthest_m, pack_m;     /* Where one spawns: see struct spawn_band. */
    char allowed[MAX_WAVE_NAMES][NAME_SIZE]; /* Enemy types or tags. With none, any. */
    int allowed_count;
    int min_level, max_level;      /* 0 leaves that end open. */
    char template_name[NAME_SIZE]; /* Or empty. */
};

#define DIRECTOR_DEFAULTS                                                                       \
    {                                                                                           \
        .enabled = true, .peak_damage = 0.3F, .peak_kills = 30, .kill_m = 10, .fade_ms = 20000, \
        .sustain_ms = 4000, .rest_ms = 30000, .wave_target = 0.15, .wave_gap_ms = 8000,         \
        .max_enemies = 12, .nearest_m = 12, .furthest_m = 30, .pack_m = 4                       \
    }
