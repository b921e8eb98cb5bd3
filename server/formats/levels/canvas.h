/* Marks the cells of a grid that tiles and shapes cover. A cell is covered if its centre is, and
 * whatever is too thin to cover a centre takes the cells along its middle. */
#pragma once

#include "formats/levels/level.h"

struct canvas {
    struct level *level;
    double cell_size; /* in the level's units */
    int width, height;
    uint8_t *marks; /* 1 or 0, row by row; NULL to keep only the box */
    struct cell_box {
        int left, top, right, bottom; /* inclusive */
    } box;                            /* round all that is marked */
};

static inline size_t canvas_cell_count(const struct canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height;
}

/* Gives an empty canvas of the same size. Free its marks afterwards. */
bool canvas_start(struct canvas *canvas, const struct canvas *like);

/* These fail only when the level has taken too much work, or memory runs out. */
bool canvas_mark_tile(struct canvas *canvas, const struct layer *layer, int x, int y);
bool canvas_mark_object(struct canvas *canvas, const struct object *object);

/* The middle of the part of the object's bounds that is on the canvas, in cells. False if none. */
bool canvas_middle(const struct canvas *canvas, const struct object *object, struct point *middle);

/* For an object that has such a middle: the box round its cells, or round the cells that it touches
 * if only a sliver is on the canvas. It marks nothing, and fails as marking does. */
bool canvas_box_of(const struct canvas *canvas, const struct object *object, struct cell_box *box);
