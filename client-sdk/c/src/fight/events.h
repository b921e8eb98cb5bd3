#pragma once

#include "fight/on_wire.h"

void describe_player(const rm_client *client, struct arena *arena, Pb__Player *message,
                     const struct actor *actor);
void describe_ally(Pb__Ally *message, const struct actor *actor);
void describe_spawn(const rm_client *client, Pb__Spawn *message, const struct actor *actor);
void describe_request(const rm_encounter *fight, Pb__Request *message, const struct actor *actor);
void add_arrival_event(rm_encounter *fight, const struct actor *actor);
void forget_hits(rm_encounter *fight, rm_id actor);
void repeat_events(rm_encounter *fight);
