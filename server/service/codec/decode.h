/* Messages as the engine's structs, which point into the messages. Nothing is checked here.
 * Lists are taken from the arena, so look at its `failure` before using the result. */
#pragma once

#include "engine/encounter.h"
#include "ringmaster.pb-c.h"
#include "wire/arena.h"

struct definition decode_definition(struct arena *arena, const Pb__Open *open);
struct frame decode_frame(struct arena *arena, const Pb__Frame *frame);
struct ending decode_ending(struct arena *arena, const Pb__Close *close);

struct enemy_order decode_enemy_order(const Pb__EnemyOrder *order);
struct player_order decode_player_order(const Pb__PlayerOrder *order);

/* Both take NULL. */
struct vec2 decode_point(const Pb__Point *point);
struct map_source decode_map(const Pb__Map *map);
