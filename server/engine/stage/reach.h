/* Whom an enemy cannot get at: by the game's word, by the map, or by height. */
#pragma once

#include "engine/stage/stage.h"

/* Whether the game or the navigator has lately said that the enemy has no way to the target. */
bool is_said_unreachable(const struct stage *stage, const struct enemy *enemy, target_index target);

/* Whether, as far as is known, the enemy cannot walk up to the target. */
bool is_barred(const struct stage *stage, const struct enemy *enemy, target_index target);

/* Those that it could use on the target, at their height, from the right distance. */
attack_set attacks_for(const struct stage *stage, const struct enemy *enemy, target_index target);

/* From where the enemy stands, walls apart. */
bool could_hit(const struct stage *stage, const struct enemy *enemy, target_index target);

/* Whether it can neither walk up to the target nor hit them, and so should go for another. */
bool is_out_of_reach(const struct stage *stage, const struct enemy *enemy, target_index target);

/* The map has no way to the target, or has one again. Unlike a report, this does not lapse. */
void note_no_way_to(const struct stage *stage, struct enemy *enemy, target_index target);
void note_way_to(struct enemy *enemy, target_index target);

/* Whether any setting needs to know for how long, and from whom, an enemy is cut off. */
static inline bool minds_reach(const struct stage *stage)
{
    return stage->settings->threat_table || stage->settings->unreachable_ms > 0;
}
