/* An enemy's attacks: which it may use, whose turn it is, and whom a support attack is for.
 * Tickets and turns both choose by these. */
#pragma once

#include "engine/stage/stage.h"

/* Goes through the indexes in a set, which is read once. */
#define FOR_EACH_ATTACK(name, set)                                                \
    for (int name##_left = (set), name;                                           \
         name##_left != 0 && (name = __builtin_ctz((unsigned)name##_left), true); \
         name##_left &= name##_left - 1)

static inline void set_add(attack_set *set, int attack)
{
    *set |= (attack_set)(1U << attack);
}

/* Otherwise it takes the heaviest attack that is ready, and stands within its shortest reach. */
static inline bool chooses_by_distance(const struct stage *stage, const struct enemy *enemy)
{
    return stage->settings->choose_by_distance || enemy->stats.has_conditions ||
           enemy->reported.disabled != 0 || stage->now < enemy->reported.declines_until;
}

/* Those that suit its health, that the game has not disabled, and that the game would understand.
 */
attack_set usable_attacks(const struct stage *stage, const struct enemy *enemy);

/* The one of these by which the enemy picks where to stand; NULL if there are none. */
const struct attack *anchor_among(const struct stage *stage, const struct enemy *enemy,
                                  attack_set attacks);

/* The one of these that is furthest behind its frequency; of equals, the least recently used. */
int next_in_turn(const struct enemy *enemy, attack_set candidates);
void note_attack_used(struct enemy *enemy, int attack, attack_set candidates);

/* A heal is wasted on the unhurt, but an attack that gives no health back is a buff. */
bool could_support(const struct stage *stage, const struct enemy *enemy,
                   const struct attack *attack, const struct enemy *ally);

/* The enemy itself or its most hurt ally in reach, as the attack aims; or NULL. */
const struct enemy *find_beneficiary(struct stage *stage, const struct enemy *enemy,
                                     const struct attack *attack);
