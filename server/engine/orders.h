/* What the engine tells a game. orders.proto says what each part means, and the enums' values are
 * the same as there. */
#pragma once

#include "engine/checks.h"

enum {
    MAX_PLAYERS = 16,
    MAX_ALLIES = 48,
    MAX_ENEMIES = 1024,
    MAX_TURNS = 16, /* in one frame */
    MAX_MEMORIES = 1 + MAX_PLAYERS + MAX_ENEMIES,
    MAX_MEMORY_BYTES = 576,
    NEWEST_REVISION = 1, /* of the replies */
};

/* Every frame reads every enemy, so their size is paid for in time as well as in memory. */
#define ONE_BYTE __attribute__((packed))

enum ONE_BYTE role {
    ROLE_IDLE,
    ROLE_PURSUE,
    ROLE_WAIT,
    ROLE_ATTACK,
    ROLE_RETURN,
    ROLE_ROAM,
};

#define REASONS(X)    \
    X(NO_REQUEST)     \
    X(NO_TARGET)      \
    X(DOWN)           \
    X(STUNNED)        \
    X(OUT_OF_RANGE)   \
    X(GAVE_UP)        \
    X(CROWDED_OUT)    \
    X(LEASHED)        \
    X(TOO_FAR)        \
    X(OTHER_LEVEL)    \
    X(UNREACHABLE)    \
    X(ONLY_PURSUING)  \
    X(MELEE_ONLY)     \
    X(TOO_HEAVY)      \
    X(GRID_FULL)      \
    X(PARTY_FULL)     \
    X(RING_FULL)      \
    X(ATTACKERS_FULL) \
    X(BEHIND_IN_LINE) \
    X(HANDING_OVER)   \
    X(GRANTED)        \
    X(OVERLOAD)       \
    X(NO_SIGHT)       \
    X(BRAIN)          \
    X(OUT_OF_REACH)   \
    X(NO_ATTACK)

enum ONE_BYTE reason {
#define X(name) REASON_##name,
    REASONS(X)
#undef X
    REASON_COUNT,
};

enum ONE_BYTE pace {
    PACE_RUN,
    PACE_STROLL,
    PACE_STAND,
};

enum ONE_BYTE phase {
    PHASE_NONE,
    PHASE_BUILD_UP,
    PHASE_PEAK,
    PHASE_FADE,
    PHASE_REST,
};

enum brain_state {
    BRAIN_NONE,
    BRAIN_READINESS,
    BRAIN_AGGRESSION,
    BRAIN_APPROACH,
    BRAIN_RAGE,
    BRAIN_RETREAT,
    BRAIN_RESTORATION,
};

struct attack_order {
    uint32_t ticket; /* 0 for none, and then the rest is not set */
    const char *name;
    game_ms not_before;
    uint32_t global_cooldown_ms, warning_ms;
    const struct attack *numbers; /* in an order from the engine */
    float damage;                 /* at the enemy's level */
    uint32_t beneficiary;         /* of a support attack */
};

struct modifiers {
    float damage, armour, healing;
};

/* What a map or a brain adds to an order. */
struct directions {
    bool has_post, halt;
    struct vec2 post, route[MAX_WAYPOINTS];
    int route_length;
    enum brain_state state;
    struct modifiers modifiers;
    uint32_t victim;
};

struct enemy_order {
    uint32_t id, target, stop;
    enum role role;
    enum reason reason;
    enum pace pace;
    bool has_directions;
    float arrival_m;
    game_ms since;
    uint32_t ring, slot;
    struct vec2 position; /* from the target; in world coordinates when returning home */
    struct vec2 detour;   /* from the target: a point that leads round them, or else the position */
    int threshold, grid_weight, in_line;
    struct attack_order attack;
    struct directions directions;
};

struct player_order {
    uint32_t id;
    struct capacities capacity;
    struct capacities free;     /* negative under overload */
    struct capacities draining; /* the part of `capacity` that only covers what is under way */
    float tempo;                /* 0 unless the fight is steered */
    float intensity;
};

struct turn {
    uint32_t enemy;
    struct vec2 steps[MAX_ACTION_POINTS];
    struct blow {
        const struct attack *attack;
        uint32_t target;
        float hit_chance, damage;
    } blows[MAX_ACTION_POINTS];
    int step_count, blow_count, points_left;
};

/* What an actor remembers and the game cannot see, for the game to hand back when it resumes. */
struct memory {
    uint32_t actor;
    const uint8_t *bytes;
    size_t size; /* 0 when there is no longer anything to keep */
};

/* The answer to a frame: only what changed. It is large, so keep one for all encounters. */
struct orders {
    uint32_t frame;
    uint32_t revision; /* that the client reads; later fields are not for it */
    size_t effort; /* that the frame took beyond encounter_effort; 1 is about an actor's share */
    enum phase phase;
    bool wave_due;
    size_t enemy_count, player_count, turn_count, memory_count;
    struct player_order players[MAX_PLAYERS];
    struct enemy_order enemies[MAX_ENEMIES];
    struct turn turns[MAX_TURNS];
    struct memory memories[MAX_MEMORIES];
    uint8_t memory_bytes[MAX_MEMORIES][MAX_MEMORY_BYTES];
    struct skipped skipped;
};
