#include "engine/stage/nearby.h"

static struct box stretched_to(struct box box, struct vec2 point)
{
    return (struct box){{min_float(box.low.x, point.x), min_float(box.low.y, point.y)},
                        {max_float(box.high.x, point.x), max_float(box.high.y, point.y)}};
}

static void put_box(struct boxes *boxes, size_t index, struct box box)
{
    struct box_columns *batch = &boxes->batches[index / BOXES_AT_ONCE];
    size_t row = index % BOXES_AT_ONCE;
    batch->low_x[row] = box.low.x;
    batch->low_y[row] = box.low.y;
    batch->high_x[row] = box.high.x;
    batch->high_y[row] = box.high.y;
}

static inline struct box box_of(const struct stage *stage, const struct enemy *enemy)
{
    struct box box = {enemy->body.position, enemy->body.position};
    if (enemy->bearing.has_post)
        box = stretched_to(box, enemy->bearing.post);
    if (enemy->given.slot != NO_SLOT)
        box = stretched_to(box, slot_position(stage, enemy));
    struct vec2 margin = {margin_of(stage, enemy), margin_of(stage, enemy)};
    return (struct box){vec2_sub(box.low, margin), vec2_add(box.high, margin)};
}

void draw_boxes(const struct stage *stage)
{
    const struct box nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    size_t index = 0;
    for (; index < stage->enemy_count; index++)
        put_box(stage->boxes, index, box_of(stage, &stage->enemies[index]));
    for (; index % BOXES_AT_ONCE != 0; index++)
        put_box(stage->boxes, index, nowhere);
    stage->boxes->are_drawn = true;
}

void redraw_box(const struct stage *stage, const struct enemy *enemy)
{
    if (stage->boxes && stage->boxes->are_drawn)
        put_box(stage->boxes, (size_t)(enemy - stage->enemies), box_of(stage, enemy));
}
