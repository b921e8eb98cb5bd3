/* A target is whoever can be attacked: a body with a budget, and slots around it. */
#pragma once

#include "engine/encounter.h"
#include "engine/stage/enemy.h"

enum {
    MOST_LINGERING = 16,
    MOST_LINGERING_WEIGHT = 100 * MAX_CAPACITY, /* so that no sum of weights overflows */
};

/* One skill's global cooldown against one player. */
struct skill_clock {
    const struct attack *skill;
    game_ms ready_at;
    bool ticket_out;
};

/* How much may be done to a player and their allies at once, and how much is. */
struct budget {
    struct capacities capacity;
    struct capacities load; /* with what is being handed over */
    int thresholds;         /* the sum of the holders' */
    int attackers, tickets_out;
    bool holders_changed; /* thresholds are out of date */
    bool owes_line; /* an enemy has answered a blow out of turn, and no other has swung since */
    float tempo;    /* see tempo.c; 0 unless the player is steered */
    game_ms attacked_at;
    struct skill_clock *clocks;
    size_t clock_count, clock_capacity;
    int lingers;                                /* the sum of these weights */
    struct lingering lingering[MOST_LINGERING]; /* a free one is all 0 */
};

struct slot_set {
    uint64_t bits[MAX_SLOTS / 64];
};

struct slots {
    struct slot_set taken, blocked;
    bool has_blocked;
    struct vec2 blocked_around;
    game_ms blocked_at;
};

/* How a target has been moving, as of the last sample: gait.c. */
struct gait {
    bool known;
    int run_ms; /* for how long it has kept to its trend */
    game_ms seen_at;
    struct vec2 position, velocity;
    game_ms restless_until;
    struct vec2 trend; /* the velocity over about a second */
};

#define MOST_EXPOSURE 1e30

/* How a fight with a target, or its present skirmish, is going for one player: steering.c. */
struct steering {
    bool has_begun;
    float lean; /* from -1, the most help that the bounds allow, to 1, the most pressure */
    float exposure;
    float damage_before; /* the part of `damage_taken` that does not count */
    int calm_ms;         /* for which no enemy has been engaged */
};

/* What only a player has: difficulty that adapts to them, and a result. */
struct player {
    bool health_known;
    float damage_taken;
    double party, grid_total, attack_total; /* each capacity, times the time for which it held */
    double tempo_total;                     /* likewise */
    game_ms counted_ms;

    double skill;
    bool pinned; /* DDA leaves the capacities alone */
    struct capacities starting;
    game_ms quiet_since, eased_at;
    struct steering steering;
    float intensity, damage_felt; /* director.c */

    struct player_order order;
    bool order_changed;
    struct memory_state memory;
    char name[]; /* empty for a guest */
};

struct target {
    uint32_t id; /* 0 marks a vacancy */
    struct body body;
    float max_health, radius_m, dodge;
    float view_cosine; /* of half the field of view */
    int followers;
    bool changed;          /* an enemy joined, changed ring or died */
    target_index owner;    /* whose budget it shares; a player's own index */
    struct player *player; /* NULL for an ally */
    struct budget budget;  /* unused for an ally */
    struct slots slots;
    struct gait gait;
};

/* It may change in every frame, so it is remembered only to the second. */
static inline void set_quiet_since(struct player *player, game_ms time)
{
    player->memory.changed |= time / 1000 != player->quiet_since / 1000;
    player->quiet_since = time;
}

static inline bool slot_set_has(const struct slot_set *set, int slot)
{
    return set->bits[slot / 64] >> (slot % 64) & 1;
}
