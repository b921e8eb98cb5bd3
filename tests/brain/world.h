/* An encounter on the engine, told whole frames as a game would tell them. What is given between
 * steps goes in the next frame. Everyone has 100 health, and a radius of 0.5 m.
 *
 * The cast: grunt; archer; sniper (reach 25 m); guard (aggro radius 8 m); crier (alert 12 m);
 * healer (mends within 20 m); knight (a skill, `smash`); orc (a brain that sees 10 m and patrols
 * 4); sentry (the same, but it stands guard and keeps its temper); and berserker (a brain quick to
 * rage). */
#pragma once

#include "engine/view.h"
#include "support/suite.h"

enum {
    FRAME_MS = 50,
    BEDTIME_MS = 2000, /* an enemy at rest is asleep within this time */
    FIRST = 1,
    SECOND,
    THIRD,
    HERO = MAX_ENEMIES + 2,
    FRIEND,
    PET,
    MAP_SIDE = 128,
};

struct setting {
    const char *policy;   /* default steady */
    const char *settings; /* a stage's keys, as YAML on one line */
    bool has_map;         /* with a pillar every 8 m */
    bool is_ordinary;     /* and not continuous */
    const struct resume *resume;
};

struct told {
    struct event events[2 * MAX_ENEMIES];
    uint32_t ids[2 * MAX_ENEMIES];
    float x[2 * MAX_ENEMIES], y[2 * MAX_ENEMIES], health[2 * MAX_ENEMIES];
    size_t event_count, row_count;
};

struct world {
    struct encounter *encounter;
    struct rulebook *rules;
    const char *policy;
    uint32_t frame;
    game_ms now;
    struct told told;
    struct orders orders;                       /* the last frame's */
    struct enemy_order latest[MAX_ENEMIES + 2]; /* by id */
    struct vec2 positions[PET + 1];
    float health[PET + 1];
};

/* HERO is at the origin. */
struct world *open_world(struct setting setting);
void close_world(struct world *world);
void reload(struct world *world, const char *settings, float guard_radius_m);

void tell(struct world *world, struct event event);
void spawn(struct world *world, uint32_t id, const char *type, float x, float y);
void join(struct world *world, uint32_t id, float x, float y);
void add_pet(struct world *world); /* HERO's */
void send_to_attack(struct world *world, uint32_t id);
void hit(struct world *world, uint32_t id, uint32_t by, float damage); /* its health stays */
void remove_actor(struct world *world, uint32_t id);
void move(struct world *world, uint32_t id, float x, float y);
void set_health(struct world *world, uint32_t id, float health);

size_t step(struct world *world);                     /* returns how many parts were skipped */
void stand_for(struct world *world, int duration_ms); /* the test fails if any is */

struct enemy_view look_at(const struct world *world, uint32_t id);
size_t count_sleepers(const struct world *world);

#define assert_asleep(world, id) ck_assert(look_at(world, id).is_asleep)
#define assert_awake(world, id) ck_assert(!look_at(world, id).is_asleep)
