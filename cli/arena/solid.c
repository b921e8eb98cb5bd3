#include "cli/arena/solid.h"

#include "cli/arena/crowd.h"
#include "engine/numbers.h"

#define MOST_SLIDES 3
#define MOST_PUSHES 3 /* out of walls: a corner has two */
#define HAIR_M 0.001F

/* Of its speed. Without it, a body that met another head on would never get round. */
#define LEAST_SLIDE_SHARE 0.5F

struct walker {
    struct world *world;
    const struct monster *monster; /* NULL for a player or a pet */
    struct neighbours neighbours;
};

struct contact {
    float share;        /* of the step that is free; 1 if all of it is */
    struct vec2 normal; /* from what it touches */
};

/* A body that already overlaps another may go any way but deeper. */
static void find_earlier_contact(struct contact *contact, struct vec2 from, struct vec2 step,
                                 struct vec2 centre, float apart_m)
{
    struct vec2 away = vec2_sub(from, centre);
    float closing = -vec2_dot(away, step);
    float step_squared = vec2_dot(step, step);
    if (closing <= HAIR_M * sqrtf(step_squared))
        return;
    float clearance = vec2_dot(away, away) - apart_m * apart_m;
    float discriminant = closing * closing - step_squared * clearance;
    if (discriminant <= 0)
        return;
    float share = max_float((closing - sqrtf(discriminant)) / step_squared, 0);
    if (share >= contact->share)
        return;
    away = vec2_add(away, vec2_scale(step, share));
    *contact = (struct contact){share, vec2_scale(away, 1 / max_float(vec2_length(away), HAIR_M))};
}

static struct contact first_contact(const struct walker *walker, struct vec2 from, struct vec2 step)
{
    const struct world *world = walker->world;
    float radius_m = walker->monster ? walker->monster->type->radius_m : 0;
    struct contact contact = {.share = 1};
    for (size_t i = 0; i < walker->neighbours.count; i++) {
        const struct monster *other = walker->neighbours.list[i];
        if (other != walker->monster && is_solid(world, other))
            find_earlier_contact(&contact, from, step, other->position,
                                 radius_m + other->type->radius_m);
    }
    for (size_t i = 0; walker->monster && i < world->hero_count; i++)
        if (world->heroes[i].health > 0)
            find_earlier_contact(&contact, from, step, world->heroes[i].position, radius_m);
    return contact;
}

/* Against walls a body is as wide as the policy takes it to be, or its routes would not fit. */
static struct mover mover_of(const struct walker *walker)
{
    float radius_m = walker->monster->type->radius_m;
    if (!walker->world->real_widths)
        radius_m = min_float(radius_m, walker->world->scenario->grid->cell_m / 2);
    return (struct mover){.radius_m = radius_m, .real_width = true};
}

/* To a disc's centre from the nearest point of a wall that it overlaps; or else zero. */
static struct vec2 from_nearest_wall(const struct grid *grid, struct vec2 centre, float radius_m)
{
    struct vec2 corner = {radius_m, radius_m};
    struct cell first = grid_cell_at(grid, vec2_sub(centre, corner));
    struct cell last = grid_cell_at(grid, vec2_add(centre, corner));
    float half_m = grid->cell_m / 2;
    struct vec2 nearest = {0};
    for (struct cell cell = first; cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            if (grid_is_floor(grid, cell))
                continue;
            struct vec2 away = vec2_sub(centre, grid_centre(grid, cell));
            away.x -= clamp_float(away.x, -half_m, half_m);
            away.y -= clamp_float(away.y, -half_m, half_m);
            if (vec2_length(away) < radius_m) {
                radius_m = vec2_length(away);
                nearest = away;
            }
        }
    }
    return nearest;
}

/* The step, turned along any wall that is in its way. */
static struct vec2 along_walls(const struct walker *walker, struct vec2 from, struct vec2 step)
{
    const struct grid *grid = walker->world->scenario->grid;
    const struct vec2 none = {0};
    struct vec2 to = vec2_add(from, step);
    if (!grid || !walker->monster)
        return is_clear(walker->world, from, to) ? step : none;

    struct mover mover = mover_of(walker);
    if (!can_stand(grid, from, mover)) {
        if (can_move(grid, from, to, mover))
            return step;
        /* In a fight the players soon come to it. In a level it must work itself free. */
        if (!walker->world->scenario->is_level)
            return none;
    }
    /* A centre that is inside a wall cannot be pushed out of it. */
    float free_share = trace_walk(grid, from, to, TRAVEL_ON_FOOT, &(size_t){0});
    if (free_share < 1)
        to = vec2_add(from, vec2_scale(step, free_share / 2));
    for (int pushes = 0; !can_stand(grid, to, mover); pushes++) {
        struct vec2 away = from_nearest_wall(grid, to, mover.radius_m);
        if (pushes == MOST_PUSHES || vec2_length(away) < HAIR_M)
            return none;
        to = vec2_add(to, vec2_scale(away, mover.radius_m / vec2_length(away) - 1));
    }
    return is_clear(walker->world, from, to) ? vec2_sub(to, from) : none;
}

/* What is left of a step, turned along the body that it has met. */
static struct vec2 along_body(struct vec2 step, struct vec2 normal, float least_share)
{
    struct vec2 tangent = {-normal.y, normal.x};
    float along_m = vec2_dot(step, tangent);
    float length_m = max_float(fabsf(along_m), least_share * vec2_length(step));
    return vec2_scale(tangent, along_m < 0 ? -length_m : length_m);
}

static struct vec2 slide(struct walker walker, struct vec2 from, struct vec2 to, float radius_m)
{
    const struct vec2 wanted = vec2_sub(to, from);
    struct vec2 step = wanted;
    walker.neighbours = crowd_near(walker.world, from, radius_m + 2 * vec2_length(wanted));
    for (int slides = 0; slides <= MOST_SLIDES; slides++) {
        step = along_walls(&walker, from, step);
        /* In a corner, each side turns it back towards the other: it stops, and does not shake. */
        if (vec2_dot(step, wanted) < -HAIR_M * vec2_length(wanted))
            break;
        struct contact contact = first_contact(&walker, from, step);
        from = vec2_add(from, vec2_scale(step, contact.share));
        if (contact.share == 1)
            break;
        step = along_body(vec2_scale(step, 1 - contact.share), contact.normal,
                          slides == 0 ? LEAST_SLIDE_SHARE : 0);
    }
    return from;
}

struct vec2 slide_monster(struct world *world, const struct monster *monster, struct vec2 to)
{
    return slide((struct walker){.world = world, .monster = monster}, monster->position, to,
                 monster->type->radius_m);
}

struct vec2 slide_hero(struct world *world, struct vec2 from, struct vec2 to)
{
    struct walker walker = {.world = world};
    walker.neighbours = crowd_near(world, from, vec2_distance(from, to));
    /* A step that meets nobody ends exactly where it would among bodies that are not solid. */
    return first_contact(&walker, from, vec2_sub(to, from)).share == 1 ? to
                                                                       : slide(walker, from, to, 0);
}
