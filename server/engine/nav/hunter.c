#include "engine/nav/hunter.h"

#include <stdlib.h>

#include "engine/numbers.h"
#include "engine/random.h"

/* A cell's mark is one of these flags, or VISITED with the direction of its step back. */
enum {
    DIRECTION_MASK = DIRECTIONS - 1,
    VISITED = 8,
    TRAILHEAD = 16,
};

#define NO_DIRECTION (-1)

const char *const pursuit_names[PURSUIT_COUNT + 1] = {
    [PURSUIT_ASTAR] = "astar",         [PURSUIT_EUCLIDEAN] = "euclidean",
    [PURSUIT_MANHATTAN] = "manhattan", [PURSUIT_CHEBYSHEV] = "chebyshev",
    [PURSUIT_RIVER] = "river",         [PURSUIT_BY_SKILL] = "by_skill",
};

/* In the order of their catch rates: see docs/maps.md. Manhattan ties with Chebyshev. */
enum pursuit pursuit_for_skill(double skill)
{
    if (skill >= 0.5)
        return PURSUIT_ASTAR;
    if (skill >= -0.25)
        return PURSUIT_EUCLIDEAN;
    return skill >= -1 ? PURSUIT_CHEBYSHEV : PURSUIT_RIVER;
}

/* To the river, along it and out again; or straight, if both cells meet the river at one point. */
static float river_distance(const struct grid *grid, struct river river, struct cell a,
                            struct cell b)
{
    struct vec2 flow = vec2_heading(river.degrees * TURN_RADIANS / 360);
    struct vec2 to_a = vec2_scale(vec2_sub(grid_centre(grid, a), river.through), 1 / grid->cell_m);
    struct vec2 to_b = vec2_scale(vec2_sub(grid_centre(grid, b), river.through), 1 / grid->cell_m);
    float along = fabsf(vec2_dot(flow, vec2_sub(to_a, to_b)));
    if (along < 0.75F)
        return vec2_distance(to_a, to_b);
    return fabsf(vec2_cross(flow, to_a)) + along + fabsf(vec2_cross(flow, to_b));
}

float metric_distance(const struct grid *grid, const struct hunting_style *style, struct cell a,
                      struct cell b)
{
    struct vec2 apart = {(float)abs(a.x - b.x), (float)abs(a.y - b.y)};
    switch (style->metric) {
    case PURSUIT_MANHATTAN:
        return apart.x + apart.y;
    case PURSUIT_CHEBYSHEV:
        return max_float(apart.x, apart.y);
    case PURSUIT_RIVER:
        return river_distance(grid, style->river, a, b);
    default:
        return vec2_length(apart);
    }
}

static float noise_of(const struct grid *grid, uint64_t seed, struct cell cell)
{
    struct random random = {seed};
    random.state = random_bits(&random) + grid_index(grid, cell);
    return (float)random_between(&random, -1, 1);
}

static int cells_between(struct cell a, struct cell b)
{
    return max_int(abs(a.x - b.x), abs(a.y - b.y));
}

void hunter_start(struct hunter *hunter, struct cell at)
{
    hunter->at = at;
    hunter->quarry_then = NO_CELL;
}

void hunter_free(struct hunter *hunter)
{
    marks_free(&hunter->tabu);
}

static void set_mark(struct hunter *hunter, const struct grid *grid, uint64_t value)
{
    uint64_t *mark = marks_at(&hunter->tabu, grid, hunter->at);
    if (mark)
        *mark = value;
}

static void forget(struct hunter *hunter, const struct grid *grid, struct cell quarry)
{
    marks_clear(&hunter->tabu);
    set_mark(hunter, grid, TRAILHEAD);
    hunter->quarry_then = quarry;
}

/* Dead ends stay dead ends until the target has gone a fair share of the way somewhere else.
 * Forgetting them any sooner would let a fidgeting target keep the hunter trapped. */
static bool is_outdated(const struct hunter *hunter, struct cell quarry)
{
    return cell_equal(hunter->quarry_then, NO_CELL) ||
           cells_between(hunter->quarry_then, quarry) > 2 + cells_between(hunter->at, quarry) / 2;
}

static int best_direction(const struct hunter *hunter, const struct grid *grid,
                          const struct hunting_style *style, struct cell quarry, unsigned open)
{
    int best = NO_DIRECTION;
    float best_value = INFINITY;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct cell next = cell_step(hunter->at, direction);
        if (!(open >> direction & 1))
            continue;
        if (cell_equal(next, quarry))
            return direction;
        float value =
            metric_distance(grid, style, next, quarry) + noise_of(grid, style->seed, next);
        if (!marks_get(&hunter->tabu, next) && value < best_value) {
            best = direction;
            best_value = value;
        }
    }
    return best;
}

bool hunter_step(struct hunter *hunter, const struct grid *grid, const struct hunting_style *style,
                 struct cell quarry)
{
    if (cell_equal(hunter->at, quarry))
        return true;
    /* If the target has doubled back onto the trail, the tabu list would forbid its cell. */
    if (is_outdated(hunter, quarry) || (grid_has(grid, quarry) && marks_get(&hunter->tabu, quarry)))
        forget(hunter, grid, quarry);

    unsigned open = lattice_open_directions(grid, style->kind, hunter->at, 0);
    int direction = best_direction(hunter, grid, style, quarry, open);
    if (direction != NO_DIRECTION) {
        hunter->at = cell_step(hunter->at, direction);
        if (!marks_get(&hunter->tabu, hunter->at))
            set_mark(hunter, grid, VISITED | (unsigned)opposite(direction));
        return true;
    }
    uint64_t mark = marks_get(&hunter->tabu, hunter->at);
    int back = (int)(mark & DIRECTION_MASK);
    if (mark & VISITED && open >> back & 1) {
        hunter->at = cell_step(hunter->at, back);
        return true;
    }
    /* A door has shut on the trail, or the target has moved: either is worth another try. */
    bool changed = mark & VISITED || !cell_equal(quarry, hunter->quarry_then);
    forget(hunter, grid, quarry);
    return changed;
}
