/* Fights drawn at random, and played in the arena by scripted players. */
#pragma once

#include "engine/difficulty/fit.h"
#include "engine/rulebook.h"

enum {
    MAX_SPARRING_PARTY = 4,
    MAX_SPARRING_THREADS = 64,
};

struct sparring {
    const struct rulebook *rules; /* that the fights are drawn for */
    const struct rulebook *other; /* if not NULL, only what it has too is drawn */
    const char *stage;            /* NULL for each in turn */
    double health, damage;        /* of a player whose strength is 1 */
    int max_enemies, seed, fights, threads;
    struct baseline rough; /* from stats alone; sparring_begin makes it */
};

/* The flags that fill it in, with their defaults. The caller sets `fights`. */
struct sparring sparring_defaults(void);
/* clang-format off */
#define SPARRING_FLAGS(sparring) \
    {"health", "N", "of a player whose strength is 1 (default: 20)", \
     .real = &(sparring).health, .least = 1e-3, .most = 1e9}, \
    {"damage", "N", "that they deal each second (default: 1)", \
     .real = &(sparring).damage, .least = 1e-3, .most = 1e9}, \
    {"stage", "NAME", "the only stage to fight on (default: each)", .text = &(sparring).stage}, \
    {"max-enemies", "N", "in one fight (default: 12)", \
     .number = &(sparring).max_enemies, .least = 1, .most = MAX_ENEMIES}, \
    {"seed", "N", "(default: 1)", .number = &(sparring).seed, .most = 2e9}, \
    {"threads", "N", "(default: one for each core)", \
     .number = &(sparring).threads, .least = 1, .most = MAX_SPARRING_THREADS}
/* clang-format on */

/* All that is kept of a fight, since its number gives the rest. */
struct sparring_result {
    float difficulty; /* the mean over the players */
    bool wiped;
};

/* These say why they failed. Call sparring_end either way. */
bool sparring_begin(struct sparring *sparring);
void sparring_end(struct sparring *sparring);

/* Plays every fight under a rulebook that has the enemy types and stages drawn. Returns their
 * results, for the caller to free, or NULL. */
struct sparring_result *sparring_play(const struct sparring *sparring, struct rulebook *rules,
                                      const char *rules_path);

/* Fills in all of a sample but how it went. Its group must be empty. False when out of memory. */
bool sparring_draw(const struct sparring *sparring, size_t number, struct sample *fight);
