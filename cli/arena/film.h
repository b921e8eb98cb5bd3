/* Samples of every body over a fight, from which a picture can be made. */
#pragma once

#include "cli/arena/world.h"

enum {
    FRAMES_PER_SAMPLE = 3,
    SAMPLES_PER_SECOND = FRAMES_PER_SECOND / FRAMES_PER_SAMPLE,
};

enum action {
    ACTION_NONE,
    ACTION_SWING,
    ACTION_SHOT,
    ACTION_SUPPORT,
    ACTION_COUNT,
};

struct sample {
    struct vec2 position;
    bool alive;
    rm_role role; /* of an enemy */
    enum action action;
    struct vec2 aim; /* the position of whoever the action is for */
};

/* Its bodies are the world's heroes, and then its monsters. */
struct film {
    size_t body_count, length, capacity; /* the last two are in samples of each body */
    bool is_cut_short;
    struct sample *samples;
    struct recent_blow *blows; /* by body */
};

/* NULL when out of memory. */
struct film *film_new(const struct world *world);
void film_free(struct film *film);

static inline const struct sample *film_track(const struct film *film, size_t body)
{
    return &film->samples[body * film->capacity];
}

/* These do nothing in a world with no film. A blow is one that takes no time: a player's, a
 * brawler's, or one in a turn. */
void film_sample(struct world *world);
void film_blow(struct world *world, rm_id attacker, rm_id target, enum action action);
