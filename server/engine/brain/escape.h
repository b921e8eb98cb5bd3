/* With `fight_when_cornered`: a way to cover that does not lead past a foe. */
#pragma once

#include "engine/brain/scouting.h"

struct escape {
    bool has_leg;     /* or else nothing more is set */
    bool hides;       /* the refuge is out of sight, and not just the furthest spot */
    bool is_last_leg; /* it ends at the refuge */
    struct vec2 leg;  /* as far along the way as the enemy can walk straight */
    struct vec2 refuge;
};

/* It must follow a ground_explore from the enemy. With a leg, ground_steps then gives the way. */
struct escape find_escape(const struct scout *scout, int most, size_t most_work);

/* Whether a straight walk to this point bumps into none that the enemy knows of. */
bool is_clear_of_foes(const struct scout *scout, struct vec2 point);

/* Whether running would gain it nothing, while its target is upon it. */
bool is_cornered(const struct scout *scout, const struct escape *escape);
void turn_to_fight(const struct stage *stage, struct enemy *enemy);
