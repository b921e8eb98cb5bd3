#include "link/backoff.h"

#include "link/platform.h"

#define FIRST_BACKOFF_MS 50

/* Jittered, so that the clients of a daemon that restarts do not all return at once. */
uint32_t backoff_ms(uint32_t longest_ms, uint32_t failures)
{
    uint32_t ceiling_ms = (uint32_t)FIRST_BACKOFF_MS << (failures < 20 ? failures : 20);
    if (ceiling_ms > longest_ms)
        ceiling_ms = longest_ms;
    return ceiling_ms - (uint32_t)(fresh_bits() % (ceiling_ms / 2 + 1));
}
