/* An arena with no daemon, in which a test gives the orders and moves the bodies. */
#pragma once

#include "cli/arena/crowd.h"
#include "support/suite.h"

enum {
    PLAYER = 1
};

struct placed {
    struct vec2 at;
    float radius_m;
    enum mobility movement;
};

/* Solid bodies round one player at the origin, with no warm-up. Each enemy's one attack reaches
 * 2 m. `rows` is a map of `#` and `.`, or NULL. It replaces the last world. */
struct world *world_with(const struct placed *enemies, size_t count, const char *const *rows);

#define WORLD_ON(rows, ...)                          \
    world_with((const struct placed[]){__VA_ARGS__}, \
               COUNT_OF(((const struct placed[]){__VA_ARGS__})), rows)
#define WORLD(...) WORLD_ON(NULL, __VA_ARGS__)

/* What rm_order_for gives for this enemy. It begins as an order to wait for the player. */
rm_order *order_of(size_t enemy);
