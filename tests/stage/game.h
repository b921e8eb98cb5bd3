/* A model game that sees its orders late, and keeps the client's side of the hand-over.
 * It judges by what it has been told, never by the stage's own state. */
#pragma once

#include "engine/random.h"
#include "engine/rulebook.h"
#include "engine/stage/events.h"
#include "engine/stage/roster.h"
#include "support/suite.h"

enum {
    MOST_HEROES = 4,
    MOST_FOES = 24,
    MOST_SKILLS = 8,
    MOST_REPLIES = 32,
};

struct hero {
    uint32_t id; /* 0 marks a vacancy */
    struct vec2 position, velocity;
    uint32_t fell_in; /* frame */
    struct capacities capacity;
    game_ms attacked_at, skill_ready_at[MOST_SKILLS];
};

struct foe {
    uint32_t id; /* 0 marks a vacancy */
    const struct enemy_type *type;
    struct vec2 position;
    uint32_t disarmed_in; /* frame */
    struct order order;
    struct ticket ticket;
    uint32_t used_ticket;
    const struct attack *swing; /* NULL at rest */
    uint32_t swing_target;
    game_ms swung_at, ready_at[MAX_ATTACKS];
};

/* Indexed as the game's actors are. An id of 0 means no change. */
struct reply {
    game_ms due_at;
    struct {
        uint32_t id;
        struct order order;
        struct ticket ticket;
    } foes[MOST_FOES];
    struct {
        uint32_t id;
        struct capacities capacity;
    } heroes[MOST_HEROES];
};

struct game {
    uint32_t seed;
    struct random random;
    struct rulebook *rules;
    struct stage stage;
    int longest_delay_ms;
    uint32_t last_id, applied;
    struct hero heroes[MOST_HEROES];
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
#define require(game, condition) \
    ((condition)                 \
         ? (void)0               \
         : ck_abort_msg("seed %u, frame %u: %s", (game)->seed, (game)->stage.frame, #condition))

/* Events go to the stage between these two. */
void game_begin_frame(struct game *game, int elapsed_ms);
void game_end_frame(struct game *game);

void game_disarm(struct game *game, struct foe *foe);
void game_drop_rights_on(struct game *game, struct hero *hero);

/* audit.c */
void audit_loads(struct game *game);
void audit_stage(const struct game *game);
