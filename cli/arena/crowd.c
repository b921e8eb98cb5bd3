/* Enemies are listed by square. The squares wrap round, so the world needs no edge. */
#include "cli/arena/crowd.h"

#include <stdlib.h>

#include "engine/numbers.h"

#define SIDE 32 /* in squares; a power of two */
#define SQUARE_M 2.0F

struct crowd {
    float largest_radius_m;
    struct monster *first[SIDE][SIDE];
    struct monster *next[MAX_ENEMIES]; /* by monster: another in its square */
    const struct monster *found[MAX_ENEMIES];
};

static int line_at(float coordinate_m)
{
    return (int)floorf(coordinate_m / SQUARE_M);
}

static struct monster **square(struct crowd *crowd, int column, int row)
{
    return &crowd->first[(unsigned)row % SIDE][(unsigned)column % SIDE];
}

static struct monster **square_at(struct crowd *crowd, struct vec2 point)
{
    return square(crowd, line_at(point.x), line_at(point.y));
}

static struct monster **next_of(struct crowd *crowd, const struct monster *monster)
{
    return &crowd->next[monster->id - FIRST_MONSTER_ID];
}

static void enter_square(struct crowd *crowd, struct monster *monster)
{
    struct monster **first = square_at(crowd, monster->position);
    *next_of(crowd, monster) = *first;
    *first = monster;
}

struct crowd *crowd_new(void)
{
    return calloc(1, sizeof(struct crowd));
}

void crowd_free(struct crowd *crowd)
{
    free(crowd);
}

void crowd_add(struct world *world, struct monster *monster)
{
    struct crowd *crowd = world->crowd;
    crowd->largest_radius_m = max_float(crowd->largest_radius_m, monster->type->radius_m);
    enter_square(crowd, monster);
}

void crowd_remove(struct world *world, const struct monster *monster)
{
    struct crowd *crowd = world->crowd;
    struct monster **link = square_at(crowd, monster->position);
    while (*link != monster)
        link = next_of(crowd, *link);
    *link = *next_of(crowd, monster);
}

void crowd_move(struct world *world, struct monster *monster, struct vec2 to)
{
    bool changes_square = square_at(world->crowd, monster->position) != square_at(world->crowd, to);
    if (changes_square)
        crowd_remove(world, monster);
    monster->position = to;
    if (changes_square)
        enter_square(world->crowd, monster);
}

struct neighbours crowd_near(struct world *world, struct vec2 point, float within_m)
{
    struct crowd *crowd = world->crowd;
    float span_m = within_m + crowd->largest_radius_m;
    int left = line_at(point.x - span_m);
    int top = line_at(point.y - span_m);
    int right = min_int(line_at(point.x + span_m), left + SIDE - 1);
    int bottom = min_int(line_at(point.y + span_m), top + SIDE - 1);
    size_t count = 0;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            for (struct monster *it = *square(crowd, column, row); it; it = *next_of(crowd, it))
                if (it->health > 0 &&
                    vec2_within(it->position, point, within_m + it->type->radius_m))
                    crowd->found[count++] = it;
    return (struct neighbours){crowd->found, count};
}
