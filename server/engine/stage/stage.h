/* The stage manager: who may attack whom now, with what, and where the others stand.
 *
 * A frame is stage_begin_frame, the game's news (events.h), then stage_allocate. Afterwards each
 * actor whose `order_changed` is set has an order to send. */
#pragma once

#include <stddef.h>

#include "engine/enemy_type.h"
#include "engine/nav/grid.h"
#include "engine/stage/order.h"

enum {
    MAX_PLAYERS = 16,
    MAX_ENEMIES = 1024,
    NOBODY = -1,
};

/* An index into stage.players, or NOBODY. It lasts until that player leaves. */
typedef int16_t player_index;

/* The values are the protocol's. */
enum ONE_BYTE request {
    REQUEST_NONE, /* a type with an aggro radius or a brain decides for itself */
    REQUEST_ATTACK,
    REQUEST_PURSUE,
    REQUEST_WITHDRAW,
};

/* Where an enemy stands, as seen from its target. */
enum ONE_BYTE area {
    AREA_MELEE,
    AREA_RANGED,
    AREA_BUFFER,
    AREA_PURSUIT,
};

enum ONE_BYTE claim {
    CLAIM_NONE,
    CLAIM_HELD,
    CLAIM_RECALLED,     /* taken back, but the game may not know yet */
    CLAIM_UNDER_REVIEW, /* within one allocation, while rights are dealt again */
};

struct body {
    struct vec2 position;
    float height;
    float facing; /* radians anticlockwise from +x */
    float health;
};

struct right {
    enum claim claim;
    player_index player;
    int16_t threshold;
    uint32_t recalled_in; /* frame */
    float closest_m;      /* its nearest approach since it last swung */
    game_ms granted_at;
    game_ms busy_at; /* when it last used the right, or had good cause not to */
    game_ms let_ticket_expire_at;
};

struct ticket {
    enum claim claim;
    player_index player;
    int16_t attack; /* index into the type's attacks */
    uint32_t id;
    uint32_t recalled_in;
    int global_cooldown_ms;
    int warning_ms;
    game_ms not_before;
};

struct swing {
    uint32_t ticket;     /* 0 when it is not swinging */
    player_index player; /* NOBODY once the target has left */
    int16_t attack;
    game_ms started_at; /* outlasts the swing */
};

struct chase {
    float width_m; /* of its own pursuit ring */
    int elapsed_ms;
};

/* The player who has hurt an enemy most of late. */
struct threat {
    player_index player;
    float share; /* of the enemy's health, less what others have dealt */
    game_ms hurt_at;
};

/* A player whom an enemy must, or cannot, go for. */
struct timed_target {
    player_index player;
    game_ms until;
};

/* An enemy's entry in the stage's map of places. */
struct pin {
    int16_t list; /* or NO_LIST */
    int16_t next; /* the index of the next enemy in that list */
};

struct enemy {
    uint32_t id;
    struct body body;
    const struct enemy_type *type;
    struct vec2 home;
    game_ms stunned_until;
    struct timed_target taunt, unreachable;
    struct threat threat;
    player_index requested_target;
    enum request request;
    enum area area;

    /* What its brain asks for, while the game asks nothing. */
    bool wants_to_attack; /* to attack */
    bool has_post;        /* a place of its own, in place of a slot */
    player_index quarry;
    struct agent *agent; /* the encounter's; the stage never looks inside */

    bool engaged; /* in the fight, which means that it has a target */
    bool in_view;
    bool wants_right;   /* and nothing but room stands in the way */
    bool tried_seating; /* and found no slot, in this frame */
    bool order_changed, must_resend;
    enum role role;
    enum reason reason;
    player_index target;
    int16_t slot, in_line;
    uint16_t first_cooldown; /* in the stage's */
    struct pin pin;
    float gap_m;        /* between its edge and its target's */
    struct vec2 offset; /* of its slot, from the target */
    struct chase chase;
    game_ms targeted_at, waiting_since, resting_until, saw_target_at;

    struct right right;
    struct ticket ticket;
    struct swing swing;
    uint32_t stopped_swing;

    struct order order;
};

/* One skill's global cooldown against one player. */
struct skill_clock {
    const struct attack *skill;
    game_ms ready_at;
    bool ticket_out;
};

struct slot_set {
    uint64_t bits[MAX_SLOTS / 64];
};

struct player {
    uint32_t id; /* 0 marks a vacancy */
    struct body body;
    bool health_known;
    float max_health;
    float radius_m;
    float view_cosine; /* of half the field of view */
    float damage_taken;

    double skill;
    bool pinned; /* DDA leaves the capacities alone */
    struct capacities starting, capacity;
    game_ms quiet_since, eased_at;

    struct capacities load; /* counted against the player, with what is being handed over */
    int thresholds;         /* the sum of the holders' */
    int attackers, followers, tickets_out;
    bool changed;         /* an enemy joined, changed ring or died */
    bool holders_changed; /* thresholds are out of date */
    game_ms attacked_at;

    struct slot_set taken, blocked;
    bool has_blocked;
    struct vec2 blocked_around;
    game_ms blocked_at;
    struct skill_clock *clocks;
    size_t clock_count, clock_capacity;

    struct player_order order;
    bool order_changed;
};

struct departure {
    uint32_t id;
    game_ms at;
};

/* Lists of enemies by where their places lie. It is drawn afresh in each allocation, if there
 * are enough enemies to be worth it. */
struct place_map {
    int16_t *lists; /* the first of each: as many as there are enemies, and one for the large */
    size_t list_capacity;
    float small_radius_m, cell_m;
};

struct stage {
    const struct stage_profile *profile;
    const struct policy_settings *settings;
    const struct grid *grid; /* NULL on open ground */
    bool withholds_tickets;  /* since blows are struck in turns */
    game_ms now;
    int64_t elapsed_ms; /* since the last frame */
    uint32_t frame, acknowledged, last_ticket;

    struct player *players;
    size_t player_count, player_capacity; /* vacancies included */
    struct enemy *enemies;                /* sorted by id */
    size_t enemy_count, enemy_capacity;
    uint16_t *line; /* every enemy's index, in the order in which requests are heard */
    size_t line_capacity;
    game_ms *cooldowns; /* when each attack of each enemy is ready again */
    size_t cooldown_count, cooldown_capacity;
    struct place_map map;
    struct departure *departures; /* oldest first */
    size_t departure_count, departure_capacity;

    struct capacities party_load;
};

/* No enemy may be added or removed meanwhile. */
#define FOR_EACH_ENEMY(name, stage)                                                  \
    for (struct enemy *name = (stage)->enemies, *name##_end = end_of_enemies(stage); \
         name != name##_end; name++)
#define FOR_EACH_PLAYER(name, stage) \
    for (struct player *name = next_player(stage, NULL); name; name = next_player(stage, name))

static inline struct enemy *end_of_enemies(const struct stage *stage)
{
    return stage->enemies ? stage->enemies + stage->enemy_count : NULL;
}

static inline struct player *next_player(const struct stage *stage, const struct player *after)
{
    for (size_t i = after ? (size_t)(after - stage->players) + 1 : 0; i < stage->player_count; i++)
        if (stage->players[i].id != 0)
            return &stage->players[i];
    return NULL;
}

static inline player_index index_of(const struct stage *stage, const struct player *player)
{
    return (player_index)(player - stage->players);
}

static inline int grid_weight(const struct enemy *enemy)
{
    return enemy->type->outside_budget ? 0 : enemy->type->grid_weight;
}

void stage_init(struct stage *stage, const struct stage_profile *profile, enum policy policy);
void stage_free(struct stage *stage);

/* `acknowledged` is the last frame whose orders the game has applied. */
void stage_begin_frame(struct stage *stage, game_ms now, uint32_t acknowledged);
void stage_allocate(struct stage *stage);

/* Whom an enemy goes for on the game's request or by its aggro radius; or NOBODY. */
player_index stage_intended_target(const struct stage *stage, const struct enemy *enemy);
