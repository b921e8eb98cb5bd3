/* Many games and one daemon, with everything between them going wrong from one seed. */
#pragma once

#include <inttypes.h>
#include <ringmaster.h>

#include "engine/random.h"
#include "simulation/clock.h"
#include "simulation/host.h"
#include "support/suite.h"
#include "wire/transport.h"

enum {
    TICK_MS = 50,
    CLIENTS = 16,
    FIGHTS_AT_ONCE = 2,
    MAX_FIGHTS = 4096,
    ENEMIES = 6,
    MAX_FIRES = 4, /* more than the party's attack capacity allows */
    HEALTH = 64,   /* a blow takes 1 */
};

/* One direction of a link. */
struct lane {
    struct buffer bytes;
    uint64_t stalled_until_ms;
};

struct link {
    struct transport transport;
    struct world *world;
    struct connection *connection; /* the daemon's end, or NULL once that has closed */
    struct lane up, down;
    bool is_silent; /* it loses everything, and neither end is told */
};

struct puppet {
    rm_vec3 position;
    rm_attack swing; /* its target is 0 unless it swings at a foe, with a ticket */
    bool is_swinging;
    int32_t grid_weight;
    int64_t swing_ends_ms;

    const char *special; /* the attack that the game disables and declines, or NULL */
    bool is_disabled;
    int64_t declined_until_ms;
};

struct fire {
    rm_id owner; /* of whom it burns */
    int32_t weight;
    int64_t ends_ms;
};

struct fight {
    rm_encounter *encounter;
    int number;
    int64_t now_ms;
    rm_id players;
    bool is_lively; /* it has a pet, levels and healers, and the game overrules attacks */
    struct fire fires[MAX_FIRES];
    struct puppet enemies[ENEMIES];
    int blows, blows_to_end;
    int blows_taken[2];
};

struct game {
    struct link link;
    rm_client *client;
    struct fight fights[FIGHTS_AT_ONCE];
    int results, acknowledged, questions, answers;
};

/* What the record should say of one fight, whose number goes as its party strength. */
struct expectation {
    char rows[96];
};

struct world {
    uint64_t seed;
    struct random dice;
    bool is_stormy; /* faults strike, and new fights start */

    struct rulebook *rules;
    const char *store_path;
    struct host host; /* its service is NULL while the daemon is down */
    struct job *unanswered;
    uint64_t starts_at_ms, stops_at_ms, store_free_at_ms;

    struct game games[CLIENTS];
    struct expectation outcomes[MAX_FIGHTS];
    int fights;
    struct {
        int cuts, silences, stalls, crashes, stops, failed_commits, repeats, full_grids;
        int heals, fires, bitten_pets, declines, reports;
    } seen;
};

#define EXPECT(world, condition, ...)                                                              \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("SEED=%" PRIu64 ", at %" PRIu64 " ms: %s", (world)->seed, clock_now_ms(), \
                         format(__VA_ARGS__));                                                     \
    } while (0)

static inline bool one_in(struct world *world, uint32_t odds)
{
    return random_below(&world->dice, odds) == 0;
}

static inline bool fault_strikes(struct world *world, uint32_t odds)
{
    return world->is_stormy && one_in(world, odds);
}

static inline uint64_t some_time_within(struct world *world, uint32_t ms)
{
    return clock_now_ms() + random_below(&world->dice, ms);
}

/* link.c */
void link_init(struct link *link, struct world *world);
void link_tick(struct link *link);
void link_close_far_end(struct link *link);

/* daemon.c */
void daemon_tick(struct world *world);
void daemon_crash(struct world *world);

/* game.c */
void game_start(struct game *game, struct world *world);
void game_tick(struct game *game, struct world *world);
bool game_is_over(const struct game *game);
