/* An encounter as the game knows it. This is the truth that a new connection resumes from. */
#pragma once

#include "client.h"
#include "map.h"

enum {
    PLAYER_NAME_SIZE = 128,
    MAX_PLAYERS = 16,
    MAX_ENEMIES = 1024,
    MAX_WAYPOINTS = 8,
    MAX_ENCOUNTERS = 4096, /* an id on the wire is a count of opens times this, plus the index */
};

/* In the protocol's axes and metres. */
struct spot {
    float x, y, height;
};

/* Names with a number each: cooldowns' ends, or counts of enemies. */
struct tally {
    struct tally_entry {
        char name[NAME_SIZE];
        int64_t value;
    } * entries;
    size_t count;
};

struct ticket {
    uint32_t id; /* 0 for none */
    rm_attack attack;
    char name[NAME_SIZE];
};

/* A player whom an enemy must, or cannot, go for. */
struct timed_target {
    rm_id player;
    int64_t until_ms;
};

struct route {
    size_t length, passed;
    struct spot waypoints[MAX_WAYPOINTS];
    rm_vec3 ahead[MAX_WAYPOINTS]; /* what the game's order points to */
};

struct enemy {
    char type[NAME_SIZE];
    struct spot home;
    Pb__RequestKind request;
    rm_id requested_target;
    int64_t stunned_until_ms;
    struct timed_target taunt, unreachable;

    bool has_order;
    rm_order order;
    struct spot offset, detour;
    struct ticket next;
    bool has_post, halted;
    struct spot post;

    struct ticket swing; /* the latest, under way or not */
    int64_t swing_started_ms;
    bool swinging;

    struct route route;
};

struct player {
    char name[PLAYER_NAME_SIZE];
    rm_player traits; /* in metres */
    rm_capacity capacity;
    uint32_t grid_draining, attack_draining;
    float damage_taken;
    double grid_total, attack_total;
    int64_t counted_ms;
    bool has_difficulty;
    double difficulty;
};

struct actor {
    rm_id id;
    bool is_player;
    bool changed;          /* since the last frame */
    bool placed;           /* the game has given its position and health */
    bool refused;          /* the daemon does not know it, so it is left out of frames */
    bool only_for_now;     /* the refusal is the stand-in's, whose rulebook may be older */
    bool health_stepped;   /* `stepped_health` is set */
    uint32_t arrived_in;   /* errors in earlier frames concern an earlier owner of its id */
    uint32_t stale_before; /* replies to earlier frames do not know of its stun, fall or arrival */
    struct spot spot;
    float facing, health, stepped_health;
    struct tally cooldowns; /* an enemy's own, or the global ones on a player */
    union {
        struct enemy enemy;
        struct player player;
    };
};

struct rm_encounter {
    rm_client *client;
    size_t index; /* in the client's table */
    char stage[NAME_SIZE], policy[NAME_SIZE];
    bool fixed, turn_based;
    uint64_t seed;
    struct map *map; /* or NULL */
    char result_id[RESULT_ID_SIZE];

    struct actor **actors; /* sorted by id */
    size_t actor_count, actor_capacity, player_count;
    struct tally departed;

    bool started; /* it has had a step */
    int64_t now_ms, duration_ms;
    uint32_t last_ticket;
    bool has_heights, has_facings; /* until then, frames leave those columns out */

    uint64_t wire_id;         /* 0 while it is not open on this connection */
    uint64_t asked_to_resume; /* the wire id under which that happened, or 0 */
    bool was_opened;          /* on some link */
    bool opened;              /* the daemon has said so */
    rm_status refusal;        /* why the daemon will not open it */
    uint32_t frame, answered;

    struct arena event_arena;
    struct buffer events; /* pointers to the next frame's events */
    struct buffer turns;  /* asked for and not yet answered, oldest first */
};

static inline bool counts_in_result(const struct actor *actor)
{
    return !actor->refused || actor->only_for_now;
}

/* axes.c */
struct spot spot_from_game(const rm_client *client, rm_vec3 position);
rm_vec3 spot_to_game(const rm_client *client, struct spot spot);
float units_per_metre(const rm_client *client);
bool mirrors_y(const rm_client *client);
bool is_in_world(struct spot spot);

/* encounter.c */
rm_encounter *encounter_by_wire_id(const rm_client *client, uint64_t wire_id);
void unlink_encounter(rm_encounter *fight);
void forget_stand_ins_refusals(rm_client *client);
void reopen_encounter(rm_encounter *fight);
void abandon_on_wire(rm_client *client, uint64_t wire_id);
void free_encounter(rm_encounter *fight);

/* roster.c. The need_ calls set the last error when they give NULL. */
struct actor *find_actor(const rm_encounter *fight, rm_id id);
struct actor *find_player(const rm_encounter *fight, rm_id id);
struct actor *need_enemy(rm_encounter *fight, rm_id id);
struct actor *need_player(rm_encounter *fight, rm_id id);
rm_status missing_actor_status(const rm_encounter *fight);
void free_actor(rm_client *client, struct actor *actor);

/* tally.c */
int64_t *tally_value(rm_client *client, struct tally *tally, const char *name);
void tally_free(rm_client *client, struct tally *tally);

/* news.c */
void *add_event(rm_encounter *fight, Pb__Event__KindCase kind);
void describe_player(const rm_client *client, struct arena *arena, Pb__Player *message,
                     const struct actor *actor);
void describe_spawn(Pb__Spawn *message, const struct actor *actor);
void describe_request(Pb__Request *message, const struct actor *actor);
void add_arrival_event(rm_encounter *fight, const struct actor *actor);
void repeat_timed_targets(rm_encounter *fight, const struct actor *actor);
void clear_events(rm_encounter *fight);

/* frames.c and resume.c */
void open_waiting_encounters(rm_client *client);
bool send_open(rm_encounter *fight);

/* orders.c */
void apply_orders(rm_encounter *fight, const Pb__Orders *orders);
void interrupt_enemy(rm_encounter *fight, struct actor *actor, rm_reason reason);
void drop_rights_on(rm_encounter *fight, struct actor *player);
void forget_player(rm_encounter *fight, struct actor *player);

/* route.c */
void keep_route(struct route *route, const Pb__EnemyOrder *given);
void advance_route(struct route *route, struct spot spot);
void show_route(const rm_client *client, struct actor *actor);

/* turns.c */
void add_turn_events(rm_encounter *fight);
void announce_turns(rm_encounter *fight, const Pb__Orders *orders);
void drop_refused_turns(rm_encounter *fight, uint32_t frame);
void requeue_turns(rm_encounter *fight);
void cancel_turns(rm_encounter *fight, rm_id enemy);

/* results.c. The group of those who have left, and with `present` the rest too; or NULL. */
char *describe_enemy_group(rm_encounter *fight, bool present);
