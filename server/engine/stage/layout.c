#include "engine/stage/layout.h"

#include "engine/numbers.h"

#define QUEUE_RING_WIDTH_M 1.5F

/* Radii such as 1.2, 2.4 and 3.6 are inexact in binary and must not gain a slot by it. */
#define ROUNDING_TOLERANCE 1e-4

int slots_per_sector(const struct ring_radii *radii, enum ring ring)
{
    if (ring == RING_MELEE)
        return 1;
    double melee = radii->melee_m;
    double inner = ring == RING_RANGED ? radii->melee_m : radii->ranged_m;
    double outer = ring == RING_RANGED ? radii->ranged_m : radii->buffer_m;
    double ratio = (outer * outer - inner * inner) / (melee * melee);
    return (int)clamp_double(ceil(ratio - ROUNDING_TOLERANCE), 1, 1e9);
}

/* Sectors are centred on the world's axes and diagonals, and do not turn with the player. */
static void spread_around(struct vec2 *headings, int count)
{
    for (int i = 0; i < count; i++)
        headings[i] = vec2_heading(TURN_RADIANS * ((i + 0.5) / count - 0.5 / SECTORS));
}

void layout_build(struct layout *layout, const struct ring_radii *radii)
{
    layout->radii = *radii;
    int next = 0;
    for (enum ring ring = RING_MELEE; ring <= RING_QUEUE; ring++) {
        int count = ring == RING_QUEUE ? QUEUE_RING_SLOTS : SECTORS * slots_per_sector(radii, ring);
        layout->first_slot[ring] = next;
        spread_around(&layout->headings[next], count);
        next += count;
    }
}

/* From 0 to 1, anticlockwise from +x, and out by less than a thousandth. */
static float turns_of(struct vec2 direction)
{
    float x = fabsf(direction.x);
    float y = fabsf(direction.y);
    float slope = x + y > 0 ? min_float(x, y) / max_float(x, y) : 0;
    float turns = slope * (0.125F + 0.0435F * (1 - slope));
    if (y > x)
        turns = 0.25F - turns;
    if (direction.x < 0)
        turns = 0.5F - turns;
    return direction.y < 0 ? 1 - turns : turns;
}

struct spiral layout_spiral(int slots_in_ring, struct vec2 direction)
{
    float at = (turns_of(direction) + 0.5F / SECTORS) * (float)slots_in_ring;
    int nearest = (int)at;
    return (struct spiral){slots_in_ring, nearest, at - (float)nearest > 0.5F ? 1 : -1};
}

int layout_slot(const struct layout *layout, uint32_t ring, uint32_t slot)
{
    if (ring == RING_NONE || ring >= MAX_SLOTS || slot >= MAX_SLOTS)
        return NO_SLOT;
    int index = layout_first_slot(layout, (int)ring) + (int)slot;
    return index < MAX_SLOTS && layout_ring_of(layout, index) == (int)ring ? index : NO_SLOT;
}

float layout_distance(const struct layout *layout, int ring)
{
    const struct ring_radii *radii = &layout->radii;
    switch (ring) {
    case RING_MELEE:
        return radii->melee_m / 2;
    case RING_RANGED:
        return (radii->melee_m + radii->ranged_m) / 2;
    case RING_BUFFER:
        return (radii->ranged_m + radii->buffer_m) / 2;
    default:
        return radii->buffer_m + (float)(ring - RING_QUEUE) * QUEUE_RING_WIDTH_M;
    }
}
