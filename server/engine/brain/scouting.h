/* Looking around an enemy for the best spot to stand in. */
#pragma once

#include "engine/brain/agent.h"

enum spot_kind {
    SPOT_TO_HIDE,    /* out of every player's sight, or failing that far from the target */
    SPOT_TO_SNIPE,   /* behind low cover, with the target in reach; nothing less will do */
    SPOT_TO_SHELTER, /* behind low cover, at any distance; likewise */
    SPOT_TO_ADVANCE, /* the same, but nearer to the target than the enemy is */
    SPOT_TO_STRIKE,  /* with the target in reach and sight, or failing that near them */
    SPOT_TO_MAKE_DO, /* in sight, where any of its attacks would land; nothing less will do */
};

struct scout {
    struct stage *stage;
    const struct enemy *enemy;
    struct vec2 target;
    float target_radius_m;
    attack_set attacks;          /* that it may use on the target */
    float nearest_m, furthest_m; /* the gaps that count as in reach: of the attack it prefers */
    uint64_t unseen;             /* a bit for each target that it knows nothing of, when it hides */
};

/* Of those that the enemy may use now. */
attack_set attacks_aimed_at(const struct stage *stage, const struct enemy *enemy, enum aim aim);

struct scout scout_for(struct stage *stage, const struct enemy *enemy, struct vec2 target,
                       float target_radius_m, enum aim aim);

/* For an enemy that can help others: the most hurt fellow within its sight_m, and of equals the
 * nearest. False if there is none. */
bool scout_fellows(struct stage *stage, const struct enemy *enemy, struct scout *scout);

/* For one who hides: where it takes a target to be. False if it knows of none there. */
bool locate_foe(const struct scout *scout, const struct target *target, struct vec2 *position);

/* Between the bodies' edges, if the enemy stood at this point. */
static inline float gap_from(const struct scout *scout, struct vec2 point)
{
    return vec2_distance(point, scout->target) - scout->enemy->stats.radius_m -
           scout->target_radius_m;
}

/* Whether any of the scout's attacks reaches from this point, walls apart. */
bool is_in_range_from(const struct scout *scout, struct vec2 point);

/* Whether the point has all that the kind asks for, and is not cover that another has reserved. */
bool is_good_spot(const struct scout *scout, enum spot_kind kind, struct vec2 point);

/* The nearest good spot on foot, or else the best of the `most` nearest, or of as many as
 * `most_work` allows. It must follow a ground_explore from the enemy. */
bool find_spot(const struct scout *scout, enum spot_kind kind, int most, size_t most_work,
               struct vec2 *spot);
