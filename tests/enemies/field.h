/* A small game, played through the SDK and a real daemon. Its enemies walk where they are told and
 * swing when they may, and it keeps a log of their swings. Nothing hurts the hero. */
#pragma once

#include <ringmaster.h>

#include "daemon/process.h"
#include "engine/geometry.h"
#include "support/suite.h"

enum {
    HERO = 1,
    FRAME_MS = 50,
    MOST_ENEMIES = 8,
    MOST_SWINGS = 512,
    SLOW_LINK_MS = 250,
};

#define SPEED_MPS 4.0F
#define RADIUS_M 0.5F /* of every body, as in a rulebook by default */
#define FULL_HEALTH 10.0F

/* For a loop test: odd rounds have a slow link, and each pair of rounds has one `variant`. */
#define LATENCY(round) ((round) % 2 * SLOW_LINK_MS)
#define VARIANT(round, variants) ((variants)[(round) / 2])
#define add_on_both_links(tests, test, variants) tcase_add_loop_test(tests, test, 0, 2 * (variants))

struct field;

struct setting {
    const char *rules;      /* a rulebook with no `stages` */
    const char *policy;     /* default: lively */
    const char *stage;      /* more keys for the stage, which has no DDA */
    const char *const *map; /* rows of '.', '#' and '~' for water, ended by NULL; 1 m a cell */
    struct vec2 hero;
    void (*hero_moves)(struct field *field); /* in each frame, after the enemies */
    int latency_ms;
    int cut_every_ms; /* the fight resumes half a second after each */
};

struct enemy {
    rm_id id;
    struct vec2 position;
    float health, walked_m;
    bool removed;

    bool held;             /* the game does not let it walk */
    bool refrains;         /* it begins no attack */
    float stops_short_m;   /* of its place */
    bool stops_on_arrival; /* at its order's arrival radius */
    int64_t swing_ends_at; /* 0 between swings */
};

struct swing {
    const struct enemy *enemy;
    rm_attack attack;
    int64_t at_ms;
    float gap_m; /* to the attack's target */
};

struct field {
    struct setting setting;
    struct daemon daemon;
    struct relay *relay;
    rm_client *client;
    rm_encounter *fight;
    int64_t now_ms;
    struct vec2 hero;
    struct enemy enemies[MOST_ENEMIES];
    struct swing swings[MOST_SWINGS];
    int enemy_count, swing_count;
};

struct field *field_open(struct setting setting);
void field_close(struct field *field);
void reload(struct field *field, const char *rules); /* the stage stays as it is */

/* `post` leaves it to the enemy whether to fight, and `send_in` asks it to attack. */
struct enemy *post(struct field *field, const char *type, float x, float y);
struct enemy *send_in(struct field *field, const char *type, float x, float y);
struct enemy *send_at_level(struct field *field, const char *type, float x, float y, int level);

/* The hero hurts an enemy, from wherever they are. */
void shoot(struct field *field, struct enemy *enemy, float damage);

/* The test fails if an enemy is sent into a wall or water. */
void play(struct field *field, double seconds);

/* Forgets the swings so far. */
void clear_log(struct field *field);

/* NULL stands for any enemy, or any attack. */
int swings_of(const struct field *field, const struct enemy *enemy, const char *attack);

/* Counted from 0. The test fails if there is none. */
const struct swing *nth_swing(struct field *field, const struct enemy *enemy, int n);

const rm_order *order_of(struct field *field, const struct enemy *enemy);
float gap_to_hero(const struct field *field, const struct enemy *enemy);

/* Who swung what and when, and what each enemy is doing now. */
const char *story(struct field *field);

/* An assertion that tells the story if it fails. */
#define expect(field, condition) ck_assert_msg(condition, "%s\n%s", #condition, story(field))

#define FOR_EACH_SWING(each, field)                  \
    for (const struct swing *each = (field)->swings; \
         each < (field)->swings + (field)->swing_count; each++)
