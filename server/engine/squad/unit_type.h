/* What the rulebook says of squad battles: methods, units, factions and ready-made teams. */
#pragma once

#include "engine/names.h"

enum {
    PLACES = 6, /* a side. Odd places are the back row: 1 stands behind 2, and so on. */
    MAX_METHODS = 12,
    MAX_LEVEL = 10000,
};

#define MAX_STAT 1e9
#define LEAST_DIVISOR 1e-3 /* the least durability or energy, since both are divisors */

enum reach {
    REACH_CLOSE,
    REACH_LONG,
    REACH_SELF,
    REACH_ALLIES,
};

struct method {
    char name[NAME_SIZE];
    enum reach reach; /* foes are attacked; oneself and allies recover */
    bool shared;      /* divided among all in reach, instead of aimed at one */
    double power;     /* multiplies the damage or recovery */
    double drain;     /* 0..1: the share of its target's energy that an attack takes */
};

struct stats {
    double durability, energy, attack, defence, speed, recovery;
};

struct unit_type {
    char name[NAME_SIZE];
    double cost;
    struct stats stats;
    bool heavy; /* takes both places of its column */
    const struct method *methods[MAX_METHODS];
    int method_count;
};

struct faction {
    char name[NAME_SIZE];
    struct stats bonus; /* as shares: 0.1 is 10% more */
};

/* A unit as it is taken into battle. */
struct recruit {
    const struct unit_type *type;
    const struct faction *faction; /* or NULL */
    int place;                     /* 1..PLACES */
    int level;                     /* from 1 */
};

struct team {
    char name[NAME_SIZE];
    struct recruit recruits[PLACES];
    int count;
};

/* Each list is sorted by name_compare. */
struct squad_rules {
    int turn_limit;         /* actions, after which a battle is a draw */
    int lookahead_steps;    /* actions that the lookahead bot may imagine for one decision */
    double energy_floor;    /* the share of its energy that no drain takes from a unit */
    double level_bonus;     /* the share that each level adds to durability, attack and defence */
    double experience_rate; /* for each point of durability destroyed */
    double level_experience;

    struct method *methods;
    struct unit_type *types;
    struct faction *factions;
    struct team *teams;
    size_t method_count, type_count, faction_count, team_count;
};

static inline bool is_attack(const struct method *method)
{
    return method->reach == REACH_CLOSE || method->reach == REACH_LONG;
}

/* The places that a unit of this type fills, as bits counted from 0. */
static inline unsigned footprint(const struct unit_type *type, int place)
{
    return type->heavy ? 3U << ((unsigned)(place - 1) & ~1U) : 1U << (unsigned)(place - 1);
}
