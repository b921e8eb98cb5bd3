/* An encounter on the current connection: its wire id, and the events for its next frame. */
#pragma once

#include "fight/state.h"
#include "link/link.h"

rm_encounter *encounter_by_wire_id(const rm_client *client, uint64_t wire_id);
void unlink_encounter(rm_encounter *fight);
void refuse_encounter(rm_encounter *fight, const Pb__Error *error);
void count_while_opening(rm_encounter *fight, size_t bytes);
void end_opening(rm_encounter *fight);
void wait_to_step(rm_encounter *fight);
void abandon_on_wire(rm_client *client, uint64_t wire_id);
void reopen_encounter(rm_encounter *fight);
void *add_event(rm_encounter *fight, Pb__Event__KindCase kind);
void clear_events(rm_encounter *fight);

/* As add_event, but NULL too if the daemon is too old for it. */
void *add_newer_event(rm_encounter *fight, Pb__Event__KindCase kind, enum addition addition);

/* A daemon that knows no allies hears of an ally's owner instead. */
rm_id player_on_wire(const rm_encounter *fight, rm_id player);

static inline bool is_on_wire(const rm_encounter *fight, const struct actor *actor)
{
    return !actor->refused && !(is_ally(actor) && fight->client->link->is_older);
}
