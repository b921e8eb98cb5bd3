/* What a brain knows of where its quarry is. Without `search_last_seen` it always knows. */
#pragma once

#include "engine/brain/brain.h"

/* An enemy can see someone whom it is after from twice as far as anyone else. */
bool keeps_in_sight(const struct stage *stage, const struct enemy *enemy, target_index target);

/* For a new quarry, whom it has just seen, felt or been told of. */
void start_trail(struct enemy *enemy);

/* Looks for its quarry. `called_to` is whom its pack has just pointed out, or NOBODY. */
void follow_trail(const struct stage *stage, struct enemy *enemy, target_index called_to);

static inline bool has_lost_quarry(const struct mind *mind)
{
    return mind->trail == TRAIL_LOST || mind->trail == TRAIL_COLD;
}

/* Where it takes them to be. */
struct vec2 quarry_position(const struct stage *stage, const struct enemy *enemy);

/* For one that has lost its quarry: where it last saw them, then just beyond, then all around. */
struct vec2 next_search_point(struct brains *brains, const struct stage *stage,
                              struct enemy *enemy);

/* Marks the targets that it is not after and does not see, so that it does not hide from them. */
void overlook_unseen(struct scout *scout);
