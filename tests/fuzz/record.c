/* Plays the tour, and writes its traffic as seeds: into seeds/service, a file for each connection,
 * and into seeds/sdk, one for each leg. seeds/usual gets a sample of single writes, and seeds/saved
 * a growing queue of results. It reads rules.yaml from the current folder. */
#include "formats/rulebook_file.h"
#include "fuzz/fuzz.h"
#include "simulation/cable.h"
#include "simulation/clock.h"
#include "simulation/tour.h"

#define WRITES_PER_SAMPLE 3

static FILE *requests, *replies, *sample;
static enum dialling (*real_dial)(struct transport *transport);

static void next_seed(FILE **file, const char *target, int settings)
{
    static int count;
    char path[64];
    snprintf(path, sizeof path, "seeds/%s/%02d", target, count++);
    if (*file)
        fclose(*file);
    *file = fopen(path, "wb");
    REQUIRE(*file, path);
    fputc(settings, *file);
}

static enum dialling dial(struct transport *transport)
{
    next_seed(&requests, "service", 1);
    return real_dial(transport);
}

static void overhear(bool from_client, const uint8_t *bytes, size_t size)
{
    fwrite(bytes, 1, size, from_client ? requests : replies);
    static unsigned writes;
    if (writes++ % WRITES_PER_SAMPLE == 0) {
        next_seed(&sample, "usual", from_client);
        fwrite(bytes, 1, size, sample);
    }
}

static void record_saves(void)
{
    const rm_map yard = {.size = sizeof yard, .name = "yard"};
    const rm_encounter_options options = {.size = sizeof options, .policy = "bai", .map = &yard};
    const rm_result result = {.size = sizeof result, .player = "bob", .enemies = "grunt:2"};
    rm_client *client = rm_connect(RM_IN_PROCESS, NULL);
    FILE *file = NULL;
    for (int i = 0; i < 3; i++) {
        rm_encounter *fight = rm_open(client, &options);
        rm_add_player(fight, 1, "alice", 20);
        rm_spawn(fight, 2, "grunt", (rm_vec3){0});
        rm_close(fight, RM_VICTORY);
        rm_report(client, &result, NULL);

        uint8_t bytes[1024];
        size_t size = rm_save_results(client, bytes, sizeof bytes);
        REQUIRE(size <= sizeof bytes, "the save");
        next_seed(&file, "saved", 1);
        fwrite(bytes, 1, size, file);
    }
    fclose(file);
    rm_disconnect(client);
}

int main(void)
{
    struct problem problem;
    struct rulebook *rules = rulebook_load("rules.yaml", &problem);
    REQUIRE(rules, problem.text);
    for (enum leg leg = 0; leg < LEG_COUNT; leg++) {
        struct host host;
        clock_reset(1);
        REQUIRE(host_start(&host, rules, ":memory:"), host.failure);
        struct cable cable = cable_to(&host);
        real_dial = cable.transport.dial;
        cable.transport.dial = dial;
        cable.overhear = overhear;
        next_seed(&replies, "sdk", (int)leg);

        struct tour tour = {.transport = &cable.transport, .patience_ms = 20};
        tour_play(&tour, leg);
        REQUIRE(tour.mishaps == 0, tour.mishap);
        host_stop(&host);
    }
    record_saves();
    rulebook_release(rules);
    return fclose(requests) || fclose(replies) || fclose(sample);
}
