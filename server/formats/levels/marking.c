#include "formats/levels/marking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/levels/tile_data.h"

enum {
    OBJECT_WORK = 8
};

double selection_finest(const struct selection *selection, const struct level *level, double finest)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct pick *pick = &selection->picks[i];
        finest = selection_finest(&pick->except, level, finest);
        for (size_t j = 0; j < level->layer_count; j++)
            if (pick->layers[j] && level->layers[j].kind == LAYER_TILES)
                finest = fmin(finest, level->layers[j].tile_size);
    }
    return finest;
}

bool selection_spend(const struct selection *selection, struct level *level)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct pick *pick = &selection->picks[i];
        if (!selection_spend(&pick->except, level))
            return false;
        for (size_t j = 0; j < level->layer_count; j++)
            if (pick->layers[j] && !level_spend(level, layer_work(level, &level->layers[j])))
                return false;
    }
    return true;
}

struct marker {
    const struct pick *pick;
    struct canvas *canvas;
    enum object_marking objects;
    const struct canvas *left_out; /* or NULL */
    const struct layer *layer;
};

static bool mark_tile(void *context, int x, int y, uint32_t value)
{
    struct marker *marker = context;
    struct tile_filter *filter = marker->pick->filter;
    return (filter &&
            !tile_filter_takes(filter, level_tile(filter->level, marker->layer, value))) ||
           canvas_mark_tile(marker->canvas, marker->layer, x, y);
}

static bool is_left_out(const struct canvas *left_out, const struct object *object)
{
    struct point middle;
    return left_out && canvas_middle(left_out, object, &middle) &&
           left_out->marks[(int)middle.y * left_out->width + (int)middle.x];
}

static bool mark_object(const struct marker *marker, struct object *object)
{
    const struct pick *pick = marker->pick;
    if ((pick->object_name && !object_is(object, pick->object_name)) ||
        (pick->filter && !tile_filter_takes(pick->filter, object->tile)))
        return true;
    if (marker->objects == MARK_OBJECTS)
        return canvas_mark_object(marker->canvas, object);
    object->is_picked |= !is_left_out(marker->left_out, object);
    return true;
}

static bool mark_layer(struct marker marker, struct layer *layer)
{
    struct level *level = marker.canvas->level;
    marker.layer = layer;
    if (!layer_walk(level, layer, mark_tile, &marker) || !level_need_objects(level, layer) ||
        !level_spend(level, layer->object_count * OBJECT_WORK))
        return false;
    for (size_t i = 0; i < layer->object_count; i++)
        if (!mark_object(&marker, &layer->objects[i]))
            return false;
    return true;
}

static bool mark_layers(struct marker marker)
{
    const struct pick *pick = marker.pick;
    struct level *level = marker.canvas->level;
    if (pick->is_whole_map)
        memset(marker.canvas->marks, 1, canvas_cell_count(marker.canvas));
    for (size_t i = 0; i < level->layer_count; i++)
        if (pick->layers[i] && !mark_layer(marker, &level->layers[i]))
            return false;
    return !pick->filter || tile_filter_finish(pick->filter, pick->layers);
}

static bool mark_with_exceptions(struct marker marker)
{
    struct canvas *canvas = marker.canvas;
    struct canvas own = {0};
    struct canvas left_out = {0};
    marker.canvas = &own;
    marker.left_out = &left_out;
    bool marked = canvas_start(&own, canvas) && canvas_start(&left_out, canvas) &&
                  selection_mark(&marker.pick->except, &left_out, MARK_OBJECTS) &&
                  mark_layers(marker);
    for (size_t i = 0; marked && i < canvas_cell_count(canvas); i++)
        canvas->marks[i] |= own.marks[i] > left_out.marks[i];
    free(own.marks);
    free(left_out.marks);
    return marked;
}

bool selection_mark(const struct selection *selection, struct canvas *canvas,
                    enum object_marking objects)
{
    for (size_t i = 0; i < selection->count; i++) {
        struct marker marker = {&selection->picks[i], canvas, .objects = objects};
        if (!(marker.pick->except.count > 0 ? mark_with_exceptions : mark_layers)(marker))
            return false;
    }
    return true;
}
