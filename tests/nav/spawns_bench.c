/* Prints the CPU time that it takes to hide a pack of 12 from 16 watchers on the largest map. */
#include <stdio.h>
#include <time.h>

#include "engine/nav/spawns.h"
#include "engine/random.h"

enum {
    SIDE = MAX_PACKED_SIDE,
    BODIES = 12,
    TRIES = 50,
};

enum layout {
    OPEN,
    PILLARS,
    ROOMS,
    LAYOUTS
};

static const char *const titles[LAYOUTS] = {"open ground", "pillars", "rooms"};

static uint8_t cells[SIDE][SIDE];

/* Rooms are 12 m wide, with a door of 3 m in each wall. */
static void lay_out(enum layout layout, int per_m, struct random *random)
{
    int room = 12 * per_m;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool is_wall = (x % room == 0 && (y + x / room * 5 * per_m) % room >= 3 * per_m) ||
                           (y % room == 0 && (x + y / room * 5 * per_m) % room >= 3 * per_m);
            cells[y][x] = layout == ROOMS
                              ? is_wall
                              : layout == PILLARS &&
                                    random_below(random, (uint32_t)(20 * per_m * per_m)) == 0;
        }
    }
}

static void measure(enum layout layout, int per_m)
{
    struct random random = {1};
    lay_out(layout, per_m, &random);
    const struct grid grid = {SIDE, SIDE, 1 / (float)per_m, .cells = &cells[0][0]};
    struct spawn_body bodies[BODIES];
    for (int i = 0; i < BODIES; i++)
        bodies[i] = (struct spawn_body){.radius_m = i == 0 ? 0.9F : 0.4F};
    double sum_ms = 0;
    double worst_ms = 0;
    int full = 0;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        struct spawn_band band = {{126, 126}, 12, 30, seed, .pack_m = 4};
        while (band.watcher_count < MAX_WATCHERS)
            band.watchers[band.watcher_count++] = (struct vec2){
                (float)random_between(&random, 122, 130), (float)random_between(&random, 122, 130)};
        struct vec2 points[BODIES];
        clock_t started = clock();
        full += find_spawn_points(&grid, &band, bodies, BODIES, points, NULL) == BODIES;
        double ms = 1e3 * (double)(clock() - started) / CLOCKS_PER_SEC;
        sum_ms += ms;
        worst_ms = fmax(worst_ms, ms);
    }
    printf("%-12s cells of %.2f m: %2d of %d placed in full; CPU ms: mean %.1f, worst %.1f\n",
           titles[layout], grid.cell_m, full, TRIES, sum_ms / TRIES, worst_ms);
}

int main(void)
{
    for (int layout = 0; layout < LAYOUTS; layout++)
        for (int per_m = 1; per_m <= 4; per_m *= 2)
            measure(layout, per_m);
    return 0;
}
