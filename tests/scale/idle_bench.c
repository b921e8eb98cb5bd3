/* What 1,000 idle enemies add to a continuous encounter: the service's CPU time with them, over its
 * time for the 16 fighters alone. */
#include <stdio.h>
#include <stdlib.h>

#include "scale/open_level.h"

#define RUNS 5
#define FRAMES 1800
#define COLUMNS (sizeof columns / sizeof *columns)

static const struct open_level columns[] = {
    {.idle = 0},
    {.idle = 1000, .idle_type = "grunt"},
    {.idle = 1000, .idle_type = "guard"},
    {.idle = 1000, .idle_type = "orc"},
    {.idle = 1000, .idle_type = "grunt", .side_m = 64},
    {.idle = 1000, .idle_type = "guard", .moved = 1000},
};

/* The least of a few runs, taken in turn, since noise only ever adds. */
static void print_row(bool is_lively, bool has_map, uint32_t players)
{
    double least_ms[COLUMNS];
    for (int run = 0; run < RUNS; run++) {
        for (size_t i = 0; i < COLUMNS; i++) {
            struct open_level level = columns[i];
            level.is_lively = is_lively;
            level.has_map = has_map;
            level.players = players;
            double cpu_ms = play_open_level(level, FRAMES).cpu_ms;
            least_ms[i] = run == 0 ? cpu_ms : fmin(least_ms[i], cpu_ms);
        }
    }
    printf("| `%s` | %s | %u | %.1f |", is_lively ? "lively" : "steady", has_map ? "Map" : "Open",
           players, least_ms[0] * 1000 / FRAMES);
    for (size_t i = 1; i < COLUMNS; i++)
        printf(" %.2f |", least_ms[i] / least_ms[0]);
    puts("");
    fflush(stdout);
}

int main(void)
{
    puts("| Policy | Ground | Party | 16 alone, us | Plain | Aggro | Brains | Packed | Moved |\n"
         "|---|---|---|---|---|---|---|---|---|");
    for (int row = 0; row < 8; row++)
        print_row(row & 4, row & 2, row & 1 ? 4 : 1);
    return EXIT_SUCCESS;
}
