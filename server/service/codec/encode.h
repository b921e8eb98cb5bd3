/* The engine's answers as messages. */
#pragma once

#include "engine/orders.h"
#include "wire/framing.h"

/* What the service adds to the engine's answer. */
struct envelope {
    uint64_t encounter;
    bool on_defaults, please_resume;
    Pb__Standing *const *standings;
    size_t standing_count;
};

/* These replace the buffer's bytes with an Opened or an Orders. False when out of memory. */
bool encode_opened(struct buffer *out, const struct envelope *envelope,
                   const struct skipped *skipped);
bool encode_orders(struct buffer *out, const struct envelope *envelope,
                   const struct orders *orders);

/* It points into the refusal. */
Pb__Error encode_refusal(const struct refusal *refusal);
