/* An enemy that has no way to its target, or no slot there. It makes for a firing spot if it
 * chooses its attacks by distance, and otherwise the target counts as unreachable. */
#pragma once

#include "engine/encounter/trip.h"

/* A target on an islet has no room for slots, and yet may be shot at. */
bool may_need_firing_spot(const struct enemy *enemy);

void stop_firing(struct enemy *enemy);
void note_no_way(const struct trip *trip);

/* A cramped target counts as having no way to it, until it moves or the map changes. */
void note_cramped(const struct trip *trip);
bool is_cramped(const struct trip *trip);

/* Whether it waits for a slot that the map, and not a crowd, denies it. */
bool waits_in_vain(const struct trip *trip);

/* Whether there is a way, for an enemy that is not to take it yet. */
enum search_status ask_for_way(struct navigator *navigator, const struct trip *trip,
                               struct search_budget *budget);

/* For each frame in which it stands waiting for a search. */
void await_route(const struct trip *trip);

bool is_last_leg_to_spot(const struct path *path);

/* It makes for a firing spot, and now and then asks whether there is a way after all. */
void fight_from_afar(struct navigator *navigator, const struct trip *trip,
                     struct search_budget *budget);

/* For a trip that `only_asks`. */
void wait_unless_cut_off(struct navigator *navigator, const struct trip *trip,
                         struct search_budget *budget);
