/* The skirmishes of a continuous encounter: when each begins and ends, and who takes part. The SDK
 * decides this alone, so an outage or a stand-in can neither lose one nor count it twice. In any
 * other encounter the note_ calls do nothing. */
#pragma once

#include "fight/state.h"

/* Before an actor arrives, so that counting it later needs no memory. False without any. */
bool make_room_in_skirmishes(rm_encounter *fight, const struct actor *newcomer);

/* The enemy has struck, or been struck by, this player or ally. Either may be NULL. */
void note_blow(rm_encounter *fight, struct actor *enemy, const struct actor *player);

/* Call these while an enemy still has the order that it was hurt or removed under. */
void note_lost_health(rm_encounter *fight, struct actor *actor);
void note_removal(rm_encounter *fight, struct actor *actor);

/* The last part of a continuous encounter's step. It may end the skirmish. */
rm_status step_skirmish(rm_encounter *fight);

/* Queues the result of the skirmish that is under way, if any. `undecided` is its outcome if some
 * of both sides stand, and RM_ABANDONED then drops it. On an error it stays open, and is not lost.
 */
rm_status end_skirmish(rm_encounter *fight, rm_outcome undecided);

static inline bool is_engaged(const struct actor *enemy)
{
    rm_role role = enemy->enemy.order.role;
    return role == RM_ROLE_PURSUE || role == RM_ROLE_WAIT || role == RM_ROLE_ATTACK;
}

/* Since the last step. An enemy whose health is first given as 0 was killed, if it was fighting. */
static inline bool has_lost_health(const struct actor *actor)
{
    if (actor->health_stepped)
        return actor->health < actor->stepped_health && actor->stepped_health > 0;
    return actor->placed && actor->health <= 0 && !actor->is_player && is_engaged(actor);
}

static inline bool has_part_in_result(const rm_encounter *fight, const struct actor *actor)
{
    return counts_in_result(actor) &&
           (!fight->continuous || actor->skirmish == fight->skirmish.number);
}
