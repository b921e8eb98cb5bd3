/* One fight through the engine's API, on a map drawn as text, in a game whose bodies are solid
 * discs of their real width and whose orders may come late.
 *
 * A drawing has a map file's letters, but that `H`, `P` and `Q` are the players, and any other
 * letter or digit only marks a floor cell. Players have a radius of 0.4 m. The cast is in field.c.
 */
#pragma once

#include "engine/encounter.h"
#include "engine/nav/grid.h"
#include "support/suite.h"

enum {
    FRAME_MS = 50,
    MOST_FIGHTERS = 64,
    HERO = 101,
    PARTNER,
    THIRD_PLAYER,
};

struct setting {
    const char *drawing;     /* each row ends in a newline */
    const struct grid *grid; /* in place of a drawing; HERO then starts at the origin */
    const char *policy;      /* default lively */
    int lag_ms;
    float cell_m;     /* default 1 */
    bool has_partner; /* on a grid */
};

struct fighter {
    struct vec2 position;
    struct enemy_order order; /* the last to have arrived */
    int blows;                /* begun within reach and in sight */
    int orders;
    game_ms first_blow_at;
    float walked_m;

    const struct enemy_type *type;
    int waypoints_passed;
    uint32_t swing, used_ticket;
    game_ms swing_ends_at;
};

extern struct fighter fighters[MOST_FIGHTERS + 1];

void open_field(struct setting setting);
struct vec2 mark(char letter);

/* Spawns an enemy that asks to attack, and returns it. They are numbered from 1. */
struct fighter *send_in(const char *type, struct vec2 position);

void move_player(uint32_t id, struct vec2 position);
struct vec2 player_position(uint32_t id);
void set_ground(struct vec2 position, enum ground ground);
enum ground ground_under(struct vec2 position);

void play_for(int duration_ms);

/* How far a body there would reach into ground that it cannot cross. */
float overlap_at(const struct fighter *fighter, struct vec2 position);

/* Prints the map with everyone on it, for a failing test. */
void draw_field(void);

#define assert_on_field(condition)              \
    do {                                        \
        bool holds = condition;                 \
        if (!holds)                             \
            draw_field();                       \
        ck_assert_msg(holds, "%s", #condition); \
    } while (0)

/* For a loop test that runs twice: with orders at once, and 250 ms late. */
#define LAG_MS (_i % 2 * 250)
