/* Every line from a watcher's surroundings to a body lies in the beam that joins those two discs.
 * So the body is hidden if walls cut right across the beam, which a flood finds out. A few sample
 * lines would be cheaper, but would miss the view through a slit. */
#include "engine/nav/hiding.h"

#include <stdlib.h>

#include "engine/array.h"
#include "engine/nav/sight.h"
#include "engine/numbers.h"

#define WORK_PER_FLOODED_CELL 4

struct beam {
    struct vec2 start, heading;
    float length_m;
    float start_radius_m, widening; /* the radius grows by `widening` for each metre */
    float lean;                     /* the tangent of the angle between its edge and its axis */
};

/* Widened so that it has the centre of every cell that the true beam touches. */
static struct beam beam_between(const struct grid *grid, struct vec2 body, float radius_m,
                                struct vec2 watcher)
{
    float margin_m = grid->cell_m * DIAGONAL / 2;
    float length_m = vec2_distance(body, watcher);
    if (length_m <= 1.01F * fabsf(WATCHER_STEP_M - radius_m))
        return (struct beam){.start = body,
                             .heading = {1, 0},
                             .start_radius_m =
                                 max_float(radius_m, length_m + WATCHER_STEP_M) + margin_m};
    float widening = (WATCHER_STEP_M - radius_m) / length_m;
    return (struct beam){.start = body,
                         .heading = vec2_scale(vec2_sub(watcher, body), 1 / length_m),
                         .length_m = length_m,
                         .start_radius_m = radius_m + margin_m,
                         .widening = widening,
                         .lean = widening / sqrtf(1 - widening * widening)};
}

static bool beam_has(const struct beam *beam, struct vec2 point)
{
    struct vec2 offset = vec2_sub(point, beam->start);
    struct vec2 local = {vec2_dot(beam->heading, offset), fabsf(vec2_cross(beam->heading, offset))};
    float along_m = clamp_float(local.x + beam->lean * local.y, 0, beam->length_m);
    return vec2_within(local, (struct vec2){along_m, 0},
                       beam->start_radius_m + beam->widening * along_m);
}

static void flood_into(struct hiding *hiding, struct cell cell)
{
    uint64_t *mark = marks_at(&hiding->marks, hiding->grid, cell);
    if (!mark || !ARRAY_RESERVE(hiding->stack, hiding->stack_capacity, hiding->stack_count + 1)) {
        hiding->out_of_memory = true;
    } else if (*mark != hiding->floods) {
        *mark = hiding->floods;
        hiding->stack[hiding->stack_count++] = cell;
    }
}

/* Sight does not pass between cells that only share a corner, so neither does the flood. */
static bool is_beam_cut(struct hiding *hiding, struct vec2 position, float radius_m,
                        struct vec2 watcher, size_t *work, size_t most_work)
{
    const struct grid *grid = hiding->grid;
    const struct beam beam = beam_between(grid, position, radius_m, watcher);
    const struct cell goal = grid_cell_at(grid, watcher);
    hiding->floods++;
    hiding->stack_count = 0;
    flood_into(hiding, grid_cell_at(grid, position));
    for (; hiding->stack_count > 0; *work += WORK_PER_FLOODED_CELL) {
        if (*work > most_work)
            return false;
        struct cell from = hiding->stack[--hiding->stack_count];
        for (int direction = 0; direction < DIRECTIONS; direction += 2) {
            struct cell to = cell_step(from, direction);
            if (cell_equal(to, goal))
                return false;
            if (grid_ground(grid, to) != GROUND_WALL && beam_has(&beam, grid_centre(grid, to)))
                flood_into(hiding, to);
        }
    }
    return !hiding->out_of_memory;
}

bool is_hidden(struct hiding *hiding, struct vec2 position, float radius_m, size_t *work,
               size_t most_work)
{
    /* Most places that are seen are in plain view, which one line shows. */
    for (size_t i = 0; i < hiding->watcher_count; i++)
        if (trace_cover(hiding->grid, hiding->watchers[i], position, work) != COVER_FULL)
            return false;
    for (size_t i = 0; i < hiding->watcher_count; i++)
        if (!is_beam_cut(hiding, position, radius_m, hiding->watchers[i], work, most_work))
            return false;
    return true;
}

void hiding_free(struct hiding *hiding)
{
    marks_free(&hiding->marks);
    free(hiding->stack);
}
