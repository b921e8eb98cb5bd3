#include "formats/levels/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/numbers.h"

/* Points are rounded to this part of a cell, so that a quarter turn is exact, and the last digits
 * of a platform's sines do not count. */
#define STEPS_PER_CELL 4096

#define EMPTY_BOX ((struct cell_box){MAX_GRID_SIDE, MAX_GRID_SIDE, -1, -1})

enum {
    CELLS_PER_WORK = 8,
    CROSSING_WORK = 16,
};

bool canvas_start(struct canvas *canvas, const struct canvas *like)
{
    *canvas = *like;
    canvas->box = EMPTY_BOX;
    canvas->marks = NULL;
    if (!level_spend(like->level, canvas_cell_count(like) / CELLS_PER_WORK))
        return false;
    canvas->marks = calloc(canvas_cell_count(like), 1);
    return canvas->marks || document_out_of_memory(like->level->document);
}

/* The cell that has a coordinate, or the one just off the canvas on that side. */
static int cell_at(double coordinate, int side)
{
    return (int)(clamp_double(coordinate, -1, side) + 1) - 1;
}

/* The first cell whose centre is beyond a coordinate. */
static int cell_after(double coordinate, int side)
{
    return cell_at(coordinate + 0.5, side);
}

static bool fill(struct canvas *canvas, struct cell_box box)
{
    box = (struct cell_box){max_int(box.left, 0), max_int(box.top, 0),
                            min_int(box.right, canvas->width - 1),
                            min_int(box.bottom, canvas->height - 1)};
    if (box.left > box.right || box.top > box.bottom)
        return true;
    canvas->box = (struct cell_box){
        min_int(canvas->box.left, box.left), min_int(canvas->box.top, box.top),
        max_int(canvas->box.right, box.right), max_int(canvas->box.bottom, box.bottom)};
    size_t width = (size_t)(box.right - box.left) + 1;
    size_t height = (size_t)(box.bottom - box.top) + 1;
    for (int y = box.top; canvas->marks && y <= box.bottom; y++)
        memset(&canvas->marks[y * canvas->width + box.left], 1, width);
    return level_spend(canvas->level, width * height / CELLS_PER_WORK);
}

static bool fill_cell(struct canvas *canvas, struct point point)
{
    int x = cell_at(point.x, canvas->width);
    int y = cell_at(point.y, canvas->height);
    return fill(canvas, (struct cell_box){x, y, x, y});
}

static struct point in_cells(const struct canvas *canvas, double x, double y)
{
    return (struct point){(x - canvas->level->corner.x) / canvas->cell_size,
                          (y - canvas->level->corner.y) / canvas->cell_size};
}

bool canvas_mark_tile(struct canvas *canvas, const struct layer *layer, int x, int y)
{
    double left = layer->offset.x + x * layer->tile_size;
    double top = layer->offset.y + y * layer->tile_size;
    struct point least = in_cells(canvas, left, top);
    struct point most = in_cells(canvas, left + layer->tile_size, top + layer->tile_size);
    return fill(canvas, (struct cell_box){cell_after(least.x, canvas->width),
                                          cell_after(least.y, canvas->height),
                                          cell_after(most.x, canvas->width) - 1,
                                          cell_after(most.y, canvas->height) - 1});
}

static struct point point_of(const struct canvas *canvas, const struct object *object, size_t i)
{
    struct point point = in_cells(canvas, object->points[i].x, object->points[i].y);
    return (struct point){round(point.x * STEPS_PER_CELL) / STEPS_PER_CELL,
                          round(point.y * STEPS_PER_CELL) / STEPS_PER_CELL};
}

static void find_bounds(const struct canvas *canvas, const struct object *object,
                        struct point *least, struct point *most)
{
    *least = *most = point_of(canvas, object, 0);
    for (size_t i = 1; i < object->point_count; i++) {
        struct point point = point_of(canvas, object, i);
        *least = (struct point){fmin(least->x, point.x), fmin(least->y, point.y)};
        *most = (struct point){fmax(most->x, point.x), fmax(most->y, point.y)};
    }
}

/* Cuts the bounds to the canvas. False if they are wholly off it. */
static bool find_bounds_within(const struct canvas *canvas, const struct object *object,
                               struct point *least, struct point *most)
{
    find_bounds(canvas, object, least, most);
    bool overlaps = least->x < canvas->width && least->y < canvas->height &&
                    (most->x > 0 || least->x >= 0) && (most->y > 0 || least->y >= 0);
    *least = (struct point){fmax(least->x, 0), fmax(least->y, 0)};
    *most = (struct point){fmin(most->x, canvas->width), fmin(most->y, canvas->height)};
    return overlaps;
}

bool canvas_middle(const struct canvas *canvas, const struct object *object, struct point *middle)
{
    struct point least;
    struct point most;
    bool overlaps = find_bounds_within(canvas, object, &least, &most);
    *middle = (struct point){(least.x + most.x) / 2, (least.y + most.y) / 2};
    return overlaps;
}

/* Lines through the centres of rows, laid over a shape. For columns, x and y change places. */
struct scan {
    struct canvas *canvas;
    bool by_columns, is_closed;
    struct point *points;
    size_t count;
    double *crossings;
};

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t find_crossings(const struct scan *scan, double y)
{
    size_t count = 0;
    for (size_t i = scan->is_closed ? 0 : 1; i < scan->count; i++) {
        struct point a = scan->points[(i > 0 ? i : scan->count) - 1];
        struct point b = scan->points[i];
        bool touches = !scan->is_closed && a.y != b.y && (a.y == y || b.y == y);
        if (touches || (a.y < y) != (b.y < y))
            scan->crossings[count++] = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    qsort(scan->crossings, count, sizeof *scan->crossings, compare_doubles);
    return count;
}

static bool fill_span(const struct scan *scan, int line, double from, double to)
{
    struct canvas *canvas = scan->canvas;
    struct point middle = {(from + to) / 2, line};
    if (floor(from + 0.5) == floor(to + 0.5))
        return fill_cell(canvas, scan->by_columns ? (struct point){middle.y, middle.x} : middle);
    /* The rows find every centre, so the columns need only find what is thin. */
    return scan->by_columns ||
           fill(canvas, (struct cell_box){cell_after(from, canvas->width), line,
                                          cell_after(to, canvas->width) - 1, line});
}

static bool scan_lines(const struct scan *scan, double least, double most, int side)
{
    for (int line = max_int(cell_at(least, side), 0); line < cell_after(most, side); line++) {
        size_t count = find_crossings(scan, line + 0.5);
        if (!level_spend(scan->canvas->level, scan->count + count * CROSSING_WORK))
            return false;
        size_t pairing = scan->is_closed ? 1 : 0;
        for (size_t i = 0; i + pairing < count; i += 1 + pairing)
            if (!fill_span(scan, line, scan->crossings[i], scan->crossings[i + pairing]))
                return false;
    }
    return true;
}

static bool scan_shape(struct scan *scan, const struct object *object)
{
    struct canvas *canvas = scan->canvas;
    struct point least;
    struct point most;
    find_bounds(canvas, object, &least, &most);
    if (floor(least.x + 0.5) == floor(most.x + 0.5) && floor(least.y + 0.5) == floor(most.y + 0.5))
        return fill_cell(canvas, (struct point){(least.x + most.x) / 2, (least.y + most.y) / 2});

    for (size_t i = 0; i < scan->count; i++)
        scan->points[i] = point_of(canvas, object, i);
    if (!scan_lines(scan, least.y, most.y, canvas->height))
        return false;
    scan->by_columns = true;
    for (size_t i = 0; i < scan->count; i++)
        scan->points[i] = (struct point){scan->points[i].y, scan->points[i].x};
    return scan_lines(scan, least.x, most.x, canvas->width);
}

bool canvas_mark_object(struct canvas *canvas, const struct object *object)
{
    struct scan scan = {
        .canvas = canvas,
        .is_closed = !object->is_line,
        .points = calloc(object->point_count, sizeof *scan.points),
        .count = object->point_count,
        .crossings = calloc(object->point_count, sizeof *scan.crossings),
    };
    bool marked =
        scan.points && scan.crossings
            ? level_spend(canvas->level, scan.count * CROSSING_WORK) && scan_shape(&scan, object)
            : document_out_of_memory(canvas->level->document);
    free(scan.points);
    free(scan.crossings);
    return marked;
}

bool canvas_box_of(const struct canvas *canvas, const struct object *object, struct cell_box *box)
{
    struct canvas bounds = *canvas;
    bounds.marks = NULL;
    bounds.box = EMPTY_BOX;
    if (!canvas_mark_object(&bounds, object))
        return false;
    *box = bounds.box;
    if (box->left <= box->right)
        return true;
    struct point least;
    struct point most;
    find_bounds_within(canvas, object, &least, &most);
    *box = (struct cell_box){(int)least.x, (int)least.y, (int)fmax(ceil(most.x) - 1, least.x),
                             (int)fmax(ceil(most.y) - 1, least.y)};
    return true;
}
