#include "engine/stage/nearby.h"

static struct box joined(struct box a, struct box b)
{
    return (struct box){{min_float(a.low.x, b.low.x), min_float(a.low.y, b.low.y)},
                        {max_float(a.high.x, b.high.x), max_float(a.high.y, b.high.y)}};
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
    bool has_post = enemy->bearing.has_post;
    struct box box =
        box_of_walk(stage, enemy, has_post ? enemy->bearing.post : enemy->body.position);
    return enemy->given.slot == NO_SLOT
               ? box
               : joined(box, box_of_walk(stage, enemy, slot_position(stage, enemy)));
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
