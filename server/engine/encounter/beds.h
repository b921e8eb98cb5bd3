/* Where a continuous encounter keeps its sleepers: off the stage, so that no pass sees them.
 *
 * Every enemy has a bed from its spawn, and the stage keeps room for them all. So waking allocates
 * nothing, cannot fail, and moves no other enemy in memory. */
#pragma once

#include "engine/encounter/navigator.h"

/* The two ways in which a sleeper can be reached. */
enum sense {
    SENSE_SIGHT, /* it would notice a target */
    SENSE_TOUCH, /* an enemy that is awake would heed its body */
    SENSE_COUNT,
};

enum {
    MOST_CLEARINGS = MAX_TARGETS
};

#define NO_EXTENT (-INFINITY)

/* Covers rounding, even at the largest coordinates. */
#define SLACK_M 0.25F

struct circle {
    struct vec2 centre;
    float radius_m;
};

struct sleeper {
    struct enemy enemy;
    game_ms ready_at[MAX_ATTACKS]; /* its cooldowns; it has no threats */
    uint32_t since_frame;
};

/* Small, since a search reads them all. */
struct bed {
    uint32_t id;
    struct vec2 position;
    float extent_m[SENSE_COUNT]; /* from its position; NO_EXTENT while it is awake */
    union {
        struct sleeper *sleeper; /* if `is_taken` */
        game_ms woke_at;
    };
    bool is_taken;
};

/* Circles that no sleeper's extent reaches into, as the latest searches found them. */
struct clearings {
    struct circle circles[MOST_CLEARINGS];
    size_t added; /* the newest replaces the oldest */
};

struct beds {
    struct bed *items; /* sorted by id */
    size_t count, capacity, taken;
    size_t agents; /* that sleepers have */
    struct clearings clearings[SENSE_COUNT];
    size_t searches; /* in this frame */
    size_t upkeep;   /* of the clearings since the last search */
    game_ms next_bedtime;
    const struct navigator *navigator; /* NULL on open ground */
};

/* beds.c */
bool beds_reserve_one(struct beds *beds, struct stage *stage); /* false when out of memory */
void beds_add(struct beds *beds, uint32_t id);
void beds_remove(struct beds *beds, uint32_t id); /* of an enemy that is awake */
struct bed *beds_find(const struct beds *beds, uint32_t id);
void beds_trim(struct beds *beds, struct stage *stage);
size_t beds_bytes(const struct beds *beds);
void beds_free(struct beds *beds);

/* Copies the enemy, which must then be taken off the stage. False when out of memory. */
bool put_to_bed(struct beds *beds, struct bed *bed, struct stage *stage, const struct enemy *enemy);
struct enemy *wake(struct beds *beds, struct bed *bed, struct stage *stage);
void move_sleeper(struct beds *beds, struct bed *bed, struct vec2 position);

/* clearings.c. Wakes all whose extent reaches into the circle, and perhaps others: mostly
 * those within WAKING_MARGIN_M of it. It searches the beds only if no clearing holds the circle. */
#define WAKING_MARGIN_M 2.0F
void wake_within(struct beds *beds, struct stage *stage, enum sense sense, struct circle circle);

/* After a sleeper has come to be where it is. */
void shrink_clearings(struct beds *beds, const struct bed *bed);
