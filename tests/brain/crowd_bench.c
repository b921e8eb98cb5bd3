/* The service's CPU time for a frame of 64 brains on a 512 x 512 map, from request to reply. */
#include <stdio.h>
#include <stdlib.h>

#include "stage/brain_rules.h"
#include "stage/puppets.h"
#include "stage/rooms.h"

enum {
    ENEMIES = 64,
    MAP_SIDE = 512,
    SEEDS = 5,
    FRAMES = 3600,
    SAMPLES = SEEDS * FRAMES,
};

static const struct scene {
    const char *name;
    uint32_t players;
    float spread_m;
} scenes[] = {
    {"brawl, 1 player", 1, ROOM_SIDE},
    {"brawl, 4 players", 4, ROOM_SIDE},
    {"hunt, 1 player", 1, MAP_SIDE / 2.0F},
    {"hunt, 4 players", 4, MAP_SIDE / 2.0F},
};

static int compare_times(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static struct review play(struct service *service, const struct scene *scene, uint64_t seed,
                          double *frame_ms)
{
    struct grid rooms = rooms_new(seed, MAP_SIDE / ROOM_SIDE);
    if (!rooms.cells)
        fail("out of memory");
    struct script script = {
        .stage = "",
        .policy = "",
        .seed = seed,
        .players = scene->players,
        .enemies = ENEMIES,
        .frames = FRAMES,
        .types = brain_types,
        .type_count = sizeof brain_types / sizeof *brain_types,
        .spread_m = scene->spread_m,
        .rooms = &rooms,
        .hunted = true,
    };
    script.frame_ms = frame_ms;
    struct review review = play_script(service, &script);
    free(rooms.cells);
    return review;
}

static void measure(struct service *service, const struct scene *scene)
{
    static double frame_ms[SAMPLES];
    double patrolling = 0;
    int swings = 0;
    for (size_t seed = 0; seed < SEEDS; seed++) {
        struct review review = play(service, scene, seed, frame_ms + seed * FRAMES);
        patrolling += review.state_frames[PB__BRAIN_STATE__BRAIN_STATE_READINESS];
        swings += review.swings;
    }
    qsort(frame_ms, SAMPLES, sizeof *frame_ms, compare_times);
    printf("%-18s %9.3f %9.3f %9.3f %7.0f%% %7d\n", scene->name, frame_ms[SAMPLES / 2],
           frame_ms[SAMPLES * 99 / 100], frame_ms[SAMPLES - 1],
           100 - 100 * patrolling / SAMPLES / ENEMIES, swings);
}

int main(void)
{
    struct service *service = puppet_service(brain_rules);
    printf("%-18s %9s %9s %9s %8s %7s\n", "scene", "median ms", "99th ms", "worst ms", "roused",
           "swings");
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        measure(service, &scenes[i]);
    service_free(service);
    return EXIT_SUCCESS;
}
