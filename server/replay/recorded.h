/* One encounter as its recorded messages tell it, with no engine to decide anything. */
#pragma once

#include "engine/view.h"
#include "recording.pb-c.h"
#include "wire/arena.h"

/* Zeroed is ready. */
struct recorded {
    struct recorded_actor *actors;
    struct arena message, lists;
    bool out_of_memory;
};

/* Takes the encounter's next exchange. */
void recorded_take(struct recorded *recorded, const Pb__Exchange *exchange);

/* Puts the recorded orders, swings and cooldowns in place of the engine's. The view then lasts
 * only until the next exchange. */
void recorded_show(const struct recorded *recorded, struct encounter_view *view);

void recorded_free(struct recorded *recorded);
