/* The state of one search for a group, and its parts. generate.c lists the steps. */
#pragma once

#include "engine/difficulty/generate.h"
#include "engine/difficulty/setting.h"
#include "engine/orders.h"
#include "engine/random.h"

/* One of the baseline's types, as this search may use it. */
struct candidate {
    const struct type_strength *type;
    struct quota quota;
    uint16_t count;      /* in the current lineup */
    uint16_t cap;        /* on `count`, for the current cast */
    uint16_t level;      /* 0 for its own */
    uint32_t counted_in; /* the latest estimate that counted it as a type */
    double strength;     /* at that level */
    struct turnout turnout;
};

/* A group, as each enemy's index in `candidates`. */
struct lineup {
    uint16_t picks[MAX_GENERATED];
    size_t size;
    int level; /* each enemy is as near to it as its quota allows */
};

/* Some indexes in `candidates`. */
struct cast {
    const uint16_t *members;
    size_t count;
};

struct generator {
    const struct difficulty_model *model;
    const struct generate_request *request;
    const struct party *party;
    const struct stage_terms *stage;
    size_t party_size;
    struct allowance allowances[MAX_PLAYERS]; /* their own */
    double word_edges[MAX_PLAYERS];
    struct random random;
    double target;

    struct candidate *candidates; /* in the baseline's order */
    double *edges;                /* by candidate, then by player */
    uint16_t *usable;             /* the candidates that may be drawn, family by family */
    double *odds;                 /* for each of those, the sum of 1 / rarity up to it */
    size_t usable_count;
    struct cast *families; /* stretches of `usable`; a group draws on one */
    size_t family_count;
    struct applicant *applicants;    /* with a template: room for all that are usable */
    int lowest_level, highest_level; /* equal if no candidate's level is free */

    struct lineup current; /* the required enemies come first */
    size_t required;
    size_t kinds;
    struct cast cast;                   /* whom a climb may add */
    uint16_t drawn[MAX_TEMPLATE_PARTS]; /* a small cast's members */
    size_t fixed, room; /* a climb keeps the first `fixed` enemies, and stops at `room` */
    uint32_t estimates;
    size_t work; /* in estimates, or as much time */

    struct lineup best;
    double best_miss, best_excess;
    double deadly_miss; /* of the nearest group that was over the cap */
    bool met_too_easy, met_too_hard, met_repeat_on_target;
    unsigned template_broke; /* the conditions that a filled template did not meet */
};

/* Each is worse than any miss and all those before it, so such a group is chosen only if nothing
 * else is found. */
#define REPEAT_PENALTY 2
#define WIPE_PENALTY 4
#define HARMLESS_PENALTY 8

static inline bool generator_is_done(const struct generator *generator)
{
    return generator->best_miss <= generator->model->tolerance;
}

/* generate_candidates.c. Free the generator's lists afterwards, even if it runs out of memory. */
bool gather_candidates(struct generator *generator);
void free_candidates(struct generator *generator);

/* The level that it comes at in a lineup of this level; 0 for its own. */
uint16_t candidate_level(const struct candidate *candidate, int level);
double candidate_strength(const struct candidate *candidate, int level);

/* generate_lineup.c */
void lineup_add(struct generator *generator, size_t candidate);
void lineup_remove(struct generator *generator, size_t at);
void lineup_cut_to(struct generator *generator, size_t size);
bool lineup_may_add(const struct generator *generator, size_t candidate);

/* Leaves only the required enemies, and sets the level. */
void lineup_restart(struct generator *generator, int level);

/* By how much the current lineup is too hard; infinite if it is over the cap on a wipe. */
double lineup_excess(struct generator *generator);

/* Keeps the current lineup if it is the best yet. Returns whether it is too hard. */
bool lineup_consider(struct generator *generator);

/* generate_climb.c. The searches keep the enemies that the lineup had when the cast was set. */
void set_cast(struct generator *generator, struct cast cast);
void climb(struct generator *generator, size_t steps, size_t most_overshoots);
void try_weakest(struct generator *generator);
void try_strongest(struct generator *generator);
void try_in_order(struct generator *generator, size_t groups);

/* generate_casting.c. Each starts a lineup and sets its cast, or returns false. */
enum preference {
    PREFER_WEAK,
    PREFER_STRONG,
};
bool cast_at_random(struct generator *generator);
bool cast_family(struct generator *generator, struct cast family, int level,
                 enum preference preference);

/* generate_shortfall.c */
struct shortfall shortfall_of(struct generator *generator);
