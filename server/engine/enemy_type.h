/* What a designer says about enemies and their attacks. */
#pragma once

#include <stdbool.h>

#include "engine/brain/settings.h"
#include "engine/names.h"
#include "engine/nav/settings.h"

enum {
    MAX_ATTACKS = 8
};

struct attack {
    char name[NAME_SIZE];
    int weight;      /* Attack capacity taken. 0 makes it a normal attack; more makes it a skill. */
    float damage;    /* The mean, for the baseline and the arena. */
    float reach_m;   /* Between the bodies' edges. */
    int duration_ms; /* Wind-up and recovery: T in the global cooldown. */
    int cooldown_ms; /* Start to start, for one enemy. */
    int power_ms;    /* P in the global cooldown. */
    int margin_ms;   /* m in the global cooldown. */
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

    /* Heaviest first, so the last is a normal attack. */
    const struct attack *attacks[MAX_ATTACKS];
    int attack_count;
    float shortest_reach_m;
};

static inline bool is_skill(const struct attack *attack)
{
    return attack->weight > 0;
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
    if (type->attack_count == 1 || attack->reach_m < type->shortest_reach_m)
        type->shortest_reach_m = attack->reach_m;
}
