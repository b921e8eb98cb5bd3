/* A bad network between the SDK and the daemon, whose faults run on game time. The daemon only
 * ever answers, so delaying each reply by the whole round trip equals delaying both ways. */
#pragma once

#include <ringmaster.h>

#include "engine/game_time.h"

#define OUTAGE_MS 500

struct link_faults {
    int latency_ms;
    int cut_every_ms; /* 0 for never. A cut loses the bytes in flight and lasts OUTAGE_MS. */
};

struct relay;

/* NULL, having said why, on failure. */
struct relay *relay_start(const char *daemon_address, struct link_faults faults);
void relay_stop(struct relay *relay);

/* Where the SDK should connect. */
const char *relay_address(const struct relay *relay);

/* Pumps until the daemon has answered every request and the SDK has read every reply that is due.
 * With a NULL `fight`, no reply is delayed. Prints the cause of a failure. */
bool relay_exchange(struct relay *relay, rm_client *client, const rm_encounter *fight, game_ms now);
