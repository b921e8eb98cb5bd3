/* A small game, played through the SDK and a real daemon. Its enemies walk where they are told and
 * swing when they may, and it keeps a log of their swings. Nothing hurts the hero. */
#pragma once

#include <ringmaster.h>

#include "daemon/process.h"
#include "engine/geometry.h"
#include "support/suite.h"

enum {
    HERO = 1,
    FIRST_COMPANION = 200,
    FRAME_MS = 50,
    MOST_ENEMIES = 24,
    MOST_COMPANIONS = 20,
    MOST_SWINGS = 4096,
    SLOW_LINK_MS = 250,
    CUT_EVERY_MS = 3000,
};

#define SPEED_MPS 4.0F
#define RADIUS_M 0.5F /* of every body unless the setting says, as in a rulebook by default */
#define FULL_HEALTH 10.0F

/* For a loop test: odd rounds have a slow link, and each pair of rounds has one `variant`. */
#define LATENCY(round) ((round) % 2 * SLOW_LINK_MS)
#define VARIANT(round, variants) ((variants)[(round) / 2])
#define add_on_both_links(tests, test, variants) tcase_add_loop_test(tests, test, 0, 2 * (variants))

/* For a loop test that opens its field with `for_client(setting, _i)`: the SDK and a released
 * client, each on a quick and a slow link. `add_with_cuts` plays those four again on a cut link,
 * and then the SDK's two with a frame interval. */
enum {
    CLIENT_ROUNDS = 4,
    FIRST_PACED_ROUND = 2 * CLIENT_ROUNDS,
};
#define add_for_both_clients(tests, test) tcase_add_loop_test(tests, test, 0, CLIENT_ROUNDS)
#define add_with_cuts(tests, test) tcase_add_loop_test(tests, test, 0, FIRST_PACED_ROUND + 2)

/* The same with variants, and no cuts: `for_client(setting, _i % CLIENT_ROUNDS)`. */
#define CLIENT_VARIANT(round, variants) ((variants)[(round) / CLIENT_ROUNDS])
#define add_variants_for_both_clients(tests, test, variants) \
    tcase_add_loop_test(tests, test, 0, (variants)*CLIENT_ROUNDS)

struct field;

struct setting {
    const char *rules;      /* a rulebook with no `stages` */
    const char *policy;     /* default: lively */
    const char *stage;      /* more keys for the stage, which has no DDA */
    const char *const *map; /* rows of '.', '#', 'o' for low cover and '~' for water, then NULL */
    struct vec2 hero;
    void (*hero_moves)(struct field *field); /* in each frame, after the enemies */
    int latency_ms;
    int cut_every_ms; /* the fight resumes half a second after each */
    uint32_t frame_interval_ms;

    float hero_height;
    float radius_m;  /* of every body, which the rules must give each type too; default RADIUS_M */
    bool released;   /* the client knows only 0.1.0's messages, so its water is low cover */
    bool solid;      /* bodies block each other, and keep off the walls */
    bool heeds_pace; /* enemies stroll at half speed when told to, and stop at the arrival radius */
};

/* A further hero, or a pet. */
struct companion {
    rm_id id;
    struct vec2 position;
    float height, health;
    bool removed;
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
    float hero_height;
    struct companion companions[MOST_COMPANIONS];
    struct enemy enemies[MOST_ENEMIES];
    struct swing swings[MOST_SWINGS];
    int companion_count, enemy_count, swing_count;
};

struct setting for_client(struct setting setting, int round);

struct field *field_open(struct setting setting);
void field_close(struct field *field);
void reload(struct field *field, const char *rules); /* the stage stays as it is */

void redraw(struct field *field, const char *const *map); /* of the same size */

/* `post` leaves it to the enemy whether to fight, and `send_in` asks it to attack. */
struct enemy *post(struct field *field, const char *type, float x, float y);
struct enemy *send_in(struct field *field, const char *type, float x, float y);
struct enemy *send_at_level(struct field *field, const char *type, float x, float y, int level);

struct companion *add_hero(struct field *field, float x, float y);
struct companion *add_ally(struct field *field, float x, float y); /* the first hero's */

/* The hero, or a companion, hurts an enemy from wherever they are. */
void shoot(struct field *field, struct enemy *enemy, float damage);
void shoot_as(struct field *field, rm_id shooter, struct enemy *enemy, float damage);

/* One frame's walk, for `hero_moves`. Solid bodies are in the way. */
void walk_hero(struct field *field, struct vec2 to, float speed_mps);

/* The test fails if an enemy is sent into a wall or water. */
void play(struct field *field, double seconds);

/* Forgets the swings so far. */
void clear_log(struct field *field);

/* NULL stands for any enemy, or any attack. */
int swings_of(const struct field *field, const struct enemy *enemy, const char *attack);

int swings_at(const struct field *field, rm_id target);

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
#define FOR_EACH_COMPANION(each, field)                      \
    for (const struct companion *each = (field)->companions; \
         each < (field)->companions + (field)->companion_count; each++)
