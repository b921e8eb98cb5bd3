/* What a designer says about an enemy type's brain. */
#pragma once

#include <stdbool.h>

enum {
    MAX_ACTION_POINTS = 64
};

struct brain_settings {
    bool enabled;
    float sight_m;       /* How far it sees. */
    float patrol_m;      /* How far from home it wanders; 0 stands guard. */
    int memory_ms;       /* How long it hunts a player whom it has lost sight of. */
    float weakness_bias; /* 0 goes for the nearest; at 1, a health bar counts as much as sight_m. */
    float retreat_ratio; /* It flees a target with this many times its health; 0 never does. */
    float rage_chance;   /* Per second or turn, times the share of its health that it has lost. */
    float rage_damage, rage_armour; /* Factors while it rages. */
    float hurt_below;               /* The share of health under which it rests when safe. */
    float healing;                  /* The share of health regained per second or turn of rest. */

    /* For turns, which an enemy with no brain can take too. A step costs one point. */
    int action_points;
    int attack_cost;
    float hit_chance; /* Before cover. */
};

#define DEFAULT_BRAIN_SETTINGS                      \
    ((struct brain_settings){.sight_m = 12,         \
                             .patrol_m = 4,         \
                             .memory_ms = 8000,     \
                             .weakness_bias = 0.5F, \
                             .retreat_ratio = 2.5F, \
                             .rage_chance = 0.2F,   \
                             .rage_damage = 1.5F,   \
                             .rage_armour = 0.5F,   \
                             .hurt_below = 0.5F,    \
                             .healing = 0.1F,       \
                             .action_points = 8,    \
                             .attack_cost = 4,      \
                             .hit_chance = 0.8F})
