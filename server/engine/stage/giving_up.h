/* An enemy that stays out of the fight though it may want to join: on its way home under
 * `home_first`, or having reached nobody for `unreachable_ms`. */
#pragma once

#include "engine/stage/pass.h"

static inline bool is_away(const struct enemy *enemy)
{
    return enemy->giving_up.absence != ABSENCE_NONE;
}

/* In each frame, in this order. The first is for one that `is_away`, and is false if it is free to
 * fight again. The second is for one that is not in the fight, and the third needs `minds_reach`.
 */
bool stays_away(struct stage *stage, struct enemy *enemy, bool wants_to_fight, struct pass *pass);
void walk_home_if_leashed(const struct stage *stage, struct enemy *enemy);
void leave_if_stranded(struct stage *stage, struct enemy *enemy);

/* The game has named a target, so its earlier word that there was no way may no longer hold. */
void try_again(struct enemy *enemy);

/* After the rules have changed, and after its memory is put back. */
void reload_giving_up(const struct stage *stage, struct enemy *enemy);
void resume_giving_up(const struct stage *stage, struct enemy *enemy);
