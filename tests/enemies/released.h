/* The SDK's own object files, which can be made to know only the messages of 0.1.0. */
#pragma once

#include <stdbool.h>

/* Call it before connecting. */
void sdk_keep_to_released(bool released);

/* How many memories, paces and arrival radii have come since then. */
int sdk_later_fields_heard(void);
int sdk_memories_heard(void);
