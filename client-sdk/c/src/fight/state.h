/* An encounter as the game knows it. This is the truth that a new connection resumes from. */
#pragma once

#include "base/axes.h"
#include "base/client.h"

enum {
    MAX_PLAYERS = 16,
    MAX_ALLIES = 48,
    MAX_ENEMIES = 1024,
    MAX_WAYPOINTS = 8,
    MAX_WAITING_TURNS = MAX_ENEMIES,
    SHORTCUTS = 64,
    MAX_ENCOUNTERS = 4096, /* an id on the wire is a count of opens times this, plus the index */
};

/* On the wire, the ticket of a swing that the game began without one. */
#define REPORTED_SWING UINT32_MAX

/* Names with a number each: times, or counts of enemies. Or just a set of names. As in a rulebook,
 * ASCII letter case does not tell names apart. */
struct tally {
    struct tally_entry {
        char name[NAME_SIZE];
        uint32_t level; /* of an enemy; or 0 */
        int64_t value;
    } * entries;
    size_t count;
};

struct ticket {
    uint32_t id; /* 0 for none */
    rm_attack attack;
    char name[NAME_SIZE];
};

/* A player whom an enemy must go for (a taunt) or cannot reach, until a time. */
struct timed_target {
    rm_id player;
    int64_t until_ms;
};

/* An attack whose weight still counts against a player. */
struct lingering {
    int32_t weight;
    int64_t ends_ms;
};

/* A hit or a change of threat, kept until the daemon has answered its frame. */
struct hit {
    rm_id enemy, player; /* `player` is 0 once either has been removed */
    bool only_threat;    /* from rm_adjust_threat, and so `factor` is set */
    float factor, damage;
    uint32_t frame;
    int64_t at_ms; /* the fight's duration then */
};

struct route {
    size_t length, passed;
    struct spot waypoints[MAX_WAYPOINTS];
    rm_vec3 ahead[MAX_WAYPOINTS]; /* what the game's order points to */
};

struct enemy {
    char type[NAME_SIZE];
    uint32_t level;
    struct tally disabled; /* its attacks that the game has disabled */
    struct tally declined; /* when each one's pause ends */
    struct tally reported; /* when the game last began each one by itself */
    struct spot home;
    Pb__RequestKind request;
    rm_id requested_target;
    int64_t stunned_until_ms;
    struct timed_target taunt, unreachable;

    bool has_order;
    bool is_unread;           /* `order` has changed since rm_changed_orders gave it */
    int64_t pursues_since_ms; /* with no blow struck */
    rm_order order;
    struct spot offset, detour;
    float arrival_m;
    bool has_post, halted;
    struct spot post;

    struct ticket next;       /* as the daemon has it; the game sees it only while `is_offered` */
    uint32_t spent_ticket;    /* the highest that was begun or given back */
    bool awaits_ticket;       /* no order has come since the daemon heard of that */
    uint32_t unwanted_ticket; /* the highest that was declined, or that a report made void */
    uint32_t reported_in;     /* the frame of its latest report, on this connection */

    struct ticket swing; /* the latest, under way or not */
    int64_t swing_started_ms;
    bool swinging;

    struct route route;
};

/* What rm_player_hurt has said of a player. */
struct injuries {
    struct buffer harms;
    float health;   /* at the latest step, or as first reported */
    double recent;  /* the damage that `health` does not show yet */
    size_t suspect; /* the harm to blame if they now fall, counted from 1; or 0 */
    size_t fatal;   /* the one that last felled them, likewise */
};

/* A player's damage as the daemon has added it up, from the healths in frames. */
struct told {
    float damage;
    float health;   /* 0 until one is sent, since the first is only a starting point */
    bool is_behind; /* they have been hurt since */
};

/* An ally has only an owner and traits. */
struct player {
    rm_id owner; /* 0 unless it is an ally */
    char name[PLAYER_NAME_SIZE];
    rm_player traits; /* in metres */
    rm_capacity capacity;
    uint32_t grid_draining, attack_draining;
    struct buffer lingering;
    int64_t attacked_at_ms; /* when the latest swing at them or an ally of theirs began */
    float damage_taken;
    float earlier_damage; /* before this skirmish */
    struct told told;
    double damage_aimed; /* of the attacks that were begun on them */
    float tempo;         /* as the daemon gave it: 0 unless it steers */
    double grid_total, attack_total, tempo_total;
    int64_t counted_ms;
    bool has_difficulty;
    double difficulty;
    double start_health; /* as a share of the maximum; 0 if unknown */
    rm_fact *context;    /* one block with its texts, of `traits.context_count` facts; or NULL */
    struct injuries injuries;
};

/* A frame's columns, as bits. */
enum {
    COLUMN_POSITION = 1,
    COLUMN_HEIGHT = 2,
    COLUMN_FACING = 4,
    COLUMN_HEALTH = 8,
    COLUMNS_OF_BODY = COLUMN_POSITION | COLUMN_HEIGHT | COLUMN_HEALTH,
};

struct actor {
    rm_id id;
    unsigned changed;      /* these columns, since the last frame that carried it */
    bool is_player;        /* or an ally */
    bool moved;            /* since its order was last worked out */
    bool is_active;        /* it is in the fight's list of those */
    bool placed;           /* the game has given its position and health */
    bool refused;          /* the daemon does not know it, so it is left out of frames */
    bool only_for_now;     /* the refusal is the stand-in's, whose rulebook may be older */
    bool health_stepped;   /* `stepped_health` is set */
    uint32_t arrived_in;   /* replies to earlier frames concern an earlier owner of its id */
    uint32_t stale_before; /* replies to earlier frames do not know of its stun, fall or arrival */
    uint32_t skirmish;     /* the number of the latest in which it took part */
    struct spot spot;
    float facing, health, stepped_health;
    struct tally cooldowns; /* an enemy's own, or the global ones on a player */
    struct buffer memory;   /* the daemon's latest blob for it, which only the daemon reads */
    union {
        struct enemy enemy;
        struct player player;
    };
};

/* The one that is under way in a continuous encounter, or else the next. */
struct skirmish {
    uint32_t number; /* from 1 */
    bool under_way;
    bool is_won;                 /* its enemies are down, and then no other was in the fight */
    bool is_lost;                /* its players fell, and it waits for room in the queue */
    int64_t began_ms, fought_ms; /* first and last, as the fight's duration then */
    int64_t calm_ms;             /* after which it is over */
    struct tally enemies;        /* with a 0 for every other kind that has spawned */
};

/* What a step must send, however soon after the last frame it comes. */
enum urgency {
    URGENCY_NONE,
    URGENCY_INTERIM, /* swings, damage and acknowledgements, which need no positions */
    URGENCY_REGULAR,
};

struct rm_encounter {
    struct list mentions; /* first, for the queue of events */
    rm_client *client;
    size_t index; /* in the client's table */
    char stage[NAME_SIZE], policy[NAME_SIZE], label[LABEL_SIZE];
    bool fixed, turn_based, continuous;
    double target;
    uint64_t seed;
    struct map *map; /* or NULL */
    char result_id[RESULT_ID_SIZE];

    struct actor **actors; /* sorted by id */
    size_t actor_count, actor_capacity, player_count, ally_count;
    struct actor *shortcuts[SHORTCUTS]; /* by the remainder of an id, to spare most searches */
    /* Those that a step must look at, sorted by id: players and allies, and the enemies that have
     * changed or are busy. It has the same capacity. */
    struct actor **active;
    size_t active_count;
    struct tally departed;
    struct skirmish skirmish;
    rm_phase phase;
    uint64_t awaits_wave;  /* the wire id for which one has been asked, or 0 */
    struct buffer removed; /* the latest enemies to go, whose missiles may yet land */
    struct buffer memory;  /* the daemon's latest blob for the encounter itself */

    bool started; /* it has had a step */
    int64_t now_ms, duration_ms;
    uint32_t last_ticket;
    bool has_heights, has_facings; /* frames leave out a column that has only been 0 */

    uint64_t wire_id;         /* 0 while it is not open on this connection */
    uint64_t asked_to_resume; /* the wire id under which the daemon asked for a resume, or 0 */
    bool was_opened;          /* on this connection or an earlier one */
    bool opened;              /* Opened has come for this wire id */
    bool was_refused;         /* by a daemon, on this connection or an earlier one */
    bool played_offline;      /* it has had a step during an outage */
    rm_status refusal;        /* why the daemon will not open it */
    uint32_t frame, answered;
    enum urgency urgency;
    int64_t regular_at_ms; /* when the latest frame that was not interim went */
    bool was_paused;       /* the latest step had the same time as the one before */

    struct node in_line;    /* in one of the table's lines, while it waits to send */
    size_t opening_bytes;   /* sent since its Open, until that is answered */
    uint32_t unsent_steps;  /* that its next frame stands for */
    size_t repeated_events; /* for the first frame after its latest Open */
    bool merged_steps;      /* for want of room, so the daemon's totals may differ from ours */

    struct arena event_arena;
    struct buffer events; /* pointers to the next frame's events */
    struct buffer hits;   /* unanswered, oldest first */
    struct buffer turns;  /* asked for and not yet answered, oldest first */
};

struct fight_table {
    rm_encounter **encounters; /* NULL marks a free index */
    size_t capacity;
    uint64_t opens;
    struct list to_open, to_step;
    struct list turned_away; /* by a daemon that had no room; they wait until `reopen_at_ms` */
    uint64_t reopen_at_ms;
    uint32_t open_failures;
    size_t opening, opening_bytes; /* of the encounters whose Open is unanswered */

    /* The queue of results is in the layer above, and a skirmish may end in any call. */
    rm_status (*queue_skirmish)(rm_encounter *fight, rm_outcome outcome);
};

/* No actor may be added, removed or activated meanwhile. */
#define FOR_EACH_ACTIVE(name, fight)                         \
    for (struct actor * name, **name##_at = (fight)->active; \
         name##_at != end_of_active(fight) && (name = *name##_at, true); name##_at++)

static inline struct actor **end_of_active(const rm_encounter *fight)
{
    return fight->active ? fight->active + fight->active_count : NULL;
}

static inline bool has_interval(const rm_encounter *fight)
{
    return fight->client->options.frame_interval_ms > 0;
}

static inline void hurry(rm_encounter *fight, enum urgency urgency)
{
    if (urgency > fight->urgency)
        fight->urgency = urgency;
}

static inline bool is_ally(const struct actor *actor)
{
    return actor->is_player && actor->player.owner != 0;
}

static inline bool is_standing(const struct actor *actor)
{
    return actor && (!actor->placed || actor->health > 0);
}

static inline bool counts_in_result(const struct actor *actor)
{
    return !actor->refused || actor->only_for_now;
}

/* The need_ calls set the last error when they give NULL. */
size_t position_of(const rm_encounter *fight, rm_id id);
struct actor *find_actor(const rm_encounter *fight, rm_id id);
struct actor *find_player(const rm_encounter *fight, rm_id id);
struct actor *find_enemy(const rm_encounter *fight, rm_id id);
struct actor *find_owner(const rm_encounter *fight, rm_id id); /* a player owns themselves */
struct actor *need_actor(rm_encounter *fight, rm_id id);
struct actor *need_enemy(rm_encounter *fight, rm_id id);
struct actor *need_player(rm_encounter *fight, rm_id id);
rm_status missing_actor_status(const rm_encounter *fight);
void activate(rm_encounter *fight, struct actor *actor);
void deactivate(rm_encounter *fight, struct actor *actor);
void free_actor(rm_client *client, struct actor *actor);

struct tally_entry *tally_find(const struct tally *tally, const char *name, uint32_t level);
int64_t *tally_value(rm_client *client, struct tally *tally, const char *name, uint32_t level);
int64_t *count_of_kind(rm_client *client, struct tally *tally, const struct enemy *enemy);

/* Groups such as "brute:2+sniper:1@12"; or NULL. The first is for the daemon that is connected. */
char *describe_departed(rm_encounter *fight);
char *describe_opponents(rm_encounter *fight); /* all that it has had, or else the skirmish's */
