/* Turns messages into the engine's structs, and its answers back. Nothing is checked here. */
#pragma once

#include "engine/encounter.h"
#include "wire/arena.h"
#include "wire/framing.h"

/* What these give points into the message. Lists are taken from the arena, so look at its `failure`
 * before using them. */
struct definition decode_definition(struct arena *arena, const Pb__Open *open);
struct frame decode_frame(struct arena *arena, const Pb__Frame *given);
struct ending decode_ending(struct arena *arena, const Pb__Close *close);

struct enemy_order decode_enemy_order(const Pb__EnemyOrder *given);
struct player_order decode_player_order(const Pb__PlayerOrder *order);

/* Both take NULL. */
struct vec2 decode_point(const Pb__Point *point);
struct map_source decode_map(const Pb__Map *map);

/* What the service adds to the engine's answer. */
struct envelope {
    uint64_t encounter;
    uint32_t revision; /* these two in an Opened */
    int calm_ms;
    bool on_defaults, please_resume;
    Pb__Standing *const *standings;
    size_t standing_count;
};

/* These replace the buffer's bytes with an Opened or an Orders. False when out of memory. */
bool encode_opened(struct buffer *out, const struct envelope *envelope,
                   const struct skipped *skipped);
bool encode_orders(struct buffer *out, const struct envelope *envelope,
                   const struct orders *orders);

/* It points into the refusal. */
Pb__Error encode_refusal(const struct refusal *refusal);
