/* How a fight went, and what is known of its players. */
#pragma once

#include "engine/difficulty/context.h"
#include "engine/difficulty/group.h"
#include "engine/game_time.h"

/* The values are the protocol's. */
enum outcome {
    OUTCOME_UNSTATED,
    OUTCOME_VICTORY,
    OUTCOME_DEFEAT,
    OUTCOME_ABANDONED,
};

struct player_result {
    char name[LABEL_SIZE];
    double difficulty;                     /* 0..1 */
    double grid_capacity, attack_capacity; /* means over the fight; 0 if it was not staged */
    double pressure;                       /* the capacities' effect; see fight_pressure */
    double strength;                       /* their part of the party's; 0 for an equal part */
    struct context context;
};

struct fight_result {
    char id[LABEL_SIZE];
    enum outcome outcome;
    struct group enemies;
    double party;        /* the sum of the players' strengths, guests included */
    size_t party_size;   /* guests included */
    char stage[NAME_SIZE];
    game_ms duration_ms; /* 0 if unknown */
    struct player_result *players;
    size_t player_count;
};

/* What the start of a fight needs of a player's record. Zeroed for a stranger. */
struct standing {
    bool pinned;  /* nothing adapts to this player */
    double skill; /* in logits; higher is better */
};

/* The values are the protocol's. */
enum profile_action {
    PROFILE_READ,
    PROFILE_PIN,
    PROFILE_UNPIN,
    PROFILE_RESET,
    PROFILE_ERASE,
};

struct estimate {
    double difficulty;
    double uncertainty; /* one standard deviation of the estimate, not of a single fight */
    double baseline;
    uint64_t fights; /* that the player has on record */
};
