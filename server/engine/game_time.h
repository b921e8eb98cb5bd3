#pragma once

#include <stdint.h>

/* Milliseconds on the game's clock, which may pause or run slowly. */
typedef int64_t game_ms;

/* Clients stay within 0..GAME_MS_MAX, so sums of times and LONG_AGO cannot overflow. */
#define GAME_MS_MAX (INT64_C(1) << 53)
#define LONG_AGO (-GAME_MS_MAX)

static inline game_ms later_of(game_ms a, game_ms b)
{
    return a > b ? a : b;
}
