/* Where enemies are meant to be, and how far apart. For the stage's own files only. */
#pragma once

#include "engine/stage/steps.h"

/* Solid bodies that only touch must not count as overlapping. */
#define OVERLAP_SHARE 0.8F

#define ROUNDING_M 0.01F

/* position_map.c: only for a policy that keeps enemies apart */
struct position_query {
    const struct enemy *enemy; /* who would stand there */
    struct vec2 position;
    int ring;
    /* NULL if every overlap counts. */
    bool (*counts)(const struct stage *stage, const struct position_query *query,
                   const struct enemy *other);
    struct enemy *suspect; /* to be tried first; or NULL */
};
void map_positions(struct stage *stage);
void pin_position(struct stage *stage, struct enemy *enemy); /* when it gets a new place */
void move_pin(struct stage *stage, struct enemy *enemy);     /* when it falls back on an old one */
struct enemy *find_overlap(struct stage *stage, const struct position_query *query);

static inline struct vec2 slot_position(const struct stage *stage, const struct enemy *enemy)
{
    return vec2_add(target_of(stage, enemy)->body.position, enemy->given.offset);
}

static inline float touching_distance(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->stats.radius_m + target_of(stage, enemy)->radius_m;
}

/* The least distance at which it passes its target. */
static inline float clearance_of(const struct stage *stage, const struct enemy *enemy)
{
    return max_float(stage->settings->spacing_m / 2, touching_distance(stage, enemy));
}

/* The least distance between two enemies' places. */
static inline float apart(const struct stage *stage, const struct enemy *a, const struct enemy *b)
{
    return max_float(stage->settings->spacing_m, a->stats.radius_m + b->stats.radius_m);
}

/* Of the attack by which it picks where to stand. */
static inline float reach_of(const struct enemy *enemy)
{
    return enemy->stance.chooses ? enemy->stance.furthest_m : enemy->stats.reach_m;
}

static inline bool holds_ground(const struct enemy *enemy)
{
    return enemy->stance.stands || enemy->bearing.stays;
}

/* One that stays may keep its slot, for when it must move again. */
static inline bool follows_slot(const struct enemy *enemy)
{
    return enemy->given.slot != NO_SLOT && !enemy->bearing.stays;
}

/* A place is what others keep off: a slot, a post, or where the enemy stays. */
static inline bool has_place(const struct enemy *enemy)
{
    return enemy->given.slot != NO_SLOT || enemy->bearing.has_post || enemy->bearing.stays;
}

/* With no place, it is where the enemy is. */
static inline struct vec2 place_of(const struct stage *stage, const struct enemy *enemy)
{
    if (enemy->bearing.has_post)
        return enemy->bearing.post;
    return follows_slot(enemy) ? slot_position(stage, enemy) : enemy->body.position;
}

static inline bool lacks_slot(const struct enemy *enemy)
{
    return !has_place(enemy) && enemy->tracked.engaged && !enemy->stance.stands;
}
