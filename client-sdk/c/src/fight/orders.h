#pragma once

#include "fight/state.h"

void apply_orders(rm_encounter *fight, const Pb__Orders *orders);
void interrupt_enemy(rm_encounter *fight, struct actor *actor, rm_reason reason);
void drop_rights_on(rm_encounter *fight, struct actor *player);
void forget_player(rm_encounter *fight, struct actor *player);

/* route.c */
void keep_route(struct route *route, const Pb__EnemyOrder *given);
void advance_route(struct route *route, struct spot spot);

/* Returns the next waypoint, or `place` if there is none. */
struct spot show_route(const rm_client *client, struct actor *actor, struct spot place);
