/* A small game on the SDK: a player who runs about, and enemies that do as they are told. */
#pragma once

#include <ringmaster.h>

#include "engine/geometry.h"
#include "engine/random.h"

enum {
    MOST_FOES = 160
};

struct foe {
    struct vec2 position;
    float radius_m;
    const rm_attack *swing; /* or NULL */
    int64_t swing_ends_ms;
};

struct fight {
    rm_encounter *encounter;
    struct random random;
    struct vec2 position, goal; /* the player's */
    float health;
    size_t foe_count;
    struct foe foes[MOST_FOES];
    size_t swings;
    size_t slotless; /* orders without a slot, summed over the frames */
};

/* The enemies are those of the built-in rulebook. Each returns false if the SDK refused a call. */
bool fight_open(struct fight *fight, rm_client *client, unsigned seed, size_t foe_count);
bool fight_step(struct fight *fight, int64_t now_ms);
