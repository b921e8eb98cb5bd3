/* The monsters of the 5th edition System Reference Document as a rulebook, and tries at Generate.
 *
 * A monster's health is its hit points. Its damage per round is the mean of its best action or
 * multiattack, if everything hits. Armour, spells and legendary actions are left out. */
#pragma once

#include <jansson.h>

#include "engine/difficulty/generate.h"
#include "engine/random.h"
#include "engine/rulebook.h"

#define MAX_ENEMIES_ASKED 12
#define BESTIARY_FILE "monsters/5e-SRD-Monsters.json"

/* Types are named by their `index`, and tagged by their `type`. A level is the challenge rating,
 * rounded up. The template `band` is a leader with 2 to 8 others. Everyone's health and damage are
 * multiplied as given. */
struct rulebook *bestiary_rules(const json_t *monsters, double health_factor, double damage_factor);

double stranger_estimate(const struct rulebook *rules, const struct group *group, double party);

struct attempt {
    double target, miss, cpu_ms;
    size_t kinds;
    bool is_of_one_family; /* by the tags themselves */
    char enemies[1024];
};

/* For a stranger. With no quotas, the request gets all types. Its CPU time is the least of `runs`.
 */
struct attempt attempt_request(const struct rulebook *rules, struct generate_request request,
                               double party, int runs);

/* Takes a random allowed group's estimate as the target. `allowed` is how many random types may be
 * used, or 0 for all. A party of 0 is chosen so that targets spread evenly from 0 to 1. */
struct attempt attempt_generation(const struct rulebook *rules, struct random *random,
                                  size_t allowed, double party, int runs);
