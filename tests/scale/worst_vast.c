/* Bodies of many widths, on foot and in the air, on maps as large as a file may be. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/rulebook_file.h"
#include "scale/bare_link.h"
#include "scale/worst.h"

#define SIDE 2048
#define KINDS 16
#define FIRST_ALLY (FIRST_PLAYER + MOST_PLAYERS)

static char open_ground(int x, int y)
{
    (void)x, (void)y;
    return '.';
}

/* Showing that there is no bridge takes a search of half the map. */
static char river(int x, int y)
{
    (void)y;
    return abs(x - SIDE / 2) < 8 ? 'W' : '.';
}

/* West of the river, one cell in 32 is floor, so a search takes much memory for little work. */
static char tunnels(int x, int y)
{
    if (x < SIDE / 2 - 32 && y % 32 != 0)
        return '@';
    return river(x, y);
}

/* Every target has water near it, and a wall round that. */
static char moats(int x, int y)
{
    if (x > 256)
        return '.';
    if (x == 256 || y % 32 == 0)
        return '@';
    return x % 32 == 0 ? 'W' : '.';
}

static void write_map(char *path, char (*letter_at)(int x, int y))
{
    FILE *out = fdopen(mkstemp(path), "w");
    if (!out)
        abort();
    fprintf(out, "height %d\nwidth %d\nmap\n", SIDE, SIDE);
    char row[SIDE + 2] = {[SIDE] = '\n'};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            row[x] = letter_at(x, y);
        fputs(row, out);
    }
    fclose(out);
}

/* The types are k0, k1 and so on, from a point up to more than the widest that a map allows for. */
static void load_map(struct horde *horde, char (*letter_at)(int x, int y), float cell_m)
{
    char path[] = "/tmp/ringmaster-map-XXXXXX";
    char text[4096];
    write_map(path, letter_at);
    int size = snprintf(text, sizeof text,
                        "stages: {default: {policy: lively, leash_m: 0, search_steps: 1000000,"
                        " grid_capacity: 10000}}\n"
                        "maps: {vast: {file: %s, cell_m: %g}}\n"
                        "attacks: {volley: {reach_m: 200}, dart: {reach_m: 4}}\nenemies:\n",
                        path, cell_m);
    for (int i = 0; i < KINDS; i++)
        size += snprintf(text + size, sizeof text - (size_t)size,
                         "  k%d: {radius_m: %g, movement: %s, attacks: [%s], pursuit: %s}\n", i,
                         cell_m * (float)(i * i) / 6, i % 4 == 3 ? "fly" : "walk",
                         i % 3 ? "dart" : "volley", i % 7 == 6 ? "river" : "astar");
    struct problem problem;
    struct rulebook *rules = rulebook_parse("vast", text, strlen(text), &problem);
    unlink(path);
    if (!rules) {
        fprintf(stderr, "%s\n", problem.text);
        exit(EXIT_FAILURE);
    }
    bare_link_reload(horde->link, rules);
    rulebook_release(rules);
}

/* The targets stand within the first of these shares of the map's width, and the enemies anywhere
 * beyond the second. */
static void muster(struct horde *horde, uint32_t enemies, float side_m, float west, float east)
{
    INSIST_ON(OPENED,
              horde_open(horde, (struct battlefield){.map_name = "vast", .players = MOST_PLAYERS}));
    for (uint32_t i = 0; i < MOST_ALLIES; i++)
        horde_tell(horde, EVENT(ALLY, ally,
                                MESSAGE(Ally, ally, .id = FIRST_ALLY + i, .max_health = 10,
                                        .owner = FIRST_PLAYER + i % MOST_PLAYERS)));
    for (uint32_t i = 0; i < MOST_PLAYERS + MOST_ALLIES; i++)
        horde_move(horde, FIRST_PLAYER + i, side_m * (west - 0.01F * scatter(i)),
                   side_m * ((float)i + 0.5F) / 64);
    for (uint32_t id = 1; id <= enemies; id++) {
        char type[8];
        snprintf(type, sizeof type, "k%u", id % KINDS);
        horde_attack(horde, id, type, side_m * (east + (1 - east) * scatter(2 * id) * scatter(~id)),
                     side_m * scatter(2 * id + 1));
    }
}

static void play_on(struct horde *horde, int frames)
{
    while (frames-- > 0) {
        horde->now_ms += 100;
        horde_step(horde);
    }
}

static void widths(struct horde *horde, uint32_t tenths)
{
    load_map(horde, open_ground, 0.1F);
    muster(horde, share(MOST_ENEMIES, tenths), SIDE * 0.1F, 0.5F, 0.45F);
    play_on(horde, 12);
    horde_tell(horde,
               EVENT(CELL_CHANGED, cell_changed, MESSAGE(CellChanged, cell_changed, .ground = 1)));
    play_on(horde, 2);
}

static void firing_spots(struct horde *horde, uint32_t tenths)
{
    load_map(horde, moats, 1);
    muster(horde, share(MOST_ENEMIES, tenths), SIDE, 0.12F, 0.13F);
    play_on(horde, 24);
}

void line_a_tunnelled_bank(struct horde *horde, uint32_t enemies)
{
    load_map(horde, tunnels, 1);
    muster(horde, enemies, SIDE, 0.495F, 0.505F);
}

static void long_searches(struct horde *horde, uint32_t tenths)
{
    load_map(horde, river, 1);
    muster(horde, share(MOST_ENEMIES, tenths), SIDE, 0.495F, 0.505F);
    play_on(horde, 24);
}

const struct trial vast_trials[] = {
    {"Frame: 16 widths and a door, on the largest map", widths, false},
    {"Frame: firing spots, on the largest map", firing_spots, false},
    {"Frame: a river across the largest map", long_searches, false},
    {0},
};
