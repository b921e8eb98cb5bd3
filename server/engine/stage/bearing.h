/* How an enemy carries itself between its attacks, under the settings of `lively`. */
#pragma once

#include "engine/orders.h"

/* Zeroed is how it starts with each target. */
struct bearing {
    bool has_post;
};
