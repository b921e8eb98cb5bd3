/* One fight on the engine, told a frame at a time. An event given between steps goes in the next
 * frame.
 *
 * The cast, all of radius 0.5 m and grid weight 1 unless noted: grunt; archer; brute (weight 3);
 * knight (a skill, `smash`, of weight 4); guard (aggro radius 5 m); and giant (a boss of radius
 * 4 m and reach 1 m). */
#pragma once

#include "engine/stage/events.h"
#include "engine/stage/roster.h"
#include "support/suite.h"

enum {
    FRAME_MS = 50,
    FIRST = 1,
    SECOND,
    THIRD,
    FOURTH,
    FIFTH,
    MOST_ENEMIES = 100,
    HERO,
    ALLY,
};

/* What the scene's game knows of an enemy. */
struct actor {
    float speed; /* m/s */
    uint32_t used_ticket;
    game_ms swing_ends_at; /* 0 when it is not swinging */
    int swings, slot_changes;
};

extern struct stage stage;
extern struct actor actors[MOST_ENEMIES + 1];

/* Starts a fight with HERO at the origin. `settings` are a stage's keys, as YAML on one line. */
void set_stage(const char *settings);
void set_stage_with_dda(const char *settings);

void join(uint32_t id, float x, float y);
void spawn(uint32_t id, const char *type, float x, float y);
void attacker(uint32_t id, const char *type, float x, float y); /* spawns, and asks to attack */
void move(uint32_t id, float x, float y);
void stun(uint32_t id, int duration_ms);
void begin_swing(uint32_t id);
void end_swing(uint32_t id);

/* While orders are held up, frames acknowledge no new ones. */
void hold_up_orders(bool held_up);

void step(void);
void stand_for(int duration_ms); /* nobody moves or swings */
void play_for(int duration_ms);  /* enemies do as they are told */

struct enemy *enemy(uint32_t id);
struct target *player(uint32_t id);
const struct order *order(uint32_t id);
const char *next_attack(uint32_t id); /* "" without a ticket */
struct vec2 place(uint32_t id);       /* in world coordinates */
int ring(uint32_t id);
int holders(void);

void assert_places_apart(void);

#define assert_order(id, expected_role, expected_reason)               \
    do {                                                               \
        ck_assert_int_eq(order(id)->role, ROLE_##expected_role);       \
        ck_assert_int_eq(order(id)->reason, REASON_##expected_reason); \
    } while (0)
