/* Describes what a nested key of a table takes. It is for the schema and for sheets: the code that
 * reads the key does the checking. The macros are for tables outside functions. */
#pragma once

#include <stddef.h>

struct field;

enum shape_kind {
    SHAPE_VALUE,   /* one scalar, which `fields` describes */
    SHAPE_NAME,    /* such as an attack's, or a tag */
    SHAPE_TEXT,    /* any scalar, such as a name that another program's file gives */
    SHAPE_PATH,    /* of a file */
    SHAPE_MAPPING, /* with the keys of the table `fields` */
    SHAPE_NAMES,   /* a mapping from up to `most` names to an `item` each */
    SHAPE_LIST,    /* of `least` to `most` of `item` */
    SHAPE_EITHER,  /* `item` or `other`, and never null */
};

/* A null stands for an empty mapping or list, wherever an empty one will do. */
struct shape {
    enum shape_kind kind;
    const struct field *fields;
    const struct shape *item, *other;
    int least, most;
};

#define SHAPE(...) (&(const struct shape){__VA_ARGS__})

#define VALUE_OF(field) SHAPE(.kind = SHAPE_VALUE, .fields = &(field))
#define A_NAME SHAPE(.kind = SHAPE_NAME)
#define A_TEXT SHAPE(.kind = SHAPE_TEXT)
#define A_PATH SHAPE(.kind = SHAPE_PATH)
#define MAPPING_OF(table) SHAPE(.kind = SHAPE_MAPPING, .fields = (table))
#define NAMES_TO(shape, high) SHAPE(.kind = SHAPE_NAMES, .item = (shape), .most = (high))
#define LIST_OF(shape, low, high) \
    SHAPE(.kind = SHAPE_LIST, .item = (shape), .least = (low), .most = (high))

/* The two must be of different JSON types, and neither a choice. Only the second may be an EITHER.
 */
#define EITHER(first, second) SHAPE(.kind = SHAPE_EITHER, .item = (first), .other = (second))

#define RANGED_SHAPE(field_kind, low, high) \
    VALUE_OF(((const struct field){.kind = (field_kind), .least = (low), .most = (high)}))
#define A_NUMBER(low, high) RANGED_SHAPE(FIELD_DOUBLE, low, high)
#define A_WHOLE_NUMBER(low, high) RANGED_SHAPE(FIELD_INT, low, high)

/* The shape itself, or the first of its forms, if that is of this kind. NULL if none is, or if the
 * shape is NULL. So `brain` has the form SHAPE_MAPPING, and `tags` has SHAPE_LIST. */
const struct shape *shape_form(const struct shape *shape, enum shape_kind kind);
