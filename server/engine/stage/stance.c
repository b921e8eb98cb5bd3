/* From how far an enemy fights. */
#include "engine/stage/steps.h"

/* A holder stands well inside its reach, so a small step by the player does not spoil a swing. */
#define NEAREST_SHARE_OF_REACH 0.2F
#define FURTHEST_SHARE_OF_REACH 0.8F

/* Big bodies and short arms move a slot in or out from its ring. */
float slot_distance(const struct stage *stage, const struct enemy *enemy, int ring)
{
    float touching_m = enemy->stats.radius_m + target_of(stage, enemy)->radius_m;
    float reach_m = enemy->stats.reach_m;
    float distance_m = layout_distance(&stage->profile->layout, ring);
    if (ring >= RING_BUFFER)
        return max_float(distance_m, touching_m + reach_m * NEAREST_SHARE_OF_REACH);
    return clamp_float(distance_m, touching_m + reach_m * NEAREST_SHARE_OF_REACH,
                       touching_m + reach_m * FURTHEST_SHARE_OF_REACH);
}
