/* A game on the in-process engine, with a record of what its client has sent. */
#pragma once

#include <ringmaster_engine.h>

#include "sdk/game.h"
#include "wire/arena.h"
#include "wire/framing.h"
#include "wire/transport.h"

struct tap {
    struct transport transport;
    struct transport *engine;
    struct game game;
    bool is_cut;     /* until the client has hung up */
    bool is_stalled; /* no byte goes to the engine */

    int regular, interim;   /* frames */
    int closes, reports;    /* that have a result */
    const Pb__Frame *frame; /* the latest */
    struct arena arena;
};

/* With rules.yaml and store.db. It has opened a fight, and lasts until tap_end. */
struct tap *tap_start(uint32_t frame_interval_ms, const char *stage);
void tap_end(struct tap *tap);
