#include "formats/yaml_shape.h"

const struct shape *shape_form(const struct shape *shape, enum shape_kind kind)
{
    for (; shape && shape->kind == SHAPE_EITHER; shape = shape->other)
        if (shape->item->kind == kind)
            return shape->item;
    return shape && shape->kind == kind ? shape : NULL;
}
