/* The questions that the stage and the brains ask of the ground, in world coordinates. They know
 * nothing else of it. A NULL terrain is open ground, which only the first two accept.
 * Each adds what it costs to the stage's `work`. */
#pragma once

#include <stddef.h>

#include "engine/nav/settings.h"

struct terrain;

enum cover {
    COVER_NONE,
    COVER_PARTIAL, /* low cover lies right before the target */
    COVER_FULL,
};

/* Whether no wall lies between, and what shields a target from an attacker. */
bool ground_can_see(const struct terrain *terrain, struct vec2 from, struct vec2 to);
enum cover ground_cover(const struct terrain *terrain, struct vec2 attacker, struct vec2 target);

/* Whether a straight line can be walked or flown, and whether a body can stand at a point. */
bool ground_can_walk(const struct terrain *terrain, struct vec2 from, struct vec2 to,
                     struct mover mover);
bool ground_fits(const struct terrain *terrain, struct vec2 position, struct mover mover);

/* The two halves of ground_can_walk, for a target, who may stand nearer to a wall than the body
 * can: whether the line itself is open, and whether a body wider than a cell brushes nothing until
 * it is within this distance of `to`. */
bool ground_is_open(const struct terrain *terrain, struct vec2 from, struct vec2 to,
                    struct mover mover);
bool ground_can_close_in(const struct terrain *terrain, struct vec2 from, struct vec2 to,
                         struct mover mover, float within_m);

struct leeway {
    float least_m, most_m; /* the lengths to which an offset may be changed */
    float within_m; /* how near to the centre the whole body must be able to come from there */
};

/* Shortens an offset from `centre` until a body fits there, with a clear line to the centre. One of
 * its real width may also be pushed aside or out. False if there is no room. */
bool ground_draw_in(const struct terrain *terrain, struct vec2 centre, struct vec2 *offset,
                    struct mover mover, struct leeway leeway);

/* The size of the smallest thing that the ground can show. */
float ground_grain_m(const struct terrain *terrain);

/* Exploring, one body at a time. It starts with ground_explore, which is false for a body
 * that is in a wall. Any ground_avoid comes next, and then one of the two searches. */
bool ground_explore(struct terrain *terrain, struct vec2 position, struct mover mover);
void ground_avoid(struct terrain *terrain, struct vec2 point);

/* Rates up to `most` spots, nearest first, and finds the lowest. A rating of -INFINITY ends the
 * search, as does passing `most_work` with the ratings' own. False if all were rated INFINITY. */
typedef float spot_rating(const void *context, struct vec2 spot, float to_beat);
bool ground_find_spot(struct terrain *terrain, spot_rating *rate, const void *context, int most,
                      size_t most_work, struct vec2 *spot);
bool ground_find_way(struct terrain *terrain, struct vec2 to, int most);

/* How many steps lead to what was found. The first `most` of them go in `steps`. */
int ground_steps(const struct terrain *terrain, struct vec2 *steps, int most);
