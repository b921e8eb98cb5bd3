/* Enemies from bestiary.yaml that walk and swing as their orders say, over a link that is prompt,
 * late, or late and often lost. Any error event fails the test. */
#pragma once

#include "sdk/game.h"

enum link_quality {
    PROMPT,
    LATE,   /* every reply takes 250 ms of game time */
    BROKEN, /* the same, and the link is lost once a second with replies on their way */
    LINK_QUALITIES,
};

enum {
    FRIEND = 12, /* ids for a second player and for pets */
    DOG,
    CAT,
    MAX_IDS,

    BEAT_MS = 125,
    ENEMY_HEALTH = 10,
    MAX_SWINGS = 256,
    ANYONE = 0,
};

#define ENEMY_RADIUS_M 0.5F

struct body {
    bool is_present, is_enemy;
    bool stays;    /* it does not walk */
    bool refrains; /* it begins no attack */
    rm_vec3 position;
    float health;
    int64_t swing_ends_ms; /* or 0 */
};

struct swing {
    rm_id enemy;
    int64_t at_ms;
    rm_attack attack;
};

struct troupe {
    struct game game;
    rm_encounter *fight;
    enum link_quality quality;
    bool is_cut_off;
    const char
        *notices; /* Unless NULL, it gains a line for each error event, which is then allowed. */
    struct body bodies[MAX_IDS];
    struct swing swings[MAX_SWINGS];
    int swing_count;
    int most_at_once; /* swings at foes */
};

/* The HERO, "alice", stands at the origin. `options` may be NULL. It lasts until the test ends. */
struct troupe *troupe_start(enum link_quality quality, const rm_encounter_options *options);
void troupe_end(struct troupe *troupe);

/* Each enemy asks to attack. */
void enter(struct troupe *troupe, rm_id enemy, const char *type, float x, float y);
void enter_at_level(struct troupe *troupe, rm_id enemy, const char *type, rm_vec3 position,
                    uint32_t level);
void add_friend(struct troupe *troupe, rm_id id, const char *name, float x, float y);
void add_pet(struct troupe *troupe, rm_id id, float x, float y);
void leave(struct troupe *troupe, rm_id id);

/* Plays for this much game time. */
void perform(struct troupe *troupe, int64_t length_ms);

/* Plays until the enemy's order has this attack and may begin it. It then refrains. */
void await_offer(struct troupe *troupe, rm_id enemy, const char *attack);

/* Replies that were on their way are lost. The second returns once the fight has resumed. */
void lose_link(struct troupe *troupe);
void regain_link(struct troupe *troupe);

/* The swings begun at or after a time. ANYONE and NULL match all. The first must exist. */
const struct swing *first_swing(const struct troupe *troupe, rm_id enemy, const char *attack,
                                int64_t from_ms);
int count_swings(const struct troupe *troupe, rm_id enemy, const char *attack, int64_t from_ms);
int count_swings_at(const struct troupe *troupe, rm_id target);

static inline int64_t time_of(const struct troupe *troupe)
{
    return troupe->game.now_ms;
}

static inline const char *words_for(struct troupe *troupe, rm_id enemy)
{
    return explanation(&troupe->game, enemy);
}

/* The test runs over each quality of link, which it gets as _i. */
#define add_story(tests, story) tcase_add_loop_test(tests, story, 0, LINK_QUALITIES)
