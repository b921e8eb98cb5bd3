#pragma once

#include "fight/state.h"

/* `ticket` is from the reply to this frame, and may be NULL. */
void keep_ticket(rm_encounter *fight, struct actor *actor, uint32_t frame,
                 const Pb__Ticket *ticket);

/* These concern the enemy's next ticket. */
bool is_offered(const rm_encounter *fight, const struct enemy *enemy);
bool is_too_near(const rm_encounter *fight, const struct actor *actor);
bool may_attack(const rm_encounter *fight, const struct actor *actor);
int64_t pause_ends_ms(const struct enemy *enemy); /* after a decline or a report of that attack */

/* For each step, while the enemy has a ticket. */
void return_unwanted_ticket(rm_encounter *fight, struct actor *actor);

/* For the first frame after an Open. */
void repeat_disabled_attacks(rm_encounter *fight, const struct actor *actor);
