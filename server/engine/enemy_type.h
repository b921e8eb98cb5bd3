/* What a designer says about enemies and their attacks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/brain/settings.h"
#include "engine/names.h"
#include "engine/nav/settings.h"

enum {
    MAX_ATTACKS = 8,
    MAX_TAGS = 8,
    MAX_ENEMY_LEVEL = 1000,
};

/* The values are the protocol's. */
enum aim {
    AIM_FOE,
    AIM_ALLY, /* this and the next are support attacks: they weigh nothing, and need no right */
    AIM_SELF,
};

struct attack {
    char name[NAME_SIZE];
    int weight;      /* Attack capacity taken. 0 makes it a normal attack; more makes it a skill. */
    float damage;    /* The mean, for the baseline and the arena. A support attack heals by it. */
    float reach_m;   /* Between the bodies' edges. */
    int duration_ms; /* Wind-up and recovery: T in the global cooldown. */
    int cooldown_ms; /* Start to start, for one enemy. */
    int power_ms;    /* P in the global cooldown. */
    int margin_ms;   /* m in the global cooldown. */
    int lingers_ms;  /* How long after its duration its weight stays counted. */
    float accuracy;  /* -1..1. Added to the chance to hit, in turns. */
    enum aim aims_at;
    float min_reach_m;                /* It is not used from nearer. */
    float frequency;                  /* Its share among the usable attacks. 0 is unstated: 1. */
    float above_health, below_health; /* Shares of the enemy's health: see suits_health. */

    /* If this is one type's copy with numbers of its own: the rulebook's attack of this name. */
    const struct attack *original;
};

enum mobility {
    MOBILITY_WALK,
    MOBILITY_FLY,
    MOBILITY_STATIC,
};

/* What each level above a type's own multiplies by, and each below it divides by. */
struct growth {
    float health, damage;
};

enum attack_class {
    CLASS_MELEE,
    CLASS_RANGED,
};

struct enemy_type {
    char name[NAME_SIZE];
    enum attack_class attack_class;
    int grid_weight;     /* Grid capacity taken while it holds a right. */
    int attack_priority; /* Higher picks its attack first. */
    float health;
    float radius_m;
    float aggro_radius_m; /* Above 0, it attacks unasked once a player is this near. */
    bool outside_budget;  /* A boss: it takes no capacity and never gives way. */
    enum pursuit pursuit; /* How it finds its way on a map. */
    struct brain_settings brain;
    double unit_cost; /* Above 0 for a squad's unit, which is a type so that results can name it. */

    enum mobility movement;
    float speed_mps; /* 0 leaves it to be judged from telemetry. */
    int recovery_ms; /* Its rest after any attack's duration. */
    float alert_m;   /* Idle enemies that it can see within this distance join its fight. */
    int level;
    struct growth per_level;
    char tags[MAX_TAGS][NAME_SIZE]; /* The first is its family. */
    int tag_count;
    float rarity; /* 1..1000. It is drawn for generated groups this many times less often. */

    /* Heaviest first, so the last weighs nothing. */
    const struct attack *attacks[MAX_ATTACKS];
    int attack_count;
    float shortest_reach_m; /* of those that aim at a foe; 0 if none does */
};

/* A set of a type's attacks, with a bit for each index. */
typedef uint8_t attack_set;

static inline bool set_has(attack_set set, int attack)
{
    return set >> attack & 1;
}

/* Global cooldowns go by this, so that all the copies of an attack have one. */
static inline const struct attack *original_of(const struct attack *attack)
{
    return attack->original ? attack->original : attack;
}

/* Two phases that meet at 0.5 leave no gap, and do not overlap. */
static inline bool suits_health(const struct attack *attack, float share)
{
    return (share > attack->above_health || attack->above_health == 0) &&
           (share <= attack->below_health || attack->below_health == 1);
}

static inline float frequency_of(const struct attack *attack)
{
    return attack->frequency > 0 ? attack->frequency : 1;
}

static inline bool reaches(const struct attack *attack, float gap_m)
{
    return gap_m <= attack->reach_m && (gap_m >= attack->min_reach_m || attack->min_reach_m == 0);
}

static inline bool is_skill(const struct attack *attack)
{
    return attack->weight > 0;
}

/* False for a healer or a summoner that has only support attacks. */
static inline bool attacks_foes(const struct enemy_type *type)
{
    return type->shortest_reach_m > 0;
}

/* -1 if the type has no attack of that name. */
static inline int type_attack_index(const struct enemy_type *type, const char *name)
{
    int index = type->attack_count - 1;
    while (index >= 0 && name_compare(type->attacks[index]->name, name) != 0)
        index--;
    return index;
}

/* Keeps the attacks in order. Of two with one weight, the earlier stays first. */
static inline void type_add_attack(struct enemy_type *type, const struct attack *attack)
{
    int at = type->attack_count++;
    for (; at > 0 && type->attacks[at - 1]->weight < attack->weight; at--)
        type->attacks[at] = type->attacks[at - 1];
    type->attacks[at] = attack;
    if (type->attack_count == 1)
        type->shortest_reach_m = 0;
    if (attack->aims_at == AIM_FOE &&
        (type->shortest_reach_m == 0 || attack->reach_m < type->shortest_reach_m))
        type->shortest_reach_m = attack->reach_m;
}

/* The factors on a type's health and damage at a level from 1 to MAX_ENEMY_LEVEL; 0 means its own.
 * Each is kept within 1e-9 and 1e9. */
struct growth type_growth(const struct enemy_type *type, int level);

/* Above the result, and up to this share of its health, the same attacks suit the type. */
float type_phase_floor(const struct enemy_type *type, float share);

/* Ignores letter case. */
bool type_has_tag(const struct enemy_type *type, const char *tag);

/* Whether a game should leave it to start its own fights. A guard that was asked to attack would
 * leave its pack nothing to be alerted to. */
static inline bool decides_for_itself(const struct enemy_type *type)
{
    return type->brain.enabled || (type->alert_m > 0 && type->aggro_radius_m > 0);
}
