/* The set-up of an arena fight, a run of rooms or a level, from YAML. */
#pragma once

#include "engine/difficulty/context.h"
#include "engine/orders.h"
#include "engine/rulebook.h"
#include "formats/yaml_file.h"

enum {
    MAX_ROOMS = 1000
};

enum movement {
    MOVES_STILL,
    MOVES_STRAFE,
    MOVES_CIRCLE,
    MOVES_DODGE,
    MOVES_HUNT,
    MOVES_KITE,
    MOVES_HUNT_WAITERS,
};

struct scripted_player {
    char name[LABEL_SIZE];
    enum movement moves;
    struct vec2 start;
    float health;
    float skill;  /* The share of blows that the player evades. */
    float damage; /* Of each blow that the player deals. */
    int blow_ms;
    float dodge;  /* In turns, it lowers the chance to be hit. */
    size_t owner; /* Of a pet: an index into the players. */

    /* A pet has none of these. */
    double party;       /* The strength that the daemon is told of; 0 means 1. */
    float start_health; /* A share of `health`; 0 means 1. */
    struct fact *facts; /* Their context; scenario_free frees it. */
    size_t fact_count;
};

struct room {
    char label[LABEL_SIZE];
    struct group enemies; /* empty if a group is generated */
    double target;
    bool has_target; /* a fixed group need not */
    float heal;      /* The share of their health that everyone gets back before it. */
};

struct level_settings {
    double target;    /* That each skirmish is steered towards; 0 for no steering. */
    float heal_per_s; /* The share of their health that everyone gets back, in calm. */
    int timer_ms;     /* Above 0, a group comes this often, in place of the director's waves. */
};

struct scenario {
    char rules_path[PATH_SIZE]; /* empty for the starter rulebook */
    struct rulebook *rules;
    char stage[NAME_SIZE];
    char map[NAME_SIZE];
    char label[LABEL_SIZE];
    const struct grid *grid; /* of `map`, with its doors open; or NULL */
    struct grid open_grid;   /* what that points to */
    struct landmarks landmarks;
    bool turn_based;
    struct group
        enemies; /* empty if a group is generated for each fight; in a level, those placed */
    double target, max_wipe_chance;
    int max_enemies, enemy_level; /* 0 for the daemon's default, and for each type's own */
    bool for_weakest;
    bool steers_fixed_group; /* towards `target`, as a generated one always is */
    struct room *rooms;
    size_t room_count;
    bool is_level;
    struct level_settings level;
    float enemy_speed;
    struct vec2 spawn_centre;
    float spawn_distance_m, spawn_band_m;
    int warm_up_ms, duration_ms;
    bool mortal;
    bool solid, states_solid; /* unless the file states it, the policy decides */
    struct scripted_player players[MAX_PLAYERS], pets[MAX_ALLIES];
    size_t player_count, pet_count;
};

struct scenario scenario_defaults(void);

/* Loads the scenario's rulebook too. On failure there is nothing to free. */
bool scenario_load(struct scenario *scenario, const char *path, struct problem *problem);
void scenario_free(struct scenario *scenario);
