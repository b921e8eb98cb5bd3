/* The ground plane. Only correctly rounded operations are used, so every machine agrees. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define TURN_RADIANS 6.283185307179586
#define DIAGONAL 1.4142135F /* of a unit square */

struct vec2 {
    float x, y;
};

static inline struct vec2 vec2_add(struct vec2 a, struct vec2 b)
{
    return (struct vec2){a.x + b.x, a.y + b.y};
}

static inline struct vec2 vec2_sub(struct vec2 a, struct vec2 b)
{
    return (struct vec2){a.x - b.x, a.y - b.y};
}

static inline struct vec2 vec2_scale(struct vec2 v, float factor)
{
    return (struct vec2){v.x * factor, v.y * factor};
}

static inline float vec2_dot(struct vec2 a, struct vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` lies anticlockwise of `a`. */
static inline float vec2_cross(struct vec2 a, struct vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* By the angle of `turn`, which is a unit vector. */
static inline struct vec2 vec2_rotate(struct vec2 v, struct vec2 turn)
{
    return (struct vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline float vec2_length(struct vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(struct vec2 a, struct vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

static inline bool vec2_within(struct vec2 a, struct vec2 b, float distance)
{
    struct vec2 between = vec2_sub(a, b);
    return vec2_dot(between, between) < distance * distance;
}

static inline bool vec2_equal(struct vec2 a, struct vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Whether a point is within this distance of the line between two others. */
bool is_beside_line(struct vec2 point, struct vec2 from, struct vec2 to, float within);

/* The same for a walk, but not for a point that it only leaves behind. */
static inline bool comes_upon(struct vec2 point, struct vec2 from, struct vec2 to, float within)
{
    return vec2_dot(vec2_sub(point, from), vec2_sub(to, from)) > 0 &&
           is_beside_line(point, from, to, within);
}

/* Whether the line from `a` to `b` crosses the one from `c` to `d`. */
bool lines_cross(struct vec2 a, struct vec2 b, struct vec2 c, struct vec2 d);

/* The unit vector at an angle anticlockwise from +x. */
struct vec2 vec2_heading(double radians);

/* Whether the walk between two points passes the origin closer than `clearance` on the way. */
static inline bool passes_origin(struct vec2 from, struct vec2 to, float clearance)
{
    struct vec2 walk = vec2_sub(to, from);
    if (vec2_dot(from, walk) >= 0 || vec2_dot(to, walk) <= 0)
        return false;
    return fabsf(vec2_cross(from, walk)) < clearance * vec2_length(walk);
}
