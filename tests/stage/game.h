/* A model game that sees its orders late, and keeps the client's side of the hand-over.
 * It judges by what it has been told, never by the stage's own state. */
#pragma once

#include "engine/random.h"
#include "engine/rulebook.h"
#include "engine/stage/events.h"
#include "engine/stage/roster.h"
#include "support/suite.h"

enum {
    MOST_PLAYERS = 4,
    MOST_PETS = 4,
    MOST_HEROES = MOST_PLAYERS + MOST_PETS,
    MOST_FOES = 24,
    MOST_SKILLS = 12,
    MOST_FIRES = 64,
    MOST_REPLIES = 32,
    FULL_HEALTH = 100,
};

#define HERO_RADIUS_M 0.5F

/* An attack that lingers. */
struct fire {
    struct lingering lingering;
    bool scheduled;
};

/* A player, or their pet. */
struct hero {
    uint32_t id;        /* 0 marks a vacancy */
    struct hero *owner; /* a player's is themselves */
    struct vec2 position, velocity;
    float field_of_view;
    uint32_t fell_in; /* frame */

    /* Only a player has these. */
    struct player_order order;
    game_ms attacked_at, skill_ready_at[MOST_SKILLS];
    struct fire fires[MOST_FIRES];
};

struct foe {
    uint32_t id; /* 0 marks a vacancy */
    const struct enemy_type *type;
    int level;
    struct vec2 position;
    uint32_t disarmed_in, reported_in; /* frames */
    struct order order;
    struct ticket ticket;
    uint32_t used_ticket;
    attack_set disabled;

    const struct attack *swing; /* its latest, or NULL */
    uint32_t swing_ticket;      /* 0 at rest */
    uint32_t swing_target;
    bool swing_was_reported;
    game_ms swung_at, scheduled_at, struck_at; /* any attack; one with a ticket; and at a foe */
    game_ms ready_at[MAX_ATTACKS];
};

/* Indexed as the game's actors are. An id of 0 means no change. */
struct reply {
    game_ms due_at;
    struct {
        uint32_t id;
        struct order order;
        struct ticket ticket;
    } foes[MOST_FOES];
    struct player_order players[MOST_PLAYERS];
};

struct game {
    uint32_t seed;
    struct random random;
    struct rulebook *rules;
    enum policy policy;
    double target; /* to steer towards, or 0 */
    const char *const *types;
    uint32_t type_count;
    bool makes_every_call; /* or only those that the older policies' papers know of */
    struct stage stage;
    int shortest_delay_ms, longest_delay_ms;
    uint32_t last_id, last_ticket, applied;
    struct hero heroes[MOST_HEROES]; /* the players first */
    struct foe foes[MOST_FOES];
    struct reply replies[MOST_REPLIES]; /* by frame, in a ring */
};

#define FOR_EACH_HERO(name, game)                                                         \
    for (struct hero *name = (game)->heroes; name < (game)->heroes + MOST_HEROES; name++) \
        if (name->id != 0)
#define FOR_EACH_FOE(name, game)                                                   \
    for (struct foe *name = (game)->foes; name < (game)->foes + MOST_FOES; name++) \
        if (name->id != 0)

/* Unlike Check's own assertions, this costs nothing while it holds. */
#define require(game, condition)                                      \
    ((condition) ? (void)0                                            \
                 : ck_abort_msg("seed %u, %lld ms: %s", (game)->seed, \
                                (long long)(game)->stage.now, #condition))

static inline bool is_player(const struct hero *hero)
{
    return hero->owner == hero;
}

static inline const struct attack *offered_attack(const struct foe *foe)
{
    return foe->order.ticket > foe->used_ticket ? foe->type->attacks[foe->ticket.attack] : NULL;
}

/* Events go to the stage between these two. */
void game_begin_frame(struct game *game, int elapsed_ms);
void game_end_frame(struct game *game);

struct hero *game_hero(struct game *game, uint32_t id); /* or NULL */
void game_add_hero(struct game *game, const struct hero *hero);
void game_add_foe(struct game *game, const struct foe *foe, struct vec2 home);
void game_disarm(struct game *game, struct foe *foe);
void game_drop_rights_on(struct game *game, struct hero *hero);
void game_decline(struct game *game, struct foe *foe, game_ms until);
void game_report(struct game *game, struct foe *foe, int attack, struct hero *target);

/* game_resume.c. Between frames: loses the stage and the replies on their way, and starts another
 * from what the game knows. */
void game_resume(struct game *game);

/* trouble.c */
uint32_t roll(struct game *game, uint32_t sides);
void place_hero(struct game *game, struct hero *hero); /* it joins, if it is not there */
void despawn(struct game *game, struct foe *foe);
void make_trouble(struct game *game, uint32_t players);

/* audit.c */
void audit_loads(struct game *game);
void audit_stage(const struct game *game);
