/* Skill is measured against the baseline, so it includes the baseline's error, as far as that has
 * been learned. So that a better baseline does not count twice, each skill is restated to keep the
 * mean logit that the player's fights had for them. */
#pragma once

#include "engine/difficulty/baseline.h"
#include "store/database.h"

/* A refit changes the curve. If only strengths or limits changed, the game itself did. */
bool refit_is_due(struct database *db, const struct baseline *baseline);

/* Call the first while the store has the old baseline, and the second once it has the new. */
void refit_take_out_old(struct database *db, const struct baseline *coming);
void refit_put_in_new(struct database *db);

/* Keeps what the baseline makes of a fight's setting, for the next refit. */
void refit_publish_terms(struct database *db, const struct baseline *baseline);
