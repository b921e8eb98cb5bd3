#pragma once

#include <stdint.h>

/* How long to pause before the next try. `failures` counts those before the latest. */
uint32_t backoff_ms(uint32_t longest_ms, uint32_t failures);
