/* A stage profile: the numbers of a fight, and the policy that runs it. */
#pragma once

#include <stdbool.h>

#include "engine/names.h"
#include "engine/nav/settings.h"
#include "engine/stage/director_settings.h"
#include "engine/stage/layout.h"

enum {
    MAX_CAPACITY = 10000
};

#define LEAST_TEMPO 0.1
#define MOST_TEMPO 10

enum policy {
    POLICY_STEADY,
    POLICY_IBAI,
    POLICY_BAI,
    POLICY_KUNGFU,
    POLICY_LIVELY,
    POLICY_COUNT,
};

/* Whose swing is ordered to stop when rights are dealt again. */
enum interrupts {
    INTERRUPT_NOBODY,
    INTERRUPT_LOSERS,
    INTERRUPT_EVERYONE,
};

/* What ends a chase. */
enum give_up {
    GIVE_UP_NEVER,
    GIVE_UP_AT_RING, /* the pursuit ring of the Belgian AI paper's Equation 2 */
    GIVE_UP_AT_LEASH,
};

/* A policy is a set of values for these. Where a number may be 0, that turns its rule off. */
struct policy_settings {
    bool square_cells;   /* The melee slots are the eight cells of a grid. */
    bool melee_only;     /* Ranged enemies never get a right. */
    bool deals_again;    /* Each change deals all rights and slots anew, by grid priority. */
    bool ejects;         /* A full buffer ring turns enemies away. */
    bool varies_attacks; /* Any attack up to the threshold may be used, under global cooldowns. */
    bool holds_back;     /* Nobody passes a waiter for whom there is no room yet. */
    bool hands_over_safely; /* What is taken back stays counted until the game acknowledges it. */

    /* The rulebook may change the rest. */
    enum interrupts interrupts;
    enum give_up give_up;
    int max_attackers;        /* Per player. */
    int overload;             /* Grid capacity that enemies inside the ranged circle may add. */
    int turn_ms;              /* How long a holder that has swung may keep others waiting. */
    int unused_ms;            /* How long a holder may neither swing nor close in. */
    int attack_gap_ms;        /* The least time between two attacks' starts on one player. */
    float slot_loyalty_m;     /* How much nearer another slot must be before an enemy moves. */
    float ring_hysteresis_m;  /* How far past a ring's edge an enemy must go to leave it. */
    float spacing_m;          /* The least distance between slots, whatever the bodies' size. */
    float height_tolerance_m; /* The largest step that a melee attack spans. */
    int target_hold_ms;       /* How long a new target is kept. */
    float target_loyalty_m;   /* How much better another target must be. */
    float crowding_m;         /* How much further a player seems for each enemy on them. */
    float threat_m;           /* How much nearer a player seems for a whole health bar of damage. */
    int threat_ms;            /* How long damage is remembered. */
    float leash_m;            /* How far from its home an enemy follows a player. */
    int head_start_ms;        /* Waiting time credited to enemies that the player can see. */
    int warning_lead_ms;      /* Notice given of an attack from out of view. */
    bool choose_by_distance;  /* Every enemy takes turns among the attacks that could land. */
    bool real_widths;         /* A body wider than a cell needs room for all of its width. */
    bool nearby_cover; /* A shooter with no cover in reach of its target takes the nearest. */

    int prowl_ms;          /* How often a waiter strolls to a new post. */
    bool hold_ground;      /* A waiter does not back away from a player who comes for it. */
    bool answer_blows;     /* A waiter that is struck gets the next right. */
    bool stay_in_reach;    /* A holder that has arrived stays put for as long as it can strike. */
    bool chase_runners;    /* All close in on a running player, and swing only if it can land. */
    bool usable_rights;    /* The next in line edges closer, and a right goes to who can use it. */
    bool clear_shots;      /* Shooters look for a line with no ally in it, and others keep out. */
    bool threat_table;     /* An enemy goes for whoever leads in threat, by a margin. */
    bool home_first;       /* An enemy that leashes goes all the way home before it fights again. */
    int unreachable_ms;    /* How long an enemy stays in a fight in which it can reach nobody. */
    bool search_last_seen; /* A brain that loses sight goes to where it last saw its quarry. */
    bool fight_when_cornered; /* A brain with nowhere to flee turns and fights. */
};

struct capacities {
    int grid, attack;
};

/* Dynamic difficulty adjustment. */
struct dda_settings {
    bool enabled;
    float dying_below; /* Share of health under which the fight eases off. */
    int ease_every_ms;
    int untouched_ms;  /* Time without damage after which the fight presses. */
    double skill_gain; /* The share by which a logit of skill changes the starting capacities. */
    float least_tempo; /* 0.1..1. How far steering may slow the attacks on a player. */
    float most_tempo;  /* 1..10. How far it may shorten the global cooldowns on one. */
    struct capacities step, least, most;
};

struct stage_profile {
    char name[NAME_SIZE];
    enum policy policy;
    struct capacities capacity;       /* Per player. */
    struct capacities party_capacity; /* For all players together; 0 sets no limit. */
    struct ring_radii radii;
    int pursuit_ms;              /* The longest chase: the Belgian AI paper's p. */
    float pursuit_dead_band_mps; /* Closing speeds under this, in m/s, count as unchanged. */
    int rejoin_ms;               /* The rest that an enemy takes after giving up. */
    int swing_timeout_ms;        /* How long past its duration an unended swing is believed. */
    int calm_ms;                 /* After which a skirmish of a continuous encounter is over. */
    struct dda_settings dda;
    struct director_settings director;
    struct nav_settings nav;
    struct policy_settings settings;
    struct layout layout;
};

/* Indexed by enum policy, and ended by NULL. */
extern const char *const policy_names[POLICY_COUNT + 1];

/* Every default but the layout, which follows from the radii. */
struct stage_profile stage_profile_defaults(enum policy policy);

/* The profile's own settings if it has this policy, or else the policy's defaults. */
const struct policy_settings *policy_settings_for(const struct stage_profile *profile,
                                                  enum policy policy);
