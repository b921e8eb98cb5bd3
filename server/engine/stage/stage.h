/* The stage manager: who may attack whom now, with what, and where the others stand.
 *
 * A frame is stage_begin_frame, the game's events (events.h), then stage_allocate. Afterwards each
 * enemy whose `sent.changed` is set, and each player whose `order_changed` is, has a new order.
 * Whoever sends it clears the flag.
 *
 * A survey is a frame that runs every step. Under the older policies all are, but for interim ones.
 * Under `lively` a few a second are, and any in which something unusual happens. */
#pragma once

#include <assert.h>

#include "engine/nav/ground.h"
#include "engine/stage/target.h"

enum {
    MAX_TARGETS = MAX_PLAYERS + MAX_ALLIES
};

enum {
    BODY_SIZES = 4
};

struct listing {
    uint32_t id;
    uint16_t index; /* in stage.enemies */
};

struct departure {
    uint32_t id;
    uint32_t number; /* counting all the stage's departures */
    game_ms at;
};

/* Lists of enemies by where their slots lie. It is drawn afresh in each allocation, if there
 * are enough enemies to be worth it. */
struct position_map {
    int16_t *lists; /* the first of each, and as many as there are enemies */
    size_t list_capacity;
    float largest_m[BODY_SIZES]; /* the largest radius of each size, or negative for none */
};

/* The passes over the enemies whose work is limited: see pass.h. */
enum pass_kind {
    PASS_THOUGHTS,
    PASS_ALERTS,
    PASS_SIGHT,
    PASS_RIGHTS,
    PASS_STAYING,
    PASS_POSTS,
    PASS_JAMS,
    PASS_TAKEN_SLOTS,
    PASS_QUEUE,
    PASS_MISSING_SLOTS,
    PASS_SUPPORT,
    PASS_DETOURS,
    PASS_LOOKOUT,
    PASS_KINDS,
};

/* What the players have done to the enemies in the fight, in this frame: steering.c. */
struct progress {
    double health;
    int fallen_weight;
};

/* How much a frame has to decide. Each includes those before it. */
enum ONE_BYTE due {
    DUE_NOTHING,
    DUE_TICKETS, /* a swing has begun or ended, or a ticket is back */
    DUE_RIGHTS,  /* a right is back, and the line moves up */
    DUE_SURVEY,  /* everything, from where everyone now is */
};

struct stage {
    const struct stage_profile *profile;
    const struct policy_settings *settings;
    struct terrain *terrain; /* NULL on open ground */
    bool withholds_tickets;  /* since blows are struck in turns */
    bool continuous;
    double target; /* the difficulty that DDA steers towards, or 0 */
    struct progress progress;
    uint64_t seed;
    uint32_t revision; /* from 1 on, the game understands support attacks */
    game_ms now;
    int64_t frame_ms;   /* since the last frame */
    int64_t elapsed_ms; /* since the last survey before this frame */
    game_ms surveyed_at, sampled_at;
    enum due due;
    bool is_late; /* as of the last sample, the link was slow, so there is less time to spare */
    bool samples; /* this survey measures motion, and asks the costlier questions */
    uint32_t frame, acknowledged, last_ticket;
    uint32_t surveys;
    uint32_t struck_in;   /* the last frame that told of a blow on an enemy */
    uint32_t reported_in; /* the last frame that told of an attack with no ticket */
    bool has_alerts, has_supporters, has_recalls; /* so that most frames can skip those steps */
    size_t work; /* done in this frame; 1 is about a slot tried, or a cell that a line crosses */
    uint16_t resumes_at[PASS_KINDS];

    struct target *targets;
    size_t target_count, target_capacity; /* vacancies included */
    struct enemy *enemies;                /* sorted by id, unless `roster_changed` */
    size_t enemy_count, enemy_capacity;
    bool roster_changed;    /* until stage_order_enemies */
    struct listing *roster; /* of every enemy, always sorted by id */
    size_t roster_capacity;
    uint16_t *line; /* every enemy's index, in the order in which requests are heard */
    size_t line_capacity;
    /* Of the line, those with a right, a ticket, a swing or a support attack. Swings and tickets
     * concern nobody else, so a frame that brings only those need not read the rest. */
    uint16_t *attackers;
    size_t attacker_count, attacker_capacity;
    game_ms *cooldowns; /* a row for each enemy, which has its threats too: see rows.h */
    size_t cooldowns_per_row, threats_per_row, cooldown_capacity;
    struct position_map map;
    struct boxes *boxes;          /* only during an allocation: see nearby.h */
    struct departure *departures; /* sorted by id */
    size_t departure_count, departure_capacity;
    uint32_t last_departure;

    struct capacities party_load;
};

/* No enemy may be added or removed meanwhile. */
#define FOR_EACH_ENEMY(name, stage)                                                  \
    for (struct enemy *name = (stage)->enemies, *name##_end = end_of_enemies(stage); \
         name != name##_end; name++)
#define FOR_EACH_ATTACKER(name, stage) \
    size_t name##_rank = 0;            \
    for (struct enemy * name; (name = attacker_at(stage, name##_rank)); name##_rank++)
#define FOR_EACH_TARGET(name, stage)                                          \
    for (struct target *name = skip_vacancies(stage, (stage)->targets); name; \
         name = skip_vacancies(stage, name + 1))
#define FOR_EACH_PLAYER(name, stage)                                          \
    for (struct target *name = skip_to_player(stage, (stage)->targets); name; \
         name = skip_to_player(stage, name + 1))

static inline struct enemy *end_of_enemies(const struct stage *stage)
{
    return stage->enemies ? stage->enemies + stage->enemy_count : NULL;
}

static inline struct enemy *attacker_at(const struct stage *stage, size_t rank)
{
    return rank < stage->attacker_count ? &stage->enemies[stage->attackers[rank]] : NULL;
}

static inline struct target *skip_vacancies(const struct stage *stage, struct target *target)
{
    for (; target && target != stage->targets + stage->target_count; target++)
        if (target->id != 0)
            return target;
    return NULL;
}

static inline struct target *skip_to_player(const struct stage *stage, struct target *target)
{
    for (; target && target != stage->targets + stage->target_count; target++)
        if (target->player)
            return target;
    return NULL;
}

/* NULL gives NOBODY, and NOBODY gives the id 0. */
static inline target_index index_of(const struct stage *stage, const struct target *target)
{
    return (target_index)(target ? target - stage->targets : NOBODY);
}

static inline uint32_t id_of(const struct stage *stage, target_index target)
{
    return target == NOBODY ? 0 : stage->targets[target].id;
}

static inline bool is_standing(const struct stage *stage, target_index target)
{
    return target != NOBODY && !is_down(&stage->targets[target].body);
}

_Static_assert(MAX_TARGETS <= 64, "each target has a bit");

static inline uint64_t target_bit(target_index target)
{
    return target == NOBODY ? 0 : UINT64_C(1) << target;
}

static inline size_t row_width(size_t cooldowns, size_t threats)
{
    return cooldowns + threats * (sizeof(struct threat) / sizeof(game_ms));
}

/* When each attack is ready again, by its index in the enemy's type. */
static inline game_ms *cooldowns_of(const struct stage *stage, const struct enemy *enemy)
{
    return &stage->cooldowns[(size_t)(enemy - stage->enemies) *
                             row_width(stage->cooldowns_per_row, stage->threats_per_row)];
}

/* By the index of the target. An entry with no share is empty. */
static inline struct threat *threats_of(const struct stage *stage, const struct enemy *enemy)
{
    return (struct threat *)(cooldowns_of(stage, enemy) + stage->cooldowns_per_row);
}

static inline struct mover mover_of(const struct stage *stage, const struct enemy *enemy)
{
    return (struct mover){enemy->stats.radius_m, enemy->stats.flies, stage->settings->real_widths};
}

static inline bool has_open_walk(const struct stage *stage, const struct enemy *enemy,
                                 struct vec2 from, struct vec2 to)
{
    return !stage->terrain || (ground_fits(stage->terrain, to, mover_of(stage, enemy)) &&
                               ground_can_walk(stage->terrain, from, to, mover_of(stage, enemy)));
}

/* An ally's owner, or else the target itself. */
static inline struct target *owner_of(const struct stage *stage, target_index target)
{
    return &stage->targets[stage->targets[target].owner];
}

static inline struct budget *budget_of(const struct stage *stage, target_index target)
{
    return &owner_of(stage, target)->budget;
}

void stage_init(struct stage *stage, const struct stage_profile *profile, enum policy policy);
void stage_free(struct stage *stage);

/* It also counts the frame among the surveys, once it becomes one. */
static inline void make_due(struct stage *stage, enum due due)
{
    if (due <= stage->due)
        return;
    stage->due = due;
    stage->surveys += due == DUE_SURVEY;
}

/* `acknowledged` is the last frame whose orders the game has applied. An `interim` frame brings no
 * positions, so it is a survey only if something makes that due. */
void stage_begin_frame(struct stage *stage, game_ms now, uint32_t acknowledged, bool interim);
void stage_allocate(struct stage *stage);

/* How far from its slot, post or home an enemy may stop. */
float stage_arrival_radius(const struct stage *stage, const struct enemy *enemy);

/* False if the ring that an enemy attacks from is empty, and the map leaves it no slot there. */
bool stage_has_room_to_attack(const struct stage *stage, const struct enemy *enemy);

/* Whom an enemy goes for on the game's request or by its aggro radius; or NOBODY. */
target_index stage_intended_target(const struct stage *stage, const struct enemy *enemy);
