/* One encounter on the engine, on a map drawn as text, told a frame at a time.
 *
 * In a drawing, `#` is wall, `=` low cover, and `~` water. HERO stands on `H`, and ALLY on `A` if
 * there is one. Any other letter or digit marks a floor cell. Cells are 1 m wide, and everyone has
 * 100 health. */
#pragma once

#include "engine/encounter/state.h"
#include "engine/nav/sight.h"
#include "support/suite.h"

enum {
    FRAME_MS = 50,
    THOUGHT_MS = 200, /* every brain thinks once in this time */
    FIRST = 1,
    SECOND,
    THIRD,
    HERO = 101,
    ALLY,
};

struct level {
    const char *drawing;  /* each row ends in a newline */
    const char *brain;    /* keys, as YAML on one line, for the `orc` and the ranged `sniper` */
    const char *settings; /* a stage's keys. The `grunt` and the ranged `archer` have no brain */
    const char *enemies;  /* more, each ending in a comma; they may `mend` and `summon` */
    bool released_client; /* it knows no support attacks */
    bool open_ground;     /* the drawing only places the actors */
    bool turn_based;
    uint64_t seed;
};

extern struct encounter *fight;

void open_level(struct level level);
struct vec2 mark(char letter);

void apply(struct event event);
void spawn(uint32_t id, const char *type, struct vec2 position);
void remove_actor(uint32_t id);
void request(uint32_t id, enum request request);
void move(uint32_t id, struct vec2 position);
void set_health(uint32_t id, float health);
void set_ground(struct vec2 position, enum ground ground);

void stand_for(int duration_ms);
void play_for(int duration_ms); /* enemies walk as they are told; one that enters a wall fails */
struct turn turn_of(uint32_t id);

const struct grid *map_of_level(void); /* NULL on open ground */
struct enemy *enemy(uint32_t id);
struct target *player(uint32_t id);
struct vec2 position(uint32_t id);
struct vec2 post(uint32_t id);  /* the test fails if it has none */
struct vec2 place(uint32_t id); /* of its slot, in world coordinates; likewise */
enum cover cover_from_hero(struct vec2 point);

#define assert_state(id, expected) ck_assert_int_eq(enemy(id)->agent->mind.state, BRAIN_##expected)
#define assert_near(a, b, within_m) ck_assert_float_le(vec2_distance(a, b), within_m)

#define assert_order(id, expected_role, expected_reason)                          \
    do {                                                                          \
        ck_assert_int_eq(enemy(id)->sent.order.role, ROLE_##expected_role);       \
        ck_assert_int_eq(enemy(id)->sent.order.reason, REASON_##expected_reason); \
    } while (0)
