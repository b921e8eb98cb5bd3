/* Any bytes as a rulebook. One that is accepted must be safe to fight under. What follows the
 * input's first form feed stands in for any map, sheet or baseline that it names, so no file is
 * read. */
#include "formats/rulebook_file.h"
#include "formats/text.h"
#include "fuzz/fuzz.h"
#include "simulation/cable.h"
#include "simulation/clock.h"
#include "simulation/tour.h"
#include "support/wrap.h"

#define MAX_TYPES 6

static const char *other_file;
static size_t other_size;

WRAP(bool, text_load,
     (struct text * text, const char *path, size_t limit_mib, struct problem *problem))
{
    return text_decode(text, path, other_file, other_size, limit_mib, problem);
}

WRAP(int, access, (const char *path, int mode))
{
    (void)path, (void)mode;
    return other_size > 0 ? 0 : -1;
}

static void fight_under(struct rulebook *rules, bool turn_based)
{
    const char *types[MAX_TYPES];
    size_t count = 0;
    for (; count < MAX_TYPES && count < rules->type_count; count++)
        types[count] = rules->types[count].name;
    const rm_map map = {.size = sizeof map, .name = rules->map_count ? rules->maps[0].name : NULL};
    const rm_encounter_options options = {.size = sizeof options,
                                          .stage = rules->stages[rules->stage_count - 1].name,
                                          .map = map.name ? &map : NULL,
                                          .turn_based = turn_based};
    struct host host;
    clock_reset(1);
    REQUIRE(host_start(&host, rules, NULL), host.failure);
    struct cable cable = cable_to(&host);
    struct tour tour = {.transport = &cable.transport, .patience_ms = 20};
    tour_connect(&tour);
    tour_fight(&tour, &options, types, count);
    REQUIRE(tour.events[RM_EVENT_OPENED] > 0, tour.mishap);
    rm_disconnect(tour.client);
    host_stop(&host);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const uint8_t *feed = memchr(bytes, '\f', size);
    size_t own_size = feed ? (size_t)(feed - bytes) : size;
    other_file = feed ? (const char *)feed + 1 : "";
    other_size = feed ? size - own_size - 1 : 0;

    struct problem problem = {""};
    const char *name = memchr(bytes, '"', own_size) ? "input.json" : "input.yaml";
    struct rulebook *rules = rulebook_parse(name, (const char *)bytes, own_size, &problem);
    if (!rules) {
        require_clear(&problem);
        return 0;
    }
    fight_under(rules, false);
    if (rules->map_count > 0)
        fight_under(rules, true);
    rulebook_release(rules);
    return 0;
}
