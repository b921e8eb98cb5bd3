/* An encounter as it was recorded. Today's engine says who is there; the orders come from the
 * recorded replies, and the swings and cooldowns from the events that followed them. */
#pragma once

#include "engine/view.h"
#include "recording.pb-c.h"
#include "replay/timeline.h"

struct recorded_fight {
    struct encounter_view *view; /* NULL before the first exchange */
    uint32_t *swing_tickets;     /* of each of its enemies' last swing; 0 if that is unknown */
    struct timeline *timeline;   /* to add to; or NULL */
    bool cells_changed;          /* in the last exchange */
};

/* Takes a view of the encounter, which has just played this exchange, and rewrites it. False when
 * out of memory. */
bool show_as_recorded(struct recorded_fight *fight, const struct encounter *encounter,
                      const Pb__Exchange *exchange);
void recorded_fight_free(struct recorded_fight *fight);
