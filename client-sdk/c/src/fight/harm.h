/* Who hit whom: each player's damage by enemy type and attack, and the blow that felled them. */
#pragma once

#include "fight/state.h"

/* For rm_remove. Once the first has succeeded, the second cannot fail. */
bool make_room_for_removed(rm_encounter *fight);
void remember_removed(rm_encounter *fight, const struct actor *enemy);

/* For rm_step. Only then is it known which of a frame's blows felled whom. */
void blame_falls(rm_encounter *fight);

/* Damage over the player's maximum health, held to what a daemon takes. */
double share_of_health(const struct player *player, double damage);

/* The arena remembers if memory ran out. */
void describe_harm(struct arena *arena, const struct player *player, Pb__PlayerResult *result);
