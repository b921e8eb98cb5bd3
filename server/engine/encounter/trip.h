/* What any enemy's trip needs: its route, and telling the stage whether there is a way. */
#pragma once

#include "engine/encounter/ways.h"

/* A stuck enemy searches again before the stage forgets, so that its order does not flicker. */
#define RETRY_MS 2500
#define UNREACHABLE_MS 4000

#define ARRIVED_WITHIN_M 0.3F

void drop_route(struct enemy *enemy, bool halts);

/* The navigator tells the stage whom an enemy cannot reach just as a game would. */
void report_unreachable(const struct trip *trip, target_index target, game_ms until);
void withdraw_report(const struct trip *trip);

/* A stuck enemy does not ask again for RETRY_MS. */
void note_way_found(const struct trip *trip);
void note_stuck(const struct trip *trip);
bool is_stuck(const struct trip *trip);

/* Whether there is ground for the body at both ends. */
bool is_on_map(const struct trip *trip);
bool is_straight_walk(const struct trip *trip, struct vec2 to, struct mover mover);

/* SEARCH_FOUND says that it has a new route, and SEARCH_PAUSED that it goes on as it was. */
enum search_status follow_search(struct navigator *navigator, const struct trip *trip,
                                 struct search_budget *budget);
