/* Ringmaster's client SDK. docs/sdk.md is the guide; examples/first_fight.c is a whole game.
 *
 * - Only rm_flush waits for the network. Nothing calls back into the game but its allocator, and
 *   nothing aborts: a NULL handle or a bad value gives an error status.
 * - A client and its encounters belong to one thread at a time. Clients share nothing.
 * - Structs that you pass in begin with `size`, which RM_INIT sets. Zero means the default.
 * - Structs that you get back belong to the SDK. Later releases may add fields at their end, and
 *   values to any enum.
 * - Positions and lengths are in the game's own axes and units: see rm_axes.
 * - This header is C11 and C++98, so no enum ends with a comma. */
#ifndef RINGMASTER_H
#define RINGMASTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RM_BUILDING_LIBRARY)
#define RM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RM_API __attribute__((visibility("default")))
#else
#define RM_API
#endif

/* rm_options options = RM_INIT(rm_options); */
#ifdef __cplusplus
extern "C++" {
template <typename T> inline T rm_initial()
{
    T value = T();
    value.size = sizeof value;
    return value;
}
}
#define RM_INIT(type) (rm_initial<type>())
extern "C" {
#else
#define RM_INIT(type)        \
    {                        \
        .size = sizeof(type) \
    }
#endif

typedef struct rm_client rm_client;
typedef struct rm_encounter rm_encounter;
typedef struct rm_engine rm_engine; /* see ringmaster_engine.h */

/* A player or an enemy. The game picks it: above 0, and unique in its encounter. */
typedef uint32_t rm_id;

/* Ties an event to the call that asked for it. */
typedef uint64_t rm_request_id;

typedef struct rm_vec3 {
    float x, y, z;
} rm_vec3;

typedef enum rm_status {
    RM_OK,
    RM_ERROR_INVALID,      /* a NULL, a NaN, a value out of range, or time running backwards */
    RM_ERROR_UNKNOWN_NAME, /* the rulebook has no such stage, policy, target or enemy type */
    RM_ERROR_UNKNOWN_ACTOR,
    RM_ERROR_ID_IN_USE,
    RM_ERROR_FULL, /* past a limit on actors, encounters or queued requests */
    RM_ERROR_NO_MEMORY,
    RM_ERROR_TIMEOUT,
    RM_ERROR_CONNECTION,
    RM_ERROR_DENIED, /* the token is missing, bad or expired, or does not allow it */
    RM_ERROR_SERVER, /* any other refusal, or a daemon too old for a call; the message says what */
    RM_ERROR_FILE    /* the results file is in use, or cannot be read or written */
} rm_status;

/* ---- The client ---- */

typedef enum rm_axes {
    RM_AXES_Z_UP,  /* x and y on the ground, z up, metres */
    RM_AXES_UNITY, /* y up, left-handed, metres */
    RM_AXES_GODOT, /* y up, right-handed, metres */
    RM_AXES_UNREAL /* z up, left-handed, centimetres */
} rm_axes;

typedef struct rm_options {
    size_t size;
    /* Works as realloc does, and frees the block when `size` is 0. Default: the C library. */
    void *(*reallocate)(void *context, void *block, size_t size);
    void *allocator_context;
    rm_engine *engine; /* Serves the address RM_IN_PROCESS. It must outlive the client. */
    rm_axes axes;
    uint32_t timeout_ms;     /* How long the daemon may leave us unanswered. Default 3000. */
    uint32_t max_backoff_ms; /* The longest pause between tries. Default 5000. */
    uint32_t max_requests;   /* Results and questions awaiting an answer. Default 1024. */
    const char *token;       /* For a daemon that has a secret. The SDK copies it. */
    const char *trusted_certificates; /* For tls://: a PEM file's path. Default: the system's. */
    /* Movement and health are sent only this often, in game time, and events at once. 100 suits
     * most games. By default every step is sent, and answered. */
    uint32_t frame_interval_ms;
} rm_options;

#define RM_IN_PROCESS "in-process"

/* `address` is HOST:PORT, tls://HOST:PORT or RM_IN_PROCESS, or up to 16 of them between commas;
 * NULL means 127.0.0.1:7450. When one fails, the fights move to the next. RM_IN_PROCESS may only
 * come last, and then stands in until a daemon answers again.
 * It does not wait for the network, and connects as you pump. NULL only when out of memory. */
RM_API rm_client *rm_connect(const char *address, const rm_options *options);

/* Frees the client and its encounters. Results not yet recorded are lost unless they are saved:
 * see rm_keep_results. */
RM_API void rm_disconnect(rm_client *client);

/* Replaces the token. Do it before the old one expires, and no fight notices. */
RM_API rm_status rm_set_token(rm_client *client, const char *token);

/* Sends and receives what it can without waiting. Call it once a frame, after rm_step. */
RM_API void rm_pump(rm_client *client);

/* Pumps until every result, question and frame has its answer, or the time is up. A refusal is
 * an answer too, and comes as an event. Steps that wait for frame_interval_ms are not hurried. */
RM_API rm_status rm_flush(rm_client *client, uint32_t timeout_ms);

/* False while the engine only stands in. */
RM_API bool rm_is_connected(const rm_client *client);

/* The address that is serving the fights, stand-in or not; or NULL. */
RM_API const char *rm_current_address(const rm_client *client);

/* The cause of the latest failed call or error event, as a sentence. Never NULL. */
RM_API const char *rm_last_error(const rm_client *client);

typedef enum rm_event_kind {
    RM_EVENT_CONNECTED,
    RM_EVENT_DISCONNECTED, /* once an outage, also if the first try fails; and once for each token
                              that is refused, with RM_ERROR_DENIED */
    RM_EVENT_OPENED,       /* an encounter was opened or resumed */
    RM_EVENT_RECORDED,     /* a result is on disk */
    RM_EVENT_ESTIMATE,
    RM_EVENT_GENERATED, /* it carries the group's estimate too */
    RM_EVENT_PROFILE,
    RM_EVENT_TURN,
    RM_EVENT_DECISION,
    RM_EVENT_ERROR, /* something was refused, and will not be tried again */
    RM_EVENT_WAVE   /* the director proposes a group: spawn it, or not. It is like GENERATED */
} rm_event_kind;

typedef struct rm_group {
    const char *enemies;       /* such as "brute:2+sniper" */
    const char *const *spawns; /* the same, as one type for each enemy */
    size_t spawn_count;
    double target;
    bool on_target;        /* if not, this is the nearest group that is allowed */
    const rm_vec3 *points; /* with a map: for the first `point_count` spawns, which is all unless
                              the band is full */
    size_t point_count;
    const uint32_t *levels; /* for each spawn; 0 is its type's own */
    const char *obstacle;   /* why it is not on target, or lacks points, as a sentence; or empty */
} rm_group;

/* Skill, form and edges are in logits of difficulty: 0 is a stranger's, and higher is better. */
typedef struct rm_profile {
    const char *player;
    bool known, pinned;
    uint64_t fights;
    double skill, skill_uncertainty;
    double form;
    const char *const *enemies; /* the types that they have met */
    const double *edges;        /* against each of those */
    size_t edge_count;
    int32_t grid_capacity, attack_capacity; /* at the start of a fight on the default stage */
    double bot_strength;                    /* for rm_decide: the one that suits them */
} rm_profile;

/* An attack that does not aim at a foe is a heal, buff or summons. Its `damage` is health to give
 * back, and its target is an enemy. */
typedef enum rm_aim {
    RM_AIM_FOE,
    RM_AIM_ALLY,
    RM_AIM_SELF
} rm_aim;

/* An attack for the game to roll. */
typedef struct rm_blow {
    const char *attack;
    rm_id target;     /* a player; or an enemy, in a rage or if it does not aim at a foe */
    float hit_chance; /* after accuracy, dodge and cover */
    float damage;
    rm_aim aims_at;
} rm_blow;

/* The enemy moves, and then attacks. Its brain's state is in its order. */
typedef struct rm_turn {
    const rm_vec3 *steps; /* the centres of neighbouring cells */
    size_t step_count;
    const rm_blow *const *blows;
    size_t blow_count;
    uint32_t points_left;
} rm_turn;

typedef struct rm_decision rm_decision;

typedef struct rm_event {
    rm_event_kind kind;
    rm_status status;
    const char *message;     /* never NULL */
    rm_encounter *encounter; /* the one concerned, while it is open; or NULL */
    rm_request_id request;   /* the one answered, or 0 */
    rm_id actor;             /* the one concerned, or 0 */
    bool on_defaults;        /* OPENED: without the players' records: a slow store, or a stand-in */
    bool already_known;      /* RECORDED: it had been counted before */
    double difficulty;       /* ESTIMATE: for these players, from 0 to 1 */
    double baseline;         /* ESTIMATE: for a stranger */
    uint64_t fights;         /* ESTIMATE: on record for the player who has fewest */
    double uncertainty;      /* ESTIMATE: one standard deviation of `difficulty` */
    const rm_group *group;   /* GENERATED, WAVE */
    const rm_profile *profile;                  /* PROFILE */
    const rm_turn *turn;                        /* TURN: of the enemy `actor` */
    const rm_decision *decision;                /* DECISION */
    double wipe_chance;                         /* ESTIMATE: that the whole party falls */
    const double *difficulties, *uncertainties; /* ESTIMATE: for each of the party, in order */
    size_t player_count;                        /* of those; 0 from a 0.1.0 daemon */
} rm_event;

/* The oldest event, valid until the next call; or NULL. Events that nobody pulls are dropped,
 * oldest first, once there are max_requests + 1024, plus 1 for each open encounter and 1024 for
 * each that is turn-based. */
RM_API const rm_event *rm_next_event(rm_client *client);

/* ---- Encounters ---- */

typedef enum rm_ground {
    RM_FLOOR,
    RM_WALL,
    RM_LOW_COVER, /* cannot be walked on, but can be seen, shot and flown over */
    RM_WATER      /* the same, but gives no cover */
} rm_ground;

/* One of the rulebook's maps, or else the game's own. The SDK copies it. */
typedef struct rm_map {
    size_t size;
    const char *name;
    /* An rm_ground for each cell, row by row. Columns run along +x from the origin, and rows along
     * the game's other ground axis: +z where y is up, or else +y. */
    const uint8_t *cells;
    uint32_t width, height; /* 1 to 1,024 */
    float cell_size;        /* 0.1 to 100 m, in your units. It has no default. */
    rm_vec3 origin;         /* the outer corner of the first cell */
} rm_map;

typedef struct rm_encounter_options {
    size_t size;
    const char *stage;  /* A stage profile of the rulebook. Default "default". */
    const char *policy; /* Runs it under another policy's defaults, to compare them. */
    bool fixed;         /* Everyone has the stage's own capacities throughout: no DDA. */
    bool turn_based;    /* Enemies act only at rm_take_turn. It needs a map. */
    const rm_map *map;  /* By default there are no walls. */
    uint64_t seed;      /* For brains, metric pursuit and waves. */
    const char *label;  /* Kept with the result: a room's name, say, in up to 127 bytes. */
    double target;      /* The difficulty that it is meant to have. DDA steers towards it. */
    bool continuous;    /* It lasts for a whole level. Each skirmish is a result of its own. */
} rm_encounter_options;

typedef enum rm_outcome {
    RM_UNSTATED,
    RM_VICTORY,
    RM_DEFEAT,   /* counts as a difficulty of 1 */
    RM_ABANDONED /* teaches nothing */
} rm_outcome;

/* NULL on failure. The daemon hears of it at the first rm_step. */
RM_API rm_encounter *rm_open(rm_client *client, const rm_encounter_options *options);

/* Queues the result and frees the encounter. On an error it stays open, so that the result is not
 * lost; RM_ABANDONED always succeeds. One that the daemon would not open has no result. */
RM_API rm_status rm_close(rm_encounter *fight, rm_outcome outcome);

/* Ends a frame: what you have set since the last one goes out at the next rm_pump. Game time
 * starts at 0 or later, and may stand still but not run backwards. While the link has no room,
 * steps merge into one frame. With a frame_interval_ms they do so until a frame is due, or until
 * game time stands still. */
RM_API rm_status rm_step(rm_encounter *fight, int64_t game_time_ms);

/* Frames not yet answered: the round trip, in frames. One that waits for room on the link counts.
 */
RM_API uint32_t rm_frames_behind(const rm_encounter *fight);

/* Something that the game knows before a fight, such as a class or a floor. A context is up to 16
 * of them, each name once. Names and words are 1 to 63 bytes of printable UTF-8, and ignore ASCII
 * letter case. */
typedef struct rm_fact {
    const char *name;
    const char *word; /* NULL for a number */
    double number;    /* within 1e12 of 0 */
} rm_fact;

typedef struct rm_player {
    size_t size;
    const char *name;       /* Whose record to use. NULL or empty for an unrecorded guest. */
    double party;           /* The strength of their heroes, on your own scale. Default 1. */
    float max_health;       /* Above 0. */
    float radius;           /* Of their body. */
    float field_of_view;    /* Radians, around rm_set_facing. By default they see all round. */
    double dodge;           /* -1 to 1, after their armour's penalty. It counts in turns. */
    const rm_fact *context; /* Kept with their result, and learned from. The SDK copies it. */
    size_t context_count;
} rm_player;

RM_API rm_status rm_add_player(rm_encounter *fight, rm_id id, const char *name, float max_health);
RM_API rm_status rm_add_player_with(rm_encounter *fight, rm_id id, const rm_player *player);

/* A pet or companion, of which an encounter holds 48. Any call that takes a player takes an ally
 * too, but for rm_set_difficulty. Attacks on it count against its owner's capacities. It has no
 * result, and is no part of `party`. */
typedef struct rm_ally {
    size_t size;
    rm_id owner;      /* A player. The ally is removed with them. */
    float max_health; /* Above 0. */
    float radius, dodge;
} rm_ally;

RM_API rm_status rm_add_ally(rm_encounter *fight, rm_id id, const rm_ally *ally);

/* `type` is an enemy type of the rulebook. The position is also its home. A level is at most 1,000,
 * and 0 means the type's own. */
RM_API rm_status rm_spawn(rm_encounter *fight, rm_id id, const char *type, rm_vec3 position);
RM_API rm_status rm_spawn_at_level(rm_encounter *fight, rm_id id, const char *type,
                                   rm_vec3 position, uint32_t level);

/* Despawns an enemy or ally, or lets a player leave. A player who leaves gets no result. */
RM_API rm_status rm_remove(rm_encounter *fight, rm_id id);

/* At a health of 0 or less an actor is down. The falls in a player's health make their result. */
RM_API rm_status rm_set_actor(rm_encounter *fight, rm_id id, rm_vec3 position, float health);
RM_API rm_status rm_set_facing(rm_encounter *fight, rm_id id, rm_vec3 forward);

typedef struct rm_actor {
    size_t size;
    rm_id id;
    rm_vec3 position;
    float health;
    rm_vec3 forward; /* By default its facing stays as it was. */
} rm_actor;

/* Those two calls for many actors. One that is at fault is passed over, and the status is that of
 * the last such. */
RM_API rm_status rm_set_actors(rm_encounter *fight, const rm_actor *actors, size_t count);

/* Says who hit whom, for the result's damage by enemy type and attack. It changes no health.
 * `enemy` is 0 for a trap or a fall, and may be one of the last 1,024 that were removed. `attack`
 * is any name of up to 63 bytes, or NULL. Nothing is sent before rm_close. */
RM_API rm_status rm_player_hurt(rm_encounter *fight, rm_id player, rm_id enemy, const char *attack,
                                float damage);

/* Replaces the difficulty, from 0 to 1, that the player's health would give. */
RM_API rm_status rm_set_difficulty(rm_encounter *fight, rm_id player, double difficulty);

/* A request stands until it is replaced. */
RM_API rm_status rm_request_attack(rm_encounter *fight, rm_id enemy);
RM_API rm_status rm_request_pursue(rm_encounter *fight, rm_id enemy); /* never takes the right */
RM_API rm_status rm_withdraw(rm_encounter *fight, rm_id enemy);

/* Fixes an enemy's target. 0 gives the choice back to Ringmaster. */
RM_API rm_status rm_set_target(rm_encounter *fight, rm_id enemy, rm_id player);

/* Damage draws an enemy to the player who dealt it, and lifts its leash for a while. */
RM_API rm_status rm_enemy_hurt(rm_encounter *fight, rm_id enemy, rm_id player, float damage);

/* Multiplies the player's threat by `factor`, and adds `amount` as if it were damage. A heal might
 * be (1, healed / 2), and vanishing is (0, 0). Enemy 0 means every one that is in the fight. */
RM_API rm_status rm_adjust_threat(rm_encounter *fight, rm_id enemy, rm_id player, float factor,
                                  float amount);

/* Ends the enemy's swing and frees its right at once. */
RM_API rm_status rm_stun(rm_encounter *fight, rm_id enemy, uint32_t duration_ms);
RM_API rm_status rm_taunt(rm_encounter *fight, rm_id enemy, rm_id player, uint32_t duration_ms);

/* The enemy cannot stand in its slot, or has no way to its target for now. */
RM_API rm_status rm_slot_blocked(rm_encounter *fight, rm_id enemy);
RM_API rm_status rm_target_unreachable(rm_encounter *fight, rm_id enemy, uint32_t duration_ms);

/* Changes the map's cell under a position, in this encounter only: a door opens, a wall falls.
 * A rulebook's map can change at up to 4,096 different positions; the game's own, anywhere. */
RM_API rm_status rm_set_ground(rm_encounter *fight, rm_vec3 position, rm_ground ground);

/* In a turn-based encounter. After the next rm_step, RM_EVENT_TURN brings the answer.
 * Turns come in the order asked, up to 16 for each step, and outlast a lost link. Removing the
 * enemy cancels those that it is still owed. */
RM_API rm_status rm_take_turn(rm_encounter *fight, rm_id enemy);

/* ---- Orders ---- */

typedef enum rm_role {
    RM_ROLE_IDLE,
    RM_ROLE_PURSUE,
    RM_ROLE_WAIT,
    RM_ROLE_ATTACK, /* it holds the right */
    RM_ROLE_RETURN, /* it walks home */
    RM_ROLE_ROAM    /* it goes about its brain's business */
} rm_role;

/* rm_explain puts these in words. */
typedef enum rm_reason {
    RM_REASON_NO_REQUEST,
    RM_REASON_NO_TARGET,
    RM_REASON_DOWN,
    RM_REASON_STUNNED,
    RM_REASON_OUT_OF_RANGE,
    RM_REASON_GAVE_UP,
    RM_REASON_CROWDED_OUT,
    RM_REASON_LEASHED,
    RM_REASON_TOO_FAR,
    RM_REASON_OTHER_LEVEL,
    RM_REASON_UNREACHABLE,
    RM_REASON_ONLY_PURSUING,
    RM_REASON_MELEE_ONLY,
    RM_REASON_TOO_HEAVY,
    RM_REASON_GRID_FULL,
    RM_REASON_PARTY_FULL,
    RM_REASON_RING_FULL,
    RM_REASON_ATTACKERS_FULL,
    RM_REASON_BEHIND_IN_LINE,
    RM_REASON_HANDING_OVER,
    RM_REASON_GRANTED,
    RM_REASON_OVERLOAD,
    RM_REASON_NO_SIGHT,
    RM_REASON_BRAIN,
    RM_REASON_OUT_OF_REACH,
    RM_REASON_NO_ATTACK
} rm_reason;

typedef enum rm_pace {
    RM_PACE_RUN,
    RM_PACE_STROLL,
    RM_PACE_STAND /* it holds its ground */
} rm_pace;

typedef enum rm_brain_state {
    RM_BRAIN_NONE,
    RM_BRAIN_READINESS,
    RM_BRAIN_AGGRESSION,
    RM_BRAIN_APPROACH,
    RM_BRAIN_RAGE,
    RM_BRAIN_RETREAT,
    RM_BRAIN_RESTORATION
} rm_brain_state;

typedef struct rm_attack {
    const char *name;
    rm_id target; /* a player or an ally; or the enemy to support, if it does not aim at a foe */
    int32_t weight;
    float damage;
    float reach; /* between the bodies' edges */
    int64_t not_before_ms;
    uint32_t duration_ms;
    uint32_t cooldown_ms;        /* from its start, for this enemy */
    uint32_t global_cooldown_ms; /* from its start, for everyone on this target */
    uint32_t warning_ms;         /* above 0, the player cannot see this enemy: give them a cue */
    float min_reach;             /* do not use it from nearer */
    uint32_t lingers_ms;         /* its weight stays counted for this long after its duration */
    rm_aim aims_at;
} rm_attack;

typedef struct rm_order {
    rm_role role;
    rm_reason reason;
    int64_t since_ms; /* when it got its right, began to wait, or fell idle */
    rm_id target;     /* a player or an ally, or 0 */

    rm_vec3 place;       /* where to walk now, which may be a point that leads round someone */
    rm_vec3 destination; /* where it should end up */
    uint32_t ring, slot; /* ring 1 is melee, 2 ranged, 3 and up for waiting; 0 is no slot */

    bool may_attack;         /* rm_begin_attack would succeed; reach is for you to judge */
    bool must_stop;          /* break off the swing and call rm_end_attack (the ibai policy) */
    const rm_attack *attack; /* its next one, or NULL; a support attack comes with any role */

    int32_t grid_weight; /* the grid capacity that it takes, or needs */
    int32_t threshold;   /* the weight of the heaviest attack that it may be given */
    uint32_t in_line;    /* its place among its target's waiters, from 1; or 0 */

    const rm_vec3 *route; /* with a map: the waypoints still ahead, of which `place` is the first */
    size_t route_count;

    rm_brain_state brain;
    float damage_factor, armour_factor; /* for the game to apply; 1 unless it rages */
    float healing; /* the share of its full health to give back each second, or each turn */
    rm_id victim;  /* a fellow enemy that it has turned on, and may attack with no ticket; or 0 */

    float arrival_radius; /* it may stop this far from `place`; 0 on the way to `destination` */
    rm_pace pace;
    rm_id enemy; /* whose order it is */
} rm_order;

/* All 0 until the first orders come. */
typedef struct rm_capacity {
    int32_t grid, attack;
    int32_t grid_free, attack_free;
    float tempo; /* 1 unless DDA steers: below, they are attacked less; above, skills come sooner */
    float intensity; /* in a continuous encounter: from 0 in calm to 1 at a peak */
} rm_capacity;

/* The director goes through these in order, round and round. */
typedef enum rm_phase {
    RM_PHASE_NONE, /* there is no director, or no order yet */
    RM_PHASE_BUILD_UP,
    RM_PHASE_PEAK,
    RM_PHASE_FADE,
    RM_PHASE_REST
} rm_phase;

RM_API rm_phase rm_phase_of(const rm_encounter *fight);

/* Never NULL: an enemy with no order yet has an idle one. Read these afresh each frame; they are
 * valid until the actor is removed or its encounter closed. */
RM_API const rm_order *rm_order_for(rm_encounter *fight, rm_id enemy);
RM_API const rm_capacity *rm_capacity_of(rm_encounter *fight, rm_id player);

/* Fills `orders` with those that have changed since this call last gave them, in order of id, and
 * returns how many. A change is anything that rm_order_for would show, such as a `place` that has
 * followed its target, or a new enemy's first order. If it returns `room`, call it again. */
RM_API size_t rm_changed_orders(rm_encounter *fight, const rm_order **orders, size_t room);

/* Starts the order's attack, at the time of the last rm_step. NULL unless it `may_attack`, which
 * is false too once the enemy's centre is within `min_reach` of the target's edge.
 * The attack is valid until the enemy begins another or is removed. */
RM_API const rm_attack *rm_begin_attack(rm_encounter *fight, rm_id enemy);
RM_API rm_status rm_end_attack(rm_encounter *fight, rm_id enemy);

/* A disabled attack is not offered until it is enabled again. Only a change travels, so you may
 * call this in every frame. */
RM_API rm_status rm_enable_attack(rm_encounter *fight, rm_id enemy, const char *attack,
                                  bool enabled);

/* Gives the order's attack back, if it has one. That attack is not offered again for this long. */
RM_API rm_status rm_decline_attack(rm_encounter *fight, rm_id enemy, uint32_t duration_ms);

/* The game has begun one of the enemy's attacks by itself, such as a counter-attack. It counts
 * against the budgets and cooldowns like any other, and replaces the order's attack and any swing.
 * `player` may be 0. End it with rm_end_attack. */
RM_API rm_status rm_report_attack(rm_encounter *fight, rm_id enemy, const char *attack,
                                  rm_id player);

/* Writes the enemy's order in words, cut to fit, and returns `text`:
 * "waiting: needs 3 grid capacity, 1 free; second in line". */
RM_API const char *rm_explain(rm_encounter *fight, rm_id enemy, char *text, size_t size);

/* ---- Difficulty ---- */

/* How one player comes to a fight. */
typedef struct rm_member {
    size_t size;
    double strength;     /* Their part of `party`. Default: an equal part. */
    double start_health; /* As a share of their maximum. Default: unknown, which counts as 1. */
    const rm_fact *context;
    size_t context_count;
} rm_member;

/* A fight that was not staged here. For co-op, report each player with the whole party and its
 * size. */
typedef struct rm_result {
    size_t size;
    const char *id; /* It counts once for each player. By default the SDK makes one up. */
    const char *player;
    const char *enemies; /* such as "brute:2+sniper" */
    double party;        /* The sum of the players' strengths. Default 1. */
    double difficulty;   /* Damage taken over maximum health, from 0 to 1. */
    rm_outcome outcome;
    bool against_bot;          /* A squad battle, */
    double bot_strength;       /* and what rm_decide was given for it. */
    const char *stage, *label; /* As in rm_encounter_options. */
    uint32_t party_size;       /* How many fought, up to 16. Default 1. */
    int64_t played_at_s;       /* Unix time, for a fight from the past. Default: when it arrives. */
    const rm_member *member;   /* This player. */
} rm_result;

typedef struct rm_question {
    size_t size;
    const char *const *players;
    size_t player_count;
    const char *enemies;
    double party;
    const char *stage; /* Default "default". */
    /* Up to 16, in the order of `players`; any beyond those are strangers. If one has a strength,
     * `party` is the sum of theirs, with 1 for each player who has none. */
    const rm_member *members;
    size_t member_count;
} rm_question;

typedef struct rm_wish {
    size_t size;
    const char *const *players;
    size_t player_count;
    double party;
    double target;           /* The difficulty wanted, from 0 to 1; */
    const char *target_name; /* or one of the rulebook's, such as "hard". */
    uint64_t seed;
    const char *const *allowed; /* Enemy types, or their tags. Default: all. */
    size_t allowed_count;
    /* In these two, a level is that of all the enemies of that type. */
    const char *required; /* A group that it must include. */
    const char *limits;   /* A group: at most this many of each type named. */
    uint32_t max_enemies; /* Default 12. */

    const rm_map *map; /* Asks for spawn points too, that can be walked to from the party. */
    rm_vec3 party_position;
    float nearest, furthest; /* The band of distances from there. `furthest` has no default. */

    const char *stage; /* These three are as in rm_question. */
    const rm_member *members;
    size_t member_count;
    bool for_weakest;       /* The target is for whoever the group costs most, not for the mean. */
    double max_wipe_chance; /* It comes before the target. Default: no cap. */

    const char *const *excluded; /* Enemy types, or their tags, that it must not have. */
    size_t excluded_count;
    uint32_t max_kinds;            /* The most enemy types. Default: any number. */
    uint32_t min_level, max_level; /* The window for its enemies' levels. Default: any. */
    bool mix_families;             /* By default, tagged enemies keep to one family. */
    const char *template_name;     /* One of the rulebook's templates, for it to fill. */

    const rm_vec3 *hidden_from; /* With a map: up to 16 positions that must see no spawn point. */
    size_t hidden_from_count;
    float pack_radius; /* With a map: the points keep within this of one. Default: they scatter. */
} rm_wish;

typedef enum rm_profile_action {
    RM_PROFILE_READ,
    RM_PROFILE_PIN, /* from their next fight on, no DDA and no learning */
    RM_PROFILE_UNPIN,
    RM_PROFILE_RESET, /* forgets what was learned, but keeps the log and the pin */
    RM_PROFILE_ERASE  /* forgets the player */
} rm_profile_action;

/* Each is queued, and sent again until answered by an event. `request` may be NULL. */
RM_API rm_status rm_report(rm_client *client, const rm_result *result, rm_request_id *request);
RM_API rm_status rm_predict(rm_client *client, const rm_question *question, rm_request_id *request);
RM_API rm_status rm_generate(rm_client *client, const rm_wish *wish, rm_request_id *request);
RM_API rm_status rm_ask_profile(rm_client *client, const char *player, rm_profile_action action,
                                rm_request_id *request);

/* ---- Unsent results ---- */

/* Queues the results that this file holds, and from now on keeps every unrecorded result in it, so
 * that they outlast an exit or a crash. The path is UTF-8, and a missing file is made. It waits for
 * the disk; later, rm_close and rm_report do so once in some hundreds of results.
 * RM_ERROR_INVALID: the file is damaged, foreign or from a newer SDK, and is left as it was. The
 * results before the damage are queued all the same. */
RM_API rm_status rm_keep_results(rm_client *client, const char *path);

/* The same as bytes, for a game's own save. Returns their size, and writes them only if they fit.
 * The results stay queued. */
RM_API size_t rm_save_results(const rm_client *client, void *bytes, size_t room);

/* Queues them again, even past max_requests; on an error, none. Each is recorded once, however
 * often it is restored. A size of 0 means no results. */
RM_API rm_status rm_restore_results(rm_client *client, const void *bytes, size_t size);

/* ---- Squad battles ---- */

typedef struct rm_unit {
    size_t size;
    rm_id id;
    uint32_t side; /* 0 or 1. */
    /* 2, 4 and 6 are the front row, with 1, 3 and 5 behind. A heavy unit fills both of a pair. */
    uint32_t place;
    uint32_t level;         /* Default 1. */
    const char *type;       /* A unit of the rulebook. */
    const char *faction;    /* Default: none. */
    double experience;      /* Adds levels, at the rulebook's rate. */
    double durability_lost; /* All of it means destroyed. */
    double energy_lost;
    /* If any of these is set, they all replace the rulebook's, bonuses included. */
    double durability, energy, attack, defence, speed, recovery;
} rm_unit;

typedef struct rm_battle {
    size_t size;
    const rm_unit *units; /* Both sides. Faster units move first, and equals in this order. */
    size_t unit_count;
    rm_id mover;   /* Whose turn it is. Default: the fastest that stands. */
    uint32_t turn; /* How many actions have been taken. */
    uint64_t seed; /* One serves a whole battle. */
} rm_battle;

/* What is expected to happen to one unit. */
typedef struct rm_effect {
    rm_id unit;
    bool destroyed;
    double durability_change, energy_change;
    double durability_lost, energy_lost; /* its rm_unit's, afterwards */
} rm_effect;

typedef struct rm_action {
    const char *method;
    rm_id target;      /* 0 if it is shared among all in reach */
    rm_id next_mover;  /* 0 if it wins the battle */
    double experience; /* if it wins: for each unit of the mover's side */
    double score;
    const rm_effect *const *effects;
    size_t effect_count;
} rm_action;

/* A unit as the rulebook and its bonuses make it, unhurt. */
typedef struct rm_sheet {
    rm_id unit;
    double cost;
    double durability, energy, attack, defence, speed, recovery;
} rm_sheet;

typedef enum rm_bot {
    RM_BOT_RANDOM,
    RM_BOT_CLONALG,
    RM_BOT_LOOKAHEAD
} rm_bot;

struct rm_decision {
    const rm_action *const *actions; /* every legal one: the choice, then the runners-up */
    size_t action_count;
    rm_bot bot; /* that chose */
    bool draw;  /* the turn limit is reached, and there are no actions */
    rm_id mover;
    const rm_sheet *const *sheets; /* one for each unit, in the order of their turns */
    size_t sheet_count;
};

/* The strengths of the three bots. One in between mixes its neighbours. */
#define RM_STRENGTH_RANDOM 0.0
#define RM_STRENGTH_CLONALG 0.5
#define RM_STRENGTH_LOOKAHEAD 1.0

/* Asks what the mover should do. It is queued as rm_predict is. */
RM_API rm_status rm_decide(rm_client *client, const rm_battle *battle, double strength,
                           rm_request_id *request);

#ifdef __cplusplus
}
#endif

#endif
