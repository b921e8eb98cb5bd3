/* The puppet game's state, and its messages to and from the service. */
#pragma once

#include "engine/game_time.h"
#include "engine/nav/route.h"
#include "engine/random.h"
#include "stage/puppets.h"

enum {
    MOST_EVENTS = 3 * MOST_ACTORS
};

struct puppet_ticket {
    uint32_t id, target, duration_ms, cooldown_ms, global_cooldown_ms, warning_ms;
    char attack[NAME_SIZE];
    game_ms not_before;
};

struct puppet {
    float radius_m, field_of_view; /* a player's */
    Pb__PlayerOrder capacities;    /* a player's; its id is 0 until one comes */

    struct vec2 home;
    Pb__Request request;
    Pb__Role role;
    uint32_t target, ring, slot;
    struct vec2 offset;
    struct puppet_ticket ticket, swing; /* the next, and the last that it used */
    game_ms since, swing_started_at, swing_ends_at, stunned_until;

    Pb__BrainState state;
    float healing;
    bool stays, has_post;
    struct vec2 post;
    struct route route;
    struct search way; /* a player's, rooted where they are running to */
};

struct event {
    Pb__Event event;
    union {
        Pb__Player join;
        Pb__Spawn spawn;
        Pb__Remove remove;
        Pb__Request request;
        Pb__AttackStarted attack_started;
        Pb__AttackEnded attack_ended;
        Pb__Damage damage;
        Pb__Stun stun;
        Pb__Taunt taunt;
        Pb__SlotBlocked slot_blocked;
        Pb__Unreachable unreachable;
        Pb__CellChanged cell_changed;
        Pb__TakeTurn take_turn;
    };
};

struct fight {
    const struct script *script;
    uint32_t actors; /* an actor's id is its index plus 1, players first */
    struct service *service;
    struct connection *connection;
    uint32_t frame, last_ticket; /* the frame is the latest on this connection */
    struct random random;
    game_ms now;
    struct review review;
    struct vec2 door;
    bool door_shut;
    uint32_t ids[MOST_ACTORS];
    float x[MOST_ACTORS], y[MOST_ACTORS], facing[MOST_ACTORS], health[MOST_ACTORS];
    struct puppet puppets[MOST_ACTORS];
    struct event events[MOST_EVENTS];
    size_t event_count;
};

/* On a new connection. `resumed` has the players and the Resume, or is NULL for a new fight. */
void open_fight(struct fight *fight, const Pb__Open *resumed);
void reload_rules(struct service *service, const char *rules);

/* Cuts the link, and opens the fight again from what the puppets know. */
void resume_fight(struct fight *fight);

Pb__Player describe_player(const struct fight *fight, uint32_t id);
Pb__Spawn describe_spawn(const struct fight *fight, uint32_t id);

/* Sends the actors and the events so far, and gives the puppets their orders. */
void send_frame(struct fight *fight, uint32_t number);
