/* The skirmishes of a continuous encounter: when each begins and ends, and who takes part. The SDK
 * decides this alone, so an outage or a stand-in can neither lose one nor count it twice. In any
 * other encounter these calls do nothing. */
#pragma once

#include "fight/state.h"

/* Before an actor arrives, so that none of the others needs memory. False without it. */
bool make_room_in_skirmishes(rm_encounter *fight, const struct actor *newcomer);

/* The enemy has struck, or been struck by, this player or ally. Either may be NULL. */
void note_blow(rm_encounter *fight, struct actor *enemy, const struct actor *player);

/* These come before the actor's state is changed. */
void note_lost_health(rm_encounter *fight, struct actor *actor);
void note_removal(rm_encounter *fight, struct actor *enemy);

/* At each step of a continuous encounter. */
void note_roles(rm_encounter *fight);

/* After a step. True if a skirmish has ended: record it, and then call forget_skirmish. */
bool is_skirmish_over(const rm_encounter *fight);

/* RM_UNSTATED while some of both sides stand. */
rm_outcome skirmish_outcome(const rm_encounter *fight);

/* Starts the players' results afresh. Calm costs nothing, so do it at each calm step too. */
void forget_skirmish(rm_encounter *fight);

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
