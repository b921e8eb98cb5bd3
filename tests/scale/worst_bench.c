/* The loop's CPU time for the costliest message of each trial, at the maxima and at a tenth of
 * them. A recording runs throughout. An argument picks the trials whose names contain it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scale/bare_link.h"
#include "scale/worst.h"

#define RUNS 3
#define MOST_FIGHTS 4096

static void reload(struct horde *horde, uint32_t tenths)
{
    INSIST_ON(OPENED, horde_open(horde, (struct battlefield){.stage = "lavish", .players = 16}));
    for (uint32_t id = 1; id <= share(MOST_ENEMIES, tenths); id++)
        horde_attack(horde, id, numbered_type(id), 9 * scatter(id), 9 * scatter(~id));
    horde_step(horde);
    struct rulebook *rules = worst_rulebook(0); /* which retires every numbered type */
    bare_link_reload(horde->link, rules);
    rulebook_release(rules);
    horde_step(horde);
}

/* Maps and enemies are the most blocks to free, and these nearly fill a connection's memory. */
static void hang_up(struct horde *horde, uint32_t tenths)
{
    for (uint32_t fight = 0; fight < share(MOST_FIGHTS, tenths); fight++) {
        INSIST_ON(OPENED, horde_open(horde, (struct battlefield){.is_wall = nowhere, .side = 32}));
        for (uint32_t id = 1; id <= 32; id++) /* about as many as a connection has memory for */
            horde_spawn(horde, id, "grunt", 1, 1);
        horde_step(horde);
    }
}

static const struct trial host_trials[] = {
    {"A reload, and the frame after it", reload, true},
    {"Hanging up on 4,096 fights", hang_up, false},
    {0},
};

/* The least of a few runs, since noise only ever adds. */
static double measure(const struct trial *trial, uint32_t tenths)
{
    double least_ms = INFINITY;
    struct rulebook *rules =
        worst_rulebook(trial->needs_many_types ? share(MOST_TYPES, tenths) : 0);
    for (int run = 0; run < RUNS; run++) {
        struct bare_link link = bare_link_open(rules);
        service_start_recording(link.service, &(struct recording_scope){.max_bytes = UINT64_MAX});
        struct horde *horde = horde_new(bare_link_call, &link);
        trial->play(horde, tenths);
        horde_free(horde);
        bare_link_close(&link);
        least_ms = fmin(least_ms, link.longest_ms);
    }
    rulebook_release(rules);
    return least_ms;
}

int main(int argc, char **argv)
{
    const struct trial *const tables[] = {crowd_trials, map_trials,  pack_trials, vast_trials,
                                          list_trials,  host_trials, NULL};
    puts("| Trial | At the maxima, ms | Times the cost of a tenth |\n|---|---|---|");
    for (size_t i = 0; tables[i]; i++) {
        for (const struct trial *trial = tables[i]; trial->name; trial++) {
            if (argc > 1 && !strstr(trial->name, argv[1]))
                continue;
            double most_ms = measure(trial, 10);
            printf("| %s | %.1f | %.1f |\n", trial->name, most_ms, most_ms / measure(trial, 1));
            fflush(stdout);
        }
    }
    return EXIT_SUCCESS;
}
