/* Finds the enemies that may be near a point or a walk, without reading them all. Each has a box
 * round its body, its slot and its post, and the boxes lie packed together for an allocation. */
#pragma once

#include "engine/stage/places.h"

enum {
    BOXES_AT_ONCE = 16
};

struct box {
    struct vec2 low, high;
};

/* A column for each side, so that the compiler can compare several boxes in one instruction. */
struct boxes {
    bool are_drawn; /* they wait for the first search */
    struct box_columns {
        float low_x[BOXES_AT_ONCE], low_y[BOXES_AT_ONCE];
        float high_x[BOXES_AT_ONCE], high_y[BOXES_AT_ONCE];
    } batches[MAX_ENEMIES / BOXES_AT_ONCE];
};

struct nearby {
    struct box box;
    size_t batch;   /* the next to be compared */
    unsigned found; /* a bit for each enemy of the one before that is still to come */
};

/* Call it when the enemy gets a new slot or post. Leaving one needs nothing. */
void redraw_box(const struct stage *stage, const struct enemy *enemy);

void draw_boxes(const struct stage *stage);

/* It has no branch, and takes its bits from a table, or the compiler would go a box at a time. */
static inline __attribute__((always_inline)) unsigned
boxes_that_meet(const struct box_columns *boxes, struct box box)
{
    static const int bits[BOXES_AT_ONCE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    int found = 0;
#pragma GCC unroll 4
    for (int i = 0; i < BOXES_AT_ONCE; i++)
        found |= bits[i] & -(boxes->low_x[i] <= box.high.x) & -(boxes->high_x[i] >= box.low.x) &
                 -(boxes->low_y[i] <= box.high.y) & -(boxes->high_y[i] >= box.low.y);
    return (unsigned)found;
}

/* In the order of stage.enemies: all whose body, place, or way between them might be less than
 * `apart` from the enemy for which the box was made, and some others. */
#define FOR_EACH_NEARBY(name, stage, box_to_search)                   \
    struct nearby name##_search = begin_nearby(stage, box_to_search); \
    for (struct enemy * name; (name = next_nearby(stage, &name##_search));)

static inline __attribute__((always_inline)) struct nearby begin_nearby(const struct stage *stage,
                                                                        struct box box)
{
    if (!stage->boxes->are_drawn)
        draw_boxes(stage);
    return (struct nearby){box, 1, boxes_that_meet(stage->boxes->batches, box)};
}

static inline __attribute__((always_inline)) struct enemy *next_nearby(const struct stage *stage,
                                                                       struct nearby *search)
{
    while (search->found == 0) {
        if (search->batch * BOXES_AT_ONCE >= stage->enemy_count)
            return NULL;
        search->found = boxes_that_meet(&stage->boxes->batches[search->batch++], search->box);
    }
    size_t index = (search->batch - 1) * BOXES_AT_ONCE + (size_t)__builtin_ctz(search->found);
    search->found &= search->found - 1;
    return &stage->enemies[index];
}

/* Two enemies' margins add up to more than `apart`, even after rounding. */
static inline float margin_of(const struct stage *stage, const struct enemy *enemy)
{
    return max_float(stage->settings->spacing_m / 2, enemy->stats.radius_m) * 1.001F;
}

static inline struct box box_round(struct vec2 a, struct vec2 b, float margin_m)
{
    return (struct box){{min_float(a.x, b.x) - margin_m, min_float(a.y, b.y) - margin_m},
                        {max_float(a.x, b.x) + margin_m, max_float(a.y, b.y) + margin_m}};
}

static inline struct box box_of_walk(const struct stage *stage, const struct enemy *enemy,
                                     struct vec2 to)
{
    return box_round(enemy->body.position, to, margin_of(stage, enemy));
}
