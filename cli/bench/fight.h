/* A small game on the SDK: players who run about, and enemies that do as they are told. */
#pragma once

#include <ringmaster.h>

#include "engine/geometry.h"
#include "engine/random.h"

enum {
    MOST_HEROES = 4,
    MOST_FOES = 160,
};

enum fight_kind {
    FIGHT_ALONE,   /* one player, on open ground */
    FIGHT_COOP,    /* MOST_HEROES players, who hit back */
    FIGHT_IN_HALL, /* one player, on the hall's map, against its rulebook's brains */
};

struct fight_plan {
    enum fight_kind kind;
    size_t foes;
    size_t steps_per_second;
    uint32_t frame_interval_ms; /* for the client's options */
};

static inline size_t heroes_in(const struct fight_plan *plan)
{
    return plan->kind == FIGHT_COOP ? MOST_HEROES : 1;
}

struct hero {
    struct vec2 position, goal;
    float health;
    int64_t next_blow_ms;
};

struct foe {
    const struct foe_type *type;
    struct vec2 position;
    float health;
    const rm_order *order;  /* NULL until the first step */
    const rm_attack *swing; /* or NULL */
    int64_t swing_ends_ms;
};

struct fight {
    const struct fight_plan *plan;
    rm_encounter *encounter;
    struct random random;
    size_t steps;
    int64_t now_ms;
    struct hero heroes[MOST_HEROES];
    struct foe foes[MOST_FOES];
    size_t swings;
    size_t left_out; /* enemies with no part in the fight, summed over the steps */
};

/* Each returns false if the SDK refused a call. */
bool fight_open(struct fight *fight, const struct fight_plan *plan, rm_client *client,
                unsigned seed);
bool fight_step(struct fight *fight);

/* A fight that has died down is cheap, and must not be measured. If so, this says why and fails. */
bool fight_was_busy(const struct fight *fight);
