/* Looking at an encounter without changing it. */
#pragma once

#include "engine/encounter.h"
#include "engine/pacing_curve.h"

/* Cheap to take. What it points to lasts until the next call that changes the encounter. */
struct encounter_summary {
    const struct stage_profile *stage;
    enum policy policy;
    uint32_t frame;
    game_ms now, duration_ms;
    const struct grid *map;         /* NULL on open ground */
    const struct group *fought;     /* every enemy that has spawned */
    const char *names[MAX_PLAYERS]; /* of the players; empty for a guest */
    size_t player_count, enemy_count;
    int attackers;
    bool turn_based;
};

struct encounter_summary encounter_summarize(const struct encounter *encounter);

/* What a fight keeps when its game resumes it, here or on another daemon. */
struct encounter_origin {
    uint64_t seed;
    game_ms began_at;
    game_ms resumed_after_ms; /* of play; 0 if it began here */
};

struct encounter_origin encounter_origin(const struct encounter *encounter);

/* What may move a player's capacities during a fight. */
enum adjuster {
    ADJUSTER_NONE,
    ADJUSTER_DDA,
    ADJUSTER_STEERING,
};

struct player_view {
    char name[LABEL_SIZE]; /* empty for a guest */
    struct vec2 position;
    float facing, radius_m, health, max_health;
    struct player_order order;
    enum adjuster adjuster;
    struct capacities starting; /* the stage's, scaled by their skill */
    struct capacities steered;  /* where steering would have them; or else as `starting` */
    LIST(struct cooldown) global_cooldowns;
    int lingering_weight;
    bool blocked[MAX_RING_SLOTS]; /* by slot, counted across the rings */
};

struct ally_view {
    uint32_t id, owner;
    struct vec2 position;
    float radius_m, health, max_health;
};

/* An enemy's latest. */
struct swing_view {
    const struct attack *attack; /* NULL before its first */
    game_ms started_at;
    uint32_t beneficiary; /* of a support attack; 0 if the game did not say */
    bool under_way;
};

/* An enemy's latest, in turn-based play. */
struct turn_view {
    uint32_t frame;  /* 0 before its first */
    uint32_t target; /* of its blows at a foe, or 0 */
    uint8_t rank;    /* among the frame's turns */
    uint8_t steps, blows;
    attack_set attacks; /* that it used; none after a reload */
};

struct enemy_view {
    const struct enemy_type *type;
    struct vec2 position;
    float radius_m, health, max_health;
    int level;
    attack_set disabled;
    struct enemy_order order;
    struct swing_view swing;
    struct turn_view turn;
    game_ms ready_at[MAX_ATTACKS]; /* for each of the type's attacks */
    bool has_cover;                /* that it has reserved */
    struct vec2 cover;
    bool is_asleep; /* only in a continuous encounter */
};

/* A copy of all but the map, which any thread may read. Copying is far quicker than drawing. */
struct encounter_view {
    struct rulebook *rules; /* kept for the stage, types and attacks */
    const struct stage_profile *stage;
    enum policy policy;
    uint32_t frame;
    game_ms now;
    bool turn_based, resumed;
    int overload, max_attackers; /* of the policy */
    int least_grid;              /* the capacity that keeps the heaviest enemy in the fight */
    struct pacing_curve curve;   /* empty unless it is continuous */
    size_t player_count, ally_count, enemy_count;
    struct player_view players[MAX_PLAYERS];
    struct ally_view allies[MAX_ALLIES];
    struct enemy_view enemies[]; /* sorted by id */
};

/* Both belong on the thread that counts the rulebook's references. NULL when out of memory. */
struct encounter_view *encounter_view(const struct encounter *encounter);
void encounter_view_free(struct encounter_view *view);

/* NULL if there is none with this id. An ally's id gives its owner from view_owner. */
struct player_view *view_player(const struct encounter_view *view, uint32_t id);
struct player_view *view_owner(const struct encounter_view *view, uint32_t id);
const struct ally_view *view_ally(const struct encounter_view *view, uint32_t id);
