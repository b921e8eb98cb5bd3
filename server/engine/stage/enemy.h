/* An enemy, in parts by who writes each. Within a frame, data flows from the first to the last. */
#pragma once

#include "engine/stage/bearing.h"

enum {
    NOBODY = -1
};

/* An index into stage.targets, or NOBODY. It lasts until that target leaves, and then roster.c
 * clears every copy. */
typedef int16_t target_index;

/* From a frame's columns. */
struct body {
    struct vec2 position;
    float height;
    float facing; /* radians anticlockwise from +x */
    float health;
};

/* The values are the protocol's. */
enum ONE_BYTE request {
    REQUEST_NONE, /* a type with an aggro radius or a brain decides for itself */
    REQUEST_ATTACK,
    REQUEST_PURSUE,
    REQUEST_WITHDRAW,
};

/* A target that an enemy must, or cannot, go for until some time. Packed, as each has two. */
struct __attribute__((packed, aligned(2))) timed_target {
    target_index target;
    game_ms until;
};

/* What one target has done to an enemy: threat.c. */
struct threat {
    target_index target;
    float share; /* of the enemy's health; with no table, less what others have dealt */
    game_ms hurt_at;
};

/* From the game's events: events.c. */
struct reported {
    struct vec2 home;
    game_ms stunned_until;
    game_ms declines_until; /* some attack */
    game_ms struck_at;
    struct threat threat;
    struct timed_target taunt, unreachable;
    uint64_t also_unreachable; /* a bit for each target that `unreachable` named before */
    game_ms also_unreachable_until;
    uint64_t no_way; /* a bit for each target that the map keeps it from: reach.c */
    target_index requested_target;
    enum request request;
    attack_set disabled;
    bool rethinks; /* its target, in this frame, since the game has changed its threat */
    int16_t level; /* 0 for its type's own */
};

/* From its type, at its spawn and at a reload: roster.c. */
struct enemy_stats {
    float max_health, radius_m;
    float reach_m;       /* of its shortest attack */
    float damage_factor; /* for its level */
    int16_t grid_weight; /* 0 outside the budget */
    bool outside_budget, melee, flies, is_static;
    bool has_conditions; /* on its attacks or its movement, that a choice by weight would ignore */
};

/* From its brain, while the game asks nothing of it: brain/. */
struct wants {
    bool attack;
    bool has_post; /* a position of its own, in place of a slot */
    target_index quarry;
};

/* Where an enemy stands, as seen from its target. */
enum ONE_BYTE area {
    AREA_MELEE,
    AREA_RANGED,
    AREA_BUFFER,
    AREA_PURSUIT,
};

struct chase {
    float width_m; /* of its own pursuit ring */
    int elapsed_ms;
};

/* How it stands towards its target: engagement.c. */
struct tracked {
    bool engaged;     /* in the fight, which means that it has a target */
    bool in_view;     /* of its target */
    bool wants_right; /* and nothing but room stands in the way */
    enum area area;
    target_index alerts_to;  /* it is about to call its neighbours to fight this target */
    target_index alerted_to; /* a neighbour has called it; a brain clears this on hearing */
    float gap_m;             /* between its edge and its target's */
    struct chase chase;
    game_ms resting_until, saw_target_at;
};

/* Why an enemy stays out of the fight. */
enum ONE_BYTE absence {
    ABSENCE_NONE,
    ABSENCE_HOMEWARD, /* it has leashed */
    ABSENCE_CUT_OFF,  /* by height, or by the map */
    ABSENCE_TOLD,     /* by the game, that it has no way */
};

/* giving_up.c. An enemy is stranded while it can neither get to its target nor hit them. */
struct giving_up {
    game_ms since; /* it has been absent, or else stranded; or LONG_AGO */
    game_ms stranded_at;
    game_ms checks_at;       /* whether it is getting home, or the game's report has run out */
    struct vec2 mark;        /* for that check: where it was, or where its targets were */
    float closest_m, height; /* its gap and its own height, when it last made headway */
    enum absence absence;
};

#define NOT_GIVING_UP ((struct giving_up){.since = LONG_AGO, .checks_at = LONG_AGO})

/* How it has been moving, as of the last sample. */
struct motion {
    game_ms seen_at;
    struct vec2 position;
    float gap_m;
    float speed_mps;   /* its recent best; 0 until it has moved */
    float closing_mps; /* on its target */
    bool known;
};

/* From where it fights: stance.c. All but its motion is 0 unless it `chooses` by distance. */
struct stance {
    bool chooses;
    bool can_strike;     /* some attack would land from where it is */
    bool stands;         /* it holds its ground, with no slot and no route */
    attack_set usable;   /* on a foe: they suit its health, and the player's whole capacity */
    attack_set in_range; /* of those */
    attack_set support;  /* its other attacks, if it has a use for them */
    float nearest_m, furthest_m; /* the gaps between which it likes to be */
    float longest_m;             /* of the usable attacks' reaches */
    struct motion motion;
};

/* Whose turn it is among its attacks: repertoire.c. */
struct variety {
    int16_t credit[MAX_ATTACKS];
    uint32_t recent; /* four bits for each attack used, the latest lowest: its index, plus 1 */
};

/* An enemy's entry in the stage's position map. */
struct pin {
    int16_t list; /* or NO_LIST */
    int16_t next; /* the index of the next enemy in that list */
};

/* What the steps of an allocation gave it, beside a right and a ticket. */
struct given {
    enum role role;
    enum reason reason;
    bool found_no_slot; /* in this frame */
    target_index target;
    int16_t slot, in_line;
    struct pin pin;
    struct vec2 offset; /* of its slot, from the target */
    uint32_t stopped_swing;
    game_ms targeted_at, waiting_since;
    game_ms rank; /* in the line, as last sorted: the lowest goes first */
};

enum ONE_BYTE claim {
    CLAIM_NONE,
    CLAIM_HELD,
    CLAIM_RECALLED,     /* taken back, but the game may not know yet */
    CLAIM_UNDER_REVIEW, /* within one allocation, while rights are dealt again */
};

struct right {
    enum claim claim;
    target_index target;
    int16_t threshold;
    uint32_t recalled_in; /* frame */
    float closest_m;      /* its nearest approach since it last swung */
    game_ms granted_at;
    game_ms busy_at; /* when it last used the right, or had good cause not to */
    game_ms let_ticket_expire_at;
};

struct ticket {
    enum claim claim;
    attack_set rivals;   /* that it was chosen from, by frequency */
    target_index target; /* NOBODY for a support attack */
    int16_t attack;      /* index into the type's attacks */
    uint32_t id;
    uint32_t beneficiary; /* the enemy that a support attack is for */
    uint32_t recalled_in;
    int global_cooldown_ms;
    int warning_ms;
    game_ms not_before;
};

struct swing {
    uint32_t ticket;     /* 0 when it is not swinging */
    target_index target; /* NOBODY for a support attack, or once the target has left */
    int16_t attack;
    game_ms started_at;   /* outlasts the swing */
    uint32_t beneficiary; /* only to be shown; 0 if the swing was reported or resumed */
};

/* The stage's part of an enemy_order, small enough to compare in every frame. */
struct order {
    game_ms since;
    uint32_t target, ticket, stop; /* ids, or 0 */
    struct vec2 position, detour, post;
    int16_t slot; /* counted across the rings */
    int16_t threshold, in_line;
    enum role role;
    enum reason reason;
    bool stands, has_post, strolls;
};

struct memory_state {
    bool changed; /* since it was last sent */
    bool kept;    /* the game has one that is not empty */
};

/* What the game was last told: orders.c. Any step may raise the flags that ask for more. */
struct sent {
    struct order order;
    enum reason idle_reason; /* the order's if it has no target, or else REASON_NO_REQUEST */
    bool going_home;
    bool changed; /* the order, in this frame */
    bool must_resend, directions_changed;
    struct memory_state memory;
};

struct enemy {
    uint32_t id;
    struct body body;
    const struct enemy_type *type;
    struct reported reported;
    struct enemy_stats stats;
    struct wants wants;
    struct variety variety;
    struct agent *agent; /* or NULL; the stage never looks inside */
    struct tracked tracked;
    struct giving_up giving_up;
    struct stance stance;
    struct bearing bearing;
    struct given given;
    struct right right;
    struct ticket ticket;
    struct swing swing;
    game_ms swung_at_foe_at; /* a support attack since then leaves this alone */
    struct sent sent;
};

/* Call it on changing a field that encounter/memory.c lists. */
static inline void remember(struct enemy *enemy)
{
    enemy->sent.memory.changed = true;
}

static inline bool is_down(const struct body *body)
{
    return body->health <= 0;
}

static inline bool holds_right(const struct enemy *enemy)
{
    return enemy->right.claim == CLAIM_HELD;
}

static inline bool is_swinging(const struct enemy *enemy)
{
    return enemy->swing.ticket != 0;
}

static inline bool in_reach(const struct enemy *enemy)
{
    return enemy->stance.chooses ? enemy->stance.can_strike
                                 : enemy->tracked.gap_m <= enemy->stats.reach_m;
}
