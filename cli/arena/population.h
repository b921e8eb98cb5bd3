/* How enemies come into a level and leave it. A newcomer takes the id of one that has gone, so a
 * level needs room only for those who are alive at once. */
#pragma once

#include "cli/arena/roaming.h"

struct spawn_counts {
    int waves, enemies;
    int in_sight; /* of the enemies */
    int left_out; /* for want of a spawn point, or of room in the encounter */
};

/* These two print the cause of a failure. The first scatters the scenario's `enemies`. */
bool place_enemies(struct world *world, rm_client *client, const struct floor *floor);
bool spawn_wave(struct world *world, rm_client *client, const rm_group *wave,
                struct spawn_counts *counts);

/* Once a frame. It returns whether any enemy is fighting, and removes what is left of a wave that
 * has lost the players or beaten them. */
bool tend_enemies(struct world *world);
