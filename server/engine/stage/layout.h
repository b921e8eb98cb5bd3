/* The slots around a target: rings of eight sectors, numbered from the inside out. */
#pragma once

#include <stdint.h>

#include "engine/geometry.h"

enum {
    SECTORS = 8,
    MAX_SLOTS_PER_SECTOR = 32,
    QUEUE_RING_SLOTS = 48,
    MAX_SLOTS = 2048, /* the three rings at their largest, and a queue for every enemy */
    MAX_RING_SLOTS = SECTORS * (1 + 2 * MAX_SLOTS_PER_SECTOR), /* those before the queue */
    NO_SLOT = -1,
};

enum ring {
    RING_NONE,
    RING_MELEE,
    RING_RANGED,
    RING_BUFFER,
    RING_QUEUE, /* the first of the further rings, for those whom the buffer cannot hold */
};

struct ring_radii {
    float melee_m, ranged_m, buffer_m, pursuit_m; /* outer edges, each larger than the last */
};

struct layout {
    struct ring_radii radii;
    int first_slot[RING_QUEUE + 1];
    struct vec2 headings[MAX_RING_SLOTS + QUEUE_RING_SLOTS];
};

/* The Belgian AI paper's Equation 1: a ring's area over the melee ring's, rounded up. */
int slots_per_sector(const struct ring_radii *radii, enum ring ring);

/* The radii must give at most MAX_SLOTS_PER_SECTOR. */
void layout_build(struct layout *layout, const struct ring_radii *radii);

/* A ring's slots run up to the next ring's first. */
static inline int layout_first_slot(const struct layout *layout, int ring)
{
    if (ring <= RING_QUEUE)
        return layout->first_slot[ring];
    return layout->first_slot[RING_QUEUE] + (ring - RING_QUEUE) * QUEUE_RING_SLOTS;
}

static inline int layout_ring_of(const struct layout *layout, int slot)
{
    if (slot >= layout->first_slot[RING_QUEUE])
        return RING_QUEUE + (slot - layout->first_slot[RING_QUEUE]) / QUEUE_RING_SLOTS;
    int ring = RING_BUFFER;
    while (ring > RING_NONE && slot < layout->first_slot[ring])
        ring--;
    return ring;
}

/* The stage numbers slots across all rings, and orders within each. NO_SLOT if there is none. */
int layout_slot(const struct layout *layout, uint32_t ring, uint32_t slot);

static inline struct vec2 layout_heading(const struct layout *layout, int slot)
{
    int queue = layout->first_slot[RING_QUEUE];
    return layout->headings[slot < queue ? slot : queue + (slot - queue) % QUEUE_RING_SLOTS];
}

/* The headings of a ring's slots, in order. */
static inline const struct vec2 *layout_headings(const struct layout *layout, int ring)
{
    return &layout->headings[layout->first_slot[ring < RING_QUEUE ? ring : RING_QUEUE]];
}

/* A ring's slots in the order of their angle from some direction: on one side and then the other.
 */
struct spiral {
    int count, nearest, side;
};

struct spiral layout_spiral(int slots_in_ring, struct vec2 direction);

/* Counted within the ring. */
static inline int spiral_at(struct spiral spiral, int turn)
{
    int steps = turn % 2 == 1 ? (turn + 1) / 2 : -turn / 2;
    return (spiral.nearest + spiral.side * steps + spiral.count) % spiral.count;
}

/* How far from the player a ring's slots lie. */
float layout_distance(const struct layout *layout, int ring);
