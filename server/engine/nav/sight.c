#include "engine/nav/sight.h"

#include "engine/nav/disc.h"
#include "engine/numbers.h"

/* Crossings this close together, as a share of the line, are one corner. */
#define CORNER_SHARE 1e-6

/* Low cover shields a target up to this many cells behind it. */
#define SHIELDS_WITHIN_CELLS 1.5F

/* Starting a line costs about as much as crossing this many cells. */
#define WORK_PER_LINE 6

/* Progress along one axis: when the line crosses its next grid line, and each after that. */
struct axis {
    int step;
    double next, interval;
};

struct ray {
    const struct grid *grid;
    struct cell cell;
    struct axis x, y;
    double share;    /* of the line, at which the ray entered the cell */
    unsigned beside; /* a bit for each ground that the ray brushed, if it entered by a corner */
};

static struct axis axis_of(const struct grid *grid, int cell, float origin, float from, float to)
{
    double start = ((double)from - origin) / grid->cell_m;
    double length = ((double)to - from) / grid->cell_m;
    if (length == 0)
        return (struct axis){0, INFINITY, INFINITY};
    return (struct axis){length > 0 ? 1 : -1, (cell + (length > 0) - start) / length,
                         1 / fabs(length)};
}

static struct ray ray_between(const struct grid *grid, struct vec2 from, struct vec2 to)
{
    struct cell cell = grid_cell_at(grid, from);
    return (struct ray){grid,
                        cell,
                        axis_of(grid, cell.x, grid->origin.x, from.x, to.x),
                        axis_of(grid, cell.y, grid->origin.y, from.y, to.y),
                        0,
                        0};
}

/* Enters the next cell. False at the line's end, which rounding must not carry over a grid line. */
static bool advance(struct ray *ray)
{
    ray->share = ray->x.next < ray->y.next ? ray->x.next : ray->y.next;
    if (ray->share >= 1 - CORNER_SHARE)
        return false;
    struct cell from = ray->cell;
    if (ray->x.next <= ray->share + CORNER_SHARE) {
        ray->cell.x = (int16_t)(ray->cell.x + ray->x.step);
        ray->x.next += ray->x.interval;
    }
    if (ray->y.next <= ray->share + CORNER_SHARE) {
        ray->cell.y = (int16_t)(ray->cell.y + ray->y.step);
        ray->y.next += ray->y.interval;
    }
    ray->beside = 0;
    if (ray->cell.x != from.x && ray->cell.y != from.y)
        ray->beside = 1U << grid_ground(ray->grid, (struct cell){from.x, ray->cell.y}) |
                      1U << grid_ground(ray->grid, (struct cell){ray->cell.x, from.y});
    return true;
}

enum cover trace_cover(const struct grid *grid, struct vec2 attacker, struct vec2 target,
                       size_t *work)
{
    struct ray ray = ray_between(grid, target, attacker);
    double shielded_share = SHIELDS_WITHIN_CELLS * grid->cell_m /
                            max_float(vec2_distance(attacker, target), grid->cell_m);
    struct cell attackers_own = grid_cell_at(grid, attacker);
    enum cover cover = COVER_NONE;
    size_t cells = 0;
    for (; cover != COVER_FULL && advance(&ray); cells++) {
        /* Both ends are treated alike, so that whoever is seen can see back. */
        bool own = cell_equal(ray.cell, attackers_own) && grid_has(grid, ray.cell);
        unsigned touched = own ? 0 : 1U << grid_ground(grid, ray.cell);
        if (ray.share > CORNER_SHARE)
            touched |= ray.beside;
        if (touched >> GROUND_WALL & 1)
            cover = COVER_FULL;
        else if (touched >> GROUND_LOW_COVER & 1 && ray.share <= shielded_share)
            cover = COVER_PARTIAL;
    }
    *work += WORK_PER_LINE + cells;
    return cover;
}

float trace_walk(const struct grid *grid, struct vec2 from, struct vec2 to, enum travel travel,
                 size_t *work)
{
    unsigned obstacles = ~grounds_crossed(travel);
    struct ray ray = ray_between(grid, from, to);
    bool clear = true;
    size_t cells = 0;
    for (; clear && advance(&ray); cells++)
        clear = !((1U << grid_ground(grid, ray.cell) | ray.beside) & obstacles);
    *work += WORK_PER_LINE + cells;
    return clear ? 1 : clamp_float((float)ray.share, 0, 0.99999F);
}

enum cover cover_from(const struct grid *grid, struct vec2 attacker, struct vec2 target)
{
    return grid ? trace_cover(grid, attacker, target, &(size_t){0}) : COVER_NONE;
}

bool trace_move(const struct grid *grid, struct vec2 from, struct vec2 to, struct mover mover,
                size_t *work)
{
    return trace_walk(grid, from, to, travel_of(mover), work) == 1 &&
           (!mover.real_width || disc_passes(grid, from, to, mover, work));
}

bool trace_fit(const struct grid *grid, struct vec2 position, struct mover mover, size_t *work)
{
    if (mover.real_width)
        return disc_fits(grid, position, mover, work);
    *work += WORK_PER_FIT;
    return grid_holds(grid, position, mover.radius_m, travel_of(mover));
}

bool is_lane_clear(const struct grid *grid, struct vec2 from, struct vec2 to, float radius_m,
                   enum travel travel)
{
    size_t work = 0;
    if (trace_walk(grid, from, to, travel, &work) < 1)
        return false;
    float length_m = vec2_distance(from, to);
    if (radius_m == 0 || length_m == 0)
        return true;
    struct vec2 side = vec2_scale((struct vec2){from.y - to.y, to.x - from.x},
                                  grid_half_width(grid, radius_m) / length_m);
    return trace_walk(grid, vec2_add(from, side), vec2_add(to, side), travel, &work) == 1 &&
           trace_walk(grid, vec2_sub(from, side), vec2_sub(to, side), travel, &work) == 1;
}
