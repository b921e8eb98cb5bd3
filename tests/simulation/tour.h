/* Short games under rules.yaml that between them make every SDK call and send every message. They
 * carry on whatever the replies are, and try a call again if it fails for want of memory. */
#pragma once

#include <ringmaster.h>

#include "wire/transport.h"

enum leg {
    LEG_STEADY,
    LEG_IBAI,
    LEG_BAI,
    LEG_KUNGFU,
    LEG_NAMED_MAP,
    LEG_OWN_MAP,
    LEG_TURNS,
    LEG_HORDE,
    LEG_LIVELY,
    LEG_LEVEL,
    LEG_RESULTS,
    LEG_QUESTIONS,
    LEG_BATTLE,
    LEG_COUNT,
};

struct tour {
    struct transport *transport;
    rm_options options;   /* may be zero, or give an allocator */
    uint32_t patience_ms; /* for each answer */

    rm_client *client;
    int events[RM_EVENT_WAVE + 1];
    int swings, routes;
    int shortages;    /* calls and events that said "out of memory" */
    int mishaps;      /* any other failed call or error event */
    char mishap[320]; /* the first of them */
    double checksum;  /* of all that the SDK pointed us to, so that a sanitizer sees it read */
};

void tour_play(struct tour *tour, enum leg leg);

/* The parts, for a game of one's own. */
void tour_connect(struct tour *tour);
void tour_settle(struct tour *tour);
void tour_fight(struct tour *tour, const rm_encounter_options *options, const char *const *types,
                size_t type_count);
void tour_level(struct tour *tour);
void tour_ask(struct tour *tour, enum leg leg);

/* Whether the call should be made again. */
bool tour_must_retry(struct tour *tour, rm_status status);
rm_status tour_status_of(const struct tour *tour, const void *made);

#define INSIST(tour, call) \
    do {                   \
    } while (tour_must_retry(tour, call))

/* The game's own map, which has a door at (5.5, 1.5). */
extern const rm_map tour_map;
