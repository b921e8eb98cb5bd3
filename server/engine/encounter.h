/* One fight. This is the engine's API: a definition opens an encounter, each frame gives orders,
 * and view.h shows how things stand. Equal input gives equal orders on every machine.
 *
 * Input is checked here, so any values may be passed. The engine keeps no pointer into it. */
#pragma once

#include "engine/frame.h"
#include "engine/nav/spawns.h"
#include "engine/orders.h"
#include "engine/rulebook.h"

struct encounter;

struct cooldown {
    const char *attack;
    game_ms ends_ms;
};

struct lingering {
    uint32_t weight;
    game_ms ends_ms;
};

/* What a game knows of a player or enemy whose fight it resumes. */
struct resumed_player {
    uint32_t id;
    float damage_taken;
    const struct player_order *order; /* the last, or NULL */
    double grid_total, attack_total;  /* each capacity, times the time for which it held */
    double tempo_total;               /* likewise */
    game_ms counted_ms;
    LIST(struct cooldown) global_cooldowns;
    LIST(struct lingering) lingering;
};

struct resumed_enemy {
    const struct event *spawn, *request; /* the request may be NULL */
    const struct enemy_order *order;     /* the last, or NULL */
    const struct resumed_swing {
        const char *attack;
        uint32_t target, ticket; /* the ticket is 0 if the swing has ended */
        game_ms started_ms;
        bool reported;
    } * last_swing; /* or NULL */
    LIST(struct cooldown) cooldowns;
    game_ms stunned_until_ms;
};

struct resume {
    game_ms time_ms, duration_ms;
    uint32_t last_ticket;
    const char *departed; /* the enemies that have despawned, as a group */
    LIST(struct event) cells, allies;
    LIST(struct resumed_player) players;
    LIST(struct resumed_enemy) enemies;
    LIST(struct memory) memories;
};

struct definition {
    const char *stage, *policy; /* empty for the default stage, and for the stage's own policy */
    bool fixed;                 /* every player has the stage's own capacities throughout */
    bool turn_based, continuous;
    double target;     /* the difficulty that it is meant to have, or 0 */
    uint32_t revision; /* of the replies that the client reads, up to NEWEST_REVISION */
    uint64_t seed;
    const struct map_source *map; /* NULL for open ground */
    LIST(struct entrant) players;
    const struct resume *resume; /* NULL for a new fight */
};

/* NULL, with the refusal filled in, if it cannot be opened. Bad parts of a resume are skipped. */
struct encounter *encounter_open(struct rulebook *rules, const struct definition *definition,
                                 struct skipped *skipped, struct refusal *refusal);
void encounter_free(struct encounter *encounter);

/* A refused frame changes nothing. `rules` are the encounter's own, or later ones that have been
 * through rulebook_inherit. The orders last until the next call on the encounter. */
bool encounter_step(struct encounter *encounter, struct rulebook *rules, const struct frame *frame,
                    struct orders *orders, struct refusal *refusal);

struct ending {
    enum outcome outcome;
    LIST(struct stated_difficulty {
        uint32_t player;
        double difficulty;
    })
    difficulties;            /* the game's own figures, in place of the telemetry's */
    LIST(uint32_t) detailed; /* the players of whom the game has more to say */
};

/* Fills in all but the id, the label, and the players' contexts and harms. `fight->players` must
 * have room for MAX_PLAYERS, and gets none if there is nothing to learn from. `fight->enemies`
 * stays the encounter's own. */
bool encounter_result(const struct encounter *encounter, const struct ending *ending,
                      struct fight_result *fight, struct refusal *refusal);

/* What the director wants of a wave, as things stand. It points into the encounter. */
struct wave {
    const struct stage_profile *stage; /* with the director's settings */
    const struct grid *map;            /* NULL on open ground */
    struct spawn_band band;
};

bool encounter_wave(const struct encounter *encounter, struct wave *wave, struct refusal *refusal);

/* Whether opening it afresh under its present rules would give another stage, map or type. */
bool encounter_is_outdated(const struct encounter *encounter);

/* About how much memory it has taken, and how much work its actors add to any frame. */
size_t encounter_bytes(const struct encounter *encounter);
size_t encounter_effort(const struct encounter *encounter);

/* Thousands of encounters do not fit in the cache. This starts fetching the two whose frames are
 * likely to come next. The second may be NULL. */
void encounter_prefetch(const struct encounter *next, const struct encounter *after_that);
