#pragma once

#include "fight/on_wire.h"

void describe_player(const rm_client *client, struct arena *arena, Pb__Player *message,
                     const struct actor *actor);
void describe_spawn(Pb__Spawn *message, const struct actor *actor);
void describe_request(Pb__Request *message, const struct actor *actor);
void add_arrival_event(rm_encounter *fight, const struct actor *actor);
void repeat_events(rm_encounter *fight);
