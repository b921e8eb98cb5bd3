/* DDA for a fight that has a target: it weighs each player's loss against the party's progress. */
#pragma once

#include "engine/stage/stage.h"

/* Turns take no tickets and fill no capacity, so there a target has nothing to move. */
static inline bool has_steering(const struct stage *stage)
{
    return stage->target > 0 && stage->profile->dda.enabled && !stage->withholds_tickets;
}

static inline bool is_steered(const struct stage *stage, const struct player *player)
{
    return has_steering(stage) && !player->pinned;
}

/* Call it before an enemy's health changes. One that is removed falls to 0. */
void note_progress_against(struct stage *stage, const struct enemy *enemy, float health);

/* Moves each steered player's `steering.lean`, from which the next two follow. */
void steer_players(struct stage *stage);
struct capacities steered_capacities(const struct stage *stage, const struct player *player);
float steered_tempo(const struct stage *stage, const struct player *player);
